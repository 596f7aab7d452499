// What the page around a game offers besides playing it.

import { button, element } from "./dom.js";

/**
 * @param {import("./types.js").Link} link
 * @param {import("./speech.js").Speech} speech
 */
export function offersPart(link, speech) {
  const keys = Object.entries(link.offers?.(speech) ?? {}).map(([label, does]) => button(label, does));
  return keys.length > 0 && element("div", { class: "offers" }, keys);
}
