"""A host and its add-ons as they are at one moment, checked. An edit makes a new snapshot."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.files.workbooks import is_workbook
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Place, Source


class FileId(NamedTuple):
    """A file's name in every snapshot. A `Source` is its text in one."""

    pack: str
    path: str


class Edit(NamedTuple):
    place: Place
    """On one line."""
    text: str


class Snapshot:
    """The host comes first. The places that features take and give are in these packs' own sources."""

    def __init__(self, packs: Sequence[Pack], earlier: "Snapshot | None" = None) -> None:
        self.program: Program = check_packs(packs, earlier.program if earlier else None)
        self.packs = {pack.name: pack for pack in (*self.program.used, *packs)}
        """An add-on that has taken its host's name hides the host here, and only here."""

    def source(self, file: FileId) -> Source:
        """Raises `Error` if the file cannot be read as text."""
        return self.packs[file.pack].source(file.path)

    def place(self, file: FileId, line: int, column: int) -> Place:
        """Where a cursor stands. Raises `Error` as `source` does."""
        return Place(self.source(file), line, column, line, column)

    def file_of(self, source: Source) -> FileId | None:
        for pack in self.packs.values():
            if path := pack.path_of(source):
                return FileId(pack.name, path)
        return self._original_of(source)

    def place_from(self, other: "Snapshot", place: Place) -> Place:
        """The same stretch of this snapshot's copy of the file. A workbook has no text, and no copy."""
        file = other.file_of(place.source)
        return place._replace(source=self.source(file)) if file and not is_workbook(file.path) else place

    def with_texts(self, texts: Mapping[FileId, str]) -> "Snapshot":
        """Raises `Error` if that leaves a manifest that cannot be read."""
        packs = dict(self.packs)
        for file, text in texts.items():
            packs[file.pack] = packs[file.pack].with_text(file.path, text)
        edited = {self.packs[name]: pack for name, pack in packs.items()}

        def latest(pack: Pack) -> Pack:
            return edited.get(pack, pack)

        return Snapshot([latest(pack).with_copies(latest) for pack in self.program.packs], self)

    def with_edits(self, edits: Iterable[Edit]) -> "Snapshot":
        """Edits to files of other packs are passed over."""
        by_source = defaultdict[Source, list[Edit]](list)
        for edit in edits:
            by_source[edit.place.source].append(edit)
        return self.with_texts(
            {
                FileId(name, path): _edited(source, some)
                for source, some in by_source.items()
                for name, pack in self.packs.items()
                if (path := pack.path_of(source))
            }
        )

    def _original_of(self, copy: Source) -> FileId | None:
        """A data file is read from a copy of the same name, with its tabs, dashes and quotes put straight."""
        for pack in self.packs.values():
            for path in (path for path in pack.paths() if pack.shown(path) == copy.name):
                with suppress(Error):
                    if _letters(pack.source(path)) == _letters(copy):
                        return FileId(pack.name, path)
        return None


def _letters(source: Source) -> str:
    return re.sub(r"\W+", "", source.text)


def _edited(source: Source, edits: Iterable[Edit]) -> str:
    lines = list(source.lines)
    for place, text in sorted(edits, key=lambda edit: -edit.place.column):
        line = lines[place.line - 1]
        lines[place.line - 1] = line[: place.column - 1] + text + line[place.end_column - 1 :]
    return "\n".join(lines)
