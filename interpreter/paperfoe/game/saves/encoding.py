"""Values as a save holds them.

A facts file is read forgivingly. A save must give back exactly what went in, or say that it cannot.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, assert_never

from paperfoe.functions.numbers import PLACES
from paperfoe.meaning.code import Constant
from paperfoe.meaning.program import Fact, Program
from paperfoe.meaning.reading.matching import Catalogue
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.types import (
    NUMBER,
    TEXT,
    BasicType,
    CardType,
    ChoiceType,
    DeckType,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    RecordType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Card, Picture, Piece, Point, Record, Value
from paperfoe.meaning.worded import Labelled, Part, has_parts, worded

Strays = dict[tuple[CardType, str], Card]
"""The player's own cards that the pack lacks."""


class Misfit(Exception):
    """Something saved means nothing in the pack as it is now."""


class Gone(Misfit):
    """A card, piece or member that the pack no longer has."""


def fact_name(fact: Fact) -> str:
    return f"{fact.owner.key}.{fact.name}" if fact.owner else fact.key


def facts_by_name(program: Program) -> dict[str, Fact]:
    return {fact_name(fact): fact for fact in program.all_facts()}


@lru_cache(maxsize=32)
def cards_by_name(type_: CardType) -> dict[str, Card]:
    return Catalogue().cards(type_).names


@lru_cache(maxsize=32)
def _card_names(type_: CardType) -> dict[Card, str]:
    return {card: name for name, card in cards_by_name(type_).items()}


def stored(value: Value) -> Any:
    if isinstance(value, Picture):
        return asdict(value)
    if has_parts(value):
        return {
            "parts": [part._asdict() if isinstance(part, Labelled) else stored(part) for part in value.parts]
        }
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Card):
        return _card_names(value.type).get(value, value.name)
    if isinstance(value, Record):
        return {field.name: stored(value[field.index]) for field in value.type.fields.values()}
    return [stored(item) for item in value] if isinstance(value, tuple) else plain(value, exact=True)


def lasting(data: Any) -> Any:
    """What of a `stored` value stays the same when a label is reworded or a picture redrawn."""
    match data:
        case {"parts": [*parts]} if len(data) == 1:
            return "".join(map(_declared_words, parts))
        case {"pack": pack, "path": path, "words": _, "digest": _}:
            return [pack, path]
        case dict():
            return {name: lasting(item) for name, item in data.items()}
    return [lasting(item) for item in data] if isinstance(data, list) else data


def _declared_words(part: Any) -> str:
    return str(part.get("declared", part.get("words", part)) if isinstance(part, dict) else part)


class Restorer:
    """Raises `Misfit`. Given a list for `new`, it makes the pieces that are not there, and lists them."""

    pictures: Collection[Picture] = ()
    """The pack's, among which one whose file was renamed is found again."""
    retold: Callable[[str], str] | None = None
    """Gives each text its making."""

    def __init__(
        self, pieces: dict[PieceType, dict[str, Piece]], strays: Strays, new: list[Piece] | None = None
    ) -> None:
        self.pieces = pieces
        self.strays = strays
        self.new = new

    def value(self, data: Any, type_: Type) -> Value:
        match type_:
            case BasicType.YES_NO:
                return _provided(data, isinstance(data, bool))
            case NumberType():
                return _provided(data, type(data) in (int, float) and _in_range(data, type_))
            case MaybeType():
                return None if data is None else self.value(data, type_.item)
            case BasicType.TEXT:
                text = data if isinstance(data, str) else self.worded(data)
                return self.retold(text) if self.retold else text
            case BasicType.PICTURE:
                return self._picture(data)
            case BasicType.POINT:
                x, y = _provided(data, isinstance(data, list) and len(data) == 2)
                return Point(self.value(x, NUMBER), self.value(y, NUMBER))
            case ListType():
                return tuple(self.value(item, type_.item) for item in _provided(data, isinstance(data, list)))
            case RecordType():
                fits = isinstance(data, dict) and data.keys() <= type_.fields.keys()
                return self._record(_provided(data, fits), type_)
            case ChoiceType() | PieceType() | CardType():
                return self._named(_provided(data, isinstance(data, str)), type_)
            case BasicType.NONE | BasicType.ANYTHING | BasicType.STEPS | DeckType():
                raise Misfit  # Nothing is declared with these.
        assert_never(type_)

    def worded(self, data: Any) -> str:
        parts = data.get("parts") if isinstance(data, dict) else None
        return worded(*map(self._part, _provided(parts, isinstance(parts, list))))

    def _part(self, data: Any) -> Part:
        if isinstance(data, dict) and "declared" in data:
            return Labelled(*_texts(data, "words", "declared"))
        return data if isinstance(data, str) else self._picture(data)

    def _picture(self, data: Any) -> Picture:
        """The pack's at that path, or else with those bytes or words. Failing all, it is only its words."""
        saved = Picture(*_texts(data, "pack", "path", "words", "digest"))
        own = [picture for picture in self.pictures if picture.pack == saved.pack and saved.path]
        for part in ("path", "digest", "words"):
            if found := [picture for picture in own if getattr(picture, part) == getattr(saved, part)]:
                return replace(found[0], words=saved.words)
        return saved

    def _named(self, name: str, type_: ChoiceType | PieceType | CardType) -> Value:
        if isinstance(type_, PieceType):
            return self._piece(name, type_)
        found: Value
        if isinstance(type_, ChoiceType):
            found = next((member for member in type_.members if member.key == name), None)
        else:
            found = cards_by_name(type_).get(name, self.strays.get((type_, name)))
        if found is None:
            raise Gone
        return found

    def salvaged(self, data: Any, type_: Type, lost: list[Any]) -> Value:
        """The value without the items of lists, and fields of records, that the pack no longer has."""
        match without_maybe(type_), data:
            case ListType(item), list():
                kept = []
                for each in data:
                    try:
                        kept.append(stored(self.salvaged(each, item, lost)))
                    except Gone:
                        lost.append(each)
                data = kept
            case RecordType(fields=fields), dict():
                lost += ({name: each} for name, each in data.items() if name not in fields)
                kept_fields = ((name, each) for name, each in data.items() if name in fields)
                data = {
                    name: stored(self.salvaged(each, fields[name].type, lost)) for name, each in kept_fields
                }
        return self.value(data, type_)

    def values(self, data: list[Any], types: list[Type]) -> tuple[Value, ...]:
        if len(data) != len(types):
            raise Misfit
        return tuple(map(self.value, data, types))

    def card(self, name: str, type_: CardType) -> Card:
        """A name that the pack lacks is a card of the player's own."""
        if name not in cards_by_name(type_) and (type_, name) not in self.strays:
            self.strays[type_, name] = Card(name, type_.place, "", type_, None)
        card: Card = self.value(name, type_)
        return card

    def _record(self, data: dict[str, Any], type_: RecordType) -> Record:
        values = []
        for field in type_.fields.values():
            if (
                field.type is TEXT
                and isinstance(field.default, Constant)
                and data.get(field.name) == field.default.value
            ):
                values.append(field.default.value)  # The pack's words, though a player gave the rest.
            elif field.name in data:
                values.append(self.value(data[field.name], field.type))
            elif field.default is None:
                raise Misfit
            else:
                values.append(field.default.value if isinstance(field.default, Constant) else None)
        return Record((*values, type_))

    def _piece(self, name: str, type_: PieceType) -> Piece:
        if piece := self.pieces.get(type_, {}).get(name):
            return piece
        if self.new is None:
            raise Gone
        piece = next((piece for piece in self.new if (piece.type, piece.name) == (type_, name)), None)
        if piece is None:
            self.new.append(piece := Piece(type_, name))
        return piece


def _provided(data: Any, fits: bool) -> Any:
    if not fits:
        raise Misfit
    return data


def _texts(data: Any, *keys: str) -> list[str]:
    _provided(data, isinstance(data, dict))
    return [_provided(data.get(key), isinstance(data.get(key), str)) for key in keys]


def _in_range(number: int | float, type_: NumberType) -> bool:
    if not abs(number) < 1e300 or (type_.whole and not isinstance(number, int)):
        return False
    return type_.low is None or type_.high is None or type_.low <= round(number, PLACES) <= type_.high
