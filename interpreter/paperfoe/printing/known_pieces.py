"""The pieces that can be named before the game begins, as the rows of a table."""

from collections.abc import Iterator
from itertools import groupby

from paperfoe.analysis.parts import bare
from paperfoe.files.allowance import work
from paperfoe.meaning.code import Code, Constant, MakePiece
from paperfoe.meaning.program import Block, Program, Supplied
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Piece, Value
from paperfoe.printing.options import Settled
from paperfoe.printing.records import STEPS_PER_CELL, Column, start_of
from paperfoe.printing.sheet import Grid, Words, joined, words
from paperfoe.printing.vocabulary import capitalised, label_of, named_piece, shown
from paperfoe.problems.node import walk


class KnownPieces:
    """Those that are listed and, of a kind with none supplied, those that a game opens by naming."""

    def __init__(self, program: Program, position: Supplied, settled: Settled) -> None:
        self.position, self._listed = position, set(program.supplied.pieces)
        supplied = {piece.type for piece in position.pieces if piece not in self._listed}
        self._made = {
            maker: named_piece(maker.type, str(name.value))
            for maker in _makers(_opening(program, settled))
            if maker.type not in supplied and maker.name and isinstance(name := bare(maker.name), Constant)
        }
        written = [block.body for block in program.all_blocks()], [fact.start for fact in program.all_facts()]
        places = {maker.place for maker in self._made}
        self._open = {maker.type for maker in _makers(written) if maker.place not in places}

    def are_all(self, kind: PieceType) -> bool:
        """Whether the pack names pieces of this kind, and no rule makes others."""
        named = [piece.type for piece in self.position.pieces if piece in self._listed]
        return kind.fixed or (
            kind not in self._open and kind in [*named, *(each.type for each in self._made)]
        )

    def grid(self, kind: PieceType, columns: list[Column]) -> Grid:
        pieces = [piece for piece in self.position.pieces if piece.type is kind]
        makers = {maker: name for maker, name in self._made.items() if maker.type is kind}
        work().spend(STEPS_PER_CELL * (len(pieces) + len(makers)) * len(columns), kind.place)
        starts = {told(piece): [self._start(each, piece) for each in columns] for piece in pieces}
        for maker, name in makers.items():
            given = [_given(each, maker) for each in columns]
            # A piece that is made in two ways shows what they agree on.
            agreed = zip(starts.get(name, given), given, strict=True)
            starts[name] = [one if one == other else () for one, other in agreed]
        header = [words(capitalised(label_of(kind))), *map(_heading, columns)]
        return Grid(header, [[words(name), *cells] for name, cells in starts.items()], 1)

    def _start(self, column: Column, piece: Piece) -> Words:
        value = self.position.values.get((column.fact, (piece, *column.arguments)))
        return _tallied(value) if type(value) is tuple and value else start_of(column, piece, self.position)


def _opening(program: Program, settled: Settled) -> list[Code | None]:
    """What gives the game its start: `setup`, and the starting values that are worked out once."""
    setup = program.started_by_play().get("setup")
    reached = settled.reached([setup], through_hidden=True) if setup else []
    starts = (fact.start for fact in program.facts if not (fact.parameters or fact.each_turn))
    return [*starts, *(settled.body(block) for block in reached if isinstance(block, Block))]


def _makers(written: object) -> Iterator[MakePiece]:
    return (part for part in walk(written, Code) if isinstance(part, MakePiece))


def _given(column: Column, maker: MakePiece) -> Words:
    start = dict(maker.values).get(column.fact, column.fact.start)
    return shown(value.value) if start and isinstance(value := bare(start), Constant) else ()


def _tallied(items: tuple[Value, ...]) -> Words:
    """Like items that stand together are counted, as in "2 × Turret". Numbers would read as a sum."""
    if any(type(item) in (int, float) for item in items):
        return shown(items)
    runs = ((item, len(list(run))) for item, run in groupby(items))
    return joined(
        (words(f"{count}\xa0×\xa0" if count > 1 else "", shown(item)) for item, count in runs), ", "
    )


def _heading(column: Column) -> Words:
    name = capitalised(label_of(column.fact))
    return words(f"{name}: ", shown(column.arguments)) if column.arguments else words(name)
