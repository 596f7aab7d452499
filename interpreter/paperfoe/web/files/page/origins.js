// For a designer, words lead to the line of the rules that they come from. A player's game has no origins.

import { element } from "./dom.js";

/** @import { Origin } from "./messages.js" */
/** @import { Child } from "./types.js" */

const FOLLOWED = "paperfoe-origin";

/**
 * It is no button, since its words must wrap as they do for a player.
 * @param {Child} words
 * @param {Origin | null | undefined} origin
 */
export function leading(words, origin) {
  if (!origin) return words;
  const follow = () =>
    link.dispatchEvent(new CustomEvent(FOLLOWED, { detail: origin, bubbles: true, composed: true }));
  const title = `Show ${origin.path}, line ${origin.line}`;
  const link = element("span", { class: "origin", role: "link", tabindex: 0, title, onclick: follow }, words);
  link.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // Or the key would be typed into the text that it leads to.
    follow();
  });
  return link;
}

/**
 * @param {HTMLElement} around It holds a game, or anything else that was made with `leading`.
 * @param {(origin: Origin) => unknown} heed
 */
export function onFollowed(around, heed) {
  around.addEventListener(FOLLOWED, (event) => heed(/** @type {CustomEvent<Origin>} */ (event).detail));
}
