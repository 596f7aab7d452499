"""Libraries that a browser's Python fetches and unpacks only when it first imports them."""

import importlib
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Protocol
from zipfile import ZipFile

from paperfoe.problems import fail

SPARE_LISTING = "spare.json"
"""It is in `engine.zip`, and has the address of each spare module's zip."""
SOLID = "solid.zip"
"""A zip may hold just this one, so that many small files are compressed together."""


class Buffer(Protocol):
    """JavaScript's, as Pyodide shows it."""

    def to_bytes(self) -> bytes: ...


Fetch = Callable[[str], Buffer | None]


class SpareLibraries:
    """Stands first among Python's finders, and unpacks a library just before the others look for it."""

    def __init__(self, folder: Path, fetch: Fetch) -> None:
        self._folder, self._fetch = folder, fetch
        self._addresses: dict[str, str] = json.loads((folder / SPARE_LISTING).read_bytes())

    def find_spec(self, name: str, *_: object) -> None:
        if address := self._addresses.get(name):
            zipped = self._fetch(address)
            if zipped is None:
                fail("libraries.not_stored", None)
            opened(zipped.to_bytes()).extractall(self._folder / "python")
            self._addresses = {module: other for module, other in self._addresses.items() if other != address}
            importlib.invalidate_caches()


def fetch_when_imported(folder: str, fetch: Fetch) -> None:
    sys.meta_path.insert(0, SpareLibraries(Path(folder), fetch))


def opened(data: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    return opened(archive.read(SOLID)) if archive.namelist() == [SOLID] else archive
