// Takes what is typed into the file's text, one batch at a time.

import { complain } from "../shell/dialogs.js";
import { keyOf } from "./entries.js";

/** @import { Change } from "../declarations/translating.js" */
/** @import { Studio } from "../types.js" */

const PAUSE = 200;

export class Saver {
  /** Typed, and not yet in the text. @type {Map<string, Change>} */
  waiting = new Map();
  #studio;
  #path;
  #timer = 0;
  #queue = Promise.resolve();

  /**
   * @param {Studio} studio
   * @param {string} path
   */
  constructor(studio, path) {
    this.#studio = studio;
    this.#path = path;
  }

  /** @param {Change} change */
  put({ context, id, strings }) {
    this.waiting.set(keyOf({ context, id }), { context, id, strings });
    addEventListener("beforeunload", this.#warn, { signal: this.#studio.closed });
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.flush(), PAUSE);
  }

  /** What cannot be written goes on waiting, and so stays on the screen. */
  flush() {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(() => this.#write()).catch(complain);
    return this.#queue;
  }

  async #write() {
    const { project, lanes, closed } = this.#studio;
    const path = this.#path;
    while (this.waiting.size) {
      const [before, batch] = [project.text(path), [...this.waiting]];
      const changes = batch.map(([, change]) => change);
      const text = await lanes.typing.ask("translating.write", { path, changes }, { skip: closed });
      if (project.text(path) !== before) continue;
      for (const [key, change] of batch) if (this.waiting.get(key) === change) this.waiting.delete(key);
      project.change([[path, text]], { by: this });
    }
    removeEventListener("beforeunload", this.#warn);
  }

  /** @param {BeforeUnloadEvent} event */
  #warn = (event) => {
    if (this.waiting.size) event.preventDefault();
  };
}
