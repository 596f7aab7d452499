"""Where the places of a board's pieces are written, and writing new ones there."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from paperfoe.editor.grids.finding import Finder, text_of
from paperfoe.editor.grids.model import Draft, Grid, Text, draft_of, spliced
from paperfoe.editor.grids.rewriting import found_again, rewritten
from paperfoe.files.cells import Cell
from paperfoe.files.pack import Pack
from paperfoe.game.board.things import id_of
from paperfoe.meaning.board import Shown
from paperfoe.meaning.code import Local, ReadFact
from paperfoe.meaning.program import Fact, Program
from paperfoe.meaning.reading.matching import Catalogue, loosely
from paperfoe.meaning.reading.shapes import unquoted
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Piece
from paperfoe.problems import Error, Place
from paperfoe.syntax.outline import OutlineEntry, margin_of, read_outline

FIELD_NAMES = ("at", "spot", "drawn_at", "board_spot")


class Home(NamedTuple):
    """The row in which a piece's place is written, or would be. With no `column`, one must be added."""

    grid: Grid
    row: int
    column: int | None


class Placer:
    """`scenario` is the path of a facts file whose pieces may be placed too."""

    def __init__(self, pack: Pack, program: Program, scenario: str | None) -> None:
        assert program.board
        self._pack, self._program, self._scenario, self._shown = pack, program, scenario, program.board.shown
        self._finder = Finder(pack, lambda: program)

    def field_name(self, type_: PieceType) -> str | None:
        """The field that holds its place, or would. `None` if the place cannot be written."""
        shown = self._shown[type_]
        if field := place_field(shown):
            return field.name
        is_own = all(self._pack.path_of(place.source) for place in (type_.place, shown.place))
        if shown.at or shown.inside or not is_own:
            return None
        names = self._program.names.values()
        free = (name for name in FIELD_NAMES if name not in {*type_.fields, *type_.blocks})
        return next((name for name in free if not any(each.find(name) for each in names)), None)

    def homes(self, type_: PieceType, pieces: Sequence[Piece]) -> dict[Piece, Home]:
        """A scenario is the home of those that it brings, and of those to which it gives a place."""
        found: dict[Piece, Home] = {}
        by_name = {loosely(piece.name): piece for piece in pieces} | {piece.name: piece for piece in pieces}
        for grid in self._grids(type_):
            keys, column = [*map(loosely, grid.cells[0])], self._column(grid, type_)
            for row, cells in enumerate(grid.cells if "name" in keys else ()):
                name = unquoted(_cell(cells[keys.index("name")])).text
                piece = by_name.get(name) or by_name.get(loosely(name))
                if row and piece and (piece not in found or (column is not None and cells[column])):
                    found[piece] = Home(grid, row, column)
        return found

    def placed(self, pieces: Sequence[Piece], places: Mapping[str, Sequence[float]]) -> dict[str, str]:
        """The new text of each file that changes. `places` are by the ids that a board gives its pieces."""
        texts: dict[str, str] = {}
        for type_ in self._shown:
            moving = [piece for piece in pieces if piece.type is type_ and id_of(piece) in places]
            if not moving or not (field := self.field_name(type_)):
                continue
            by_grid = defaultdict[int, list[tuple[Home, str]]](list)
            for piece, home in self.homes(type_, moving).items():
                x, y = places[id_of(piece)]
                by_grid[id(home.grid)].append((home, f"[{x + 0:.10g}, {y + 0:.10g}]"))
            for some in by_grid.values():
                old = some[0][0].grid
                grid = found_again(self._text(old.source.name, texts), old.setting, old.line, old.cells)
                texts[grid.source.name] = rewritten(*_with_places(grid, field, some)).grid.text
            if by_grid and not self._shown[type_].at:
                self._declare(type_, field, texts)
        return texts

    def _text(self, path: str, texts: Mapping[str, str]) -> Text:
        return Text(path, texts[path]) if path in texts else text_of(path, self._pack.read(path))

    def _grids(self, type_: PieceType) -> Iterator[Grid]:
        with suppress(Error):
            yield from self._finder.of_pieces(type_)
        with suppress(Error):
            if self._scenario:
                yield self._finder.in_scenario(self._scenario, type_)

    def _column(self, grid: Grid, type_: PieceType) -> int | None:
        fields, field = Catalogue().fields(type_), place_field(self._shown[type_])
        return next(
            (at for at, each in enumerate(grid.cells[0]) if field and fields.find(_cell(each)) is field), None
        )

    def _declare(self, type_: PieceType, field: str, texts: dict[str, str]) -> None:
        """A map that was laid out for the pack gains a field for its places, and an `AT`."""
        source = self._text(self._pack.path_of(self._shown[type_].place.source) or "", texts)
        show = _line(source, "show", type_.name)
        end = source.span(show.tokens[1].place)[1]
        has_more = len(show.tokens) > 2 and show.tokens[2].kind != ","
        texts[source.name] = spliced(source.text, [(end, end, f" AT {field}{',' * has_more}")])

        source = self._text(self._pack.path_of(type_.place.source) or "", texts)
        piece = _line(source, "piece", type_.name)
        margin = margin_of(source.lines[piece.children[0].place.line - 1]) if piece.children else " " * 4
        end, below = source.span(piece.tokens[-1].place)[1], source.end_of(piece.place.end_line)
        colon = (end, end, "" if piece.opens else ":")
        texts[source.name] = spliced(
            source.text, [colon, (below, below, f"\n{margin}{field}: maybe point = none")]
        )


def place_field(shown: Shown) -> Fact | None:
    """The piece's own field after `AT`, if that is all that stands there."""
    at = shown.at
    is_own = isinstance(at, ReadFact) and at.fact.owner and [*map(type, at.arguments)] == [Local]
    return at.fact if is_own and isinstance(at, ReadFact) else None


def _with_places(grid: Grid, field: str, places: list[tuple[Home, str]]) -> tuple[Grid, Draft]:
    column = places[0][0].column
    if column is None and not grid.records[0]:  # A listing has a column for every field.
        setting = grid.setting.copy()
        setting["headings"] = [*setting["headings"], field]
        grid, column = found_again(grid.source, setting, grid.line), len(grid.cells[0])
    draft = draft_of(grid)
    if column is None:
        column = len(draft["columns"])
        draft["columns"].append(None)
        for row, cells in enumerate(draft["cells"]):
            cells.append("" if row else field)
    for home, text in places:
        draft["cells"][home.row][column] = text
    return grid, draft


def _cell(text: str) -> Cell:
    return Cell(text, Place.of_line(Text("", text)))


def _line(source: Text, word: str, name: str) -> OutlineEntry:
    lines = (line for entry in read_outline(source).entries for line in (entry, *entry.children))
    return next(
        line
        for line in lines
        if line.tokens[1:] and (line.tokens[0].word, line.tokens[1].text) == (word, name)
    )
