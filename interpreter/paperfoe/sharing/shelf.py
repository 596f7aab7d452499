"""The installed packs: one folder each under the home, with a record of where it came from."""

import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.finding import built_in, installed, installed_folder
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
        new, old, target = Path(aside, "new"), Path(aside, "old"), shelf / name
        write_folder(new, {**files, RECORD: record.encode()})
        try:
            if os.path.lexists(target):
                target.rename(old)
            new.rename(target)
        finally:
            if os.path.lexists(old) and not os.path.lexists(target):
                old.rename(target)


def remove(name: str) -> None:
    """The folder is moved aside first, so that half a pack is never left."""
    target = installed_folder() / name
    if not is_pack_name(name) or not os.path.lexists(target):
        if name in built_in():
            fail("sharing.built_in_stays", None, name=name)
        raise PathError(
            [problem("sharing.not_installed", None, name=name, suggestion=closest(name, installed()))]
        )
    with tempfile.TemporaryDirectory(prefix=".", dir=target.parent, ignore_cleanup_errors=True) as aside:
        target.rename(Path(aside, name))


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (folder / path).open("xb") as file:
            file.write(data)
