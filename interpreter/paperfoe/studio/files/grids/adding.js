// Files that are dropped or picked. Rules and pictures are added, and the rest are offered for importing.

import { packed } from "../keeping/content.js";
import { isLone } from "../keeping/file-actions.js";
import { openZip } from "../publishing/receiving.js";
import { complain } from "../shell/dialogs.js";
import { offerImport } from "./importing.js";
import { addAsTheyAre } from "./storing.js";

/** @import { FileContent } from "../declarations/messages.js" */
/** @import { Studio } from "../types.js" */

const AS_IT_IS = /\.(rules|png|jpe?g|webp|svg)$|^(pack\.yaml|readme\.md|aid\.md)$/i;
const ZIP = /\.zip$/i;
/** Python has the true limit. This keeps a film that was dropped by mistake from filling the memory first. */
const LARGEST = 100e6;

/**
 * Pictures come first, so that cards that are imported along with them find them.
 * @param {Studio} studio
 * @param {File[]} files
 */
export async function addFiles(studio, files) {
  if (isLone(studio))
    throw new Error("These rules need a folder of their own before they can have more files.");
  /** @type {Record<string, FileContent>[]} */
  const [plain, others] = [{}, {}];
  for (const file of files.filter(({ name }) => !ZIP.test(name))) {
    const content = await contentOf(file).catch(complain);
    if (content) (AS_IT_IS.test(file.name) ? plain : others)[file.name] = content;
  }
  await addAsTheyAre(studio, plain);
  if (Object.keys(others).length) await offerImport(studio, others);
  const zip = files.find(({ name }) => ZIP.test(name));
  const folder = zip && (await openZip(studio.form, studio.lanes, zip));
  if (folder) location.hash = String(new URLSearchParams({ bot: folder }));
}

/** The editor would otherwise put a dropped file's text into its own. @param {Studio} studio */
export function heedDrops(studio) {
  const options = { capture: true, signal: studio.closed };
  /** @param {boolean} isOver */
  const show = (isOver) => document.getElementById("workbench")?.classList.toggle("dropping", isOver);
  /** @param {DragEvent} event */
  function heed(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const isFree = !document.querySelector("dialog[open]");
    show(isFree && event.type === "dragover");
    if (isFree && event.type === "drop") addFiles(studio, [...event.dataTransfer.files]).catch(complain);
  }
  addEventListener("dragover", heed, options);
  addEventListener("drop", heed, options);
  addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || show(false), options);
}

/** @param {File} file */
async function contentOf(file) {
  if (file.size > LARGEST) throw new Error(`\`${file.name}\` is far too large for a bot.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`\`${file.name}\` could not be read. If it is a folder, drop the files that are in it.`);
  });
  return packed(new Uint8Array(bytes));
}
