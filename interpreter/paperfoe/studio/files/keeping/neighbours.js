// The bots on the shelf that the open one extends or uses, directly or not.

import { MANIFEST } from "./names.js";
import { valueIn } from "./shelf.js";
import { versionOf } from "./versions.js";

/** @import { Content, Files, Shelf } from "./types.js" */

export class Neighbours {
  /** By folder. It is replaced when any of them changes. @type {ReadonlyMap<string, Files>} */
  bots = new Map();
  /** @type {Map<string, Map<string, string>>} */
  #tags = new Map();
  #shelf;
  #folder;

  /**
   * @param {Shelf} shelf
   * @param {string} folder The open bot's.
   */
  constructor(shelf, folder) {
    this.#shelf = shelf;
    this.#folder = folder;
  }

  /**
   * Resolves to whether they have changed.
   * @param {string} manifest The open bot's.
   */
  async follow(manifest) {
    const wanted = namesIn(manifest);
    const shelved = wanted.size
      ? (await this.#shelf.list()).filter(({ folder }) => folder !== this.#folder)
      : [];
    /** @type {Map<string, Files>} */
    const bots = new Map();
    const tags = new Map();
    for (const name of wanted) {
      const copies = shelved.filter((bot) => bot.name === name && name !== valueIn(manifest, "name"));
      const bot = copies.find(({ folder }) => folder === name) ?? copies[0];
      const read = bot && (await this.#read(bot.folder));
      if (!read) continue;
      bots.set(bot.folder, read.files);
      tags.set(bot.folder, read.tags);
      for (const further of namesIn(read.files.get(MANIFEST))) wanted.add(further);
    }
    if (bots.size === this.bots.size && [...bots].every(([folder, files]) => files === this.bots.get(folder)))
      return false;
    [this.bots, this.#tags] = [bots, tags];
    return true;
  }

  /** @param {string} folder */
  async #read(folder) {
    const [before, tags] = [this.bots.get(folder), new Map(this.#tags.get(folder))];
    const { changes } = await this.#shelf.look(folder, tags, false);
    if (before && !changes.size) return { files: before, tags };
    const files = new Map(before);
    for (const [path, file] of changes) {
      if (file) {
        files.set(path, versionOf(path, file.bytes).content);
        tags.set(path, file.tag);
      } else {
        files.delete(path);
        tags.delete(path);
      }
    }
    return { files, tags };
  }
}

/**
 * Every word under `extends` and `uses`. That is enough to pick bots by, and works while a line is half typed.
 * @param {Content | undefined} manifest
 */
function namesIn(manifest) {
  const text = typeof manifest === "string" ? manifest.replace(/(^|\s)#.*/g, "$1") : "";
  const entries = text.match(/(^|[{,]\s*|^\s*")(extends|uses)"? *:.*(\n([ \t-].*)?$)*/gm) ?? [];
  return new Set(entries.join(" ").match(/[\w-]+/g));
}
