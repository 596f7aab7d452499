"""Undo and redo, each with the words for all that it takes back or puts back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from paperfoe.game.journal import Line, Turn, answer_in, event_words, only_in
from paperfoe.game.match import Match
from paperfoe.game.why.reasons import clipped, sentence
from paperfoe.problems.english import counted

LONGEST = 200


def undo(game: Match) -> list[str]:
    if game.is_just_revised:
        game.undo()
        return ["Took back the change to your answer."]
    before, after = _around(game, game.undo)
    if game.is_choosing:
        return ["Back to the options."]
    notes = _step_words("Took back", *before.beyond(after)) or ["Went back one step."]
    return notes + [sentence(f"Waiting for the turn to end: {event}") for event in after.beyond(before)[1]]


def undo_turn(game: Match) -> list[str]:
    before, after = _around(game, game.undo_turn)
    also = _also("Took back", *before.beyond(after))
    return [f"Back to just before turn {game.played.turn.number + 1}.", *also]


def redo(game: Match) -> list[str]:
    was_choosing = game.is_choosing
    before, after = _around(game, game.redo)
    if was_choosing:
        return ["Put back the start of the game."]
    if game.is_just_revised:
        return ["Put back the change to your answer."]
    return _step_words("Put back", *after.beyond(before)) or ["Went forward one step."]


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


def _step_words(verb: str, lines: list[Line], events: list[str]) -> list[str]:
    step = next((line for line in lines if line.kind != "order"), None)
    if step is None:
        return [sentence(f"{verb}: {event}") for event in events]
    opening = f"{verb} the start of" if step.kind == "heading" else verb
    rest = lines[lines.index(step) + 1 :]
    return [sentence(f"{opening}: {clipped(step.text, LONGEST)}"), *_also(verb, rest, events)]


def _also(verb: str, lines: list[Line], events: list[str]) -> list[str]:
    """Each correction and event, and how many answers."""
    answers = [line.text for line in lines if line.kind == "answer"]
    things = [counted(len(answers), "answer")] if answers[1:] else answers
    things += [*(line.text for line in lines if line.kind == "correction"), *events]
    return [sentence(f"Also {verb.lower()}: {clipped(thing, LONGEST)}") for thing in things]
