"""`paperfoe simulate`"""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from paperfoe.analysis.simulation.pace import USUAL_GAMES, USUAL_TURNS
from paperfoe.cli.exits import Exit
from paperfoe.cli.options import input_options, pack_options
from paperfoe.cli.output import complain, show_problems, tell, tell_json
from paperfoe.loading.inputs import Inputs
from paperfoe.problems.english import counted

if TYPE_CHECKING:
    from paperfoe.analysis.simulation.sections import Section
    from paperfoe.analysis.simulation.summary import Failure

COUNT = click.IntRange(1, 10**12)
BAR_WIDTH = 20
MOST_LINES = 400


def _in_a_folder(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Said now, not after the games have been played."""
    if path is not None and not path.parent.is_dir():
        raise click.BadParameter(f"There is no folder {str(path.parent)!r}.")
    if path is not None and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("The report is a web page, so its name must end in .html.")
    return path


@click.command(short_help="Play many games, and count what happens.")
@pack_options
@click.argument("what", required=False)
@input_options
@click.option("--games", metavar="N", type=COUNT, help="How many games or samples. By default 1000.")
@click.option(
    "--turns", metavar="N", type=COUNT, default=USUAL_TURNS, help="The most turns in a game. By default 20."
)
@click.option(
    "--jobs", metavar="N", type=COUNT, help="How many processes play. By default, one for each core."
)
@click.option(
    "--against", metavar="ADDON", help="Also play with this add-on, on the same seeds, and compare."
)
@click.option(
    "--report",
    metavar="FILE.html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_in_a_folder,
    help="Also write a page of charts.",
)
@click.option("--replay", metavar="SEED", type=int, help="Show the one game that has this seed.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    pack: str,
    addons: tuple[str, ...],
    what: str | None,
    inputs: Inputs,
    games: int | None,
    turns: int,
    jobs: int | None,
    against: str | None,
    report: Path | None,
    replay: int | None,
    as_json: bool,
) -> None:
    """Play many games with nobody at the table, and count what happens.

    With WHAT, an expression or the name of a block of steps, sample that instead.
    """
    from paperfoe.analysis.simulation.jobs import seeds_of
    from paperfoe.analysis.simulation.page import report_page
    from paperfoe.analysis.simulation.playing import Simulator
    from paperfoe.analysis.simulation.sections import sections
    from paperfoe.analysis.simulation.summary import failures_of, summary_of
    from paperfoe.cli import simulating
    from paperfoe.files.writing import write_whole
    from paperfoe.game.bot import seed_or_fresh
    from paperfoe.loading.packs import load_program

    if replay is not None and (against or report):
        raise click.UsageError("--replay shows one game, so it cannot go with --against or --report.")
    loaded = [addons, *([(*addons, against)] if against else [])]
    programs = [load_program(pack, each) for each in loaded]
    tables = [Simulator(program, what, inputs.supplied(program), turns) for program in programs]
    if replay is not None and not as_json:
        return simulating.replay(tables[0], replay)
    seed = seed_or_fresh(inputs.seed)
    seeds = seeds_of(seed, games or USUAL_GAMES) if replay is None else range(replay, replay + 1)
    tallies, limit = simulating.play_all(tables, seeds, jobs, paced=games is None)
    replays = [partial(_replay_command, pack, each, what, inputs, turns) for each in loaded]
    failures = [failures_of(*pair) for pair in zip(tables, tallies, strict=True)]
    summaries = [
        summary_of(table, tally, own, seed, command)
        for table, tally, own, command in zip(tables, tallies, failures, replays, strict=True)
    ]
    name, played = " + ".join(each.name for each in programs[0].packs), tallies[0].games
    names = [name, *([f"with {programs[1].packs[-1].name}"] if against else [])]
    amount = (
        f"{counted(played, 'sample')} of {what}"
        if what
        else f"{counted(played, 'game')} of up to {counted(turns, 'turn')}"
    )
    subtitle = f"{amount}, from --seed {seed}"
    shown = list(sections(summaries, tallies[-1].changed))
    if interrupted := played < len(seeds) and not limit:
        complain(f"Stopped after {played:,} of {len(seeds):,}.")
    if as_json:
        compared = (
            {"against": {"addon": against, "changed": tallies[1].changed} | summaries[1]} if against else {}
        )
        stopped = {"limit": limit.to_json()} if limit else {}
        tell_json(summaries[0] | {"interrupted": played < len(seeds)} | stopped | compared)
    else:
        tell(f"{name}: {subtitle}")
        _tell_sections(shown, names)
        for own_name, own, command in zip(names, failures, replays, strict=True):
            for failure in own:
                _tell_failure(failure, f" ({own_name})" if against else "", command(failure.seed))
    if report:
        write_whole(report, report_page(name, subtitle, names, shown, summaries).encode())
        complain(f"Wrote {report}.")
    if limit:
        show_problems([limit])
    if interrupted or limit or any(failures):
        raise click.exceptions.Exit(Exit.INTERRUPTED if interrupted else Exit.FAULT)
    return None


def _replay_command(
    pack: str, addons: Sequence[str], what: str | None, inputs: Inputs, turns: int, seed: int
) -> str:
    from subprocess import list2cmdline

    from paperfoe.files.limits import Limits, limits

    changed = [
        f"{name}={value}" for name, value in limits()._asdict().items() if value != getattr(Limits(), name)
    ]
    options: dict[str, Iterable[object]] = {
        "--with": addons,
        "--scenario": [inputs.scenario],
        "--facts": [inputs.facts_file],
        "--set": inputs.settings,
        "--limit": changed,
        "--turns": [] if turns == USUAL_TURNS else [turns],
        "--replay": [seed],
    }
    flags = [
        word
        for flag, values in options.items()
        for value in values
        if value is not None
        for word in (flag, str(value))
    ]
    named = [pack] if what is None else [pack, what]
    words = [*flags, "--", *named] if any(word.startswith("-") for word in named) else [*named, *flags]
    return (list2cmdline if os.name == "nt" else shlex.join)(["paperfoe", "simulate", *words])


def _tell_sections(shown: Sequence[Section], names: Sequence[str]) -> None:
    from paperfoe.analysis.outcomes import percent
    from paperfoe.cli.charts import bar, tell_chart

    if len(names) > 1:
        tell(f"On the left, {names[0]} as it is; on the right, {names[1]}.")
    for section in shown:
        tell(f"\n{section.title}")
        rows, longest = [], section.longest
        for line in section.lines[:MOST_LINES]:
            figures: list[str] = []
            for each in line.bars:
                drawn = bar(each.share / longest, BAR_WIDTH // len(names)) if each and not line.where else ""
                if figures:
                    figures.append("|")
                figures += [percent(each.share), drawn, each.detail] if each else ["-", "", ""]
            rows.append((f"{line.label} [{line.where}]" if line.where else line.label, figures))
        tell_chart(rows, indent="  ")
        if left_out := section.lines[MOST_LINES:]:
            tell(f"  And {len(left_out):,} more, which --report and --json show.")
        for note in section.notes:
            tell(f"  {note}")


def _tell_failure(failure: Failure, whose: str, command: str) -> None:
    tell(f"\n{failure.games:,} failed{whose}:")
    show_problems([failure.problem], as_result=True)
    tell(f"To see the first of them:\n  {command}")
