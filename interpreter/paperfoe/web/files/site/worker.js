// Runs paperfoe's Python under Pyodide, away from the page, and stores the game after every message.

import { SETTINGS } from "./settings.js";
import { alone, earlierWith, store, stored } from "./store.js";

const FOLDER = "/site";
const NOT_SAVED = "This browser will not store the game. Export it, under More, before you stop.";

const loading = loadPython();
let app = null;
let lastStored;
let unstored = [];
let isStored = true;
let queue = Promise.resolve();

onmessage = ({ data }) => {
  queue = queue
    .then(() => loading)
    .then((App) => alone(() => answer(App, data)))
    .then(
      (reply) => postMessage({ reply, isStored }),
      (error) => postMessage({ error: `The bot has stopped: ${lastLine(error)}`, isStored }),
    );
};

const lastLine = (error) =>
  String(error?.message ?? error)
    .trim()
    .split("\n")
    .pop();

async function answer(App, message) {
  const saved = await stored("save").catch(() => lastStored);
  const foreign = app && saved !== lastStored ? saved : undefined;
  app ??= App(FOLDER, saved);
  const { reply, save, aside } = JSON.parse(app.receive(JSON.stringify(message), foreign));
  lastStored = saved;
  unstored = [...aside.map((text) => ({ when: Date.now(), save: text })), ...unstored];
  // An earlier game that opens whole is the present one from here on, and leaves the list.
  const resumed = message.do === "import" && reply.ok && !reply.state.misfits.length ? message.save : undefined;
  if (save === saved && !unstored.length && !resumed) return reply;
  const played = message.do !== "look" ? { played: Date.now() } : saved === undefined && { played: 0 };
  try {
    const earlier = (unstored.length || resumed) && { earlier: await earlierWith(unstored, resumed) };
    await store({ save, title: SETTINGS.title, ...played, ...earlier });
    [lastStored, unstored, isStored] = [save, [], true];
  } catch {
    isStored = false;
    reply.notes.push(NOT_SAVED);
  }
  return reply;
}

async function loadPython() {
  const [loader, glue] = SETTINGS.runtime.map((address) => new URL(address, location).href);
  const [{ loadPyodide }, { default: createPyodideModule }, engine] = await Promise.all([
    import(loader),
    import(glue),
    bytesOf(fetch("engine.zip")),
  ]);
  const pyodide = await new Promise((resolve, reject) => {
    // Left to itself, Pyodide waits for ever if its binary is missing, or is not labelled as WebAssembly.
    WebAssembly.instantiateStreaming = (fetching, imports) =>
      bytesOf(fetching)
        .then((binary) => WebAssembly.instantiate(binary, imports))
        .catch(reject);
    loadPyodide({ indexURL: new URL(".", loader).href, createPyodideModule }).then(resolve, reject);
  });
  pyodide.unpackArchive(engine, "zip", { extractDir: FOLDER });
  pyodide.pyimport("sys").path.insert(0, `${FOLDER}/python`);
  return pyodide.pyimport("paperfoe.web.in_browser").App;
}

async function bytesOf(fetching) {
  const response = await fetching;
  if (!response.ok) throw new Error(`${response.url} is missing.`);
  return response.arrayBuffer();
}
