// A control for each kind of answer. Each ends in the words that a player would type; Python judges them.

import { allIn, button, element, fill, folded, form } from "./dom.js";
import { isWebKit } from "./platform.js";

/** @import { Control, FactView, Help, QuestionView, Usual } from "./messages.js" */
/** @import { Speech } from "./speech.js" */
/** @import { Attributes, Child } from "./types.js" */

/**
 * @typedef {object} Asker
 * @property {QuestionView["kind"] | FactView["kind"]} kind
 * @property {Usual | null} usual The last answer, or the present value.
 * @property {(words: string) => unknown} give
 * @property {(words: string[]) => void} refuse
 * @property {string} labelledBy The id of the element that asks.
 * @property {Speech} speech
 */

/** @typedef {Control & Asker} Wanted */

const MOST_KEYS = 14;
const MOST_FACES = 20;
const MOST_UNFILTERED = 16;
const MOST_OPTIONS = 300;
/** `1,200` is not one, as it may be read in two ways. */
const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+|\d+,\d\d?)$/;
const WITH_DECIMAL_COMMA = /^[-+]?\d*,\d+$/;
/** @type {Partial<Record<string, number>>} */
const ALONG = { ArrowRight: 0, ArrowDown: 0, ArrowLeft: -1, ArrowUp: -1 };

/** @param {Wanted} wanted */
export function control(wanted) {
  const { many, optional, give } = wanted;
  const { tr } = wanted.speech;
  const make = many && wanted.control !== "text" ? several : CONTROLS[wanted.control];
  return [make(wanted), optional && !many && button(tr("None"), () => give("none"), { class: "minor" })];
}

/**
 * The designer's line of help, and what the answers mean.
 * @param {Help} help
 * @param {Speech} speech
 */
export function helpWith({ about, meanings }, { tr }) {
  const rows = Object.entries(meanings).map(([answer, meaning]) =>
    element("li", { dir: "auto" }, element("b", {}, answer), " ", meaning),
  );
  const list = () => element("ul", { class: "meanings" }, rows);
  return {
    about: about && element("p", { class: "hint", dir: "auto" }, about),
    meanings: rows.length > 0 && folded(tr("What do these mean?"), list, { class: "why" }),
  };
}

/** @type {Record<Control["control"], (wanted: Wanted) => Child>} */
const CONTROLS = {
  yes_no: yesOrNo,
  choice: oneOf,
  cards: oneOf,
  number: (wanted) => numberKeys(wanted, MOST_KEYS) ?? stepper(wanted),
  dice,
  point,
  text: (wanted) => typed(wanted, field(wanted.labelledBy, { value: wanted.usual?.words })),
  wait: ({ give, speech: { tr } }) => button(tr("Done"), () => give(""), { class: "go" }),
};

/** @param {Wanted} wanted */
function yesOrNo(wanted) {
  const { tr } = wanted.speech;
  const [yes = "yes", no = "no"] = wanted.options;
  return keys(
    [key(yes, wanted, { text: tr("Yes"), words: "yes" }), key(no, wanted, { text: tr("No"), words: "no" })],
    "pair",
  );
}

/**
 * @param {string} option
 * @param {Wanted} wanted
 * @param {{text?: string, words?: string}} own What it shows and gives, if that is not the option.
 */
function key(option, { usual, give, speech: { tr } }, { text = option, words = option } = {}) {
  const isUsual = usual?.words.toLowerCase() === option.toLowerCase();
  return button(text, () => give(words), {
    class: isUsual && "first usual",
    "aria-description": isUsual && tr("as before"),
  });
}

/**
 * Typing a letter or digit moves to the next key that starts with it, and arrows move along.
 * @param {HTMLElement[]} buttons
 * @param {string} kind
 */
function keys(buttons, kind) {
  const list = element("div", { class: `keys ${kind}` }, buttons);
  list.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof HTMLElement)) return;
    const all = allIn(list, "button");
    const at = all.indexOf(event.target);
    const others = [...all.slice(at + 1), ...all.slice(0, at)];
    const [along, letter] = [ALONG[event.key], event.key.length === 1 && event.key.toLowerCase()];
    const next =
      along === undefined
        ? others.find((other) => letter && other.textContent.toLowerCase().startsWith(letter))
        : others.at(along);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  return list;
}

/**
 * Every legal number, if there are few enough to give each a key.
 * @param {Control} wanted
 * @param {number} most
 */
export function numbers({ whole, low, high }, most) {
  if (!whole || low === null || high === null || high - low >= most) return null;
  return Array.from({ length: high - low + 1 }, (_, at) => String(low + at));
}

/**
 * @param {Wanted} wanted
 * @param {number} most
 */
function numberKeys(wanted, most) {
  const all = numbers(wanted, most)?.map((number) => key(number, wanted));
  // A phone fits six across, which would leave one or two on a row of their own.
  return all && keys(all, [7, 13, 14].includes(all.length) ? "digits sevens" : "digits");
}

/**
 * @param {string | null} labelledBy
 * @param {Attributes} attributes
 */
export function field(labelledBy, attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go" };
  return element("input", { type: "text", "aria-labelledby": labelledBy, ...plain, ...attributes });
}

/**
 * A field of text, since a browser's number field drops the keys or the whole value that it cannot read.
 * @param {Partial<Wanted>} wanted
 * @param {string} [value]
 */
export function numberField({ low = null, whole, labelledBy }, value) {
  const mayBeNegative = low === null || low < 0;
  // An iPhone's keypads have no minus sign.
  const inputmode = mayBeNegative ? !isWebKit && "decimal" : whole ? "numeric" : "decimal";
  return field(labelledBy ?? null, { inputmode, value, class: "figure" });
}

/**
 * A row that ends in OK, with the legal answers under it.
 * @param {Pick<Asker, "give" | "speech"> & {legal?: Child}} wanted
 * @param {Child} inputs
 * @param {() => string} words
 */
function entry({ legal, give, speech: { tr } }, inputs, words) {
  const ok = element("button", { class: "go" }, tr("OK"));
  return form(
    () => give(words()),
    element("div", { class: "row" }, inputs, ok),
    legal && element("p", { class: "hint" }, legal),
  );
}

/**
 * @param {Pick<Asker, "give" | "speech"> & {legal?: Child}} wanted
 * @param {HTMLInputElement} input
 */
const typed = (wanted, input) => entry(wanted, input, () => input.value);

/** @param {{usual: Usual | null}} wanted */
export const usualIfAny = ({ usual }) => (usual?.is_none ? undefined : usual?.words);

/** @param {Wanted} wanted */
function stepper(wanted) {
  const input = numberField(wanted, usualIfAny(wanted));
  input.classList.add("first");
  return entry(wanted, counter(input, wanted), () => input.value);
}

/**
 * A number's field between − and +.
 * @param {HTMLInputElement} input
 * @param {Pick<Wanted, "low" | "high" | "refuse" | "speech">} wanted
 */
export function counter(input, { low, high, refuse, speech }) {
  const { tr } = speech;
  /** @param {number} by */
  const step = (by) => {
    const words = input.value.trim();
    const isNumber = PLAIN_NUMBER.test(words) || (speech.hasDecimalComma && WITH_DECIMAL_COMMA.test(words));
    if (words && !isNumber) return refuse([tr("`{words}` is not a number to count from.", { words })]);
    const next = words ? Number((Number(words.replace(",", ".")) + by).toFixed(6)) : 0;
    input.value = speech.figure(Math.min(Math.max(next, low ?? -Infinity), high ?? Infinity));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  });
  const less = button("−", () => step(-1), { "aria-label": tr("One less"), class: "step" });
  const more = button("+", () => step(1), { "aria-label": tr("One more"), class: "step" });
  return [less, input, more];
}

/** @param {Wanted} wanted */
function point({ usual, give, speech }) {
  const { labelled, words } = pointFields(usual, speech);
  return entry({ give, speech }, labelled, words);
}

/**
 * @param {Usual | null} usual
 * @param {Speech} speech
 */
export function pointFields(usual, { tr }) {
  const [x, y] = [0, 1].map((axis) => numberField({}, usual?.point?.[axis]));
  const labelled = [element("label", {}, tr("Across (x)"), x), element("label", {}, tr("Up (y)"), y)];
  // Each under its name, so that a comma or a space in one field cannot pass for the gap between the two.
  const words = () => JSON.stringify({ x: x.value.trim(), y: y.value.trim() });
  return { labelled, words, isEmpty: () => !(x.value + y.value).trim() };
}

/** @param {Wanted} wanted */
function dice(wanted) {
  if (wanted.options.length) return markedDice(wanted);
  if (wanted.count === 1) return numberKeys(wanted, MOST_FACES) ?? typed(wanted, numberField(wanted));
  const input = field(wanted.labelledBy, { class: "first" });
  const faces = numbers(wanted, MOST_FACES)?.map((face) =>
    button(face, () => {
      input.value = `${input.value} ${face}`.trim();
    }),
  );
  return [faces && keys(faces, "digits"), typed(wanted, input)];
}

/**
 * Dice with faces of their own, which are the options.
 * @param {Wanted} wanted
 */
function markedDice(wanted) {
  const faces = wanted.options.slice(0, MOST_OPTIONS);
  const kind = faces.every((face) => face.length < 3) ? "digits" : "words";
  if (wanted.count === 1) {
    const each = faces.map((face) => key(face, wanted));
    return keys(each, kind);
  }
  const input = field(wanted.labelledBy, { class: "first" });
  const adding = faces.map((face) =>
    button(face, () => {
      input.value = [input.value.trim(), face.includes(",") ? `"${face}"` : face].filter(Boolean).join(", ");
    }),
  );
  return [keys(adding, kind), typed(wanted, input)];
}

/** @param {Wanted} wanted */
function oneOf(wanted) {
  const { options, open, kind, give, speech } = wanted;
  const { tr } = speech;
  const { list, narrow } = optionKeys(options, (option, at) => {
    // A tie or a roll is answered by position, since two of its options may read the same.
    const position = String(at + 1);
    const isByPosition = kind === "roll" || (kind === "tie" && !options.includes(position));
    return key(option, wanted, { words: isByPosition ? position : option });
  });
  const isLong = options.length > MOST_UNFILTERED;
  if (!open && !isLong) return list;
  const placeholder = isLong ? tr("Type to find") : options.length ? tr("Another name") : tr("Name");
  const input = field(wanted.labelledBy, { placeholder, autocapitalize: "words" });
  input.addEventListener("input", () => narrow(input.value));
  // In a long list, the first letters of a name are a search for it.
  const isNew = () =>
    open && wanted.control === "choice" && !(isLong && options.some((one) => fits(one, input.value)));
  const row = entry({ give, speech }, input, () => (isNew() ? newName(input.value, options) : input.value));
  const nameless =
    wanted.control === "cards" && button(tr("It has no name"), () => give("?"), { class: "minor" });
  return [isLong ? [row, list] : [list, row], nameless];
}

/**
 * The field holds the answer. The keys only write in it, so names may also be new, repeated or reordered.
 * @param {Wanted} wanted
 */
function several(wanted) {
  const { options, count, give, speech } = wanted;
  const { tr, trCount } = speech;
  const isLong = options.length > MOST_UNFILTERED;
  const placeholder = count ? trCount("{count} card", "{count} cards", count) : tr("Names");
  /** The part of a name that has been typed, by which a long list is narrowed. A tap completes it. */
  let begun = "";
  const input = field(wanted.labelledBy, { value: usualIfAny(wanted), placeholder, autocapitalize: "words" });
  const named = () => namesIn(input.value);
  // The field is too narrow to show a whole hand.
  const tally = element("span", { role: "status" }, tr("Type or tap each. For a card with no name, type ?"));
  const nameButton = () => {
    const ok = row.querySelector(".go");
    if (ok) ok.textContent = count || input.value.trim() ? tr("OK") : tr("None");
  };
  const mark = () => {
    const hand = handIn(input.value, count ?? 0, options);
    nameButton();
    if (count)
      fill(
        tally,
        [tr("{some} of {all}", { some: hand.length, all: count }), hand.join(", ")]
          .filter(Boolean)
          .join(": "),
      );
    else
      for (const one of list.querySelectorAll("button"))
        one.setAttribute("aria-pressed", String(named().includes(one.value)));
  };
  /** @param {string} name */
  const tap = (name) => {
    const held = begun ? named().slice(0, -1) : named();
    const isOn = !count && !begun && held.includes(name);
    input.value = (isOn ? held.filter((other) => other !== name) : [...held, name]).join(", ");
    if (begun) {
      input.value += ", ";
      begun = "";
      narrow("");
      input.focus();
    }
    mark();
  };
  const { list, narrow } = optionKeys(options, (option) => {
    const value = quoted(option);
    return button(option, () => tap(value), {
      value,
      "aria-pressed": !count && String(named().includes(value)),
    });
  });
  input.addEventListener("input", () => {
    begun = named().at(-1) ?? "";
    const isWhole = input.value.trimEnd().endsWith(",") || options.map(quoted).includes(begun);
    if (!isLong || isWhole || !options.some((option) => fits(option, begun))) begun = "";
    narrow(begun);
    mark();
  });
  const legal = count
    ? tally
    : options.length
      ? tr("Tap any that apply, or type them.")
      : tr("Put commas between them.");
  const words = () => input.value.trim() || (count ? "" : "none");
  const row = entry({ give, legal, speech }, input, words);
  nameButton();
  input.classList.toggle("first", Boolean(count));
  // Under many keys, the field would be out of sight.
  if (options.length > MOST_KEYS) return [row, list];
  row.classList.add("submit", "written");
  return [list, row];
}

/** @type {(option: string, words: string) => boolean} */
const fits = (option, words) => option.toLowerCase().includes(words.trim().toLowerCase());

/** Each as it is written, so perhaps in quotes. @param {string} words */
export const namesIn = (words) =>
  (words.match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? []).map((name) => name.trim()).filter(Boolean);

/**
 * In quotes, so that it is not taken for a slip or a shortening of a name that is known.
 * @param {string} words
 * @param {string[]} known
 */
export function newName(words, known) {
  const name = words.trim();
  const isPlain = [...known, "none", ""].some((one) => one.toLowerCase() === name.toLowerCase());
  return isPlain || /^["“{]/.test(name) ? name : JSON.stringify(name);
}

/**
 * The cards in a field, counted as `_cards` in replies.py counts them.
 * @param {string} words
 * @param {number} count
 * @param {string[]} known
 */
function handIn(words, count, known) {
  const names = namesIn(words);
  if (`${names}` === "?") return Array.from({ length: count }, () => "?");
  return names.flatMap((name) => {
    const parts = name.split(/\s+/);
    const isSeveral =
      /^[\d? ]+$/.test(name) || (names.length === 1 && parts.length === count && !name.includes('"'));
    return isSeveral && !known.some((one) => one.toLowerCase() === name.toLowerCase()) ? parts : [name];
  });
}

/** @param {string} name */
export const quoted = (name) => (/[,;:[\]{}"]/.test(name) ? JSON.stringify(name) : name);

/**
 * @param {string[]} options
 * @param {(option: string, at: number) => HTMLElement} make
 */
function optionKeys(options, make) {
  const list = keys([], options.length > MOST_UNFILTERED ? "words long" : "words");
  /** @param {string} words */
  const narrow = (words) => {
    const sought = options.length > MOST_UNFILTERED ? words : "";
    const fitting = [...options.entries()].filter(([, option]) => fits(option, sought));
    const shown = fitting.slice(0, MOST_OPTIONS).map(([at, option]) => make(option, at));
    fill(list, shown);
  };
  narrow("");
  return { list, narrow };
}
