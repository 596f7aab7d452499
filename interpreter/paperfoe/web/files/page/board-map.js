// One picture of the board. It draws what `Board` holds, and tells it what the player has done.

import { Camera } from "./board-camera.js";
import { apart, bearing, centreOf, isDiagram, snapped } from "./board-geometry.js";
import { heedGestures } from "./board-gestures.js";
import { Backdrop, ground } from "./board-ground.js";
import { arrow, knob, knobOf, links, ranges, spot, tether } from "./board-lines.js";
import { Painter, tokensOf } from "./board-pieces.js";
import { facingAt, turningAt } from "./board-position.js";
import { button, element, fill, shape } from "./dom.js";

/** @import { BoardView, Thing } from "./messages.js" */
/** @import { Board } from "./board.js" */
/** @import { Pair } from "./board-geometry.js" */
/** @import { Drag } from "./board-gestures.js" */
/** @import { Token } from "./board-pieces.js" */

/** Pixels from its middle within which a finger means a figure, however small it is drawn. */
const REACH = 20;
/** A long question may leave it too little room to be read. */
const LEAST_HEIGHT = 80;

export class BoardMap {
  camera = new Camera();
  #backdrop = new Backdrop();
  #drawing = shape("g");
  #svg = shape("svg", { role: "img" }, this.#backdrop.element, this.#drawing);
  element = element("div", { class: "board-map" }, this.#svg);
  wholeKey = button("", () => this.#showAll(), { class: "board-handle whole", hidden: true });
  /** Whether it chooses what to show, as it does until the player zooms or moves a figure. */
  #isFraming = false;
  /** @type {Token[]} */
  #tokens = [];
  /** A figure as it would be, were the finger lifted now. @type {{thing: Thing, words: string, over?: string} | null} */
  #held = null;
  #owner;
  #onDrawn;

  /**
   * @param {Board} owner
   * @param {AbortSignal} signal
   * @param {(shortened: Set<string>) => void} onDrawn
   */
  constructor(owner, signal, onDrawn = () => {}) {
    this.#owner = owner;
    this.#onDrawn = onDrawn;
    const { tr } = owner.speech;
    owner.speech.follow(() => {
      this.#svg.setAttribute("aria-label", tr("The board. The Table tab lists all that is on it."));
      this.wholeKey.textContent = tr("Whole table");
    });
    heedGestures(this.element, {
      grab: (at) => this.#grab(at),
      tap: (at) => this.#tap(at),
      pan: (by) => this.#pan(by),
      zoom: (times, at) => this.zoom(times, at),
    });
    const resizing = new ResizeObserver(() => this.draw());
    resizing.observe(this.element);
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  draw() {
    const { board } = this.#owner.position;
    const { clientWidth, clientHeight } = this.element;
    this.#svg.classList.toggle("absent", clientHeight < LEAST_HEIGHT);
    if (!board || clientHeight < LEAST_HEIGHT) return;
    this.camera.fit(board, [clientWidth, clientHeight]);
    const { points, isPlaceWanted } = this.#owner.highlights;
    if (this.#isFraming && isPlaceWanted) this.camera.showAll();
    else if (this.#isFraming) this.camera.frame(board, points);
    this.#paint();
  }

  /** From the next drawing on, it closes in on figures that are crowded. */
  frameFigures() {
    this.#isFraming = true;
  }

  #showAll() {
    this.#isFraming = false;
    this.camera.showAll();
    this.#paint();
  }

  /** @type {(times: number, at?: Pair) => void} */
  zoom(times, at) {
    this.#isFraming = false;
    this.camera.zoomBy(times, at);
    this.#paint();
  }

  /** At the board's rim, the finger scrolls the page again. @param {Pair} by */
  #pan(by) {
    if (this.camera.zoom === 1) return;
    this.#isFraming = false;
    const [, beyond] = this.camera.pan(by);
    this.element.closest("#panel")?.scrollBy(0, -beyond);
    this.#paint();
  }

  #paint() {
    const { camera } = this;
    const { position, highlights } = this.#owner;
    const held = this.#held;
    if (!position.board) return;
    const figures = position.board.figures.map((one) => (one.id === held?.thing.id ? held.thing : one));
    const board = { ...position.board, figures };
    this.#tokens = tokensOf(board, camera, held?.thing.id);
    const byId = new Map(this.#tokens.map((token) => [token.thing.id, token]));
    const chosen = byId.get(held?.thing.id ?? highlights.chosen ?? "");
    const painter = new Painter(board, this.#tokens, camera);
    /** @param {Token} token */
    const drawn = (token) => {
      const { id } = token.thing;
      const { lit, offered, reachable } = highlights;
      const asking =
        offered?.has(id) || reachable.has(id)
          ? "offered"
          : offered?.size && !lit.has(id) && token !== chosen && "barred";
      const states = [(token === chosen || id === held?.over) && "chosen", lit.has(id) && "lit", asking];
      return painter.draw(token, states.filter(Boolean).join(" "));
    };
    this.#backdrop.draw(board, camera);
    fill(
      this.#drawing,
      ground(board, camera),
      links(board, byId, chosen?.thing.id),
      this.#tokens.filter(({ isSpace }) => isSpace).map(drawn),
      chosen && ranges(chosen, camera, this.#owner.speech),
      highlights.points.map((at) => spot(at, board, camera)),
      board.moves
        .filter(({ pieces }) => pieces[0] !== held?.thing.id)
        .map((move) =>
          arrow(
            move,
            byId,
            camera,
            move.pieces.every((id) => highlights.lit.has(id)),
          ),
        ),
      this.#tokens.map(tether),
      this.#tokens.filter(({ isSpace }) => !isSpace).map(drawn),
      chosen && knob(chosen),
      held && shape("text", { class: "readout", x: camera.width / 2, y: 13 }, held.words),
    );
    this.element.classList.toggle("zoomed", camera.zoom > 1);
    this.wholeKey.hidden = camera.zoom === 1;
    this.#onDrawn(painter.shortened);
  }

  /**
   * A figure comes before the space that it stands in.
   * @param {Pair} at
   * @param {(thing: Thing) => boolean} willDo
   */
  #tokenAt(at, willDo) {
    const near = this.#tokens.filter(({ thing, at: middle, half, isSpace }) => {
      if (!willDo(thing)) return false;
      if (isSpace && this.#owner.position.board?.grid) return apart(at, middle) < this.camera.scale * 0.72;
      if (isSpace)
        return [0, 1].every((axis) => Math.abs(at[axis] - middle[axis]) <= Math.max(half[axis] + 4, REACH));
      const isSnug = thing.inside || this.#owner.position.board?.grid;
      return apart(at, middle) <= (isSnug ? half[0] + 3 : Math.max(half[0], REACH));
    });
    return near.sort(
      (one, other) => Number(one.isSpace) - Number(other.isSpace) || apart(at, one.at) - apart(at, other.at),
    )[0];
  }

  /** @type {(at: Pair, board: BoardView) => Pair} */
  #pointAt(at, board) {
    return snapped(this.camera.onBoard(at), board, this.camera.step);
  }

  /** @param {Pair} at */
  #tap(at) {
    const { position, highlights } = this.#owner;
    if (!position.board || this.element.clientHeight < LEAST_HEIGHT) return;
    const token =
      this.#tokenAt(at, ({ id }) => highlights.offered?.has(id) ?? false) ?? this.#tokenAt(at, () => true);
    this.#owner.tap(
      token?.thing,
      isDiagram(position.board) ? (token?.thing.at ?? null) : this.#pointAt(at, position.board),
    );
  }

  /** @param {Pair} start @returns {Drag | null} */
  #grab(start) {
    const { position, highlights } = this.#owner;
    const chosen = this.#tokens.find(({ thing }) => thing.id === highlights.chosen);
    const handle = knobOf(chosen);
    if (chosen && handle && apart(start, handle) <= REACH) return this.#turning(chosen);
    const token = this.#tokenAt(start, ({ moved_by }) => moved_by !== null);
    return token && position.board ? this.#moving(token, start, position.board) : null;
  }

  /** @param {Token} token @returns {Drag} */
  #turning({ thing, at: middle }) {
    const { tr } = this.#owner.speech;
    const turning = (/** @type {Pair} */ at) => turningAt(thing, bearing(middle, at));
    return {
      move: (at) => {
        const words = thing.turnings[turning(at)];
        if (words)
          this.#hold({
            thing: { ...thing, facing: facingAt(thing, turning(at)) },
            words: tr("{piece} faces {way}", { piece: thing.name, way: words }),
          });
      },
      end: (at) => {
        this.#hold(null);
        if (at) this.#owner.position.turn(thing.id, turning(at));
      },
    };
  }

  /** @type {(token: Token, start: Pair, board: BoardView) => Drag} */
  #moving({ thing, at: middle }, start, board) {
    /** The figure keeps its place under the finger. @param {Pair} at */
    const point = (at) =>
      this.#pointAt(
        at.map((value, axis) => value + middle[axis] - start[axis]),
        board,
      );
    const { speech } = this.#owner;
    const { tr } = speech;
    const space = (/** @type {Pair} */ at) => this.#tokenAt(at, ({ type }) => type === thing.goes_in)?.thing;
    return {
      move: (at) => {
        const over = space(at);
        const centre = thing.goes_in ? this.camera.onBoard(at) : centreOf(point(at), board.grid);
        const far = apart(centre, thing.centre ?? centre)
          .toFixed(1)
          .replace(".", speech.hasDecimalComma ? "," : ".");
        const where = speech.point(point(at));
        const place = board.grid ? where : tr("{point} ({far} away)", { point: where, far });
        const words = thing.goes_in ? (over?.name ?? "") : place;
        this.#hold({ thing: { ...thing, centre }, words, over: over?.id });
      },
      end: (at) => {
        const place = at && (thing.goes_in ? space(at) : point(at));
        this.#hold(null);
        if (place) this.#owner.dragTo(thing, place);
      },
    };
  }

  /** @param {{thing: Thing, words: string, over?: string} | null} held */
  #hold(held) {
    [this.#held, this.#isFraming] = [held, false];
    this.#paint();
  }
}
