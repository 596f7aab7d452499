// Work that follows the designer's edits, but only while they can see it.

/** @import { Studio } from "../types.js" */

/**
 * Gives a function that has it done again at once.
 * @param {Studio} studio
 * @param {() => boolean} isShown
 * @param {number} pause How many milliseconds after the last edit.
 * @param {(outdated: AbortSignal) => unknown} work
 */
export function following({ project, signals, closed }, isShown, pause, work) {
  let latest = new AbortController();
  let isDue = true;
  let timer = 0;

  function catchUp() {
    if (!isDue || closed.aborted || !isShown()) return;
    isDue = false;
    work(AbortSignal.any([latest.signal, closed]));
  }

  function again(after = 0) {
    latest.abort();
    latest = new AbortController();
    isDue = true;
    clearTimeout(timer);
    timer = setTimeout(catchUp, after);
  }

  project.signals.on("changed", () => again(pause), closed);
  signals.on("panel", catchUp, closed);
  again();
  return () => again();
}
