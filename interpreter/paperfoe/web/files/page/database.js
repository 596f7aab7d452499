// One object store in the browser's IndexedDB.

// Released sites made their object store under this name.
const STORE = "shelf";

/**
 * It is opened each time, because a phone closes the databases of pages that are out of sight.
 * @template Requests
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(objects: IDBObjectStore) => Requests} job
 * @returns {Promise<Requests>} Once they are done.
 */
export async function transact(name, mode, job) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => resolve(opening.result);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, mode);
    const requests = job(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(requests);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}
