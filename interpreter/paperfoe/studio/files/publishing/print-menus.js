// The choices that printing has.

import { element, folded } from "play/dom.js";

/** @import { PrintChoices, Printing, PrintOption } from "../declarations/publishing.js" */

const USES_LETTER = /-(US|CA|MX|PH)\b/;

/** @returns {Printing} */
export const usualPrinting = () => ({
  language: "en",
  paper: USES_LETTER.test(navigator.language) ? "letter" : "a4",
  rules: "designed",
  parts: "both",
  options: {},
});

/**
 * Whatever `printing` has that is no longer on offer is dropped from it.
 * @param {PrintChoices} choices
 * @param {Printing} printing
 * @param {() => void} onChange
 */
export function menusFor({ has_aid, has_cards, languages, options }, printing, onChange) {
  /**
   * @param {string} label
   * @param {Record<string, string | false>} values
   * @param {"language" | "paper" | "rules" | "parts"} key
   */
  function choice(label, values, key) {
    const listed = Object.entries(values).filter(([, words]) => words);
    const choose = (/** @type {string} */ value) => Object.assign(printing, { [key]: value });
    if (!values[printing[key]]) choose(listed[0][0]);
    return listed.length > 1 && menu(label, listed, printing[key], (value) => [choose(value), onChange()]);
  }

  /** @param {PrintOption} option */
  function optionField({ key, label, values }) {
    /** @param {string} value */
    const choose = (value) => {
      if (value) printing.options[key] = value;
      else delete printing.options[key];
      onChange();
    };
    const [listed, value] = [Object.entries(values), printing.options[key] ?? ""];
    if (listed.length) return menu(label, [["", "Players choose"], ...listed], value, choose);
    const input = element("input", {
      value,
      placeholder: "Players choose",
      onchange: () => choose(input.value.trim()),
    });
    return element("label", {}, label, input);
  }

  for (const [key, value] of Object.entries(printing.options)) {
    const values = options.find((option) => option.key === key)?.values;
    if (!values || (Object.keys(values).length && !(value in values))) delete printing.options[key];
  }
  const rules = {
    designed: has_aid ? "Your aid" : "All the rules",
    full: has_aid && "All the rules",
    short: "Only the usual rules",
  };
  const parts = {
    both: "Everything",
    rules: has_cards && "No cards",
    cards: has_cards && "Only cards",
  };
  const optionFields = () => [
    element("p", { class: "soft" }, "If you choose one here, the rules for its other values are left out."),
    element("div", { class: "menus" }, options.map(optionField)),
  ];
  return [
    choice("Rules", rules, "rules"),
    choice("Pages", parts, "parts"),
    choice("Language", languages, "language"),
    choice("Paper", { a4: "A4", letter: "US Letter" }, "paper"),
    options.length > 0 && folded("The bot's options", optionFields),
  ];
}

/**
 * @param {string} label
 * @param {[string, string | false][]} values
 * @param {string} chosen
 * @param {(value: string) => unknown} onChosen
 */
function menu(label, values, chosen, onChosen) {
  const listed = values.map(([value, words]) =>
    element("option", { value, selected: value === chosen }, words),
  );
  const select = element("select", { onchange: () => onChosen(select.value) }, listed);
  return element("label", {}, label, select);
}
