"""What the cells of a grid may hold, where that is one of a few names."""

from collections.abc import Iterator
from typing import NamedTuple

from paperfoe.checker.declarations.labels import COLUMNS
from paperfoe.editor.grids.finding import owner_of
from paperfoe.editor.grids.headings import layout_of, result_columns
from paperfoe.editor.grids.model import Grid
from paperfoe.files.pack import PICTURE_SUFFIXES, Pack
from paperfoe.meaning import bodies
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.reading.card_sheets import CARD_KEYS
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.types import (
    PICTURE,
    YES_NO,
    CardType,
    ChoiceType,
    ListType,
    MaybeType,
    PieceType,
    RecordType,
    Type,
    without_maybe,
)
from paperfoe.problems import Place

MOST_OFFERED = 500


class Offers(NamedTuple):
    """For the cells of each column, and for its heading."""

    cells: list[list[str]]
    headings: list[list[str]]


class Checked:
    """A grid, and what the checker made of it."""

    def __init__(self, grid: Grid, pack: Pack, program: Program) -> None:
        self._grid, self._pack, self._program = grid, pack, program

    def holds(self, place: Place | None) -> bool:
        grid = self._grid
        is_here = place is not None and self._pack.path_of(place.source) == grid.setting["path"]
        return place is not None and is_here and grid.line <= place.line <= grid.end_line

    def table(self) -> tuple[Block, bodies.Table] | None:
        for block in self._program.all_blocks():
            body = getattr(block, "body", None)
            if block.name == self._grid.setting["name"] and isinstance(body, bodies.Table):
                places = (part.place for part in (*body.inputs, *body.rows))
                if any(map(self.holds, places)):
                    return block, body
        return None

    def offers(self) -> Offers:
        headings, kind = self._grid.cells[0], self._grid.setting["kind"]
        offers = Offers([[] for _ in headings], [[] for _ in headings])
        if kind in ("table", "matrix"):
            self._for_tests_and_results(offers)
            return offers
        known = self._of_labels() if kind == "labels" else self._of_fields()
        by_name, written = {loosely(name): some for name, some in known.items()}, {*map(loosely, headings)}
        for at, heading in enumerate(headings):
            offers.cells[at] += by_name.get(loosely(heading.partition("(")[0]), [])[:MOST_OFFERED]
            offers.headings[at] += (name for name in known if loosely(name) not in written)
        return offers

    def _for_tests_and_results(self, offers: Offers) -> None:
        layout, named = layout_of(self._grid.cells[0], self._grid.tests)
        if layout is None:
            return
        results = result_columns(layout, named)
        if self._grid.setting["kind"] == "matrix":
            corner = next(self._corners(), None)
            for at in results:
                offers.cells[at].append("x")
                offers.headings[at] += _tests_for(corner.value.type) if corner else ()
        elif found := self.table():
            block, table = found
            for at, subject in zip(named, table.inputs, strict=False):
                offers.cells[at] += _tests_for(subject.type)
            gives = (
                block.gives.item
                if table.mode == "list all" and isinstance(block.gives, ListType)
                else block.gives
            )
            record = without_maybe(gives) if gives and len(layout.headings) > 1 else None
            fields = record.fields if isinstance(record, RecordType) else {}
            types = {loosely(name): field.type for name, field in fields.items()}
            for index, at in enumerate(results):
                type_ = types.get(loosely(layout.headings[index].name.text)) if record else gives
                offers.cells[at] += _members(type_) if type_ else ()
                offers.headings[at] += _tests_for(table.across.type) if table.across else ()

    def _corners(self) -> Iterator[bodies.Matrix]:
        for block in self._program.all_blocks():
            if isinstance(body := getattr(block, "body", None), bodies.Choose):
                yield from (
                    line for line in body.lines if isinstance(line, bodies.Matrix) and self.holds(line.place)
                )

    def _of_labels(self) -> dict[str, list[str]]:
        program = self._program
        things = [*program.facts, *program.blocks, *program.decks, *program.types]
        names = [thing.name for thing in things if self._pack.path_of(thing.place.source)]
        for type_ in program.types:
            parts = type_.members if isinstance(type_, ChoiceType) else [*type_.fields.values()]
            names += (f"{type_.name}.{part.name}" for part in parts if self._pack.path_of(part.place.source))
        taken = {cell for row in self._grid.cells for cell in row}
        free = [name for name in names if name not in taken and name.partition(".")[2] not in taken - {""}]
        return {column: [] for column in COLUMNS} | {"name": free, "hidden": ["yes", "no"]}

    def _of_fields(self) -> dict[str, list[str]]:
        setting = self._grid.setting
        owner = owner_of(self._program, setting["kind"], setting["name"])
        known: dict[str, list[str]] = {key: [] for key in CARD_KEYS[: 1 + isinstance(owner, CardType)]}
        for name, field in owner.fields.items() if owner else ():
            item = without_maybe(field.type)
            item = item.item if isinstance(item, ListType) and setting["form"] != "blocks" else field.type
            known[name] = _members(item) or (
                self._names(without_maybe(item)) if setting["form"] != "blocks" else []
            )
        return known

    def _names(self, type_: Type) -> list[str]:
        if isinstance(type_, PieceType):
            return [piece.name for piece in self._program.supplied.pieces if piece.type is type_]
        if isinstance(type_, CardType):
            return [*dict.fromkeys(card.name for card in type_.cards)]
        is_picture = type_ is PICTURE
        return [path for path in self._pack.paths() if is_picture and path.lower().endswith(PICTURE_SUFFIXES)]


def _members(type_: Type) -> list[str]:
    item = without_maybe(type_)
    names = (
        ["yes", "no"]
        if item is YES_NO
        else [each.name for each in item.members]
        if isinstance(item, ChoiceType)
        else []
    )
    return [*names, "none"] if names and isinstance(type_, MaybeType) else names


def _tests_for(type_: Type) -> list[str]:
    return [*names, "any"] if (names := _members(type_)) else []
