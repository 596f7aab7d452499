// A turn that could not go on, in the player's words. The designer's are one tap further.

import { element, folded } from "./dom.js";
import { failure } from "./problems.js";

/** @import { State } from "./messages.js" */

/** @param {State} state */
export function mishap(state) {
  if (!state.mishap) return null;
  const { words, advice } = state.mishap;
  return element(
    "div",
    { class: "mistakes", role: "alert" },
    element("h3", { dir: "auto" }, words),
    element("p", {}, advice),
    folded("For the designer", () => failure(state), {
      class: "why",
      open: state.problems.some(({ origin }) => origin),
    }),
  );
}
