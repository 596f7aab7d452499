"""What a player calls the things that they can correct, in the language that is being spoken."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from paperfoe.files.text import shortened
from paperfoe.game.conversation.controls import told_words
from paperfoe.game.conversation.replies import typed
from paperfoe.game.saves.snapshots import Position
from paperfoe.language import tr
from paperfoe.meaning.labels import label_or_name, other_spellings
from paperfoe.meaning.program import Fact, Program, written_parameters
from paperfoe.meaning.reading.columns import arguments_in
from paperfoe.meaning.reading.matching import Spellings
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.reading.translated import ToldSpellings
from paperfoe.meaning.telling import told_name, told_spellings
from paperfoe.meaning.types import Field
from paperfoe.problems import fail

if TYPE_CHECKING:
    from paperfoe.game.corrections.targets import Target

WITH_ARGUMENTS = re.compile(r"(?P<head>.+?) ?\((?P<arguments>.*)\)")


def is_owned(part: Fact | Field) -> bool:
    return not isinstance(part, Fact) or part.owner is not None


def own_words(part: Fact | Field) -> str:
    """Its translation or its label, if it has either."""
    if isinstance(part, Field) and part.name == "name":
        return "" if (words := tr("name")) == part.name else words
    return told_name(part, part.label.words)


def label_of(target: Target, position: Position) -> str:
    """Without the piece or card that it belongs to."""
    part, of = target
    words, arguments = own_words(part), of[is_owned(part) :]
    name = words or (part.name if is_owned(part) else part.key)
    return f"{name}{' ' * bool(words)}({told_words(arguments, None, position)})" if arguments else name


def told_targets(listed: Mapping[str, Target], position: Position) -> ToldSpellings[Target]:
    original: Spellings[Target] = Spellings()
    for name, target in listed.items():
        original.add(name, target, name.replace(".", " "))
    return ToldSpellings(original, {name: _spellings(target, position) for name, target in listed.items()})


def _spellings(target: Target, position: Position) -> Sequence[str]:
    """As `facts` lists it, and then the other ways to type it."""
    part, of = target
    label, arguments = label_of(target, position), of[is_owned(part) :]
    after = f" ({told_words(arguments, None, position)})" if arguments else ""
    others = (*told_spellings(part)[1:], *other_spellings(part), part.name)
    labels = [label, *(words + after for words in others)]
    if not is_owned(part):
        return labels
    owners = dict.fromkeys((told_words(of[0], None, position), *told_spellings(of[0])[1:], of[0].name))
    return [f"{owner}{gap}{words}" for owner in owners for words in labels for gap in ". "]


def told_target(
    program: Program, position: Position, listed: Mapping[str, Target], name: str
) -> Target | None:
    """It may lack its arguments. Only facts that have none, and are not hidden, may be cut short."""
    families = dict(_families(program, position))
    spellings = told_targets({**listed, **families}, position)
    if found := spellings.find(typed(name.strip())):
        return found
    parts = WITH_ARGUMENTS.fullmatch(name.strip()[:1000])
    if parts and (family := spellings.only(families).find(typed(parts["head"]))):
        return _with_arguments(program, position, family, parts["arguments"])
    facts = {key: part for key, (part, _) in listed.items() if isinstance(part, Fact)}
    plain = {key for key, fact in facts.items() if not (written_parameters(fact) or fact.label.hidden)}
    return spellings.only(plain).find(typed(name.strip()), by_start=True)


def _families(program: Program, position: Position) -> Iterator[tuple[str, Target]]:
    """The facts that take arguments, without them."""
    for fact in filter(written_parameters, program.all_facts()):
        if fact.owner is None:
            yield fact.key, (fact, ())
        else:
            pieces = (piece for piece in position.state.all_pieces() if piece.type is fact.owner)
            yield from ((f"{piece.name}.{fact.name}", (fact, (piece,))) for piece in pieces)


def _with_arguments(program: Program, position: Position, family: Target, words: str) -> Target:
    (fact, of), written = family, arguments_in(typed(words))
    assert isinstance(fact, Fact)
    wanted, reader = written_parameters(fact), Reader(program, position.state.all_pieces())
    if len(written) > len(wanted):
        name = told_name(fact, label_or_name(fact))
        fail("reading.arguments", None, fact=name, wanted=len(wanted), given=len(written))
    values = [reader.answered(data, each.type) for data, each in zip(written, wanted, strict=False)]
    if reader.supplied.pieces:
        fail("game.no_piece", None, name=shortened(reader.supplied.pieces[0].name))
    return fact, (*of, *values)
