// What a name is, where it is declared and used, and what a file holds.

import { hoverTooltip } from "@codemirror/view";
import { button, element } from "play/dom.js";
import { choose, notify } from "../shell/dialogs.js";
import { AS_TYPED } from "./finding.js";
import { placeOf } from "./places.js";
import { colouredProse } from "./snippets.js";

/** @import { EditorView } from "@codemirror/view" */
/** @import { Child, Studio, Whereabouts } from "../types.js" */
/** @import { Command, OpenFile } from "./types.js" */

const NO_NAME = "First put the cursor on a name in your rules, such as a fact's.";

/**
 * @param {EditorView} view
 * @param {OpenFile} file
 */
const cursorIn = ({ state }, file) => ({ ...file, ...placeOf(state.doc, state.selection.main.head) });

/**
 * @param {Studio} studio
 * @param {OpenFile} file
 */
export function hovering(studio, file) {
  return hoverTooltip(
    async ({ state }, position) => {
      const word = state.wordAt(position);
      const given = { ...file, ...placeOf(state.doc, position) };
      const told = word && (await studio.lanes.typing.ask("writing.hover", given).catch(() => null));
      if (!word || !told) return null;
      const create = () => ({ dom: element("div", { class: "told" }, colouredProse(told, 3)) });
      return { pos: word.from, end: word.to, create };
    },
    { hideOnChange: true, hoverTime: 400 },
  );
}

/** @type {Command} */
export async function explainName({ lanes }, file, view) {
  const told = await lanes.typing.ask("writing.hover", cursorIn(view, file));
  if (!told) return void notify(NO_NAME);
  await choose("What this name means", element("div", { class: "told" }, colouredProse(told, 3)), []);
}

/** @type {Command} */
export async function goToDeclaration({ lanes, signals }, file, view) {
  const spot = await lanes.typing.ask("writing.definition", cursorIn(view, file));
  if (spot) signals.tell("open", spot);
  else notify(NO_NAME);
}

/** @type {Command} */
export async function showUses(studio, file, view) {
  const uses = await studio.lanes.typing.ask("writing.uses", cursorIn(view, file));
  if (!uses.length) return void notify(NO_NAME);
  const entries = uses.map(({ spot, line }) => ({
    where: spot,
    label: element("code", {}, line),
    aside: `${spot.pack ? `${spot.pack}: ` : ""}${spot.path}, line ${spot.line}`,
  }));
  await jumpBy(studio, "Where this name is used", entries);
}

/** @type {Command} */
export async function showOutline(studio, file) {
  const headings = await studio.lanes.typing.ask("writing.outline", file);
  if (!headings.length)
    return void notify("This file has no facts, rules or tables yet. Insert has some to start from.");
  const entries = headings.map(({ keyword, name, line, is_inner }) => ({
    where: { ...file, line },
    label: element(
      "span",
      { class: is_inner && "inner" },
      element("span", { class: "soft" }, keyword),
      " ",
      element("b", {}, name),
    ),
    aside: `line ${line}`,
  }));
  await jumpBy(studio, `What is in ${file.path}`, entries);
}

/**
 * Typing narrows the list, and Enter takes the first that is left.
 * @param {Studio} studio
 * @param {string} title
 * @param {{where: Whereabouts, label: Child, aside: string}[]} entries
 */
async function jumpBy({ signals }, title, entries) {
  const keys = entries.map(({ where, label, aside }) => {
    const jump = () => {
      list.closest("dialog")?.close();
      signals.tell("open", where);
    };
    return button([label, element("small", { class: "soft" }, aside)], jump, { class: "quiet" });
  });
  const list = element("div", { class: "jumps" }, keys);
  const field = element("input", {
    ...AS_TYPED,
    "aria-label": "Narrow the list",
    placeholder: "Type to narrow the list",
  });
  field.addEventListener("input", () => {
    for (const key of keys)
      key.hidden = !key.textContent?.toLowerCase().includes(field.value.trim().toLowerCase());
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    keys.find((key) => !key.hidden)?.click();
  });
  keys[0].autofocus = matchMedia("(pointer: coarse)").matches;
  await choose(title, [field, list], []);
}
