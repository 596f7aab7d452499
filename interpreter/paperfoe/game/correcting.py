"""Corrections: which fact a player means, and from which moment of the turn its new value holds."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from paperfoe.files.text import shortened
from paperfoe.game.journal import Entry, Turn
from paperfoe.game.position import Position
from paperfoe.game.prompts import words_of
from paperfoe.game.replay import Played
from paperfoe.game.replies import typed
from paperfoe.game.stored import Misfit, stored
from paperfoe.meaning.program import FactKey, Program, written_parameters
from paperfoe.meaning.reading.matching import Spellings
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.types import PieceType
from paperfoe.meaning.values import Piece
from paperfoe.problems import Error, fail


def pieces_in_order(program: Program, position: Position) -> list[Piece]:
    types = (type_ for type_ in program.types if isinstance(type_, PieceType))
    return [piece for type_ in types for piece in position.state.pieces[type_].values()]


def named_facts(program: Program, position: Position) -> dict[str, FactKey]:
    """Every known value, and every fact that could be given one without naming arguments."""
    state = position.state
    keys = [
        (fact, of)
        for fact in program.facts
        for of in (state.facts.get(fact, ()) if fact.parameters else [()])
    ]
    for piece in pieces_in_order(program, position):
        for fact in piece.type.fields.values():
            known = (
                [of for of in state.facts.get(fact, ()) if of[0] is piece] if fact.parameters[1:] else None
            )
            keys += [(fact, of) for of in ([(piece,)] if known is None else known)]
    shared = Counter(piece.name for piece in state.all_pieces())
    found = {}
    for fact, of in keys:
        name, arguments = fact.key, of
        if fact.owner:
            owner = f'{fact.owner.key}["{of[0].name}"]' if shared[of[0].name] > 1 else of[0].name
            name, arguments = f"{owner}.{fact.name}", of[1:]
        found[f"{name}({words_of(arguments)})" if arguments else name] = fact, of
    return found


def find_fact(program: Program, position: Position, name: str) -> FactKey:
    """`score`, `A.ready` or `gap(A, B)`, in any letter case. Its first letters will do."""
    listed = named_facts(program, position)
    if name in listed:
        return listed[name]
    reader = Reader(program, position.state.all_pieces())
    try:
        fact, of = reader.key(name)
    except Error:
        spellings: Spellings[FactKey] = Spellings()
        for written, key in listed.items():
            spellings.add(written, key, written.replace(".", " "))
        found = spellings.find(typed(name), by_start=True)
        if found is None or found[1][bool(found[0].owner) :]:
            raise
        return found
    if len(of) < len(fact.parameters):
        wanted = ", ".join(parameter.name for parameter in written_parameters(fact))
        fail("game.needs_arguments", None, name=shortened(name.partition("(")[0]), wanted=wanted)
    if reader.supplied.pieces:
        fail("game.no_piece", None, name=shortened(reader.supplied.pieces[0].name))
    return fact, of


def amended(played: Played, before: Position, key: FactKey, entry: Entry) -> Turn | None:
    """The open turn as it would be had this value been right all along.

    `None` means that it can hold only from now on: the rules have changed the fact, or never read it.
    """
    turn, facts = played.turn, played.position.state.facts[key[0]]
    if key[1] not in facts:
        return None
    journal = [told._replace(step=False) for told in turn.journal]
    change = played.trace.changes.get(key) if played.trace else None
    first, at = turn.first, played.answered.get(key)
    by_rules = change is not None and change.verb == "set"
    by_rules = by_rules or (at is not None and journal[at].value != stored(facts[key[1]]))
    if by_rules or any(_same_fact(told, entry) for told in journal):
        return None
    is_as_it_began = before.state.facts[key[0]].get(key[1]) == facts[key[1]] or any(
        _same_fact(told, entry) for told in first
    )
    spare = {told.key: told for told in (*turn.spare, *journal) if told.kind == "fact"}
    if at is not None and entry.kind == "forget":
        del spare[journal[at].key]
        journal = [*journal[:at], *(told for told in journal[at:] if not told.is_reply)]
    elif at is not None:
        journal[at] = spare[journal[at].key] = journal[at]._replace(value=entry.value)
    elif _fits(before, key, entry) and (change or is_as_it_began):
        journal = [told for at, told in enumerate(journal) if played.rolled_for.get(at) != key]
        first = (*(told for told in first if not _same_fact(told, entry)), entry)
    else:
        return None
    turn = replace(turn, replaces=True, follows=False)
    return replace(turn, first=first, journal=tuple(journal), spare=tuple(spare.values()))


def _same_fact(one: Entry, other: Entry) -> bool:
    return one.kind in ("set", "forget") and (one.key, one.of) == (other.key, other.of)


def _fits(before: Position, key: FactKey, entry: Entry) -> bool:
    """Whether every piece that it names was there when the turn began."""
    try:
        before.restorer().values(list(entry.of), [parameter.type for parameter in key[0].parameters])
        if entry.kind == "set":
            before.restorer().value(entry.value, key[0].type)
    except Misfit:
        return False
    return True
