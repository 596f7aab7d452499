// What a site keeps in the browser. Each address and pack has a database of its own, since many may share a host.
// A site may read the others, and never writes to them.

import { transact } from "./database.js";
import { SETTINGS } from "./settings.js";

/** @import { LoadedAddon, State } from "./messages.js" */
/** @typedef {{when: number, save: string}} Earlier */

/**
 * Any of these may be missing. Sites of release 1.0.0 stored only the first two.
 * @typedef {object} Stored
 * @property {string} [save] The present game.
 * @property {Earlier[]} [earlier] The latest first.
 * @property {string} [title] The bot's.
 * @property {number} [played] When the player last changed the present game, or 0 if they never have.
 * @property {string[]} [answered] The names of the other others that the player has been asked about.
 * @property {boolean} [warned] Whether the player has read that the browser may clear all this.
 * @property {LoadedAddon[]} [addons] Those that the player has loaded, in the order in which they apply.
 * @property {number} [addons_changed] A count, so that the zips need not be read to see if they are the same.
 * @property {{state: State, save: string, addons: number, edition: string}} [screen] See last-screen.js.
 */

/** @typedef {Stored & {name: string, path: string, pack: string}} OtherStorage */

/** The requests that are no play, and so give the player nothing to lose. */
export const QUERIES = ["look", "about", "aid", "result"];
export const PATH = new URL(".", import.meta.url).pathname;
const NAME = `paperfoe ${PATH} ${SETTINGS.pack}`;

/**
 * @template {keyof Stored} Key
 * @param {Key} key
 * @param {string} name Whose database.
 * @returns {Promise<Stored[Key]>}
 */
export const stored = async (key, name = NAME) =>
  (await transact(name, "readonly", (objects) => objects.get(key))).result;

/** All of the values are stored, or none. @param {Stored} values */
export const store = (values) =>
  transact(NAME, "readwrite", (objects) =>
    Object.entries(values).map(([key, value]) => objects.put(value, key)),
  );

/**
 * No other tab reads or writes the game until this job is done.
 * @template Result
 * @param {() => Promise<Result>} job
 * @returns {Promise<Result>}
 */
export const alone = async (job) => (navigator.locks ? await navigator.locks.request(NAME, job) : job());

/**
 * The earlier games with these added, each game once.
 * @param {Earlier[]} added
 * @param {string} [without] A save to leave out.
 * @returns {Promise<Earlier[]>}
 */
export async function earlierWith(added, without) {
  const all = [...added, ...((await stored("earlier")) ?? [])].sort((one, other) => other.when - one.when);
  return all.filter(({ save }, at) => save !== without && all.findIndex((one) => one.save === save) === at);
}

/** The last played first. @returns {Promise<OtherStorage[]>} */
export async function otherStorages() {
  const names = ((await indexedDB.databases?.()) ?? []).map(({ name }) => name ?? "");
  const reading = names.filter((name) => name !== NAME && name.startsWith("paperfoe /")).map(otherStorage);
  const others = (await Promise.allSettled(reading)).flatMap((read) =>
    read.status === "fulfilled" ? read.value : [],
  );
  // Where no time was stored, a host that numbers its uploads still tells which is later.
  return others.sort(
    (one, other) =>
      (other.played ?? 0) - (one.played ?? 0) || other.path.localeCompare(one.path, "en", { numeric: true }),
  );
}

/**
 * @param {string} name
 * @returns {Promise<OtherStorage>}
 */
async function otherStorage(name) {
  const [, path, ...words] = name.split(" ");
  const pack = words.join(" ");
  const [save, earlier, title, played] = await Promise.all([
    stored("save", name),
    stored("earlier", name),
    stored("title", name),
    stored("played", name),
  ]);
  return { name, path, pack, save: played === 0 ? undefined : save, earlier, title, played };
}
