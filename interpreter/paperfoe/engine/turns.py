"""What happens at the start of a game, and at the start and end of a turn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paperfoe.engine import cards, facts
from paperfoe.engine.linking import made_for
from paperfoe.meaning.code import Code, MakePiece
from paperfoe.meaning.program import Fact, Program
from paperfoe.problems.node import walk

if TYPE_CHECKING:
    from paperfoe.engine.run import Run


def start_game(run: Run) -> None:
    if not run.state.started:
        run.state.started = True
        _start_facts(run, each_turn=False)


def start_turn(run: Run) -> None:
    start_game(run)
    if not run.in_turn:
        run.in_turn = True
        _start_facts(run, each_turn=True)


def end_turn(run: Run) -> None:
    run.spend(20 + len(run.facts), None)
    for fact, known in run.facts.items():
        if fact.each_turn:
            known.clear()
    changes = run.recorder.trace.changes
    if run.recorder.on and changes:
        run.recorder.grow(len(changes) // 256)
        run.recorder.trace.changes = {key: entry for key, entry in changes.items() if not key[0].each_turn}
    cards.discard_unheld(run)
    run.in_turn = run.founding = False


def _start_facts(run: Run, each_turn: bool) -> None:
    for fact in _starting(run.program)[each_turn]:
        owners = [(piece,) for piece in run.state.pieces[fact.owner].values()] if fact.owner else [()]
        run.spend(4 + 2 * len(owners), fact.place)
        for arguments in owners:
            facts.start_if_free(run, run.limits.depth, fact, arguments)


def _starting(program: Program) -> tuple[list[Fact], list[Fact]]:
    """The facts that start with the game, and those that start with each turn.

    Those that make pieces come first, so that `count(Blip)` does not depend on where it is declared.
    A fact with parameters has no list of its values, so each waits until it is needed.
    """
    made = made_for(program)
    if "starting" not in made:
        ready = [
            fact for fact in program.all_facts() if fact.start and len(fact.parameters) == bool(fact.owner)
        ]
        ready.sort(key=lambda fact: not any(isinstance(part, MakePiece) for part in walk(fact.start, Code)))
        made["starting"] = [f for f in ready if not f.each_turn], [f for f in ready if f.each_turn]
    starting: tuple[list[Fact], list[Fact]] = made["starting"]
    return starting
