// Keeps the page's files and the shelf's alike. A save says which version it replaces, and the shelf turns it
// down if that is no longer there. So nothing is overwritten unseen, however many tabs and editors are at work.

import { Signals } from "../shell/signals.js";
import { reconciled } from "./merging.js";
import { unwanted } from "./thinning.js";
import { areSame, readVersion } from "./versions.js";

/** @import { Lane } from "../shell/lane.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Bytes, Edit, Shelf, Version, Versions } from "./types.js" */
/** @typedef {{changes: Versions, label: string, mark: string}} Batch */

const SAVES_AFTER = 200;
/** Typing goes into one step of the history, until it has paused or gone on for this long, or cuts this much. */
const STEP = { pause: 60_000, length: 300_000, cut: 200 };
const TRIES = 3;

export class Keeper {
  /**
   * `arrived` has changes that were not made on this page. `spared` has a path that was removed on one side and
   * edited on the other.
   * @type {Signals<{arrived: {paths: string[], renamed: Map<string, string>}, spared: string, state: null, stepped: null}>}
   */
  signals = new Signals();
  /** What the page shows. @type {Map<string, Version>} */
  held = new Map();
  /** The base of each edit that clashes with the shelf's version. Those are not saved. @type {Versions} */
  conflicts = new Map();
  /** Why the shelf will not take each of these. @type {Map<string, string>} */
  refused = new Map();
  /** Why the shelf cannot be reached or written to. @type {Error | null} */
  failure = null;
  /** Whether all that is unsaved would outlive the tab. */
  isJournalled = true;
  /** @type {string[]} */
  leftOut = [];
  unrecorded = "";

  /** What the shelf was last known to hold. @type {Map<string, Version>} */
  #shelved = new Map();
  /** @type {Map<string, string>} */
  #tags = new Map();
  /** The last save, if it is not known to have arrived. @type {Versions} */
  #sent = new Map();
  /** @type {Batch[]} */
  #queue = [];
  /** @type {Promise<unknown>} */
  #turns = Promise.resolve();
  #timer = 0;
  #step = { when: 0, began: 0, touched: 0 };
  #shelf;
  #folder;
  #lane;
  #journal;

  /**
   * @param {Shelf} shelf
   * @param {string} folder
   * @param {Lane} lane
   * @param {Journal} journal
   */
  constructor(shelf, folder, lane, journal) {
    this.#shelf = shelf;
    this.#folder = folder;
    this.#lane = lane;
    this.#journal = journal;
  }

  /** @returns {Edit[]} */
  get unsaved() {
    const paths = new Set([...this.held.keys(), ...this.#shelved.keys(), ...this.#sent.keys()]);
    return [...paths]
      .map((path) => this.#edit(path))
      .filter(({ base, sent, now }) => now !== base || now !== sent);
  }

  /** @param {string} path */
  shelved(path) {
    return this.#shelved.get(path) ?? null;
  }

  /**
   * With a label, it is a step of its own.
   * @param {Versions} changes
   */
  put(changes, label = "", mark = "") {
    for (const [path, version] of changes) {
      setOrDelete(this.held, path, version);
      this.refused.delete(path);
    }
    this.#enqueue(changes, label, mark);
    this.#note();
    this.#timer ||= setTimeout(() => this.sync(), label ? 0 : SAVES_AFTER);
  }

  /** Saves what is waiting. It never rejects: `failure` says how it went. */
  sync({ looks = false } = {}) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    return this.#inTurn(async () => {
      try {
        // After a failure, nobody knows if the last save arrived.
        if (looks || this.failure) await this.#look();
        for (let left = this.#queue.length * TRIES; left && this.#queue.length; left--)
          await this.#saveNext();
        this.failure = null;
      } catch (error) {
        this.failure = error instanceof Error ? error : new Error(String(error));
      }
      this.#note();
    });
  }

  retry() {
    this.#enqueue(new Map([...this.refused.keys()].map((path) => [path, this.held.get(path) ?? null])));
    this.refused.clear();
    return this.sync({ looks: true });
  }

  /**
   * Takes over edits that were made in another tab, unless those files have unsaved edits here too.
   * @param {Edit<Bytes>[]} edits
   * @returns {Promise<boolean>} Whether they are now safe.
   */
  async adopt(edits) {
    /** @type {Edit[]} */
    const read = [];
    for (const { path, ...all } of edits) {
      const [base, sent, now] = await Promise.all(
        [all.base, all.sent, all.now].map((bytes) => this.#read(path, bytes)),
      );
      read.push({ path, base, sent, now });
    }
    await this.sync({ looks: true });
    const isTaken = await this.#inTurn(async () => {
      if (this.unsaved.some(({ path }) => read.some((edit) => edit.path === path))) return false;
      for (const edit of read) this.#settle(edit);
      this.signals.tell("arrived", { paths: read.map(({ path }) => path), renamed: new Map() });
      this.#note();
      return true;
    });
    if (isTaken && !this.isJournalled) await this.sync();
    return isTaken && this.isJournalled;
  }

  /**
   * Ends a conflict. The version that is not chosen goes into the history first, or else this rejects.
   * @param {string} path
   * @param {boolean} keepsOurs
   * @param {[Version | null, Version | null]} seen Ours and theirs. If either has changed since, nothing is done.
   */
  choose(path, keepsOurs, [ours, theirs]) {
    return this.#inTurn(async () => {
      const isAsSeen = () => this.#edit(path).now === ours && this.shelved(path) === theirs;
      if (!isAsSeen()) return;
      const aside = new Map([[path, (keepsOurs ? theirs : ours)?.bytes ?? null]]);
      await this.#shelf.setAside(
        this.#folder,
        aside,
        `Set aside ${keepsOurs ? "the other" : "your"} version of ${path}`,
      );
      if (!isAsSeen()) return;
      this.conflicts.delete(path);
      this.put(new Map([[path, keepsOurs ? ours : theirs]]), keepsOurs ? `Kept your version of ${path}` : "");
      this.signals.tell("arrived", { paths: keepsOurs ? [] : [path], renamed: new Map() });
      this.signals.tell("stepped", null);
    });
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} job
   */
  #inTurn(job) {
    const turn = this.#turns.then(job);
    this.#turns = turn.catch(() => {});
    return turn;
  }

  /**
   * @param {string} path
   * @returns {Edit}
   */
  #edit(path) {
    const base = (this.conflicts.has(path) ? this.conflicts : this.#shelved).get(path) ?? null;
    const sent = this.#sent.has(path) ? (this.#sent.get(path) ?? null) : base;
    return { path, base, sent, now: this.held.get(path) ?? null };
  }

  #note() {
    this.isJournalled = this.#journal.hold(this.unsaved);
    this.signals.tell("state", null);
  }

  /** @param {Versions} changes */
  #enqueue(changes, label = "", mark = "") {
    const last = this.#queue.at(-1);
    if (!last || last.label || label) this.#queue.push({ changes: new Map(changes), label, mark });
    else for (const [path, version] of changes) last.changes.set(path, version);
  }

  /**
   * @param {string} path
   * @param {Bytes | null | undefined} bytes
   */
  async #read(path, bytes) {
    return bytes ? readVersion(this.#lane, path, bytes) : null;
  }

  async #look() {
    const { changes, leftOut, unrecorded } = await this.#shelf.look(this.#folder, this.#tags, true);
    Object.assign(this, { leftOut, unrecorded });
    /** @type {Versions} */
    const found = new Map();
    for (const [path, file] of changes) found.set(path, await this.#read(path, file?.bytes));
    // Nothing is awaited from here on, so no keystroke can come between.
    const before = new Map(this.held);
    const edits = new Map([...found.keys()].map((path) => [path, this.#edit(path)]));
    const renamed = renamings(edits, found);
    for (const [from, to] of renamed) {
      edits.set(to, { ...this.#edit(from), path: to });
      edits.set(from, { path: from, base: null, sent: null, now: null });
    }
    for (const [path, version] of found) {
      setOrDelete(this.#shelved, path, version);
      setOrDelete(this.#tags, path, changes.get(path)?.tag);
    }
    this.#sent = new Map();
    for (const edit of edits.values()) this.#settle(edit);
    const paths = [...found.keys()].filter(
      (path) => before.get(path)?.content !== this.held.get(path)?.content,
    );
    if (paths.length) this.signals.tell("arrived", { paths, renamed });
    if (found.size) await this.#stepped(true);
  }

  /** Brings an edit together with what the shelf now has. @param {Edit} edit */
  #settle(edit) {
    const { path, base, sent, now } = edit;
    const theirs = this.shelved(path);
    const version = reconciled(edit, theirs);
    for (const batch of this.#queue) batch.changes.delete(path);
    this.refused.delete(path);
    setOrDelete(this.held, path, version === undefined ? now : version);
    if (version === undefined) return void this.conflicts.set(path, base);
    this.conflicts.delete(path);
    if (version !== theirs) this.#enqueue(new Map([[path, version]]));
    const haveBothChanged = !areSame(base, now) && !areSame(base, theirs) && !areSame(sent, theirs);
    if (haveBothChanged && version && !(now && theirs)) this.signals.tell("spared", path);
  }

  async #saveNext() {
    const [batch] = this.#queue;
    const { label, mark } = batch;
    const changes = new Map(
      [...batch.changes].filter(([path]) => !this.conflicts.has(path) && !this.refused.has(path)),
    );
    if (!mark && [...changes].every(([path, version]) => areSame(version, this.shelved(path)))) {
      for (const [path, version] of changes) setOrDelete(this.#shelved, path, version);
      return void this.#queue.shift();
    }
    this.#sent = changes;
    this.#note();
    const replacing = label || this.#startsStep(changes) ? 0 : this.#step.when;
    const bytes = new Map([...changes].map(([path, version]) => [path, version?.bytes ?? null]));
    const saved = await this.#shelf.save(this.#folder, {
      changes: bytes,
      known: this.#tags,
      label,
      mark,
      replacing,
    });
    if ("refused" in saved) {
      for (const [path, words] of saved.refused) this.refused.set(path, words);
      return this.#look();
    }
    this.#sent = new Map();
    if ("isStale" in saved) return this.#look();
    for (const [path, version] of changes) {
      setOrDelete(this.#shelved, path, version);
      setOrDelete(this.#tags, path, saved.tags.get(path));
    }
    // What was typed meanwhile has joined this batch, and stays in it.
    for (const [path, version] of batch.changes)
      if (version === changes.get(path)) batch.changes.delete(path);
    if (label || !batch.changes.size) this.#queue.shift();
    this.unrecorded = saved.unrecorded;
    const now = Date.now();
    this.#step = { when: label ? 0 : saved.when, began: replacing ? this.#step.began : now, touched: now };
    this.#note();
    await this.#stepped(!replacing);
  }

  /** @param {Versions} changes */
  #startsStep(changes) {
    const now = Date.now();
    if (now - this.#step.touched > STEP.pause || now - this.#step.began > STEP.length) return true;
    return [...changes].some(([path, version]) => {
      const before = this.shelved(path)?.bytes.length ?? 0;
      return !version?.bytes.length || before - version.bytes.length > STEP.cut;
    });
  }

  /** @param {boolean} isNew */
  async #stepped(isNew) {
    if (isNew && !this.unrecorded) {
      const old = unwanted(await this.#shelf.steps(this.#folder), Date.now()).map(({ when }) => when);
      if (old.length) await this.#shelf.forget(this.#folder, old);
    }
    this.signals.tell("stepped", null);
  }
}

/**
 * A file that has gone, while one with the very same bytes has appeared.
 * @param {Map<string, Edit>} edits
 * @param {Versions} found
 */
function renamings(edits, found) {
  const appeared = new Set([...edits.values()].filter(({ base, sent, now }) => !base && !sent && !now));
  /** @type {Map<string, string>} */
  const renamed = new Map();
  for (const { path, base, now } of edits.values()) {
    if (found.get(path) || !base || !now) continue;
    const twin = [...appeared].find((other) => areSame(base, found.get(other.path) ?? null));
    if (twin && appeared.delete(twin)) renamed.set(path, twin.path);
  }
  return renamed;
}

/**
 * @template Value
 * @param {Map<string, Value>} map
 * @param {string} key
 * @param {Value | null | undefined} value
 */
function setOrDelete(map, key, value) {
  if (value == null) map.delete(key);
  else map.set(key, value);
}
