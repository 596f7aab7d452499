// How things are told apart on the board, and its key. Each colour has a sign too, so none rests on hue alone.

import { element, shape } from "./dom.js";

/** @import { BoardView, Kept } from "./messages.js" */
/** @typedef {{hue: string, sign: string, label: string}} Look `hue` is its classes, and `sign` a path. */

/** Okabe and Ito's colours, which differ for colour-blind players. `board.css` has their values. */
const HUES = ["blue", "red", "green", "purple", "orange", "cyan", "yellow"];
const SIGNS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M0-4.5L4.5 4H-4.5z",
  "M-3.6-3.6h7.2v7.2h-7.2z",
  "M0-5L5 0L0 5L-5 0z",
  "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
  "M0 4.5L4.5-4H-4.5z",
  "M0-5L1.4-1.6L5-1.5L2.1 .8L3.1 4.3L0 2.3L-3.1 4.3L-2.1 .8L-5-1.5L-1.4-1.6z",
  "M-4.5-1.7h9v3.4h-9z",
  "M-4-4h8L-4 4h8z",
];

/** A value that is named for a colour has that colour. @param {BoardView} board @returns {Map<string | null, Look>} */
export function looksOf({ colours }) {
  const own = colours.map(({ key, label, plain }) => {
    /** @param {string} words */
    const hueIn = (words) => HUES.find((hue) => words.toLowerCase().split(/[ _]/).includes(hue));
    // The label may be translated, and the key never is.
    return hueIn(label) ?? hueIn(key.split(".").at(-1) ?? "") ?? (plain ? "grey" : undefined);
  });
  const free = HUES.filter((hue) => !own.includes(hue));
  let used = 0;
  return new Map(
    colours.map(({ key, label, plain }, at) => {
      const hue = own[at] ?? free[used++ % free.length] ?? "grey";
      return [
        key,
        {
          hue: `hued ${hue}`,
          sign: plain ? "" : SIGNS[at % SIGNS.length],
          label: label.replace(/: yes$/, ""),
        },
      ];
    }),
  );
}

/**
 * The fewest letters that tell each name from the others.
 * @param {string[]} names
 * @param {(name: string) => string} essence The part of a name that matters.
 */
export function initialsOf(names, essence = (name) => name) {
  const all = [...new Set(names)];
  /** @type {(name: string, more: number) => string} */
  const cut = (name, more) => {
    const [first = "", ...others] = essence(name).match(/\p{L}+|\d+/gu) ?? [name];
    const rest = others.map((word) => (/\d/.test(word) ? word : [...word][0].toUpperCase()));
    const [initial, ...letters] = /\d/.test(first) ? [first] : [...first];
    return [initial?.toUpperCase(), ...letters.slice(0, more), ...rest.slice(-2)].join("");
  };
  const tries = [0, 1, 2].map((more) => all.map((name) => cut(name, more)));
  /** @type {(shorts: string[], at: number) => boolean} */
  const isOwn = (shorts, at) => shorts.indexOf(shorts[at]) === shorts.lastIndexOf(shorts[at]);
  return new Map(all.map((name, at) => [name, (tries.find((shorts) => isOwn(shorts, at)) ?? tries[1])[at]]));
}

/** `forces (Police)` is told by `Police`. @param {string} label */
export const essenceOf = (label) => /\((\D.*)\)$/.exec(label)?.[1] ?? label;

/** Two fields with the same arguments keep their whole labels. @param {BoardView} board */
export function countNames({ spaces, figures }) {
  const labels = [...new Set([...spaces, ...figures].flatMap(({ kept }) => kept.map(({ label }) => label)))];
  const essences = labels.map(essenceOf);
  /** @param {string} label */
  const plain = (label) =>
    essences.filter((one) => one === essenceOf(label)).length > 1 ? label : essenceOf(label);
  const initials = initialsOf(labels, plain);
  return new Map(labels.map((label) => [label, { plain: plain(label), short: initials.get(label) ?? "" }]));
}

/** Nothing is drawn for a count of 0 or a "no", so one that is not known must be. @param {Kept} kept */
export const isWorthDrawing = ({ known, value }) =>
  !known || (Boolean(value) && !(Array.isArray(value) && value.length === 0));

/** @param {Look} look */
export const swatch = ({ hue, sign }) =>
  shape(
    "svg",
    { class: `swatch ${hue}`, viewBox: "-9 -9 18 18", "aria-hidden": "true" },
    shape("rect", { x: -8, y: -8, width: 16, height: 16, rx: 4 }),
    shape("path", { class: "sign", d: sign }),
  );

/** @param {number} at Which of the board's marks it is. @returns {Look} */
export const markLook = (at) => ({
  hue: `hued ${at ? HUES.at(-at % HUES.length) : "black"}`,
  sign: SIGNS[(at + 3) % SIGNS.length],
  label: "",
});

/**
 * Only what is on the board just now.
 * @param {BoardView} board
 * @param {Set<string>} shortened The labels that are drawn as initials.
 */
export function keyTo(board, shortened) {
  const used = new Set([...board.spaces, ...board.figures].map(({ colour }) => colour));
  const colours = [...looksOf(board)].filter(([key]) => used.has(key ?? "")).map(([, look]) => look);
  const marks = board.marks.flatMap(({ label, spots }, at) =>
    spots.length ? [{ ...markLook(at), label }] : [],
  );
  const counts = [...countNames(board)].filter(([label]) => shortened.has(label));
  return [
    [...colours, ...marks].map((look) => element("li", {}, swatch(look), look.label)),
    counts.map(([, { short, plain }]) => element("li", {}, element("b", {}, short), " ", plain)),
  ];
}

/** The spaces' colours that the map does not put in words. @param {BoardView} board */
export function groundKey(board) {
  const unexplained = board.spaces.filter(({ kept }) => board.grid || !kept.some(isWorthDrawing));
  const used = new Set(unexplained.map(({ colour }) => colour));
  return [...looksOf(board)]
    .filter(([key, { sign }]) => sign && used.has(key))
    .map(([, look]) => element("li", {}, swatch(look), look.label));
}
