"""Where a pack's files are kept: a folder, a zip or memory. A store never reaches outside itself.

Paths are relative and use `/`. Hidden files, and packs inside the pack, are no part of it.
"""

import os
import re
import stat
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from paperfoe.files.limits import limits
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.text import encoding_of, read_bytes, shortened
from paperfoe.problems import fail

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

LITTER = {"__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"}


class Store(Protocol):
    def paths(self) -> list[str]:
        """Every file, sorted."""

    def has(self, path: str) -> bool: ...

    def read(self, path: str) -> bytes: ...


def is_litter(name: str) -> bool:
    """Hidden files, and what systems and editors leave behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name in LITTER


def is_inside(path: str) -> bool:
    """Whether this path stays inside its folder on every system."""
    return not re.search(r"[\\:\x00-\x1f]", path) and all(part.strip(". ") for part in path.split("/"))


def check_pack_size(name: str, files: int, size: int) -> None:
    if files > limits().pack_files:
        fail("files.too_many_files", None, pack=name, most=limits().pack_files)
    if size > limits().pack_size:
        fail("files.pack_too_large", None, pack=name, most=limits().pack_size)


class Memory:
    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = dict(contents)

    def paths(self) -> list[str]:
        return sorted(self._contents)

    def has(self, path: str) -> bool:
        return path in self._contents

    def read(self, path: str) -> bytes:
        return self._contents[path]


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def paths(self) -> list[str]:
        return sorted(self._files)

    def has(self, path: str) -> bool:
        return path in self._files

    def read(self, path: str) -> bytes:
        file = self._files[path]
        check_link(file, self.root)
        return read_bytes(file)

    @cached_property
    def _files(self) -> dict[str, Path]:
        files = {}
        for count, file in enumerate(self._walk(), 1):
            check_pack_size(str(self.root), count, 0)
            if os.path.isdir(file):
                if os.path.islink(file):
                    fail("files.linked_folder", None, file=str(file))
            else:
                files[unicodedata.normalize("NFC", file.relative_to(self.root).as_posix())] = file
        return files

    def _walk(self) -> Iterator[Path]:
        waiting = [self.root]
        while waiting:
            folder = waiting.pop()
            try:
                names = os.listdir(folder)
            except OSError as error:
                fail("files.unreadable", None, file=str(folder), reason=error.strerror)
            if folder == self.root or not (MANIFEST in names or "pyvenv.cfg" in names):
                for path in (folder / name for name in names if not is_litter(name)):
                    yield path
                    if os.path.isdir(path):
                        waiting.append(path)


class Beside:
    """A lone rule file and its scenarios. The folder may hold anything, so other files are found by name."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def paths(self) -> list[str]:
        scenarios = (f"scenarios/{path.name}" for path in (self.file.parent / "scenarios").glob("*.*"))
        return sorted([self.file.name, *filter(self.has, scenarios)])

    def has(self, path: str) -> bool:
        visible = is_inside(path) and not any(map(is_litter, path.split("/")))
        return path == self.file.name or (visible and os.path.isfile(self.file.parent / path))

    def read(self, path: str) -> bytes:
        if path != self.file.name:
            check_link(self.file.parent / path, self.file.parent)
        return read_bytes(self.file.parent / path)


def check_link(file: Path, root: Path) -> None:
    """A link may lead only to one of the pack's own files. Reading a pipe or a device might never end."""
    target, inside = Path(os.path.realpath(file)), Path(os.path.realpath(root))
    if not target.is_relative_to(inside) or any(map(is_litter, target.relative_to(inside).parts)):
        fail("files.link_outside", None, file=str(file))
    if not os.path.isfile(target):
        fail("files.unreadable", None, file=str(file), reason="it is not an ordinary file")


def unzip(path: Path) -> Memory:
    """The pack in a zip, without the folders that wrap it. Nothing is written to disk."""
    import zipfile
    import zlib

    try:
        check_pack_size(str(path), _entries_in(path), path.stat().st_size)
        with zipfile.ZipFile(path) as archive:
            entries = _safe_entries(archive, str(path))
            check_pack_size(str(path), len(entries), sum(entry.file_size for entry in entries.values()))
            wanted = unwrapped(entries, str(path))
            return Memory({name: _extract(archive, entries[full]) for name, full in wanted.items()})
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError, OverflowError):
        fail("files.bad_zip", None, file=str(path))


def _entries_in(path: Path) -> int:
    """A low guess, leaving room for folders and litter. Even opening a zip of a million files is slow."""
    if path.stat().st_size <= limits().pack_size:
        return path.read_bytes().count(b"PK\x01\x02") // 4
    return 0


def _safe_entries(archive: "ZipFile", zip_name: str) -> "dict[str, ZipInfo]":
    import zipfile

    entries: dict[str, ZipInfo] = {}
    for entry in archive.infolist():
        name = re.sub(r"^(\./)+", "", _entry_name(entry).replace("\\", "/"))
        if name and not is_inside(name.removesuffix("/")):
            fail("files.zip_outside", None, file=zip_name, entry=shortened(name))
        if not name or name.endswith("/") or any(map(is_litter, name.split("/"))):
            continue
        if stat.S_ISLNK(entry.external_attr >> 16):
            fail("files.zip_link", None, file=zip_name, entry=shortened(name))
        # Other methods cannot be stopped part of the way through a bomb.
        if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            fail("files.zip_method", None, file=zip_name)
        if name in entries:
            fail("files.zip_twice", None, file=zip_name, entry=shortened(name))
        entries[name] = entry
    return entries


def _entry_name(entry: "ZipInfo") -> str:
    """Many programs write names in UTF-8 without saying so."""
    name = entry.filename
    if not (entry.flag_bits & 0x800 or name.isascii()):
        stored = name.encode("cp437")
        name = stored.decode(encoding_of(stored, among=("utf-8", "cp437")) or "cp437")
    return unicodedata.normalize("NFC", name)


def _extract(archive: "ZipFile", entry: "ZipInfo") -> bytes:
    with archive.open(entry) as file:
        # Asking for the stated size keeps an entry that lies about it from filling memory.
        return file.read(entry.file_size + 1)


def unwrapped(names: Iterable[str], zip_name: str) -> dict[str, str]:
    """Each path in the pack, with its name in the zip."""
    folders = [name.removesuffix(MANIFEST) for name in names if name.rpartition("/")[2] == MANIFEST]
    if not folders:
        fail("files.no_manifest", None, path=zip_name)
    root = min(folders, key=len)
    if not all(folder.startswith(root) for folder in folders):
        fail("files.several_packs", None, path=zip_name)
    inner = tuple(folder for folder in folders if folder != root)
    return {name[len(root) :]: name for name in names if name.startswith(root) and not name.startswith(inner)}
