"""The counted work of one `check`, which its lints, trial games and proofs share. Ctrl-C ends it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from paperfoe.engine.meter import size_of
from paperfoe.engine.run import Run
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


class Undecided(Exception):
    """The effort ran out before there was an answer."""


class Effort:
    """What is spent from a share is also spent from all that it is a share of."""

    def __init__(self, allowance: int, within: Effort | None = None) -> None:
        self.left = allowance
        self._within = within
        self._whole: Effort = within._whole if within else self
        self._called_off = False
        self._wake: Callable[[], None] | None = None

    @classmethod
    def of_a_check(cls) -> Effort:
        return cls(BLOCKS_WORTH * limits().proof_effort)

    def share(self, most: int) -> Effort:
        return Effort(min(most, self.left), self)

    def spend(self, units: int) -> None:
        if self._whole._called_off:
            raise KeyboardInterrupt
        least = self.left
        share: Effort | None = self
        while share:
            share.left -= units
            least, share = min(least, share.left), share._within
        if least < 0:
            raise Undecided

    def spend_on(self, run: Run) -> None:
        """Count a run that has ended, with the making or copying of its state."""
        self.spend(RUN + run.spent // STEPS_PER_UNIT + size_of(run.state))

    def when_called_off(self, wake: Callable[[], None]) -> None:
        """How to end, from another thread, the long call that is about to be made."""
        self._whole._wake = wake

    def interruptibly(self, work: Callable[[], T]) -> T:
        """Do the work in a thread, and call it off if this one is interrupted.

        Python raises KeyboardInterrupt only in the main thread. There it would wait for z3 to return, and be
        lost if it fell in one of z3's destructors.
        """
        from concurrent.futures import ThreadPoolExecutor, wait

        with ThreadPoolExecutor(max_workers=1) as worker:
            try:
                job = worker.submit(work)
                while not wait([job], GLANCE).done:
                    pass
            except BaseException:
                self._whole._called_off = True
                if self._whole._wake:
                    self._whole._wake()
                raise
        return job.result()
