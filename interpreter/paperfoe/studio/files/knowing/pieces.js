// What the answers are drawn with.

import { element, folded } from "play/dom.js";
import { spotLink, troubleItem } from "../shell/work.js";

/** @import { BarLine, Chart, GameLine, Named, ReasonLine } from "../declarations/knowing.js" */
/** @import { Trouble } from "../declarations/messages.js" */
/** @import { Child, Studio } from "../types.js" */

const IN_SIGHT = 8;
const BARS_IN_SIGHT = 40;
const SHORT_LABEL = 8;

/**
 * @param {number} number
 * @param {string} noun
 */
export const many = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * @param {Child} words
 * @param {string} [kind]
 */
export const sentence = (words, kind) => element("p", { class: kind }, words);

/**
 * @param {Child} title
 * @param {Child[]} inside
 */
export const part = (title, ...inside) =>
  element("section", { class: "part" }, element("h3", {}, title), inside);

/**
 * It stays open when the answer is renewed.
 * @param {string} label
 * @param {() => Child} inside
 */
export const fold = (label, inside) =>
  folded(label, inside, { class: "fold", "data-name": label.replace(/[\d,]+/g, "") });

/**
 * @param {Child} label
 * @param {Child} control
 */
export const labelled = (label, control) => element("label", { class: "labelled" }, label, control);

/**
 * @param {Studio} studio
 * @param {string} page
 * @param {string} label
 */
export const manualLink = (studio, page, label) =>
  element(
    "p",
    {},
    element(
      "button",
      { type: "button", class: "link", onclick: () => studio.signals.tell("manual", page) },
      label,
    ),
  );

/**
 * The first few, and the rest behind a fold.
 * @template Item
 * @param {Item[]} items
 * @param {(some: Item[]) => Child} list
 */
export function firstFew(items, list, most = IN_SIGHT) {
  if (items.length <= most + 2) return items.length > 0 && list(items);
  return [
    list(items.slice(0, most)),
    fold(`${(items.length - most).toLocaleString("en")} more`, () => list(items.slice(most))),
  ];
}

/**
 * @param {Studio} studio
 * @param {Named} named
 */
export const linkTo = (studio, { words, spot }) => (spot ? spotLink(studio, spot, words) : words);

/**
 * @param {Studio} studio
 * @param {Named[]} items
 */
export function namedList(studio, items) {
  /** @param {Named} named */
  const item = (named) =>
    element(
      "li",
      { class: named.what && "quoted" },
      linkTo(studio, named),
      named.what && element("small", {}, named.what),
    );
  return element("ul", { class: "named" }, items.map(item));
}

/**
 * @param {Studio} studio
 * @param {Trouble[]} troubles
 */
export const troubleList = (studio, troubles) =>
  firstFew(troubles, (some) =>
    element(
      "ul",
      { class: "troubles" },
      some.map((each) => troubleItem(studio, each)),
    ),
  );

/**
 * @param {Studio} studio
 * @param {ReasonLine[]} lines
 */
export function reasonList(studio, lines) {
  const lists = [element("ul", { class: "reasons" })];
  for (const { depth, text, spot } of lines) {
    lists.length = Math.min(lists.length, depth + 1);
    if (lists.length <= depth)
      lists.push(lists[depth - 1].lastElementChild?.appendChild(element("ul")) ?? lists[0]);
    lists[depth].append(element("li", {}, text, " ", spot && spotLink(studio, spot, `line ${spot.line}`)));
  }
  return lists[0];
}

/** @param {GameLine[]} lines */
export const gameList = (lines) =>
  element(
    "ul",
    { class: "told" },
    lines.map(({ kind, text }) => element("li", { class: `told-${kind}` }, text)),
  );

/**
 * The longest fills the width. A thin line shows where the true share is likely to lie.
 * @param {BarLine[]} bars
 */
export function barList(bars) {
  const full = Math.max(...bars.map(({ share, interval }) => interval[1] ?? share)) || 1;
  const isShort = bars.every(({ label }) => label.length <= SHORT_LABEL);
  /**
   * @param {string} kind
   * @param {number[]} ends
   */
  const stretch = (kind, [low, high]) => {
    const made = element("span", { class: kind, hidden: !high });
    Object.assign(made.style, { left: `${(100 * low) / full}%`, width: `${(100 * (high - low)) / full}%` });
    return made;
  };
  /** @param {BarLine} bar */
  const item = ({ label, figure, detail, share, interval, is_part }) =>
    element(
      "li",
      { class: is_part && "within" },
      element("span", { class: "words" }, label),
      " ",
      element("b", {}, figure),
      " ",
      element(
        "span",
        { class: "track" },
        stretch("share", [0, share]),
        interval.length > 0 && stretch("interval", interval),
      ),
      detail && element("small", {}, interval.length ? `likely ${detail}` : detail),
    );
  return firstFew(
    bars,
    (some) => element("ul", { class: isShort ? "bars short" : "bars" }, some.map(item)),
    BARS_IN_SIGHT,
  );
}

/** @param {Chart} chart */
export const chartFold = ({ title, notes, bars, lines }) =>
  fold(title, () => [
    notes.map((note) => sentence(note)),
    barList(bars),
    lines.length > 0 &&
      element(
        "ul",
        { class: "named" },
        lines.map((line) => element("li", {}, line)),
      ),
  ]);
