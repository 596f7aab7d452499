"""What a player can correct, and the names that they and the journal know it by."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from paperfoe.engine.umpires.requests import Question
from paperfoe.files.text import shortened
from paperfoe.game.conversation.controls import words_of
from paperfoe.game.conversation.replies import typed
from paperfoe.game.corrections.told_targets import is_owned, told_target, told_targets
from paperfoe.game.journal import JournalEntry
from paperfoe.game.saves.encoding import Misfit, fact_name, facts_by_name, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.game.why.reasons import applied, clipped, mentioned, sentence
from paperfoe.language import spoken
from paperfoe.meaning.labels import label_or_name, other_spellings
from paperfoe.meaning.phrases import commas, named, phrase, told_as
from paperfoe.meaning.program import Fact, Program, written_parameters
from paperfoe.meaning.reading.matching import Spellings, loosely, refuse_name
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import TEXT, CardType, Field, PieceType, Type
from paperfoe.meaning.values import Card, Piece, Value
from paperfoe.meaning.worded import joined, verbatim
from paperfoe.problems import Error, Place, Source, fail

Target: TypeAlias = tuple[Fact | Field, tuple[Value, ...]]
"""A fact with its arguments, a field with one of the player's own cards, or `NAME` with a piece."""

NAME = Field("name", Place.of_line(Source("", "")), "", TEXT, 0)


def target_words(target: Target) -> str:
    part, of = target
    name = told_as(part.name, phrase("name")) if part is NAME else named(part, label_or_name(part))
    if is_owned(part):
        name = phrase("{owner}'s {name}", owner=of[0], name=name)
    if arguments := of[is_owned(part) :]:
        name = joined((name, " (", commas(map(mentioned, arguments)), ")"))
    return told_as(applied(label_or_name(part), of, is_owned(part)), name)


def correction_words(target: Target, value: Value, forget: bool) -> str:
    if target[0] is NAME:
        new = verbatim(clipped(value))
        return sentence(phrase("{piece} is now called {name}", piece=mentioned(target[1][0]), name=new))
    if forget:
        return sentence(phrase("{name} is forgotten", name=target_words(target)))
    return sentence(phrase("{name} is now {value}", name=target_words(target), value=mentioned(value)))


def asked_for(question: Question) -> Target | None:
    return (question.card[1], question.card[:1]) if question.card else question.fact


def value_of(target: Target, position: Position) -> tuple[Value] | None:
    """`None` if it is not known."""
    (part, of), state = target, position.state
    if part is NAME:
        return (of[0].name,)
    if isinstance(part, Fact):
        return (state.facts[part][of],) if of in state.facts.get(part, ()) else None
    return (state.stray_fields[of[0], part],) if (of[0], part) in state.stray_fields else None


def entry_for(target: Target, value: Value, forget: bool = False) -> JournalEntry:
    part, of = target
    key = fact_name(part) if isinstance(part, Fact) else f"{of[0].type.key}.{part.name}"
    return JournalEntry("forget" if forget else "set", key, stored(value), tuple(stored(of)))


def target_of(
    program: Program, position: Position, entry: JournalEntry, restored: Callable[[Any, Type], Value]
) -> Target:
    """The reverse of `entry_for`. Raises `Misfit` if the pack or the table has no such thing."""
    if fact := facts_by_name(program).get(entry.key):
        if len(entry.of) != len(fact.parameters):
            raise Misfit
        return fact, tuple(map(restored, entry.of, (parameter.type for parameter in fact.parameters)))
    owner, _, name = entry.key.rpartition(".")
    match next((type_ for type_ in program.types if type_.key == owner), None), entry.of:
        case PieceType() as type_, [piece] if name == NAME.name and entry.kind == "set":
            return NAME, (position.restorer().value(piece, type_),)
        case CardType() as type_, [str(card)] if name in type_.fields:
            return type_.fields[name], (position.restorer().card(card, type_),)
    raise Misfit


def pieces_in_order(program: Program, position: Position) -> list[Piece]:
    types = (type_ for type_ in program.types if isinstance(type_, PieceType))
    return [piece for type_ in types for piece in position.state.pieces[type_].values()]


def named_targets(
    program: Program, position: Position, wanted: Callable[[Target], bool] | None = None
) -> dict[str, Target]:
    """Every known value, and every fact that could be given one without naming arguments."""
    shared = shared_names(position)
    return {target_name(target, shared): target for target in filter(wanted, _targets(program, position))}


def shared_names(position: Position) -> set[str]:
    """Those of more than one piece or card."""
    things: list[Piece | Card] = [*position.state.all_pieces(), *position.strays.values()]
    return {name for name, count in Counter(thing.name for thing in things).items() if count > 1}


def target_name(target: Target, shared: set[str]) -> str:
    """What `set` calls it."""
    part, of = target
    name, arguments = part.key, of
    if not isinstance(part, Fact) or part.owner:
        owner = f'{of[0].type.key}["{of[0].name}"]' if of[0].name in shared else of[0].name
        name, arguments = f"{owner}.{part.name}", of[1:]
    return f"{name}({words_of(arguments)})" if arguments else name


def _targets(program: Program, position: Position) -> Iterator[Target]:
    known, the_packs_own = position.state.facts, set(program.supplied.pieces)
    for fact in program.facts:
        yield from ((fact, of) for of in (known.get(fact, ()) if fact.parameters else [()]))
    for piece in pieces_in_order(program, position):
        for fact in piece.type.fields.values():
            if fact.parameters[1:]:
                yield from ((fact, of) for of in known.get(fact, ()) if of[0] is piece)
            else:
                yield fact, (piece,)
        if piece not in the_packs_own and not piece.type.fixed:
            yield NAME, (piece,)
    yield from ((field, (card,)) for card, field in position.state.stray_fields)


def find_target(program: Program, position: Position, name: str) -> Target:
    """`score`, `A.ready` or `gap(A, B)`, in any letter case. Its first letters will do.

    So will its words in the spoken language, unless they are just what `target_name` calls another.
    """
    listed = named_targets(program, position)
    if name in listed:
        return listed[name]
    if spoken() is None:
        return _as_written(program, position, listed, name)
    with suppress(Error):
        if target_name(found := _as_written(program, position, listed, name), shared_names(position)) == name:
            return found
    if told_of := _as_told(program, position, listed, name):
        return told_of
    try:
        return _as_written(program, position, listed, name)
    except Error as error:
        if not error.problems[0].kind.startswith("reading."):
            raise
    shown = {key: target for key, target in listed.items() if not target[0].label.hidden}
    refuse_name("reading.no_fact", typed(name), told_targets(shown, position).shown.values())


def as_declared(program: Program, position: Position, name: str) -> str:
    """What `set` calls the thing that the player sees under this name. Any other name stays as it is."""
    found = _as_told(program, position, named_targets(program, position), name) if spoken() else None
    return target_name(found, shared_names(position)) if found else name


def _as_told(program: Program, position: Position, listed: dict[str, Target], name: str) -> Target | None:
    cards = {key: target for key, target in _own_card_parts(position).items() if target[0] is not NAME}
    found = told_target(program, position, listed | cards | _fixed_names(position), name)
    if found and isinstance(fact := found[0], Fact) and len(found[1]) < len(fact.parameters):
        wanted = ", ".join(told_name(each, each.name) for each in written_parameters(fact))
        fail("game.needs_arguments", None, name=shortened(name.partition("(")[0]), wanted=wanted)
    return found


def _as_written(program: Program, position: Position, listed: dict[str, Target], name: str) -> Target:
    reader = Reader(program, position.state.all_pieces())
    try:
        fact, of = reader.key(name)
    except Error:
        if (
            found := _loosely_named(listed | _own_card_parts(position) | _fixed_names(position), name)
        ) is None:
            raise
        if found[0] is NAME and isinstance(card := found[1][0], Card):
            fail("game.card_name", None, name=shortened(told(card)))
        return found
    if len(of) < len(fact.parameters):
        wanted = ", ".join(parameter.name for parameter in written_parameters(fact))
        fail("game.needs_arguments", None, name=shortened(name.partition("(")[0]), wanted=wanted)
    if reader.supplied.pieces:
        fail("game.no_piece", None, name=shortened(reader.supplied.pieces[0].name))
    return fact, of


def _own_card_parts(position: Position) -> dict[str, Target]:
    """Also those that have not been asked for."""
    cards = position.strays.values()
    return {
        f"{card.name}.{part.name}": (part, (card,))
        for card in cards
        for part in (NAME, *card.type.fields.values())
    }


def _fixed_names(position: Position) -> dict[str, Target]:
    """These are found only so that the player can be told why they stay."""
    fixed = (piece for piece in position.state.all_pieces() if piece.type.fixed)
    return {f"{piece.name}.{NAME.name}": (NAME, (piece,)) for piece in fixed}


def _loosely_named(listed: dict[str, Target], name: str) -> Target | None:
    """Only facts that show may be cut short, so that `A.n` does not become ambiguous beside `A.name`."""
    facts: Spellings[Target] = Spellings()
    others: Spellings[Target] = Spellings()
    for written, target in listed.items():
        spellings = facts if isinstance(target[0], Fact) and not target[0].label.hidden else others
        spellings.add(written, target, written.replace(".", " "))
        if labelled := _labelled_names(target):
            spellings.add_labels(written, labelled[0], labelled)
    found = others.find(typed(name)) or facts.find(typed(name), by_start=True)
    has_arguments = found and isinstance(found[0], Fact) and written_parameters(found[0])
    is_in_full = found and loosely(name) in map(loosely, _labelled_names(found))
    return None if has_arguments and not is_in_full else found


def _labelled_names(target: Target) -> list[str]:
    """A label may hold dots and brackets, which the reader would take for a piece or for arguments."""
    part, of = target
    is_field = not isinstance(part, Fact) or part.owner is not None
    owners, arguments = ([f"{of[0].name}.", f"{of[0].name} "], of[1:]) if is_field else ([""], of)
    after = f" ({words_of(arguments)})" if arguments else ""
    return [f"{owner}{words}{after}" for owner in owners for words in other_spellings(part)]
