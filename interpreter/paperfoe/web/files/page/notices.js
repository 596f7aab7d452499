// What stands above the game until it is dealt with. Notes, by contrast, go at the player's next action.

import { button, byId, element } from "./dom.js";
import { pause } from "./pause.js";

/**
 * @typedef {object} Notice
 * @property {string} words
 * @property {Record<string, () => unknown>} buttons What each does, by its label.
 */

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * @param {string} name A later notice of this name takes its place.
 * @param {Notice | null} notice
 */
export function setNotice(name, notice) {
  const content = notice ? JSON.stringify([notice.words, Object.keys(notice.buttons)]) : "";
  if (content === (shown.get(name) ?? "")) return;
  shown.set(name, content);
  const id = `notice-${name}`;
  byId(id)?.remove();
  pause();
  if (!notice) return;
  const buttons = Object.entries(notice.buttons).map(([label, does]) => button(label, does));
  const words = element("p", { dir: "auto" }, notice.words);
  byId("notices").append(element("div", { id, class: "notice" }, words, element("div", {}, buttons)));
}
