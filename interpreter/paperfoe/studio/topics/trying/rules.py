"""The last rules that had no errors, and where their lines stand in the text as it is now."""

from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher

from paperfoe.editor.snapshot import Snapshot
from paperfoe.problems import Error
from paperfoe.studio.desk import Desk, pack_of
from paperfoe.studio.messages import FileContent
from paperfoe.studio.service import bytes_of, content_of
from paperfoe.studio.topics.trying.messages import Lights, Standing


class GoodRules:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self._bot = ""
        self._files: Mapping[str, bytes] = {}
        self._is_latest = False

    def follow(self, desk: Desk, mending: Mapping[str, FileContent | None]) -> None:
        """`mending` is as in `Memory`."""
        if desk.bot != self._bot:
            self.forget()
        self._bot, self._is_latest = desk.bot, False
        with suppress(Error):
            if not desk.snapshot.program.problems:
                self.snapshot, self._files, self._is_latest = desk.snapshot, dict(desk.files), True
        if self.snapshot is None and mending:
            files = {path: data for path, data in desk.files.items() if path not in mending}
            files |= {path: bytes_of(content) for path, content in mending.items() if content}
            with suppress(Error):
                if not (earlier := Snapshot(desk.with_host(pack_of(desk.bot, files)))).program.problems:
                    self.snapshot, self._files = earlier, files

    def forget(self) -> None:
        self.snapshot, self._files = None, {}

    def mending(self, desk: Desk) -> dict[str, FileContent | None]:
        return {
            path: content_of(self._files[path]) if path in self._files else None
            for path in self._changed(desk)
        }

    def standing(self, desk: Desk, lights: Lights | None) -> Standing:
        both = (path for path in self._changed(desk) if path in self._files and path in desk.files)
        return Standing(
            rules="none" if self.snapshot is None else "latest" if self._is_latest else "earlier",
            moved={path: lines_moved(self._files[path], desk.files[path]) for path in both},
            lights=lights or Lights(fired=[], asking=[], failed=None, passed=[], is_cut=False),
        )

    def _changed(self, desk: Desk) -> list[str]:
        paths = sorted({*self._files, *desk.files}) if self.snapshot else []
        return [path for path in paths if self._files.get(path) != desk.files.get(path)]


def lines_moved(old: bytes, new: bytes) -> list[int]:
    """For each old line, its new number. One that has gone has the number of the line that is there now."""
    matcher = SequenceMatcher(None, old.split(b"\n"), new.split(b"\n"))
    return [
        1 + max(new_start, min(new_start + offset, new_end - 1))
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        for offset in range(old_end - old_start)
    ]
