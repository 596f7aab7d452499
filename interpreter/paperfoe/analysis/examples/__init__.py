"""Running a pack's examples, and saying why one failed."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperfoe.analysis.parts import is_in
from paperfoe.engine.examples import run_example
from paperfoe.engine.trace import Counts, Trace
from paperfoe.files.allowance import Overworked, Work, work
from paperfoe.files.pack import Pack
from paperfoe.game.why.reasons import Reason
from paperfoe.game.why.report import as_lines, reasons_of
from paperfoe.meaning.program import Block, Program
from paperfoe.problems import Problem, problem
from paperfoe.problems.english import counted
from paperfoe.problems.render import harmless, render

LONGEST_WHY = 60
TRACED_STEP = 3
"""A step costs this many when it is recorded and explained."""
STEPS_PER_LETTER = 30


class ExampleReport(NamedTuple):
    example: Block
    problems: tuple[Problem, ...]
    """None if it passed."""
    reasons: list[Reason]
    seconds: float

    @property
    def why(self) -> list[str]:
        lines = as_lines(self.reasons)
        if len(lines) > LONGEST_WHY:
            return [*lines[:LONGEST_WHY], f"... and {len(lines) - LONGEST_WHY} more lines"]
        return lines

    def account(self) -> str:
        """What went wrong and how it came about."""
        lines = [render(found) for found in self.problems]
        if self.reasons:
            lines += ("  Why:", *(f"    {line}".replace("\n", "\n    ") for line in self.why))
        return harmless("\n".join(lines))


def run_examples(
    program: Program, packs: Sequence[Pack] | None = None, counts: Counts | None = None
) -> Iterator[ExampleReport]:
    """Run the examples written in `packs`, by default in all. `counts` gathers what they reach.

    One that meets a limit is the last: each of the others might take as long to do the same.
    So is one that uses up the `work` of the whole job. It fails, so that what was cut short never passes.
    """
    examples = [each for each in program.examples if packs is None or is_in(packs, each.place)]
    job = work()
    for number, example in enumerate(examples, 1):
        outcome = _outcome(program, example, counts, job)
        if any(found.code == "limit" for found in outcome.problems):
            left = len(examples) - number
            rest = (
                [problem("limits.examples_left", None, left=counted(left, "later example"))] if left else []
            )
            yield outcome._replace(problems=(*outcome.problems, *rest))
            return
        yield outcome


def _outcome(program: Program, example: Block, counts: Counts | None, job: Work) -> ExampleReport:
    started = time.perf_counter()
    result = run_example(program, example, counts=counts)
    outcome = ExampleReport(example, result.problems, [], time.perf_counter() - started)
    try:
        job.spend(result.steps, example.place)
        if result.problems and not result.ran_away:
            job.spend(result.steps * TRACED_STEP, example.place)
            outcome = outcome._replace(reasons=_reasons(program, example))
            job.spend(len(outcome.account()) * STEPS_PER_LETTER, example.place)
    except Overworked as error:
        return outcome._replace(problems=(*outcome.problems, *error.problems))
    return outcome


def _reasons(program: Program, example: Block) -> list[Reason]:
    """An example has no chance in it, so it fails again in the same way, this time with a trace."""
    trace = Trace()
    entry = run_example(program, example, trace=trace).why
    return reasons_of([entry]) if entry else []
