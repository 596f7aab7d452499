// Renaming and tidying.

import { counted, element, message } from "play/dom.js";
import { choose, complain, notify } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";
import { AS_TYPED } from "./finding.js";
import { placeOf } from "./places.js";
import { replace } from "./replacing.js";

/** @import { Trouble } from "../declarations/messages.js" */
/** @import { Files } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */
/** @import { Command } from "./types.js" */

/** @param {Trouble} trouble */
export const wordsOf = ({ message, hint }) => (hint ? `${message} ${hint}` : message);

/** If the new name is refused, it asks again and says why. @type {Command} */
export async function renameName(studio, { path }, { state }) {
  const { project, lanes } = studio;
  const { files } = project;
  const at = { path, ...placeOf(state.doc, state.selection.main.head) };
  const old = await lanes.typing.ask("writing.name_to_change", at);
  let [typed, refusal] = [old, ""];
  for (;;) {
    typed = (await askForName(old, typed, refusal)) ?? old;
    if (typed === old) return;
    try {
      const { replacements, warnings } = await lanes.typing.ask("writing.rename", { ...at, new: typed });
      const paths = replace(studio, files, replacements, `Renamed ${old} to ${typed}`);
      const where = `${counted(replacements.length, "place")} in ${counted(paths.length, "file")}`;
      const words = [`\`${old}\` is now \`${typed}\`, at ${where}.`, ...warnings.map(wordsOf)].join(" ");
      return offerUndo(studio, words, paths, files);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = wordsOf(error.troubles[0]);
    }
  }
}

/**
 * @param {string} old
 * @param {string} value
 * @param {string} refusal
 */
async function askForName(old, value, refusal) {
  const field = element("input", { ...AS_TYPED, value, required: true, autofocus: true });
  const why = refusal && message(refusal, { class: "bad", role: "alert" });
  const choosing = choose(
    `Rename ${old}`,
    [element("label", {}, "Its new name, in all the bot's files", field), why],
    ["Rename"],
  );
  field.select();
  return (await choosing) && field.value.trim();
}

/**
 * The text's own Undo would take back only the open file's share. The offer ends with the next change.
 * @param {Studio} studio
 * @param {string} words
 * @param {string[]} paths
 * @param {Files} before
 */
function offerUndo({ project, closed }, words, paths, before) {
  const undo = () => project.change(paths.map((path) => [path, before.get(path) ?? null]));
  const close = notify(words, { buttons: { "Undo the renaming": undo } });
  const over = new AbortController();
  const ended = AbortSignal.any([over.signal, closed]);
  ended.addEventListener("abort", close);
  project.signals.on("changed", () => over.abort(), ended);
}

/** @type {Command} */
export async function tidy({ project, lanes }, { path }) {
  const before = project.text(path);
  const tidied = await lanes.typing.ask("writing.tidied", { path });
  if (project.text(path) !== before)
    return complain("The text changed while it was being tidied. Please try again.");
  if (tidied === before) notify("This file is tidy already.");
  project.change([[path, tidied]]);
}
