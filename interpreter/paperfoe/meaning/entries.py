"""The entry of a catalogue under which each of a pack's texts and names is translated."""

from __future__ import annotations

import re
from typing import NamedTuple

from paperfoe.language.entries import Entry, escaped
from paperfoe.meaning import code
from paperfoe.meaning.code import Expression, MakeText, Plural, Variable
from paperfoe.meaning.functions import Trait
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.program import Block, Deck, Fact
from paperfoe.meaning.types import Declared, Field
from paperfoe.meaning.values import Card, Member, Piece
from paperfoe.problems.node import walk

ALSO = "|"
"""In the translation of a name, this goes before the other words that players may type for it."""
UNFIT_FOR_A_NAME = re.compile(r"""["“”„{}#]|^$""")


class Template(NamedTuple):
    """A text with braces. `places` has a name for each of them, in written order; a name may repeat."""

    entry: Entry
    places: tuple[tuple[str, Expression], ...]
    counted: str | None = None
    """The place whose number chooses the plural form. Its expression is a `Plural`."""


def text_entry(text: str) -> Entry:
    """For words with no places: a constant, a cell, an `about`, a picture's words, a line of the aid."""
    return Entry(escaped(text))


def template_of(text: MakeText | Plural) -> Template:
    """The whole text follows its first plural. Any other is a place, and a template of its own."""
    parts = text.parts if isinstance(text, MakeText) else (text,)
    one, many, counted = "", "", None
    places: list[tuple[str, Expression]] = []
    taken: set[str] = set()
    for part in parts:
        if isinstance(part, str):
            one, many = one + escaped(part), many + escaped(part)
            continue
        leading = part if isinstance(part, Plural) and counted is None else None
        name = _place_name(leading.count if leading else part, len(places) + 1, taken)
        places.append((name, part))
        taken.add(name)
        one, many = f"{one}{{{name}}}", f"{many}{{{name}}}"
        if leading:
            one, many, counted = f"{one} {escaped(leading.one)}", f"{many} {escaped(leading.many)}", name
    return Template(Entry(one, many if counted else None), tuple(places), counted)


def name_entry(thing: Declared | Variable | Piece) -> Entry:
    """Its context says what it is, since a member, a card and a piece may share a word."""
    if isinstance(thing, Piece | Card):
        kind = "piece" if isinstance(thing, Piece) else "card"
        return Entry(escaped(thing.name), None, f"{kind} {thing.type.name}")
    title = thing.title if isinstance(thing, Block) else ""
    return Entry(escaped(title or words_for(thing)), None, _kind_of(thing))


def _kind_of(thing: Declared | Variable) -> str:
    match thing:
        case Member():
            return f"member {thing.type.name}"
        case Fact():
            return f"field {thing.owner.name}" if thing.owner else "fact"
        case Block():
            return "event" if thing.kind == "event" else "block"
        case Field():
            return "field"
        case Deck():
            return "deck"
        case Variable():
            return "parameter"
    return "type"


def _place_name(part: Expression, position: int, taken: set[str]) -> str:
    """What the designer wrote. One that holds text of its own is numbered, so that nobody translates it."""
    words = (part.count if isinstance(part, Plural) else part).place.words
    name = " ".join(f"{words}: {part.one}/{part.many}".split() if isinstance(part, Plural) else words.split())
    if UNFIT_FOR_A_NAME.search(name):
        return f"#{position}"
    return f"{name} #{position}" if name in taken and may_differ(part) else name


def may_differ(part: Expression) -> bool:
    """Whether the same words may give another value the next time."""
    return any(
        isinstance(each, code.Dice | code.Draw | code.MakePiece)
        or (isinstance(each, code.Call) and each.block.rolls)
        or (isinstance(each, code.Function) and each.has(Trait.ROLLS))
        for each in walk(part, code.Code)
    )
