"""Foundry VTT's RollTable documents, v10 to v13: alone, in a list, or inside an adventure."""

from itertools import pairwise

from paperfoe.files.cells import Cell, Data
from paperfoe.sharing.importing.dice import whole_number
from paperfoe.sharing.importing.documents import Thing, text_of, things_in
from paperfoe.sharing.importing.sheet import Findings, Sheet
from paperfoe.sharing.importing.words import UNNAMED_LINK, from_foundry

Range = tuple[int, int]


def read_tables(document: Data, found: Findings) -> None:
    for thing in things_in(document):
        results = thing.things("results")
        if any("range" in result.parts or "weight" in result.parts for result in results) or (
            "results" in thing.parts and "formula" in thing.parts and "name" in thing.parts
        ):
            found.sheets.append(_sheet(thing, results, found))


def _sheet(table: Thing, results: list[Thing], found: Findings) -> Sheet:
    title = from_foundry(table.text("name")) or found.file_title
    formula, ranges = table.text("formula").strip(), [_range(result) for result in results]
    if results and (not any(ranges) or (not formula and len(set(ranges)) == 1 < len(ranges))):
        formula, ranges = "", [*_by_weight(results)]
        found.note("by_weight", table.place, table=title)
    rows = []
    for span, result in sorted(zip(ranges, results, strict=True), key=lambda pair: (pair[0] or (0, 0))[0]):
        words = _words(result)
        rows.append(
            [Cell(f"{span[0]} to {span[1]}" if span else "", result.place), Cell(words, result.place)]
        )
        if UNNAMED_LINK in words:
            found.note("unnamed_link", result.place, table=title, words=UNNAMED_LINK)
    if any(later[0] <= earlier[1] for earlier, later in pairwise(sorted(filter(None, ranges)))):
        found.note("several_results", table.place, table=title)
    if table.text("replacement") == "false":
        found.note("no_replacement", table.place, table=title)
    header = [Cell(formula, table.place), Cell("result", table.place)]
    return Sheet(title, (), header, rows, [from_foundry(table.text("description"))], stated=True)


def _range(result: Thing) -> Range | None:
    ends = [whole_number(text_of(end)) for end in result.items("range")]
    return None if not ends or ends[0] is None or ends[-1] is None else (ends[0], ends[-1])


def _by_weight(results: list[Thing]) -> list[Range]:
    ranges, total = [], 0
    for result in results:
        weight = max(1, whole_number(result.text("weight")) or 1)
        ranges.append((total + 1, total + weight))
        total += weight
    return ranges


def _words(result: Thing) -> str:
    """Up to v12 a result has `text`. From v13 it has a `name`, a `description` or both."""
    name, description = from_foundry(result.text("name")), from_foundry(result.text("description"))
    if not name or description.startswith(name):
        is_link = result.text("documentId") or result.text("documentUuid")
        return description or from_foundry(result.text("text")) or (UNNAMED_LINK if is_link else "")
    if not description:
        return name
    return f"{name}{'' if name[-1] in '.:!?' else ':'} {description}"
