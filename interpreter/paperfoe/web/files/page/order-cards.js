// A turn's orders as a few cards: one for each piece that acts, with the plain reasons under each order.

import { element, folded } from "./dom.js";
import { cardsBehind, happening } from "./happenings.js";
import { leading } from "./origins.js";
import { picture, worded } from "./pictures.js";
import { plainReasons, reasons } from "./reasons.js";

/** @import { LineView, ReasonView, State } from "./messages.js" */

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
 */
export function orderCard(orders, { pictures }, ageOf, explain, earlier) {
  const { actor, picture: portrait } = orders[0].line;
  const heading = [portrait && picture(portrait, pictures, "portrait"), actor];
  const told = new Set();
  const items = orders.map(({ line, number, before }) => {
    // `Drew Raid from orders.` says all that the reason `Drew Raid.` does.
    for (const { cards, text } of before)
      if (cards?.length) told.add(text.replace(/ from (?!.* from ).*/, "."));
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
  return element("article", { class: "orders" }, title, items, workings(orders, pictures, explain));
}

/**
 * The full trace is worked out only when it is asked for.
 * @param {Order[]} orders
 * @param {State["pictures"]} pictures
 * @param {() => Promise<ReasonView[][] | undefined>} explain
 */
function workings(orders, pictures, explain) {
  const inside = element("div", { class: "hint" }, "Thinking back…");
  const label = ["Every step", element("span", { class: "unseen" }, ` (order ${orders[0].number})`)];
  const fold = folded(label, () => inside, { class: "why" });
  fold.addEventListener("toggle", async () => {
    const explained = fold.open && inside.parentElement && (await explain());
    if (!explained) return;
    const steps = orders.map(({ number, before }) => [
      before.filter(({ kind }) => kind !== "cards").map((line) => happening(line, pictures)),
      orders.length > 1 && element("h4", {}, `Order ${number}`),
      reasons(explained[number - 1]),
    ]);
    inside.replaceWith(element("div", {}, steps));
    fold.scrollIntoView({ block: "nearest" });
  });
  return fold;
}
