"""An event's arguments as one form, which leaves out the choices that its guards would refuse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar, cast

from paperfoe.game.conversation.controls import from_to, offered, or_none, told_words
from paperfoe.game.conversation.form_parts import Values, fields_for, read_part
from paperfoe.game.conversation.messages import Control, FormField, Usual
from paperfoe.game.match import Match
from paperfoe.game.reach import is_for_known_pieces
from paperfoe.game.replay import argument_question
from paperfoe.game.saves.encoding import cards_by_name
from paperfoe.game.saves.snapshots import Position
from paperfoe.language import tr
from paperfoe.meaning.code import Variable
from paperfoe.meaning.program import Block
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import YES_NO, CardType, ChoiceType, NumberType, PieceType, Type, without_maybe
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Error, fail

MOST_TRIED = 120
"""With more choices than this, all are offered, and the guards speak afterwards."""
STRANGER = "a new piece"
"""The name of the piece with which the guards are tried, to see whether they would let a new one in."""

C = TypeVar("C", bound=Control)
Chosen = dict[Variable, Value]
Judge = Callable[[Block, Chosen], str | None]
"""Gives the words that refuse an event with these arguments."""


def event_fields(match: Match, event: Block, values: Values) -> list[FormField]:
    """Each field heeds the `values` above it. Raises `Error` if no arguments at all would do."""
    program, position, judge = match.program, match.position, match.foreseen_refusal
    if words := judge(event, {}):
        fail("game.refused", None, words=told(words))
    found: list[FormField] = []
    chosen: Chosen = {}
    for parameter in event.parameters:
        fields = list(fields_for(parameter, told(argument_question(event, parameter)), position))
        if len(fields) == 1:
            fields = [narrowed(match, judge, event, chosen, parameter, fields[0])]
        if (only := _only_answer(fields)) and not values.get(parameter.name):
            fields[0]["usual"], values = Usual(words=only, is_none=False), {**values, parameter.name: only}
        found += fields
        reader = Reader(program, position.state.all_pieces())
        with suppress(Error):
            trial = chosen | {parameter: read_part(reader, position, parameter, values)}
            if not reader.supplied.pieces and not judge(event, trial):
                chosen = trial
    return found


def _only_answer(fields: list[FormField]) -> str | None:
    if len(fields) != 1 or (field := fields[0])["open"] or field["optional"]:
        return None
    if field["control"] == "number":
        return (
            told_words(field["low"]) if field["low"] is not None and field["low"] == field["high"] else None
        )
    return field["options"][0] if len(field["options"]) == 1 else None


def narrowed(match: Match, judge: Judge, event: Block, chosen: Chosen, parameter: Variable, control: C) -> C:
    """If the guards would refuse every choice, all stay, so that the player gets to hear why."""
    type_ = without_maybe(parameter.type)
    every = _candidates(type_, match.position)
    if not 0 < len(every) <= MOST_TRIED:
        return control
    legal = [one for one in every if not judge(event, chosen | {parameter: one})]
    is_open = (
        control["open"]
        and isinstance(type_, PieceType)
        and not is_for_known_pieces(match.program, event, parameter)
        and not judge(event, chosen | {parameter: Piece(type_, STRANGER)})
    )
    legal = legal if legal or is_open else list(every)
    if len(legal) == len(every) and is_open == control["open"]:
        return control
    ending = or_none if control["optional"] else str
    if control["control"] == "number":
        low = control["low"] if legal[0] == every[0] else legal[0]
        high = control["high"] if legal[-1] == every[-1] else legal[-1]
        words = _range_words(low, high) or control["legal"]
        return cast(C, {**control, "low": low, "high": high, "legal": ending(words)})
    refused = {told_words(one, None, match.position) for one in every}
    refused -= {told_words(one, None, match.position) for one in legal}
    options = [option for option in control["options"] if option not in refused]
    words = offered(options, tr("a new name") if is_open else "")
    return cast(C, {**control, "options": options, "open": is_open, "legal": ending(words)})


def _range_words(low: float | None, high: float | None) -> str:
    if low is None:
        return "" if high is None else tr("{high} or less", high=high)
    if high is None:
        return tr("{low} or more", low=low)
    return from_to(low, high) if low < high else told(low)


def _candidates(type_: Type, position: Position) -> Sequence[Value]:
    if isinstance(type_, NumberType) and type_.whole:
        if type_.low is None or type_.high is None:
            return range(-1, MOST_TRIED - 1)  # Enough to find the ends of a count of troops or coins.
        return range(int(type_.low), int(type_.high) + 1)
    if isinstance(type_, ChoiceType):
        return type_.members
    if isinstance(type_, PieceType):
        return list(position.state.pieces[type_].values())
    if isinstance(type_, CardType):
        return list(cards_by_name(type_).values())
    return (True, False) if type_ is YES_NO else ()
