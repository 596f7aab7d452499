"""The kind of control that asks a player for a value of each type."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import assert_never

from paperfoe.game.conversation.messages import Control, ControlKind, Usual
from paperfoe.game.saves.encoding import cards_by_name, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.reading.lines import may_be_left_out, told_fields
from paperfoe.meaning.reading.matching import Spellings, spellings_of
from paperfoe.meaning.reading.shapes import is_compound
from paperfoe.meaning.reading.wording import show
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
from paperfoe.meaning.values import Card, Member, Picture, Point, Record, Value
from paperfoe.problems.english import listed

MOST_OFFERED = 24


def words_of(value: Value) -> str:
    """A value as a player would type it."""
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


def line_of(value: Value) -> str:
    """The same, but a record of simple values in one line, as `FS 21`."""
    if not isinstance(value, Record):
        return words_of(value)
    fields = told_fields(value.type)
    parts = [words_of(value[field.index]) for field in fields]
    is_simple = all(isinstance(value[field.index], Member | int | float) for field in fields)
    return " ".join(parts) if is_simple and parts and " " not in "".join(parts) else words_of(value)


def usual_of(value: Value) -> Usual:
    usual = Usual(words=words_of(value), is_none=value is None or value == ())
    if isinstance(value, Point):
        usual["point"] = [show(value.x), show(value.y)]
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
        legal = f"any of {found['legal']}" if found["options"] else f"{found['legal']}, or several"
        return found | {"many": True, "optional": True, "legal": f"{legal}, with commas between; or none"}
    if isinstance(type_, NumberType):
        legal = f"a {type_}" if type_.low is None else f"{show(type_.low)} to {show(type_.high)}"
        found = control("number", legal) | {"low": type_.low, "high": type_.high, "whole": type_.whole}
    elif isinstance(type_, ChoiceType | PieceType | CardType):
        options, is_open = options_of(type_, position), isinstance(type_, PieceType) and not type_.fixed
        legal = offered(options, "a new name" if is_open else "") if options else "a name"
        found = control("choice", legal, options=options, is_open=is_open)
    elif isinstance(type_, RecordType):
        found = control("text", ", then ".join(map(_in_line, told_fields(type_))))
    elif type_ is YES_NO:
        found = control("yes_no", "yes or no", options=["yes", "no"])
    elif type_ is POINT:
        found = control("point", "x, y")
    elif type_ is TEXT:
        found = control("text", "any words")
    elif type_ is PICTURE:
        found = control("text", "the name of a picture's file")  # For `set`. No question asks for one.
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
        found |= {"optional": True, "legal": f"{found['legal']}; or none"}
    return found


def _in_line(field: Field) -> str:
    return f"{words_for(field)} if any" if may_be_left_out(field) else words_for(field)


def options_of(type_: ChoiceType | PieceType | CardType, position: Position) -> list[str]:
    if isinstance(type_, PieceType):
        return list(position.state.pieces[type_])
    if isinstance(type_, ChoiceType):
        return [words_of(member) for member in type_.members]
    strays = [card.name for card in position.strays.values() if card.type is type_]
    return [*map(words_of, cards_by_name(type_).values()), *strays]


def offered(options: list[str], last: str = "") -> str:
    if len(options) > MOST_OFFERED:
        options = [*options[: MOST_OFFERED - 1], f"one of {len(options) - MOST_OFFERED + 1} more"]
    return listed([*options, last] if last else options, "or")
