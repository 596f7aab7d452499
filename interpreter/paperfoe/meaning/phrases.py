"""Making text that can be told in another language later. It reads as it would in the original."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from paperfoe.language.entries import Entry, laid_out, own_entry
from paperfoe.meaning.code import Variable
from paperfoe.meaning.entries import name_entry
from paperfoe.meaning.labels import shown_name
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import Declared, PieceType
from paperfoe.meaning.values import Card, Member, Picture, Piece, Point, Record, Value
from paperfoe.meaning.worded import (
    NUMBER,
    Labelled,
    Making,
    concatenated,
    joined,
    made,
    making_of,
    unlabelled,
    verbatim,
    worded,
)

STAND_IN = re.compile(r"card (\d+)(?: of reveal (\d+))?")
NUMBERED = re.compile(r"(.+) (\d{1,9})")


def phrase(words: str, /, **values: Value) -> str:
    """`tr`, for what is kept and `told` later. A value may also be a fact, deck or other named thing."""
    return _filled(own_entry(words), words, values)


def phrase_count(one: str, many: str, count: float, /, **values: Value) -> str:
    """The count fills the place `{count}`."""
    return _filled(own_entry(one, many), one if count in (1, -1) else many, {"count": count, **values})


def named(thing: Declared | Variable, words: str) -> str:
    """These words, which in another language are the thing's name."""
    return made(words, Making("name", (), name_entry(thing)))


def told_as(words: str, other: str) -> str:
    """These words, which in another language are told as that other text is."""
    return made(words, making_of(other) or Making("joined", (other,)))


def commas(texts: Iterable[str]) -> str:
    """`A, B, C`."""
    return joined([each for text in texts for each in (", ", text)][1:])


def capitalised(text: str) -> str:
    words, declared = (each[:1].upper() + each[1:] for each in (str(text), unlabelled(text)))
    return made(words if words == declared else worded(Labelled(words, declared)), Making("capital", (text,)))


def remembered(value: Value) -> str:
    """As `show` gives it, or a named thing's words. It holds only texts, so it can be saved."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return _whole(value)
    if isinstance(value, Piece):
        return value.name if making_of(value.name) else _piece(value.type, value.name)
    if isinstance(value, Declared | Variable):
        return _name(value)
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, float):
        return made(show(value), NUMBER)
    if isinstance(value, Point):
        return phrase("({x}, {y})", x=value.x, y=value.y)
    if isinstance(value, Record):
        return _record(value)
    if isinstance(value, Picture):
        return show(value)
    if not value:
        return NONE
    return made(show(value), Making("listed", tuple(map(remembered, value))))


def in_full(value: Value) -> str:
    """`remembered`, but a record has all its fields, even if one of them is its name."""
    if not isinstance(value, Record):
        return remembered(value)
    fields = value.type.fields.values()
    each = (joined((remembered(field), " ", remembered(value[field.index]))) for field in fields)
    return joined(("(", commas(each), ")"))


def _filled(entry: Entry, words: str, values: Mapping[str, Value]) -> str:
    texts = {name: remembered(value) for name, value in values.items()}
    return made(
        concatenated(laid_out(words, texts)), Making("filled", tuple(texts.values()), entry, tuple(texts))
    )


@lru_cache(maxsize=1024)
def _name(thing: Declared | Variable) -> str:
    if isinstance(thing, Card) and thing.deck is None:
        return told_as(thing.name, _own_card(thing.name))
    return named(thing, show(thing) if isinstance(thing, Card | Member) else shown_name(thing))


@lru_cache(maxsize=1024)
def _piece(type_: PieceType, name: str) -> str:
    """One that was numbered for want of a name goes by its type's words."""
    otherwise: tuple[str, ...] = ()
    if (found := NUMBERED.fullmatch(name)) and found[1] == type_.name:
        otherwise = (phrase("{kind} {number}", kind=named(type_, found[1]), number=verbatim(found[2])),)
    return made(name, Making("name", otherwise, name_entry(Piece(type_, name))))


@lru_cache(maxsize=256)
def _whole(number: int) -> str:
    return made(str(number), NUMBER)


def _own_card(name: str) -> str:
    """The player named it, or else it was numbered for them."""
    if not (found := STAND_IN.fullmatch(name)):
        return verbatim(name)
    if found[2]:
        return phrase(
            "card {number} of reveal {reveal}", number=verbatim(found[1]), reveal=verbatim(found[2])
        )
    return phrase("card {number}", number=verbatim(found[1]))


def _record(record: Record) -> str:
    fields = record.type.fields
    return remembered(record[fields["name"].index]) if "name" in fields else in_full(record)


YES, NO, NONE = phrase("yes"), phrase("no"), phrase("none")
