"""What `paperfoe check` reports, in three stages, so that the quickest problems need not wait."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Literal, TypedDict

from paperfoe.files.allowance import one_job
from paperfoe.problems import Error, Problem, fail, problem
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.writing.rewriting import Replacement, replacements

if TYPE_CHECKING:
    from paperfoe.analysis.checking.report import Report

EXAMPLE_SECONDS = 1


class Fix(TypedDict):
    title: str
    replacements: list[Replacement]


class Finding(TypedDict):
    trouble: Trouble
    fixes: list[Fix]


class Checked(TypedDict):
    """Each stage has what those before it found. One that `is_final` has all that there is.

    It is `held_up` if errors keep the traps and proofs from being looked at.
    """

    findings: list[Finding]
    is_final: bool
    held_up: bool
    claims: str | None


class Failing(TypedDict):
    count: int
    tried_all: bool


@offered
def check(desk: Desk, stage: Literal["errors", "traps", "proofs"]) -> Checked:
    from paperfoe.analysis.checking.report import PARTS, Report
    from paperfoe.editor.diagnostics import diagnostics

    try:
        if desk.pack.is_empty:
            fail("cli.no_rules", None, path=desk.bot)
        if stage == "proofs" or desk.snapshot.program.problems:
            return _checked(desk, desk.report, True)
        if stage == "errors":
            return _checked(desk, Report([], []), False)
        parts = [part for part in PARTS if part != "proofs"]
        return _checked(desk, diagnostics(desk.snapshot, parts, hasty=False), False)
    except Error as error:
        return _checked(desk, Report.stopped_by(error.problems), True)


@offered
def failing_examples(desk: Desk) -> Failing:
    """It follows each edit and others wait for it, so it starts no example after `EXAMPLE_SECONDS`."""
    from paperfoe.analysis.examples import run_examples

    count, due = 0, time.monotonic() + EXAMPLE_SECONDS
    with one_job():
        for report in run_examples(desk.program, [desk.pack]):
            count += bool(report.problems)
            if time.monotonic() > due:
                return Failing(count=count, tried_all=False)
    return Failing(count=count, tried_all=True)


def _checked(desk: Desk, report: Report, is_final: bool) -> Checked:
    return Checked(
        findings=[_finding(desk, found) for found in report.problems],
        is_final=is_final,
        held_up=any(each.reason == "errors" for each in report.skipped),
        claims=_claims_in(report),
    )


def _finding(desk: Desk, found: Problem) -> Finding:
    from paperfoe.editor.fixes import fixes_for

    if found.values.get("example_text"):  # A button does the pasting.
        found = found._replace(values={**found.values, "way_out": problem("editor.played", None).message})
    fixes = (Fix(title=fix.title, replacements=replacements(desk, fix.edits)) for fix in fixes_for(found))
    return Finding(trouble=desk.trouble(found), fixes=[fix for fix in fixes if fix["replacements"]])


def _claims_in(report: Report) -> str | None:
    if not report.claims:
        return None
    from paperfoe.analysis.claims.wording import summary_of

    return summary_of(list(report.claims))
