// Makes the changes that Python has worked out, for a fix or a new name.

import { ChangeSet } from "@codemirror/state";
import { docOf, rangeOf } from "./places.js";

/** @import { Replacement } from "../declarations/writing.js" */
/** @import { Files } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */

const MOVED_ON = "The text has changed in the meantime, so nothing was done. Please try again.";

/**
 * It changes all the files or none, and gives their paths. It throws in words for the designer.
 * @param {Studio} studio
 * @param {Files} files As they were when the changes were worked out.
 * @param {Replacement[]} replacements
 * @param {string} [label] For the history.
 */
export function replace({ project }, files, replacements, label) {
  const paths = [...new Set(replacements.map(({ spot }) => spot.path))];
  const texts = paths.map((path) => {
    const text = files.get(path);
    if (text !== project.files.get(path)) throw new Error(MOVED_ON);
    if (typeof text !== "string")
      throw new Error(`\`${path}\` cannot be changed from here, so nothing was done.`);
    const doc = docOf(text);
    const own = replacements.filter(({ spot }) => spot.path === path);
    const changes = ChangeSet.of(
      own.map(({ spot, text }) => ({ ...rangeOf(doc, spot), insert: text })),
      doc.length,
    );
    return /** @type {[string, string]} */ ([path, changes.apply(doc).toString()]);
  });
  project.change(texts, { label });
  return paths;
}
