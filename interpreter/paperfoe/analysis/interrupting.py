"""Letting Ctrl-C end a proof at once."""

import atexit
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from paperfoe.analysis.effort import Effort

T = TypeVar("T")

GLANCE = 0.05
"""Seconds. On Windows, a wait with no end cannot be interrupted."""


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
