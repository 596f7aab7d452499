"""Tables and cards made elsewhere, as rule text.

A reader for each format finds `Sheet`s of plain words. `shaping` decides what each column is for, `linking`
follows the rows that call for other tables, `naming` makes legal names, and `writing` spells the result.
`decks` and `deck_writing` do all that for cards. Whatever is left out becomes a note.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.allowance import one_job, work
from paperfoe.files.text import decode, read_bytes
from paperfoe.problems import Error, Place, Problem, Source, problem
from paperfoe.problems.english import first_few
from paperfoe.sharing.importing import (
    card_sheets,
    datasworn,
    decks,
    foundry,
    markdown,
    plain_text,
    spreadsheets,
)
from paperfoe.sharing.importing.deck_writing import write_decks
from paperfoe.sharing.importing.documents import read_documents
from paperfoe.sharing.importing.linking import called_for, linked
from paperfoe.sharing.importing.shaping import shape
from paperfoe.sharing.importing.sheet import Findings
from paperfoe.sharing.importing.writing import write_rules

LOOKS_LIKE = {
    ".json": re.compile(r"\A\s*(?:\[\s*)?\{|^(?:results|rows|oracles):", re.MULTILINE),
    ".md": re.compile(r"^[> \t]*\||-\s?\|\s?:?-|<table\b|`dice:", re.MULTILINE | re.IGNORECASE),
}
DATA = (".json", ".yaml", ".yml", ".db")
MARKDOWN = (".md", ".markdown")
STEPS_PER_TABLE = 10_000
"""To shape, name and write even the smallest. Paid ahead, so that far too many are refused soon."""
Read = Callable[[Path], bytes]


class Imported(NamedTuple):
    text: str
    names: list[str]
    """Of the tables or decks, in order."""
    notes: list[Problem]


@one_job()
def import_tables(*paths: Path, read: Read = read_bytes) -> Imported:
    """A row in one file may call for a table in another."""
    found = _read_all(paths, read, as_cards=False)
    for sheet in found.sheets:
        if card_sheets.looks_like_cards(sheet):
            found.note("like_cards", sheet.header[0].place, table=sheet.title)
    tables = [table for sheet in found.sheets for table in shape(sheet, found.notes)]
    for sheet in called_for(found.sheets):
        work().spend(STEPS_PER_TABLE, sheet.header[0].place)
        tables += shape(sheet, found.notes)
    tables = linked(tables, found.notes)
    notes = _notes(found, paths, bool(tables))
    with _placed_in_source():
        return Imported(*write_rules(tables, found.opening), notes)


@one_job()
def import_cards(
    *paths: Path, folder: Path = Path(), read: Read = read_bytes, has: Callable[[str], bool] | None = None
) -> Imported:
    """`folder` is where the rules will be, from which they must find their pictures.

    `has` says whether a path from there leads to a file, if that is not to be asked of the disk.
    """
    home = decks.Home(folder, has or (lambda path: os.path.isfile(folder / path)))
    found = _read_all(paths, read, as_cards=True)
    made = [deck for sheet in found.sheets if (deck := decks.deck_of(sheet, home, found.notes))]
    notes = _notes(found, paths, bool(made))
    with _placed_in_source():
        return Imported(*write_decks(made, found.opening), notes)


def _notes(found: Findings, paths: Sequence[Path], has_any: bool) -> list[Problem]:
    """Raises instead, if there is nothing that could be written."""
    notes = sorted(
        found.notes, key=lambda note: (note.place.file, note.place.line) if note.place else ("", 0)
    )
    if mistakes := [note for note in notes if note.severity == "error"]:
        raise Error(mistakes)
    if not has_any:
        raise Error([*notes, problem("importing.no_tables", None, file=first_few([*map(str, paths)]))])
    return notes


@contextmanager
def _placed_in_source() -> Iterator[None]:
    """A limit's place would be in the new text, which nobody will see."""
    try:
        yield
    except Error as error:
        raise Error(
            each._replace(place=work().place) if each.code == "limit" else each for each in error.problems
        ) from None


def _read_all(paths: Sequence[Path], read: Read, as_cards: bool) -> Findings:
    whole = Findings("", opening=[f"Imported from {first_few([path.name for path in paths])}."])
    for path in dict.fromkeys(paths):
        work().place = Place.of_line(Source(str(path), ""))
        found = _read(path, read(path), as_cards)
        for sheet in found.sheets:
            work().spend(STEPS_PER_TABLE, sheet.header[0].place)
        if len(paths) > 1 and not found.sheets:
            found.note("nothing_in_file", work().place)
        whole.sheets += found.sheets
        whole.notes += found.notes
        whole.opening += found.opening
    return whole


def _read(path: Path, data: bytes, as_cards: bool) -> Findings:
    suffix, found = path.suffix.lower(), Findings(path.stem)
    spreadsheet = card_sheets if as_cards else spreadsheets
    if data.startswith(b"PK\x03\x04"):
        spreadsheet.read_workbook(data, str(path), found)
        return found
    source = decode(data, str(path))
    if suffix not in (*DATA, *MARKDOWN, ".csv", ".tsv"):
        other = ".csv" if as_cards or plain_text.is_separated(source) else ".txt"
        suffix = next((like for like, sign in LOOKS_LIKE.items() if sign.search(source.text)), other)
    if suffix in DATA:
        for document in () if as_cards else read_documents(source):
            foundry.read_tables(document, found)
            datasworn.read_tables(document, found)
    elif suffix in MARKDOWN:
        markdown.read_tables(source, found, with_lists=not as_cards)
    elif suffix == ".txt":
        plain_text.read_tables(source, found)
    else:
        spreadsheet.read_csv(source, found)
    return found
