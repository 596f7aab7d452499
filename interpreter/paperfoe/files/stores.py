"""Where a pack's files are kept: a folder, a zip or memory. A store never reaches outside itself.

Paths are relative and use `/`. Hidden files, and packs inside the pack, are no part of it.
"""

import os
import posixpath
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Protocol

from paperfoe.files.limits import limits
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.text import read_bytes
from paperfoe.problems import fail

LITTER = {"__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"}
CARRIED = "uses"
"""The folder in which a pack carries the packs that it uses, each in a folder of its name."""


class Store(Protocol):
    def paths(self) -> list[str]:
        """Every file, sorted."""

    def has(self, path: str) -> bool: ...

    def read(self, path: str) -> bytes: ...

    def spellings(self, path: str) -> list[str]:
        """The files whose paths are this one but for capitals."""

    def on_disk(self, path: str) -> str:
        """The path with its accents spelt as the system has them."""

    def carried(self, name: str) -> "Store | None":
        """The files of the pack in `uses/NAME`, if there is one."""


def one_spelling(path: str) -> str:
    """A Mac may store `é` as `e` and an accent. In a store's paths it is always one letter."""
    return unicodedata.normalize("NFC", path)


def _folded(path: str) -> str:
    return one_spelling(path).lower()


def _grouped(names: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(key(name), []).append(name)
    return groups


class Listing(ABC):
    """A store that knows all its names."""

    @abstractmethod
    def _names(self) -> Iterable[str]: ...

    @cached_property
    def _stored(self) -> dict[str, list[str]]:
        return _grouped(self._names(), one_spelling)

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        return _grouped(self.paths(), _folded)

    def paths(self) -> list[str]:
        return sorted(self._stored)

    def has(self, path: str) -> bool:
        return path in self._stored

    def spellings(self, path: str) -> list[str]:
        return self._alike.get(_folded(path), [])

    def on_disk(self, path: str) -> str:
        return self._stored.get(path, [path])[0]

    def _only(self, path: str) -> str:
        if len(self._stored[path]) > 1:
            fail("files.accent_twins", None, path=path)
        return self.on_disk(path)


def is_litter(name: str) -> bool:
    """Hidden files, and what systems and editors leave behind."""
    return name.startswith((".", "~$")) or name.endswith("~") or name in LITTER


def is_inside(path: str) -> bool:
    """Whether this path stays inside its folder on every system."""
    return not re.search(r"[\\:\x00-\x1f]", path) and all(part.strip(". ") for part in path.split("/"))


def carried_folder(path: str) -> str:
    """`uses/NAME/`, if the path lies in such a folder."""
    found = re.match(f"{CARRIED}/[^/]+/", path)
    return found[0] if found else ""


def check_pack_size(name: str, files: int, size: int) -> None:
    if files > limits().pack_files:
        fail("files.too_many_files", None, pack=name, most=limits().pack_files)
    if size > limits().pack_size:
        fail("files.pack_too_large", None, pack=name, most=limits().pack_size)


class Memory(Listing):
    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = dict(contents)

    def read(self, path: str) -> bytes:
        return self._contents[self._only(path)]

    def carried(self, name: str) -> Store | None:
        folder = f"{CARRIED}/{name}/"
        if folder + MANIFEST not in self._contents:
            return None
        inside = (path for path in self._contents if path.startswith(folder))
        return Memory({path.removeprefix(folder): self._contents[path] for path in inside})

    def _names(self) -> Iterable[str]:
        for path in self._contents:
            if not (folder := carried_folder(path)) or folder + MANIFEST not in self._contents:
                yield path


class Folder(Listing):
    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, path: str) -> bytes:
        file = self.root / self._only(path)
        check_link(file, self.root)
        return read_bytes(file)

    def carried(self, name: str) -> Store | None:
        folder = self.root / CARRIED / name
        if not os.path.lexists(folder / MANIFEST):
            return None
        check_link(folder / MANIFEST, self.root)
        return Folder(folder)

    def _names(self) -> Iterator[str]:
        for count, file in enumerate(self._walk(), 1):
            check_pack_size(str(self.root), count, 0)
            if not os.path.isdir(file):
                yield file.relative_to(self.root).as_posix()
            elif os.path.islink(file):
                fail("files.linked_folder", None, file=str(file))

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
    """A lone rule file, its scenarios and its words. The folder may hold anything, so the rest go by name."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.name = one_spelling(file.name)
        self._listed: dict[str, dict[str, list[str]]] = {}

    def paths(self) -> list[str]:
        folder = self.file.parent
        inside = (
            f"{name}/{path.name}"
            for kind, pattern in (("scenarios", "*.*"), ("words", "*.po"))
            for name in self._like(kind)
            for path in (folder / name).glob(pattern)
        )
        return sorted({self.name, *filter(self.has, map(one_spelling, inside))})

    def has(self, path: str) -> bool:
        return path == self.name or path in self.spellings(path)

    def read(self, path: str) -> bytes:
        file = self.file.parent / self.on_disk(path)
        if path != self.name:
            if sum(one_spelling(name) == path for name in self._like(path)) > 1:
                fail("files.accent_twins", None, path=path)
            check_link(file, self.file.parent)
        return read_bytes(file)

    def spellings(self, path: str) -> list[str]:
        return sorted(
            {one_spelling(name) for name in self._like(path) if os.path.isfile(self.file.parent / name)}
        )

    def on_disk(self, path: str) -> str:
        if path == self.name:
            return self.file.name
        return next((name for name in self._like(path) if one_spelling(name) == path), path)

    def carried(self, name: str) -> Store | None:
        return None

    def _like(self, path: str) -> list[str]:
        """Read from the folders' lists, since asking for a file by name works differently on each system."""
        if not is_inside(path):
            return []
        found = [""]
        for part in map(_folded, path.split("/")):
            found = [posixpath.join(one, name) for one in found for name in self._list(one).get(part, ())]
        return found

    def _list(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listed:
            try:
                names = os.listdir(self.file.parent / folder)
            except OSError:
                names = []
            self._listed[folder] = _grouped((name for name in names if not is_litter(name)), _folded)
        return self._listed[folder]


def check_link(file: Path, root: Path) -> None:
    """A link may lead only to one of the pack's own files. Reading a pipe or a device might never end."""
    target, inside = Path(os.path.realpath(file)), Path(os.path.realpath(root))
    if not target.is_relative_to(inside) or any(map(is_litter, target.relative_to(inside).parts)):
        fail("files.link_outside", None, file=str(file))
    if not os.path.isfile(target):
        fail("files.unreadable", None, file=str(file), reason="it is not an ordinary file")
