"""Lines up the bars of a table. What stands in a cell is left as it was written."""

from collections.abc import Iterator

from rich.cells import cell_len

from paperfoe.problems import Source
from paperfoe.syntax.rows import is_ruled, read_row

WIDEST = 160
"""A longer cell sticks out, so that one paragraph does not pad every other row."""


def aligned_rows(source: Source, numbers: list[int]) -> Iterator[tuple[int, str]]:
    rows = {number: read_row(source, number) for number in numbers if not is_ruled(source.lines[number - 1])}
    cells = {
        number: [source.lines[number - 1][c.place.column - 1 : c.place.end_column - 1] for c in row.cells]
        for number, row in rows.items()
    }
    widths = [1] * max(1, *map(len, cells.values()))
    for texts in cells.values():
        for column, width in enumerate(map(cell_len, texts)):
            if widths[column] < width <= WIDEST:
                widths[column] = width
    dividers = {row.divider for row in rows.values()}
    header = next(iter(rows.values()))
    for number in numbers:
        if number not in rows:
            yield number, _ruled(source.lines[number - 1], widths, header.divider)
            continue
        line = ""
        for column, text in enumerate([*cells[number], None]):
            line += "||" if column == rows[number].divider else " |" if column and column in dividers else "|"
            if text is not None:
                line += f" {text}{' ' * (widths[column] - cell_len(text))} "
        yield number, line


def _ruled(written: str, widths: list[int], divider: int | None) -> str:
    """Markdown's line under the header, with any colons that say how a column is aligned."""
    marks = [mark.strip() for mark in written.split("|") if mark.strip()]
    line = ""
    for column, (mark, width) in enumerate(zip(marks, widths, strict=False)):
        left, right = (":" if end == ":" else "-" for end in (mark[0], mark[-1]))
        line += ("||" if column == divider else "|") + left + "-" * width + right
    return line + "|"
