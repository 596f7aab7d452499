// A turn that could not go on, in the player's words. The designer's are one tap further.

import { element, folded } from "./dom.js";
import { failure, problemList } from "./problems.js";

/** @import { State } from "./messages.js" */

/** @param {State} state */
export function mishap(state) {
  if (!state.mishap) return null;
  const { words, advice } = state.mishap;
  const isDesigners = state.problems.some(({ origin }) => origin);
  const forPlayers = () => [
    element("p", {}, advice),
    folded("For the designer", () => failure(state), { class: "why" }),
  ];
  return element(
    "div",
    { class: "mistakes", role: "alert" },
    element("h3", { dir: "auto" }, words),
    isDesigners ? problemList(state.problems) : forPlayers(),
  );
}
