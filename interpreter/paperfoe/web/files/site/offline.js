// The service worker. It stores a whole edition of the site at once, so old and new files never mix.
// editions.py writes SETTINGS and HASHES above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `paperfoe ${worker.registration.scope} `;
const EDITION = FAMILY + SETTINGS.edition;
const TEXT = /\.(js|css|json|svg|txt)$/;
const CARRIAGE_RETURN = 13;

worker.addEventListener("install", (event) => event.waitUntil(storeEdition()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

/** If any file is not this edition's, as during an upload, nothing is stored and the page asks again later. */
async function storeEdition() {
  const addresses = [...new Set(["index.html", ...Object.keys(HASHES), ...SETTINGS.runtime])];
  const responses = await Promise.all(addresses.map(verified));
  const cache = await caches.open(EDITION);
  await Promise.all(addresses.map((address, at) => cache.put(address, responses[at])));
  if (!SETTINGS.waits) await worker.skipWaiting();
}

/**
 * A page has asked for this edition. It is refused while another is open, as that still needs its own files.
 * @param {MessagePort} port Is told whether it was granted.
 */
async function takeOver(port) {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = pages.filter(({ url }) => isIndex(url)).length <= 1;
  port.postMessage(isAlone);
  if (isAlone) await worker.skipWaiting();
}

/** @param {string} url */
const isIndex = (url) => url.split(/[?#]/)[0].replace(/index\.html$/, "") === worker.registration.scope;

/**
 * @param {string} address
 * @returns {Promise<Response>}
 */
async function verified(address) {
  // An address of the runtime always holds the same file, so an earlier edition's copy will do.
  const isRuntime = SETTINGS.runtime.includes(address);
  const kept = isRuntime && (await caches.match(address));
  const response =
    (kept && (await ifRight(address, kept))) ||
    (await ifRight(address, await fetch(address, { cache: "no-cache" })));
  if (!response) throw new Error(`${address} is not the file that this edition was written with.`);
  return response;
}

/**
 * It is made anew: some hosts redirect index.html to its folder, and a browser will not show a stored redirect.
 * @param {string} address
 * @param {Response} response
 * @returns {Promise<Response | null>}
 */
async function ifRight(address, response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!response.ok || !(await isRight(address, bytes))) return null;
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  return new Response(bytes, { headers });
}

/**
 * @param {string} address
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function isRight(address, bytes) {
  if (address === "index.html") return new TextDecoder().decode(bytes).includes(SETTINGS.edition);
  // Pyodide's CDN is no part of an upload.
  if (!(address in HASHES)) return true;
  const content = TEXT.test(address) ? bytes.filter((byte) => byte !== CARRIAGE_RETURN) : bytes;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === HASHES[address];
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== EDITION);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = isIndex(request.url) ? "index.html" : request.url.split(/[?#]/)[0];
  const cache = await caches.open(EDITION);
  return (await cache.match(address, { ignoreVary: true })) ?? fetch(request);
}
