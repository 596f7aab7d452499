// What the page around a game offers besides playing it.

import { button, element } from "./dom.js";

/** @param {import("./types.js").Link} link */
export function offersPart({ offers }) {
  const keys = Object.entries(offers ?? {}).map(([label, does]) => button(label, does));
  return keys.length > 0 && element("div", { class: "offers" }, keys);
}
