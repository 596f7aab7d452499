// The open bot's files. Every part reads and changes them here.

import { Signals } from "../shell/signals.js";
import { Journal } from "./journal.js";
import { Keeper } from "./keeper.js";
import { MANIFEST } from "./names.js";
import { Neighbours } from "./neighbours.js";
import { areSame, edited, isUnread, readVersion } from "./versions.js";

/** @import { Lane } from "../shell/lane.js" */
/** @import { Change, Content, Files, Place, Shelf, Step, Version, Versions } from "./types.js" */

const LOOKS_EVERY = 1000;
/** Neighbours are looked at only on every so many looks. */
const SELDOM = 4;

export class Project {
  /** @type {Signals<{changed: Change}>} */
  signals = new Signals();
  /** It is replaced at each change, so one that is held stays as it was. @type {Files} */
  files = new Map();
  #shelf;
  #lane;
  #journal;
  #neighbours;

  /**
   * Use `Project.open`.
   * @param {Shelf} shelf
   * @param {Place} place
   * @param {string} folder
   * @param {Lane} lane
   */
  constructor(shelf, place, folder, lane) {
    this.folder = folder;
    this.place = place;
    this.#shelf = shelf;
    this.#lane = lane;
    this.#journal = new Journal(place.identity, folder);
    this.#neighbours = new Neighbours(shelf, folder);
    this.keeper = new Keeper(shelf, folder, lane, this.#journal);
    this.keeper.signals.on("arrived", ({ paths, renamed }) => this.#tell(paths, this.keeper, renamed));
  }

  /**
   * @param {Shelf} shelf
   * @param {string} folder
   * @param {AbortSignal} closed
   * @param {Lane} lane It reads text that is not UTF-8.
   */
  static async open(shelf, folder, closed, lane) {
    const project = new Project(shelf, await shelf.place(), folder, lane);
    await project.keeper.sync({ looks: true });
    if (project.keeper.failure) {
      project.#journal.close();
      throw project.keeper.failure;
    }
    await project.#inherit();
    await project.#follow();
    project.#watch(closed);
    return project;
  }

  /** The bots on the shelf that it extends or uses, by folder. */
  get neighbours() {
    return this.#neighbours.bots;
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
  change(changes, { by, label } = {}) {
    /** @type {Versions} */
    const versions = new Map();
    for (const [written, content] of changes) {
      const path = written.normalize();
      const before = this.keeper.held.get(path) ?? null;
      if (content === (before?.content ?? null)) continue;
      versions.set(path, content === null ? null : edited(path, content, before));
    }
    this.put(versions, { by, label });
  }

  /**
   * As `change`, with files exactly as they were once saved.
   * @param {Versions} versions
   * @param {{by?: unknown, label?: string, renamed?: Map<string, string>}} about
   */
  put(versions, { by, label, renamed } = {}) {
    const changes = new Map(
      [...versions].filter(([path, one]) => !areSame(one, this.keeper.held.get(path) ?? null)),
    );
    if (!changes.size) return;
    this.keeper.put(changes, label);
    this.#tell([...changes.keys()], by, renamed);
    for (const [path, version] of changes) if (version && isUnread(path, version)) this.#read(path, version);
  }

  /**
   * Rules that name the file by its whole path follow it.
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    const version = this.keeper.held.get(from);
    if (!version) return;
    const versions = new Map().set(from, null).set(to, version);
    for (const [path, rules] of this.keeper.held) {
      const text = this.text(path);
      if (!text || !path.endsWith(".rules") || path === from) continue;
      const followed = text.split(`"${from}"`).join(`"${to}"`).split(`"${from}#`).join(`"${to}#`);
      if (followed !== text) versions.set(path, edited(path, followed, rules));
    }
    this.put(versions, { label: `Renamed ${from} to ${to}`, renamed: new Map([[from, to]]) });
  }

  /**
   * Makes a step of the bot as it now is, which `marked` finds again.
   * @param {string} mark
   * @param {string} label
   */
  async mark(mark, label) {
    this.keeper.put(new Map(), label || mark, mark);
    await this.keeper.sync();
  }

  /**
   * The bot as it was when it was last given this mark.
   * @param {string} mark
   * @returns {Promise<{when: number, label: string, files: Files} | null>}
   */
  async marked(mark) {
    const step = (await this.steps()).findLast((step) => step.mark === mark);
    return step
      ? { when: step.when, label: step.label, files: contentsOf(await this.versionsAt(step)) }
      : null;
  }

  /** The oldest first. */
  async steps() {
    await this.keeper.sync();
    return this.#shelf.steps(this.folder);
  }

  /**
   * Of these paths, those that the bot had at that step.
   * @param {Step} step
   * @param {string[]} paths
   */
  async versionsAt(step, paths = [...step.files.keys()]) {
    const entries = [...step.files].filter(([path]) => paths.includes(path));
    const contents = await this.#shelf.contents(
      this.folder,
      entries.map(([, { tag }]) => tag),
    );
    /** @type {Map<string, Version>} */
    const versions = new Map();
    for (const [at, [path]] of entries.entries())
      versions.set(path, await readVersion(this.#lane, path, contents[at]));
    return versions;
  }

  /**
   * @param {string[]} paths
   * @param {unknown} by
   * @param {Map<string, string>} renamed
   */
  #tell(paths, by, renamed = new Map()) {
    if (!paths.length) return;
    this.files = contentsOf(this.keeper.held);
    this.signals.tell("changed", { paths, by, renamed });
  }

  /**
   * @param {string} path
   * @param {Version} unread
   */
  async #read(path, unread) {
    const version = await readVersion(this.#lane, path, unread.bytes);
    if (isUnread(path, version) || this.keeper.held.get(path) !== unread) return;
    this.keeper.put(new Map([[path, version]]));
    this.#tell([path], this.keeper);
  }

  #inherit() {
    return this.#journal.inherit((edits) => this.keeper.adopt(edits));
  }

  async #follow() {
    const hasChanged = await this.#neighbours.follow(this.text(MANIFEST) ?? "").catch(() => false);
    if (hasChanged) this.signals.tell("changed", { paths: [], by: this.keeper, renamed: new Map() });
  }

  /** Once the bot is closed, this goes on until its last edits are safe. @param {AbortSignal} closed */
  async #watch(closed) {
    const { keeper } = this;
    const done = new AbortController();
    let [wake, isManifestChanged] = [() => {}, false];
    /** @param {BeforeUnloadEvent} event */
    const warn = (event) => {
      const isStuck = keeper.failure || keeper.conflicts.size || keeper.refused.size;
      if (keeper.unsaved.length && (isStuck || !keeper.isJournalled)) event.preventDefault();
    };
    addEventListener("beforeunload", warn, { signal: done.signal });
    for (const name of ["focus", "visibilitychange"])
      addEventListener(name, () => wake(), { signal: done.signal });
    // The designer may be back from closing the program that had a file locked.
    addEventListener("focus", () => keeper.refused.size && keeper.retry(), { signal: closed });
    closed.addEventListener("abort", () => wake());
    this.signals.on("changed", ({ paths }) => {
      isManifestChanged ||= paths.includes(MANIFEST);
    });
    for (let count = 1; !closed.aborted || !keeper.isJournalled; count++) {
      await new Promise((resolve) => {
        wake = () => resolve(null);
        setTimeout(resolve, LOOKS_EVERY);
      });
      if (document.hidden && !keeper.unsaved.length) continue;
      await keeper.sync({ looks: !closed.aborted });
      if (closed.aborted) continue;
      await this.#inherit();
      if (!isManifestChanged && count % SELDOM) continue;
      isManifestChanged = false;
      await this.#follow();
    }
    await keeper.sync();
    done.abort();
    this.#journal.close();
  }
}

/** @param {Map<string, Version>} versions */
const contentsOf = (versions) => new Map([...versions].map(([path, { content }]) => [path, content]));
