// Points from what is being played to the text. While that has errors, the two may differ.

/** @import { Origin } from "play/messages.js" */
/** @import { Spot } from "../declarations/messages.js" */
/** @import { Tried } from "../declarations/trying.js" */
/** @import { Files } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */
/** @typedef {Pick<Tried, "moved" | "lights">} Standing */

export class Pointer {
  #studio;
  /** @type {Standing["moved"]} */
  #moved = {};

  /** @param {Studio} studio */
  constructor(studio) {
    this.#studio = studio;
  }

  /**
   * If the designer has typed on since, the marks that have followed their typing are the better ones.
   * @param {Standing} standing
   * @param {Files} files As they were when it was asked for.
   */
  light({ moved, lights: { fired, asking, failed, passed } }, files) {
    const { project, signals } = this.#studio;
    this.#moved = moved;
    if (files !== project.files) return;
    /** @param {Spot} spot */
    const now = (spot) => this.#now(spot);
    signals.tell("stopped", {
      asking: asking.map(now),
      failed: failed && now(failed),
      passed: passed.map(now),
    });
    signals.tell("fired", fired.map(now));
  }

  /** @param {Origin} origin */
  open(origin) {
    this.#studio.signals.tell("open", this.#now(origin));
  }

  /**
   * @template {Origin & {end_line?: number}} Where
   * @param {Where} where
   * @returns {Where}
   */
  #now(where) {
    if (where.pack || !Object.hasOwn(this.#moved, where.path)) return where;
    const [lines, { line, end_line = line }] = [this.#moved[where.path], where];
    return { ...where, line: lines[line - 1] ?? line, end_line: lines[end_line - 1] ?? end_line };
  }
}
