// A control for each kind of answer. Each ends in the words that a player would type; Python judges them.

import { button, element, fill, form } from "./dom.js";
import { isWebKit } from "./platform.js";
import { refuse } from "./problems.js";

const MOST_KEYS = 14;
const MOST_FACES = 20;
const MOST_UNFILTERED = 16;
const MOST_OPTIONS = 300;
/** `1,200` is not one, as it may be read in two ways. */
const PLAIN_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+|\d+,\d\d?)$/;

/** `usual` is the last answer or the present value, and `label` the id of the element that asks. */
export function control(wanted, usual, give, label) {
  const make = wanted.many && wanted.control !== "text" ? several : CONTROLS[wanted.control];
  const none = wanted.optional && !wanted.many && button("None", () => give("none"), { class: "minor" });
  return [make({ ...wanted, usual, give, label }), none];
}

const CONTROLS = {
  yes_no: (wanted) => keys([key("Yes", "yes", wanted), key("No", "no", wanted)], "pair"),
  choice: oneOf,
  cards: oneOf,
  number: (wanted) => (fitsKeys(wanted, MOST_KEYS) ? numberKeys(wanted) : stepper(wanted)),
  dice,
  point,
  text: (wanted) => typed(wanted, field(wanted, { value: wanted.usual })),
  wait: ({ give }) => button("Done", () => give(""), { class: "go" }),
};

function key(text, words, { usual, give }) {
  const isUsual = usual?.toLowerCase() === text.toLowerCase();
  return button(text, () => give(words), {
    class: isUsual && "first usual",
    "aria-description": isUsual && "as before",
  });
}

/** Typing a letter or digit moves to the next key that starts with it, and arrows move along. */
function keys(buttons, kind) {
  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const all = [...event.currentTarget.children];
    const at = all.indexOf(event.target);
    const others = [...all.slice(at + 1), ...all.slice(0, at)];
    const arrows = {
      ArrowRight: others[0],
      ArrowDown: others[0],
      ArrowLeft: others.at(-1),
      ArrowUp: others.at(-1),
    };
    const starts = (other) =>
      event.key.length === 1 && other.textContent.toLowerCase().startsWith(event.key.toLowerCase());
    const next = arrows[event.key] ?? others.find(starts);
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
  return element("div", { class: `keys ${kind}`, onkeydown }, buttons);
}

const fitsKeys = ({ whole, low, high }, most) => whole && low !== null && high !== null && high - low < most;

const numbers = ({ low, high }) => Array.from({ length: high - low + 1 }, (_, at) => String(low + at));

function numberKeys(wanted) {
  const all = numbers(wanted).map((number) => key(number, number, wanted));
  // A phone fits six across, which would leave one or two on a row of their own.
  return keys(all, [7, 13, 14].includes(all.length) ? "digits sevens" : "digits");
}

function field({ label }, attributes) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go" };
  return element("input", { type: "text", "aria-labelledby": label, ...plain, ...attributes });
}

/** A field of text, since a browser's number field drops the keys or the whole value that it cannot read. */
function numberField(wanted, value, attributes = {}) {
  const mayBeNegative = wanted.low === null || wanted.low < 0;
  // An iPhone's keypads have no minus sign.
  const inputmode = mayBeNegative ? !isWebKit && "decimal" : wanted.whole ? "numeric" : "decimal";
  return field(wanted, { inputmode, value, ...attributes, class: `figure ${attributes.class ?? ""}` });
}

/** A row that ends in OK, with the legal answers under it. */
function typed({ legal, give }, inputs, words = () => inputs.value) {
  const ok = element("button", { class: "go" }, "OK");
  return form(
    () => give(words()),
    element("div", { class: "row" }, inputs, ok),
    legal && element("p", { class: "hint" }, legal),
  );
}

function stepper(wanted) {
  const { low, high, usual } = wanted;
  const input = numberField(wanted, usual === "none" ? null : usual, { class: "first" });
  const step = (by) => () => {
    const words = input.value.trim();
    if (words && !PLAIN_NUMBER.test(words)) return refuse([`\`${words}\` is not a number to count from.`]);
    const next = words ? Number((Number(words.replace(",", ".")) + by).toFixed(6)) : 0;
    input.value = Math.min(Math.max(next, low ?? -Infinity), high ?? Infinity);
  };
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by)();
  });
  const less = button("−", step(-1), { "aria-label": "One less", class: "step" });
  const more = button("+", step(1), { "aria-label": "One more", class: "step" });
  return typed(wanted, [less, input, more], () => input.value);
}

function point(wanted) {
  const usual = wanted.usual?.includes(",") ? wanted.usual.split(", ") : [];
  const inputs = [0, 1].map((at) => numberField({ low: null }, usual[at]));
  const labelled = ["Across (x)", "Up (y)"].map((name, at) => element("label", {}, name, inputs[at]));
  // Each under its name, so that a comma or a space in one field cannot pass for the gap between the two.
  const words = () => JSON.stringify({ x: inputs[0].value.trim(), y: inputs[1].value.trim() });
  return typed({ give: wanted.give }, labelled, words);
}

function dice(wanted) {
  const hasKeys = fitsKeys(wanted, MOST_FACES);
  if (wanted.count === 1) return hasKeys ? numberKeys(wanted) : typed(wanted, numberField(wanted));
  const input = field(wanted, { class: "first" });
  const add = (face) => () => (input.value = `${input.value} ${face}`.trim());
  const faces =
    hasKeys &&
    keys(
      numbers(wanted).map((face) => button(face, add(face))),
      "digits",
    );
  return [faces, typed(wanted, input)];
}

function oneOf(wanted) {
  const { options, open, kind } = wanted;
  // A tie or a roll is answered by position, since two of its options may read the same.
  const byPosition = (at) => kind === "roll" || (kind === "tie" && !options.includes(String(at + 1)));
  const wordsFor = (option, at) => (byPosition(at) ? String(at + 1) : option);
  const { list, narrow } = optionKeys(options, (option, at) => key(option, wordsFor(option, at), wanted));
  if (!open && options.length <= MOST_UNFILTERED) return list;
  const isLong = options.length > MOST_UNFILTERED;
  const placeholder = isLong ? "Type to find" : options.length ? "Another name" : "Name";
  const input = field(wanted, { placeholder, autocapitalize: "words", oninput: () => narrow(input.value) });
  const entry = typed({ give: wanted.give }, input);
  const nameless =
    wanted.control === "cards" && button("It has no name", () => wanted.give("?"), { class: "minor" });
  return [isLong ? [entry, list] : [list, entry], nameless];
}

/** The field holds the answer. The keys only write in it, so names may also be new, repeated or reordered. */
function several(wanted) {
  const { options, usual, count } = wanted;
  const placeholder = count ? `${count} cards` : options.length ? "None" : "Names";
  const input = field(wanted, {
    value: usual === "none" ? null : usual,
    placeholder,
    autocapitalize: "words",
  });
  const named = () =>
    (input.value.match(/(?:"(?:\\.|[^"\\])*"|[^,])+/g) ?? []).map((name) => name.trim()).filter(Boolean);
  const isOn = (option) => !count && String(named().includes(quoted(option)));
  // The field is too narrow to show a whole hand.
  const tally = element("span", { role: "status" }, "Tap or type each. ? is a nameless card.");
  const mark = () =>
    count
      ? fill(tally, [`${named().length} of ${count}`, named().join(", ")].filter(Boolean).join(": "))
      : list.childNodes.forEach((one) => one.setAttribute("aria-pressed", isOn(one.textContent)));
  const tap = (option) => () => {
    const name = quoted(option);
    input.value = (
      isOn(option) === "true" ? named().filter((other) => other !== name) : [...named(), name]
    ).join(", ");
    mark();
  };
  const { list, narrow } = optionKeys(options, (option) =>
    button(option, tap(option), { "aria-pressed": isOn(option) }),
  );
  input.addEventListener("input", mark);
  const oninput = ({ target }) => narrow(target.value);
  const finder =
    options.length > MOST_UNFILTERED &&
    field({}, { "aria-label": "Find", placeholder: "Type to find", oninput });
  const legal = count ? tally : options.length ? "Tap any that apply." : "Put commas between them.";
  return [
    finder,
    list,
    typed({ give: wanted.give, legal }, input, () => input.value.trim() || (count ? "" : "none")),
  ];
}

const quoted = (name) => (/[,;:[\]{}"]/.test(name) ? JSON.stringify(name) : name);

function optionKeys(options, make) {
  const list = keys([], options.length > MOST_UNFILTERED ? "words long" : "words");
  const narrow = (words) => {
    const sought = options.length > MOST_UNFILTERED ? words.trim().toLowerCase() : "";
    const fitting = [...options.entries()].filter(([, option]) => option.toLowerCase().includes(sought));
    fill(
      list,
      fitting.slice(0, MOST_OPTIONS).map(([at, option]) => make(option, at)),
    );
  };
  narrow("");
  return { list, narrow };
}
