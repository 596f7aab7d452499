"""Running one of the designer's examples: a new game without `setup`, under a scripted umpire."""

from __future__ import annotations

from typing import NamedTuple

from paperfoe.engine.expecting import ExampleUmpire, Unmet
from paperfoe.engine.run import Run
from paperfoe.engine.trace import Counts, Entry, Trace
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.values import Value
from paperfoe.problems import Error, Problem


class ExampleResult(NamedTuple):
    """It passed if there are no `problems`. They are already worded, with both sides of a comparison."""

    problems: tuple[Problem, ...]
    sides: tuple[tuple[str, Value], ...] = ()
    """For a failed comparison, each side as written, with its value."""
    why: Entry | None = None
    """With a trace: the `Worked` entry of a failed `expect`, or the last `do` for a failed `expect said`."""

    @property
    def ran_away(self) -> bool:
        return any(found.code == "limit" for found in self.problems)


def run_example(
    program: Program, example: Block, *, trace: Trace | None = None, counts: Counts | None = None
) -> ExampleResult:
    umpire = ExampleUmpire()
    try:
        Run(program, umpire, trace=trace, counts=counts).perform(example, undo=False)
    except Unmet as unmet:
        return ExampleResult(unmet.problems, unmet.sides, unmet.why)
    except Error as error:
        return ExampleResult(
            tuple(found._replace(place=found.place or example.place) for found in error.problems)
        )
    return ExampleResult(tuple(umpire.unused()))
