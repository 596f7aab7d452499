"""The engine's public face: a program, a state and an umpire, and what can be done with them.

    run = Run(program, RandomUmpire(7))
    run.supply(reader.supplied)     # before `start_game`, so that starting values see it
    run.start_game()
    run.turn(turn_block)            # or: run.start_turn(); run.perform(request(program, "mood"))

A `Run` belongs to one thread. A `Program` may serve any number of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from paperfoe.engine import cards, chance, pieces, turns
from paperfoe.engine.linking import Mode, function_of
from paperfoe.engine.meter import Meter
from paperfoe.engine.recorder import Recorder
from paperfoe.engine.speech import Finished
from paperfoe.engine.state import State
from paperfoe.engine.trace import Counts, Trace
from paperfoe.engine.umpire import Deferred, Umpire
from paperfoe.files.limits import exceeded
from paperfoe.meaning.program import Block, FactKey, Program, Supplied
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Place


class Result(NamedTuple):
    value: Value
    """`None` for steps."""
    said: tuple[str, ...]
    finished: bool


class Run(Meter):
    """With no `state`, a new one holding the pack's own pieces. A given state is changed in place.

    Pass a `Trace` to learn why, and a `Counter` to learn how often. Both keep what a failed run did.
    """

    alone = False
    """Whether the umpire is out of reach, as while a starting value is tried ahead of need."""
    looking = False
    """Whether, besides, nothing may change."""

    def __init__(
        self,
        program: Program,
        umpire: Umpire,
        state: State | None = None,
        *,
        trace: Trace | None = None,
        counts: Counts | None = None,
    ) -> None:
        self.program = program
        self.umpire = umpire
        self.state = state or State()
        self.trace = trace
        self.counts = counts
        self.said: list[str] = []
        """What the latest `perform` or `turn` has said, even if it then failed."""
        self.in_turn = False
        self.busy = False
        self.trial_pieces: list[Piece] = []
        """Those made by the starting value that is being tried."""
        self._refresh()
        if state is None:
            self.supply(program.supplied)

    def supply(self, supplied: Supplied) -> None:
        """Bring in pieces and values: before the game, between turns, or from an umpire at a question."""
        with self._working(None):
            pieces.supply(self, supplied)

    def forget(self, key: FactKey) -> None:
        self.state.facts[key[0]].pop(key[1], None)

    def start_game(self) -> None:
        """Work out the starting values that take no question, roll or draw. It does not run `setup`."""
        with self._working(None):
            turns.start_game(self)

    def start_turn(self) -> None:
        """Do the same for `each turn` facts, starting the game first if need be."""
        with self._working(None):
            turns.start_turn(self)

    def end_turn(self) -> None:
        """Forget `each turn` facts, and discard the cards in play that no fact holds."""
        with self._working(None):
            turns.end_turn(self)

    def perform(self, block: Block, arguments: Sequence[Value] = (), *, undo: bool = True) -> Result:
        """Work out a block or carry out its steps, leaving the turn open.

        If anything is raised, the state and the dice are as they were. A caller that will throw the
        state away in that case saves a copy with `undo=False`.
        """
        return self._transaction(block, lambda: self._call(block, arguments), undo)

    def turn(self, block: Block, arguments: Sequence[Value] = (), *, undo: bool = True) -> Result:
        """`start_turn`, `perform` and `end_turn` as one transaction: for `setup`, `turn` and events."""

        def whole_turn() -> Value:
            turns.start_turn(self)
            value = self._call(block, arguments)
            turns.end_turn(self)
            return value

        return self._transaction(block, whole_turn, undo)

    def consult(self) -> Umpire:
        """The engine's only way to a question, a roll or a draw."""
        if self.alone:
            raise Deferred
        return self.umpire

    # What the built-in functions may ask for.
    roll_faces = chance.faces
    roll_chance = chance.holds
    roll_among = chance.position_among
    cards_left = cards.count
    discarded = cards.discards

    def _call(self, block: Block, arguments: Sequence[Value]) -> Value:
        try:
            value = function_of(block, self.mode)(self, self.limits.depth, *arguments)
        except Finished:
            self.recorder.back_to(None)
            return None
        return self.weighed(value, block.place)

    def _transaction(self, block: Block, work: Callable[[], Value], undo: bool) -> Result:
        before = self.state.copy() if undo else None
        dice, in_turn = self.umpire.mark(), self.in_turn
        self.said = []
        try:
            with self._working(block.place):
                value = work()
        except BaseException:
            if before is not None:
                self.state.restore(before)
                self.umpire.rewind(dice)
            self.in_turn = in_turn
            raise
        return Result(value, tuple(self.said), self.state.finished is not None)

    @contextmanager
    def _working(self, place: Place | None) -> Iterator[None]:
        """Give a piece of work a full allowance, unless it is part of a larger one."""
        if self.busy:
            yield
            return
        self._refresh()
        self.busy = True
        if self.trace is not None:
            self.trace.open = None
        try:
            yield
        except RecursionError:
            exceeded("depth", place, "These rules stand too deep inside one another")
        finally:
            self.busy = False

    def _refresh(self) -> None:
        self.refill()
        self.facts = self.state.facts
        self.asked: dict[str, bool] | None = None
        """The answers to `ask` within the current step."""
        self.questions = self.output = 0
        self.founding = False
        """Whether `setup` or a starting value is at work."""
        self.new_pieces: set[Piece] = set()
        self.removed: set[Piece] = set()
        """Pieces taken off the table, which a `let` or a loop may still hold."""
        self.last_known: dict[FactKey, Value] = {}
        """Their fields, which can still be read but not changed."""
        self.recorder = Recorder(self.trace, self.limits.trace)
        self.mode = Mode(self.trace is not None, self.counts is not None, self.limits.number_size)
