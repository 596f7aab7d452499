"""The installed packs: one folder each under the home, with a record of where it came from."""

import json
import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.finding import built_in, installed, installed_folder, replaced_folder
from paperfoe.files.manifest import is_pack_name
from paperfoe.problems import PathError, closest, fail, problem

RECORD = ".installed.json"
"""Hidden, so it is no part of the pack, yet it comes and goes with the pack's folder in one step."""
FORMAT = 1


class Origin(NamedTuple):
    """The stored record. Within a format keys may be added, never changed."""

    source: str
    """The zip's or folder's full path, or the repository's URL."""
    sha256: str = ""
    """Of the zip that `paperfoe pack` makes of these files."""
    zip_sha256: str = ""
    """Of the source, if that is a zip."""
    tag: str = ""
    folder: str = ""
    commit: str = ""

    def to_json(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value}


def origin_of(folder: Path) -> Origin | None:
    """`None` if the pack was copied there by hand, or its record is damaged or in a newer format."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        return None
    return Origin(*(str(record.get(key, "")) for key in Origin._fields))


def shelve(name: str, files: Mapping[str, bytes], origin: Origin) -> None:
    """All or nothing: the new folder is written aside, and then swapped with any old one."""
    shelf = installed_folder()
    shelf.mkdir(parents=True, exist_ok=True)
    record = json.dumps({"format": FORMAT, **origin.to_json()}, indent=2) + "\n"
    with tempfile.TemporaryDirectory(prefix=".", dir=shelf, ignore_cleanup_errors=True) as aside:
        new, old, target = Path(aside, "new"), replaced_folder() / name, shelf / name
        write_folder(new, {**files, RECORD: record.encode()})
        try:
            if os.path.lexists(target):
                _drop_replaced(name)
                old.parent.mkdir(exist_ok=True)
                target.rename(old)
            new.rename(target)
        finally:
            if os.path.lexists(old) and not os.path.lexists(target):
                old.rename(target)
            _drop_replaced(name)


def remove(name: str) -> None:
    target = installed_folder() / name
    if not is_pack_name(name) or not (os.path.lexists(target) or name in installed()):
        if name in built_in():
            fail("sharing.built_in_stays", None, name=name)
        raise PathError(
            [problem("sharing.not_installed", None, name=name, suggestion=closest(name, installed()))]
        )
    _drop_replaced(name)
    _drop(target)


def _drop_replaced(name: str) -> None:
    _drop(replaced_folder() / name)
    with suppress(OSError):  # It is not there, or holds another pack.
        replaced_folder().rmdir()


def _drop(folder: Path) -> None:
    """The folder is moved aside first, so that half a pack is never left."""
    if os.path.lexists(folder):
        shelf = installed_folder()
        with tempfile.TemporaryDirectory(prefix=".", dir=shelf, ignore_cleanup_errors=True) as aside:
            folder.rename(Path(aside, folder.name))


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("xb") as file:
            file.write(data)
