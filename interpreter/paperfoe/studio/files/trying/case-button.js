import { button } from "play/dom.js";

/** @import { Case } from "../declarations/messages.js" */
/** @import { Studio } from "../types.js" */

/**
 * @param {Studio} studio
 * @param {Case} wanted
 */
export function playCaseButton({ signals }, wanted) {
  const play = () => {
    signals.tell("panel", "try");
    signals.tell("case", wanted);
  };
  return button("Play this case", play, { class: "play-case" });
}
