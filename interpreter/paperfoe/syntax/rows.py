"""Cuts a table's line into cells. What a cell means depends on its column, so it stays text here."""

import re

from paperfoe.files.cells import Cell, Row
from paperfoe.files.text import DASHES
from paperfoe.problems import Place, Source, fail

BAR = re.compile(r"(?<!\\)\|")
DASH = f"[-{DASHES}]"
# One dash between spaces is a test that always holds, so a ruled line has more, or no spaces.
RULED_CELL = rf"(?:\s*+(?::{DASH}++:?|{DASH}++:|{DASH}{{2,}}+)\s*+|{DASH})"
RULED_LINE = re.compile(rf"\s*+(?>\|\|?{RULED_CELL})++\|?\s*")


def is_ruled(line: str) -> bool:
    """Is this one of Markdown's `|---|---|` lines?"""
    return RULED_LINE.fullmatch(line) is not None


def read_row(source: Source, number: int) -> Row:
    line = source.lines[number - 1].rstrip()
    margin, *pieces = BAR.split(line) if "\\" in line else line.split("|")
    if not pieces[-1]:
        pieces.pop()
    cells: list[Cell] = []
    divider = None
    column = len(margin) + 2
    for piece in pieces:
        if piece:
            text = piece.strip()
            start = column + piece.find(text)
            place = Place(source, number, start, number, start + len(text))
            cells.append(Cell(text.replace("\\|", "|"), place))
        elif divider is None:
            divider = len(cells)
        else:
            fail("syntax.second_divider", Place(source, number, column - 1, number, column + 1))
        column += len(piece) + 1
    return Row(tuple(cells), Place(source, number, len(margin) + 1, number, len(line) + 1), divider)
