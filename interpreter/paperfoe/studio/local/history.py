"""A bot's earlier versions, in a hidden folder that git ignores. The page decides which to forget.

Format 1: `steps/WHEN.json` lists every file with its tag, and `contents/TAG` holds those bytes.
A step is never altered, so that two servers on one folder need no lock.
"""

import hashlib
import json
import os
import re
import sys
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypedDict

from paperfoe.files.aside import discard, is_old
from paperfoe.files.text import read_bytes
from paperfoe.files.writing import write_whole
from paperfoe.problems import Error, fail
from paperfoe.studio.local.bounds import direct

HIDDEN = ".paperfoe"
FORMAT = 1
TAG = re.compile("[0-9a-f]{64}")
STEP = re.compile(r"([1-9][0-9]{0,14})\.json")
OUTSIDE, FIRST, ASIDE = "outside", "first", "aside"
"""Marks. A step that is set aside holds a version that the folder was never given."""
HIDDEN_ON_WINDOWS = 2


class Version(NamedTuple):
    tag: str
    data: bytes

    @classmethod
    def of(cls, data: bytes) -> "Version":
        return cls(hashlib.sha256(data).hexdigest(), data)


class Entry(TypedDict):
    tag: str
    size: int


class Step(TypedDict):
    """`when` is in milliseconds since 1970, and no two steps have the same."""

    when: int
    label: str
    mark: str
    files: dict[str, Entry]


def hidden_folder(parent: Path) -> Path:
    """It is made if need be."""
    folder = direct(parent / HIDDEN)
    if not os.path.lexists(folder / ".gitignore"):
        write_whole(folder / ".gitignore", b"# What paperfoe's studio keeps for itself.\n*\n")
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetFileAttributesW(str(folder), HIDDEN_ON_WINDOWS)
    return folder


class History:
    def __init__(self, parent: Path, name: str) -> None:
        self._parent, self.folder = parent, parent / HIDDEN / name
        self._read: dict[int, Step | None] = {}

    def steps(self) -> list[Step]:
        """The oldest first. One that is damaged is passed over."""
        times = sorted(int(found[1]) for found in map(STEP.fullmatch, self._names("steps")) if found)
        self._read = {when: self._read[when] if when in self._read else self._load(when) for when in times}
        return list(filter(None, self._read.values()))

    def latest(self) -> Step | None:
        return next((step for step in reversed(self.steps()) if step["mark"] != ASIDE), None)

    def notice(self, files: Mapping[str, Version]) -> None:
        """Records the files if they are not as the studio last saw them."""
        latest = self.latest()
        if latest is None or latest["files"] != _entries(files):
            self.record(files, "", OUTSIDE if latest else FIRST)

    def record(self, files: Mapping[str, Version], label: str, mark: str, replacing: int = 0) -> int:
        """It takes the place of the step `replacing`, if that is still the last."""
        last = self.steps()[-1:]
        hidden_folder(self._parent)
        stored = set(self._names("contents"))
        for tag, data in files.values():
            if tag not in stored:
                self._write(f"contents/{tag}", data)
        when = max(time.time_ns() // 1_000_000, max(self._read, default=0) + 1)
        step = {"format": FORMAT, "label": label, "mark": mark, "files": _entries(files)}
        self._write(f"steps/{when}.json", json.dumps(step).encode())
        if last and last[0]["when"] == replacing:
            self._drop(last)
        return when

    def forget(self, times: Collection[int]) -> None:
        self._drop([step for step in self.steps() if step["when"] in times])
        for name in set(self._names("contents")) - _tags(self.steps()):
            # A crash leaves these. A young one may be another server's, whose step is about to follow.
            if is_old(stray := self.folder / "contents" / name):
                discard(stray)

    def content(self, tag: str) -> bytes:
        if TAG.fullmatch(tag) and (file := direct(self.folder / "contents" / tag)).is_file():
            version = Version.of(read_bytes(file))
            if version.tag == tag:
                return version.data
        fail("keeping.lost_version", None)

    def _drop(self, steps: list[Step]) -> None:
        for step in steps:
            discard(self.folder / "steps" / f"{step['when']}.json")
        for tag in _tags(steps) - _tags(self.steps()):
            discard(direct(self.folder / "contents") / tag)

    def _names(self, inner: str) -> list[str]:
        try:
            return os.listdir(direct(self.folder / inner))
        except (FileNotFoundError, NotADirectoryError):
            return []

    def _write(self, name: str, data: bytes) -> None:
        write_whole(direct(self.folder / name), data)

    def _load(self, when: int) -> Step | None:
        """The folder may have come from a stranger, history and all."""
        file, is_newer = self.folder / "steps" / f"{when}.json", False
        with suppress(
            Error, ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError
        ):
            found = json.loads(read_bytes(file) if direct(file).is_file() else b"")
            if not (is_newer := found["format"] > FORMAT):
                files = {
                    path: Entry(tag=one["tag"], size=int(one["size"])) for path, one in found["files"].items()
                }
                if all(TAG.fullmatch(one["tag"]) for one in files.values()):
                    return Step(when=when, label=str(found["label"]), mark=str(found["mark"]), files=files)
        if is_newer:
            fail("keeping.newer_history", None)
        return None


def _entries(files: Mapping[str, Version]) -> dict[str, Entry]:
    return {path: Entry(tag=tag, size=len(data)) for path, (tag, data) in sorted(files.items())}


def _tags(steps: Iterable[Step]) -> set[str]:
    return {entry["tag"] for step in steps for entry in step["files"].values()}
