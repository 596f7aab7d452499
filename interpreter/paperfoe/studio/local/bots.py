"""One bot's files on the disk, which another editor or git may change at any moment."""

import os
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.manifest import MANIFEST
from paperfoe.files.pack import QUOTED, is_rule_file
from paperfoe.files.stores import Beside, carried_folder, check_link, check_pack_size, is_litter, one_spelling
from paperfoe.files.text import characters, check_size, read_bytes
from paperfoe.files.writing import write_whole
from paperfoe.problems import Error, fail, problem
from paperfoe.studio.local.bounds import SUFFIXES, check_new_file, direct, is_direct
from paperfoe.studio.local.history import History, Version

COARSEST_CLOCK = 2.5
"""Seconds. On some disks, two writes as far apart as this leave a file with the same time."""


class Sight(NamedTuple):
    """All by path. `left_out` says why each of those cannot be opened."""

    files: dict[str, Version]
    places: dict[str, Path]
    left_out: dict[str, str]


class Bot:
    """It has a folder of its own."""

    def __init__(self, folder: Path, history: str = "history") -> None:
        self.folder = self.location = folder
        self.history = History(folder, history)
        self._read: dict[Path, tuple[tuple[int, ...], Version]] = {}

    def look(self, wanted: Collection[str] = ()) -> Sight:
        """`wanted` are paths that are about to be saved."""
        sight, size = Sight({}, {}, {}), 0
        for count, file in enumerate(self._files(wanted), 1):
            check_pack_size(self.location.name, count, size)
            path = one_spelling(file.relative_to(self.folder).as_posix())
            try:
                if path in sight.files:
                    fail("files.accent_twins", None, path=path)
                sight.files[path], sight.places[path] = self._version(file), file
                size += len(sight.files[path].data)
            except Error as error:
                sight.left_out[path] = error.problems[0].message.replace(str(file), path)
        self._read = {file: self._read[file] for file in sight.places.values() if file in self._read}
        return sight

    def last_changed(self) -> int:
        """In milliseconds since 1970."""
        latest = 0
        with suppress(Error, OSError):
            for count, file in enumerate(self._files(()), 1):
                check_pack_size(self.location.name, count, 0)
                latest = max(latest, file.lstat().st_mtime_ns // 1_000_000)
        return latest

    def manifest(self) -> str:
        with suppress(Error):
            return characters(self._version(self.folder / MANIFEST).data, MANIFEST)
        return ""

    def refusals(self, sight: Sight, changes: Mapping[str, bytes | None]) -> dict[str, str]:
        """Why each of those that may not be written may not."""
        written = {path: data for path, data in changes.items() if data is not None}
        staying = [version.data for path, version in sight.files.items() if path not in changes]
        count, size, refused = len(staying) + len(sight.left_out), sum(map(len, staying)), {}
        for path, data in sorted(written.items(), key=lambda each: len(each[1])):
            try:
                check_size(len(data), path)
                check_pack_size(self.location.name, count + 1, size + len(data))
                if path not in sight.files:
                    check_new_file(path, [*sight.files, *written])
                    self._check_free(path)
                count, size = count + 1, size + len(data)
            except Error as error:
                refused[path] = error.problems[0].message
        return refused

    def write(self, sight: Sight, changes: Mapping[str, bytes | None]) -> dict[str, str]:
        """It stops at a file that is locked, as Excel's are, and gives that as its refusal.

        Removals come last, so that a renaming that is cut short leaves both files rather than neither.
        """
        for path, data in sorted(changes.items(), key=lambda change: change[1] is None):
            try:
                if data is not None:
                    write_whole(sight.places.get(path, self.folder / path), data)
                elif path in sight.places:
                    self._remove(sight.places[path])
            except PermissionError:
                return {path: problem("keeping.locked", None, path=path).message}
            except OSError as error:
                fail("keeping.not_written", None, path=path, reason=error.strerror)
        return {}

    def _files(self, wanted: Collection[str]) -> Iterator[Path]:
        """As in a pack, with those that it carries. Zips are its earlier copies."""
        waiting = [self.folder]
        while waiting:
            folder = waiting.pop()
            for entry in _entries(folder):
                path = Path(entry.path)
                if not entry.is_dir(follow_symlinks=False) or not is_direct(path):
                    if path.suffix.lower() != ".zip":
                        yield path
                elif not self._is_foreign(path):
                    waiting.append(path)

    def _is_foreign(self, folder: Path) -> bool:
        path = f"{folder.relative_to(self.folder).as_posix()}/"
        is_pack = os.path.lexists(folder / MANIFEST) and carried_folder(path) != path
        return is_pack or os.path.lexists(folder / "pyvenv.cfg")

    def _check_free(self, path: str) -> None:
        file = self.folder / path
        if not is_direct(file):
            fail("keeping.link", None, path=path)
        inner = [self.folder / parent for parent in Path(path).parents[:-1]]
        if os.path.lexists(file) or any(self._is_foreign(one) or os.path.isfile(one) for one in inner):
            fail("keeping.in_the_way", None, path=path)

    def _version(self, file: Path) -> Version:
        """It is read again only if it may have changed."""
        try:
            found = file.lstat()
        except OSError as error:
            fail("files.unreadable", None, file=str(file), reason=error.strerror)
        stamp = (found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino)
        if file in self._read and self._read[file][0] == stamp:
            return self._read[file][1]
        check_link(file, self.folder)
        check_size(found.st_size, str(file))
        version = Version.of(read_bytes(file))
        if time.time() - found.st_mtime > COARSEST_CLOCK and not file.is_symlink():
            self._read[file] = stamp, version
        return version

    def _remove(self, file: Path) -> None:
        direct(file.parent)
        file.unlink(missing_ok=True)
        with suppress(OSError):
            for emptied in file.relative_to(self.folder).parents[:-1]:
                (self.folder / emptied).rmdir()


class LoneBot(Bot):
    """A rule file with no `pack.yaml`. Its folder may hold anything, so the rest is found by name."""

    def __init__(self, file: Path) -> None:
        super().__init__(file.parent, f"history of {file.name}")
        self.location = file

    def manifest(self) -> str:
        return ""

    def _files(self, wanted: Collection[str]) -> Iterator[Path]:
        store = Beside(self.location)
        named = [*store.paths(), *wanted]
        with suppress(Error):
            named += QUOTED.findall(characters(self._version(self.location).data, ""))
        with suppress(Error, OSError):
            named += step["files"] if (step := self.history.latest()) else ()
        for path in sorted({found for one in named for found in store.spellings(one.replace("\\", "/"))}):
            file = self.folder / store.on_disk(path)
            if path.lower().endswith(SUFFIXES) and is_direct(file.parent):
                yield file


def rule_files_in(folder: Path) -> list[Path]:
    return [
        Path(one.path)
        for one in _entries(folder)
        if is_rule_file(one.name) and one.is_file(follow_symlinks=False)
    ]


def folders_in(folder: Path) -> list[Path]:
    found = (Path(one.path) for one in _entries(folder) if one.is_dir(follow_symlinks=False))
    return list(filter(is_direct, found))


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((one for one in entries if not is_litter(one.name)), key=lambda one: one.name)
    except OSError:
        return []
