"""`paperfoe test`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from paperfoe.cli.exits import Exit
from paperfoe.cli.options import addon_option, limit_option
from paperfoe.cli.output import show_problems, tell
from paperfoe.problems import Error, Problem, problem
from paperfoe.problems.english import counted

if TYPE_CHECKING:
    from paperfoe.analysis.examples.coverage import Coverage
    from paperfoe.analysis.examples.junit import Suite
    from paperfoe.files.pack import Pack


def _percentage(ctx: click.Context, param: click.Parameter, written: str | None) -> float | None:
    if written is None:
        return None
    whole, _, fraction = written.removesuffix("%").partition(".")
    if not (whole + fraction).isdecimal() or (percent := float(written.removesuffix("%"))) > 100:
        raise click.BadParameter(f"{written!r} is not a percentage from 0 to 100.")
    return percent


@click.command(short_help="Run a pack's examples.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--coverage", is_flag=True, help="Name each rule, row and card that no example reaches.")
@click.option(
    "--min-coverage", metavar="PERCENT", callback=_percentage, help="Fail if a pack's coverage is below this."
)
@click.option(
    "--junit",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the results as JUnit XML.",
)
@addon_option
@limit_option
def command(
    paths: tuple[str, ...],
    coverage: bool,
    min_coverage: float | None,
    junit: Path | None,
    addons: tuple[str, ...],
) -> None:
    """Run the examples, and say why any of them fails.

    PATH is a pack, one of its files, a lone rule file, a folder to search, or a pack's name.
    """
    from paperfoe.analysis.examples.junit import junit_report
    from paperfoe.cli.targets import find_targets
    from paperfoe.files.allowance import one_job
    from paperfoe.files.finding import open_pack
    from paperfoe.files.writing import write_whole

    least = (min_coverage or 0) if coverage or min_coverage is not None else None
    targets, opened = find_targets(paths), [open_pack(addon) for addon in addons]
    with one_job():
        suites = [_test(target, opened, least) for target in targets]
    if len(suites) > 1:
        _summarise("In all", suites)
    if junit:
        write_whole(junit, junit_report(suites))
    if any(suite.problems or any(outcome.problems for outcome in suite.outcomes) for suite in suites):
        raise click.exceptions.Exit(Exit.FAULT)


def _test(target: Path, addons: Sequence[Pack], least: float | None) -> Suite:
    """`least` is the coverage that is wanted, or `None` not to measure it."""
    from paperfoe.analysis.examples import run_examples
    from paperfoe.analysis.examples.coverage import coverage_of
    from paperfoe.analysis.examples.junit import Suite
    from paperfoe.cli.targets import load_target
    from paperfoe.files.allowance import work

    if work().left < 0:
        skipped = problem("limits.not_reached", None, path=str(target))
        show_problems([skipped])
        return Suite(str(target), problems=[skipped])
    try:
        program, packs = load_target(target, addons)
        if program.problems:
            raise Error(program.problems)
    except Error as error:
        show_problems(error.problems)
        tell(f"{target}: its examples cannot run until its mistakes are mended.", "red")
        return Suite(str(target), problems=error.problems)
    counts: Counter[object] = Counter()
    outcomes = []
    for outcome in run_examples(program, packs, None if least is None else counts):
        outcomes.append(outcome)
        if outcome.problems:
            tell(f'FAILED "{outcome.example.name}" ({outcome.example.place})', "red")
            tell(outcome.account() + "\n")
    suite = Suite(" with ".join(pack.name for pack in packs), outcomes)
    _summarise(suite.name, [suite])
    if not outcomes and program.claims:
        tell("It has claims, which `paperfoe check` proves.")
    if least is None:
        return suite
    return suite._replace(problems=_show_coverage(suite.name, coverage_of(program, counts, packs), least))


def _summarise(title: str, suites: Sequence[Suite]) -> None:
    outcomes = [outcome for suite in suites for outcome in suite.outcomes]
    failed = sum(bool(outcome.problems) for outcome in outcomes)
    faulty = sum(bool(suite.problems) for suite in suites)
    words = [f"{counted(len(outcomes) - failed, 'example')} passed" if outcomes else "no examples"]
    if failed:
        words.append(f"{failed} failed")
    if faulty:
        words.append(f"{counted(faulty, 'pack')} with other problems")
    if failed or faulty:
        colour = "red"
    elif outcomes:
        colour = "green"
    else:
        colour = "yellow"
    tell(f"{title}: {', '.join(words)}.", colour)


def _show_coverage(name: str, coverage: Coverage, least: float) -> list[Problem]:
    percent, reached = coverage.figure, coverage.total - len(coverage.missed)
    tell(f"Coverage: {percent}% ({reached} of {coverage.total} rules, rows, cells and cards).")
    for part in coverage.missed:
        tell(f"  {part.place}: never reached: {part.what}: {part.words}")
    if coverage.percent >= least:
        return []
    problems = [problem("cli.low_coverage", None, pack=name, percent=percent, least=f"{least:g}")]
    show_problems(problems)
    return problems
