"""Does it do what I meant?"""

from typing import TypedDict

from paperfoe.analysis.examples import run_examples
from paperfoe.analysis.examples.coverage import coverage_of
from paperfoe.analysis.parts import is_in
from paperfoe.engine.trace import Counts
from paperfoe.files.allowance import one_job
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.knowing.showing import (
    Named,
    ReasonLine,
    mended_program,
    named_part,
    reason_lines,
    watcher,
)

PROGRESS_STEPS = 20


class FailedExample(TypedDict):
    example: Named
    troubles: list[Trouble]
    why: list[ReasonLine]


class Tested(TypedDict):
    """`parts` counts the rules, rows, cells and cards, of which `percent` are reached."""

    passed: list[Named]
    failed: list[FailedExample]
    parts: int
    percent: str
    missed: list[Named]


@offered
def examples(desk: Desk) -> Tested:
    program, own, counts, watch = mended_program(desk), [desk.pack], Counts(), watcher(desk)
    total = sum(is_in(own, each.place) for each in program.examples)
    passed, failed = [], []
    watch("Running the examples", 0, total)
    with one_job():
        for done, (example, problems, reasons, _) in enumerate(run_examples(program, own, counts), 1):
            named = Named(what="", words=example.name, spot=desk.spot(example.place))
            if problems:
                troubles = [*map(desk.trouble, problems)]
                failed.append(
                    FailedExample(example=named, troubles=troubles, why=reason_lines(desk, reasons))
                )
            else:
                passed.append(named)
            if done % (total // PROGRESS_STEPS + 1) == 0:
                watch("Running the examples", done, total)
    coverage = coverage_of(program, counts, own)
    missed = [named_part(desk, part) for part in coverage.missed]
    return Tested(passed=passed, failed=failed, parts=coverage.total, percent=coverage.figure, missed=missed)
