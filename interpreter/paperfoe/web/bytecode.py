"""Compiles, inside Pyodide, what has been imported so far, for the browser to keep.

Compiling is most of a start, and only Pyodide's own Python can write bytecode that it reads.
"""

import marshal
import shutil
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZipFile

CHECKED_BY_HASH = (0b11).to_bytes(4, "little")
"""PEP 552: Python passes over bytecode that was made from any other source."""


def compile_imported(folder: str, library: str, engine: str) -> Iterator[None]:
    """Adds to two zips: the standard library with its bytecode, and bytecode to unpack over `folder`.

    It yields after each module that it compiles, so that taps and keys need not wait.
    A module that came with its bytecode is passed over.
    """
    standard = next(path for path in sys.path if path.endswith(".zip"))
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    if not Path(library).exists():
        shutil.copyfile(standard, library)
    with ZipFile(library, "a") as libraries, ZipFile(engine, "a") as ours:
        sources = {f"{standard}/{name}": name for name in libraries.namelist()}
        present = {*libraries.namelist(), *ours.namelist()}
        for file in sorted(file for file in files if file.endswith(".py")):
            cached = cache_from_source(file).removeprefix(f"{folder}/")
            is_compiled = cached in present or Path(folder, cached).exists()
            if (name := sources.get(file)) and f"{name}c" not in present:
                libraries.writestr(f"{name}c", _compiled(libraries.read(name), file))
                yield
            elif file.startswith(f"{folder}/") and not is_compiled:
                ours.writestr(cached, _compiled(Path(file).read_bytes(), file))
                yield


def _compiled(source: bytes, file: str) -> bytes:
    code = compile(source, file, "exec", dont_inherit=True)
    return MAGIC_NUMBER + CHECKED_BY_HASH + source_hash(source) + marshal.dumps(code)
