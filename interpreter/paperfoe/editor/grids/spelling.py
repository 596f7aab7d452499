"""Makes what was typed or pasted fit its cell, and says wherever that took a change."""

import re
from collections.abc import Callable
from typing import Literal

from paperfoe.editor.grids.bars import row_text
from paperfoe.editor.grids.headings import Holds, column_contents
from paperfoe.editor.grids.model import Draft, Grid
from paperfoe.files.sheets import KEPT_AS_TEXT
from paperfoe.files.text import source_of
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.reading.shapes import IN_QUOTES
from paperfoe.syntax.rows import is_ruled

Respelling = Literal["line breaks", "braces", "quotes", "dashes", "text column"]
UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
BREAKS = re.compile("[\v\f\x85\u2028\u2029]")
AMOUNT = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?|yes|no|")


def respelt(grid: Grid, draft: Draft) -> tuple[Draft, list[Respelling]]:
    """Cells that have not changed are left alone. So is a pasted one that reads as one that is there."""
    setting, done = grid.setting, dict[Respelling, None]()
    cells = [[*row] for row in draft["cells"]]

    def apply(change: Callable[[str], str], row: int, column: int, why: Respelling | None = None) -> None:
        before, cells[row][column] = cells[row][column], change(cells[row][column])
        if why and cells[row][column] != before:
            done[why] = None

    known = {cell for row in grid.cells for cell in row}
    everywhere = [(row, column) for row in range(len(cells)) for column in range(len(cells[0]))]
    new = [(row, column) for row, column in everywhere if cells[row][column] not in known]
    pasted = {(row, column) for row, column in draft["pasted"]}
    for row, column in new:
        apply(_tidied, row, column)
        if setting["form"] in ("bars", "blocks"):
            apply(lambda text: re.sub(r"\s*\n\s*", " ", text), row, column, "line breaks")
        elif setting["form"] == "sheet":
            apply(_unguardable, row, column, "quotes")
    for column in range(len(cells[0])):
        if (0, column) in pasted and _needs_type(grid, draft, column):
            apply(lambda heading: f"{heading}: text", 0, column, "text column")
    holds = _contents(grid, cells[0], draft["tests"])
    texts = {*map(loosely, setting["texts"])}
    for row, column in new:
        if row and (row, column) in pasted:
            if holds[column] != "code":
                apply(lambda text: text.replace("{", "{{").replace("}", "}}"), row, column, "braces")
            if holds[column] == "reason":
                apply(lambda text: re.sub(r'^"([^"]*)"$', r"“\1”", text), row, column, "quotes")
            elif setting["form"] == "bars" and loosely(cells[0][column]) in texts:
                apply(_with_its_quotes, row, column, "quotes")
    for row in range(len(cells)):
        if setting["form"] == "bars" and is_ruled(row_text(cells[row], None)):  # It would be passed over.
            apply(('"{}"' if holds[0] == "code" else '{{"{}"}}').format, row, 0, "dashes")
    return {**draft, "cells": cells, "pasted": []}, [*done]


def _tidied(text: str) -> str:
    """As it would be read from a file."""
    return source_of(BREAKS.sub("\n", UNSEEN.sub("", text)), "").text.replace("\xa0", " ").strip()


def _unguardable(text: str) -> str:
    """A sheet has no way to spell these few, so their apostrophe is curled."""
    has_both = KEPT_AS_TEXT.fullmatch(text) and "'" in text and '"' in text
    return text.replace("'", "’") if has_both else text


def _with_its_quotes(text: str) -> str:
    """Quotes round a whole cell are not a part of it, so these get a pair of the other kind round them."""
    if not IN_QUOTES.fullmatch(text):
        return text
    wrapped = f"“{text}”" if text.startswith('"') else f'"{text}"'
    if IN_QUOTES.fullmatch(wrapped):
        return wrapped
    return f"“{text[1:-1]}”" if text.startswith('"') else f'"{text[1:-1]}"'


def _needs_type(grid: Grid, draft: Draft, column: int) -> bool:
    """A spreadsheet's heading does not say that its column holds words."""
    heading, origin = draft["cells"][0][column], draft["columns"][column]
    is_result = grid.setting["kind"] == "table" and column >= draft["tests"]
    if not is_result or heading.casefold() in ("", "do", "because") or ":" in heading:
        return False
    if any("\\" in each for each in draft["cells"][0]):
        return False
    if origin is not None and grid.cells[0][origin]:
        return column_contents(grid.setting, grid.cells[0], grid.tests)[origin] == "words"
    return not all(AMOUNT.fullmatch(row[column]) for row in draft["cells"][1:])


def _contents(grid: Grid, headings: list[str], tests: int) -> list[Holds]:
    """Where braces are filled in, it is not `code`."""
    setting = grid.setting
    if setting["kind"] in ("table", "matrix"):
        return column_contents(setting, headings, tests)
    return [
        "words" if setting["form"] == "blocks" and each in setting["texts"] else "code" for each in headings
    ]
