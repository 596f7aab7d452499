"""From text to the syntax tree."""

from typing import cast

from paperfoe.files.cells import Cell
from paperfoe.problems import Error, Source
from paperfoe.syntax import tree
from paperfoe.syntax.builder import text_of
from paperfoe.syntax.cells import locator, parse_cell, plain_value
from paperfoe.syntax.declarations import read_declarations
from paperfoe.syntax.depth import refuse_deep
from paperfoe.syntax.lexer import Lexer
from paperfoe.syntax.outline import read_outline


def parse_file(source: Source) -> tree.File:
    """Never raises: a declaration with a mistake becomes a `Broken`, and the rest are still read."""
    try:
        outline = read_outline(source)
    except Error as error:
        return tree.File(source, (), (), error.problems)
    declarations, problems = read_declarations(outline.entries)
    return tree.File(source, tuple(declarations), tuple(outline.comments), tuple(problems))


def parse_expression(cell: Cell) -> tree.Expression:
    return plain_value(cell) or cast(tree.Expression, parse_cell(cell, "value"))


def parse_step(cell: Cell) -> tree.Line:
    """One step, such as may follow `THEN`. A bare value is a `Result`."""
    return cast(tree.Line, parse_cell(cell, "step"))


def parse_words(cell: Cell) -> tree.Text:
    """Text without quotes around it, with its braces filled in."""
    text = text_of(Lexer(cell.text, locator(cell)).words())
    refuse_deep(text, len(cell.text))
    return text


def parse_type(cell: Cell) -> tree.Type:
    return cast(tree.Type, parse_cell(cell, "type"))
