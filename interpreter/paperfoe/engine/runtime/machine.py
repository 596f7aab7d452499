"""The scratch state of a run, which compiled code and the runtime share. `Run` is its public face."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NoReturn

from paperfoe.engine.lowering.linker import Mode
from paperfoe.engine.recorder import SILENT, Recorder
from paperfoe.engine.runtime import cards, chance, looks, pieces
from paperfoe.engine.runtime.meter import Meter
from paperfoe.engine.runtime.recall import Recall
from paperfoe.engine.state import State
from paperfoe.engine.trace import Counts, Trace
from paperfoe.engine.umpires.base import Deferred, Umpire
from paperfoe.files.limits import exceeded
from paperfoe.meaning.program import FactKey, Program, Supplied
from paperfoe.meaning.values import Piece, Value
from paperfoe.problems import Place

_mode = cache(Mode)


class Machine(Meter):
    alone = False
    """Whether the umpire is out of reach, as while a starting value is tried ahead of need."""
    looking = False
    """Whether, besides, nothing may change."""

    # What the built-in functions may ask for, besides what a `Meter` has.
    roll_faces = chance.faces
    roll_digits = chance.digits
    roll_exploding = chance.exploding
    roll_marked = chance.marked
    roll_chance = chance.holds
    roll_among = chance.position_among
    cards_left = cards.count
    look = looks.look
    discarded = cards.discards

    def __init__(
        self,
        program: Program,
        umpire: Umpire,
        state: State,
        trace: Trace | None,
        counts: Counts | None,
        for_player: bool = False,
    ) -> None:
        self.program, self.umpire, self.state = program, umpire, state
        self.trace, self.counts, self.for_player = trace, counts, for_player
        self.said: list[str] = []
        self.in_turn = False
        self.trial_pieces: list[Piece] = []
        """Those made by the starting value that is being tried."""
        self._busy = False
        self.refresh()

    def consult(self) -> Umpire:
        """The engine's only way to a question, a roll or a draw."""
        if self.alone:
            raise Deferred
        return self.umpire

    def supply(self, supplied: Supplied) -> None:
        with self.working(None):
            pieces.supply(self, supplied)

    @contextmanager
    def working(self, place: Place | None) -> Iterator[None]:
        """Give a piece of work a full allowance, unless it is part of a larger one."""
        if self._busy:
            yield
            return
        self.refresh()
        self._busy = True
        if self.trace is not None:
            self.trace.open = None
        try:
            yield
        except RecursionError:
            too_deep(place)
        finally:
            self._busy = False
            if self.counts is not None:
                self.recall.count(self.fired, self.counts)

    def refresh(self) -> None:
        """Forget the last piece of work."""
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
        self.fired: list[object] = []
        """The keys of what is to be added to `counts` when this piece of work ends."""
        self.recall = Recall()
        self.retold: int | None = 0
        """The steps spent on retelling results for the trace, or `None` while that goes on."""
        self.recorder = SILENT if self.trace is None else Recorder(self.trace, self.limits.trace)
        self.mode = _mode(
            self.trace is not None,
            self.counts is not None,
            self.limits.number_size,
            self.umpire.merges,
            self.for_player,
        )


def too_deep(place: Place | None) -> NoReturn:
    """For when Python's own limit on calls is reached."""
    exceeded("depth", place, "These rules stand too deep inside one another")
