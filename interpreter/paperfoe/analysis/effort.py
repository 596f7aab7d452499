"""The counted work of one `check`, which its lints, trial games and proofs share, and its calling off."""

from __future__ import annotations

import atexit
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeAlias, TypeVar

from paperfoe.engine.run import Run
from paperfoe.engine.runtime.meter import size_of
from paperfoe.files.limits import limits

T = TypeVar("T")

BLOCKS_WORTH = 4
"""A whole check may take as much as this many blocks that use all of `proof_effort`."""
NODE = 5
"""The effort of looking at one part of a program. One unit is about a microsecond."""
STEPS_PER_UNIT = 10
COPIED_PER_UNIT = 16
"""Items of a list or a dictionary."""
RUN = 200
"""The effort of setting up a run, before its first step."""
GLANCE = 0.05
"""Seconds. On Windows, a wait with no end cannot be interrupted."""

Watcher: TypeAlias = Callable[[str, int, int], object]
"""It is told what long work is about to do, how many such things are done, and how many there are."""


def unwatched(words: str, done: int, total: int) -> None:
    """The `Watcher` of work that shows no progress."""


class Undecided(Exception):
    """The effort ran out before there was an answer."""


class Effort:
    """What is spent from a share is also spent from all that it is a share of."""

    def __init__(self, allowance: int, within: Effort | None = None) -> None:
        self.left = allowance
        self._within = within
        self._whole: Effort = within._whole if within else self
        self._called_off = False
        self._wake: Callable[[], None] = lambda: None

    @classmethod
    def of_a_check(cls) -> Effort:
        return cls(BLOCKS_WORTH * limits().proof_effort)

    def share(self, most: int) -> Effort:
        return Effort(min(most, self.left), self)

    def spend(self, units: int) -> None:
        if self._whole._called_off:
            raise KeyboardInterrupt
        if self.owe(units) < 0:
            raise Undecided

    def owe(self, units: int) -> int:
        """Count work whose result is worth having in any case. The result is how much is left."""
        least = self.left
        share: Effort | None = self
        while share:
            share.left -= units
            least, share = min(least, share.left), share._within
        return least

    def spend_on(self, run: Run) -> None:
        self.spend(self.of_run(run))

    @staticmethod
    def of_run(run: Run) -> int:
        """Of a run that has ended, with the making or copying of its state."""
        return RUN + run.spent // STEPS_PER_UNIT + size_of(run.state)

    def when_called_off(self, wake: Callable[[], None]) -> None:
        """How to end, from another thread, the long call that is about to be made."""
        self._whole._wake = wake

    def call_off(self) -> None:
        """From another thread, make the work end in KeyboardInterrupt."""
        self._whole._called_off = True
        self._whole._wake()


def interruptibly(effort: Effort, work: Callable[[], T]) -> T:
    """Do the work in a thread, and call it off if this one is interrupted or the program ends.

    Python raises KeyboardInterrupt only in the main thread. There it would wait for z3 to return, and be
    lost if it fell in one of z3's destructors.
    """
    job = begun(work)

    def call_off() -> None:
        while not job.done():
            effort.call_off()
            wait([job], GLANCE)

    atexit.register(call_off)
    try:
        while not job.done():
            wait([job], GLANCE)
    finally:
        call_off()
        atexit.unregister(call_off)
    return job.result()


def begun(work: Callable[[], T]) -> Future[T]:
    """The work, in a thread that does not keep the program from ending, as a pool's would.

    Where no thread can start, as in a browser, it is done here and now.
    """
    job: Future[T] = Future()

    def attempt() -> None:
        try:
            job.set_result(work())
        except BaseException as trouble:
            job.set_exception(trouble)

    try:
        Thread(target=attempt, daemon=True).start()
    except RuntimeError:
        attempt()
    return job
