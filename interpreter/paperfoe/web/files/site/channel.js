// Requests to a worker. Each answer finds its request by id, in whatever order they come.

/** @import { Reply, Request } from "./messages.js" */

/**
 * @typedef {object} Answer What the worker posts back.
 * @property {Request["id"]} id
 * @property {Reply} [reply]
 * @property {string} [error] Why there is no reply.
 * @property {boolean} isStored Whether the browser has stored the game as it stands.
 * @property {boolean} [hasFailedToStore] Whether it refused just now.
 */

export class Channel {
  #worker;
  #lastId = 0;
  #hasFailed = false;
  /** @type {Map<Request["id"], (answer: Answer | null) => void>} */
  #waiting = new Map();

  /** @param {Worker} worker */
  constructor(worker) {
    this.#worker = worker;
    worker.addEventListener("message", (/** @type {MessageEvent<Answer>} */ { data }) => {
      this.#waiting.get(data.id)?.(data);
      this.#waiting.delete(data.id);
    });
    worker.addEventListener("error", () => this.#fail());
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer | null>} Null if the worker could not start.
   */
  ask(request) {
    if (this.#hasFailed) return Promise.resolve(null);
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.#worker.postMessage({ ...request, id });
    });
  }

  close() {
    this.#worker.terminate();
    this.#fail();
  }

  #fail() {
    this.#hasFailed = true;
    for (const resolve of this.#waiting.values()) resolve(null);
    this.#waiting.clear();
  }
}
