// One lane: paperfoe's Python, away from the page.

import { keepBytecode } from "../bytecode.js";
import { briefly, FOLDER, fetchNow, loadEngine } from "../runtime.js";
import { SETTINGS } from "../settings.js";

/** @import { FromWorker, ToWorker } from "./posts.js" */

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

start().catch(giveUp);

async function start() {
  const { pyodide, main } = await loadEngine("paperfoe.studio.static.in_browser");
  const answer = (/** @type {string} */ answer) => post({ answer });
  const service = briefly(pyodide, () => main.open_service(FOLDER, answer, fetchNow));
  const { modules } = pyodide.pyimport("sys");
  let imported = 0;
  let keeping = Promise.resolve();

  /** @param {ToWorker} message */
  async function receive({ asking, pictures }) {
    for (const picture of pictures) main.heed_picture(...picture);
    briefly(pyodide, () => service.receive(asking));
    if (modules.length === imported) return;
    imported = modules.length;
    keeping = keeping.then(() => keepBytecode(pyodide, FOLDER)).catch(console.warn);
  }

  addEventListener("message", ({ data }) => receive(data).catch(giveUp));
  post({ started: { edition: SETTINGS.edition, mostPixels: main.most_pixels() } });
}

/** @param {unknown} error */
function giveUp(error) {
  post({ failed: error instanceof Error ? error.message : String(error) });
}
