"""Whether the bot may be given to players: it must pass what `paperfoe pack` asks."""

from typing import NamedTuple, TypedDict

from paperfoe.analysis.examples import run_examples
from paperfoe.game.replay import block_named
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, Problem, fail, problem
from paperfoe.sharing.vetting import warnings_among
from paperfoe.sharing.zipping import files_to_share
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Progress, Trouble
from paperfoe.studio.service import offered


class Readiness(TypedDict):
    """It is ready if there are no `obstacles`. `examples` is how many have passed."""

    obstacles: list[Trouble]
    warnings: list[Trouble]
    examples: int


class Verdict(NamedTuple):
    obstacles: list[Problem]
    warnings: list[Problem]
    examples: int


@offered
def readiness(desk: Desk) -> Readiness:
    obstacles, warnings, examples = verdict_on(desk)
    return Readiness(
        obstacles=list(map(desk.trouble, obstacles)),
        warnings=list(map(desk.trouble, warnings)),
        examples=examples,
    )


def ready_program(desk: Desk) -> Program:
    if obstacles := verdict_on(desk).obstacles:
        raise Error(obstacles)
    return desk.program


def playable_program(desk: Desk) -> Program:
    if block_named(program := ready_program(desk), "turn") is None:
        fail("publishing.nothing_to_play", None)
    return program


def verdict_on(desk: Desk) -> Verdict:
    """It stands until a file changes, so that publishing need not run the examples again."""
    verdicts = desk.kept(_verdicts)
    try:
        program = desk.snapshot.program
        if program not in verdicts:
            verdicts.clear()
            verdicts[program] = _vetted(desk, program)
        return verdicts[program]
    except Error as error:
        return Verdict(list(error.problems), [], 0)


def _verdicts() -> dict[Program, Verdict]:
    return {}


def _vetted(desk: Desk, program: Program) -> Verdict:
    desk.tell(Progress(words="Checking the rules…", done=0, total=None))
    files_to_share(desk.pack)
    warnings = warnings_among(desk.report.problems, desk.pack)
    desk.tell(Progress(words="Running the examples…", done=0, total=None))
    reports = list(run_examples(program, [desk.pack]))
    failures = [
        problem(
            "publishing.example_failed",
            report.problems[0].place or report.example.place,
            name=report.example.name,
            why=report.problems[0].message,
        )
        for report in reports
        if report.problems
    ]
    return Verdict(failures, warnings, len(reports) - len(failures))
