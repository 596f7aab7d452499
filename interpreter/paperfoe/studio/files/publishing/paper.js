// The aid and the cards: the choices that printing has, and a preview that follows edits.

import { button, counted, element, fill, folded } from "play/dom.js";
import { Refusal } from "../shell/lane.js";
import { failure } from "../shell/work.js";
import { following } from "./following.js";
import { Preview } from "./preview.js";

/** @import { PrintChoices, Printing, PrintOption } from "../declarations/publishing.js" */
/** @import { AskOptions } from "../shell/lane.js" */
/** @import { Publisher } from "./publisher.js" */

const PAUSE = 400;
const USES_LETTER = /-(US|CA|MX|PH)\b/;
const WHAT = "the aid and cards";

/**
 * @param {Publisher} publisher
 * @param {HTMLDetailsElement} way
 */
export function paperPart(publisher, way) {
  const { studio } = publisher;
  const { lanes } = studio;
  /** @type {Printing} */
  const printing = {
    paper: USES_LETTER.test(navigator.language) ? "letter" : "a4",
    rules: "designed",
    parts: "both",
    options: {},
  };
  const menus = element("div", { class: "menus" });
  const said = element(
    "div",
    { class: "stack outcome" },
    element("p", { class: "soft" }, "Setting out the pages…"),
  );
  const preview = new Preview();
  let offered = "";

  /** The game's lane has the rules checked already, and is never held up by proofs. @param {AskOptions} options */
  async function draw(options) {
    const choices = await lanes.playing.ask("publishing.print_choices", {}, options);
    if (offered !== JSON.stringify(choices)) {
      offered = JSON.stringify(choices);
      fill(menus, menusFor(choices, printing, redraw));
    }
    const { html, cards, is_two_sided, warnings } = await lanes.playing.ask(
      "publishing.preview",
      { printing },
      options,
    );
    await preview.show(html);
    const sides = is_two_sided ? ", on both sides, turning on the long edge" : "";
    const advice = `There ${cards === 1 ? "is" : "are"} ${counted(cards, "card")}. Print at actual size (100%)${sides}.`;
    fill(said, cards > 0 && element("p", { class: "soft" }, advice), publisher.listed(warnings));
  }

  const redraw = following(
    studio,
    () => publisher.isShown() && way.open,
    PAUSE,
    async (outdated) => {
      try {
        await draw({ skip: outdated });
      } catch (error) {
        if (outdated.aborted) return;
        const words = preview.isEmpty
          ? "There are no pages until this is mended."
          : "These pages are out of date until this is mended.";
        fill(
          said,
          error instanceof Refusal
            ? [element("p", { class: "bad" }, words), publisher.listed(error.troubles.slice(0, 1))]
            : failure(studio, error),
        );
      }
    },
  );
  way.addEventListener("toggle", redraw);

  const hasTypst = studio.form.name === "local";
  const pdf = publisher.job("Download the PDF", "Making the PDF…", async (options) => {
    const { file, warnings } = await lanes.working.ask("publishing.pdf", { printing }, options);
    return [await publisher.handOver(file, WHAT), publisher.listed(warnings)];
  });
  const printed = publisher.job(
    hasTypst ? "Print…" : "Print, or save as PDF…",
    "Setting out the pages…",
    async (options) => {
      await draw(options);
      await publisher.published(WHAT);
      preview.print();
      return null;
    },
  );
  printed.key.classList.toggle("main", !hasTypst);
  const wider = button(
    "Wider",
    () => wider.setAttribute("aria-pressed", String(wider.ariaPressed !== "true")),
    { class: "wider", "aria-pressed": "false" },
  );
  return [
    menus,
    element("div", { class: "keys" }, hasTypst && pdf.key, printed.key, wider),
    pdf.outcome,
    printed.outcome,
    said,
    preview.frame,
  ];
}

/**
 * Whatever `printing` has that is no longer on offer is dropped from it.
 * @param {PrintChoices} choices
 * @param {Printing} printing
 * @param {() => void} onChange
 */
function menusFor({ has_aid, has_cards, options }, printing, onChange) {
  /**
   * @param {string} label
   * @param {Record<string, string | false>} values
   * @param {"paper" | "rules" | "parts"} key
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
    short: "Rules for one set of options",
  };
  const parts = {
    both: "Rules and cards",
    rules: has_cards && "Only the rules",
    cards: has_cards && "Only the cards",
  };
  const optionFields = () => [
    element("p", { class: "soft" }, "If you choose one here, the rules for its other values are left out."),
    element("div", { class: "menus" }, options.map(optionField)),
  ];
  return [
    choice("Rules", rules, "rules"),
    choice("Pages", parts, "parts"),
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
