"""A pack's options, and the set-up screen on which a player chooses them.

The screen is a game's first turn: a correction named `options`, made before the game has started. What has
been chosen so far is its `first`, and Start is the one step of its journal. So it is saved, undone and
redone like any other turn.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeAlias

from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.game.bot import check_text
from paperfoe.game.conversation.controls import words_of
from paperfoe.game.conversation.replies import read_freely, typed
from paperfoe.game.journal import JournalEntry, Line, Turn, exchange
from paperfoe.game.replay import Played
from paperfoe.game.saves.encoding import Misfit, stored
from paperfoe.game.saves.snapshots import Position, Snapshot
from paperfoe.language import speaking, spoken
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.phrases import capitalised, in_full, named, phrase, remembered, told_as
from paperfoe.meaning.program import Block, Fact, Program, Supplied
from paperfoe.meaning.reading.matching import refuse_name, spellings_of
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.reading.translated import translated
from paperfoe.meaning.values import Value
from paperfoe.meaning.worded import one_after_another
from paperfoe.problems import Error

Choices: TypeAlias = Mapping[str, Any]
"""Options by their keys, each value as `stored`."""

SCREEN = "options"
HEADING = phrase("Options")
START = JournalEntry("next", "setup")


class Choosing(Played):
    """The set-up screen, while it waits for Start."""

    @property
    def is_over(self) -> bool:
        return False


def options_of(program: Program) -> list[Fact]:
    """Those that a player is offered, the host's first."""
    return [fact for fact in program.facts if fact.option and not fact.label.hidden]


def find_option(program: Program, name: str, *, by_start: bool = False) -> Fact:
    """By its name or its label. With `by_start` a player is typing: first letters and translations do."""
    check_text(name, "An option's name")
    options, cell = spellings_of(options_of(program)), typed(name)
    names: Iterable[str] = options.names
    if by_start and spoken():
        options = translated(options)
        names = options.shown.values()
    return options.find(cell, by_start=by_start) or refuse_name("game.no_option", cell, names)


def supply_options(program: Program, supplied: Supplied, values: Mapping[str, Any]) -> None:
    """Add these, which are plain values or a player's words, to what a game starts from."""
    reader = Reader(program, [*program.supplied.pieces, *supplied.pieces])
    for name, given in values.items():
        option = find_option(program, name)
        with speaking(None):
            supplied.values[option, ()] = read_freely(reader, given, option.type)
    supplied.pieces += reader.supplied.pieces
    supplied.values |= reader.supplied.values


def is_screen(turn: Turn) -> bool:
    return (turn.kind, turn.name) == ("correction", SCREEN)


def screen(before: Snapshot) -> Turn:
    return Turn("correction", 0, before, SCREEN)


def with_choices(turn: Turn, choices: Choices) -> Turn:
    """An option's earlier value goes altogether, and with it any piece that only it had named."""
    kept = (entry for entry in turn.first if entry.key not in choices)
    return replace(turn, first=(*kept, *(JournalEntry("set", *chosen) for chosen in choices.items())))


def play_screen(program: Program, turn: Turn, before: Position) -> Played:
    """No starting value is worked out here, so each of them will see what was chosen."""
    position, offered = before.copy(), {option.key: option for option in options_of(program)}
    run, unused = Run(program, Umpire(), position.state, for_player=True), []
    for entry in turn.first:
        supplied = Supplied()
        try:
            option = offered[entry.key]
            supplied.values[option, ()] = position.restorer(supplied.pieces).value(entry.value, option.type)
            run.supply(supplied)
        except (KeyError, Misfit, Error):
            unused.append(entry)
    turn = replace(turn, first=tuple(entry for entry in turn.first if entry not in unused), lines=())
    if not turn.journal:
        return Choosing(turn, position, before, unused=unused)
    values = values_of(program, position, offered.values())
    answers = (_answered(question_of(program, position, option), value) for option, value in values.items())
    lines = Line("heading", HEADING), *answers
    return Played(replace(turn, lines=lines), position, before, unused=unused, queue=[START])


def _answered(question: str, value: Value) -> Line:
    if not question.endswith(("?", ":")):
        question = one_after_another((question, ":"))
    answer = told_as(str(words_of(value)), in_full(value))
    return Line("answer", exchange(question, answer))


def choices_in(program: Program, position: Position) -> dict[str, Any]:
    """What was chosen or supplied, in a position from before the game has started."""
    known = position.state.facts
    return {fact.key: stored(known[fact][()]) for fact in options_of(program) if () in known.get(fact, ())}


def values_of(program: Program, position: Position, options: Iterable[Fact]) -> dict[Fact, Value]:
    """An option that has no value yet, as in a save from before the pack had it, has its starting value."""
    found = {}
    for option in options:
        if () in (known := position.state.facts.get(option, {})):
            found[option] = known[()]
        elif option.start:
            with suppress(Error):
                found[option] = _worked_out(program, position, option.start)
    return found


def question_of(program: Program, position: Position, option: Fact) -> str:
    """Its `ask`, unless that needs something that is not known before the game. Else its label."""
    if option.ask:
        with suppress(Error):
            return remembered(_worked_out(program, position, option.ask))
    return capitalised(named(option, words_for(option)))


def _worked_out(program: Program, position: Position, expression: Expression) -> Value:
    if isinstance(expression, Constant):
        return expression.value
    run = Run(program, Umpire(), position.state.copy(), for_player=True)
    run.start_game()
    return run.perform(_as_block(expression), undo=False).value


@lru_cache(maxsize=256)
def _as_block(expression: Expression) -> Block:
    block = Block(SCREEN, expression.place, "", "define", (), gives=expression.type)
    block.body = expression
    return block
