"""What one job may read and do in all: the `data_values` and `work` limits.

A pack could name one large file a thousand times, or hold a thousand examples that each stay just under
`steps`. So all the parts of a job draw on one count.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from paperfoe.files.limits import limits
from paperfoe.problems import Error, Place, fail, problem

T = TypeVar("T")

CHARACTERS_PER_VALUE = 100
STEPS_PER_VALUE = 200


class Overworked(Error):
    """The job has used up its `work`, so no more of it should be begun."""


class Work:
    """Counted in steps, as running rules are. Other work is charged at the steps that take as long."""

    def __init__(self, steps: int | None = None) -> None:
        self.left = limits().work if steps is None else steps
        self.place: Place | None = None
        """Where the job has got to, for those who spend without knowing."""

    def spend(self, steps: int, place: Place | None = None) -> None:
        self.left -= steps
        if self.left < 0:
            raise Overworked([problem("limits.work", place or self.place, name="work", limit=limits().work)])


class Allowance:
    def __init__(self) -> None:
        self._left = limits().data_values
        self._work = work()

    @property
    def left(self) -> int:
        """How many more values can be read within both limits."""
        return min(self._left, self._work.left // STEPS_PER_VALUE)

    def spend(self, values: int, place: Place) -> None:
        self._left -= values
        if self._left < 0:
            fail("files.too_many_values", place, most=limits().data_values)
        self._work.spend(values * STEPS_PER_VALUE, place)


_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)
_work: ContextVar[Work | None] = ContextVar("work", default=None)


def allowance() -> Allowance:
    """The job's allowance, or a new one for a file that is read on its own."""
    return _allowance.get() or Allowance()


def work() -> Work:
    """The job's count, or a new one for something that is done on its own."""
    return _work.get() or Work()


@contextmanager
def one_job() -> Iterator[None]:
    """All work inside the `with`, or in the decorated function, is counted together."""
    with _sharing(_work, work()):
        yield


@contextmanager
def one_allowance() -> Iterator[None]:
    """All that is read inside the `with`, or in the decorated function, is counted together."""
    with one_job(), _sharing(_allowance, allowance()):
        yield


@contextmanager
def _sharing(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
