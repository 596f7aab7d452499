"""Building a trace while the rules run.

Callers write `entry = recorder.on and recorder.open(...)`, so an entry that is not recorded is `False`
and costs next to nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, TypeVar

from paperfoe.engine.runtime.recall import Recall
from paperfoe.engine.trace import Read, Trace, TraceEntry, Tried
from paperfoe.engine.umpires.base import Deferred
from paperfoe.meaning.code import Local
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.values import Value
from paperfoe.problems import Error

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine

E = TypeVar("E", bound=TraceEntry)

ITEMS_PER_ENTRY = 256
"""A long value takes longer to explain, so it counts as several entries."""
LONG = tuple, str
STEPS_PER_ENTRY = 20
"""What all of a run's BECAUSE texts may spend, for each entry that the `trace` limit allows."""


class Recorder:
    def __init__(self, trace: Trace | None, limit: int) -> None:
        self.trace = trace or Trace()
        self.on = trace is not None and not trace.cut
        self._limit = limit
        self._aside_steps = limit * STEPS_PER_ENTRY

    def open(self, entry: E) -> E:
        trace = self.trace
        entry.parent, entry.inside = trace.open, []
        (trace.entries if trace.open is None else trace.open.inside).append(entry)
        trace.open = entry
        trace.size += 1
        if trace.size >= self._limit:
            self.cut()
        return entry

    def close(self, entry: TraceEntry, value: Value = None) -> None:
        """Also ends the entries still open inside it, as when a rule gives its block's value."""
        trace = self.trace
        inner = trace.open
        while inner is not entry and inner is not None:
            inner.done = True
            if isinstance(inner, Tried):
                inner.value = value
            inner = inner.parent
        entry.value, entry.done, trace.open = value, True, entry.parent
        if isinstance(value, LONG) and len(value) >= ITEMS_PER_ENTRY:
            self.grow(len(value) // ITEMS_PER_ENTRY)

    def note(self, entry: TraceEntry, value: Value = None) -> None:
        self.close(self.open(entry), value)

    def back_to(self, entry: TraceEntry | None) -> None:
        """End everything that is open inside `entry`."""
        while (inner := self.trace.open) is not entry and inner is not None:
            inner.done, self.trace.open = True, inner.parent

    def grow(self, entries: int) -> None:
        self.trace.size += entries
        if self.trace.size >= self._limit:
            self.cut()

    def cut(self) -> None:
        self.on, self.trace.cut = False, True

    def read_fact(self, entry: Read, key: FactKey) -> None:
        entry.fact, entry.source = key, self.trace.changes.get(key)

    def read_name(self, name: Local, value: Value, source: TraceEntry | Literal[False]) -> Value:
        entry = Read(name)
        entry.source = source or None
        self.close(self.open(entry), value)
        return value

    def ahead(self, is_wanted: bool) -> Recorder:
        """For a starting value that is tried ahead of need, which is no step of the turn."""
        if not (self.on and is_wanted):
            return SILENT
        self.trace.ahead = self.trace.ahead or Trace()
        self.trace.ahead.open = None
        return Recorder(self.trace.ahead, self._limit)

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_on, self.on = self.on, False
        try:
            yield
        finally:
            self.on = was_on

    @contextmanager
    def aside(self, run: Machine) -> Iterator[None]:
        """Work out part of a BECAUSE. A game must go the same way with and without a trace, so this asks
        nothing, changes nothing and cannot fail: if it would, it is given up.
        """
        self.grow(1)
        kept = run.steps, run.fired, run.recall, run.alone, run.looking
        run.steps, run.fired, run.recall = self._aside_steps, [], Recall()
        run.alone = run.looking = True
        try:
            with self.paused():
                yield
        except (Deferred, Error, RecursionError, KeyError):  # The last is a `let` that a `choose` skipped.
            pass
        finally:
            self._aside_steps = run.steps
            run.steps, run.fired, run.recall, run.alone, run.looking = kept


SILENT = Recorder(None, 0)


def tested(entry: Tried | Literal[False], held: bool) -> bool:
    if entry:
        entry.held, entry.tested = held, len(entry.inside)
    return held
