// The manual's recipes: a list, a preview of one as it would fit this bot, and putting it in.

import { button, element, fill, message } from "play/dom.js";
import { choose } from "../shell/dialogs.js";
import { failure } from "../shell/work.js";
import { coloured, colouredProse, leadLinks } from "./snippets.js";

/** @import { Recipe } from "../declarations/recipes.js" */
/** @import { Command } from "./types.js" */

/** @type {Command} */
export async function insertRecipe(studio, { path }) {
  const { project, lanes, signals } = studio;
  const groups = await lanes.typing.ask("recipes.contents", {});
  const preview = element("section", { class: "stack", "aria-label": "Preview", tabindex: 0 });
  const options = groups.map(({ title, recipes }) =>
    element(
      "optgroup",
      { label: title },
      recipes.map(({ address, title }) => element("option", { value: address }, title)),
    ),
  );
  const list = element("select", { size: 12, "aria-label": "Recipes", onchange: show }, options);
  let asking = new AbortController();
  let rules = "";

  async function show() {
    asking.abort();
    asking = new AbortController();
    const [skip, address, title] = [asking.signal, list.value, list.selectedOptions[0].text];
    offer("");
    preview.ariaBusy = "true";
    const shown = await lanes.typing.ask("recipes.recipe", { address, path }, { skip }).then(
      (recipe) => {
        if (!skip.aborted) offer(recipe.rules ?? "");
        return described(recipe, path, () => read(address));
      },
      (error) => failure(studio, error),
    );
    if (skip.aborted) return;
    fill(preview, element("h3", {}, title), shown);
    leadLinks(preview, read);
    preview.ariaBusy = "false";
    preview.scrollTop = 0;
  }

  /** @param {string} text */
  function offer(text) {
    rules = text;
    list.form?.querySelector("button.main")?.toggleAttribute("disabled", !text);
  }

  /** @param {string} address */
  function read(address) {
    list.closest("dialog")?.close();
    signals.tell("manual", address);
  }

  const choosing = choose(
    "Insert a recipe",
    element("div", { id: "recipes", class: "wide" }, list, preview),
    ["Insert"],
  );
  list.selectedIndex = 0;
  show();
  const isChosen = await choosing;
  asking.abort();
  if (!isChosen || !rules) return;
  const above = (project.text(path) ?? "").replace(/\n+$/, "").replace(/.$/s, "$&\n\n");
  project.change([[path, above + rules]], { label: `Inserted the recipe “${list.selectedOptions[0].text}”` });
  const line = above.split("\n").length;
  signals.tell("open", { path, line, end_line: line + rules.trimEnd().split("\n").length - 1 });
}

/** @param {string[]} words */
const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/**
 * @param {Recipe} recipe
 * @param {string} path
 * @param {() => void} read
 */
function described({ about, rules, renamed, errors, left_out }, path, read) {
  if (rules === null) {
    const why = element(
      "p",
      { class: "remark" },
      "This recipe takes several files, so it cannot be inserted.",
    );
    return [colouredProse(about, 4), why, button("Read it in the manual", read, { class: "link" })];
  }
  const { turn, ...others } = renamed;
  const names = Object.entries(others).map(([old, name]) => `\`${old}\` is called \`${name}\``);
  const remarks = [
    turn &&
      `Your bot has a \`turn\` already, so the recipe's is called \`${turn}\`. To play it, write \`do ${turn}\` in yours.`,
    names.length > 0 && `Your bot has taken some of its names, so here ${listed(names)}.`,
    errors === null && "Your bot has errors, so it is not yet known whether the recipe fits it.",
    errors?.map((words) => `You will have this to mend: ${words}`),
    left_out.length > 0 && "Its example is left out, since that passes only when the recipe is a whole bot.",
  ].flat();
  return [
    colouredProse(about, 4),
    remarks.map((words) => words && message(words, { class: "remark" })),
    element("pre", { class: "card", tabindex: 0 }, element("code", {}, coloured(rules))),
    message(`It goes at the end of \`${path}\`.`, { class: "soft" }),
  ];
}
