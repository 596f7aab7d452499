// The bots in the folder that the server was started on.

import { base64Of, unpacked } from "../keeping/content.js";
import { Gone, shelfOf, Unreachable } from "../keeping/shelf.js";
import { asBytes } from "../keeping/versions.js";

/** @import { FileContent } from "../declarations/messages.js" */
/** @import { Bytes } from "../keeping/types.js" */

const [OTHER_SHELF, GONE] = [409, 410];
/** A server that is paused, as Windows does when text is selected in its window, would never answer. */
const PATIENCE = 30_000;
/** Of the folder that this page was opened on. Another may be served from the same port later. */
let identity = "";

export const folderShelf = shelfOf({
  async place() {
    const place = await ask("place", {});
    identity ||= place.identity;
    return { ...place, identity };
  },
  bots: () => ask("list", {}),
  add: (folder, files) => ask("create", { folder, files: sendable(files) }),
  remove: (folder) => ask("remove", { folder }),

  async look(folder, known, isOpen) {
    const sight = await ask("look", { folder, known: Object.fromEntries(known), is_open: isOpen });
    /** @type {[string, {tag: string, content: FileContent} | null][]} */
    const files = Object.entries(sight.changes);
    const changes = new Map(
      files.map(([path, one]) => [path, one && { tag: one.tag, bytes: received(one.content) }]),
    );
    return { changes, leftOut: sight.left_out, unrecorded: sight.unrecorded };
  },

  async save(folder, { changes, known, ...step }) {
    const saved = await ask("save", {
      folder,
      changes: sendable(changes),
      known: Object.fromEntries(known),
      ...step,
    });
    if (saved.is_stale) return { isStale: true };
    if (saved.refused) return { refused: new Map(Object.entries(saved.refused)) };
    return { ...saved, tags: new Map(Object.entries(saved.tags)) };
  },

  setAside: (folder, changes, label) => ask("set-aside", { folder, changes: sendable(changes), label }),

  async steps(folder) {
    const steps = [];
    for (const step of await ask("steps", { folder }))
      steps.push({ ...step, files: new Map(Object.entries(step.files)) });
    return steps;
  },

  contents: async (folder, tags) => (await ask("contents", { folder, tags })).map(received),
  forget: (folder, times) => ask("forget", { folder, times }),
});

/** @param {Map<string, Bytes | null>} files */
const sendable = (files) =>
  Object.fromEntries([...files].map(([path, bytes]) => [path, bytes && { base64: base64Of(bytes) }]));

/** @param {FileContent} content */
const received = (content) => asBytes(unpacked(content));

/**
 * @param {string} name
 * @param {object} given
 */
async function ask(name, given) {
  if (name !== "place" && !identity) await folderShelf.place();
  const body = JSON.stringify(name === "place" ? given : { ...given, shelf: identity });
  const posting = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const lost = () =>
    Promise.reject(new Unreachable("paperfoe is not answering, so nothing can be saved in your folder."));
  const response = await fetch(`shelf/${name}`, { ...posting, signal: AbortSignal.timeout(PATIENCE) }).catch(
    lost,
  );
  const text = await response.text().catch(lost);
  if (response.ok) return JSON.parse(text);
  if (response.status === OTHER_SHELF)
    throw new Unreachable("paperfoe has been started again on another folder.");
  const isWorded = response.headers.get("Content-Type")?.startsWith("text/plain");
  const words = isWorded ? text : `paperfoe could not do that (${response.statusText}).`;
  throw response.status === GONE ? new Gone(words) : new Error(words);
}
