"""Layouts that suit a printed page, put back as one column of rolls with a row for each."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from paperfoe.files.allowance import work
from paperfoe.files.cells import Cell
from paperfoe.files.dates import date_trouble
from paperfoe.files.text import shortened
from paperfoe.problems import Problem, problem
from paperfoe.sharing.importing import dice
from paperfoe.sharing.importing.dice import Span, read_spans, whole_number
from paperfoe.sharing.importing.sheet import Sheet

ENDS = ({"min", "minimum", "from", "low", "start"}, {"max", "maximum", "to", "high", "end"})
WIDEST_PART = 8
STEPS_PER_CELL = 70
"""A table is cut into columns about twice on its way."""


def straightened(sheet: Sheet, notes: list[Problem]) -> Sheet:
    """The sheet's rows are all as wide as its header."""
    if len(sheet.header) == 1:
        return _numbered(sheet)
    for layout in (_header_joined, _turned, _slashes_read, _ends_joined, _halves_joined, _rolls_paired):
        sheet = layout(sheet)
    return _percentages_named(_weights_spread(sheet, notes), notes)


def columns(sheet: Sheet, wanted: Sequence[int]) -> Sheet:
    work().spend(STEPS_PER_CELL * len(wanted) * (len(sheet.rows) + 1))
    header, *rows = ([row[at] for at in wanted] for row in (sheet.header, *sheet.rows))
    return sheet._replace(header=header, rows=[row for row in rows if any(cell.text for cell in row)])


def holds_totals(cells: Sequence[Cell]) -> bool:
    filled = [cell for cell in cells if any(map(str.isalnum, cell.text))]
    return 2 * sum(bool(read_spans(cell.text) or date_trouble(cell, True)) for cell in filled) > len(filled)


def unrolled(sheet: Sheet) -> Sheet:
    """A d66 table may be printed as six rows of six."""
    corner, *across = sheet.header
    is_square = _texts(across) == _texts(_column(sheet, 0)) == [*"123456"]
    if not is_square or dice.dice_in(corner.text) not in ("d66", "d6"):
        return sheet
    rows = [
        [Cell(f"{row[0].text}{units}", row[0].place), cell]
        for row in sheet.rows
        for units, cell in enumerate(row[1:], 1)
    ]
    return sheet._replace(header=[Cell("d66", corner.place), Cell("", corner.place)], rows=rows)


def _numbered(sheet: Sheet) -> Sheet:
    """A plain list is a table in which every line is as likely as the next."""
    rows = [[Cell(str(number), row[0].place), *row] for number, row in enumerate(sheet.rows, 1)]
    return sheet._replace(header=[Cell("", sheet.header[0].place), *sheet.header], rows=rows)


def _header_joined(sheet: Sheet) -> Sheet:
    """One heading may stretch over several columns, which a second line tells apart."""
    second, *rows = sheet.rows
    stretches = any(below.text and not top.text for top, below in zip(sheet.header, second, strict=True))
    if not rows or second[0].text or not (stretches and dice.names_a_roll(sheet.header[0].text)):
        return sheet
    if sum(map(bool, _texts(second))) < 2:
        return sheet
    header = [below if below.text else top for top, below in zip(sheet.header, second, strict=True)]
    over = [top.text for top, below in zip(sheet.header, second, strict=True) if top.text and below.text]
    return sheet._replace(header=header, rows=rows, remarks=[*sheet.remarks, *over])


def _turned(sheet: Sheet) -> Sheet:
    """The rolls may run across the top, with the results under them."""
    corner, *across = sheet.header
    runs_across = len(across) > 1 and dice.dice_in(corner.text) and holds_totals(across)
    if not runs_across or holds_totals(_column(sheet, 0)):
        return sheet
    header, *rows = zip(sheet.header, *sheet.rows, strict=True)
    return sheet._replace(header=header, rows=rows)


def _slashes_read(sheet: Sheet) -> Sheet:
    """Under a die, `3/4` is a 3 or a 4. Anywhere else it is a fraction."""
    if not dice.dice_in(sheet.header[0].text):
        return sheet

    def read(cell: Cell) -> Cell:
        faces = [whole_number(part.strip()) or 0 for part in cell.text.split("/")]
        is_run = faces[0] > 0 and all(later == earlier + 1 for earlier, later in pairwise(faces))
        return cell._replace(text=cell.text.replace("/", ",")) if is_run else cell

    return sheet._replace(rows=[[read(row[0]), *row[1:]] for row in sheet.rows])


def _ends_joined(sheet: Sheet) -> Sheet:
    """A range may have a column for each end, under Min and Max or under one heading for both."""
    low, high, *rest = sheet.header
    words = [set(cell.text.lower().replace("_", " ").replace(".", "").split()) for cell in (low, high)]
    if not rest or not holds_totals(_column(sheet, 0)):
        return sheet
    ranges = [
        f"{row[0].text} to {row[1].text}" if row[0].text and row[1].text else row[0].text
        for row in sheet.rows
    ]
    cells = [Cell(text, row[0].place) for text, row in zip(ranges, sheet.rows, strict=True)]
    are_ranges = holds_totals(cells) and len(set(_texts(_column(sheet, 0)))) == len(cells)
    if words[0] & ENDS[0] and words[1] & ENDS[1] and are_ranges:
        label = " ".join(sorted(words[0] - ENDS[0]))
    elif not high.text and dice.names_a_roll(low.text) and _covered(cells):
        label = low.text
    else:
        return sheet
    rows = [[cell, *row[2:]] for cell, row in zip(cells, sheet.rows, strict=True)]
    return sheet._replace(header=[Cell(label, low.place), *rest], rows=rows)


def _halves_joined(sheet: Sheet) -> Sheet:
    """A long table may be printed in parts side by side, with its headings repeated or left off."""
    labels, width = [text.lower() for text in _texts(sheet.header)], len(sheet.header)
    for size in range(2, min(width // 2, WIDEST_PART) + 1):
        if width % size or any(label not in ("", labels[at % size]) for at, label in enumerate(labels)):
            continue
        parts = (row[left : left + size] for left in range(0, width, size) for row in sheet.rows)
        rows = [part for part in parts if any(_texts(part))]
        keys = [row[0] for row in rows]
        is_looked_up = (
            all(labels) and not dice.names_a_roll(labels[0]) and len(set(_texts(keys))) == len(keys)
        )
        if is_looked_up or _covered(keys):
            return sheet._replace(header=sheet.header[:size], rows=rows)
    return sheet


def _rolls_paired(sheet: Sheet) -> Sheet:
    """One die may pick a group of rows, written once beside it, and a second die the row."""
    first, second, *rest = sheet.header
    if not (rest and dice.dice_in(first.text) and dice.dice_in(second.text)) or "||" in _texts(rest):
        return sheet
    groups: list[Cell] = []
    for cell in _column(sheet, 0):
        groups.append(cell if cell.text or not groups else groups[-1])
    within = _column(sheet, 1)
    pairs = set(zip(_texts(groups), _texts(within), strict=True))
    if not all(holds_totals(cells) and len(set(_texts(cells))) < len(pairs) for cells in (groups, within)):
        return sheet
    divider = Cell("||", second.place)
    rows = [[group, row[1], divider, *row[2:]] for group, row in zip(groups, sheet.rows, strict=True)]
    return sheet._replace(header=[first, second, divider, *rest], rows=rows)


def _weights_spread(sheet: Sheet, notes: list[Problem]) -> Sheet:
    """Only in the first column: further on, a weight is how heavy something is."""
    label, *rest = sheet.header
    weights = [whole_number(cell.text) or 0 for cell in _column(sheet, 0)]
    if label.text.lower() != "weight" or min(weights) < 1:
        return sheet
    notes.append(problem("importing.by_weight", label.place, table=shortened(sheet.title)))
    rows = [
        [Cell(f"{top - weight + 1} to {top}", row[0].place), *row[1:]]
        for weight, top, row in zip(weights, accumulate(weights), sheet.rows, strict=True)
    ]
    return sheet._replace(header=[Cell(f"d{sum(weights)}", label.place), *rest], rows=rows)


def _percentages_named(sheet: Sheet, notes: list[Problem]) -> Sheet:
    """A leading column that runs from `01` to 100 is a d100, whatever stands over it."""
    header = list(sheet.header)
    for at, label in enumerate(header[:-1]):
        cells = [cell for cell in _column(sheet, at) if read_spans(cell.text)]
        if dice.names_a_roll(label.text) or _covered(cells) != Span(1, 100):
            break
        if not cells[0].text.startswith("0") and "%" not in cells[0].text:
            break
        header[at] = Cell(f"{label.text} d100".strip(), label.place)
    if header != list(sheet.header):
        notes.append(
            problem("importing.guessed_dice", header[0].place, table=shortened(sheet.title), dice="d100")
        )
    return sheet._replace(header=header)


def _covered(cells: Sequence[Cell]) -> Span | None:
    """From the least total to the greatest, if the cells name each of those once."""
    rows = [read_spans(cell.text) for cell in cells]
    if not rows or not all(rows):
        return None
    spans = [span for row in dice.with_top_face(rows, "d100") for span in row]
    closed = sorted((low, high) for low, high in spans if low is not None and high is not None)
    if len(closed) < len(spans) or any(later[0] != earlier[1] + 1 for earlier, later in pairwise(closed)):
        return None
    return Span(closed[0][0], closed[-1][1])


def _column(sheet: Sheet, at: int) -> list[Cell]:
    return [row[at] for row in sheet.rows]


def _texts(cells: Sequence[Cell]) -> list[str]:
    return [cell.text for cell in cells]
