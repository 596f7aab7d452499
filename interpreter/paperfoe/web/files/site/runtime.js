// Starts Pyodide with `engine.zip` unpacked, from kept bytecode if there is any. Sites and the studio share it.

import { dropBytecode, keptBytecode } from "./bytecode.js";
import { SETTINGS } from "./settings.js";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Bytecode } from "./bytecode.js" */

export const FOLDER = "/site";
const LAST_EXCEPTION =
  "import sys, traceback; ''.join(traceback.format_exception_only(sys.last_value)).strip()";

/** @param {string} module It is imported, and given as `main`. */
export async function loadEngine(module) {
  const engine = bytesOf(fetch(new URL("engine.zip", import.meta.url)));
  const bytecode = await keptBytecode().catch(() => undefined);
  if (bytecode) {
    try {
      return await start(module, engine, bytecode);
    } catch (error) {
      console.warn(error);
      await dropBytecode();
    }
  }
  return start(module, engine);
}

/**
 * @param {string} module
 * @param {Promise<ArrayBuffer>} engine
 * @param {Bytecode} [bytecode]
 */
async function start(module, engine, bytecode) {
  const [pyodide, zip] = await Promise.all([loadRuntime(bytecode?.library), engine]);
  pyodide.unpackArchive(zip, "zip", { extractDir: FOLDER });
  if (bytecode) pyodide.unpackArchive(await bytecode.engine.arrayBuffer(), "zip", { extractDir: FOLDER });
  pyodide.pyimport("sys").path.insert(0, `${FOLDER}/python`);
  return { pyodide, main: briefly(pyodide, () => pyodide.pyimport(module)), isCompiled: Boolean(bytecode) };
}

/**
 * @param {Blob} [library] In place of Pyodide's own standard library.
 * @returns {Promise<PyodideAPI>}
 */
async function loadRuntime(library) {
  const [loader, glue] = SETTINGS.runtime.map((address) => new URL(address, import.meta.url).href);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    /** @type {Promise<typeof import("pyodide")>} */ (import(loader)),
    import(glue),
  ]);
  return new Promise((resolve, reject) => {
    // Left to itself, Pyodide waits for ever if its binary is missing, or is not labelled as WebAssembly.
    WebAssembly.instantiateStreaming = (fetching, imports) => {
      const instantiating = bytesOf(fetching).then((binary) => WebAssembly.instantiate(binary, imports));
      instantiating.catch(reject);
      return instantiating;
    };
    const options = {
      indexURL: new URL(".", loader).href,
      createPyodideModule,
      env: { PAPERFOE_HOME: FOLDER },
    };
    loadPyodide({ ...options, stdLibURL: library && URL.createObjectURL(library) }).then(resolve, reject);
  });
}

/**
 * The message of a Python error is its whole traceback, which is no use on a page.
 * @template Result
 * @param {PyodideAPI} pyodide
 * @param {() => Result} call
 */
export function briefly(pyodide, call) {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof pyodide.ffi.PythonError)) throw error;
    throw new Error(pyodide.runPython(LAST_EXCEPTION), { cause: error });
  }
}

/**
 * For a spare library. Python cannot wait in the middle of an `import`, so the worker does.
 * @param {string} address
 * @returns {ArrayBuffer | undefined}
 */
export function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(address, import.meta.url), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch (error) {
    console.warn(error);
  }
  return request.status === 200 ? request.response : undefined;
}

/** @param {Response | PromiseLike<Response>} fetching */
async function bytesOf(fetching) {
  const response = await fetching;
  if (!response.ok) throw new Error(`${response.url} is missing.`);
  return response.arrayBuffer();
}
