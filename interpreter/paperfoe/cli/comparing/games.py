"""One game of both versions in the terminal, and the command that shows it."""

import os
from collections.abc import Iterable, Sequence

from paperfoe.analysis.comparing.evidence_words import ending_words
from paperfoe.analysis.comparing.games import Parting, Round, Start, can_be_played, rounds_of
from paperfoe.analysis.effort import STEPS_PER_UNIT, Effort, Undecided
from paperfoe.analysis.simulation.pace import USUAL_TURNS
from paperfoe.cli.output import tell
from paperfoe.cli.playing.screen import show
from paperfoe.cli.shells import as_typed
from paperfoe.files.limits import Limits, exceeded, limits
from paperfoe.game.journal import Line
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program
from paperfoe.problems import fail


def command_for(
    versions: Sequence[str], addons: Sequence[str], inputs: Inputs, turns: int, parting: Parting
) -> str:
    changed = (f"{name}={now}" for name, now in limits()._asdict().items() if now != getattr(Limits(), name))
    options: dict[str, Iterable[object]] = {
        "--with": map(_path, addons),
        "--scenario": [parting.scenario],
        "--facts": [inputs.facts_file and _path(str(inputs.facts_file))],
        "--set": inputs.settings,
        "--limit": changed,
        "--turns": [turns] if turns > USUAL_TURNS else [],
        "--replay": [parting.seed],
    }
    flags = [
        word
        for flag, values in options.items()
        for each in values
        if each is not None
        for word in (flag, str(each))
    ]
    named = [word if word == "--since" else _path(word) for word in versions]
    return as_typed("paperfoe", "diff", *named, *flags)


def _path(written: str) -> str:
    """Windows takes `/` too, and no shell makes anything of it."""
    path = written.replace(os.sep, "/")
    return f"./{path}" if path.startswith("-") else path


def show_game(programs: tuple[Program, Program], start: Start, seed: int, turns: int) -> bool:
    """The result is whether the versions part."""
    for program in programs:
        if not can_be_played([program]):
            fail("game.no_turn", None, pack=program.packs[0].name)
    try:
        for played in rounds_of(programs, start, seed, turns, Effort(limits().work // STEPS_PER_UNIT)):
            _show_round(played)
            if played.parting is not None:
                return True
    except Undecided:
        exceeded("work", None, "This game is too long")
    tell("Both versions said the same.")
    return False


def _show_round(played: Round) -> None:
    old, new = played.old, played.new
    if played.has_news:
        tell(f"{played.title}:")
    alike = len(played.shared_lines)
    _show_lines(new.lines[:alike], 0, "  ")
    if played.parting is None:
        if new.problem:
            tell(f"  {ending_words(new)}")
        return
    for title, told in (("The old version goes on:", old), ("The new version goes on:", new)):
        tell(f"\n  {title}", "yellow")
        _show_lines(told.lines, alike, "    ")
        if told.problem or told.has_finished or not told.orders[played.parting :]:
            tell(f"    {ending_words(told)}")


def _show_lines(lines: Sequence[Line], start: int, indent: str) -> None:
    number = 0
    for at, line in enumerate(lines):
        number += line.kind == "order"
        if at >= start:
            show(line.text, opening=indent + (f"{number:2}. " if line.kind == "order" else " ?  "))
