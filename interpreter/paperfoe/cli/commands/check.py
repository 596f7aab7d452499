"""`paperfoe check`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from paperfoe.cli.exits import Exit, exit_code
from paperfoe.cli.options import addon_option, limit_option
from paperfoe.cli.output import complain, show_problems, tell, tell_json
from paperfoe.problems import Error, Problem
from paperfoe.problems.english import counted, listed, quoted_names

if TYPE_CHECKING:
    from paperfoe.analysis.checking.report import Report, Skipped
    from paperfoe.translating.wanted import Progress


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

    It also proves the pack's claims, or shows a case against them.

    PATH is a pack, one of its files, a lone rule file, a folder to search, a pack's name, or a save.
    """
    from paperfoe.analysis.checking import check_save
    from paperfoe.analysis.checking.report import Report
    from paperfoe.cli.targets import find_targets, is_save, read_save_source

    try:
        saves = [path for path in paths if is_save(Path(path))]
        targets = find_targets(path for path in paths if path not in saves)
        reports = {target: _check(target, addons) for target in targets}
        reports |= {Path(save): check_save(read_save_source(Path(save))) for save in saves}
    except Error as error:
        if layout == "text":
            raise
        _print({_blamed(error.problems[0], paths): Report.stopped_by(error.problems)}, layout)
        raise click.exceptions.Exit(exit_code(error)) from None
    tally = Counter(found.severity for found in _print(reports, layout))
    if layout == "text":
        if tally:
            tell()
        verdict = [counted(tally[level], level) for level in ("error", "warning", "note") if tally[level]]
        checked = [counted(len(some), noun) for some, noun in ((targets, "pack"), (saves, "save")) if some]
        tell(f"Checked {listed(checked)}: {', '.join(verdict) or 'no problems'}.{_claims_in(reports)}")
        for sentence in (*map(str, _translations_in(reports)), *_held_up(reports)):
            tell(sentence)
    if tally["error"] or (strict and tally["warning"]):
        raise click.exceptions.Exit(Exit.FAULT)


def _check(target: Path, addons: Sequence[str]) -> Report:
    """A host is checked alone as well, since an add-on may hide its faults."""
    from paperfoe.analysis.checking import check
    from paperfoe.analysis.checking.report import Report
    from paperfoe.cli.targets import load_target
    from paperfoe.files.finding import open_pack

    opened = [open_pack(addon) for addon in addons]
    try:
        program, asked = load_target(target, opened)
        alone = check(load_target(target, ())[0]) if opened and program.packs[0] in asked else Report([], [])
        whole = check(program)
        skipped, claims = [*alone.skipped, *whole.skipped], [*alone.claims, *whole.claims]
        report = Report.of([*alone.problems, *whole.problems], skipped, claims)
        return report._replace(translations=(*alone.translations, *whole.translations))
    except Error as error:
        return Report.stopped_by(error.problems)


def _claims_in(reports: Mapping[Path, Report]) -> str:
    if not (verdicts := [verdict for report in reports.values() for verdict in report.claims]):
        return ""
    from paperfoe.analysis.claims.wording import summary_of

    return f" {summary_of(verdicts)}."


def _translations_in(reports: Mapping[Path, Report]) -> list[Progress]:
    return list({each.file: each for report in reports.values() for each in report.translations}.values())


def _blamed(found: Problem, paths: Sequence[str]) -> Path:
    """For a problem that came before any check, the path that it is about."""
    return Path(next((path for path in paths if f"`{path}`" in found.message), paths[0]))


def _print(reports: Mapping[Path, Report], layout: str) -> list[Problem]:
    """Gives the problems that it printed."""
    from paperfoe.analysis.checking.report import in_order
    from paperfoe.cli.annotations import (
        MOST_ANNOTATIONS,
        MOST_RESULTS,
        Finding,
        github_annotations,
        sarif_log,
    )

    checked_for = {id(found): path for path, report in reports.items() for found in report.problems}
    problems = in_order(found for report in reports.values() for found in report.problems)
    findings = [Finding(found, checked_for[id(found)]) for found in problems]
    if layout == "json":
        skipped = [_skipped_json(path, each) for path, report in reports.items() for each in report.skipped]
        claims = [verdict.to_json() for report in reports.values() for verdict in report.claims]
        found_json = {"problems": [found.to_json() for found in problems], "skipped": skipped}
        more = {"claims": claims, "translations": [each.to_json() for each in _translations_in(reports)]}
        tell_json(found_json | {key: some for key, some in more.items() if some})
    elif layout == "sarif":
        notes = (each.note for report in reports.values() for each in report.skipped if each.note)
        tell_json(sarif_log(findings, [*_held_up(reports), *dict.fromkeys(note.message for note in notes)]))
        if len(findings) > MOST_RESULTS:
            left_out = counted(len(findings) - MOST_RESULTS, "problem")
            complain(f"GitHub takes {MOST_RESULTS:,} results at most, so this leaves out {left_out}.")
    elif layout == "github":
        annotations, rest = github_annotations(findings, _held_up(reports))
        for annotation in annotations:
            click.echo(annotation)
        if rest:
            tell(
                f"GitHub shows {MOST_ANNOTATIONS} annotations of each level. That leaves {len(rest):,} more:"
            )
            show_problems(rest, as_result=True)
    else:
        show_problems(problems, as_result=True)
    return problems


def _skipped_json(path: Path, skipped: Skipped) -> dict[str, str]:
    library = {"library": skipped.library} if skipped.library else {}
    return {"path": str(path), "part": skipped.part, "reason": skipped.reason, **library}


def _held_up(reports: Mapping[Path, Report]) -> list[str]:
    """A sentence, if errors kept anything from being checked. A missing library has a note of its own."""
    paths = [path for path, report in reports.items() if any(not each.library for each in report.skipped)]
    where = f" in {quoted_names(map(str, paths))}" if len(reports) > 1 else ""
    return [f"Skipped{where} until the errors are mended: data files, traps and proofs."] if paths else []
