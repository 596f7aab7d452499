"""Who wins?"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypedDict, TypeVar

from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.simulation.endings import Endings
from paperfoe.analysis.simulation.events import read_rates
from paperfoe.analysis.simulation.jobs import batches, seeds_of
from paperfoe.analysis.simulation.narrating import narrated
from paperfoe.analysis.simulation.opening import opening
from paperfoe.analysis.simulation.parts import parts_that_fire
from paperfoe.analysis.simulation.playing import UNFINISHED, Simulator
from paperfoe.analysis.simulation.sections import IDLE_TITLES, Bar, Section, course_sections, idle_title
from paperfoe.analysis.simulation.settings import read_dial
from paperfoe.analysis.simulation.summary import Failure, Summary, failures_of, summary_of
from paperfoe.analysis.simulation.tally import Tally
from paperfoe.game.conversation.messages import FormField
from paperfoe.game.labels import title_of
from paperfoe.game.replay import events_of
from paperfoe.loading.inputs import scenarios_of
from paperfoe.problems import Error, fail
from paperfoe.problems.english import counted
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Progress, Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.knowing.givens import Givens, is_fillable
from paperfoe.studio.topics.knowing.showing import (
    BarLine,
    GameLine,
    Named,
    ReasonLine,
    mended_program,
    named_part,
    reason_lines,
)

Result = TypeVar("Result")

PLAYING_PER_SUMMING_UP = 10
"""The games so far are summed up so seldom that this takes about a tenth of the time."""
NO_EVENTS = "None of the player’s events came in these games. Say under “Events” how often they do."


class Games(TypedDict):
    """`given` has the words for facts, and `events` how often each comes in 100 turns, by their names."""

    scenario: str | None
    given: dict[str, str]
    events: dict[str, str]
    games: int
    turns: int
    seed: int


class EventChoice(TypedDict):
    name: str
    title: str


class GamesForm(TypedDict):
    scenarios: list[str]
    options: list[FormField]
    facts: list[FormField]
    events: list[EventChoice]
    can_finish: bool


class Chart(TypedDict):
    """One with no `bars` may have plain `lines`."""

    title: str
    notes: list[str]
    bars: list[BarLine]
    lines: list[str]


class FailedGames(TypedDict):
    """`seed` is the first one's, and `vary` its setting in a sweep."""

    trouble: Trouble
    games: int
    seed: int
    vary: str | None


class Idle(TypedDict):
    title: str
    parts: list[Named]


class Simulated(TypedDict):
    games: int
    sentences: list[str]
    outcomes: Chart
    charts: list[Chart]
    failed: list[FailedGames]
    idle: list[Idle]
    fired: list[Named]


class GameTold(TypedDict):
    lines: list[GameLine]
    trouble: Trouble | None
    why: list[ReasonLine]


@offered
def games_form(desk: Desk, scenario: str | None) -> GamesForm:
    """It refuses if there is no game to play. A scenario that has gone is passed over."""
    program = mended_program(desk)
    if "turn" not in program.started_by_play():
        fail("odds.no_turn", None, pack=program.packs[0].name)
    scenarios = sorted(scenarios_of(program.packs))
    givens = Givens(program, scenario if scenario in scenarios else None)
    facts = [*filter(is_fillable, program.facts)]
    return GamesForm(
        scenarios=scenarios,
        options=[givens.fact_field(fact) for fact in facts if fact.option],
        facts=[givens.fact_field(fact) for fact in facts if not fact.option],
        events=[EventChoice(name=key, title=title_of(event)) for key, event in events_of(program).items()],
        can_finish=Endings(program).can_finish,
    )


@offered
def simulate(desk: Desk, asked: Games) -> Simulated:
    table = simulator(desk, asked)

    def sum_up(tallies: Sequence[Tally]) -> Simulated:
        failures = failures_of(table, tallies[0])
        summary = summary_of(table, tallies[0], failures, asked["seed"])
        outcomes, *charts = map(chart_of, course_sections([summary], 0))
        idle, fired = _firing(desk, table, summary)
        return Simulated(
            games=summary["games"],
            sentences=[*opening([summary], [""]), *tips(table, tallies)],
            outcomes=outcomes,
            charts=charts,
            failed=[failed_games(desk, each) for each in failures],
            idle=idle,
            fired=fired,
        )

    return played(desk, [table], asked, sum_up)


@offered
def one_game(desk: Desk, asked: Games, seed: int, vary: str | None) -> GameTold:
    table, lines = simulator(desk, asked), list[GameLine]()
    if vary is not None:
        table = read_dial(table, vary).settings[0].table
    game, why = narrated(table, seed, lambda kind, text: lines.append(GameLine(kind=kind, text=text)))
    return GameTold(
        lines=lines, trouble=game.failure and desk.trouble(game.failure), why=reason_lines(desk, why)
    )


def simulator(desk: Desk, asked: Games) -> Simulator:
    program = mended_program(desk)
    givens = Givens(program, asked["scenario"])
    for fact in (fact for fact in program.facts if fact.key in asked["given"]):
        givens.give((fact, ()), asked["given"][fact.key])
    rates = read_rates(program, (f"{name}={rate}" for name, rate in asked["events"].items()))
    return Simulator(program, None, givens.supplied, asked["turns"], rates)


def played(
    desk: Desk, tables: Sequence[Simulator], asked: Games, sum_up: Callable[[Sequence[Tally]], Result]
) -> Result:
    """What it tells on the way is of the first games, just as if fewer had been asked for."""
    total, tallies, due = asked["games"], [Tally() for _ in tables], 0.0
    desk.tell(Progress(words=f"Playing {counted(total, 'game')}", done=0, total=total))
    for batch in batches(tables, seeds_of(asked["seed"], total)):
        for tally, more in zip(tallies, batch.tallies, strict=True):
            tally.add(more)
        done = tallies[0].games
        progress = Progress(words=f"Played {done:,} of {counted(total, 'game')}", done=done, total=total)
        if done < total and (began := time.monotonic()) >= due:
            with suppress(Error):  # A few games may seem to show what all of them do not.
                progress["so_far"] = sum_up(tallies)
            due = began + (time.monotonic() - began) * PLAYING_PER_SUMMING_UP
        desk.tell(progress)
    return sum_up(tallies)


def tips(table: Simulator, tallies: Sequence[Tally]) -> list[str]:
    """What to do if most games were cut off, or if the player did nothing in them."""
    unfinished = sum(tally.outcomes[UNFINISHED] for tally in tallies)
    if not table.endings.can_finish:
        return []
    if 2 * unfinished < sum(tally.games for tally in tallies):
        return [NO_EVENTS] if events_of(table.program) and not table.events else []
    events = ", or say under “Events” how often the player’s events come" if events_of(table.program) else ""
    return [f"To see them end, allow more turns{events}."]


def failed_games(desk: Desk, failure: Failure, vary: str | None = None) -> FailedGames:
    return FailedGames(
        trouble=desk.trouble(failure.problem), games=failure.games, seed=failure.seed, vary=vary
    )


def chart_of(section: Section) -> Chart:
    bars = [bar_line(line.label, bar, line.is_part) for line in section.lines for bar in line.bars if bar]
    lines = [line.label for line in section.lines if not line.bars]
    return Chart(title=section.title, notes=section.notes, bars=bars, lines=lines)


def bar_line(label: str, bar: Bar, is_part: bool = False) -> BarLine:
    return BarLine(
        label=label,
        figure=bar.words,
        detail=bar.detail,
        share=bar.share,
        interval=[*bar.interval],
        is_part=is_part,
    )


def _firing(desk: Desk, table: Simulator, summary: Summary) -> tuple[list[Idle], list[Named]]:
    """Those that never came up are first, as they are the ones to look at."""
    idle: dict[str, list[Named]] = {IDLE_TITLES["never_came_up"]: []}
    fired = []
    for part, rule in zip(parts_that_fire(table), summary["rules"], strict=True):
        named = named_part(desk, part)
        if rule["count"]:
            share = percent(rule["games"] / summary["games"])
            fired.append(named | {"what": f"{part.what}, in {share} of games"})
        elif rule["status"] == "needs_event":
            idle.setdefault("Only in events that were not set off", []).append(named)
        else:
            idle.setdefault(idle_title([rule]), []).append(named)
    return [Idle(title=title, parts=parts) for title, parts in idle.items() if parts], fired
