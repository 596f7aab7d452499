// A turn's orders as a few cards: one for each piece that acts, with the plain reasons under each order.

import { element, folded } from "./dom.js";
import { cardsBehind, happening } from "./happenings.js";
import { leading } from "./origins.js";
import { picture, worded } from "./pictures.js";
import { plainReasons, reasons } from "./reasons.js";

/** @import { LineView, ReasonView, State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */

/**
 * @typedef {object} Order
 * @property {LineView} line
 * @property {number} number
 * @property {LineView[]} before The answers, rolls and cards since the last order.
 */

/** Orders that no piece carries out share a card only while it stays short. */
const MOST_UNOWNED = 4;

/**
 * The orders of each card, the headings between the cards, and what has happened since the last order.
 * @param {LineView[]} lines
 */
export function grouped(lines) {
  /** @type {(Order[] | LineView)[]} */
  const groups = [];
  /** @type {LineView[]} */
  const since = [];
  let number = 0;
  for (const line of lines) {
    if (line.kind === "heading") groups.push(...since.splice(0), line);
    else if (line.kind !== "order") since.push(line);
    else {
      const [last, order] = [groups.at(-1), { line, number: ++number, before: since.splice(0) }];
      const isSame = Array.isArray(last) && last[0].line.actor === line.actor;
      if (isSame && (line.actor || last.length < MOST_UNOWNED)) last.push(order);
      else groups.push([order]);
    }
  }
  return { groups, since };
}

/**
 * @param {Order[]} orders
 * @param {State} state
 * @param {(number: number) => "fresh" | "seen" | ""} ageOf
 * @param {() => Promise<ReasonView[][] | undefined>} explain
 * @param {Set<string>} earlier The reasons on this turn's other cards. It gains those of this one.
 * @param {Speech} speech
 */
export function orderCard(orders, { pictures }, ageOf, explain, earlier, speech) {
  const { actor, picture: portrait } = orders[0].line;
  const heading = [portrait && picture(portrait, pictures, "portrait"), actor];
  const told = new Set();
  /** @type {LineView[]} */
  const draws = [];
  const items = orders.map(({ line, number, before }) => {
    draws.push(...before.filter(({ cards }) => cards?.length));
    for (const reason of line.reasons ?? [])
      if (draws.some((draw) => saysAll(draw, reason))) told.add(reason);
    const fresh = (line.reasons ?? []).filter((reason) => !told.has(reason) && told.add(reason));
    // The nearest reason stays, since the same words may be true of another piece.
    const shown = fresh.filter((reason) => !earlier.has(reason) || reason === line.reasons?.at(-1));
    for (const reason of shown) earlier.add(reason);
    return [
      before.filter(({ kind }) => kind === "cards").map((each) => cardsBehind(each, pictures)),
      element(
        "div",
        { class: `order ${ageOf(number)}` },
        element("span", { class: "number" }, String(number)),
        element("p", { dir: "auto" }, leading(worded(line, pictures), line.origin)),
        plainReasons(line, shown),
      ),
    ];
  });
  const title = actor && element("h3", { dir: "auto" }, heading);
  return element("article", { class: "orders" }, title, items, workings(orders, pictures, explain, speech));
}

/** `Drew Raid from orders.` says all that the reason `Drew Raid.` does. @type {(draw: LineView, reason: string) => boolean} */
function saysAll({ text, cards = [] }, reason) {
  const wordsIn = (/** @type {string} */ words) => words.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const said = new Set(wordsIn(text));
  return cards.every(({ name }) => reason.includes(name)) && wordsIn(reason).every((word) => said.has(word));
}

/**
 * The full trace is worked out only when it is asked for.
 * @param {Order[]} orders
 * @param {State["pictures"]} pictures
 * @param {() => Promise<ReasonView[][] | undefined>} explain
 * @param {Speech} speech
 */
function workings(orders, pictures, explain, { tr }) {
  const inside = element("div", { class: "hint" }, tr("Thinking back…"));
  const label = [
    tr("Every step"),
    element("span", { class: "unseen" }, " ", tr("(order {number})", { number: orders[0].number })),
  ];
  const fold = folded(label, () => inside, { class: "why" });
  fold.addEventListener("toggle", async () => {
    const explained = fold.open && inside.parentElement && (await explain());
    if (!explained) return;
    const steps = orders.map(({ number, before }) => [
      before.filter(({ kind }) => kind !== "cards").map((line) => happening(line, pictures)),
      orders.length > 1 && element("h4", {}, tr("Order {number}", { number })),
      reasons(explained[number - 1]),
    ]);
    inside.replaceWith(element("div", {}, steps));
    fold.scrollIntoView({ block: "nearest" });
  });
  return fold;
}
