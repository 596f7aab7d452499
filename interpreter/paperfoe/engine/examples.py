"""Running one of the designer's examples: a new game without `setup`, under a scripted umpire."""

from __future__ import annotations

from typing import NamedTuple

from paperfoe.engine.lowering.linker import made_for
from paperfoe.engine.run import Run
from paperfoe.engine.runtime.expectations import ExampleUmpire, Unmet
from paperfoe.engine.runtime.machine import Machine
from paperfoe.engine.runtime.meter import COPIES_PER_STEP, size_of
from paperfoe.engine.runtime.turns import start_literal_fields
from paperfoe.engine.state import State
from paperfoe.engine.trace import Counts, Trace, TraceEntry
from paperfoe.engine.umpires.base import Umpire
from paperfoe.files.limits import limits
from paperfoe.meaning.program import Block, Program
from paperfoe.meaning.values import Value
from paperfoe.problems import Error, Problem

STEPS_TO_BEGIN = 2_000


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
    program: Program,
    example: Block,
    *,
    trace: Trace | None = None,
    counts: Counts | None = None,
    umpire: ExampleUmpire | None = None,
) -> ExampleResult:
    result = _played(
        program, example, trace, counts, umpire or ExampleUmpire(), shows_state=trace is not None
    )
    if trace is None and any(found.kind == "engine.no_rule" for found in result.problems):
        # That message lists the block's facts, even those that were never read.
        again = _played(program, example, None, None, ExampleUmpire(), shows_state=True)
        return again._replace(steps=result.steps + again.steps)
    return result


def _played(
    program: Program,
    example: Block,
    trace: Trace | None,
    counts: Counts | None,
    umpire: ExampleUmpire,
    *,
    shows_state: bool,
) -> ExampleResult:
    """Unless it `shows_state`, the work that is the same for every example is done once or left undone."""
    try:
        state = State() if shows_state else _table_laid(program).copy()
    except Error as error:
        return ExampleResult(_placed(error, example), steps=limits().steps)
    umpire.shows_state = shows_state
    run = Run(program, umpire, state, trace=trace, counts=counts)
    try:
        if shows_state:
            run.supply(program.supplied)
        run.perform(example, undo=False)
        result = ExampleResult(tuple(umpire.unused()))
    except Unmet as unmet:
        result = ExampleResult(unmet.problems, unmet.sides, unmet.why)
    except Error as error:
        result = ExampleResult(_placed(error, example))
    return result._replace(steps=STEPS_TO_BEGIN + run.spent + size_of(state) // COPIES_PER_STEP)


def _table_laid(program: Program) -> State:
    """The pack's own pieces, with the fields that no `given` can affect. An example starts from a copy."""
    made, key = made_for(program), ("table laid", limits())
    if key not in made:
        machine = Machine(program, Umpire(), State(), None, None)
        with machine.working(None):
            machine.supply(program.supplied)
            start_literal_fields(machine)
        made[key] = machine.state
    state: State = made[key]
    return state


def _placed(error: Error, example: Block) -> tuple[Problem, ...]:
    return tuple(found._replace(place=found.place or example.place) for found in error.problems)
