// Starts the Python that plays the game.

import { keepBytecode } from "./bytecode.js";
import { briefly, FOLDER, fetchNow, loadEngine } from "./runtime.js";

/**
 * `App` of in_browser.py. It takes a `Request` and gives a `Handled`, both as JSON.
 * @typedef {{receive(request: string, foreign: string | undefined, zips: string | undefined): string}} App
 * @typedef {(saved: string | undefined, zips: string | undefined, at: string | undefined) => App} Open
 */

/** @returns {Promise<Open>} */
export async function loadPython() {
  const { pyodide, main, isCompiled } = await loadEngine("paperfoe.site_main");
  main.fetch_when_imported(FOLDER, fetchNow);
  return (...opening) => {
    /** @type {App} */
    const app = briefly(pyodide, () => main.open_app(FOLDER, ...opening));
    if (!isCompiled) keepBytecode(pyodide, FOLDER).catch(console.warn);
    return { receive: (...given) => briefly(pyodide, () => app.receive(...given)) };
  };
}
