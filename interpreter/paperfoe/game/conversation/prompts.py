"""What a game is waiting for, and the kind of control that asks a player for it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from paperfoe.engine.umpires.requests import Chance, Deal, Pick, Question, Request, Roll
from paperfoe.game.conversation.messages import Control, ControlKind, PromptKind, Usual
from paperfoe.game.saves.encoding import cards_by_name, stored
from paperfoe.game.saves.snapshots import Position
from paperfoe.game.why.reasons import clipped
from paperfoe.meaning.reading.shapes import is_compound
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import (
    ANYTHING,
    NONE,
    POINT,
    TEXT,
    YES_NO,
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
from paperfoe.meaning.values import Card, Member, Point, Record, Value
from paperfoe.problems.english import listed

MOST_OFFERED = 24


class Prompt(NamedTuple):
    kind: PromptKind
    text: str
    request: Request
    each_die: bool = False
    """Whether the rules want the faces of a roll, and not only its total."""

    @property
    def entry_kind(self) -> Literal["fact", "answer", "roll", "draw", "wait"]:
        return self.kind if self.kind in ("fact", "roll", "draw", "wait") else "answer"


def words_of(value: Value) -> str:
    """A value as a player would type it."""
    if isinstance(value, Point):
        return f"{show(value.x)}, {show(value.y)}"
    if isinstance(value, Record):
        parts = (f"{field.name}: {_item(value[field.index])}" for field in value.type.fields.values())
        return f"{{{', '.join(parts)}}}"
    if isinstance(value, tuple):
        return ", ".join(map(_item, value)) or "none"
    if isinstance(value, Member) and sum(other.name == value.name for other in value.type.members) > 1:
        return value.key
    if isinstance(value, Card) and stored(value) != value.key:
        return str(stored(value))
    return show(value)


def _item(value: Value) -> str:
    if isinstance(value, tuple) and not isinstance(value, Record):
        return f"[{words_of(value) if value else ''}]"
    words = words_of(value)
    needs_quotes = not isinstance(value, Record) and any(sign in words for sign in ',;:[]{}"')
    return json.dumps(words, ensure_ascii=False) if needs_quotes else words


def usual_of(value: Value) -> Usual:
    usual = Usual(words=words_of(value), is_none=value is None or value == ())
    if isinstance(value, Point):
        usual["point"] = [show(value.x), show(value.y)]
    return usual


def _control(kind: ControlKind, legal: str, options: Sequence[str] = (), is_open: bool = False) -> Control:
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


def control_for_prompt(prompt: Prompt, position: Position) -> Control:
    match request := prompt.request:
        case Question(kind="tie") | Pick():
            options = [clipped(show(option)) for option in request.options]
            legal = _offered([f"{at} for {words}" for at, words in enumerate(options, 1)])
            if options == [str(at) for at in range(1, len(options) + 1)]:
                legal = f"1 to {len(options)}"
            elif isinstance(request, Question) and any(map(str.isdecimal, options)):
                legal = _offered(options)
            return _control("choice", legal, options=options)
        case Question():
            return control_for_type(request.type, position)
        case Roll():
            low, high = request.faces[0], request.faces[-1]
            legal = f"{low} to {high}"
            if request.number > 1 and prompt.each_die:
                legal = f"{request.number} numbers, each {legal}"
            elif request.number > 1:
                legal = f"the total, {low * request.number} to {high * request.number}, or each die"
            return _control("dice", legal) | {
                "low": low,
                "high": high,
                "whole": True,
                "count": request.number,
            }
        case Chance():
            return _control("dice", "1 to 100") | {"low": 1, "high": 100, "whole": True, "count": 1}
        case Deal():
            options = _options(request.source[0].card_type, position)
            legal = "its name" if request.number == 1 else f"{request.number} names with commas between"
            names = [*dict.fromkeys(map(words_of, request.source[0].cards))]
            legal += f": {_offered(names, 'any other')}" if 0 < len(names) <= MOST_OFFERED else ""
            legal += "; ? for no name"
            cards = _control("cards", legal, options=options, is_open=True)
            return cards | {"many": request.number > 1, "count": request.number}
    return _control("wait", "Enter to go on")


def control_for_type(whole_type: Type, position: Position) -> Control:
    type_ = without_maybe(whole_type)
    if isinstance(type_, ListType):
        found = control_for_type(type_.item, position)
        if is_compound(without_maybe(type_.item)):
            found = _control("text", f"[{found['legal']}]")
        elif not found["options"] and found["control"] != "choice":
            found["control"] = "text"
        legal = f"any of {found['legal']}" if found["options"] else f"{found['legal']}, or several"
        return found | {"many": True, "optional": True, "legal": f"{legal}, with commas between; or none"}
    if isinstance(type_, NumberType):
        legal = f"a {type_}" if type_.low is None else f"{show(type_.low)} to {show(type_.high)}"
        found = _control("number", legal) | {"low": type_.low, "high": type_.high, "whole": type_.whole}
    elif isinstance(type_, ChoiceType | PieceType | CardType):
        options, is_open = _options(type_, position), isinstance(type_, PieceType)
        legal = _offered(options, "a new name" if is_open else "") if options else "a name"
        found = _control("choice", legal, options=options, is_open=is_open)
    elif isinstance(type_, RecordType):
        found = _control("text", ", ".join(f"{name}: …" for name in type_.fields))
    elif type_ is YES_NO:
        found = _control("yes_no", "yes or no", options=["yes", "no"])
    elif type_ is POINT:
        found = _control("point", "x, y")
    elif type_ is TEXT:
        found = _control("text", "any words")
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


def _options(type_: ChoiceType | PieceType | CardType, position: Position) -> list[str]:
    if isinstance(type_, PieceType):
        return list(position.state.pieces[type_])
    if isinstance(type_, ChoiceType):
        return [words_of(member) for member in type_.members]
    strays = [card.name for card in position.strays.values() if card.type is type_]
    return [*map(words_of, cards_by_name(type_).values()), *strays]


def _offered(options: list[str], last: str = "") -> str:
    if len(options) > MOST_OFFERED:
        options = [*options[: MOST_OFFERED - 1], f"one of {len(options) - MOST_OFFERED + 1} more"]
    return listed([*options, last] if last else options, "or")
