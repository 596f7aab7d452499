// The board while its spaces are placed. It is framed and scaled by the player's page's own code.

import { Camera } from "play/board-camera.js";
import { boxRound, centreOf, isDiagram, roundStep, snapped } from "play/board-geometry.js";
import { addressOf, Backdrop, ground, lineThrough } from "play/board-ground.js";
import { spread } from "play/board-spreading.js";
import { element, fill, shape } from "play/dom.js";

/** @import { Pair } from "play/board-geometry.js" */
/** @import { BoardView, Thing } from "play/messages.js" */

/** Pixels round a map with no edges, into which it can grow. */
const ROOM = 56;
const STEPS_ACROSS = 60;
/** A map that was laid out for the pack gets places from 0 to this. */
const DIAGRAM_SIDE = 10;
/** Of a table's size, when a map is brought on to it. */
const TABLE_MARGIN = 0.1;

/** @param {BoardView} board */
export const standing = ({ spaces, figures }) =>
  [...spaces, ...figures].filter(({ centre, inside }) => centre && !inside);

/** Gives the spaces that have no place the ones at which a player sees them, in numbers fit to be written. @param {BoardView} board */
export function settleLayout(board) {
  spread(board);
  const free = board.spaces.filter(({ at }) => !at);
  if (!free.length) return;
  const from = boxRound(free.map(({ centre }) => centre ?? []));
  const [width, height] = [from.right - from.left || 1, from.top - from.bottom || 1];
  const { edges } = board;
  const scale = DIAGRAM_SIDE / Math.max(width, height);
  for (const space of free) {
    const [x, y] = space.centre ?? [];
    const [across, up] = [(x - from.left) / width, (y - from.bottom) / height];
    /** @type {(share: number, low: number, high: number) => number} */
    const onTable = (share, low, high) =>
      low + (TABLE_MARGIN + share * (1 - 2 * TABLE_MARGIN)) * (high - low);
    if (isDiagram(board)) space.centre = [across * width * scale, up * height * scale];
    else if (edges && from.bottom < edges.bottom)
      space.centre = [onTable(across, edges.left, edges.right), onTable(up, edges.bottom, edges.top)];
  }
  if (edges) board.extent = edges;
}

/** What a place is rounded to. @param {BoardView} board */
export function stepOn(board) {
  const { left, right, bottom, top } =
    board.edges ?? boxRound([[0, 0], ...standing(board).map(({ centre }) => centre ?? [])]);
  return board.grid ? 1 : roundStep((Math.max(right - left, top - bottom) || DIAGRAM_SIDE) / STEPS_ACROSS);
}

export class Plan {
  #camera = new Camera();
  #backdrop = new Backdrop();
  #ground = shape("g");
  #links = shape("path", { class: "links" });
  /** As large as a player sees the spaces, which all shrink if two stand close. */
  #rooms = shape("path", { class: "rooms" });
  #frame = element(
    "div",
    { class: "frame" },
    shape("svg", { "aria-hidden": "true" }, this.#backdrop.element, this.#ground, this.#rooms, this.#links),
  );
  element = element("div", { class: "plan" }, this.#frame);
  /** They last from one drawing to the next, and so keep the focus. @type {Map<string, HTMLElement>} */
  #tokens = new Map();
  #dress;

  /** @param {(token: HTMLElement, id: string) => void} dress Called once for each token. */
  constructor(dress) {
    this.#dress = dress;
  }

  /** @type {(board: BoardView, stuck: Record<string, string>) => void} */
  show(board, stuck) {
    this.#frame.style.inset = `${board.edges ? 12 : ROOM}px`;
    this.#camera.fit(board, [this.#frame.clientWidth, this.#frame.clientHeight]);
    this.#backdrop.draw(board, this.#camera);
    fill(this.#ground, ground(board, this.#camera));
    const things = standing(board);
    for (const [id, token] of this.#tokens)
      if (!things.some((thing) => thing.id === id)) {
        token.remove();
        this.#tokens.delete(id);
      }
    for (const thing of things) {
      const token = this.#tokens.get(thing.id) ?? this.#newToken(thing.id);
      const picture = addressOf(board, thing.picture);
      token.className = `token ${board.spaces.includes(thing) ? "space" : "figure"}${thing.id in stuck ? " stuck" : ""}`;
      if (token.textContent !== thing.name || token.querySelector("img")?.src !== picture)
        fill(
          token,
          picture && element("img", { src: picture, alt: "", draggable: "false" }),
          element("span", {}, thing.name),
        );
    }
    this.move(board);
  }

  /** Without framing it anew, so that nothing slides under a finger. @param {BoardView} board */
  move(board) {
    const pixels = new Map(
      standing(board).map(({ id, centre }) => [id, this.#camera.onScreen(centre ?? [])]),
    );
    for (const [id, [x, y]] of pixels)
      this.#tokens.get(id)?.style.setProperty("translate", `calc(${x}px - 50%) calc(${y}px - 50%)`);
    const [wide, high] = this.#camera.spaceSize;
    const centres = board.spaces.map(({ id }) => pixels.get(id)).filter((pixel) => pixel !== undefined);
    this.#rooms.setAttribute(
      "d",
      centres.map(([x, y]) => `M${x - wide / 2} ${y - high / 2}h${wide}v${high}h${-wide}z`).join(""),
    );
    const lines = board.links.map(({ start, end }) =>
      [pixels.get(start), pixels.get(end)].filter((pixel) => pixel !== undefined),
    );
    this.#links.setAttribute(
      "d",
      lines
        .filter((ends) => ends.length === 2)
        .map(lineThrough)
        .join(""),
    );
  }

  /** @param {string} id */
  focus(id) {
    this.#tokens.get(id)?.focus();
  }

  /** The place that is so many pixels from a centre. @type {(board: BoardView, centre: Pair, by: Pair, step: number) => Pair} */
  placeNear(board, centre, [right, down], step) {
    const [x, y] = this.#camera.onScreen(centre);
    const [wide, high] = [this.#frame.clientWidth, this.#frame.clientHeight];
    const pixel = [
      Math.min(Math.max(x + right, -ROOM), wide + ROOM),
      Math.min(Math.max(y + down, -ROOM), high + ROOM),
    ];
    return snapped(this.#camera.onBoard(pixel), board, step);
  }

  /** @param {string} id */
  #newToken(id) {
    const token = element("button", { type: "button", "aria-describedby": "plan-help" });
    this.#tokens.set(id, this.#frame.appendChild(token));
    this.#dress(token, id);
    return token;
  }
}

/** @type {(board: BoardView, thing: Thing, at: Pair) => void} */
export function put(board, thing, at) {
  Object.assign(thing, { at, centre: centreOf(at, board.grid) });
  if (!board.unplaced.includes(thing)) return;
  board.unplaced = board.unplaced.filter((each) => each !== thing);
  board.figures.push(thing);
}
