// The board, where the player keeps the bot up to date. It is shown above the turn on a phone, and under Table.

import { Cards, situation } from "./board-card.js";
import { groundKey, keyTo } from "./board-colours.js";
import { offerKeys, offersBetween } from "./board-events.js";
import { isDiagram, thingsOn } from "./board-geometry.js";
import { listOf } from "./board-list.js";
import { BoardMap } from "./board-map.js";
import { moveTo, ownMoveOf, reachOf } from "./board-own-move.js";
import { Position } from "./board-position.js";
import { allIn, button, element, fill, message } from "./dom.js";

/** @import { BoardView, Reply, Request, State, Thing } from "./messages.js" */
/** @import { Offer } from "./board-events.js" */
/** @import { Pair } from "./board-geometry.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child, Context } from "./types.js" */

/**
 * What stands out. Things are given by their ids.
 * @typedef {object} Highlights
 * @property {string | null} chosen
 * @property {Set<string>} lit Those that the orders name.
 * @property {Set<string> | null} offered Those that would answer what is asked.
 * @property {Set<string>} reachable The spaces to which the rules would let the chosen figure go.
 * @property {Pair[]} points
 * @property {boolean} isPlaceWanted Whether a tap anywhere on the table would answer, or put a figure down.
 */

const ZOOM_STEP = 1.6;

export class Board {
  /** @type {Highlights} */
  highlights = {
    chosen: null,
    lit: new Set(),
    offered: null,
    reachable: new Set(),
    points: [],
    isPlaceWanted: false,
  };
  /** The id of a thing, or a point. @type {string | Pair | null} */
  #chosen = null;
  /** The events that go to it from the space that was tapped just before. @type {Offer[]} */
  #offers = [];
  /** @type {Set<string>} */
  #reachable = new Set();
  #isAsking = false;
  /** Whether the next tap says where the chosen figure goes. */
  #isPlacing = false;
  #turn = "";
  #hasMadeWay = false;
  #handle = button("", () => this.#toggle(), { class: "board-handle" });
  /** @type {Set<string>} */
  #opened = new Set();
  /** What each part was last drawn from. @type {WeakMap<Element, string>} */
  #drawn = new WeakMap();
  #key = element("ul", { class: "board-key" });
  #groundKey = element("ul", { class: "board-key" });
  #list = element("div", { class: "board-list" });
  #spoken = element("div", { class: "unseen", "aria-live": "polite" });
  #context;
  #send;
  #cards;
  #views;
  #panel;

  /**
   * @param {Context} context
   * @param {(request: Request) => Promise<Reply>} send It queues what comes quickly, and drops nothing.
   * @param {AbortSignal} signal
   */
  constructor(context, send, signal) {
    this.#context = context;
    this.#send = send;
    this.speech = context.speech;
    this.#cards = new Cards(this, context);
    this.position = new Position(send, () => this.#redraw(), this.speech);
    /** @param {Set<string>} shortened */
    const drawKey = (shortened) =>
      this.position.board && fill(this.#key, keyTo(this.position.board, shortened));
    this.#views = [new BoardMap(this, signal), new BoardMap(this, signal, drawKey)].map((map) => ({
      map,
      card: element("div", { class: "board-card" }),
    }));
    const [small, large] = this.#views;
    this.strip = element(
      "div",
      { class: "board-strip", hidden: true },
      small.map.element,
      small.card,
      element("div", { class: "board-foot" }, this.#groundKey, this.#handle, small.map.wholeKey),
    );
    const tools = element("div", { class: "board-tools" });
    const { trIn } = this.speech;
    this.speech.follow(() => {
      fill(tools, this.#key, zoomKeys(large.map, this.speech));
      for (const key of [this.#key, this.#groundKey]) key.ariaLabel = trIn("to a map", "Key");
      this.#drawn = new WeakMap();
      this.#nameHandle();
    });
    this.#panel = element(
      "div",
      { class: "board-panel" },
      large.map.element,
      large.card,
      tools,
      this.#list,
      this.#spoken,
    );
    context.pointing.addEventListener("change", () => this.#redraw(), { signal });
  }

  panel() {
    return this.#panel;
  }

  /** What the bot has done since closes the card, which would hide it. @param {State} state */
  draw(state) {
    const { board, status } = state;
    const turn = turnOf(state);
    if (turn !== this.#turn && !this.position.isChanging) {
      this.#let(null);
      this.#views[0].map.frameFigures();
    }
    if (turn !== this.#turn && this.#hasMadeWay) this.#fold(false);
    this.#turn = turn;
    this.strip.hidden = !board;
    this.#isAsking = status === "asking";
    this.strip.classList.toggle("asking", this.#isAsking);
    this.strip.classList.toggle("celled", Boolean(board?.grid));
    this.position.follow(board);
  }

  /** The same board in another language, with the same thing chosen. @param {State} state */
  retell(state) {
    [this.#turn, this.#offers] = [turnOf(state), []];
    this.draw(state);
  }

  /** @param {string | Pair | null} chosen */
  choose(chosen) {
    this.#let(chosen);
    this.#redraw();
  }

  /** @param {Thing} thing */
  pickUp(thing) {
    this.#let(thing.id);
    this.#isPlacing = true;
    this.#redraw();
  }

  /**
   * If its place is what the bot is asking for, the correction is the answer too.
   * @type {(thing: Thing, place: Thing | Pair) => void}
   */
  drop(thing, place) {
    this.#let(thing.turnings.length > 0 ? thing.id : null);
    this.position.move(thing.id, place);
  }

  /**
   * Dragging a figure is its move, if the rules have one, so that they can judge it.
   * @type {(thing: Thing, place: Thing | Pair) => void}
   */
  dragTo(thing, place) {
    const move = this.#ownMove(thing);
    if (!move || Array.isArray(place) || place.id === thing.inside) return this.drop(thing, place);
    this.choose(null);
    this.#context.act(moveTo(move, thing, place));
  }

  /** During a question an event might have to wait, so a drag is then a correction. @param {Thing} thing */
  #ownMove(thing) {
    const { board } = this.position;
    return board && !this.#isAsking ? ownMoveOf(thing, board) : undefined;
  }

  /** @type {(thing: Thing, board: BoardView) => Promise<void>} */
  async #showReach(thing, board) {
    const move = this.#ownMove(thing);
    const reachable = move && (await reachOf(move, thing, board, this.#send));
    if (!reachable || this.#chosen !== thing.id) return;
    this.#reachable = reachable;
    this.#redraw();
  }

  /** @type {(name: string, by: number, spoken: string) => void} */
  count(name, by, spoken) {
    this.#spoken.textContent = spoken;
    this.position.count(name, by);
  }

  /** @type {(thing: Thing, turning: number) => void} */
  turn({ id, name, turnings }, turning) {
    const { tr } = this.speech;
    this.#spoken.textContent = tr("{piece} faces {way}", { piece: name, way: turnings[turning] });
    this.position.turn(id, turning);
  }

  /** @type {(thing: Thing | undefined, point: Pair | null) => unknown} */
  tap(thing, point) {
    const { board } = this.position;
    const { wanted } = this.#context.pointing;
    const chosen = this.#chosenThing;
    const isOffered = thing && this.highlights.offered?.has(thing.id);
    if (chosen && this.#isPlacing) {
      const place = chosen.goes_in ? isOffered && thing : point;
      return place && this.drop(chosen, place);
    }
    if (wanted && isOffered) return wanted.give(thing.name);
    if (wanted?.isPoint && point) return wanted.give(point.join(", "));
    const cell = wanted?.options.find(
      (option) => point && option.replace(/^\D*?\(|\)$/g, "").replace(/ ?[;|] /, ", ") === point.join(", "),
    );
    if (cell) return wanted?.give(cell);
    if (!thing)
      return this.choose(this.#chosen === null || Array.isArray(this.#chosen) ? this.#markable(point) : null);
    const isNext =
      chosen &&
      (board?.figures.includes(chosen) ||
        [thing.id, thing.inside].some((id) => id && chosen.links.includes(id)) ||
        board?.links.length === 0);
    this.#let(thing === chosen ? null : thing.id);
    if (board && isNext && thing !== chosen) this.#offer([chosen, thing], board);
    if (board && thing !== chosen) this.#showReach(thing, board);
    return this.#redraw();
  }

  /** @type {(ends: Thing[], board: BoardView) => Promise<void>} */
  async #offer(ends, board) {
    // A figure may cover the space that was meant.
    const under = board.spaces.find(({ id }) => id === ends[1].inside && id !== ends[0].inside);
    const offers = await offersBetween(ends, board, this.#send);
    if (under) offers.push(...(await offersBetween([ends[0], under], board, this.#send)));
    if (this.#chosen !== ends[1].id) return;
    this.#offers = offers;
    this.#redraw();
  }

  /** A point can be chosen only if there are marks to change. @param {Pair | null} point */
  #markable(point) {
    const marks = this.position.board?.marks.filter(({ changed_by }) => changed_by) ?? [];
    return marks.length > 0 && String(point) !== String(this.#chosen) ? point : null;
  }

  /** @param {string | Pair | null} chosen */
  #let(chosen) {
    [this.#chosen, this.#offers, this.#isPlacing, this.position.refusal] = [chosen, [], false, []];
    this.#reachable = new Set();
  }

  get #chosenThing() {
    return typeof this.#chosen === "string" ? this.position.find(this.#chosen) : undefined;
  }

  #redraw() {
    const { board, refusal } = this.position;
    if (!board) return;
    const thing = this.#chosenThing;
    this.highlights = this.#highlightsOn(board);
    this.#panel.style.setProperty("--shape", String(shapeOf(board)));
    this.strip.style.setProperty("--shape", String(shapeOf(board)));
    this.strip.classList.toggle("open", Boolean(thing) || Array.isArray(this.#chosen));
    const isWhere = this.#context.pointing.wanted?.isPoint && !isDiagram(board);
    this.strip.classList.toggle("wanted", Boolean(isWhere || this.highlights.offered?.size));
    const things = [board.spaces, board.figures, board.unplaced, board.marks, board.events];
    for (const { map, card } of this.#views) {
      this.#refill(card, [this.#chosen, this.#offers.length, this.#isPlacing, refusal, things], () => [
        refusal.map((words) => message(words, { class: "complaint", role: "alert" })),
        this.#card(board),
      ]);
      map.draw();
    }
    fill(this.#groundKey, groundKey(board));
    this.#refill(this.#list, things, () => listOf(board, this.#cards, this.#opened, this.speech));
  }

  /** @param {BoardView} board @returns {Highlights} */
  #highlightsOn(board) {
    const { lit: orders, wanted } = this.#context.pointing;
    const thing = this.#chosenThing;
    /** @param {(thing: Thing) => boolean} test */
    const idsOf = (test) =>
      new Set(
        thingsOn(board)
          .filter(test)
          .map(({ id }) => id),
      );
    const names = new Set(orders.flatMap((order) => order.names ?? []));
    const lit = idsOf(({ name }) => names.has(name));
    const asked = wanted && idsOf(({ name }) => wanted.options.includes(name));
    const reached = new Set(
      board.figures.filter(({ id }) => lit.has(id)).map(({ at }) => String(at?.map(Math.round))),
    );
    const named = isDiagram(board) ? [] : orders.flatMap((order) => order.points ?? []);
    return {
      chosen: thing?.id ?? null,
      lit,
      offered: this.#isPlacing ? idsOf(({ type }) => type === thing?.goes_in) : asked,
      reachable: this.#reachable,
      points: [
        ...named.filter((at) => !reached.has(String(at.map(Math.round)))),
        ...(Array.isArray(this.#chosen) ? [this.#chosen] : []),
      ],
      isPlaceWanted: this.#isPlacing || Boolean(wanted?.isPoint),
    };
  }

  /** @param {BoardView} board @returns {Child} */
  #card(board) {
    const { tr, point } = this.speech;
    const thing = this.#chosenThing;
    /** @type {(name: string, about: string) => Child} */
    const top = (name, about) =>
      element(
        "div",
        { class: "board-top" },
        element("p", { dir: "auto" }, element("b", {}, name), " ", element("span", { class: "hint" }, about)),
        button("×", () => this.choose(null), { class: "plain", "aria-label": tr("Close") }),
      );
    if (Array.isArray(this.#chosen))
      return [top(point(this.#chosen), ""), this.#cards.ofPoint(this.#chosen, board)];
    if (!thing) return this.#tray(board);
    if (this.#isPlacing) return top(tr("Tap where {piece} is.", { piece: thing.name }), "");
    return [
      this.#offers.map((offer) => offerKeys(offer, this.#context, () => this.choose(null))),
      top(thing.name, situation(thing, board, this.speech)),
      this.#cards.of(thing, board, true),
    ];
  }

  /** The figures that have no place yet. @param {BoardView} board */
  #tray({ unplaced }) {
    const { tr } = this.speech;
    const keys = unplaced
      .filter(({ moved_by }) => moved_by)
      .map((thing) => button(thing.name, () => this.pickUp(thing)));
    return (
      keys.length > 0 &&
      element("div", { class: "board-tray" }, element("span", { class: "hint" }, tr("Put down:")), keys)
    );
  }

  /**
   * A key that is replaced between a press and its release misses the click, so only news is drawn.
   * @param {HTMLElement} part
   * @param {unknown} source
   * @param {() => Child} contents
   */
  #refill(part, source, contents) {
    const [written, { current }] = [JSON.stringify(source), this.#context.focus];
    if (written === this.#drawn.get(part)) return;
    this.#drawn.set(part, written);
    const focused = part.contains(current) && current?.dataset.key;
    fill(part, contents());
    allIn(part, "[data-key]")
      .find(({ dataset }) => dataset.key === focused)
      ?.focus({ preventScroll: true });
  }

  /** For a player who reads on through the orders. It comes back when the game moves on. */
  makeWay() {
    if (this.strip.classList.contains("folded")) return;
    this.#fold(true);
    this.#hasMadeWay = true;
  }

  #toggle() {
    this.#fold(!this.strip.classList.contains("folded"));
    this.#context.pause();
    this.choose(null);
  }

  /** @param {boolean} isFolded */
  #fold(isFolded) {
    this.#hasMadeWay = false;
    this.strip.classList.toggle("folded", isFolded);
    this.#nameHandle();
  }

  #nameHandle() {
    const { tr } = this.speech;
    this.#handle.textContent = this.strip.classList.contains("folded")
      ? tr("Show the board")
      : tr("Hide the board");
  }
}

/** It changes whenever the bot does anything. @param {State} state */
const turnOf = ({ heading, status, lines }) =>
  JSON.stringify([heading, status, lines.filter(({ kind }) => kind === "order").length, lines.at(-1)?.text]);

/** Its height for a width of 1. Crowded spaces ask for more. @param {BoardView} board */
function shapeOf(board) {
  const { left, right, top, bottom } = board.extent;
  const shape = (top - bottom) / (right - left);
  return isDiagram(board)
    ? Math.max(Math.min(shape, 0.8), Math.sqrt(board.spaces.length) / 3.6)
    : shape * 0.9 + 0.1;
}

/**
 * @param {BoardMap} map
 * @param {Speech} speech
 */
function zoomKeys(map, { tr }) {
  return [
    button("−", () => map.zoom(1 / ZOOM_STEP), { "aria-label": tr("Zoom out") }),
    button("+", () => map.zoom(ZOOM_STEP), { "aria-label": tr("Zoom in") }),
  ];
}
