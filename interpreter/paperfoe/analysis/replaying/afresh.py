"""A game whose latest turn is played again by today's rules, so that a designer sees what an edit does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from paperfoe.analysis.replaying.again import Again
from paperfoe.game.guards import refusal_of
from paperfoe.game.history import standing
from paperfoe.game.journal import Line, Turn
from paperfoe.game.match import Match
from paperfoe.game.options import is_screen
from paperfoe.game.replay import Played
from paperfoe.game.saves.format import Save, write_save
from paperfoe.game.saves.snapshots import snapshot_of
from paperfoe.meaning.program import Program
from paperfoe.problems import Problem, problem


class Afresh(NamedTuple):
    game: Match
    caveats: list[Problem]
    """Where the same answers and dice would not do."""


def played_afresh(program: Program, save: Save) -> Afresh:
    """Earlier turns stand as they were played."""
    start = _first_on_show(save)
    turns, caveats = list(save.turns[:start]), list[Problem]()
    to_come, now = standing(save.turns[start:]), None
    while to_come:
        then = to_come.pop(0)
        again = Again(program, save, replace(then, before=now, replaces=False) if now else then)
        played = again.play()
        caveats += [*again.misfits, *_caveats(then, played, was_over=bool(to_come or save.now))]
        turns.append(_with_spare_answers(played))
        now = snapshot_of(program, played.position) if played.is_over else None
        if to_come and not _can_follow(program, played, to_come[0]):
            caveats.append(problem("trying.stopped_short", None))
            break
    is_same = now == save.now and _lines(turns) == _lines(save.turns)
    if turns[start:] and not (save.undone and is_same):  # Otherwise what was undone can still be redone.
        save = save._replace(turns=turns, now=None, undone=None)
    game = Match.opened(program, write_save(save), "The game in progress")
    return Afresh(game, [*caveats, *game.misfits])


def _lines(turns: Sequence[Turn]) -> list[tuple[Line, ...]]:
    return [turn.lines for turn in standing(turns)]


def _can_follow(program: Program, played: Played, later: Turn) -> bool:
    is_going_on = played.position.state.finished is None or later.kind == "correction"
    return played.is_over and is_going_on and not refusal_of(program, played)


def _first_on_show(save: Save) -> int:
    """Of those shown together. A silent setup goes with turn 1, which then sees new starting values."""
    turns = save.turns
    replaced = {at - 1 for at, turn in enumerate(turns) if turn.replaces}
    played = [at for at, turn in enumerate(turns) if turn.kind != "correction" and at not in replaced]
    if not played:
        return len(turns) if is_screen(turns[-1]) else len(turns) - 1
    while played[1:] and (turns[played[-1]].follows or _is_silent_setup(turns[played[-2]])):
        played.pop()
    return played[-1]


def _is_silent_setup(turn: Turn) -> bool:
    return turn.kind == "setup" and not turn.lines[1:]


def _with_spare_answers(played: Played) -> Turn:
    """Behind a new question, the facts that were told before need not be asked again."""
    told = (entry._replace(step=False) for entry in played.unused if entry.kind == "fact")
    return replace(played.turn, spare=(*played.turn.spare, *told)) if played.prompt else played.turn


def _caveats(then: Turn, today: Played, was_over: bool) -> list[Problem]:
    found = []
    if today.prompt and (was_over or today.unused):
        found.append(problem("trying.new_question", None))
    luck = {entry[:2] for entry in then.journal}
    if was_over and any(entry.dice is not None and entry[:2] not in luck for entry in today.turn.journal):
        found.append(problem("trying.new_luck", None))
    return found
