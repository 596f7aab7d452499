"""The `board` command."""

import shutil
from collections.abc import Iterator

from rich.cells import cell_len

from paperfoe.cli.output import tell
from paperfoe.cli.playing.screen import WIDEST, at_keyboard, object_to, padded, show
from paperfoe.game.board.lettering import map_of, tables_of
from paperfoe.game.board.scene import is_empty, scene_of
from paperfoe.game.match import Match
from paperfoe.language import tr

USUAL_WIDTH = 80
NARROWEST = 30
GAP = "  "


def show_board(game: Match) -> None:
    scene = scene_of(game.program, game.position)
    if scene is None or is_empty(scene):
        show(
            tr("Nothing is on the board yet.")
            if scene
            else tr("This bot has no board. `facts` lists what it knows.")
        )
        return
    columns = shutil.get_terminal_size().columns if at_keyboard() else USUAL_WIDTH
    width = max(min(columns, WIDEST), NARROWEST) - len(GAP) - 1
    parts = [map_of(scene, width), *(part for table in tables_of(scene) for part in _folded(table, width))]
    for lines in parts:
        tell("")
        for line in lines:
            tell(f"{GAP}{line}".rstrip())
    tell("")
    object_to(scene["problems"])


def _folded(table: list[list[str]], width: int) -> Iterator[list[str]]:
    """The columns that do not fit go into a further table, after the names again."""
    names, *waiting = (
        [padded(cell, max(map(cell_len, cells))) for cell in cells] for cells in zip(*table, strict=True)
    )
    while waiting:
        shown = [names, waiting.pop(0)]
        while waiting and cell_len(GAP.join(column[0] for column in (*shown, waiting[0]))) <= width:
            shown.append(waiting.pop(0))
        yield [GAP.join(row) for row in zip(*shown, strict=True)]
