"""`paperfoe check`"""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from paperfoe.cli.exits import Exit, exit_code
from paperfoe.cli.options import addon_option, limit_option
from paperfoe.cli.output import complain, show_problems, tell, tell_json
from paperfoe.problems import Error, Problem
from paperfoe.problems.english import counted, listed


@click.command(short_help="Find mistakes without playing.")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--format",
    "layout",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    help="How to print the problems.",
)
@addon_option
@limit_option
def command(paths: tuple[str, ...], strict: bool, layout: str, addons: tuple[str, ...]) -> None:
    """Find mistakes without playing: misspellings, cases with no rule, rules that never apply.

    PATH is a pack, one of its files, a lone rule file, a folder to search, a pack's name, or a save.
    """
    from paperfoe.analysis.checking import check_save, in_order, is_save
    from paperfoe.cli.targets import find_targets

    try:
        saves = [path for path in paths if is_save(Path(path))]
        targets = find_targets(path for path in paths if path not in saves)
        each = [(target, _check(target, addons)) for target in targets]
        each += [(save, check_save(save)) for save in map(Path, saves)]
    except Error as error:
        if layout == "text":
            raise
        _print(error.problems, layout, lambda found: _blamed(found, paths))
        raise click.exceptions.Exit(exit_code(error)) from None
    problems = in_order(found for _, some in each for found in some)
    checked_for = {id(found): path for path, some in each for found in some}
    _print(problems, layout, lambda found: checked_for[id(found)])
    tally = Counter(found.severity for found in problems)
    if layout == "text":
        if problems:
            tell()
        verdict = [counted(tally[level], level) for level in ("error", "warning", "note") if tally[level]]
        checked = [counted(len(some), noun) for some, noun in ((targets, "pack"), (saves, "save")) if some]
        tell(f"Checked {listed(checked)}: {', '.join(verdict) or 'no problems'}.")
    if tally["error"] or (strict and tally["warning"]):
        raise click.exceptions.Exit(Exit.FAULT)


def _check(target: Path, addons: Sequence[str]) -> list[Problem]:
    """A host is checked alone as well, since an add-on may hide its faults."""
    from paperfoe.analysis.checking import check_program
    from paperfoe.cli.targets import load_target
    from paperfoe.files.finding import open_pack

    opened = [open_pack(addon) for addon in addons]
    try:
        program, asked = load_target(target, opened)
        alone = check_program(load_target(target, ())[0]) if opened and program.packs[0] in asked else []
        return [*alone, *check_program(program)]
    except Error as error:
        return list(error.problems)


def _blamed(found: Problem, paths: Sequence[str]) -> Path:
    """For a problem that came before any check, the path that it is about."""
    return Path(next((path for path in paths if f"`{path}`" in found.message), paths[0]))


def _print(problems: Sequence[Problem], layout: str, checked_for: Callable[[Problem], Path]) -> None:
    from paperfoe.analysis.formats import (
        MOST_ANNOTATIONS,
        MOST_RESULTS,
        Finding,
        github_annotations,
        sarif_log,
    )

    findings = [Finding(found, checked_for(found)) for found in problems]
    if layout == "json":
        tell_json({"problems": [found.to_json() for found in problems]})
    elif layout == "sarif":
        tell_json(sarif_log(findings))
        if len(findings) > MOST_RESULTS:
            left_out = counted(len(findings) - MOST_RESULTS, "problem")
            complain(f"GitHub takes {MOST_RESULTS:,} results at most, so this leaves out {left_out}.")
    elif layout == "github":
        annotations, rest = github_annotations(findings)
        for annotation in annotations:
            click.echo(annotation)
        if rest:
            tell(
                f"GitHub shows {MOST_ANNOTATIONS} annotations of each level. That leaves {len(rest):,} more:"
            )
            show_problems(rest, as_result=True)
    else:
        show_problems(problems, as_result=True)
