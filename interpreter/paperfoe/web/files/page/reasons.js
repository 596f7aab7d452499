// Why the bot said or asked something, in a few plain lines, or as a tree that unfolds.

import { element, fileAndLine, folded } from "./dom.js";
import { leading } from "./origins.js";

/** @import { LineView, ReasonView } from "./messages.js" */

/**
 * @param {Pick<LineView, "reasons" | "reason_origins">} said
 * @param {string[]} shown
 */
export function plainReasons({ reasons: all = [], reason_origins }, shown = all) {
  const items = shown.map((line) =>
    element("li", { dir: "auto" }, leading(line, reason_origins?.[all.indexOf(line)])),
  );
  return items.length > 0 && element("ul", { class: "plain-reasons" }, items);
}

/**
 * @param {ReasonView[]} list
 * @returns {HTMLElement}
 */
export function reasons(list, depth = 0) {
  /** @param {ReasonView} reason */
  const item = (reason) => {
    const { origin } = reason;
    const where = reason.file && element("span", { class: "where" }, leading(fileAndLine(reason), origin));
    // A link may not stand inside what unfolds.
    const words = [reason.text, " ", origin === undefined && where];
    const inside = () => reasons(reason.inside, depth + 1);
    const isOpen = depth === 0 && list.length + reason.inside.length <= 8;
    const body = reason.inside.length ? folded(words, inside, { open: isOpen }) : words;
    return element("li", { class: reason.held === false && "passed-over" }, origin && where, body);
  };
  return element("ul", { class: "reasons", lang: "en", dir: "ltr" }, list.map(item));
}
