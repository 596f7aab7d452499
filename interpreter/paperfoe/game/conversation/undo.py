"""Undo and redo, each with the words for all that it takes back or puts back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from paperfoe.game.journal import Line, Turn, answer_in, event_words, only_in
from paperfoe.game.match import Match
from paperfoe.game.why.reasons import clipped, sentence
from paperfoe.language import marked, tr, tr_count
from paperfoe.meaning.telling import told

LONGEST = 200


class _Way(NamedTuple):
    """The words for one step, for the start of a turn, and for each further thing."""

    step: str
    start: str
    also: str


BACK = _Way(
    marked("Took back: {what}"), marked("Took back the start of: {what}"), marked("Also took back: {what}")
)
FORTH = _Way(
    marked("Put back: {what}"), marked("Put back the start of: {what}"), marked("Also put back: {what}")
)


def undo(game: Match) -> list[str]:
    if game.is_just_revised:
        game.undo()
        return [tr("Took back the change to your answer.")]
    before, after = _around(game, game.undo)
    if game.is_choosing:
        return [tr("Back to the options.")]
    notes = _step_words(BACK, *before.beyond(after)) or [tr("Went back one step.")]
    waiting = map(told, after.beyond(before)[1])
    return notes + [sentence(tr("Waiting for the turn to end: {event}", event=event)) for event in waiting]


def undo_turn(game: Match) -> list[str]:
    before, after = _around(game, game.undo_turn)
    also = _also(BACK, *before.beyond(after))
    return [tr("Back to just before turn {number}.", number=game.played.turn.number + 1), *also]


def redo(game: Match) -> list[str]:
    was_choosing = game.is_choosing
    before, after = _around(game, game.redo)
    if was_choosing:
        return [tr("Put back the start of the game.")]
    if game.is_just_revised:
        return [tr("Put back the change to your answer.")]
    return _step_words(FORTH, *after.beyond(before)) or [tr("Went forward one step.")]


class _Moment(NamedTuple):
    lines: list[Line]
    waiting: list[str]

    def beyond(self, other: _Moment) -> tuple[list[Line], list[str]]:
        """The lines and the waiting events that the other lacks."""
        return only_in(self.lines, other.lines), [
            *(Counter(self.waiting) - Counter(other.waiting)).elements()
        ]


def _around(game: Match, move: Callable[[], None]) -> tuple[_Moment, _Moment]:
    before = _Moment(_lines_of(game.turns), game.waiting)
    move()
    return before, _Moment(_lines_of(game.turns), game.waiting)


def _lines_of(turns: Sequence[Turn]) -> list[Line]:
    """Their log, in which an event with its arguments is one line, like a correction."""
    found: list[Line] = []
    for turn in turns:
        lines = list(turn.lines)
        if turn.kind == "event" and lines:
            answers = [at for at, line in enumerate(lines) if line.kind == "answer"][: len(turn.arguments)]
            rest = (line for at, line in enumerate(lines) if at and at not in answers)
            words = event_words(lines[0].text, turn.arguments, [answer_in(lines[at]) for at in answers])
            lines = [Line("correction", words), *rest]
        found += lines
    return found


def _step_words(way: _Way, lines: list[Line], events: list[str]) -> list[str]:
    step = next((line for line in lines if line.kind != "order"), None)
    if step is None:
        return [sentence(tr(way.step, what=told(event))) for event in events]
    opening = way.start if step.kind == "heading" else way.step
    words = tr(opening, what=clipped(told(step.text), LONGEST))
    return [sentence(words), *_also(way, lines[lines.index(step) + 1 :], events)]


def _also(way: _Way, lines: list[Line], events: list[str]) -> list[str]:
    """Each correction and event, and how many answers."""
    answers = [told(line.text) for line in lines if line.kind == "answer"]
    things = [tr_count("{count} answer", "{count} answers", len(answers))] if answers[1:] else answers
    things += map(told, [*(line.text for line in lines if line.kind == "correction"), *events])
    return [sentence(tr(way.also, what=clipped(thing, LONGEST))) for thing in things]
