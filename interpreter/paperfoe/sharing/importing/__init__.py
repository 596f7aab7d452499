"""Tables made elsewhere, as rule text.

A reader for each format finds `Sheet`s of plain words. `shaping` decides what each column is for,
`naming` makes legal names, and `writing` spells the result. Whatever is left out becomes a note.
"""

import re
from pathlib import Path
from typing import NamedTuple

from paperfoe.files.allowance import one_job, work
from paperfoe.files.text import decode, read_bytes
from paperfoe.problems import Error, Place, Problem, Source, problem
from paperfoe.sharing.importing import datasworn, foundry, markdown, spreadsheets
from paperfoe.sharing.importing.documents import read_documents
from paperfoe.sharing.importing.shaping import shape
from paperfoe.sharing.importing.sheet import Findings
from paperfoe.sharing.importing.writing import write_rules

LOOKS_LIKE = {
    ".json": re.compile(r"\A\s*(?:\[\s*)?\{|^(?:results|rows|oracles):", re.MULTILINE),
    ".md": re.compile(r"^[> \t]*\||-\s?\|\s?:?-|<table\b", re.MULTILINE | re.IGNORECASE),
}
DATA = (".json", ".yaml", ".yml", ".db")
MARKDOWN = (".md", ".markdown")
STEPS_PER_TABLE = 10_000
"""To shape, name and write even the smallest. Paid ahead, so that far too many are refused soon."""


class Imported(NamedTuple):
    text: str
    names: list[str]
    """Of the tables, in order."""
    notes: list[Problem]


@one_job()
def import_tables(path: Path) -> Imported:
    work().place = Place.of_line(Source(str(path), ""))
    found = _read(path)
    for sheet in found.sheets:
        work().spend(STEPS_PER_TABLE, sheet.header[0].place)
    tables = [table for sheet in found.sheets for table in shape(sheet, found.notes)]
    notes = sorted(
        found.notes, key=lambda note: (note.place.file, note.place.line) if note.place else ("", 0)
    )
    if mistakes := [note for note in notes if note.severity == "error"]:
        raise Error(mistakes)
    if not tables:
        raise Error([*notes, problem("importing.no_tables", None, file=str(path))])
    try:
        text, names = write_rules(tables, [f"Imported from {path.name}.", *found.credit])
    except Error as error:  # A limit's place would be in the new text, which nobody will see.
        raise Error(
            each._replace(place=work().place) if each.code == "limit" else each for each in error.problems
        ) from None
    return Imported(text, names, notes)


def _read(path: Path) -> Findings:
    data, suffix, found = read_bytes(path), path.suffix.lower(), Findings(path.stem)
    if data.startswith(b"PK\x03\x04"):
        spreadsheets.read_workbook(data, str(path), found)
        return found
    source = decode(data, str(path))
    if suffix not in (*DATA, *MARKDOWN, ".csv", ".tsv"):
        suffix = next((like for like, sign in LOOKS_LIKE.items() if sign.search(source.text)), ".csv")
    if suffix in DATA:
        for document in read_documents(source):
            foundry.read_tables(document, found)
            datasworn.read_tables(document, found)
    elif suffix in MARKDOWN:
        markdown.read_tables(source, found)
    else:
        spreadsheets.read_csv(source, found)
    return found
