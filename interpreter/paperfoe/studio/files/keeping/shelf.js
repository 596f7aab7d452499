// What the two shelves have in common.

import { notify } from "../shell/dialogs.js";
import { isLitter, MANIFEST, nameFault } from "./names.js";
import { asBytes, versionOf } from "./versions.js";

/** @import { Bytes, Files, Shelf, Store } from "./types.js" */

const MOST_NAMED = 5;

/** The bot is no longer on the shelf. */
export class Gone extends Error {}

/** The server on this computer has stopped. */
export class Unreachable extends Error {}

/**
 * @param {Store} store
 * @returns {Shelf}
 */
export const shelfOf = (store) => ({
  ...store,

  async list() {
    const bots = (await store.bots()).map(({ folder, manifest, changed }) => {
      const name = valueIn(manifest, "name") || folder;
      return { folder, name, title: valueIn(manifest, "title") || name, changed };
    });
    return bots.sort((one, other) => other.changed - one.changed);
  },

  async read(folder) {
    const { changes } = await store.look(folder, new Map(), false);
    return new Map(
      [...changes].flatMap(([path, file]) => (file ? [[path, versionOf(path, file.bytes).content]] : [])),
    );
  },

  create(folder, files) {
    const kept = allowed(files);
    const words = folder.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? ["my-bot"];
    if (!kept.has(MANIFEST))
      kept.set(MANIFEST, asBytes(`format: 1\nname: ${words.join("-")}\nversion: 0.1.0\n`));
    return store.add(folder, kept);
  },
});

/**
 * Enough to list a bot by, even if its manifest has a mistake or Python has not started.
 * @param {string} manifest
 * @param {string} key
 */
export function valueIn(manifest, key) {
  const written = manifest.match(new RegExp(`^\ufeff?${key} *: *(.*)`, "m"))?.[1].trim() ?? "";
  const quoted = written.match(/^"((?:[^"\\]|\\.)*)"|^'((?:[^']|'')*)'/);
  if (quoted) return quoted[1]?.replace(/\\(["\\])/g, "$1") ?? quoted[2].replaceAll("''", "'");
  return written.replace(/(^|\s+)#.*|^[|>].*/, "");
}

/** @param {Files} files */
function allowed(files) {
  /** @type {Map<string, Bytes>} */
  const kept = new Map();
  const leftOut = [];
  for (const [written, content] of files) {
    const path = written.normalize();
    if (!nameFault(path, kept.keys())) kept.set(path, asBytes(content));
    else if (!isLitter(path)) leftOut.push(`\`${path}\``);
  }
  const named = leftOut.slice(0, MOST_NAMED).join(", ") + (leftOut.length > MOST_NAMED ? " and more" : "");
  if (named) notify(`Left out, as a bot cannot have a file of that kind or name: ${named}.`, { isBad: true });
  return kept;
}
