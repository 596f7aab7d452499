// A turn that could not go on, in the player's words. The designer's are one tap further.

import { element, folded } from "./dom.js";
import { failure, problemList } from "./problems.js";

/** @import { State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */

/**
 * @param {State} state
 * @param {Speech} speech
 */
export function mishap(state, { tr }) {
  if (!state.mishap) return null;
  const { words, advice } = state.mishap;
  const isDesigners = state.problems.some(({ origin }) => origin);
  const forPlayers = () => [
    element("p", {}, advice),
    folded(tr("For the designer"), () => element("div", { lang: "en", dir: "ltr" }, failure(state)), {
      class: "why",
    }),
  ];
  return element(
    "div",
    { class: "mistakes", role: "alert" },
    element("h3", { dir: "auto" }, words),
    isDesigners ? problemList(state.problems) : forPlayers(),
  );
}
