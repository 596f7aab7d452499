"""What a table's header says about its columns."""

import re
from typing import NamedTuple

from paperfoe.checker.tables.spelling import as_name
from paperfoe.files.cells import Cell, Row
from paperfoe.problems import Place, fail
from paperfoe.syntax.cells import locator

QUOTED_OR_MARK = re.compile(r'"[^"]*"|\([^()]*\)|[\\:]')


class Heading(NamedTuple):
    """A result column: `name`, or `name: type`."""

    name: Cell
    type: Cell | None

    @property
    def holds_steps(self) -> bool:
        return (self.type or self.name).text.casefold() == "do"


class SplitRow(NamedTuple):
    place: Place
    tests: tuple[Cell, ...]
    results: tuple[Cell, ...]
    because: Cell | None


class Layout(NamedTuple):
    """A row has a test for each input, then a result for each heading or, in a grid, for each column."""

    header: Row
    inputs: tuple[Cell, ...]
    headings: tuple[Heading, ...]
    because: int | None = None
    across: Cell | None = None
    columns: tuple[Cell, ...] = ()

    @property
    def holds_steps(self) -> bool:
        return self.headings[0].holds_steps

    @property
    def names(self) -> list[str]:
        """What two headers must share to be the same."""
        results = (self.across, *self.columns) if self.across else (each.name for each in self.headings)
        return [_plainly(cell) for cell in (*self.inputs, *results)]

    @property
    def parts(self) -> list[Cell | None]:
        """Everything in the header that may hold a name."""
        return [*self.inputs, *self.columns, *(part for heading in self.headings for part in heading)]

    def split(self, row: Row) -> SplitRow:
        cells, tests = row.cells, len(self.inputs)
        if len(cells) != len(self.header.cells):
            fail("meaning.row_width", row.place, have=len(cells), wanted=len(self.header.cells))
        if row.divider not in (None, tests):
            fail("meaning.row_divider", row.place, tests=tests)
        if self.because is None:
            return SplitRow(row.place, cells[:tests], cells[tests:], None)
        results = cells[tests : self.because] + cells[self.because + 1 :]
        return SplitRow(row.place, cells[:tests], results, cells[self.because])


def read_layout(header: Row) -> Layout:
    cells = header.cells
    if not cells or header.divider == len(cells):
        fail("meaning.no_result_column", header.place)
    if blank := next((cell for cell in cells if not cell.text), None):
        fail("meaning.blank_heading", blank.place)
    corner = next((index for index, cell in enumerate(cells) if _cut(cell, "\\")[1]), None)
    is_reason = [_cut(cell, ":")[0].text.casefold() == "because" for cell in cells]
    if corner is not None:
        tests = corner + 1
    elif header.divider is not None:
        tests = header.divider
    else:
        tests = max(len(cells) - 1 - is_reason[-1], 0)
    because = next((index for index in range(tests, len(cells)) if is_reason[index]), None)
    results = tuple(cells[index] for index in range(tests, len(cells)) if index != because)
    if not results:
        fail("meaning.no_result_column", header.place)
    if corner is not None:
        down, rest = _cut(cells[corner], "\\")
        heading = Heading(*_cut(rest or down, ":"))
        return Layout(header, (*cells[:corner], down), (heading,), because, heading.name, results)
    headings = tuple(Heading(*_cut(cell, ":")) for cell in results)
    if len(headings) > 1 and any(heading.holds_steps for heading in headings):
        fail("meaning.do_among_columns", header.place)
    return Layout(header, cells[:tests], headings, because)


def repeats_header(row: Row, layout: Layout) -> bool:
    """Whether an extension opens with a header, which it need not."""
    first, written = (_cut(_cut(each.cells[0], "\\")[0], ":")[0] for each in (layout.header, row))
    return _plainly(first) == _plainly(written)


def _plainly(heading: Cell) -> str:
    return as_name(heading.text.replace(" ", ""))


def _cut(cell: Cell, mark: str) -> tuple[Cell, Cell | None]:
    """The parts before and after a mark that is not in quotes or brackets."""
    at = next((found.start() for found in QUOTED_OR_MARK.finditer(cell.text) if found[0] == mark), None)
    if at is None:
        return cell, None
    after = _part(cell, at + 1, len(cell.text))
    return _part(cell, 0, at), after if after.text else None


def _part(cell: Cell, start: int, end: int) -> Cell:
    text = cell.text[start:end].strip()
    start = cell.text.index(text, start)
    return cell._replace(text=text, place=locator(cell)(start, start + len(text)))
