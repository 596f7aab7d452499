"""The engine's public face: a program, a state and an umpire, and what can be done with them.

    run = Run(program, RandomUmpire(7))
    run.supply(reader.supplied)     # before `start_game`, so that starting values see it
    run.start_game()
    run.turn(turn_block)            # or: run.start_turn(); run.perform(request(program, "mood"))

A `Run` belongs to one thread. A `Program` may serve any number of them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from paperfoe.engine.lowering.linker import function_of
from paperfoe.engine.runtime import facts, turns
from paperfoe.engine.runtime.machine import Machine
from paperfoe.engine.runtime.speech import Finished
from paperfoe.engine.state import State
from paperfoe.engine.trace import Counts, Trace
from paperfoe.engine.umpires.base import Umpire
from paperfoe.meaning.program import Block, FactKey, Program, Supplied
from paperfoe.meaning.values import Value


class Result(NamedTuple):
    value: Value
    """`None` for steps."""
    said: tuple[str, ...]
    finished: bool


class Run:
    """With no `state`, a new one holding the pack's own pieces. A given state is changed in place.

    Pass a `Trace` to learn why, and a `Counter` to learn how often. Both keep what a failed run did.
    Only the texts of a run `for_player` can all be `told` in another language.
    """

    def __init__(
        self,
        program: Program,
        umpire: Umpire,
        state: State | None = None,
        *,
        trace: Trace | None = None,
        counts: Counts | None = None,
        for_player: bool = False,
    ) -> None:
        self.program, self.state, self.trace = program, state or State(), trace
        self._machine = Machine(program, umpire, self.state, trace, counts, for_player)
        if state is None:
            self.supply(program.supplied)

    @property
    def said(self) -> list[str]:
        """What the latest `perform` or `turn` has said, even if it then failed."""
        return self._machine.said

    @property
    def spent(self) -> int:
        """The steps of all its work so far."""
        return self._machine.spent

    @property
    def last_spent(self) -> int:
        """The steps of its latest piece of work, such as one `perform`."""
        return self._machine.limits.steps - self._machine.steps

    def count_in(self, counts: Counts) -> None:
        """From the next piece of work on."""
        self._machine.counts = counts

    def supply(self, supplied: Supplied) -> None:
        """Bring in pieces and values: before the game, between turns, or at a question."""
        self._machine.supply(supplied)

    def forget(self, key: FactKey) -> None:
        with self._machine.working(None):
            facts.forget_one(self._machine, *key, key[0].place)

    def note_change(self) -> None:
        """For whoever changes the state by other means than these, while the rules wait for an answer."""
        self._machine.recall.clear()

    def start_game(self) -> None:
        """Work out the starting values that take no question, roll or draw. It does not run `setup`."""
        with self._machine.working(None):
            turns.start_game(self._machine)

    def start_turn(self) -> None:
        """Do the same for `each turn` facts, starting the game first if need be."""
        with self._machine.working(None):
            turns.start_turn(self._machine)

    def resume_turn(self) -> None:
        """For a state in which another run has started the turn."""
        self._machine.in_turn = True

    def end_turn(self) -> None:
        """Forget `each turn` facts, and discard the cards in play that no fact holds."""
        with self._machine.working(None):
            turns.end_turn(self._machine)

    def perform(self, block: Block, arguments: Sequence[Value] = (), *, undo: bool = True) -> Result:
        """Work out a block or carry out its steps, leaving the turn open.

        If anything is raised, the state and the dice are as they were. A caller that will throw the
        state away in that case saves a copy with `undo=False`.
        """
        return self._transaction(block, lambda: self._call(block, arguments), undo)

    def turn(self, block: Block, arguments: Sequence[Value] = (), *, undo: bool = True) -> Result:
        """`start_turn`, `perform` and `end_turn` as one transaction: for `setup`, `turn` and events."""

        def whole_turn() -> Value:
            turns.start_turn(self._machine)
            value = self._call(block, arguments)
            turns.end_turn(self._machine)
            return value

        return self._transaction(block, whole_turn, undo)

    def _call(self, block: Block, arguments: Sequence[Value]) -> Value:
        machine = self._machine
        try:
            value = function_of(block, machine.mode)(machine, machine.limits.depth, *arguments)
        except Finished:
            machine.recorder.back_to(None)
            return None
        return machine.weighed(value, block.place)

    def _transaction(self, block: Block, work: Callable[[], Value], undo: bool) -> Result:
        machine, before = self._machine, self.state.copy() if undo else None
        dice, in_turn = machine.umpire.mark(), machine.in_turn
        machine.said = []
        try:
            with machine.working(block.place):
                value = work()
        except BaseException:
            if before is not None:
                self.state.restore(before)
                machine.umpire.rewind(dice)
            machine.in_turn = in_turn
            raise
        return Result(value, tuple(machine.said), self.state.finished is not None)
