// The game as the whole of index.html, which both the server and a site give out.

import { mountPlay } from "./play.js";

/** @param {import("./types.js").Link} link */
export function fillPage(link) {
  const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "null") ?? undefined;
  document.getElementById("starting")?.remove();
  /** @param {string} title */
  const onTitle = (title) => {
    document.title = title;
  };
  return mountPlay(document.body, link, { isWholePage: true, title: document.title, opening, onTitle });
}
