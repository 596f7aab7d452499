// Requests to one Python, in turn. Each takes along whatever has changed in the files.

import { packed } from "../keeping/content.js";

/** @import { Answer, Asking, Progress, Trouble } from "../declarations/messages.js" */
/** @import { Project } from "../keeping/project.js" */
/** @import { Content } from "../keeping/types.js" */
/** @import { Connection, Requests } from "../types.js" */

/**
 * @typedef {object} AskOptions
 * @property {AbortSignal} [stop] Ends the work even if it has begun. The lane then has to start again.
 * @property {AbortSignal} [skip] Drops the request only while it still waits for its turn.
 * @property {(isWaiting: boolean) => void} [onWait] Told if it has to wait for other work, and when its turn comes.
 * @property {(progress: Progress) => void} [onProgress]
 */

/** paperfoe cannot do that with these files, and says why. */
export class Refusal extends Error {
  /** @param {Trouble[]} troubles */
  constructor(troubles) {
    super(troubles[0]?.message);
    this.troubles = troubles;
  }
}

/** Whether a request failed only because it was stopped or skipped. @param {unknown} error */
export const wasCalledOff = (error) => error instanceof DOMException && error.name === "AbortError";

export class Lane {
  /** Whose files go along. @type {Project | null} */
  project = null;
  #connect;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Map<string, Content>} */
  #sent = new Map();
  #count = 0;
  #unanswered = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {() => Connection} connect */
  constructor(connect) {
    this.#connect = connect;
  }

  /**
   * It works on the files as they are when its turn comes.
   * @template {keyof Requests} Name
   * @param {Name} name
   * @param {Requests[Name]["given"]} given
   * @param {AskOptions} options
   * @returns {Promise<Requests[Name]["result"]>}
   */
  ask(name, given, options = {}) {
    if (this.#unanswered++) options.onWait?.(true);
    const asking = this.#queue.then(() => this.#ask(name, given, options)).finally(() => this.#unanswered--);
    this.#queue = asking.catch(() => {});
    return /** @type {Promise<Requests[Name]["result"]>} */ (unlessStopped(asking, options.stop));
  }

  /** Starts Python before it is needed. */
  warm() {
    this.#connection ??= this.#connect();
    return this.#connection;
  }

  close() {
    this.#connection?.close();
    this.#connection = null;
    this.#forget();
  }

  /**
   * @param {string} name
   * @param {Asking["given"]} given
   * @param {AskOptions} options
   * @returns {Promise<unknown>}
   */
  async #ask(name, given, options) {
    const { stop, skip, onProgress } = options;
    stop?.throwIfAborted();
    skip?.throwIfAborted();
    options.onWait?.(false);
    const asking = {
      do: name,
      given,
      bot: this.project?.folder ?? "",
      changes: this.#changes(),
      count: this.#count++,
    };
    /** @type {Answer} */
    let last = {};
    /** @param {Answer} answer */
    const heed = (answer) => {
      if (answer.progress) onProgress?.(answer.progress);
      else last = answer;
    };
    await unlessStopped(this.warm().send(asking, heed), stop).catch((error) => {
      this.close();
      throw error;
    });
    if (last.lost) {
      this.#forget();
      return this.#ask(name, given, options);
    }
    if (last.refusal) throw new Refusal(last.refusal);
    if (last.fault) throw new Error(`paperfoe could not do that, through a fault of its own: ${last.fault}`);
    return last.result;
  }

  #forget() {
    this.#sent = new Map();
    this.#count = 0;
  }

  #changes() {
    const { project } = this;
    const folders = project ? new Map(project.neighbours).set(project.folder, project.files) : [];
    /** @type {Map<string, Content>} */
    const now = new Map();
    for (const [folder, files] of folders)
      for (const [path, content] of files) now.set(`${folder}/${path}`, content);
    /** @type {Asking["changes"]} */
    const changes = {};
    for (const key of this.#sent.keys()) if (!now.has(key)) changes[key] = null;
    for (const [key, content] of now) if (this.#sent.get(key) !== content) changes[key] = packed(content);
    this.#sent = now;
    return changes;
  }
}

/**
 * @template Result
 * @param {Promise<Result>} work
 * @param {AbortSignal} [stop]
 * @returns {Promise<Result>}
 */
function unlessStopped(work, stop) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(stop?.reason);
    stop?.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => stop?.removeEventListener("abort", giveUp));
  });
}
