"""Finds a grid again in a text that may have changed, and writes a draft in its place."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, get_args

from paperfoe.editor.grids import bars, blocks, listings, sheets
from paperfoe.editor.grids.model import Draft, Grid, Setting, Text, draft_of
from paperfoe.editor.grids.spelling import Respelling, respelt
from paperfoe.files.text import shortened
from paperfoe.problems import Error, fail


class Rewritten(NamedTuple):
    grid: Grid
    respellings: list[Respelling]


def found_again(source: Text, setting: Setting, line: int, cells: list[list[str]] | None = None) -> Grid:
    """It began at `line`. Of several with one name, it is the one with these `cells`, or else the nearest."""
    if setting["form"] == "sheet":
        grid = sheets.read(source, setting, line)
        return grid if cells in (None, grid.cells) else sheets.read(source, setting)
    if setting["form"] == "blocks":
        return blocks.read(source, setting)
    if setting["form"] == "listing":
        return listings.read(source, setting)
    alike = [each for each in bars.openings(source) if each.kind == setting["kind"] and each.lines]
    named = [each for each in alike if each.name == setting["name"]]
    renamed = [each for each in alike if each.lines[0] == line]
    nearest = sorted(named or renamed, key=lambda each: abs(each.lines[0] - line)) or fail("grids.gone", None)
    for each in nearest if cells else ():
        with suppress(Error):
            if (grid := bars.read(source, {**setting, "name": each.name}, each.lines)).cells == cells:
                return grid
    return bars.read(source, {**setting, "name": nearest[0].name}, nearest[0].lines)


def rewritten(grid: Grid, draft: Draft) -> Rewritten:
    """The new text is read back, and refused unless it says just what the draft does."""
    draft, respellings = respelt(grid, draft)
    if draft == draft_of(grid):
        return Rewritten(grid, respellings)
    if len(draft["cells"]) < 2 and not grid.records[0]:
        fail("grids.last_row", None)

    for text in _ways_to_write(grid, draft):
        with suppress(Error):
            new = found_again(Text(grid.source.name, text), grid.setting, grid.line)
            if _says(new, draft):
                return Rewritten(new, respellings)
    known = {cell for row in grid.cells for cell in row}
    typed = [cell for row in draft["cells"] for cell in row if cell not in known]
    if not typed:
        fail("grids.cannot_arrange", None)
    fail("grids.cannot_hold", None, words=shortened("; ".join(typed), 200))


def _ways_to_write(grid: Grid, draft: Draft) -> Iterator[str]:
    match grid.setting["form"]:
        case "bars":
            yield bars.write(grid, draft)
        case "blocks":
            yield blocks.write(grid, draft)
        case "sheet":
            yield from (sheets.write(grid, draft, quoting) for quoting in get_args(sheets.Quoting))
        case "listing":
            yield listings.write(grid, draft)


def _says(grid: Grid, draft: Draft) -> bool:
    """A listing spells a list in its own way."""
    if grid.setting["form"] != "listing" or len(grid.cells) != len(draft["cells"]):
        return grid.cells == draft["cells"]
    pairs = (
        pair for rows in zip(grid.cells, draft["cells"], strict=True) for pair in zip(*rows, strict=True)
    )
    return all(read == wanted or read[:1] in ("[", "{") for read, wanted in pairs)
