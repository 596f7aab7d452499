// A lane that is a worker of the page's.

import { SETTINGS } from "../settings.js";

/** @import { Answer } from "../declarations/messages.js" */
/** @import { FromWorker } from "./posts.js" */

const NO_START = "The studio could not start. Check your connection and try again, or use a newer browser.";
const STOPPED = "The studio could not finish that. It may have run out of memory.";
const OUTDATED = "There is a new edition of the studio. Reload the page to go on.";

/**
 * @param {() => void} onStarted Called once Python has started, or has failed to.
 * @returns {import("../types.js").Connection}
 */
export function connect(onStarted) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let hasStarted = false;
  /** @type {Error | null} */
  let failure = null;
  /** @type {{heed: (answer: Answer) => void, resolve: () => void, reject: (error: Error) => void} | null} */
  let waiting = null;

  /** @param {Error} error */
  function end(error) {
    worker.terminate();
    failure ??= error;
    waiting?.reject(failure);
  }

  worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data: { started, answer, failed } }) => {
    onStarted();
    if (failed !== undefined) end(new Error(`${hasStarted ? STOPPED : NO_START} (${failed})`));
    // Only before the studio is stored for offline use can the host's files change under an open page.
    else if (started && started !== SETTINGS.edition) end(new Error(OUTDATED));
    hasStarted = true;
    if (!answer || failure) return;
    /** @type {Answer} */
    const parsed = JSON.parse(answer);
    waiting?.heed(parsed);
    if (!parsed.progress) waiting?.resolve();
  };
  worker.onerror = () => end(new Error(hasStarted ? STOPPED : NO_START));

  return {
    send: (asking, heed) =>
      new Promise((resolve, reject) => {
        waiting = { heed, resolve, reject };
        if (failure) reject(failure);
        else worker.postMessage(JSON.stringify(asking));
      }),
    close: () => end(new DOMException("The lane was closed.", "AbortError")),
  };
}
