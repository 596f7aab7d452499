// The manual as a page of its own, for when no bot is open.

import { element, fill } from "play/dom.js";
import { showManual } from "../writing/manual.js";

/** @import { Lane } from "../shell/lane.js" */

/**
 * @param {HTMLElement} parent
 * @param {Lane} lane
 * @param {string} address
 */
export function showReading(parent, lane, address) {
  const page = element("main");
  const top = element(
    "header",
    {},
    element("a", { href: "#" }, "Back to the studio"),
    element("h1", {}, "The manual"),
  );
  fill(parent, element("div", { id: "reading" }, top, page));
  showManual(page, lane, address || undefined);
}
