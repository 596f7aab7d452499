// The game being tried is this tab's own. It outlives a reload, and never becomes a file of the bot.

/** @import { Memory } from "../declarations/trying.js" */
/** @typedef {{save: string, when: number}} Earlier */

const MOST_EARLIER = 5;

export class GameMemory {
  /** @type {Memory} */
  present = { save: null, start: { do: "new" }, mending: {} };
  /** The latest first. @type {Earlier[]} */
  earlier = [];
  isStored = true;
  #key;

  /** @param {string} folder */
  constructor(folder) {
    this.#key = `paperfoe-trying:${location.pathname}:${folder}`;
    try {
      const { present = this.present, earlier = [] } = JSON.parse(sessionStorage.getItem(this.#key) ?? "{}");
      Object.assign(this, { present, earlier });
    } catch {
      this.isStored = false;
    }
  }

  /**
   * @param {Memory | null} present
   * @param {string[]} aside The saves that have made way for it.
   */
  keep(present, aside) {
    if (!present && !aside.length) return;
    this.present = present ?? this.present;
    const others = this.earlier.filter(({ save }) => save !== this.present.save && !aside.includes(save));
    this.earlier = [...aside.map((save) => ({ save, when: Date.now() })), ...others].slice(0, MOST_EARLIER);
    this.isStored = this.#store(this.earlier) || this.#store([]);
  }

  /** @param {Earlier[]} earlier */
  #store(earlier) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify({ present: this.present, earlier }));
      return true;
    } catch {
      return false;
    }
  }
}
