"""Rows in a CSV or TSV file. A cell that has not changed keeps its very characters."""

import re
from typing import Literal

from paperfoe.editor.grids.arranging import arranged
from paperfoe.editor.grids.headings import divider_for, tests_in
from paperfoe.editor.grids.model import Draft, Grid, Record, Setting, Text, squared
from paperfoe.files.sheets import (
    DECIMAL,
    KEPT_AS_TEXT,
    SEPARATORS,
    field_pattern,
    header_index,
    read_lines,
    separator_of,
)
from paperfoe.meaning.reading.card_sheets import CARD_KEYS, OTHER_HEADINGS
from paperfoe.meaning.reading.matching import loosely
from paperfoe.problems import fail

DIVIDER = "||"
Quoting = Literal["as before", "blanks", "all"]
"""A file's separator is judged from its lines. Where an edit would mislead that, more quotes put it right."""


def read(source: Text, setting: Setting, header_line: int | None = None) -> Grid:
    """While it is being edited, its header stays on the line where it was found."""
    lines = read_lines(source)
    if header_line is None and lines:
        is_heading = None if setting["kind"] == "table" else _is_heading
        header_line = lines[header_index(lines, is_heading)][0].place.line
    lines = [
        line
        for line in lines
        if line[0].place.line >= (header_line or 1) and source.lines[line[0].place.line - 1].strip(" ")
    ]
    if not lines:
        fail("grids.empty", None, file=source.name)
    cells = squared([[cell.text for cell in line] for line in lines])
    divider = _divider_in(cells[0])
    records: list[Record | None] = []
    for line in lines:
        start = source.offset(line[0].place.line)
        starts: list[int | None] = [
            source.span(cell.place)[0] for at, cell in enumerate(line) if at != divider
        ]
        records.append(Record(start, start, source.end_of(line[-1].place.end_line), starts))
    cells = [[cell for at, cell in enumerate(row) if at != divider] for row in cells]
    if setting["headings"]:
        return Grid(
            source, setting, squared([setting["headings"], *cells]), [None, *records], setting["tests"]
        )
    return Grid(source, setting, cells, records, tests_in(setting, cells[0], divider))


def write(grid: Grid, draft: Draft, quoting: Quoting = "as before") -> str:
    quote_all = quoting == "all"
    separator, first = separator_of(grid.text), 0 if grid.records[0] else 1
    fields = [
        _fields(grid.text[record.start : record.end], separator) if record else [] for record in grid.records
    ]
    old = _divider_in([field.strip(' "') for field in fields[first]])
    always = quote_all or all(field.startswith('"') for row in fields[first:] for field in row if field)
    divider = divider_for(grid.setting, draft, old is not None)
    same_columns = draft["columns"] == [*range(len(grid.cells[0]))] and divider == old
    rows = []
    for at, (origin, cells) in enumerate(zip(draft["rows"], draft["cells"], strict=True)):
        before = [] if origin is None else [*fields[origin]]
        if origin is not None and same_columns and cells == grid.cells[origin] and quoting == "as before":
            rows.append(separator.join(before))
            continue
        bar = before.pop(old) if old is not None and old < len(before) else "" if at else DIVIDER
        row = []
        for column, cell in zip(draft["columns"], cells, strict=True):
            was = before[column] if column is not None and column < len(before) else None
            is_same = origin is not None and column is not None and cell == grid.cells[origin][column]
            is_quoted = always or (was or "").lstrip().startswith('"')
            row.append(was or "" if is_same and not quote_all else _field(cell, separator, is_quoted))
        if divider is not None:
            row.insert(divider, bar)
        if quoting != "as before":
            row = [field or '""' for field in row]
        rows.append(separator.join(row) or '""')
    return arranged(grid, draft["rows"][first:], rows[first:])


def _is_heading(text: str) -> bool:
    return loosely(text) in (*CARD_KEYS, *OTHER_HEADINGS)


def _divider_in(headings: list[str]) -> int | None:
    return headings.index(DIVIDER) if DIVIDER in headings else None


def _fields(row: str, separator: str) -> list[str]:
    pattern, fields, at = field_pattern(separator), [], 0
    while at <= len(row) and (found := pattern.match(row, at)):
        fields.append(found[0])
        at = found.end() + 1
    return fields


def _field(text: str, separator: str, is_quoted: bool) -> str:
    if KEPT_AS_TEXT.fullmatch(text):  # It would be read without its first sign.
        text = f"'{text}" if text.startswith("=") else f'="{text}"'
    # A separator that is not the file's own could make it pass for another kind of file.
    needs_quotes = re.search(f'["\\n{re.escape(SEPARATORS + separator)}]', text)
    is_decimal = separator != "," and DECIMAL.fullmatch(text)
    return (
        '"' + text.replace('"', '""') + '"'
        if text and (is_quoted or (needs_quotes and not is_decimal))
        else text
    )
