// The rolls, cards and answers that stand between the orders.

import { element, folded, spaced } from "./dom.js";
import { picture, worded } from "./pictures.js";

/** @import { CardView, LineView, State } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @typedef {State["pictures"]} Pictures */

const MOST_IN_A_ROW = 4;

/**
 * A long run of answers and rolls would push the orders out of sight. Cards are always shown.
 * @param {LineView[]} row
 * @param {Pictures} pictures
 * @param {Speech} speech
 */
export function happenings(row, pictures, speech) {
  /** @param {LineView[]} lines */
  const each = (lines) => lines.map((line) => happening(line, pictures));
  const minor = row.slice(0, -2).filter(({ kind }) => kind !== "cards");
  if (row.length <= MOST_IN_A_ROW || minor.length < 2) return each(row);
  const shown = each(row.filter((line) => !minor.includes(line)));
  return [folded(summaryOf(minor, speech), () => each(minor), { class: "earlier" }), shown];
}

/** @type {(lines: LineView[], speech: Speech) => string} */
function summaryOf(lines, { trCount, isOriginal }) {
  const kinds = [...new Set(lines.map(({ kind }) => kind))];
  // Few languages can let one number count two nouns.
  if (isOriginal) return `${lines.length} ${kinds.map((kind) => `${kind}s`).join(" and ")}`;
  if (`${kinds}` === "answer") return trCount("{count} answer", "{count} answers", lines.length);
  if (`${kinds}` === "roll") return trCount("{count} roll", "{count} rolls", lines.length);
  return trCount("{count} earlier step", "{count} earlier steps", lines.length);
}

/**
 * @param {LineView} line
 * @param {Pictures} pictures
 */
export function happening(line, pictures) {
  const { kind, text, exchange } = line;
  if (kind === "cards") return drawnCards(line, pictures);
  const words = exchange ? [exchange.question, " ", element("b", {}, exchange.answer)] : text;
  return element("div", { class: `happening ${kind}` }, element("p", { dir: "auto" }, words));
}

/**
 * @param {LineView} line
 * @param {Pictures} pictures
 */
function drawnCards({ text, cards = [] }, pictures) {
  const faces = cards.map((one) => card(one, cards.length > 2, pictures));
  const hand = faces.length > 0 && element("div", { class: "hand" }, faces);
  return element("div", { class: "happening cards" }, element("p", { dir: "auto" }, text), hand);
}

/**
 * Above an order, which matters more, cards are small and need no sentence.
 * @param {LineView} line
 * @param {Pictures} pictures
 */
export function cardsBehind(line, pictures) {
  const faces = (line.cards ?? []).map((one) => card(one, true, pictures));
  const attributes = { class: "hand small", role: "group", "aria-label": line.text };
  return faces.length > 0 ? element("div", attributes, faces) : drawnCards(line, pictures);
}

/**
 * @param {CardView} view
 * @param {boolean} isSmall It then shows its name, and the rest when it is tapped.
 * @param {Pictures} pictures
 */
function card({ name, fields, labels = {}, parts = {}, art, art_field }, isSmall, pictures) {
  const rows = Object.entries(fields)
    .filter(([field]) => field !== art_field)
    .map(([field, text]) =>
      element(
        "div",
        {},
        element("dt", {}, Object.hasOwn(labels, field) ? labels[field] : spaced(field)),
        element(
          "dd",
          {},
          Object.hasOwn(parts, field) ? worded({ text, parts: parts[field] }, pictures) : text,
        ),
      ),
    );
  const title = [art && picture(art, pictures, "art"), element("strong", {}, name)];
  const face = rows.length > 0 && element("dl", {}, rows);
  return face && isSmall
    ? folded(title, () => face, { class: "card" })
    : element("div", { class: "card" }, title, face);
}
