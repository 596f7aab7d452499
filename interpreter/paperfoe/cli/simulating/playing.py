"""Running a simulation at the terminal: on every core, with a progress bar, until done or Ctrl-C."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import closing, contextmanager

import click

from paperfoe.analysis.simulation.jobs import batches
from paperfoe.analysis.simulation.narrating import narrated
from paperfoe.analysis.simulation.playing import Simulator
from paperfoe.analysis.simulation.tally import Tally
from paperfoe.cli.output import tell
from paperfoe.files.allowance import Overworked
from paperfoe.game.why.report import as_lines
from paperfoe.problems import Error, Problem, fail

MOST_PROCESSES = 61
"""Windows can wait on no more."""


def play_all(
    tables: Sequence[Simulator], seeds: range, jobs: int | None, *, paced: bool
) -> tuple[list[Tally], Problem | None]:
    """After Ctrl-C or a limit, the tallies hold the first games, as if fewer had been asked for."""
    jobs = min(jobs or _cores(), len(seeds), MOST_PROCESSES)
    tallies = [Tally() for _ in tables]
    progress = click.progressbar(
        length=len(seeds), label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty(), show_pos=True
    )
    try:
        with (
            _ctrl_c() as pressed,
            _workers(jobs) as pool,
            progress,
            closing(batches(tables, seeds, pool, 2 * jobs, paced=paced)) as coming,
        ):
            for batch in coming:
                for tally, more in zip(tallies, batch.tallies, strict=True):
                    tally.add(more)
                progress.update(batch.tallies[0].games)
                if pressed.is_set():
                    break
    except Overworked as error:
        return tallies, error.problems[0]
    except BrokenExecutor:
        fail("cli.system_refused", None, reason="a process that played the games was stopped. Try --jobs 1")
    return tallies, None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Ctrl-C is for the main process to deal with. If that is killed, its workers must not live on."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _ctrl_c() -> Iterator[threading.Event]:
    """The first press lets the batch in hand be counted whole; a second stops at once."""
    pressed = threading.Event()

    def note(*_: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    if threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, note)
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def replay(table: Simulator, seed: int) -> None:
    """Tell one game in full. If it fails, say how it came to that, and raise its problem."""
    layouts = {"heading": "{}:", "answer": "  ? {}"}
    played, why = narrated(table, seed, lambda kind, words: tell(layouts.get(kind, "  {}").format(words)))
    if played.failure:
        if reasons := as_lines(why):
            tell("\n".join(["Why:", *(f"  {line}" for line in reasons)]))
        raise Error([played.failure])
    if played.outcome:
        tell(f"Outcome: {played.outcome.words}")
