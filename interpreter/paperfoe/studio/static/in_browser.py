"""What a lane's worker starts under Pyodide, from the folder into which it has unpacked `engine.zip`."""

import gc
import importlib
import io
import json
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Protocol
from zipfile import ZipFile

from paperfoe.files import pictures
from paperfoe.files.code_pages import CodePageGuessed
from paperfoe.files.limits import limits
from paperfoe.problems import fail
from paperfoe.studio.service import Service, bytes_of

SPARE_LISTING = "spare.json"

_measures: dict[str, pictures.Measure] = {}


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
            ZipFile(io.BytesIO(zipped.to_bytes())).extractall(self._folder / "python")
            self._addresses = {module: other for module, other in self._addresses.items() if other != address}
            importlib.invalidate_caches()


def open_service(folder: str, post: Callable[[str], object], fetch: Fetch) -> Service:
    gc.set_threshold(50_000)
    warnings.simplefilter("ignore", CodePageGuessed)
    sys.meta_path.insert(0, SpareLibraries(Path(folder), fetch))
    pictures.measured_by_browser = _measures
    return Service(post)


def most_pixels() -> int:
    return limits().pixels


def heed_picture(content: str, measure: pictures.Measure) -> None:
    _measures[pictures.digest_of(bytes_of(json.loads(content)))] = measure
