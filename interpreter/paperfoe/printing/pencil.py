"""The record sheet of an aid: only what a player must write down."""

from collections.abc import Collection, Iterator, Mapping
from math import ceil

from paperfoe.analysis.parts import rolls
from paperfoe.files.allowance import work
from paperfoe.meaning.board import source_of
from paperfoe.meaning.code import Constant
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.program import Fact, Program, Supplied
from paperfoe.meaning.types import (
    POINT,
    YES_NO,
    CardType,
    ChoiceType,
    ListType,
    NumberType,
    PieceType,
    Type,
    is_pictures,
    without_maybe,
)
from paperfoe.meaning.values import Value
from paperfoe.printing.known_pieces import KnownPieces
from paperfoe.printing.options import changes_in
from paperfoe.printing.records import NO_BREAK_SPACE, STEPS_PER_CELL, Column, columns_of
from paperfoe.printing.sheet import Grid, SheetEntry, Words, joined, styled, words
from paperfoe.printing.vocabulary import capitalised, for_each, label_of, shown

LONGEST_TRACK = 13
BLANK_PIECES = 6
MOST_COLUMNS = 9
GAP = "\u2003"


def worth_writing(program: Program, in_play: Collection[object], needed: Collection[object]) -> list[Fact]:
    """What outlasts a turn and is not on the table, if it changes in play or is `needed` but not stated."""
    changes, seen = changes_in(program), _on_the_table(program)

    def is_written(fact: Fact) -> bool:
        if fact in seen or fact.each_turn or is_hidden(fact) or not _is_writable(fact.type):
            return False
        if fact in changes.facts or (fact.start and rolls(fact.start)):
            return fact in in_play
        return fact in needed and (fact.option or not fact.start) and not _is_given_by_pack(fact, program)

    return list(filter(is_written, program.all_facts()))


def pencil_records(
    program: Program, facts: list[Fact], counts: Mapping[PieceType, int], known: KnownPieces
) -> Iterator[SheetEntry]:
    """`counts` has the number of rows for each kind of piece, where the designer says it."""
    if rows := [row for fact in facts if not _piece_of(fact) for row in _rows(fact, known.position)]:
        yield SheetEntry((), grid=Grid([], rows, 1, blanks=1))
    for kind in program.types:
        if isinstance(kind, PieceType) and not is_hidden(kind):
            columns = [column for fact in facts if _piece_of(fact) is kind for column in columns_of(fact)]
            tables = ceil(len(columns) / MOST_COLUMNS)
            for index in range(tables):
                start, end = (each * len(columns) // tables for each in (index, index + 1))
                yield _roster(kind, columns[start:end], counts.get(kind), known)


def _on_the_table(program: Program) -> set[object]:
    """Where a figure stands, and which way it faces."""
    shown_kinds = program.board.shown.values() if program.board else ()
    spots = (value for each in shown_kinds for value in (each.at, each.inside, each.facing) if value)
    return set(map(source_of, spots))


def _is_writable(type_: Type) -> bool:
    """A card that is held lies on the table, and nobody measures points."""
    item = without_maybe(type_)
    item = item.item if isinstance(item, ListType) else item
    return not (item is POINT or isinstance(item, CardType) or is_pictures(item))


def _piece_of(fact: Fact) -> PieceType | None:
    first = fact.parameters[0].type if fact.parameters else None
    return first if isinstance(first, PieceType) else None


def _is_given_by_pack(fact: Fact, program: Program) -> bool:
    """Whether the pack's table of pieces says it, as one does of a map's spaces."""
    pieces = (piece for piece in program.supplied.pieces if piece.type is _piece_of(fact))
    first = next(pieces, None)
    return any((fact, (first, *each.arguments)) in program.supplied.values for each in columns_of(fact))


def _rows(fact: Fact, position: Supplied) -> Iterator[list[Words]]:
    name = capitalised(label_of(fact))
    usual = fact.start.value if isinstance(fact.start, Constant) else None
    match [parameter.type for parameter in fact.parameters]:
        case []:
            yield [words(name), _space(fact.type, position.values.get((fact, ()), usual))]
        case [ChoiceType(members=members)] if len(members) <= LONGEST_TRACK:
            for member in members:
                start = position.values.get((fact, (member,)), usual)
                yield [words(f"{name}: ", shown(member)), _space(fact.type, start)]
        case _:
            yield [for_each(fact, name), words(f"\n{NO_BREAK_SPACE}")]


def _space(type_: Type, start: Value) -> Words:
    """A few values are a track to circle, with the start in bold. Any other start is there to write over."""
    values: Collection[Value] = ()
    match without_maybe(type_):
        case NumberType(whole=True, low=int(low), high=int(high)) if high - low < LONGEST_TRACK:
            values = range(low, high + 1)
        case ChoiceType(members=members) | ListType(ChoiceType(members=members)):
            values = [member for member in members if not is_hidden(member)]
        case other if other is YES_NO:
            values = (True, False)
    if not values or len(values) > 2 * LONGEST_TRACK:
        return () if start in (None, (), "") else styled(shown(start), "aside")
    starts = start if type(start) is tuple else (start,)
    marks = (styled(shown(value), "strong" if value in starts else "plain") for value in values)
    return joined(marks, f"{GAP} ", f"{GAP} ")


def _roster(kind: PieceType, columns: list[Column], count: int | None, known: KnownPieces) -> SheetEntry:
    grid = known.grid(kind, columns)
    grid.rows = [[name, *(styled(start, "aside") for start in starts)] for name, *starts in grid.rows]
    grid.blanks = len(columns)
    if count is None and not known.are_all(kind):
        grid.spare = max(BLANK_PIECES - len(grid.rows), 2)
    empty = grid.spare if count is None else count - len(grid.rows)
    work().spend(STEPS_PER_CELL * max(empty, 0) * len(columns), kind.place)
    grid.rows += ([words(NO_BREAK_SPACE), *[()] * len(columns)] for _ in range(empty))
    return SheetEntry((), grid=grid, place=kind.place)
