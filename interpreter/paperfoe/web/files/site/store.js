// What a site keeps in the browser. Each address and pack has its own, since many may share a host.

import { SETTINGS } from "./settings.js";

const NAME = `paperfoe ${new URL(".", import.meta.url).pathname} ${SETTINGS.pack}`;
const SHELF = "shelf";

export const stored = (key) => transact("readonly", (shelf) => shelf.get(key));

/** All of the values are stored, or none. */
export const store = (values) =>
  transact("readwrite", (shelf) => Object.entries(values).map(([key, value]) => shelf.put(value, key)));

/** No other tab reads or writes the game until this job is done. */
export const alone = (job) => (navigator.locks ? navigator.locks.request(NAME, job) : job());

/** It is opened each time, because a phone closes the databases of pages that are out of sight. */
function transact(mode, job) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(SHELF);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(SHELF, mode);
      const request = job(transaction.objectStore(SHELF));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
