// The input for each kind of value in a form. Unlike a control it gives nothing itself: the form reads it.

import {
  counter,
  field,
  namesIn,
  newName,
  numberField,
  pointFields,
  quoted,
  usualIfAny,
} from "./controls.js";
import { element } from "./dom.js";

/** @import { FormField } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Child } from "./types.js" */

/**
 * @typedef {object} Input
 * @property {Child} parts
 * @property {() => string} words What it holds, as a player would type it.
 */

/**
 * @typedef {object} Placing
 * @property {string} id Of the element that asks.
 * @property {(words: string[]) => void} refuse
 * @property {Speech} speech
 */

export const MOST_IN_SIGHT = 12;
const NONE = "none";

/**
 * Every change to it is an `input` event.
 * @param {FormField} wanted
 * @param {Placing} placing
 * @returns {Input}
 */
export function inputFor(wanted, placing) {
  const isClosed = wanted.options.length > 0 && !wanted.open;
  if (wanted.many)
    return isClosed && wanted.control !== "text" ? ticks(wanted, placing) : text(wanted, placing);
  if (isClosed) return wanted.options.length > MOST_IN_SIGHT ? menu(wanted, placing) : oneOf(wanted, placing);
  if (wanted.open) return orAnother(wanted, placing);
  if (wanted.control === "number") return number(wanted, placing);
  return wanted.control === "point" ? point(wanted, placing) : text(wanted, placing);
}

/**
 * @param {FormField} wanted
 * @param {HTMLInputElement[]} boxes
 * @param {Speech} speech
 */
function picks({ control, options, meanings }, boxes, { tr }) {
  const isDescribed = Object.keys(meanings).length > 0;
  const labels = boxes.map((box, at) => {
    const words =
      at >= options.length ? tr("None") : control === "yes_no" ? [tr("Yes"), tr("No")][at] : box.value;
    const meaning = Object.hasOwn(meanings, box.value) && element("small", {}, meanings[box.value]);
    return element("label", { class: "pick" }, box, element("span", { dir: "auto" }, words, " ", meaning));
  });
  return element("div", { class: isDescribed ? "picks described" : "picks" }, labels);
}

/** @param {FormField} wanted */
const withNone = ({ options, optional }) => (optional ? [...options, NONE] : options);

/** @type {(value: string, wanted: FormField) => boolean} */
const isHeld = (value, { usual }) => value === (usual?.is_none ? NONE : usual?.words);

/**
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function oneOf(wanted, { id, speech }) {
  const boxes = withNone(wanted).map((value) =>
    element("input", { type: "radio", name: id, value, checked: isHeld(value, wanted) }),
  );
  return { parts: picks(wanted, boxes, speech), words: () => boxes.find((box) => box.checked)?.value ?? "" };
}

/**
 * One of the pieces on the table, or a new one.
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function orAnother(wanted, placing) {
  const { tr } = placing.speech;
  const known = oneOf(wanted, placing);
  const held = wanted.options.includes(wanted.usual?.words ?? "") ? "" : usualIfAny(wanted);
  const value = held?.replace(/^"([^"\\]*)"$/, "$1");
  const input = wanted.options.length
    ? field(null, { value, placeholder: tr("Another name"), "aria-label": tr("Another name") })
    : field(placing.id, { value, placeholder: tr("Name") });
  input.addEventListener("input", () => {
    for (const box of known.parts.querySelectorAll("input")) box.checked = false;
  });
  known.parts.addEventListener("input", () => {
    input.value = "";
  });
  return { parts: [known.parts, input], words: () => newName(input.value, wanted.options) || known.words() };
}

/**
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function menu(wanted, { id, speech: { tr } }) {
  const choices = withNone(wanted).map((value, at) => {
    const name = at < wanted.options.length ? value : tr("none");
    const words = Object.hasOwn(wanted.meanings, value) ? `${value}: ${wanted.meanings[value]}` : name;
    return element("option", { value, selected: isHeld(value, wanted) }, words);
  });
  const blank = !wanted.usual && element("option", { value: "", selected: true }, tr("Choose…"));
  const select = element("select", { "aria-labelledby": id }, blank, choices);
  return { parts: select, words: () => select.value };
}

/**
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function ticks(wanted, { speech }) {
  const held = namesIn(usualIfAny(wanted) ?? "");
  const boxes = wanted.options.map((value) =>
    element("input", { type: "checkbox", value, checked: held.includes(quoted(value)) }),
  );
  const ticked = () => boxes.filter((box) => box.checked).map((box) => quoted(box.value));
  return { parts: picks(wanted, boxes, speech), words: () => ticked().join(", ") || NONE };
}

/**
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function number(wanted, { id, refuse, speech }) {
  const { tr } = speech;
  const input = numberField({ ...wanted, labelledBy: id }, usualIfAny(wanted));
  if (wanted.optional) input.placeholder = tr("None");
  else if (wanted.low !== null && wanted.high !== null) input.placeholder = wanted.legal;
  const row = element("div", { class: "row" }, counter(input, { ...wanted, refuse, speech }));
  return { parts: [row, legal(wanted)], words: () => orNone(wanted, input.value) };
}

/**
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function point(wanted, { speech }) {
  const { labelled, words, isEmpty } = pointFields(wanted.usual, speech);
  const row = element("div", { class: "row" }, labelled);
  return { parts: row, words: () => (wanted.optional && isEmpty() ? NONE : words()) };
}

/**
 * @param {FormField} wanted
 * @param {Placing} placing
 */
function text(wanted, { id, speech: { tr } }) {
  const input = field(id, { value: usualIfAny(wanted), placeholder: wanted.optional && tr("None") });
  const isPlain = wanted.legal.startsWith(tr("any words")) && !wanted.many;
  return { parts: [input, !isPlain && legal(wanted)], words: () => orNone(wanted, input.value) };
}

/** @param {FormField} wanted */
const legal = (wanted) => element("p", { class: "hint" }, wanted.legal);

/**
 * @param {FormField} wanted
 * @param {string} words
 */
const orNone = ({ optional }, words) => (optional && !words.trim() ? NONE : words);
