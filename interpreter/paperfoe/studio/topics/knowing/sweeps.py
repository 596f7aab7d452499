"""Who wins, at each value of one number or option?"""

from collections.abc import Sequence
from typing import Literal, TypedDict, cast

from paperfoe.analysis.simulation.aim import nearest, read_aim
from paperfoe.analysis.simulation.flags import as_written
from paperfoe.analysis.simulation.jobs import seeds_of
from paperfoe.analysis.simulation.opening import aim_sentences, sweep_opening
from paperfoe.analysis.simulation.sections import answered_at_random, events_set_off, figure
from paperfoe.analysis.simulation.summary import Summary, failures_of
from paperfoe.analysis.simulation.sweep import Sweep
from paperfoe.analysis.simulation.sweep_sections import FAILED, OTHERS, Curve, curves
from paperfoe.analysis.simulation.tally import Tally
from paperfoe.analysis.simulation.tuning import tunable, tuned, written_value
from paperfoe.meaning.code import Constant
from paperfoe.meaning.program import Block, Fact
from paperfoe.meaning.types import NumberType
from paperfoe.problems import Problem, fail, problem
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Spot
from paperfoe.studio.service import offered
from paperfoe.studio.topics.knowing.givens import Givens
from paperfoe.studio.topics.knowing.showing import BarLine, mended_program
from paperfoe.studio.topics.knowing.simulation import (
    Chart,
    FailedGames,
    Games,
    bar_line,
    chart_of,
    failed_games,
    played,
    simulator,
    tips,
)


class Tunable(TypedDict):
    """`now` is its value in the rules, if that is a number. What is not a number has all its values tried."""

    name: str
    kind: Literal["option", "define", "fact"]
    is_number: bool
    now: float | None
    low: float | None
    high: float | None


class SweepCurve(TypedDict):
    """One outcome, with a bar for each value."""

    label: str
    bars: list[BarLine]


class Swept(TypedDict):
    """`along` is where each of the `values` stands on the chart. `figures` are for `knowing.aim`."""

    games: int
    name: str
    values: list[str]
    along: list[float]
    sentences: list[str]
    curves: list[SweepCurve]
    outcomes: list[str]
    turns: list[str]
    charts: list[Chart]
    failed: list[FailedGames]
    figures: object


class Nearest(TypedDict):
    """`why_not` says why the `value` cannot be written into the rules. It is empty if it can."""

    value: str
    sentences: list[str]
    curve: SweepCurve
    why_not: str


class Rewritten(TypedDict):
    """The file at the `spot`, with the value in it."""

    spot: Spot
    text: str


@offered
def tunables(desk: Desk) -> list[Tunable]:
    return [*map(_tunable, tunable(mended_program(desk)))]


@offered
def sweep(desk: Desk, asked: Games, name: str, values: str | None) -> Swept:
    """`values` are such as `1 to 9 by 2`. With none, it tries every value."""
    vary = name if values is None else f"{name}={values}"
    swept = Sweep(simulator(desk, asked), vary, None, seeds_of(asked["seed"], asked["games"]))

    def sum_up(tallies: Sequence[Tally]) -> Swept:
        failures = [*map(failures_of, swept.tables, tallies)]
        summary = swept.summary(tallies, failures, asked["seed"])
        settings = summary["sweep"]
        # The hints of these notes name flags.
        notes = [{"message": note["message"]} for note in summary["notes"]]
        numbers = [each["value"] for each in settings if type(each["value"]) in (int, float)]
        drawn = curves(summary)
        return Swept(
            games=summary["games"],
            name=name,
            values=[each["words"] for each in settings],
            along=numbers or [*range(len(settings))],
            sentences=[*sweep_opening(summary | {"notes": notes}), *tips(swept.tables[0], tallies)],
            curves=[_curve(summary, each) for each in drawn],
            outcomes=[each.label for each in drawn if each.label not in (OTHERS, FAILED)],
            turns=[figure(each["turns"]["average"]) for each in settings],
            charts=[
                *map(chart_of, [*events_set_off(settings, together=True), *answered_at_random(settings)])
            ],
            failed=[
                failed_games(desk, each, f"{name}={setting['words']}")
                for setting, own in zip(settings, failures, strict=True)
                for each in own
            ],
            figures=summary,
        )

    return played(desk, swept.tables, asked, sum_up)


@offered
def aim(desk: Desk, asked: Games, figures: object, outcome: str, percent: float) -> Nearest:
    """No game is played again for it."""
    table, summary = simulator(desk, asked), cast(Summary, figures)
    name, settings = summary["vary"], summary["sweep"]
    found = nearest(read_aim(table, {outcome: percent}), table, settings)
    value = next(each["words"] for each in settings if each["value"] == found["value"])
    is_flat = len(settings) > 1 and len({each["share"] for each in found["shares"]}) == 1
    why_not = (
        problem("knowing.no_better", None, name=name)
        if is_flat
        else _why_not(desk, name, value, asked["scenario"])
    )
    return Nearest(
        value=value,
        sentences=[*aim_sentences(found, name, settings, "games")],
        curve=_curve(summary, curves(summary | {"aim": found})[0]),
        why_not=why_not.message if why_not else "",
    )


@offered
def with_value(desk: Desk, name: str, value: str) -> Rewritten:
    """It changes nothing itself."""
    program = mended_program(desk)
    written = _own_value(desk, name) or fail("knowing.not_written", None, name=name)
    place = written.place
    spot = desk.spot(place)
    assert spot
    text = tuned(program, written, value)[-1].source(spot["path"]).text
    return Rewritten(spot=spot | {"end_line": place.line, "end_column": place.column}, text=text)


def _named(desk: Desk, name: str) -> Fact | Block | None:
    return next((each for each in tunable(desk.program) if each.key == name), None)


def _own_value(desk: Desk, name: str) -> Constant | None:
    thing = _named(desk, name)
    written = thing and written_value(thing)
    return written if written and desk.pack.path_of(written.place.source) else None


def _why_not(desk: Desk, name: str, value: str, scenario: str | None) -> Problem | None:
    if (written := _own_value(desk, name)) is None:
        return problem("knowing.not_written", None, name=name)
    if (_named(desk, name), ()) in Givens(desk.program, scenario).supplied.values:
        return problem("knowing.in_scenario", None, name=name, scenario=scenario)
    return (
        problem("knowing.has_it", None, name=name, value=value)
        if as_written(written.value) == value
        else None
    )


def _tunable(thing: Fact | Block) -> Tunable:
    type_, written = thing.type if isinstance(thing, Fact) else thing.gives, written_value(thing)
    number = type_ if isinstance(type_, NumberType) else None
    return Tunable(
        name=thing.key,
        kind="define" if isinstance(thing, Block) else "option" if thing.option else "fact",
        is_number=number is not None,
        now=written.value if written and number else None,
        low=number.low if number else None,
        high=number.high if number else None,
    )


def _curve(summary: Summary, curve: Curve) -> SweepCurve:
    pairs = zip(summary["sweep"], curve.bars, strict=True)
    return SweepCurve(label=curve.label, bars=[bar_line(setting["words"], bar) for setting, bar in pairs])
