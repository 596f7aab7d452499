// Plays again once the designer's typing pauses.

/** @import { Studio } from "../types.js" */

const PAUSE = 250;

/**
 * Gives a function that asks for one more time, after a pause of its choosing.
 * @param {Studio} studio
 * @param {() => unknown} playAgain
 */
export function afterEachEdit({ project, closed }, playAgain) {
  /** @type {number | undefined} */
  let timer;
  const soon = (pause = PAUSE) => {
    clearTimeout(timer);
    timer = setTimeout(() => closed.aborted || playAgain(), pause);
  };
  project.signals.on("changed", () => soon(), closed);
  return soon;
}
