"""CSV files and Excel workbooks. One page may hold several tables, above or beside one another."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Any

from paperfoe.files.allowance import work
from paperfoe.files.cells import Cell
from paperfoe.files.limits import exceeded, limits
from paperfoe.files.sheets import header_index, read_lines, read_rows
from paperfoe.problems import Error, Place, Source, fail
from paperfoe.sharing.importing.dice import names_a_roll, read_spans
from paperfoe.sharing.importing.sheet import Findings, Sheet
from paperfoe.sharing.importing.words import from_cell, tidy

Grid = list[list[Cell]]

LAST_ROW = 2**20
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
UNNAMED_PAGE = re.compile(
    r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad|planilha|лист) ?\d*", re.IGNORECASE
)
STEPS_PER_BYTE = 4
STEPS_PER_ROW = 10
UNPACKED_SIZES = 4
"""A workbook may unpack to this many times the `file_size` limit, as its XML is wordy."""


def read_csv(source: Source, found: Findings) -> None:
    sheets = _sheets(read_lines(source), [found.file_title])
    if len(sheets) <= 1:
        read_rows(source)  # For what it says of an empty file, and of a comma that should have been quoted.
    found.sheets += sheets


def read_workbook(data: bytes, name: str, found: Findings) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            pages = list(_pages(data, name, found))
    except Error:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        fail("importing.not_a_workbook", None, file=name)
    for title, grid in pages:
        found.sheets += _sheets(
            grid, [tidy(title)] * (not UNNAMED_PAGE.fullmatch(title)) + [found.file_title]
        )


def _pages(data: bytes, name: str, found: Findings) -> Iterator[tuple[str, Grid]]:
    import zipfile

    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        packed_oddly = any(entry.compress_type > zipfile.ZIP_DEFLATED for entry in archive.infolist())
        size = sum(entry.file_size for entry in archive.infolist())
    if packed_oddly or size > UNPACKED_SIZES * limits().file_size:
        exceeded("file_size", None, f"`{name}` unpacks to too much")
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=worked_out)
        for worked_out in (True, False)
    )
    allowance = limits().data_values
    for page, written in zip(values.worksheets, formulas.worksheets, strict=True):
        grid = _grid(page, written, Source(f"{name}[{page.title}]", ""), allowance, found)
        allowance -= sum(map(len, grid))
        yield page.title, grid


def _grid(page: Any, written: Any, source: Source, allowance: int, found: Findings) -> Grid:
    """The page's cells. A run of empty rows is kept as one."""
    work().place = Place.of_line(source)
    with page._get_source() as xml:  # A page that is read as a stream does not list its merged cells.
        stored = xml.read()
    work().spend(STEPS_PER_BYTE * len(stored))  # Any number of pages may be stored as one.
    page.reset_dimensions()  # The size that a file states for itself may be anything.
    written.reset_dimensions()
    rows: dict[int, list[Cell]] = {}
    for number, (row, formulas) in enumerate(islice(zip(page.rows, written.rows, strict=True), LAST_ROW), 1):
        work().spend(STEPS_PER_ROW)
        allowance -= len(row)
        if allowance < 0:
            exceeded("data_values", None, f"`{source.name}` has too many cells")
        if row or rows.get(number - 1):
            places = [Place(source, number, column, number, column + 1) for column in range(1, len(row) + 1)]
            rows[number] = [Cell(_shown(cell), place) for cell, place in zip(row, places, strict=True)]
            for cell, formula, place in zip(row, formulas, places, strict=True):
                if formula.data_type == "f" and cell.value is None and cell.data_type == "n":
                    found.note("no_value", place, cell=formula.coordinate)
    _fill_merged(rows, MERGED.findall(stored), allowance)
    return list(rows.values())


def _fill_merged(rows: dict[int, list[Cell]], merged: list[tuple[bytes, ...]], allowance: int) -> None:
    """A result that is merged over several rows or columns is the result of each."""
    from openpyxl.utils import column_index_from_string

    for left, top, right, bottom in merged:
        column, last = (column_index_from_string(letters.decode()) - 1 for letters in (left, right))
        first = rows.get(int(top), [])
        allowance -= (abs(int(bottom) - int(top)) + 1) * (max(column, last) + 1)
        if allowance >= 0 and column < len(first) and (before := _filled(first[:column])):
            end = max(column, last) + 1 if read_spans(before[0]) else column + 1  # A title is not repeated.
            for row in filter(None, map(rows.get, range(int(top), int(bottom) + 1))):
                row += [Cell("", row[-1].place)] * (end - len(row))
                row[column:end] = [first[column]] * (end - column)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in (cell.number_format or "") else f"{value:.15g}"
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, datetime.time):  # What a spreadsheet makes of odds such as 3:1.
        return f"{value.hour}:{value.minute}"
    return "" if value is None else str(value).replace("_x000D_", "").strip()


def _sheets(grid: Grid, titles: Sequence[str]) -> list[Sheet]:
    sheets = []
    for block in (block for strip in _side_by_side(grid) for block in _stacked(strip)):
        block = [[Cell(from_cell(cell.text), cell.place) for cell in line] for line in block]
        top = next((at for at, line in enumerate(block[:8]) if _heads_dice(line)), header_index(block))
        above = [" ".join(words) for line in block[:top] if (words := _filled(line))]
        header, *rows = [line for line in block[top:] if _filled(line)] or [[]]
        if header:
            title, *within = [text for text in above[:1] if len(text) <= 80] + [*titles]
            sheets.append(Sheet(title, within, header, rows, [text for text in above if text != title]))
    return sheets


def _side_by_side(grid: Grid) -> list[Grid]:
    """Cut where an empty column is followed by a roll, unless it is the same table going on."""
    used = {column for line in grid for column, cell in enumerate(line) if cell.text}
    cuts, leftmost = [0], min(used, default=0)
    for line in filter(_heads_dice, grid):
        filled = [(column, cell.text) for column, cell in enumerate(line) if cell.text]
        for at, ((column, roll), (_, result)) in enumerate(pairwise(filled)):
            goes_on = at > 0 and (roll, result) == (filled[0][1], filled[1][1])
            if column > leftmost and column - 1 not in used and names_a_roll(roll) and not goes_on:
                cuts.append(column)
    edges = [*sorted(set(cuts)), max(used, default=0) + 1]
    if len(edges) * len(grid) > 2 * limits().data_values:
        exceeded("data_values", None, "This page has too many tables")
    return [[line[left:right] for line in grid] for left, right in pairwise(edges)]


def _stacked(grid: Grid) -> Iterator[Grid]:
    """Cut above a header that follows other rows. An empty row alone does not end a table."""
    start, after_body = 0, None
    for at, line in enumerate(grid):
        words = _filled(line)
        if len(words) < 2 and not (words and read_spans(words[0])):
            continue
        if after_body is not None and after_body < at and not any(map(read_spans, words[:1])):
            titled = not _filled(grid[after_body]) and any(map(_filled, grid[after_body:at]))
            if (_heads_dice(line) or titled) and any(
                len(_filled(above)) > 1 for above in grid[start : after_body - 1]
            ):
                yield grid[start:after_body]
                start = after_body
        after_body = at + 1
    yield grid[start:]


def _heads_dice(line: list[Cell]) -> bool:
    words = _filled(line)
    return len(words) > 1 and names_a_roll(words[0]) and len(words[0]) < 20


def _filled(line: list[Cell]) -> list[str]:
    return [cell.text for cell in line if cell.text]
