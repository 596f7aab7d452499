"""The installed packs: one folder each under the home, with a record of where it came from."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.aside import aside_in, clear_leftovers, discard, is_old, locked, move
from paperfoe.files.finding import built_in, home, installed, installed_folder, replaced_folder
from paperfoe.files.manifest import is_pack_name
from paperfoe.problems import PathError, closest, fail, problem

RECORD = ".installed.json"
"""Hidden, so it is no part of the pack, yet it comes and goes with the pack's folder in one step."""
FORMAT = 1
ASIDE_OF_1_0 = re.compile(r"\.[a-z0-9_]{8}")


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
    record = json.dumps({"format": FORMAT, **origin.to_json()}, indent=2) + "\n"
    with _turn() as packs, aside_in(packs) as new:
        for path, data in {**files, RECORD: record.encode()}.items():
            (new / path).parent.mkdir(parents=True, exist_ok=True)
            with (new / path).open("xb") as file:
                file.write(data)
        if os.path.lexists(packs / name):
            replaced_folder().mkdir(exist_ok=True)
            move(packs / name, replaced_folder() / name)
        move(new, packs / name)


def remove(name: str) -> None:
    target = installed_folder() / name
    if not is_pack_name(name) or not (os.path.lexists(target) or name in installed()):
        if name in built_in():
            fail("sharing.built_in_stays", None, name=name)
        raise PathError(
            [problem("sharing.not_installed", None, name=name, suggestion=closest(name, installed()))]
        )
    with _turn():
        _drop(replaced_folder() / name)
        _drop(target)


@contextmanager
def _turn() -> Iterator[Path]:
    """The folder of installed packs, to one process at a time, and tidy both before and after."""
    packs = installed_folder()
    packs.mkdir(parents=True, exist_ok=True)
    with locked(home() / "packs.lock"):
        _tidy(packs)
        try:
            yield packs
        finally:
            _tidy(packs)


def _tidy(packs: Path) -> None:
    """A replaced pack goes back if nothing took its place. What fails here is tried again next time."""
    for old in [path for path in replaced_folder().glob("*") if is_pack_name(path.name)]:
        with suppress(OSError):
            if os.path.lexists(packs / old.name):
                _drop(old)
            else:
                move(old, packs / old.name)
    with suppress(OSError):
        replaced_folder().rmdir()
    clear_leftovers(packs)
    for path in list(packs.iterdir()):
        with suppress(OSError):
            if _left_by_1_0(path):
                discard(path)


def _left_by_1_0(path: Path) -> bool:
    """Its name could be anyone's, such as `.obsidian`, so what it holds must show that it is ours."""
    if not ASIDE_OF_1_0.fullmatch(path.name) or path == replaced_folder() or not is_old(path):
        return False
    return all((one.name == "new" and one.is_dir()) or (one / RECORD).is_file() for one in path.iterdir())


def _drop(folder: Path) -> None:
    """The folder is moved aside first, so that half a pack is never left."""
    if os.path.lexists(folder):
        with aside_in(installed_folder()) as aside:
            move(folder, aside)
