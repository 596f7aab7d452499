// What the bot knows, piece by piece. Tapping a fact corrects it.

import { control, helpWith } from "./controls.js";
import { button, element, fill, folded, spaced } from "./dom.js";

/** @import { FactView, PileView, State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child, Context } from "./types.js" */
/** @typedef {[title: string, facts: FactView[]]} Group */

const MOST_OPEN = 80;

export class Facts {
  #opened = new Map();
  #sought = "";
  #context;

  /** @param {Context} context */
  constructor(context) {
    const { tr } = context.speech;
    this.#context = context;
    context.speech.follow(() => {
      this.#opened.set(tr("The game"), true);
      this.#sought = "";
    });
  }

  /** @param {string} piece */
  seek(piece) {
    this.#sought = searchFor(piece);
  }

  /** @param {State} state */
  panel(state) {
    const { speech } = this.#context;
    const { tr } = speech;
    const placeholder = tr("Find a fact or piece");
    const extra = this.#context.viewing.bookkeeping ? state.hidden : { facts: [], piles: [] };
    const facts = [...state.facts, ...extra.facts];
    const piles = [...state.piles, ...extra.piles];
    const list = element("div", {}, this.#groups(facts));
    const finder = element("input", {
      type: "search",
      placeholder,
      "aria-label": placeholder,
      value: this.#sought,
      "data-key": "finder",
    });
    finder.addEventListener("input", () => {
      this.#sought = finder.value;
      fill(list, this.#groups(facts));
    });
    return [
      finder,
      list,
      piles.length > 0 &&
        this.#remembered(tr("Piles of cards"), () => piles.map((view) => pile(view, speech))),
    ];
  }

  /** @param {FactView[]} facts */
  #groups(facts) {
    const { tr } = this.#context.speech;
    const words = spaced(this.#sought).trim().toLowerCase();
    const sought = this.#sought.toLowerCase();
    const ofPiece = facts.filter(({ piece }) => piece !== null && searchFor(piece).toLowerCase() === sought);
    const found = ofPiece.length
      ? ofPiece
      : facts.filter(({ name, label }) =>
          [name, label].some((one) => spaced(one).toLowerCase().includes(words)),
        );
    const isFound = words !== "" && found.length <= MOST_OPEN;
    /** @param {Group} group */
    const drawn = ([title, own]) =>
      this.#remembered(title, () => own.map((fact) => this.#row(fact)), isFound, kindOf(own));
    /** @param {Group[]} some */
    const byKind = (some) =>
      [...new Set(["", ...some.map(([, own]) => kindOf(own))])].map((kind) => [
        kind && element("h3", { class: "kind", dir: "auto" }, spaced(kind)),
        some.filter(([, own]) => kindOf(own) === kind).map(drawn),
      ]);
    const groups = grouped(found, tr("The game"));
    const untouched = words ? [] : groups.filter(isUntouched);
    return [
      element(
        "p",
        { class: "hint" },
        found.length ? tr("Tap a fact to correct it.") : tr("There is no such fact."),
      ),
      byKind(groups.filter((group) => !untouched.includes(group))),
      untouched.length > 0 && this.#remembered(tr("As the pack has them"), () => byKind(untouched)),
    ];
  }

  /**
   * @param {string} title
   * @param {() => Child} inside
   */
  #remembered(title, inside, isFound = false, kind = "") {
    const key = kind ? `${kind}: ${title}` : title;
    const group = folded(title, inside, { class: "group", open: isFound || this.#opened.get(key) });
    if (!isFound) group.addEventListener("toggle", () => this.#opened.set(key, group.open));
    return group;
  }

  /** @param {FactView} fact */
  #row(fact) {
    const { tr } = this.#context.speech;
    const value = element(
      "span",
      { class: fact.value === null ? "unknown" : "value" },
      fact.value === null ? tr("not known") : fact.many ? tallied(fact.value) : fact.value,
    );
    const label = [element("span", {}, spaced(fact.label)), " ", value];
    return button(label, () => this.#correct(fact), { class: "fact", "data-key": fact.name });
  }

  /** @param {FactView} fact */
  #correct(fact) {
    const { act, refuse, sheet, speech } = this.#context;
    const { tr } = speech;
    const { name, piece, label } = fact;
    const canForget = fact.value !== null && fact.kind !== "name";
    const { about, meanings } = helpWith(fact, speech);
    sheet.open(
      piece ? `${piece}: ${spaced(label)}` : spaced(label),
      about,
      control({
        ...fact,
        give: (words) => act({ do: "set", name, words }),
        refuse,
        speech,
        labelledBy: "sheet-title",
      }),
      canForget && button(tr("Forget it"), () => act({ do: "forget", name }), { class: "minor" }),
      meanings,
    );
  }
}

/** What stands in the search field to find just this piece's facts. @param {string} piece */
const searchFor = (piece) => `${piece}.`;

/**
 * The game's own come first. A fact with parameters may have very many values, so it has a group to itself.
 * @param {FactView[]} facts
 * @param {string} game The title of the game's own.
 * @returns {Group[]}
 */
function grouped(facts, game) {
  /** @type {Map<string, Group>} */
  const groups = new Map([[`/${game}`, [game, []]]]);
  for (const fact of facts) {
    const title = fact.piece ?? (fact.family_label ? spaced(fact.family_label) : game);
    // Pieces of two kinds may have the same name.
    const key = `${kindOf([fact])}/${title}`;
    if (!groups.has(key)) groups.set(key, [title, []]);
    groups.get(key)?.[1].push(fact);
  }
  return [...groups.values()].filter(([, own]) => own.length > 0);
}

/** @param {FactView[]} facts Those of one group. */
const kindOf = ([first]) => first.piece_kind ?? "";

/** @param {Group} group */
const isUntouched = ([, own]) =>
  own.some((fact) => fact.from_pack) && own.every((fact) => fact.from_pack || fact.value === null);

/** @type {(view: PileView, speech: Speech) => Child} */
function pile({ label, cards, discards }, { trCount }) {
  const held = trCount("{count} card, {discards} discarded", "{count} cards, {discards} discarded", cards, {
    discards,
  });
  return element("p", { class: "fact" }, element("span", {}, spaced(label)), held);
}

/** A list with `Blades × 3` for each run of one name. @param {string} words */
const tallied = (words) =>
  words.replace(
    /(?<=^|, )(\p{L}[^,"[\]{}]*)(?:, \1(?=,|$))+/gu,
    (run, name) => `${name}\u00a0×\u00a0${run.split(", ").length}`,
  );
