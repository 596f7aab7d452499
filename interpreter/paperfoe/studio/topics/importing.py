"""Files and text that come from elsewhere: what they would be as rules, and as files of the bot."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TypedDict

from paperfoe.editor.snapshot import FileId
from paperfoe.files.code_pages import CodePageGuessed
from paperfoe.files.pack import PICTURE_SUFFIXES
from paperfoe.files.pictures import media_type_of
from paperfoe.files.text import check_size, decode
from paperfoe.files.workbooks import is_workbook
from paperfoe.problems import Error, Problem, problem
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import FileContent
from paperfoe.studio.service import bytes_of, content_of, offered

Making = Literal["tables", "cards"]
REWORDED = {"importing.no_tables": "grids.no_tables", "importing.like_cards": "grids.like_cards"}
"""Their own words speak of the command."""


class ImportNote(TypedDict):
    """`where` is a place in what was imported, in words."""

    severity: str
    message: str
    hint: str | None
    where: str


class Preview(TypedDict):
    """With no `rules`, the notes say why. `names` are those of its tables or decks."""

    making: Making
    rules: str
    names: list[str]
    notes: list[ImportNote]


class Arrived(TypedDict):
    content: FileContent
    notes: list[ImportNote]


@offered
def as_file(desk: Desk, name: str, content: FileContent) -> Arrived:
    """Text is given as text, however it was saved. What the bot could not read is refused."""
    data = bytes_of(content)
    check_size(len(data), name)
    if name.lower().endswith(PICTURE_SUFFIXES):
        media_type_of(data, name, None)
        return Arrived(content=content_of(data), notes=[])
    if is_workbook(name):
        return Arrived(content=content, notes=[])
    with _guesses() as guesses:
        text = decode(data, name).text
    return Arrived(content={"text": text}, notes=[*map(_note, guesses)])


@offered
def preview(desk: Desk, files: dict[str, FileContent], making: Making | None, path: str) -> Preview:
    """With no `making`, it is what they look like. `path` is where the rules would go."""
    from paperfoe.sharing.importing import import_cards, import_tables

    def read(file: Path) -> bytes:
        return bytes_of(files[file.name])

    paths = [*map(Path, files)]
    try:
        with _guesses() as guesses:
            imported = (
                import_cards(*paths, read=read, has=desk.files.__contains__)
                if making == "cards"
                else import_tables(*paths, read=read)
            )
    except Error as error:
        return Preview(making=making or "tables", rules="", names=[], notes=[*map(_note, error.problems)])
    if making is None and any(note.kind == "importing.like_cards" for note in imported.notes):
        return preview(desk, files, "cards", path)
    notes = [*map(_note, (*guesses, *imported.notes)), *_problems_among_the_rest(desk, path, imported.text)]
    return Preview(making=making or "tables", rules=imported.text, names=imported.names, notes=notes)


def _problems_among_the_rest(desk: Desk, path: str, rules: str) -> Iterator[ImportNote]:
    """Such as a name that the bot has already. Whichever file comes second is blamed for that."""
    with suppress(Error):
        known = {found.message for found in desk.snapshot.program.problems}
        for found in desk.snapshot.with_texts({FileId(desk.pack.name, path): rules}).program.problems:
            if found.message not in known and found.code != "missing-file":
                yield {**_note(found), "severity": "warning", "where": "To mend once it is in the bot"}


@contextmanager
def _guesses() -> Iterator[list[Problem]]:
    found: list[Problem] = []
    with warnings.catch_warnings(record=True, action="always", category=CodePageGuessed) as caught:
        yield found
    found += (each.message.note for each in caught if isinstance(each.message, CodePageGuessed))


def _note(found: Problem) -> ImportNote:
    if found.kind in REWORDED:
        found = problem(REWORDED[found.kind], found.place, **found.values)
    place = found.place
    where = f"{place.file}, {f'cell {place.cell}' if place.cell else f'line {place.line}'}" if place else ""
    return ImportNote(severity=found.severity, message=found.message, hint=found.studio_hint, where=where)
