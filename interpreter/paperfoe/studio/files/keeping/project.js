// The open bot's files. Every part reads and changes them here.

import { Signals } from "../shell/signals.js";

/** @import { Change, Content, Files, Shelf } from "./types.js" */

export class Project {
  /** @type {Signals<{changed: Change}>} */
  signals = new Signals();
  /** The bots on the shelf that it extends or uses, by folder. @type {ReadonlyMap<string, Files>} */
  neighbours = new Map();

  /**
   * @param {string} folder
   * @param {Files} files It is replaced at each change, so one that is held stays as it was.
   */
  constructor(folder, files) {
    this.folder = folder;
    this.files = files;
  }

  /**
   * @param {Shelf} shelf
   * @param {string} folder
   * @param {AbortSignal} _closed
   */
  static async open(shelf, folder, _closed) {
    return new Project(folder, await shelf.read(folder));
  }

  /** @param {string} path */
  text(path) {
    const content = this.files.get(path);
    return typeof content === "string" ? content : undefined;
  }

  /**
   * @param {Iterable<[string, Content | null]>} changes Null removes the file.
   * @param {{by?: unknown, label?: string}} about With a label, such as "Imported foes.csv", the change is a step of its own in the history.
   */
  change(changes, { by } = {}) {
    const files = new Map(this.files);
    const paths = [];
    for (const [path, content] of changes) {
      if (content === (files.get(path) ?? null)) continue;
      if (content === null) files.delete(path);
      else files.set(path, content);
      paths.push(path);
    }
    if (!paths.length) return;
    this.files = files;
    this.signals.tell("changed", { paths, by });
  }
}
