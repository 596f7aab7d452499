"""What a game is waiting for, and the kind of control that asks a player for it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from paperfoe.engine.umpires.marks import mark_words
from paperfoe.engine.umpires.requests import Chance, Deal, Pick, Question, Request, Roll
from paperfoe.game.conversation.controls import (
    MOST_OFFERED,
    control,
    control_for_type,
    offered,
    options_of,
    words_of,
)
from paperfoe.game.conversation.messages import Control, PromptKind
from paperfoe.game.saves.snapshots import Position
from paperfoe.game.why.reasons import clipped
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.types import RecordType, without_maybe


class Prompt(NamedTuple):
    kind: PromptKind
    text: str
    request: Request
    each_die: bool = False
    """Whether the rules want the faces of a roll, and not only its total."""

    @property
    def record(self) -> RecordType | None:
        """The kind of record that is asked for, if one is."""
        type_ = without_maybe(self.request.type) if isinstance(self.request, Question) else None
        return type_ if self.kind != "tie" and isinstance(type_, RecordType) else None

    @property
    def may_name_pieces(self) -> bool:
        return isinstance(self.request, Question) and bool(shape_of(self.request.type).pieces)

    @property
    def entry_kind(self) -> Literal["fact", "answer", "roll", "draw", "wait"]:
        return self.kind if self.kind in ("fact", "roll", "draw", "wait") else "answer"


def control_for_prompt(prompt: Prompt, position: Position) -> Control:
    match request := prompt.request:
        case Question(kind="tie") | Pick():
            options = [clipped(show(option)) for option in request.options]
            legal = offered([f"{at} for {words}" for at, words in enumerate(options, 1)])
            if options == [str(at) for at in range(1, len(options) + 1)]:
                legal = f"1 to {len(options)}"
            elif isinstance(request, Question) and any(map(str.isdecimal, options)):
                legal = offered(options)
            return control("choice", legal, options=options)
        case Question():
            return control_for_type(request.type, position)
        case Roll(kind="marked"):
            options = [*dict.fromkeys(map(mark_words, request.marks))]
            legal = offered(options)
            legal = legal if request.number == 1 else f"what each of the {request.number} shows: {legal}"
            return control("dice", legal, options=options) | {"count": request.number}
        case Roll():
            low, high = request.faces[0], request.faces[-1]
            legal = f"{low} to {high}"
            if request.number > 1 and request.kind == "digits":
                legal = f"{request.number} digits, each {legal}"
            elif request.number > 1 and prompt.each_die:
                legal = f"{request.number} numbers, each {legal}"
            elif request.number > 1:
                legal = f"the total, {low * request.number} to {high * request.number}, or each die"
            return control("dice", legal) | {
                "low": low,
                "high": high,
                "whole": True,
                "count": request.number,
            }
        case Chance():
            return control("dice", "1 to 100") | {"low": 1, "high": 100, "whole": True, "count": 1}
        case Deal():
            options = options_of(request.source[0].card_type, position)
            legal = "its name" if request.number == 1 else f"{request.number} names with commas between"
            legal += ", top card first" if request.kind == "look" and request.number > 1 else ""
            names = [*dict.fromkeys(map(words_of, request.source[0].cards))]
            legal += f": {offered(names, 'any other')}" if 0 < len(names) <= MOST_OFFERED else ""
            legal += "; ? for no name"
            cards = control("cards", legal, options=options, is_open=True)
            return cards | {"many": request.number > 1, "count": request.number}
    return control("wait", "Enter to go on")
