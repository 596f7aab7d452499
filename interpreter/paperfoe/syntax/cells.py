"""Reads one cell: of a table, of a CSV file, or typed on the command line."""

import re
from typing import Any

from paperfoe.files.cells import Cell
from paperfoe.files.text import DASHES
from paperfoe.problems import Place, fail
from paperfoe.syntax import tree
from paperfoe.syntax.depth import refuse_deep
from paperfoe.syntax.grammar import Start
from paperfoe.syntax.lexer import Lexer, Locate, composed
from paperfoe.syntax.lines import parse_tokens
from paperfoe.syntax.words import is_name

NO_TEST = frozenset(["any", "ANY", "-", *DASHES])
SHORT_NUMBER = re.compile("[0-9]{1,9}")
SHORT_SPAN = re.compile("([0-9]{1,9})[-–]([0-9]{1,9})")


def parse_test(cell: Cell) -> tree.Test:
    """`00` comes back as a 0 whose place reads `00`, since only the column says whether it means 100."""
    if cell.text in NO_TEST:
        return tree.Test(cell.place, (), negated=False)
    if not cell.text.strip():
        fail("syntax.blank_test", cell.place)
    simple = plain_value(cell) or _plain_span(cell)
    test: tree.Test = tree.Test(cell.place, (simple,), False) if simple else parse_cell(cell, "test")
    for alternative in test.alternatives:
        _check_alternative(alternative)
    return test


def plain_value(cell: Cell) -> tree.Expression | None:
    """Most cells hold one number or name, and a long table should not pay for the grammar."""
    if SHORT_NUMBER.fullmatch(cell.text):
        return tree.Plain(locator(cell)(0, len(cell.text)), int(cell.text))
    if is_name(cell.text):
        return tree.Name(locator(cell)(0, len(cell.text)), composed(cell.text))
    return None


def parse_cell(cell: Cell, start: Start) -> Any:
    tokens = Lexer(cell.text, locator(cell)).tokens(starts_line=start == "step")
    if not tokens:
        fail("syntax.blank_cell", cell.place)
    found = parse_tokens(tokens, start)
    refuse_deep(found, len(cell.text))
    return found


def locator(cell: Cell) -> Locate:
    source, line, column, end_line, end_column = cell.place
    if line == end_line and end_column - column == len(cell.text):
        return lambda start, end: Place(source, line, column + start, line, column + end)
    # The file spells the text at greater length: `\|` for a bar, or a CSV file's quotes.
    written = source.lines[line - 1][: end_column - 1] if line == end_line <= len(source.lines) else ""
    columns, at = [], column - 1
    for letter in cell.text:
        at = written.find(letter, at) + 1
        if not at:
            return lambda start, end: cell.place
        columns.append(at)
    return lambda start, end: (
        Place(source, line, columns[start], line, columns[end - 1] + 1) if start < end else cell.place
    )


def _plain_span(cell: Cell) -> tree.Span | None:
    match = SHORT_SPAN.fullmatch(cell.text)
    if not match:
        return None
    locate = locator(cell)
    low, high = (tree.Plain(locate(*match.span(end)), int(match[end])) for end in (1, 2))
    return tree.Span(cell.place, low, high)


def _check_alternative(alternative: tree.Span | tree.Expression) -> None:
    ends = (alternative.low, alternative.high) if isinstance(alternative, tree.Span) else (alternative,)
    for end in ends:
        if isinstance(end, tree.Text) and not all(isinstance(part, str) for part in end.parts):
            fail("syntax.test_sum", end.place)
    numbers = [end for end in ends if isinstance(end, tree.Plain) and type(end.value) in (int, float)]
    if len(numbers) == 2:
        low, high = numbers
        if (low.value or 0) > (high.value or 0) and high.place.words != "00":
            fail("syntax.backward_span", alternative.place, low=low.place.words, high=high.place.words)
