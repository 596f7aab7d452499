// A turn or a case becomes an example in the bot's own files.

import { element } from "play/dom.js";
import { askForWords, choose, notify } from "../shell/dialogs.js";
import { failure } from "../shell/work.js";

/** @import { NewExample } from "../declarations/trying.js" */
/** @import { Content } from "../keeping/types.js" */
/** @import { Studio } from "../types.js" */

const LABEL = "An example makes sure that the bot goes on doing this. Give it a name:";

/**
 * @param {Studio} studio
 * @param {string} heading
 * @param {string} value The name to suggest.
 * @param {(title: string) => Promise<NewExample>} write
 */
export async function keepAsExample(studio, heading, value, write) {
  const title = await askForWords(heading, LABEL, "Keep it", { value });
  if (!title) return;
  const done = notify("Writing the example…");
  try {
    add(studio, title, await write(title).finally(done));
  } catch (error) {
    const why = element("div", {}, failure(studio, error));
    if (await choose("It has not been kept", why, ["Try again"]))
      await keepAsExample(studio, heading, title, write);
  }
}

/**
 * @param {Studio} studio
 * @param {string} title
 * @param {NewExample} example
 */
function add({ project, signals, closed }, title, { path, text, files, fails }) {
  if (closed.aborted) return;
  const earlier = project.files.get(path) ?? "";
  if (typeof earlier !== "string")
    throw new Error(`\`${path}\` cannot be added to, as it is not plain text.`);
  const before = earlier.trim() ? `${earlier.trimEnd()}\n\n` : "";
  /** @type {[string, Content][]} */
  const changes = [...Object.entries(files), [path, before + text]];
  project.change(changes, { label: `Kept the example “${title}”` });
  const line = before.split("\n").length;
  signals.tell("open", { path, line, end_line: line + text.trimEnd().split("\n").length - 1 });
  notify(
    fails ? `Kept in ${path}. It will fail until this is mended: ${fails}` : `Kept in ${path}. It passes.`,
  );
}
