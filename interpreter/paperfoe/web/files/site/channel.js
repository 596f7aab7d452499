// Requests to a worker. Each answer finds its request by id, in whatever order they come.

/** @import { Reply, Request } from "./messages.js" */

/**
 * @typedef {object} Answer What the worker posts back.
 * @property {Request["id"]} id
 * @property {Reply} [reply]
 * @property {string} [error] Why there is no reply.
 * @property {boolean} isStored Whether the browser has stored the game as it stands.
 */

const NO_START = "The bot could not start. Check your connection and reload, or try a newer browser.";

export class Channel {
  #worker;
  #lastId = 0;
  #hasFailed = false;
  /** @type {Map<Request["id"], {resolve: (answer: Answer) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.addEventListener("message", (/** @type {MessageEvent<Answer>} */ { data }) => {
      this.#waiting.get(data.id)?.resolve(data);
      this.#waiting.delete(data.id);
    });
    worker.addEventListener("error", () => this.#fail());
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer>}
   */
  ask(request) {
    if (this.#hasFailed) return Promise.reject(new Error(NO_START));
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ ...request, id });
    });
  }

  close() {
    this.#worker.terminate();
    this.#fail();
  }

  #fail() {
    this.#hasFailed = true;
    for (const { reject } of this.#waiting.values()) reject(new Error(NO_START));
    this.#waiting.clear();
  }
}
