"""Counts values against the `data_values` limit.

A pack could name one large file a thousand times, so all that one job reads shares one allowance.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from paperfoe.files.limits import limits
from paperfoe.problems import Place, fail

CHARACTERS_PER_VALUE = 100


class Allowance:
    def __init__(self) -> None:
        self._left = limits().data_values

    def spend(self, values: int, place: Place) -> None:
        self._left -= values
        if self._left < 0:
            fail("files.too_many_values", place, most=limits().data_values)


_shared: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


def allowance() -> Allowance:
    """The job's allowance, or a new one for a file that is read on its own."""
    return _shared.get() or Allowance()


@contextmanager
def one_allowance() -> Iterator[None]:
    """All that is read inside the `with`, or in the decorated function, is counted together."""
    token = _shared.set(allowance())
    try:
        yield
    finally:
        _shared.reset(token)
