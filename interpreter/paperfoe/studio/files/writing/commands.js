// All that can be done with the open file. Each has a button, and may have a key as well.

import { startCompletion } from "@codemirror/autocomplete";
import { indentLess, indentMore, redo, toggleComment, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { complain } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";
import { explainName, goToDeclaration, showOutline, showUses } from "./looking-up.js";
import { insertRecipe } from "./recipes.js";
import { renameName, tidy, wordsOf } from "./rewriting.js";

/** @import { EditorView } from "@codemirror/view" */
/** @import { Studio } from "../types.js" */
/** @import { Command, OpenFile } from "./types.js" */

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {Command} run
 * @property {string} [key] As CodeMirror names it.
 * @property {"bar" | "name" | "lines"} place The bar, or a part of its menu.
 * @property {boolean} [inAnyFile] Otherwise it is only for rule files.
 * @property {boolean} [onlyReads] Otherwise it is only for the bot's own files.
 * @property {boolean} [isBound] Whether CodeMirror has the key already.
 */

/** @param {(view: EditorView) => unknown} command @returns {Command} */
const inText = (command) => async (_studio, _file, view) => {
  view.focus();
  command(view);
};

/** @param {(view: EditorView) => unknown} command @returns {Command} */
const onText = (command) => async (_studio, _file, view) => void command(view);

/** @type {Offer[]} */
const OFFERS = [
  { label: "Undo", run: onText(undo), key: "Mod-z", place: "bar", inAnyFile: true, isBound: true },
  { label: "Redo", run: onText(redo), place: "bar", inAnyFile: true },
  { label: "Insert", run: insertRecipe, place: "bar" },
  { label: "Outline", run: showOutline, key: "Mod-Shift-o", place: "bar", onlyReads: true },
  {
    label: "Find",
    run: onText(openSearchPanel),
    key: "Mod-f",
    place: "bar",
    inAnyFile: true,
    onlyReads: true,
    isBound: true,
  },
  { label: "Tidy", run: tidy, key: "Mod-Shift-f", place: "bar" },
  { label: "Explain it", run: explainName, key: "F1", place: "name", onlyReads: true },
  { label: "Go to where it is declared", run: goToDeclaration, key: "F12", place: "name", onlyReads: true },
  { label: "Show where it is used", run: showUses, key: "Shift-F12", place: "name", onlyReads: true },
  { label: "Rename it everywhere", run: renameName, key: "F2", place: "name" },
  {
    label: "Suggest what comes next",
    run: inText(startCompletion),
    key: "Ctrl-Space",
    place: "lines",
    isBound: true,
  },
  { label: "Indent", run: inText(indentMore), key: "Tab", place: "lines", isBound: true },
  { label: "Indent less", run: inText(indentLess), key: "Shift-Tab", place: "lines", isBound: true },
  {
    label: "Turn into a comment, or back",
    run: inText(toggleComment),
    key: "Mod-/",
    place: "lines",
    isBound: true,
  },
];

/** @param {string} path */
export const isRuleFile = (path) => /\.rules$/i.test(path);

/**
 * Those that suit this file.
 * @param {Studio} studio
 * @param {OpenFile} file
 */
export function offersFor(studio, file) {
  const suits = (/** @type {Offer} */ offer) =>
    (offer.inAnyFile || isRuleFile(file.path)) && (offer.onlyReads || !file.pack);
  return OFFERS.filter(suits).map((offer) => ({
    ...offer,
    /** @param {EditorView} view */
    run(view) {
      offer.run(studio, file, view).catch((error) => {
        complain(error instanceof Refusal ? wordsOf(error.troubles[0]) : error);
      });
      return true;
    },
  }));
}
