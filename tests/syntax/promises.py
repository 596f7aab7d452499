"""What the parser and the formatter promise for any text at all. The fuzzer holds them to it too."""

from paperfoe.files.cells import Cell
from paperfoe.problems import Error, Place, Source
from paperfoe.problems.render import render
from paperfoe.syntax.cells import parse_test
from paperfoe.syntax.formatter import format_text
from paperfoe.syntax.parser import parse_expression, parse_file, parse_step, parse_type, parse_words


def check_file(text):
    """It gives a tree or problems. A tree can be laid out, once and for all; that layout is returned."""
    source = Source("bot.rules", text)
    file = parse_file(source)
    check_problems(file.problems, source)
    if file.problems:
        return None
    tidy = format_text(source)
    assert format_text(Source("bot.rules", tidy)) == tidy
    for comment in file.comments:
        assert f"#{comment.text.rstrip()}\n" in tidy
    return tidy


def check_cell(text):
    source = Source("cell", text.replace("\n", " "))
    for parse in (parse_test, parse_expression, parse_step, parse_type, parse_words):
        try:
            parse(Cell(source.text, Place.of_line(source)))
        except Error as error:
            check_problems(error.problems, source)


def check_problems(problems, source):
    for found in problems:
        assert found.code in ("syntax", "limit")
        assert found.hint in render(found) or not found.hint.isprintable()
        assert 1 <= found.place.column <= len(source.lines[found.place.line - 1]) + 1
