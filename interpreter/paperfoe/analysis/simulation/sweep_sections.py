"""What the report of a sweep shows: a chart for each outcome, with a bar for each setting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperfoe.analysis.simulation.sections import (
    Bar,
    Line,
    Section,
    answered_at_random,
    events_set_off,
    figure,
    label_of,
    share_of,
    span,
)
from paperfoe.analysis.simulation.summary import Summary, groups_across

MOST_CHARTS = 6
OTHERS, FAILED = "(other outcomes)", "(failed)"
NOTE = "Each share has its 95% interval beside it."


class Curve(NamedTuple):
    """One outcome's share at each setting."""

    label: str
    bars: list[Bar]


def _commonest(sweep: Sequence[Summary]) -> list[str]:
    """Every outcome's words."""
    totals = Counter[str]()
    for groups in groups_across(sweep):
        for group in groups:
            totals[group["words"]] += group["count"]
    return [words for words, _ in totals.most_common()]


def curves(summary: Summary) -> list[Curve]:
    """The aim's comes first. Results that are numbers have their average instead."""
    sweep, games = summary["sweep"], summary["games"]
    by_words = [{group["words"]: group for group in groups} for groups in groups_across(sweep)]
    every, found = [] if all(each["average"] for each in sweep) else _commonest(sweep), []
    for words in every[:MOST_CHARTS]:
        label = label_of([each[words] for each in by_words if words in each])
        counts = [each[words]["count"] if words in each else 0 for each in by_words]
        found.append(Curve(label, [share_of(count, games) for count in counts]))
    if rare := every[MOST_CHARTS:]:
        counts = [sum(each[words]["count"] for words in rare if words in each) for each in by_words]
        found.append(Curve(OTHERS, [share_of(count, games) for count in counts]))
    if summary["failures"]:
        found.append(Curve(FAILED, [share_of(each["failures"], games) for each in sweep]))
    if aim := summary.get("aim"):
        bars = [Bar(each["share"], span(each["interval"]), each["interval"]) for each in aim["shares"]]
        counted = (each for words, each in zip(every, found, strict=False) if [words] == aim["counted"])
        named = (each for each in found if aim["outcome"].casefold() in each.label.casefold())
        own = next((each for each in (*counted, *named) if each.bars == bars), Curve(aim["outcome"], bars))
        found = [own, *(each for each in found if each is not own)]
    return found


def sweep_sections(summary: Summary) -> Iterator[Section]:
    sweep, aim = summary["sweep"], summary.get("aim")
    labels = [f"{summary['vary']}={each['words']}" for each in sweep]
    for at, curve in enumerate(curves(summary)):
        lines = [Line(label, [bar]) for label, bar in zip(labels, curve.bars, strict=True)]
        if aim and not at and len({bar.share for bar in curve.bars}) > 1:
            best = [each["value"] for each in sweep].index(aim["value"])
            lines[best] = lines[best]._replace(remark=f"nearest to {aim['wanted'] * 100:.10g}%")
        yield Section(curve.label, [] if at else [NOTE], lines, full=1, colour=at)
    if all(each["average"] for each in sweep):
        averages = [each["average"] for each in sweep]
        details = [" to ".join(map(figure, each["interval"])) for each in averages]
        yield _figures("Average", labels, [each["value"] for each in averages], details)
    if sweep[0]["turns"]:
        turns = [each["turns"] for each in sweep]
        details = [f"{each['most']:,} at most" for each in turns]
        yield _figures("Turns per game, on average", labels, [each["average"] for each in turns], details)
    yield from events_set_off(sweep, together=True)
    yield from answered_at_random(sweep)


def _figures(title: str, labels: Sequence[str], numbers: Sequence[float], details: Sequence[str]) -> Section:
    """Where some are below zero, the bars grow from the lowest."""
    if len(set(numbers)) == 1:
        return Section(title, [f"{figure(numbers[0])}, for every value"], [])
    floor, rows = min(0, *numbers), zip(labels, numbers, details, strict=True)
    lines = [Line(label, [Bar(number - floor, detail, (), figure(number))]) for label, number, detail in rows]
    return Section(title, [], lines, colour=None)
