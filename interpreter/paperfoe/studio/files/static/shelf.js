// The bots that this browser holds, in IndexedDB. Each address has a database of its own, since many may share a host.
//
// Format 1, which is the database's version: `bots` has each bot's files by their tags, `steps` has its history,
// and `contents` the bytes of each tag. A save is one transaction, so it is kept whole or not at all.

import { MANIFEST } from "../keeping/names.js";
import { Gone, shelfOf } from "../keeping/shelf.js";

/** @import { Bytes } from "../keeping/types.js" */
/** @typedef {Record<string, {tag: string, size: number}>} Entries By path. */
/** @typedef {{folder: string, changed: number, files: Entries}} Bot */
/** @typedef {{folder: string, when: number, label: string, mark: string, files: Entries}} Step */
/** @typedef {Map<string, {tag: string, bytes: Bytes} | null>} Tagged */
/** @typedef {Record<keyof typeof STORES, IDBObjectStore>} Stores */

const PATH = new URL(".", location.href).pathname;
const FORMAT = 1;
const STORES = { bots: "folder", steps: ["folder", "when"], contents: ["folder", "tag"] };
/** @type {Record<string, string>} */
const REASONS = {
  QuotaExceededError: "This browser has no room left for the studio.",
  VersionError: "A newer studio has been opened in another tab. Reload this page.",
};
let hasAskedToPersist = false;

export const browserShelf = shelfOf({
  place: async () => ({ path: null, only: null, identity: PATH }),

  bots: () =>
    transact("readonly", async (stores) => {
      const bots = [];
      for (const { folder, changed, files } of /** @type {Bot[]} */ (await result(stores.bots.getAll()))) {
        const manifest = files[MANIFEST] && (await content(stores, folder, files[MANIFEST].tag));
        bots.push({ folder, changed, manifest: new TextDecoder().decode(manifest) });
      }
      return bots;
    }),

  async add(wanted, files) {
    const changes = await tagged(files);
    return transact("readwrite", async (stores) => {
      const taken = (await result(stores.bots.getAllKeys())).map((key) => String(key).toLowerCase());
      let folder = wanted;
      for (let number = 2; taken.includes(folder.toLowerCase()); number++) folder = `${wanted}-${number}`;
      const step = await record(stores, { folder, changed: 0, files: {} }, changes, "", "first");
      stores.bots.put({ folder, changed: step.when, files: step.files });
      return folder;
    });
  },

  remove: (folder) =>
    transact("readwrite", async (stores) => {
      stores.bots.delete(folder);
      stores.steps.delete(allOf(folder));
      stores.contents.delete(allOf(folder));
      return null;
    }),

  look: (folder, known) =>
    transact("readonly", async (stores) => {
      const files = new Map(Object.entries((await botIn(stores, folder)).files));
      /** @type {Tagged} */
      const changes = new Map();
      for (const path of known.keys()) if (!files.has(path)) changes.set(path, null);
      for (const [path, { tag }] of files)
        if (known.get(path) !== tag) changes.set(path, { tag, bytes: await content(stores, folder, tag) });
      return { changes, leftOut: [], unrecorded: "" };
    }),

  async save(folder, { changes, known, label, mark, replacing }) {
    const written = await tagged(changes);
    return transact("readwrite", async (stores) => {
      const bot = await botIn(stores, folder);
      const tags = tagsOf(bot.files);
      if ([...changes.keys()].some((path) => known.get(path) !== tags.get(path))) return { isStale: true };
      const { when, files } = await record(stores, bot, written, label, mark, replacing);
      stores.bots.put({ folder, changed: changes.size ? when : bot.changed, files });
      return { tags: tagsOf(files), when, unrecorded: "" };
    });
  },

  async setAside(folder, changes, label) {
    const written = await tagged(changes);
    return transact("readwrite", async (stores) =>
      record(stores, await botIn(stores, folder), written, label, "aside"),
    );
  },

  steps: (folder) =>
    transact("readonly", async (stores) =>
      (await stepsIn(stores, folder)).map((step) => ({
        ...step,
        files: new Map(Object.entries(step.files)),
      })),
    ),

  contents: (folder, tags) =>
    transact("readonly", (stores) => Promise.all(tags.map((tag) => content(stores, folder, tag)))),

  forget: (folder, times) =>
    transact("readwrite", async (stores) => drop(stores, folder, times, (await botIn(stores, folder)).files)),
});

/**
 * @param {Stores} stores
 * @param {Bot} bot
 * @param {Tagged} changes
 * @param {string} label
 * @param {string} mark
 * @returns {Promise<Step>}
 */
async function record(stores, { folder, files: before }, changes, label, mark, replacing = 0) {
  const entries = new Map(Object.entries(before));
  for (const [path, file] of changes) {
    if (file) stores.contents.put({ folder, ...file });
    if (file) entries.set(path, { tag: file.tag, size: file.bytes.length });
    else entries.delete(path);
  }
  const last = (await result(stores.steps.openCursor(allOf(folder), "prev")))?.value.when ?? 0;
  const step = {
    folder,
    when: Math.max(Date.now(), last + 1),
    label,
    mark,
    files: Object.fromEntries(entries),
  };
  stores.steps.put(step);
  if (last && last === replacing) await drop(stores, folder, [last], step.files);
  return step;
}

/**
 * Removes these steps, and the contents that no other step needs.
 * @param {Stores} stores
 * @param {string} folder
 * @param {number[]} times
 * @param {Entries} present
 */
async function drop(stores, folder, times, present) {
  for (const when of times) stores.steps.delete([folder, when]);
  const all = [present, ...(await stepsIn(stores, folder)).map(({ files }) => files)];
  const needed = new Set(all.flatMap((files) => Object.values(files).map(({ tag }) => tag)));
  for (const key of /** @type {string[][]} */ (await result(stores.contents.getAllKeys(allOf(folder)))))
    if (!needed.has(key[1])) stores.contents.delete(key);
}

/** Done before a transaction, which would end while it waited. @param {Map<string, Bytes | null>} files */
async function tagged(files) {
  /** @type {Tagged} */
  const all = new Map();
  for (const [path, bytes] of files) {
    // A page that is served without https has no digests, so there each version is stored by itself.
    const digest = bytes && (await crypto.subtle?.digest("SHA-256", bytes));
    const numbers = digest ? new Uint8Array(digest) : crypto.getRandomValues(new Uint8Array(32));
    const tag = [...numbers].map((number) => number.toString(16).padStart(2, "0")).join("");
    // IndexedDB would store the whole buffer that a view lies in.
    all.set(path, bytes && { tag, bytes: bytes.slice() });
  }
  return all;
}

/** @param {Entries} files */
const tagsOf = (files) => new Map(Object.entries(files).map(([path, { tag }]) => [path, tag]));

/** A list sorts after every number and text. @param {string} folder */
const allOf = (folder) => IDBKeyRange.bound([folder], [folder, []]);

/**
 * @param {Stores} stores
 * @param {string} folder
 * @returns {Promise<Step[]>}
 */
const stepsIn = (stores, folder) => result(stores.steps.getAll(allOf(folder)));

/**
 * @param {Stores} stores
 * @param {string} folder
 * @returns {Promise<Bot>}
 */
async function botIn(stores, folder) {
  const bot = await result(stores.bots.get(folder));
  if (!bot) throw new Gone(`This browser has no bot called \`${folder}\`. It may have been removed.`);
  return bot;
}

/**
 * @param {Stores} stores
 * @param {string} folder
 * @param {string} tag
 * @returns {Promise<Bytes>}
 */
async function content(stores, folder, tag) {
  const found = await result(stores.contents.get([folder, tag]));
  if (!found) throw new Error("That version is no longer in the history.");
  return found.bytes;
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * The database is opened each time, because a tablet closes those of pages that are out of sight.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<Result>} job It may wait only for the stores.
 * @returns {Promise<Result>} Once it is on the disk.
 */
async function transact(mode, job) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    const opening = indexedDB.open(`paperfoe studio ${PATH}`, FORMAT);
    opening.onupgradeneeded = () => {
      for (const [name, keyPath] of Object.entries(STORES))
        opening.result.createObjectStore(name, { keyPath });
    };
    database = await result(opening);
    const transaction = database.transaction(Object.keys(STORES), mode, { durability: "strict" });
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [bots, steps, contents] = Object.keys(STORES).map((name) => transaction.objectStore(name));
    const [done, kept] = await Promise.allSettled([job({ bots, steps, contents }), ended]);
    if (kept.status === "rejected") throw kept.reason;
    if (done.status === "rejected") throw done.reason;
    if (mode === "readwrite") askToPersist();
    return done.value;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Error(
      REASONS[error.name] ?? `This browser will not let the studio store anything: ${error.message}`,
    );
  } finally {
    database?.close();
  }
}

/** Only once there is something to lose: Firefox puts the request to the designer. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(console.warn);
  hasAskedToPersist = true;
}
