"""The kind of control that asks a player for a value of each type."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from typing import assert_never

from paperfoe.game.conversation.messages import Control, ControlKind, Usual
from paperfoe.game.conversation.told_values import card_spellings, in_language
from paperfoe.game.saves.encoding import cards_by_name, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.language import spoken, tr, tr_count, tr_list
from paperfoe.meaning.phrases import commas, in_full
from paperfoe.meaning.reading.lines import may_be_left_out, told_fields
from paperfoe.meaning.reading.matching import Spellings, spellings_of
from paperfoe.meaning.reading.shapes import is_compound
from paperfoe.meaning.reading.translated import told_pieces
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.telling import told, told_name
from paperfoe.meaning.types import (
    ANYTHING,
    NONE,
    PICTURE,
    POINT,
    TEXT,
    YES_NO,
    BasicType,
    CardType,
    ChoiceType,
    DeckType,
    Declared,
    Field,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    RecordType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Card, Member, Picture, Piece, Point, Record, Value

MOST_OFFERED = 24


def words_of(value: Value) -> str:
    """A value as a player would type it in the original. Names and logs are made from this."""
    if isinstance(value, (int, float, str)):
        return show(value)
    if isinstance(value, Point):
        return f"{show(value.x)}, {show(value.y)}"
    if isinstance(value, Record):
        parts = (
            f"{_field_words(field, value.type)}: {_item(value[field.index])}"
            for field in value.type.fields.values()
        )
        return f"{{{', '.join(parts)}}}"
    if isinstance(value, tuple):
        return ", ".join(map(_item, value)) or "none"
    if isinstance(value, Member) and _spellings(value.type).fitting(show(value)) != [value.key]:
        return value.key  # Another pack's member has the same words.
    if isinstance(value, Picture):
        return value.path or value.words
    if isinstance(value, Card) and (value.mark or stored(value) != value.key):
        return str(stored(value))
    return show(value)


@lru_cache(maxsize=32)
def _spellings(type_: ChoiceType | RecordType) -> Spellings[Declared]:
    return spellings_of(type_.members if isinstance(type_, ChoiceType) else type_.fields.values())


def _field_words(field: Field, record: RecordType) -> str:
    """Its label, if that would be read back as this field."""
    words = field.label.words
    is_plain = words.replace(" ", "").isalnum()
    return words if is_plain and _spellings(record).fitting(words) == [field.key] else field.name


def _item(value: Value) -> str:
    if isinstance(value, tuple) and not isinstance(value, Record):
        return f"[{words_of(value) if value else ''}]"
    words = words_of(value)
    needs_quotes = not isinstance(value, Record) and any(sign in words for sign in ',;:[]{}"')
    return json.dumps(words, ensure_ascii=False) if needs_quotes else words


def told_words(value: Value, type_: Type | None = None, position: Position | None = None) -> str:
    """`words_of`, in the language that is being spoken."""
    return in_language(value, type_, position) if spoken() else words_of(value)


def name_shown(thing: Piece | Card, position: Position) -> str:
    """In a translation it is the same as in the `options` that offer it."""
    return in_language(thing, None, position) if spoken() else thing.name


def line_of(value: Value) -> str:
    """`words_of`, but a record of simple values in one line, as `FS 21`."""
    return _in_one_line(value, words_of) or words_of(value)


def told_line(value: Value, type_: Type | None, position: Position) -> str:
    """`line_of` in the language that is being spoken, only to be read."""
    return _in_one_line(value, told_words) or for_reading(value, told_words(value, type_, position))


def for_reading(value: Value, words: str) -> str:
    """Its `told_words`, but with its texts translated too."""
    if spoken() and isinstance(value, tuple) and _holds_text(value):
        return told(in_full(value) if isinstance(value, Record) else commas(map(in_full, value)))
    return told(value) if spoken() and isinstance(value, str | Picture) else words


def _holds_text(value: Value) -> bool:
    return any(map(_holds_text, value)) if isinstance(value, tuple) else isinstance(value, str)


def _in_one_line(value: Value, words: Callable[[Value], str]) -> str:
    values = [value[field.index] for field in told_fields(value.type)] if isinstance(value, Record) else []
    parts = [*map(words, values)] if all(isinstance(each, Member | int | float) for each in values) else []
    return "" if " " in "".join(parts) else " ".join(parts)


def usual_of(value: Value, type_: Type | None = None, position: Position | None = None) -> Usual:
    usual = Usual(words=told_words(value, type_, position), is_none=value is None or value == ())
    if isinstance(value, Point):
        usual["point"] = [told_words(value.x), told_words(value.y)]
    return usual


def control(kind: ControlKind, legal: str, options: Sequence[str] = (), is_open: bool = False) -> Control:
    return Control(
        control=kind,
        legal=legal,
        low=None,
        high=None,
        count=None,
        options=list(options),
        many=False,
        open=is_open,
        optional=False,
        whole=False,
    )


def control_for_type(whole_type: Type, position: Position) -> Control:
    type_ = without_maybe(whole_type)
    if isinstance(type_, ListType):
        found = control_for_type(type_.item, position)
        if is_compound(without_maybe(type_.item)):
            found = control("text", f"[{found['legal']}]")
        elif not found["options"] and found["control"] != "choice":
            found["control"] = "text"
        if found["options"]:
            legal = tr("any of {options}, with commas between", options=found["legal"])
        else:
            legal = tr("{one}, or several, with commas between", one=found["legal"])
        return found | {"many": True, "optional": True, "legal": or_none(legal)}
    if isinstance(type_, NumberType):
        unbounded = tr("a whole number") if type_.whole else tr("a number")
        legal = unbounded if type_.low is None else from_to(type_.low, type_.high)
        found = control("number", legal) | {"low": type_.low, "high": type_.high, "whole": type_.whole}
    elif isinstance(type_, ChoiceType | PieceType | CardType):
        options, is_open = options_of(type_, position), isinstance(type_, PieceType) and not type_.fixed
        legal = offered(options, tr("a new name") if is_open else "") if options else tr("a name")
        found = control("choice", legal, options=options, is_open=is_open)
    elif isinstance(type_, RecordType):
        found = control("text", _one_by_one([*map(_in_line, told_fields(type_))]))
    elif type_ is YES_NO:
        found = control("yes_no", tr("yes or no"), options=[told_words(True), told_words(False)])
    elif type_ is POINT:
        found = control("point", tr("x, y"))
    elif type_ is TEXT:
        found = control("text", tr("any words"))
    elif type_ is PICTURE:
        found = control("text", tr("the name of a picture's file"))  # For `set`. No question asks for one.
    elif (
        isinstance(type_, MaybeType | DeckType)
        or type_ is NONE
        or type_ is ANYTHING
        or type_ is BasicType.STEPS
    ):
        raise TypeError(f"No question has the type {type_}.")
    else:
        assert_never(type_)
    if isinstance(whole_type, MaybeType):
        found |= {"optional": True, "legal": or_none(found["legal"])}
    return found


def or_none(legal: str) -> str:
    return tr("{legal}; or none", legal=legal)


def from_to(low: Value, high: Value) -> str:
    return tr("{low} to {high}", low=told(low), high=told(high))


def _one_by_one(parts: list[str]) -> str:
    return reduce(lambda first, then: tr("{first}, then {then}", first=first, then=then), parts or [""])


def _in_line(field: Field) -> str:
    return tr("{field} if any", field=told_name(field)) if may_be_left_out(field) else told_name(field)


def options_of(type_: ChoiceType | PieceType | CardType, position: Position) -> list[str]:
    if isinstance(type_, PieceType):
        pieces = position.state.pieces[type_]
        return [*told_pieces(pieces.values()).shown.values()] if spoken() else list(pieces)
    if isinstance(type_, ChoiceType):
        return [told_words(member) for member in type_.members]
    if spoken():
        return [*card_spellings(type_, position).shown.values()]
    strays = [card.name for card in position.strays.values() if card.type is type_]
    return [*map(words_of, cards_by_name(type_).values()), *strays]


def offered(options: list[str], last: str = "") -> str:
    if len(options) > MOST_OFFERED:
        more = tr_count("one of {count} more", "one of {count} more", len(options) - MOST_OFFERED + 1)
        options = [*options[: MOST_OFFERED - 1], more]
    return tr_list([*options, last] if last else options, "or")
