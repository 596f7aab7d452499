"""Tables, labels, cards and pieces as grids. Reading and writing never wait for the pack to be checked."""

from contextlib import suppress
from typing import TypedDict

from paperfoe.editor.grids.finding import Finder, text_of
from paperfoe.editor.grids.headings import layout_of, result_columns
from paperfoe.editor.grids.model import Draft, Grid, Record, Setting
from paperfoe.editor.grids.offers import Checked
from paperfoe.editor.grids.rewriting import found_again, rewritten
from paperfoe.editor.grids.spelling import Respelling
from paperfoe.meaning import bodies, code
from paperfoe.meaning.program import Program
from paperfoe.problems import fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered

MOST_CELLS = 60_000


class RowPlace(TypedDict):
    """`cells` has the line and column at which each begins, if it is written. `comment` stands above it."""

    line: int
    end_line: int
    cells: list[list[int] | None]
    comment: str
    has_rules: bool


class GridView(TypedDict):
    """`text` is the whole file that it was read from. A header that comes from elsewhere has no place."""

    setting: Setting
    text: str
    line: int
    cells: list[list[str]]
    tests: int
    places: list[RowPlace | None]


class Written(TypedDict):
    grid: GridView
    respellings: list[Respelling]


class Insight(TypedDict):
    """What the cells and the heading of each column may hold, and any chances."""

    cells: list[list[str]]
    headings: list[list[str]]
    chance_heading: str
    row_chances: list[str]
    column_chances: list[str]


@offered
def find(desk: Desk, path: str, line: int) -> GridView:
    return view_of(Finder(desk.pack, lambda: desk.snapshot.program).at(path, line))


@offered
def read(desk: Desk, setting: Setting, line: int, cells: list[list[str]]) -> GridView:
    """The grid that began at that line with those cells, as it is now."""
    return view_of(_again(desk, setting, line, cells))


@offered
def write(desk: Desk, setting: Setting, line: int, cells: list[list[str]], draft: Draft) -> Written:
    """Refused unless the grid still has those cells."""
    grid = _again(desk, setting, line, cells)
    if grid.cells != cells:
        fail("grids.changed", None)
    new, respellings = rewritten(grid, draft)
    return Written(grid=view_of(new), respellings=respellings)


@offered
def insight(desk: Desk, setting: Setting, line: int, cells: list[list[str]]) -> Insight:
    from paperfoe.printing.chances import Chances, LeftOut

    grid, program = _again(desk, setting, line, cells), desk.snapshot.program
    checked = Checked(grid, desk.pack, program)
    offers = checked.offers()
    found = Insight(
        cells=offers.cells, headings=offers.headings, chance_heading="", row_chances=[], column_chances=[]
    )
    # A test that cannot be read counts as `any`, which would give wrong chances.
    if not (known := checked.table()) or any(checked.holds(each.place) for each in program.problems):
        return found
    block, table = known
    if program.problems and not _is_rolled_alone(table):
        return found
    with suppress(LeftOut):
        down, across = Chances(Program(program.packs) if program.problems else program).of(
            table, block.name, None
        )
        if down:
            rows = zip(table.rows, down.each, strict=True)
            by_line = {row.place.line: chance for row, chance in rows if checked.holds(row.place)}
            lines = (record and grid.source.line_of(record.start) for record in grid.records)
            found["chance_heading"] = down.heading
            found["row_chances"] = [by_line.get(line or 0, "") for line in lines]
        layout, named = layout_of(grid.cells[0], grid.tests)
        if across and layout:
            by_column = dict(zip(result_columns(layout, named), across.each, strict=False))
            found["column_chances"] = [by_column.get(at, "") for at in range(len(grid.cells[0]))]
    return found


def _is_rolled_alone(table: bodies.Table) -> bool:
    """Rules with a mistake in them cannot be run, but plain dice need no rules."""
    from paperfoe.analysis.parts import parts, rolls
    from paperfoe.printing.rolls import SELF_CONTAINED

    rolled = (each for each in (*table.inputs, table.across) if each and rolls(each))
    plain = (*SELF_CONTAINED, code.ReadFact, code.Local)
    return all(isinstance(part, plain) for each in rolled for part in parts(each, code.Code))


def view_of(grid: Grid) -> GridView:
    source, size = grid.source, len(grid.cells) * len(grid.cells[0])
    if size > MOST_CELLS:
        fail("grids.too_large", None, cells=f"{size:,}", most=f"{MOST_CELLS:,}")

    def place(record: Record) -> RowPlace:
        comments = source.text[record.lead : record.start].splitlines()
        return RowPlace(
            line=source.line_of(record.start),
            end_line=source.line_of(record.end),
            cells=[None if at is None else [source.line_of(at), source.column_of(at)] for at in record.cells],
            comment=" ".join(line.strip().lstrip("# ") for line in comments),
            has_rules=record.has_rules,
        )

    places = [record and place(record) for record in grid.records]
    return GridView(
        setting=grid.setting,
        text=grid.text,
        line=grid.line,
        cells=grid.cells,
        tests=grid.tests,
        places=places,
    )


def _again(desk: Desk, setting: Setting, line: int, cells: list[list[str]]) -> Grid:
    """It needs only the one file, so a mistake in the manifest does not stand in the way."""
    path = setting["path"]
    if path not in desk.files:
        fail("grids.gone", None)
    return found_again(text_of(path, desk.files[path]), setting, line, cells)
