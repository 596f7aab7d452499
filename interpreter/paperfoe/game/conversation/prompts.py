"""What a game is waiting for, and the kind of control that asks a player for it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from paperfoe.engine.umpires.marks import mark_words
from paperfoe.engine.umpires.requests import Chance, Deal, Pick, Question, Request, Roll
from paperfoe.game.conversation.controls import (
    MOST_OFFERED,
    control,
    control_for_type,
    from_to,
    offered,
    options_of,
    told_words,
)
from paperfoe.game.conversation.messages import Control, PromptKind
from paperfoe.game.conversation.told_values import face_spellings
from paperfoe.game.saves.snapshots import Position
from paperfoe.game.why.reasons import clipped
from paperfoe.language import spoken, tr, tr_count
from paperfoe.meaning.reading.matching import Spellings
from paperfoe.meaning.reading.translated import ToldSpellings, offered_spellings
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.telling import told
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
            return _pick_control(request)
        case Question():
            return control_for_type(request.type, position)
        case Roll(kind="marked"):
            faces = (
                face_spellings(request.marks).shown.values() if spoken() else map(mark_words, request.marks)
            )
            options = [*dict.fromkeys(faces)]
            legal = offered(options)
            if request.number != 1:
                legal = tr("what each of the {number} shows: {faces}", number=request.number, faces=legal)
            return control("dice", legal, options=options) | {"count": request.number}
        case Roll():
            return control("dice", _legal_dice(request, prompt.each_die)) | {
                "low": request.faces[0],
                "high": request.faces[-1],
                "whole": True,
                "count": request.number,
            }
        case Chance():
            return control("dice", from_to(1, 100)) | {"low": 1, "high": 100, "whole": True, "count": 1}
        case Deal():
            options = options_of(request.source[0].card_type, position)
            cards = control("cards", _legal_cards(request, position), options=options, is_open=True)
            return cards | {"many": request.number > 1, "count": request.number}
    return control("wait", tr("Enter to go on"))


def option_spellings(request: Question | Pick) -> ToldSpellings[int]:
    shown = [clipped(told(option)) for option in request.options]
    return offered_spellings(request.options, _original_options(request), shown)


def original_spellings(request: Question | Pick) -> Spellings[int]:
    return Spellings((option, at) for at, option in reversed(list(enumerate(_original_options(request)))))


def _original_options(request: Question | Pick) -> list[str]:
    return [str(clipped(show(option))) for option in request.options]


def _pick_control(request: Question | Pick) -> Control:
    options = _original_options(request)
    options = option_spellings(request).offered(options) if spoken() else options
    legal = offered([tr("{number} for {option}", number=at, option=one) for at, one in enumerate(options, 1)])
    if options == [str(at) for at in range(1, len(options) + 1)]:
        legal = from_to(1, len(options))
    elif isinstance(request, Question) and any(map(str.isdecimal, options)):
        legal = offered(options)
    return control("choice", legal, options=options)


def _legal_dice(roll: Roll, each_die: bool) -> str:
    low, high, number = roll.faces[0], roll.faces[-1], roll.number
    if number <= 1:
        return from_to(low, high)
    if roll.kind == "digits":
        return tr_count(
            "{count} digit, each {faces}", "{count} digits, each {faces}", number, faces=from_to(low, high)
        )
    if each_die:
        return tr_count(
            "{count} number, each {faces}", "{count} numbers, each {faces}", number, faces=from_to(low, high)
        )
    return tr("the total, {totals}, or each die", totals=from_to(low * number, high * number))


def _legal_cards(deal: Deal, position: Position) -> str:
    legal = tr_count("{count} name with commas between", "{count} names with commas between", deal.number)
    if deal.number == 1:
        legal = tr("its name")
    elif deal.kind == "look":
        legal = tr("{names}, top card first", names=legal)
    cards = dict.fromkeys(deal.source[0].cards)
    if 0 < len(cards) <= MOST_OFFERED:
        names = [*dict.fromkeys(told_words(card, None, position) for card in cards)]
        legal = ": ".join((legal, offered(names, tr("any other"))))
    return tr("{legal}; ? for no name", legal=legal)
