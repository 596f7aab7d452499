// The board as the player has it. A change shows at once, and is sent as a correction, which undo takes back.

import { centreOf, thingsOn } from "./board-geometry.js";
import { spread } from "./board-spreading.js";
import { complaints } from "./problems.js";

/** @import { BoardView, Reply, Request, Thing } from "./messages.js" */
/** @import { Pair } from "./board-geometry.js" */
/** @import { Speech } from "./speech.js" */

export class Position {
  /** @type {BoardView | null} */
  board = null;
  /** Why the last change was refused. @type {string[]} */
  refusal = [];
  /** As the game last told it. @type {BoardView | null} */
  #told = null;
  #unanswered = 0;
  #send;
  #onChange;
  #speech;

  /**
   * @param {(request: Request) => Promise<Reply>} send
   * @param {() => void} onChange
   * @param {Speech} speech
   */
  constructor(send, onChange, speech) {
    this.#speech = speech;
    this.#send = send;
    this.#onChange = onChange;
  }

  /** Whether a change of the player's is on its way. */
  get isChanging() {
    return this.#unanswered > 0;
  }

  /** While quick taps are on their way, the answer to the first must not undo the others. @param {BoardView | null} board */
  follow(board) {
    this.#told = board;
    if (this.isChanging) return;
    this.board = structuredClone(board);
    if (this.board) spread(this.board);
    this.#onChange();
  }

  /** @param {string | null | undefined} id */
  find(id) {
    return this.board && id ? thingsOn(this.board).find((thing) => thing.id === id) : undefined;
  }

  /** @type {(name: string, by: number) => void} */
  count(name, by) {
    const kept =
      this.board &&
      thingsOn(this.board)
        .flatMap((thing) => thing.kept)
        .find((one) => one.name === name);
    if (!kept || typeof kept.value !== "number") return;
    const value = Number((kept.value + by).toFixed(6));
    Object.assign(kept, { value, words: this.#speech.figure(value) });
    this.#correct(name, value);
  }

  /** @type {(id: string, place: Thing | Pair) => void} */
  move(id, place) {
    const thing = this.find(id);
    if (!thing?.moved_by || !this.board) return;
    const isPoint = Array.isArray(place);
    if (isPoint ? String(place) === String(thing.at) : place.id === thing.inside) return this.#onChange();
    Object.assign(
      thing,
      isPoint
        ? { at: place, centre: centreOf(place, this.board.grid) }
        : { inside: place.id, centre: place.centre },
    );
    this.board.moves = this.board.moves.filter(({ pieces }) => pieces[0] !== id);
    this.#correct(thing.moved_by, isPoint ? place : place.name);
  }

  /** @type {(id: string, turning: number) => void} */
  turn(id, turning) {
    const thing = this.find(id);
    if (!thing?.turned_by) return;
    if (!thing.turnings[turning] || thing.facing === facingAt(thing, turning)) return this.#onChange();
    thing.facing = facingAt(thing, turning);
    this.#correct(thing.turned_by, thing.turnings[turning]);
  }

  /** Adds a mark at this point, or takes away the one that is there. @type {(name: string, at: Pair) => void} */
  mark(name, at) {
    const marks = this.board?.marks.find(({ changed_by }) => changed_by === name);
    if (!marks || !this.board) return;
    const others = marks.many ? marks.spots.filter((spot) => String(spot.at) !== String(at)) : [];
    const isNew = !marks.many || others.length === marks.spots.length;
    marks.spots = isNew ? [...others, { at, centre: centreOf(at, this.board.grid) }] : others;
    this.#correct(name, marks.many ? marks.spots.map((spot) => spot.at) : at);
  }

  /** @type {(name: string, words: unknown) => Promise<void>} */
  async #correct(name, words) {
    this.#unanswered += 1;
    this.refusal = [];
    this.#onChange();
    const { problems } = await this.#send({ do: "set", name, words, quiet: true });
    this.#unanswered -= 1;
    if (problems.length > 0) this.refusal = complaints(problems);
    this.follow(this.#told);
  }
}

/** @type {(thing: Thing, turning: number) => number} */
export const facingAt = ({ turnings }, turning) => (turning * 360) / turnings.length;

/** @type {(thing: Thing, degrees: number) => number} */
export const turningAt = ({ turnings: { length } }, degrees) => Math.round((degrees * length) / 360) % length;
