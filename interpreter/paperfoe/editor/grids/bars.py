"""Rows between bars, in a rule file."""

from collections.abc import Iterator
from typing import NamedTuple

from paperfoe.editor.grids.arranging import arranged
from paperfoe.editor.grids.headings import divider_for, tests_in
from paperfoe.editor.grids.model import Draft, Grid, Kind, Record, Setting, Text, squared
from paperfoe.syntax.blocks import CORNER
from paperfoe.syntax.formatter.tables import aligned_rows
from paperfoe.syntax.outline import OutlineEntry, margin_of, read_outline
from paperfoe.syntax.rows import BAR, is_ruled, read_row

KINDS: dict[str, Kind] = {
    "table": "table",
    "choose": "matrix",
    "labels": "labels",
    "cards": "cards",
    "pieces": "pieces",
}


class Opening(NamedTuple):
    """A line that has rows, under it or in a `file`. `lines` are those of the rows, without ruled ones."""

    entry: OutlineEntry
    kind: Kind
    name: str
    lines: list[int]

    @property
    def extends(self) -> bool:
        return self.entry.tokens[0].word == "extend"

    @property
    def file(self) -> str | None:
        *_, before, last = self.entry.tokens
        is_named = before.kind == "from" and last.kind == "QUOTED"
        return "".join(part for part in last.parts if isinstance(part, str)) if is_named else None

    @property
    def gives_text(self) -> bool:
        words = " ".join(token.word for token in self.entry.tokens)
        return " gives text " in words.replace("maybe ", "")


def openings(source: Text) -> Iterator[Opening]:
    """Mistakes elsewhere in the file, or in the cells, do not hide any."""
    waiting = read_outline(source).entries[::-1]
    while waiting:
        entry = waiting.pop()
        waiting += [child for child in reversed(entry.children) if child.tokens]
        tokens = [token for token in entry.tokens if token.word not in ("extend", "replace")]
        if len(tokens) < 2 or not (kind := KINDS.get(tokens[0].word)):
            continue
        name = (
            "" if kind == "labels" else tokens[min(1 + (kind in ("cards", "pieces")), len(tokens) - 1)].text
        )
        for lines in _runs(source, entry, kind == "matrix"):
            yield Opening(entry, kind, name, lines)
        if not entry.children and (opening := Opening(entry, kind, name, [])).file is not None:
            yield opening


def _runs(source: Text, entry: OutlineEntry, is_matrix: bool) -> list[list[int]]:
    runs: list[list[int]] = [[]]
    waiting = entry.children[::-1]
    while waiting:
        child = waiting.pop()
        line = source.lines[child.place.line - 1]
        if child.tokens or (is_matrix and CORNER.match(BAR.split(line)[1].replace("\\|", ""))):
            runs.append([])
        if not child.tokens:
            waiting += child.children[::-1]
            runs[-1] += [] if is_ruled(line) else [child.place.line]
    return [run for run in runs if run]


def read(source: Text, setting: Setting, lines: list[int]) -> Grid:
    rows = [read_row(source, line) for line in lines]
    cells = [[cell.text for cell in row.cells] for row in rows]
    records: list[Record | None] = [
        Record(
            source.lead_of(line),
            source.offset(line),
            source.end_of(line),
            [source.span(cell.place)[0] for cell in row.cells],
        )
        for line, row in zip(lines, rows, strict=True)
    ]
    if setting["headings"]:
        return Grid(
            source, setting, squared([setting["headings"], *cells]), [None, *records], setting["tests"]
        )
    assert records[0]
    if len(source.lines) > lines[0] and is_ruled(source.lines[lines[0]]):
        records[0] = records[0]._replace(end=source.end_of(lines[0] + 1))  # A new first row goes under it.
    cells = squared(cells)
    return Grid(source, setting, cells, records, tests_in(setting, cells[0], rows[0].divider))


def write(grid: Grid, draft: Draft) -> str:
    first = 0 if grid.records[0] else 1
    margin = margin_of(grid.source.lines[grid.line - 1])
    divider = divider_for(grid.setting, draft, read_row(grid.source, grid.line).divider is not None)
    rows = [margin + row_text(cells, divider) for cells in draft["cells"][first:]]
    if header := grid.records[0]:
        rows[0] += "".join(grid.text[header.start : header.end].partition("\n")[1:])
    text = arranged(grid, draft["rows"][first:], rows)
    start, end = grid.written[0].lead, len(text) - (len(grid.text) - grid.written[-1].end)
    return text[:start] + _aligned(text[start:end], margin, draft) + text[end:]


def row_text(cells: list[str], divider: int | None) -> str:
    pieces = [" " + cell.replace("|", "\\|") + " " for cell in cells]
    if divider is not None:
        pieces.insert(divider, "")
    return f"|{'|'.join(pieces)}|"


def _aligned(table: str, margin: str, draft: Draft) -> str:
    lines = table.split("\n")
    numbers = [number for number, line in enumerate(lines, 1) if line.startswith("|", len(margin_of(line)))]
    for number in numbers:
        if is_ruled(lines[number - 1]):
            marks = dict(enumerate(filter(str.strip, lines[number - 1].split("|"))))
            kept = ("--" if column is None else marks.get(column, "--") for column in draft["columns"])
            lines[number - 1] = f"|{'|'.join(kept)}|"
    for number, line in [*aligned_rows(Text("", "\n".join(lines)), numbers)]:
        lines[number - 1] = margin + line
    return "\n".join(lines)
