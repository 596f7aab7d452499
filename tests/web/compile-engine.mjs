// Writes FOLDER/compiled.zip, the bytecode of what these modules import from FOLDER/source.zip:
// `node compile-engine.mjs RUNTIME FOLDER MODULE...`. Python uses it only while the source has the same hash.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, folder, ...modules] = process.argv.slice(2);
const COMPILE = `
import sys
from pathlib import Path
from zipfile import ZipFile

ZipFile("source.zip").extractall("/site")
sys.path.insert(0, "/site/python")
sys.dont_write_bytecode = False
import ${modules.join(", ")}
from importlib.util import source_from_cache, source_hash

CHECKED_BY_HASH = (3).to_bytes(4, "little")
with ZipFile("compiled.zip", "w") as compiled:
    for path in Path("/site").rglob("*.pyc"):
        made = path.read_bytes()
        if made[4:8] != CHECKED_BY_HASH:
            header = made[:4] + CHECKED_BY_HASH + source_hash(Path(source_from_cache(path)).read_bytes())
            made = header + made[len(header):]
        compiled.writestr(str(path.relative_to("/site")), made)
`;

const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("source.zip", readFileSync(join(folder, "source.zip")));
pyodide.runPython(COMPILE);
writeFileSync(join(folder, "compiled.zip"), pyodide.FS.readFile("compiled.zip"));
