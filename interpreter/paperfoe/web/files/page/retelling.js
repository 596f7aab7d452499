// What the player has begun to answer, carried into another language. Options keep their order in every one.

import { namesIn, quoted } from "./controls.js";

/** @import { Control } from "./messages.js" */

/**
 * @param {string} words
 * @param {Pick<Control, "options" | "many">} before
 * @param {Pick<Control, "options">} after
 */
export function retold(words, before, after) {
  const one = after.options[before.options.indexOf(words)];
  if (!before.many) return one ?? words;
  /** @param {string} name */
  const each = (name) => after.options.map(quoted)[before.options.map(quoted).indexOf(name)] ?? name;
  return namesIn(words).map(each).join(", ");
}
