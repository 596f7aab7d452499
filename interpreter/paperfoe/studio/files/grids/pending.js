// An edit that Python has not yet made into text waits here, so that a reload does not lose it.

import { notify } from "../shell/dialogs.js";
import { Refusal } from "../shell/lane.js";

/** @import { Requests, Studio } from "../types.js" */
/** @typedef {Requests["grids.write"]["given"]} Edit */
/** @typedef {Requests["placing.place"]["given"]} Places */

/** @param {Studio} studio */
const prefixOf = ({ project }) => `paperfoe-grid:${project.folder}/`;

/** @type {(studio: Studio, path: string, edit: Edit | Places | null) => void} */
export function hold(studio, path, edit) {
  try {
    if (edit) localStorage.setItem(prefixOf(studio) + path, JSON.stringify(edit));
    else localStorage.removeItem(prefixOf(studio) + path);
  } catch {
    // With no room here, the edit still reaches the text in a moment.
  }
}

/** @type {(studio: Studio, places: Places | null) => void} */
export const holdPlaces = (studio, places) => hold(studio, "", places);

/** Makes the edits that were cut short when the page last closed. @param {Studio} studio */
export async function finishPending(studio) {
  const { project, closed } = studio;
  const held = Object.entries(localStorage).filter(([key]) => key.startsWith(prefixOf(studio)));
  for (const [key, json] of held) {
    /** @type {Edit | Places} */
    const edit = JSON.parse(json);
    let [files, texts] = [project.files, await textsAfter(studio, edit)];
    while (files !== project.files) [files, texts] = [project.files, await textsAfter(studio, edit)];
    if (closed.aborted) return;
    if (texts) project.change(Object.entries(texts));
    else if ("draft" in edit) tellOfLoss(edit.setting.path, edit.cells, edit.draft.cells);
    else notify("Your last move on the board could not be made, since the bot has changed.", { isBad: true });
    if (localStorage.getItem(key) === json) localStorage.removeItem(key);
  }
}

/** @type {(studio: Studio, edit: Edit | Places) => Promise<Record<string, string> | null>} */
async function textsAfter({ lanes }, edit) {
  try {
    if (!("draft" in edit)) return await lanes.typing.ask("placing.place", edit);
    return { [edit.setting.path]: (await lanes.typing.ask("grids.write", edit)).grid.text };
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * @param {string} path
 * @param {readonly (readonly string[])[]} before
 * @param {readonly (readonly string[])[]} wanted
 */
export function tellOfLoss(path, before, wanted) {
  const known = new Set(before.flat());
  const typed = wanted.flat().filter((text) => text && !known.has(text));
  const words = typed.length ? ` You had typed: ${typed.slice(0, 20).join("; ")}` : "";
  notify(`The table in ${path} was changed from somewhere else, so your last edit was not made.${words}`, {
    isBad: true,
  });
}
