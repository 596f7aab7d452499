"""Datasworn's oracles. Up to 0.0.10 a row has `min` and `max`; from 0.1.0 they stand inside its `roll`."""

from collections.abc import Iterator

from paperfoe.files.cells import Cell, Data
from paperfoe.sharing.importing.documents import Thing, things_in
from paperfoe.sharing.importing.sheet import Findings, Sheet
from paperfoe.sharing.importing.words import from_markdown, tidy

COLUMNS = {"text": "result", "result": "result", "text2": "detail", "text3": "more"}
PART_TABLES = ("options", "features", "dangers", "denizens")
"""Lists with ranges that are not oracles: most are only a part of what one roll can give."""


def read_tables(document: Data, found: Findings) -> None:
    oracles, others = [], []
    for thing in things_in(document):
        if "rows" in thing.parts and ("dice" in thing.parts or any(map(_range, thing.things("rows")))):
            oracles.append(thing)
        others += [key for key in PART_TABLES if any(map(_range, thing.things(key)))]
    found.sheets += (_sheet(oracle, found) for oracle in oracles)
    rows = (row for oracle in oracles for row in oracle.things("rows"))
    if count := sum(bool({"oracle_rolls", "embed_table", "template"} & row.parts.keys()) for row in rows):
        found.note("further_rolls", None, count=count)
    if others:
        found.note("not_oracles", None, count=len(others), kinds=", ".join(dict.fromkeys(others)))
    found.credit += dict.fromkeys(filter(None, map(_credit, oracles)))


def _sheet(oracle: Thing, found: Findings) -> Sheet:
    title, *within = [*_titles(oracle), found.file_title]
    rows = oracle.things("rows")
    keys = [key for key in COLUMNS if any(row.text(key) for row in rows)] or ["text"]
    labels = oracle.thing("column_labels")
    if not labels.parts and oracle.parent and oracle.parent.parent:
        labels = oracle.parent.parent.thing("column_labels")
    header = [oracle.text("dice") or "1d100", *(labels.text(key) or COLUMNS[key] for key in keys)]
    cells = [
        [Cell(text, row.place) for text in (_range(row), *(from_markdown(row.text(key)) for key in keys))]
        for row in rows
    ]
    remarks = [from_markdown(oracle.text(key)) for key in ("summary", "description")]
    if match := oracle.thing("match").text("text"):
        remarks.append(f"On a match: {from_markdown(match)}")
    return Sheet(title, within, [Cell(tidy(text), oracle.place) for text in header], cells, remarks, True)


def _range(row: Thing) -> str:
    """Empty for a row that is a note."""
    roll = row.thing("roll") if "roll" in row.parts else row
    low, high = roll.text("min"), roll.text("max")
    return f"{low or high} to {high or low}" if low or high else row.text("roll")


def _titles(thing: Thing | None) -> Iterator[str]:
    """Its own, then those of what it stands in. A truth's table has none of its own."""
    while thing:
        if thing.parts.get("name") and (name := from_markdown(thing.text("name"))):
            yield name
        elif "rows" in thing.parts and thing.key not in ("", "table"):
            yield tidy(thing.key)
        thing = thing.parent


def _credit(thing: Thing | None) -> str:
    """The licences ask that it stay with the words."""
    while thing:
        for source in (thing.thing("_source"), thing):
            if "license" in source.parts:
                authors = ", ".join(author.text("name") for author in source.things("authors"))
                parts = (source.text("title"), authors and f"by {authors}", source.text("license"))
                return tidy(", ".join(filter(None, parts)))
        thing = thing.parent
    return ""
