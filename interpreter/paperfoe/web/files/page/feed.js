// This turn so far: orders as cards with their reasons, and the rolls, cards and answers between them.

import { byId, button, element, fileAndLine, fill, folded, spaced } from "./dom.js";
import { problemList } from "./problems.js";

const MOST_IN_A_ROW = 4;
const MOST_ORDERS = 200;
const feed = byId("feed");
const opened = new Set();
let drawn = null;

/** `fresh` are the lines that the last action brought. */
export function drawFeed(state, fresh, act, hasMoved) {
  const problems = JSON.stringify(state.pack_problems);
  if (!hasMoved && problems === drawn?.problems) return;
  if (state.heading !== drawn?.heading) opened.clear();
  const hasNewProblems = state.pack_problems.length > 0 && problems !== drawn?.problems;
  drawn = { problems, heading: state.heading };
  const unseen = fresh.filter((line) => line.kind === "order").length;
  fill(feed, scenarioOffer(state, act), lines(state.lines, unseen), failure(state), packProblems(state));
  const mistake = (hasNewProblems || state.problems.length > 0) && feed.querySelector(".mistakes");
  const start = mistake || feed.querySelector(".order.fresh");
  const lead = start && !mistake && start.previousElementSibling?.matches(".roll, .cards");
  if (start) feed.scrollTop = (lead ? start.previousElementSibling : start).offsetTop - 12;
  else feed.scrollTop = state.question ? feed.scrollHeight : 0;
}

export function reasons(list, depth = 0) {
  const item = (reason) => {
    const words = [reason.text, " ", reason.file && element("span", { class: "where" }, fileAndLine(reason))];
    const inside = () => reasons(reason.inside, depth + 1);
    const isOpen = depth === 0 && list.length + reason.inside.length <= 8;
    const body = reason.inside.length ? folded(words, inside, { open: isOpen }) : words;
    return element("li", { class: reason.held === false && "passed-over" }, body);
  };
  return element("ul", { class: "reasons" }, list.map(item));
}

function lines(all, unseen) {
  const orders = all.filter((line) => line.kind === "order").length;
  const parts = [];
  let [number, row] = [0, []];
  for (const line of all) {
    if (line.kind === "order") {
      number += 1;
      const age = number > orders - unseen ? "fresh" : unseen > 0 && "seen";
      parts.push([inARow(row), order(line, number, age)]);
      row = [];
    } else row.push(line);
  }
  const rest = () => parts.slice(MOST_ORDERS);
  const more = parts.length > MOST_ORDERS && folded(`${parts.length - MOST_ORDERS} more orders`, rest, { class: "earlier" });
  return [parts.slice(0, MOST_ORDERS), more, inARow(row)];
}

/** A long run of answers and rolls would push the orders out of sight. Cards are always shown. */
function inARow(row) {
  const hidden = row.length > MOST_IN_A_ROW ? row.slice(0, -2).filter((line) => line.kind !== "cards") : [];
  const kinds = [...new Set(hidden.map((line) => `${line.kind}s`))].join(" and ");
  const shown = row.filter((line) => !hidden.includes(line)).map(happening);
  if (hidden.length < 2) return row.map(happening);
  return [folded(`${hidden.length} ${kinds}`, () => hidden.map(happening), { class: "earlier" }), shown];
}

function order(line, number, age) {
  const ontoggle = ({ target }) => (target.open ? opened.add(number) : opened.delete(number));
  const label = ["Why?", element("span", { class: "unseen" }, ` (order ${number})`)];
  return element(
    "article",
    { class: `order ${age || ""}` },
    element("span", { class: "number" }, String(number)),
    element("p", { dir: "auto" }, line.text),
    folded(label, () => reasons(line.why), { class: "why", open: opened.has(number), ontoggle }),
  );
}

function happening(line) {
  const words = element("p", { dir: "auto" }, line.text);
  const cards = line.cards?.length > 0 && element("div", { class: "hand" }, line.cards.map(card));
  return element("div", { class: `happening ${line.kind}` }, words, cards);
}

function card({ name, fields }) {
  const rows = Object.entries(fields).map(([field, value]) =>
    element("div", {}, element("dt", {}, spaced(field)), element("dd", {}, value)),
  );
  return element("div", { class: "card" }, element("strong", {}, name), rows.length > 0 && element("dl", {}, rows));
}

function scenarioOffer(state, act) {
  const others = state.scenarios.filter((name) => name !== state.scenario);
  const { own_dice, own_cards } = state;
  const start = (scenario) => button(spaced(scenario), () => act({ do: "new", scenario, own_dice, own_cards }));
  const offer = [element("p", {}, "Answer below to set up your own game, or start from a scenario:"), others.map(start)];
  return !state.can_undo && state.question && others.length > 0 && element("div", { class: "offer" }, offer);
}

function failure({ problems }) {
  return mistakes(problems, "The rules hit a mistake", "This turn has changed nothing. Undo, or correct a fact.");
}

function packProblems({ pack_problems: problems }) {
  return mistakes(problems, "The pack has problems", "The game goes on under the last rules that could be loaded.");
}

function mistakes(problems, title, words) {
  const parts = [element("h3", {}, title), element("p", { class: "hint" }, words), problemList(problems)];
  return problems.length > 0 && element("div", { class: "mistakes", role: "alert" }, parts);
}
