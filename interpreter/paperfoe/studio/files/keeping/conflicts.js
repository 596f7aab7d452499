// The designer chooses between two versions of a file. The other goes into the history.

import { message } from "play/dom.js";
import { choose, notify } from "../shell/dialogs.js";
import { sideBySide } from "./comparing.js";

/** @import { Project } from "./project.js" */

const [OURS, THEIRS] = ["Keep mine", "Keep the other"];

/** One after another, until none is left or the designer cancels. @param {Project} project */
export async function settleConflicts({ keeper, place }) {
  const elsewhere = place.path ? "in another program or tab" : "in another tab";
  while (keeper.conflicts.size) {
    const [path] = keeper.conflicts.keys();
    const [ours, theirs] = [keeper.held.get(path) ?? null, keeper.shelved(path)];
    const closing = new AbortController();
    const sides = sideBySide(
      path,
      { label: "Mine, on this page", version: ours },
      { label: `The other, ${elsewhere.replace("in", "from")}`, version: theirs },
      closing.signal,
    );
    const words = `The same part was changed here and ${elsewhere}. The version that you do not keep goes into History.`;
    const choice = await choose(`Two versions of ${path}`, [message(words), sides], [OURS, THEIRS]);
    closing.abort();
    if (!choice) return;
    await keeper.choose(path, choice === OURS, [ours, theirs]);
    if (keeper.conflicts.has(path)) notify(`\`${path}\` has changed again, so please look once more.`);
  }
}
