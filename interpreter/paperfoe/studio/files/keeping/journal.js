// Edits that the shelf does not have yet. `localStorage` takes them before the keystroke's handler returns,
// which neither a request nor IndexedDB can, so a tab may be closed at any moment.
//
// Each open bot has an entry of its own, and holds a lock of that name. The browser lets go of the lock when the
// tab has gone, and whoever then gets it takes over the edits.

import { base64Of, bytesOf } from "./content.js";

/** @import { Bytes, Edit } from "./types.js" */

const FORMAT = 1;
/** How long an opening bot waits for the lock of a tab that has just been reloaded. */
const PATIENCE = 150;

export class Journal {
  #prefix;
  #key;
  #release = () => {};

  /**
   * @param {string} identity The shelf's.
   * @param {string} folder
   */
  constructor(identity, folder) {
    this.#prefix = `paperfoe studio unsaved ${JSON.stringify([identity, folder])} `;
    this.#key = this.#prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
    const released = new Promise((resolve) => {
      this.#release = () => resolve(null);
    });
    navigator.locks?.request(this.#key, () => released).catch(console.warn);
  }

  /**
   * Whether the browser had room for them. If not, what it held before stays.
   * @param {Edit[]} edits
   */
  hold(edits) {
    try {
      if (edits.length) localStorage.setItem(this.#key, written(edits));
      else localStorage.removeItem(this.#key);
      return true;
    } catch {
      return !edits.length;
    }
  }

  close() {
    this.#release();
  }

  /**
   * Gives `adopt` what each closed tab left. An entry is cleared once `adopt` says that its edits are safe.
   * @param {(edits: Edit<Bytes>[]) => Promise<boolean>} adopt
   */
  async inherit(adopt) {
    for (const key of this.#others()) {
      const take = async () => {
        const edits = editsIn(localStorage.getItem(key) ?? "");
        if (edits && (await adopt(edits))) localStorage.removeItem(key);
      };
      const taking = navigator.locks?.request(key, { signal: AbortSignal.timeout(PATIENCE) }, take) ?? take();
      await taking.catch(() => {});
    }
  }

  #others() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix) && key !== this.#key);
    } catch {
      return [];
    }
  }
}

/** @param {Edit[]} edits */
export function written(edits) {
  const packed = edits.map(({ path, base, sent, now }) => ({
    path,
    base: base && base64Of(base.bytes),
    sent: sent === base ? undefined : sent && base64Of(sent.bytes),
    now: now && base64Of(now.bytes),
  }));
  return JSON.stringify({ format: FORMAT, edits: packed });
}

/**
 * Null if they are damaged, or a newer paperfoe's.
 * @param {string} text
 * @returns {Edit<Bytes>[] | null}
 */
export function editsIn(text) {
  /** @param {string | null} packed */
  const unpacked = (packed) => (packed === null ? null : bytesOf(packed));
  try {
    /** @type {{format: number, edits: Edit<string>[]}} */
    const { format, edits } = JSON.parse(text);
    if (format !== FORMAT) return null;
    return edits.map(({ path, base, sent = base, now }) => ({
      path: path.normalize(),
      base: unpacked(base),
      sent: unpacked(sent),
      now: unpacked(now),
    }));
  } catch {
    return null;
  }
}
