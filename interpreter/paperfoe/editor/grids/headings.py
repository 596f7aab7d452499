"""What a table's headings make of its columns, even while some of them are still blank."""

from collections.abc import Sequence
from typing import Literal

from paperfoe.checker.tables.header import Layout, read_layout
from paperfoe.editor.grids.model import Draft, Setting
from paperfoe.files.cells import Cell, Row
from paperfoe.problems import Error, Place, Source

Holds = Literal["code", "words", "reason"]


def layout_of(headings: Sequence[str], divider: int | None) -> tuple[Layout | None, list[int]]:
    """That of the columns that have a heading, and which those are."""
    named = [at for at, heading in enumerate(headings) if heading]
    cells = tuple(Cell(headings[at], Place.of_line(Source("", headings[at]))) for at in named)
    before = None if divider is None else sum(at < divider for at in named)
    try:
        return read_layout(Row(cells, Place.of_line(Source("", "")), before)), named
    except Error:
        return None, named


def result_columns(layout: Layout, named: list[int]) -> list[int]:
    return [at for index, at in enumerate(named) if index >= len(layout.inputs) and index != layout.because]


def tests_in(setting: Setting, headings: Sequence[str], divider: int | None) -> int:
    if setting["headings"] or setting["kind"] not in ("table", "matrix"):
        return setting["tests"]
    layout, named = layout_of(headings, divider)
    if layout and (layout.across or divider is None):
        return named[len(layout.inputs) - 1] + 1 if layout.inputs else 0
    return divider or 0


def divider_for(setting: Setting, draft: Draft, had_one: bool) -> int | None:
    """A table gains a `||` as soon as its tests could not be told from its results without one."""
    headings, tests = draft["cells"][0], draft["tests"]
    meant = tests_in(setting, headings, tests)
    is_needed = setting["kind"] == "table" and meant != tests_in(setting, headings, None)
    return meant if is_needed or (had_one and setting["kind"] in ("table", "matrix")) else None


def column_contents(setting: Setting, headings: Sequence[str], tests: int) -> list[Holds]:
    """For a table or a matrix."""
    holds: list[Holds] = ["code"] * len(headings)
    layout, named = layout_of(headings, tests)
    if layout is None:
        return holds
    is_text = setting["gives_text"] and setting["form"] == "sheet" and len(layout.headings) == 1
    for index, at in enumerate(result_columns(layout, named)):
        written = layout.headings[0 if layout.across else index].type
        if (written and written.text.casefold().removeprefix("maybe ") == "text") or is_text:
            holds[at] = "words"
    if layout.because is not None:
        holds[named[layout.because]] = "reason"
    return holds
