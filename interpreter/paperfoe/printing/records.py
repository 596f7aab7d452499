"""What the player keeps track of with a pencil: facts, pieces, decks, and the meaning of words."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from paperfoe.files.allowance import work
from paperfoe.language import marked, tr, tr_count, tr_in, tr_list
from paperfoe.meaning.code import Constant, MakeList
from paperfoe.meaning.hiding import is_hidden
from paperfoe.meaning.links import overlaid
from paperfoe.meaning.program import Deck, Fact, Program, Supplied
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import ChoiceType, ListType, MaybeType, NumberType, PieceType, Type
from paperfoe.meaning.values import Member, Piece, Value
from paperfoe.printing.options import Changes, changes_in
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.sentences import tr_words, tr_words_in
from paperfoe.printing.sheet import Grid, Line, SheetEntry, Words, joined, text_of, words
from paperfoe.printing.vocabulary import (
    about,
    for_each,
    label_of,
    name_of,
    note_on,
    parameters_of,
    sentence,
    shown,
    type_words,
    within_sentence,
)

MEMBERS_IN_A_CELL = 5
LINES_TO_WRITE_ON = 12
BLANK_PIECES = 3
COLUMNS = 7
"""With boxes to write in, so many fit beside the names."""
HOW_TO_FILL = marked("As at the start: cross out what changes, and write beside it.")
NO_BREAK_SPACE = "\xa0"
"""Gives an empty row its height."""
STEPS_PER_CELL = 100


class Column(NamedTuple):
    """One value that every piece has: a fact, with its arguments after the piece."""

    fact: Fact
    arguments: tuple[Value, ...]


def starting_position(program: Program, supplied: Supplied) -> Supplied:
    """The pack's own pieces and values, with those that are supplied."""
    gone = set(supplied.gone)
    pieces = [each for each in (*program.supplied.pieces, *supplied.pieces) if each not in gone]
    return Supplied(pieces, overlaid(program.supplied.values, supplied.values, pieces))


def records(
    program: Program, used: Collection[object], supplied: Supplied, say: Phrases
) -> Iterator[SheetEntry]:
    by_kind: defaultdict[Type, list[Piece]] = defaultdict(list)
    for piece in supplied.pieces:
        by_kind[piece.type].append(piece)
    # A fact with a value for each listed piece is a column of those pieces, as their fields are.
    by_owner: defaultdict[Type | None, list[Fact]] = defaultdict(list)
    for fact in (fact for fact in program.all_facts() if fact in used):
        first = fact.parameters[0].type if fact.parameters else None
        by_owner[first if fact.owner or (first in by_kind and len(fact.parameters) == 1) else None].append(
            fact
        )
    if by_owner[None]:
        rows = [[*_fact(fact, program, supplied, say), _spaces(fact)] for fact in by_owner[None]]
        yield SheetEntry(
            tr_words_in("a heading", "Facts"),
            grid=Grid([*_header(), tr_words_in("a column", "now")], rows, 1, blanks=1),
        )
    changes = changes_in(program)
    for kind in program.types:
        if isinstance(kind, PieceType) and not is_hidden(kind):
            facts = sorted(by_owner[kind], key=lambda fact: not fact.owner)
            yield from _pieces(kind, by_kind[kind], facts, program, supplied, say, changes)
    if decks := [deck for deck in program.decks if deck in used]:
        rows = [[words(name_of(deck)), _deck(deck)] for deck in decks]
        lead = tr_words(
            "Shuffle each deck. Discard a drawn card when the turn ends, unless a fact holds it. "
            "An empty deck is refilled from its discards."
        )
        header = [tr_words_in("a column", "deck"), tr_words_in("a column", "starts with")]
        yield SheetEntry(tr_words_in("a heading", "Decks"), lead=lead, grid=Grid(header, rows, 1))
    if choices := [kind for kind in program.types if isinstance(kind, ChoiceType) and not is_hidden(kind)]:
        rows = [[words(label_of(kind)), joined(map(_member, kind.members), ", ")] for kind in choices]
        header = [tr_words_in("a column", "kind"), tr_words_in("a column", "in order")]
        yield SheetEntry(tr_words_in("a heading", "Words"), grid=Grid(header, rows, 1))


def _header() -> list[Words]:
    return [
        (),
        tr_words_in("a column", "may be"),
        tr_words_in("a column", "how to know it"),
        tr_words_in("a column", "lasts a"),
    ]


def option_line(fact: Fact, supplied: Supplied, say: Phrases) -> Line:
    assert fact.start
    usual = shown(supplied.values[fact, ()]) if (fact, ()) in supplied.values else say.of(fact.start)
    said = tr_words(
        "{option}: {kind}. Usually {value}.", option=name_of(fact), kind=_kind(fact.type), value=usual
    )
    return Line(words(said, f" {sentence(about(fact))}" if fact.label.about else ""))


def _member(member: Member) -> Words:
    return words(shown(member), f" ({about(member)})" if member.label.about else "")


def filled_in(program: Program, supplied: Supplied) -> set[Fact]:
    """The facts that the record sheet gives for every piece that it lists, and that last the game."""
    return {
        fact
        for kind in program.types
        if isinstance(kind, PieceType) and (pieces := [each for each in supplied.pieces if each.type is kind])
        for fact in kind.fields.values()
        if not fact.each_turn and all((fact, (piece,)) in supplied.values for piece in pieces)
    }


def _fact(fact: Fact, program: Program, supplied: Supplied, say: Phrases) -> list[Words]:
    work().place = fact.place
    if (fact, ()) in supplied.values:
        source = tr_words("starts as {value}", value=shown(supplied.values[fact, ()]))
    elif fact.start:
        source = tr_words("starts as {value}", value=say.of(fact.start))
    else:
        itself = {fact.parameters[0]: words(within_sentence(fact.owner))} if fact.owner else {}
        source = Phrases(say.numbers, itself).speech(fact.ask) if fact.ask else tr_words("look at the table")
    note = " ".join(filter(None, (sentence(about(fact)), note_on(fact, program))))
    kind = _kind(fact.type)
    if fact.clamped:
        kind = tr("{kind}, stopping at the ends", kind=kind)
    if fact.both_ways:
        kind = tr("{kind}, each of which lists this one too", kind=kind)
    lasts = (
        tr_in("how long a fact lasts", "turn") if fact.each_turn else tr_in("how long a fact lasts", "game")
    )
    return [
        for_each(fact, name_of(fact)),
        words(kind),
        words(source, f"\n{note}" if note else ""),
        words(lasts),
    ]


def _spaces(fact: Fact) -> Words:
    """A fact with a value for each member of a choice needs a line to write each on."""
    match [parameter.type for parameter in fact.parameters]:
        case [ChoiceType(members=members)] if len(members) <= LINES_TO_WRITE_ON:
            return words("\n".join(f"{label_of(member)}:" for member in members))
    return ()


def _pieces(
    kind: PieceType,
    pieces: list[Piece],
    facts: list[Fact],
    program: Program,
    supplied: Supplied,
    say: Phrases,
    changes: Changes,
) -> Iterator[SheetEntry]:
    """With no pieces listed, the player names a few. With some, each has a row."""
    work().spend(STEPS_PER_CELL * len(pieces) * len(facts), kind.place)
    note = note_on(kind, program)
    unknown = [
        fact
        for fact in facts
        if not (pieces and all(_is_given(each, pieces, supplied) for each in columns_of(fact)))
    ]
    if unknown:
        blanks = 0 if pieces else BLANK_PIECES
        rows = [[*_fact(fact, program, supplied, say), *[()] * blanks] for fact in unknown]
        header = [*_header(), *[tr_words_in("a column", "name:")] * blanks]
        title = tr_words("For each {kind}", kind=label_of(kind))
        yield SheetEntry(title, note=note, grid=Grid(header, rows, 1, blanks), place=kind.place)
    if pieces:
        is_complete = kind not in changes.made and pieces[0] in program.supplied.pieces
        first, *further = _rows_for(pieces, facts, supplied, changes, 0 if is_complete else BLANK_PIECES)
        each, lead = (
            tr_words("Each {kind}", kind=label_of(kind)),
            tr_words(HOW_TO_FILL) if first.blanks or further else (),
        )
        yield SheetEntry(each, note="" if unknown else note, lead=lead, grid=first, place=kind.place)
        continued = tr_words("Each {kind}, continued", kind=label_of(kind))
        yield from (SheetEntry(continued, grid=grid, place=kind.place) for grid in further)


def _rows_for(
    pieces: list[Piece], facts: list[Fact], supplied: Supplied, changes: Changes, spare: int
) -> Iterator[Grid]:
    """First what is known for the whole game, then boxes to write in, as many side by side as fit."""
    every = [column for fact in facts for column in columns_of(fact)]
    fixed = [
        column
        for column in every
        if _is_given(column, pieces, supplied) and not (column.fact.each_turn or column.fact in changes.facts)
    ]
    ordered = list(dict.fromkeys([*fixed, *every]))
    edges = [0, *range(max(len(fixed), COLUMNS), len(ordered), COLUMNS), len(ordered)]
    for start, end in pairwise(edges):
        columns = ordered[start:end]
        rows = [
            [words(told(piece)), *(start_of(each, piece, supplied) for each in columns)] for piece in pieces
        ]
        rows += ([words(NO_BREAK_SPACE), *[()] * len(columns)] for _ in range(spare))
        header = [tr_words_in("a column", "name"), *map(_heading, columns)]
        yield Grid(header, rows, 1, end - max(start, len(fixed)))


def columns_of(fact: Fact) -> list[Column]:
    """A field with a value for each member of a choice has a column for each."""
    match [parameter.type for parameter in fact.parameters[1:]]:
        case [ChoiceType(members=members)] if len(members) <= LINES_TO_WRITE_ON:
            return [Column(fact, (member,)) for member in members]
    return [Column(fact, ())]


def _heading(column: Column) -> Words:
    fact, arguments = column
    if arguments:
        return words(name_of(fact), ": ", shown(arguments))
    return for_each(fact, name_of(fact)) if fact.owner else words(name_of(fact))


def _is_given(column: Column, pieces: list[Piece], supplied: Supplied) -> bool:
    return all((column.fact, (piece, *column.arguments)) in supplied.values for piece in pieces)


def start_of(column: Column, piece: Piece, supplied: Supplied) -> Words:
    """What the pack says of this piece, or of all its kind."""
    if (key := (column.fact, (piece, *column.arguments))) in supplied.values:
        return shown(supplied.values[key])
    match column.fact.start:
        case Constant(value=value):
            return shown(value)
        case MakeList(items=()):
            return shown(())
    return ()


def _deck(deck: Deck) -> Words:
    count = sum(card.copies for card in deck.cards)
    cards = tr_count("{count} card", "{count} cards", count) if count else tr("no cards")
    each = parameters_of(deck)
    return tr_words("{value}, for each {each}", value=cards, each=each) if each else words(cards)


def _kind(type_: Type) -> str:
    match type_:
        case MaybeType(item):
            return tr("{kind}, or none", kind=_kind(item))
        case ListType(ChoiceType(members=members) as item) if len(members) <= MEMBERS_IN_A_CELL:
            return tr("any of {members}", members=_kind(item))
        case ListType(item):
            return tr("a list of {kind}", kind=type_words(item))
        case NumberType(low=int() | float() as low, high=int() | float() as high, whole=whole):
            ends = {"low": text_of(shown(low)), "high": text_of(shown(high))}
            return tr("{low} to {high}", **ends) if whole else tr("any number from {low} to {high}", **ends)
        case ChoiceType(members=members) if len(members) <= MEMBERS_IN_A_CELL:
            return tr_list(map(label_of, members), "or")
    return type_words(type_)
