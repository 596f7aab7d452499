// This turn so far: orders as cards with their reasons, and the rolls, cards and answers between them.

import { byId, button, counted, element, fileAndLine, fill, folded, spaced } from "./dom.js";
import { problemList } from "./problems.js";

const MOST_IN_A_ROW = 4;
const MOST_ORDERS = 200;
const feed = byId("feed");
const further = byId("further");
let drawnProblems = null;

/** `fresh` are the lines that the last action brought. */
export function drawFeed(state, fresh, hasMoved, { act, explain }) {
  const problems = JSON.stringify(state.pack_problems);
  if (!hasMoved && problems === drawnProblems) return;
  const hasNewProblems = state.pack_problems.length > 0 && problems !== drawnProblems;
  drawnProblems = problems;
  const unseen = fresh.filter((line) => line.kind === "order").length;
  const isEmpty = state.lines.length === 0 && state.question;
  const promise = isEmpty && element("p", { class: "loading" }, "The bot's orders will appear here.");
  fill(
    feed,
    scenarioOffer(state, act) || promise,
    lines(state.lines, unseen, explain),
    failure(state),
    packProblems(state),
  );
  const mistake = (hasNewProblems || state.problems.length > 0) && feed.querySelector(".mistakes");
  const start = mistake || feed.querySelector(".order.fresh");
  if (start) feed.scrollTop = withItsCause(start).offsetTop - 12;
  else feed.scrollTop = state.question ? feed.scrollHeight : 0;
  pointFurther();
}

/** The roll or card just before it, if there is room for both. */
function withItsCause(part) {
  const cause = part.previousElementSibling;
  return cause?.matches(".roll, .cards, .heading") && cause.offsetHeight + part.offsetHeight < feed.clientHeight
    ? cause
    : part;
}

const ordersBelow = () =>
  [...feed.querySelectorAll(".order > p")].filter(
    (words) => words.offsetTop + words.offsetHeight > feed.scrollTop + feed.clientHeight,
  );

/** An order that is out of sight is easily missed, with the next question already under the thumb. */
function pointFurther() {
  const { length } = ordersBelow();
  further.hidden = length === 0;
  further.textContent = `${counted(length, "more order")} ↓`;
}

feed.addEventListener("scroll", pointFurther);
feed.addEventListener("toggle", pointFurther, true);
new ResizeObserver(pointFurther).observe(feed);
further.addEventListener("click", () => {
  const next = ordersBelow()[0].parentElement.offsetTop - 12;
  feed.scrollTop = next > feed.scrollTop + 1 ? next : feed.scrollTop + feed.clientHeight * 0.8;
  if (ordersBelow().length === 0) feed.focus();
});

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

function lines(all, unseen, explain) {
  const orders = all.filter((line) => line.kind === "order").length;
  const parts = [];
  let [number, row] = [0, []];
  for (const line of all) {
    if (line.kind === "order") {
      number += 1;
      const age = number > orders - unseen ? "fresh" : unseen > 0 && "seen";
      parts.push([inARow(row), order(line, number, age, explain)]);
      row = [];
    } else row.push(line);
  }
  const rest = () => parts.slice(MOST_ORDERS);
  const more =
    parts.length > MOST_ORDERS &&
    folded(`${parts.length - MOST_ORDERS} more orders`, rest, { class: "earlier" });
  return [parts.slice(0, MOST_ORDERS), more, inARow(row)];
}

/** A long run of answers and rolls would push the orders out of sight. Cards and headings are always shown. */
function inARow(row) {
  const isMinor = (line) => !["cards", "heading"].includes(line.kind);
  const hidden = row.length > MOST_IN_A_ROW ? row.slice(0, -2).filter(isMinor) : [];
  const kinds = [...new Set(hidden.map((line) => `${line.kind}s`))].join(" and ");
  const shown = row.filter((line) => !hidden.includes(line)).map(happening);
  if (hidden.length < 2) return row.map(happening);
  return [folded(`${hidden.length} ${kinds}`, () => hidden.map(happening), { class: "earlier" }), shown];
}

function order(line, number, age, explain) {
  const inside = element("div", { class: "hint" }, "Thinking back…");
  const ontoggle = async ({ target }) => {
    const why = target.open && (await explain());
    if (!why) return;
    if (inside.parentElement) inside.replaceWith(reasons(why[number - 1]));
    target.parentElement.scrollIntoView({ block: "nearest" });
    pointFurther();
  };
  const label = ["Why?", element("span", { class: "unseen" }, ` (order ${number})`)];
  return element(
    "article",
    { class: `order ${age || ""}` },
    element("span", { class: "number" }, String(number)),
    element("p", { dir: "auto" }, line.text),
    folded(label, () => inside, { class: "why", ontoggle }),
  );
}

// A question may end in a remark in brackets, which is no part of the answer.
const ASKED_AND_ANSWERED = /^(.*[?.:] (?:\([^()]*\) )?)(.+)$/s;

function happening(line) {
  const [, asked, answer] = (line.kind === "answer" && line.text.match(ASKED_AND_ANSWERED)) || [];
  const words = element("p", { dir: "auto" }, asked ? [asked, element("b", {}, answer)] : line.text);
  const cards = line.cards?.length > 0 && element("div", { class: "hand" }, line.cards.map(card));
  return element("div", { class: `happening ${line.kind}` }, words, cards);
}

/** In a large reveal each card shows its name, and the rest when it is tapped. */
function card({ name, fields }, _, hand) {
  const rows = Object.entries(fields).map(([field, value]) =>
    element("div", {}, element("dt", {}, spaced(field)), element("dd", {}, value)),
  );
  const [title, face] = [element("strong", {}, name), rows.length > 0 && element("dl", {}, rows)];
  return face && hand.length > 2
    ? folded(title, () => face, { class: "card" })
    : element("div", { class: "card" }, title, face);
}

function scenarioOffer(state, act) {
  const others = state.scenarios.filter((name) => name !== state.scenario);
  const { own_dice, own_cards } = state;
  const start = (scenario) =>
    button(spaced(scenario), () => act({ do: "new", scenario, own_dice, own_cards }));
  const offer = [
    element("p", {}, "Answer below to set up your own game, or start from a scenario:"),
    others.map(start),
  ];
  return !state.can_undo && state.question && others.length > 0 && element("div", { class: "offer" }, offer);
}

function failure({ problems }) {
  return mistakes(
    problems,
    "The rules hit a mistake",
    "This turn has changed nothing. Undo, or correct a fact.",
  );
}

function packProblems({ pack_problems: problems }) {
  return mistakes(
    problems,
    "The pack has problems",
    "Meanwhile the game goes on, with the latest rules that could be loaded.",
  );
}

function mistakes(problems, title, words) {
  const parts = [element("h3", {}, title), element("p", { class: "hint" }, words), problemList(problems)];
  return problems.length > 0 && element("div", { class: "mistakes", role: "alert" }, parts);
}
