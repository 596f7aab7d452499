"""Running one of the designer's examples: a new game without `setup`, under a scripted umpire."""

from __future__ import annotations

from typing import NamedTuple

from paperfoe.engine.run import Run
from paperfoe.engine.runtime.expectations import ExampleUmpire, Unmet
from paperfoe.engine.runtime.meter import size_of
from paperfoe.engine.state import State
from paperfoe.engine.trace import Counts, Trace, TraceEntry
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.values import Value
from paperfoe.problems import Error, Problem

STEPS_TO_BEGIN = 2_000
STEPS_TO_SET_OUT = 8
"""For each value, piece and card of the new game."""


class ExampleResult(NamedTuple):
    """It passed if there are no `problems`. They are already worded, with both sides of a comparison."""

    problems: tuple[Problem, ...]
    sides: tuple[tuple[str, Value], ...] = ()
    """For a failed comparison, each side as written, with its value."""
    why: TraceEntry | None = None
    """With a trace: the `Worked` entry of a failed `expect`, or the last `do` for a failed `expect said`."""
    steps: int = 0
    """What it cost in all, for the `work` limit."""

    @property
    def ran_away(self) -> bool:
        return any(found.code == "limit" for found in self.problems)


def run_example(
    program: Program, example: Block, *, trace: Trace | None = None, counts: Counts | None = None
) -> ExampleResult:
    umpire, state = ExampleUmpire(), State()
    run = Run(program, umpire, state, trace=trace, counts=counts)
    try:
        run.supply(program.supplied)
        run.perform(example, undo=False)
        result = ExampleResult(tuple(umpire.unused()))
    except Unmet as unmet:
        result = ExampleResult(unmet.problems, unmet.sides, unmet.why)
    except Error as error:
        result = ExampleResult(
            tuple(found._replace(place=found.place or example.place) for found in error.problems)
        )
    return result._replace(steps=STEPS_TO_BEGIN + run.spent + STEPS_TO_SET_OUT * size_of(state))
