// Python's bytecode, which halves a later start. It is kept among the edition's offline files, and goes with them.

import { SETTINGS } from "./settings.js";

/** @import { PyodideAPI } from "pyodide" */
/** @typedef {{library: Blob, engine: Blob}} Bytecode */

/** As offline.js names it. */
const cacheName = `paperfoe ${new URL(".", import.meta.url)} ${SETTINGS.edition}`;
const NAMES = ["library-bytecode.zip", "engine-bytecode.zip"];
/** Milliseconds before compiling begins, in which the page asks for its first screens. */
const HEAD_START = 3000;

/** @returns {Promise<Bytecode | undefined>} */
export async function keptBytecode() {
  const [library, engine] = await Promise.all(
    NAMES.map(async (name) => (await caches.match(name, { cacheName }))?.blob()),
  );
  return library && engine && { library, engine };
}

export async function dropBytecode() {
  const cache = await caches.open(cacheName);
  await Promise.all(NAMES.map((name) => cache.delete(name)));
}

/**
 * Adds what this Python has imported to what is kept. Others may be doing the same, so they take turns.
 * @param {PyodideAPI} pyodide
 * @param {string} folder Where the engine was unpacked.
 */
export async function keepBytecode(pyodide, folder) {
  if (!self.caches) return;
  do await after(HEAD_START);
  while (!(await caches.has(cacheName)));
  await navigator.locks.request(cacheName, async () => {
    const cache = await caches.open(cacheName);
    const paths = NAMES.map((name) => `/tmp/${name}`);
    for (const [at, path] of paths.entries()) {
      const kept = await cache.match(NAMES[at]);
      if (kept) pyodide.FS.writeFile(path, new Uint8Array(await kept.arrayBuffer()));
    }
    let isMore = false;
    for (const _ of pyodide.pyimport("paperfoe.web.bytecode").compile_imported(folder, ...paths)) {
      isMore = true;
      await after(0);
    }
    for (const [at, path] of paths.entries()) {
      if (isMore) await cache.put(NAMES[at], new Response(new Uint8Array(pyodide.FS.readFile(path))));
      pyodide.FS.unlink(path);
    }
  });
}

/** @param {number} milliseconds */
const after = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
