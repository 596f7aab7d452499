"""A grid as it stands in a text, and as it is wanted."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal, NamedTuple, TypedDict

from paperfoe.problems import Place, Source

Kind = Literal["table", "matrix", "labels", "cards", "pieces"]
Form = Literal["bars", "sheet", "blocks", "listing"]


class Setting(TypedDict):
    """What the rest of the pack says of a grid. With it, the grid is read from its own file alone.

    `name` is that of its table, deck or type. `under` is the key of a facts file under which it stands.
    `headings` come from elsewhere and cannot be changed, and `tests` of them are left of the `||`.
    The fields in `texts` hold words, and those in `lists` several values.
    """

    path: str
    kind: Kind
    form: Form
    name: str
    under: str
    headings: list[str]
    tests: int
    texts: list[str]
    lists: list[str]
    gives_text: bool


def setting_of(path: str, kind: Kind, form: Form, name: str) -> Setting:
    return Setting(
        path=path,
        kind=kind,
        form=form,
        name=name,
        under="",
        headings=[],
        tests=0,
        texts=[],
        lists=[],
        gives_text=False,
    )


class Record(NamedTuple):
    """Where a row is written, in characters. From `lead` to `start` are the comments that go with it."""

    lead: int
    start: int
    end: int
    cells: list[int | None]
    """Where each begins, if it is written."""
    has_rules: bool = False
    """Whether it is a card with blocks of its own, which no cell shows."""


class Text(Source):
    """A file just as the editor holds it, in which places can be counted from its start."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, text)
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def offset(self, line: int, column: int = 1) -> int:
        return self._starts[line - 1] + column - 1

    def end_of(self, line: int) -> int:
        return self._starts[line] - 1

    def span(self, place: Place) -> tuple[int, int]:
        return self.offset(place.line, place.column), self.offset(place.end_line, place.end_column)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def column_of(self, offset: int) -> int:
        return offset - self._starts[self.line_of(offset) - 1] + 1

    def lead_of(self, line: int, floor: int = 0) -> int:
        """Where the comments right above this line begin, but not before `floor`."""
        while line > 1 and self.lines[line - 2].lstrip().startswith("#") and self.offset(line - 1) >= floor:
            line -= 1
        return self.offset(line)


class Grid(NamedTuple):
    """The first row of `cells` is the header, and all are as wide. A header from elsewhere has no record."""

    source: Text
    setting: Setting
    cells: list[list[str]]
    records: list[Record | None]
    tests: int = 0
    """How many of a table's columns are tests."""

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def written(self) -> list[Record]:
        return [record for record in self.records if record]

    @property
    def line(self) -> int:
        return self.source.line_of(self.written[0].start)

    @property
    def end_line(self) -> int:
        return self.source.line_of(self.written[-1].end)


class Draft(TypedDict):
    """A grid as it should become. `rows` and `columns` say which each was before, or null for a new one.

    `pasted` has the row and column of each cell that came from another program, and so is only words.
    """

    cells: list[list[str]]
    rows: list[int | None]
    columns: list[int | None]
    tests: int
    pasted: list[list[int]]


def draft_of(grid: Grid) -> Draft:
    return Draft(
        cells=[[*row] for row in grid.cells],
        rows=[*range(len(grid.cells))],
        columns=[*range(len(grid.cells[0]))],
        tests=grid.tests,
        pasted=[],
    )


def squared(rows: list[list[str]]) -> list[list[str]]:
    width = max(1, *map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


Splice = tuple[int, int, str]


def spliced(text: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    """That stretch of the text, with each of the splices in place of what it covers."""
    parts = []
    for first, last, new in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[start:first], new]
        start = max(start, last)
    return "".join([*parts, text[start:end]])
