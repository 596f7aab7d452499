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
    job: Future[T] = Future()

    def attempt() -> None:
        try:
            job.set_result(work())
        except BaseException as trouble:
            job.set_exception(trouble)

    def call_off() -> None:
        while worker.is_alive() and not job.done():
            effort.call_off()
            wait([job], GLANCE)

    # A pool's thread would keep a server from ending until its proof did.
    worker = Thread(target=attempt, daemon=True)
    atexit.register(call_off)
    try:
        worker.start()
        while not job.done():
            wait([job], GLANCE)
    except BaseException:
        call_off()
        raise
    finally:
        atexit.unregister(call_off)
    return job.result()
