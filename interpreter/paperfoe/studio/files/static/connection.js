// A lane that is a worker of the page's.

import { measured } from "play/pictures.js";
import { SETTINGS } from "../settings.js";

/** @import { Answer, Asking } from "../declarations/messages.js" */
/** @import { FromWorker, Started, ToWorker } from "./posts.js" */

const NO_START = "The studio could not start. Check your connection and try again, or use a newer browser.";
const STOPPED = "The studio could not finish that. It may have run out of memory.";
const OUTDATED = "There is a new edition of the studio. Reload the page to go on.";
const RASTER = /\.(png|jpe?g|webp)$/i;

/** Those whose work was called off before Python had started. A start is too slow to waste. @type {Python[]} */
const unused = [];

/**
 * @param {() => void} onStarted Called once Python has started, or has failed to.
 * @returns {import("../types.js").Connection}
 */
export function connect(onStarted) {
  const python = unused.pop() ?? new Python();
  const closing = new AbortController();
  let isUsed = false;
  python.started.then(onStarted, onStarted);
  return {
    async send(asking, heed) {
      const pictures = await picturesIn(asking, (await python.started).mostPixels);
      closing.signal.throwIfAborted();
      isUsed = true;
      await python.ask({ asking: JSON.stringify(asking), pictures }, heed);
    },
    close() {
      closing.abort();
      if (isUsed || python.failure) python.end(closing.signal.reason);
      else unused.push(python);
    },
  };
}

class Python {
  /** @type {Error | null} */
  failure = null;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {(error: Error) => void} */
  #reject = () => {};

  constructor() {
    /** @type {Promise<Started>} */
    this.started = this.#listen(NO_START, ({ started }) => {
      // Only before the studio is stored for offline use can the host's files change under an open page.
      if (started?.edition !== SETTINGS.edition) this.end(new Error(OUTDATED));
      return started;
    });
  }

  /**
   * @param {ToWorker} message
   * @param {(answer: Answer) => void} heed
   */
  ask(message, heed) {
    this.#worker.postMessage(message);
    return this.#listen(STOPPED, ({ answer = "" }) => {
      /** @type {Answer} */
      const parsed = JSON.parse(answer);
      heed(parsed);
      return parsed.progress ? undefined : parsed;
    });
  }

  /** @param {Error} error */
  end(error) {
    this.#worker.terminate();
    this.failure ??= error;
    this.#reject(this.failure);
  }

  /**
   * @template Result
   * @param {string} words What the designer is told if the worker fails.
   * @param {(message: FromWorker) => Result | undefined} read It is given each message until it has a result.
   * @returns {Promise<Result>}
   */
  #listen(words, read) {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.#reject = reject;
      this.#worker.onerror = () => this.end(new Error(words));
      this.#worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
        if (data.failed !== undefined) return this.end(new Error(`${words} (${data.failed})`));
        const result = read(data);
        if (result) resolve(result);
      };
    });
  }
}

/**
 * Python has no library for pictures here, so it is told what the browser makes of each.
 * @param {Asking} asking
 * @param {number} mostPixels
 */
async function picturesIn({ changes }, mostPixels) {
  /** @type {ToWorker["pictures"]} */
  const pictures = [];
  for (const [path, content] of Object.entries(changes)) {
    if (!content || !RASTER.test(path)) continue;
    const address = `data:image/png;base64,${content.base64 ?? ""}`;
    pictures.push([JSON.stringify(content), await measured(address, mostPixels)]);
  }
  return pictures;
}
