// The game so far, the latest turn first.

import { element, folded } from "./dom.js";

/** @import { LineView, State, TurnView } from "./messages.js" */

const OPEN_TURNS = 3;

/** @param {State} state */
export function logPanel({ log }) {
  const turns = log.filter(({ lines }) => lines.length > 0).reverse();
  return turns.length ? turns.map(turn) : element("p", { class: "hint" }, "Nothing has happened yet.");
}

/**
 * @param {TurnView} view
 * @param {number} age
 */
function turn({ heading, lines }, age) {
  const attributes = { class: "group log", open: age < OPEN_TURNS };
  return folded(heading || "Earlier", () => element("ul", {}, lines.map(line)), attributes);
}

/** @param {LineView} view */
const line = ({ kind, text }) => element("li", { class: kind, dir: "auto" }, text);
