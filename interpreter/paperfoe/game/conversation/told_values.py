"""A value in the language that is being spoken, in words that are read back as that very value."""

from __future__ import annotations

import json
from collections.abc import Sequence

from paperfoe.engine.umpires.marks import mark_name, mark_words
from paperfoe.game.saves.encoding import stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.reading.matching import Spellings
from paperfoe.meaning.reading.numerals import has_decimal_comma
from paperfoe.meaning.reading.scalars import none_words, truth_in
from paperfoe.meaning.reading.translated import (
    ToldCatalogue,
    ToldSpellings,
    offered_spellings,
    told_pieces,
    translated,
)
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import CardType, ChoiceType, ListType, MaybeType, PieceType, Type, without_maybe
from paperfoe.meaning.values import Card, Member, Picture, Piece, Point, Record, Value


def name_of(thing: Member | Card | Piece, position: Position | None) -> str:
    """What it is called on the screen. The `position` has the pieces that it must be told apart from."""
    if isinstance(thing, Piece):
        others = position.state.pieces.get(thing.type, {}) if position else {}
        return told_pieces(others.values()).shown.get(thing.name) or told(thing)
    if isinstance(thing, Member):
        return ToldCatalogue().members(thing.type).shown[thing.key]
    cards = card_spellings(thing.type, position) if position else ToldCatalogue().cards(thing.type)
    return cards.shown.get(stored(thing)) or told(thing)


def card_spellings(type_: CardType, position: Position) -> ToldSpellings[Card]:
    """The pack's cards and the player's own."""
    strays = [card for card in position.strays.values() if card.type is type_]
    if not strays:
        return ToldCatalogue().cards(type_)
    return translated(spellings_of_cards([*type_.cards, *strays]))


def spellings_of_cards(cards: list[Card]) -> Spellings[Card]:
    found: Spellings[Card] = Spellings()
    for card in cards:
        found.add(stored(card), card, card.name)
    return found


def face_spellings(marks: Sequence[Value]) -> ToldSpellings[int]:
    """Numbers keep their point, since commas divide the dice."""
    shown = [mark_name(mark) if isinstance(mark, int | float) else told(mark_words(mark)) for mark in marks]
    return offered_spellings(marks, [*map(mark_name, marks)], shown)


def in_language(value: Value, type_: Type | None, position: Position | None) -> str:
    """Text stays as it is, since other words would be another text."""
    if isinstance(value, bool):
        return told(value) if truth_in(told(value)) is value else show(value)
    if isinstance(value, int | float):
        return show(value).replace(".", ",") if has_decimal_comma() else show(value)
    if isinstance(value, str):
        is_like_none = isinstance(type_, MaybeType) and value.casefold() == none_words()[0]
        return f'"{value}"' if is_like_none else value
    if isinstance(value, Member | Card | Piece):
        return name_of(value, position)
    if isinstance(value, Point):
        return ", ".join(in_language(part, None, None) for part in value)
    if isinstance(value, Record):
        return _record(value, position)
    if isinstance(value, Picture):
        return value.path or value.words
    return _list(value, type_, position) if value else _none(type_, position)


def _none(type_: Type | None, position: Position | None) -> str:
    """The original's word, if a member, card or piece has taken the translation's."""
    held = type_ and without_maybe(type_)
    held = without_maybe(held.item) if isinstance(held, ListType) else held
    words, taken = told(None), list[str]()
    if isinstance(held, ChoiceType):
        taken = ToldCatalogue().members(held).fitting(words)
    elif isinstance(held, CardType):
        taken = ToldCatalogue().cards(held).fitting(words)
    elif isinstance(held, PieceType) and position:
        taken = told_pieces(position.state.pieces[held].values()).fitting(words)
    return "none" if taken else words


def _list(items: tuple[Value, ...], type_: Type | None, position: Position | None) -> str:
    held = type_ and without_maybe(type_)
    item = held.item if isinstance(held, ListType) else None
    if all(type(each) in (int, float) for each in items):
        numbers = [in_language(each, None, None) for each in items]
        has_comma = any("," in each for each in numbers)
        return "; ".join(numbers) + ";" * (len(items) == 1) if has_comma else ", ".join(numbers)
    words = ", ".join(_item(each, item, position) for each in items)
    return f'"{words}"' if isinstance(items[0], str) and words.casefold() == none_words()[0] else words


def _record(record: Record, position: Position | None) -> str:
    names = ToldCatalogue().fields(record.type).shown
    parts = (
        f"{_quoted(names[field.key])}: {_item(record[field.index], field.type, position)}"
        for field in record.type.fields.values()
    )
    return f"{{{', '.join(parts)}}}"


def _item(value: Value, type_: Type | None, position: Position | None) -> str:
    """Inside brackets, commas only divide."""
    if type(value) in (int, float):
        return show(value)
    if isinstance(value, Record):
        return _record(value, position)
    if isinstance(value, tuple):
        held = type_ and without_maybe(type_)
        item = held.item if isinstance(held, ListType) else None
        return f"[{', '.join(_item(each, item, position) for each in value)}]"
    words = in_language(value, type_, position)
    return words if isinstance(value, str) and words != value else _quoted(words)


def _quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False) if any(sign in words for sign in ',;:[]{}"') else words
