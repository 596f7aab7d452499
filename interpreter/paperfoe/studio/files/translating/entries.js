// How far an entry has got. It follows `language/entries.py`, so that a mistake shows as it is typed.

/** @import { WordsRow } from "../declarations/translating.js" */
/** @typedef {"missing" | "faulty" | "changed" | "translated" | "unused"} State */

const BRACES = /\{\{|\}\}|\{([^{}]*)\}/g;

/** @param {Pick<WordsRow, "context" | "id">} row */
export const keyOf = ({ context, id }) => JSON.stringify([context, id]);

/** Each with its braces, in written order. @param {string} text */
export const placesIn = (text) => [...text.matchAll(BRACES)].filter((found) => found[1] !== undefined);

/** @param {string} text */
const namesIn = (text) => [...new Set(placesIn(text.normalize()).map(([place]) => place))];

/**
 * The places that this translation adds, and those that it lacks.
 * @param {WordsRow} row
 * @param {string} translation
 */
export function misplaced({ id, plural }, translation) {
  const [one, many, placed] = [id, plural ?? id, translation].map(namesIn);
  return {
    added: placed.filter((place) => !one.includes(place) && !many.includes(place)),
    lost: one.filter((place) => many.includes(place) && !placed.includes(place)),
  };
}

/** Why players would get the original, or nothing. @param {WordsRow} row */
export function faultOf(row) {
  const written = row.strings.filter((string) => string.trim());
  const found = written.map((string) => misplaced(row, string));
  /** @param {string[]} places */
  const listed = (places) => [...new Set(places)].map((place) => `\`${place}\``).join(", ");
  const [added, lost] = [
    listed(found.flatMap(({ added }) => added)),
    listed(found.flatMap(({ lost }) => lost)),
  ];
  if (added) return `The original has no ${added}. Leave what is in braces untranslated.`;
  if (lost) return `This still needs ${lost}.`;
  return written.length && written.length < row.strings.length ? "Fill in each plural form." : "";
}

/**
 * @param {WordsRow} row
 * @returns {State}
 */
export function stateOf(row) {
  if (row.is_unused) return "unused";
  if (!row.strings.some((string) => string.trim())) return "missing";
  if (row.is_fuzzy) return "changed";
  return faultOf(row) ? "faulty" : "translated";
}
