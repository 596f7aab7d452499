// The controls for one thing on the board. They stand under the map when it is tapped, and in the list.

import { looksOf } from "./board-colours.js";
import { eventKeys, hasOwnMove } from "./board-events.js";
import { thingsOn } from "./board-geometry.js";
import { turningAt } from "./board-position.js";
import { control } from "./controls.js";
import { button, element } from "./dom.js";

/** @import { BoardView, Control, Kept, Marks, Thing } from "./messages.js" */
/** @import { Board } from "./board.js" */
/** @import { Pair } from "./board-geometry.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child, Context } from "./types.js" */

/** @type {Control} */
const ANY_POINT = {
  control: "point",
  legal: "",
  options: [],
  low: null,
  high: null,
  count: null,
  many: false,
  open: false,
  optional: false,
  whole: false,
};

/** @param {string} words */
export const capital = (words) => words.replace(/^./u, (letter) => letter.toUpperCase());

/** Where it is, which way it faces and its colour, in words. @type {(thing: Thing, board: BoardView, speech: Speech) => string} */
export function situation(thing, board, { tr, point }) {
  const { at, inside, centre, facing, turnings, colour } = thing;
  const outer = thingsOn(board).find(({ id }) => id === inside);
  const place = !centre
    ? tr("not on the board")
    : outer
      ? tr("in {space}", { space: outer.name })
      : at && thing.moved_by && tr("at {point}", { point: point(at) });
  const way =
    facing !== null &&
    tr("facing {way}", { way: turnings[turningAt(thing, facing)] || `${Math.round(facing)}°` });
  return [looksOf(board).get(colour)?.label, place, way].filter(Boolean).join(", ");
}

export class Cards {
  #owner;
  #context;

  /**
   * @param {Board} owner
   * @param {Context} context
   */
  constructor(owner, context) {
    this.#owner = owner;
    this.#context = context;
  }

  /**
   * @param {Thing} thing
   * @param {BoardView} board
   * @param {boolean} isByHand Whether a new place is tapped on the map, and not typed or picked.
   */
  of(thing, board, isByHand) {
    const { tr, trIn } = this.#context.speech;
    const move = () => (isByHand ? this.#owner.pickUp(thing) : this.#askPlace(thing, board));
    const events = eventKeys(thing, board, this.#context, () => this.#owner.choose(null));
    // Beside a move that the rules judge, the board's own is plainly a correction.
    const isCorrection = thing.centre && hasOwnMove(thing, board);
    const words = isCorrection
      ? tr("Correct its place")
      : thing.centre
        ? trIn("a button", "Move")
        : tr("Put it down");
    const moving = thing.moved_by && button(words, move, { "data-key": `move ${thing.id}` });
    return [
      element("div", { class: "board-deeds" }, isCorrection ? [events, moving] : [moving, events]),
      thing.turnings.length > 0 && this.#facing(thing),
      thing.kept.map((kept) => this.#kept(kept, thing, board.controls[kept.field])),
    ];
  }

  /** @type {(at: Pair, board: BoardView) => Child} */
  ofPoint(at, { marks }) {
    const { tr } = this.#context.speech;
    const keys = marks.map(({ changed_by, label, spots, many }) => {
      const isHere = spots.some((spot) => String(spot.at) === String(at));
      const words = !many
        ? tr("Put {marks} here", { marks: label })
        : isHere
          ? tr("Take from {marks}", { marks: label })
          : tr("Add to {marks}", { marks: label });
      return (
        changed_by &&
        button(words, () => this.#owner.position.mark(changed_by, at), { "data-key": `mark ${label}` })
      );
    });
    return element("div", { class: "board-deeds" }, keys);
  }

  /** @param {Marks} marks */
  ofMarks({ changed_by, label, many }) {
    if (!changed_by) return null;
    const { tr } = this.#context.speech;
    const held = () =>
      this.#owner.position.board?.marks.find((marks) => marks.changed_by === changed_by)?.spots ?? [];
    const ask = () => {
      const words = held()
        .map(({ at }) => (many ? `[${at.join(", ")}]` : at.join(", ")))
        .join(", ");
      this.#ask(
        capital(label),
        changed_by,
        {
          ...ANY_POINT,
          control: "text",
          legal: many ? tr("Each as [x, y], with commas between; or none") : tr("x, y"),
        },
        words,
      );
    };
    return element(
      "div",
      { class: "board-deeds" },
      button(tr("Change"), ask, { "data-key": `marks ${label}` }),
    );
  }

  /** @type {(kept: Kept, thing: Thing, wanted: Control) => Child} */
  #kept({ name, label, known, value, words }, thing, wanted) {
    const { tr, number } = this.#context.speech;
    const title = `${thing.name}: ${label}`;
    // Its translation would be another text.
    const held = wanted.control === "text" && typeof value === "string" ? value : words;
    const exact = button(known ? words : "?", () => this.#ask(title, name, wanted, held), {
      class: "value",
      "aria-label": `${title}, ${known ? words : tr("not known")}`,
      "data-key": `is ${name}`,
    });
    /** @type {(by: number, sign: string, spoken: string) => Child} */
    const step = (by, sign, spoken) => {
      const next = typeof value === "number" ? value + by : NaN;
      const isLegal = next >= (wanted.low ?? -Infinity) && next <= (wanted.high ?? Infinity);
      return button(sign, () => isLegal && this.#owner.count(name, by, `${title}, ${number(next)}`), {
        "aria-label": `${spoken}: ${label}`,
        "aria-disabled": !isLegal && "true",
        "data-key": `${sign} ${name}`,
      });
    };
    const isCount = wanted.control === "number" && !wanted.many;
    return row(label, isCount ? [step(-1, "−", tr("One less")), exact, step(1, "+", tr("One more"))] : exact);
  }

  /** @param {Thing} thing */
  #facing(thing) {
    const { tr } = this.#context.speech;
    const { id, facing, turnings, turned_by, name } = thing;
    const now = facing === null ? null : turningAt(thing, facing);
    /** @type {(by: number, sign: string, spoken: string) => Child} */
    const step = (by, sign, spoken) =>
      button(
        sign,
        () => now !== null && this.#owner.turn(thing, (now + by + turnings.length) % turnings.length),
        {
          "aria-label": spoken,
          "aria-disabled": now === null && "true",
          "data-key": `${sign} ${id}`,
        },
      );
    const words = now === null ? "" : turnings[now];
    const wanted = {
      ...ANY_POINT,
      control: /** @type {const} */ ("choice"),
      options: turnings.filter(Boolean),
    };
    const title = `${name}: ${tr("facing")}`;
    const exact = button(words || "?", () => this.#ask(title, turned_by ?? "", wanted, words), {
      class: "value",
      "aria-label": `${title}, ${words || tr("not known")}`,
      "data-key": `facing ${id}`,
    });
    return row(tr("facing"), [step(-1, "↺", tr("Turn left")), exact, step(1, "↻", tr("Turn right"))]);
  }

  /** @type {(thing: Thing, board: BoardView) => void} */
  #askPlace({ name, moved_by, goes_in, inside, at }, board) {
    const { tr, figure } = this.#context.speech;
    const places = thingsOn(board).filter(({ type }) => type === goes_in);
    const wanted = goes_in
      ? { ...ANY_POINT, control: /** @type {const} */ ("choice"), options: places.map((one) => one.name) }
      : ANY_POINT;
    this.#ask(
      tr("Where is {piece}?", { piece: name }),
      moved_by ?? "",
      wanted,
      places.find(({ id }) => id === inside)?.name ?? "",
      at?.map(figure),
    );
  }

  /** @type {(title: string, name: string, wanted: Control, words: string, point?: string[]) => void} */
  #ask(title, name, wanted, words, point) {
    const { act, refuse, sheet, speech } = this.#context;
    const { tr } = speech;
    const usual = { words, is_none: ["none", tr("none")].includes(words), point };
    const give = (/** @type {string} */ given) => act({ do: "set", name, words: given, quiet: true });
    sheet.open(
      title,
      control({ ...wanted, kind: "fact", usual, give, refuse, speech, labelledBy: "sheet-title" }),
    );
  }
}

/** @type {(label: string, keys: Child) => Child} */
const row = (label, keys) =>
  element("div", { class: "board-count" }, element("span", { dir: "auto" }, capital(label)), keys);
