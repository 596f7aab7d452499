// What the bot knows, piece by piece. Tapping a fact corrects it.

import { control } from "./controls.js";
import { button, counted, element, fill, folded, spaced } from "./dom.js";
import { openSheet } from "./sheet.js";

const MOST_OPEN = 80;
const GAME = "The game";
const opened = new Map([[GAME, true]]);
let sought = "";

export function seekFacts(piece) {
  sought = `${piece}.`;
}

export function factsPanel(state, act) {
  const list = element("div");
  const draw = () => fill(list, groups(state.facts, act));
  const oninput = ({ target }) => {
    sought = target.value;
    draw();
  };
  const finder = {
    type: "search",
    placeholder: "Find a fact or piece",
    "aria-label": "Find a fact or piece",
  };
  draw();
  return [
    element("input", { ...finder, value: sought, oninput, "data-key": "finder" }),
    list,
    state.piles.length > 0 && piles(state.piles),
  ];
}

function piles(all) {
  const pile = ({ name, cards, discards }) =>
    element(
      "p",
      { class: "fact" },
      element("span", {}, spaced(name)),
      `${counted(cards, "card")}, ${discards} discarded`,
    );
  return remembered("Piles of cards", () => all.map(pile), false);
}

function groups(facts, act) {
  const words = spaced(sought).trim().toLowerCase();
  const isPiece = facts.some((fact) => `${fact.piece}.`.toLowerCase() === sought.toLowerCase());
  const fits = (fact) => spaced(fact.name).toLowerCase()[isPiece ? "startsWith" : "includes"](words);
  const found = facts.filter(fits);
  const byPiece = new Map(found.some((fact) => titleOf(fact) === GAME) ? [[GAME, []]] : []);
  for (const fact of found) {
    const title = titleOf(fact);
    if (!byPiece.has(title)) byPiece.set(title, []);
    byPiece.get(title).push(fact);
  }
  const isFound = words !== "" && found.length <= MOST_OPEN;
  const group = ([title, own]) => remembered(title, () => own.map((fact) => row(fact, act)), isFound);
  const isUntouched = ([, own]) =>
    !words &&
    own.some((fact) => fact.from_pack) &&
    own.every((fact) => fact.from_pack || fact.value === null);
  const untouched = [...byPiece].filter(isUntouched);
  return [
    element("p", { class: "hint" }, found.length ? "Tap a fact to correct it." : "There is no such fact."),
    [...byPiece].filter((entry) => !isUntouched(entry)).map(group),
    untouched.length > 0 && remembered("As the pack has them", () => untouched.map(group), false),
  ];
}

/** A fact with parameters may have very many values, so it has a group to itself. */
const titleOf = ({ piece, name }) => piece ?? (name.includes("(") ? spaced(name.split("(")[0]) : GAME);

function remembered(title, inside, isFound) {
  const ontoggle = ({ target }) => isFound || opened.set(title, target.open);
  return folded(title, inside, { class: "group", open: isFound || opened.get(title), ontoggle });
}

const ownName = ({ piece, name }) =>
  spaced(piece && name.startsWith(`${piece}.`) ? name.slice(piece.length + 1) : name);

function row(fact, act) {
  const value = element(
    "span",
    { class: fact.value === null ? "unknown" : "value" },
    fact.value ?? "not known",
  );
  return button([element("span", {}, ownName(fact)), " ", value], () => correct(fact, act), {
    class: "fact",
    "data-key": fact.name,
  });
}

function correct(fact, act) {
  const { name } = fact;
  const canForget = fact.value !== null && fact.kind !== "name";
  openSheet(
    fact.piece ? `${fact.piece}: ${ownName(fact)}` : ownName(fact),
    control(fact, fact.value, (words) => act({ do: "set", name, words }), "sheet-title"),
    canForget && button("Forget it", () => act({ do: "forget", name }), { class: "minor" }),
  );
}
