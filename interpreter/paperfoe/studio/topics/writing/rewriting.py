"""Renaming and tidying. The page makes the changes."""

from collections.abc import Iterable
from typing import TypedDict

from paperfoe.editor.snapshot import FileId
from paperfoe.problems import Error, Place, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Spot, Trouble
from paperfoe.studio.service import offered


class Replacement(TypedDict):
    spot: Spot
    text: str


class Renamed(TypedDict):
    replacements: list[Replacement]
    warnings: list[Trouble]


def replacements(desk: Desk, edits: Iterable[tuple[Place, str]]) -> list[Replacement]:
    """Only those in the bot's own files."""
    spotted = ((desk.spot(place), text) for place, text in edits)
    return [Replacement(spot=spot, text=text) for spot, text in spotted if spot and not spot["pack"]]


def cursor_at(desk: Desk, path: str, line: int, column: int, pack: str | None = None) -> Place:
    return desk.snapshot.place(file_id(desk, path, pack), line, column)


def file_id(desk: Desk, path: str, pack: str | None) -> FileId:
    if pack and pack not in desk.snapshot.packs:
        fail("files.no_such_path", None, path=f"{pack}/{path}")
    return FileId(pack or desk.pack.name, path)


@offered
def name_to_change(desk: Desk, path: str, line: int, column: int) -> str:
    """It refuses if there is nothing here that can be renamed."""
    from paperfoe.editor.rename import prepare_rename

    return prepare_rename(desk.snapshot, cursor_at(desk, path, line, column), _others(desk)).meaning.name


@offered
def rename(desk: Desk, path: str, line: int, column: int, new: str) -> Renamed:
    from paperfoe.editor.rename import rename

    renaming = rename(desk.snapshot, cursor_at(desk, path, line, column), new, read_only=_others(desk))
    warnings = [desk.trouble(found) for found in renaming.warnings]
    return Renamed(replacements=replacements(desk, renaming.edits), warnings=warnings)


@offered
def tidied(desk: Desk, path: str) -> str:
    from paperfoe.syntax.formatter.saved import format_saved

    try:
        return format_saved(desk.files[path], path).decode()
    except Error as error:
        if place := error.problems[0].place:
            fail("editor.untidy_mistake", None, line=place.line)
        raise


def _others(desk: Desk) -> set[str]:
    return desk.snapshot.packs.keys() - {desk.pack.name}
