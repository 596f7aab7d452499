"""What a report shows, for the terminal and the HTML page alike. Several summaries stand side by side."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple, TypeAlias

from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.simulation.summary import interval
from paperfoe.problems.english import counted

Summary: TypeAlias = dict[str, Any]

MOST_BARS = 40
BINS = 20


class Bar(NamedTuple):
    share: float
    detail: str
    interval: Sequence[float] = ()


class Line(NamedTuple):
    label: str
    bars: Sequence[Bar | None] = ()
    """One for each summary that has such a line."""
    where: str = ""


class Section(NamedTuple):
    title: str
    notes: list[str]
    lines: list[Line]

    @property
    def longest(self) -> float:
        """The share that a bar of full length stands for."""
        ends = (max([bar.share, *bar.interval]) for line in self.lines for bar in line.bars if bar)
        return max(ends, default=0) or 1


def sections(summaries: Sequence[Summary], changed: int) -> Iterator[Section]:
    """`changed` is how many games ended differently in the second summary."""
    unit = "samples" if summaries[0]["turns"] is None else "games"
    averages = [each["average"] for each in summaries]
    notes = [f"Average: {_across(map(_average, averages))}"] if any(averages) else []
    if len(summaries) > 1:
        notes.append(f"On the same seeds, {changed:,} of {summaries[0]['games']:,} {unit} ended differently.")
    yield Section("Outcomes, with 95% intervals", notes, _outcomes(summaries))
    if unit == "games":
        yield _spread("Turns per game", [each["turns"] for each in summaries])
    yield _spread("Questions per turn", [each["questions_per_turn"] for each in summaries])
    guessed = dict.fromkeys(
        f"{one['name']}: {one['type']}" for each in summaries for one in each["answered_at_random"]
    )
    if guessed:
        yield Section(
            "Answered at random, since nobody supplied them", [], [Line(words) for words in guessed]
        )
    yield from _firing(summaries, unit)


def _across(figures: Iterable[str]) -> str:
    return ", against ".join(figures)


def _figure(number: float) -> str:
    return (
        f"{number:,.2f}".rstrip("0").removesuffix(".") if abs(number) >= 1 or not number else f"{number:.3g}"
    )


def _average(average: Summary | None) -> str:
    if average is None:
        return "none"
    low, high = average["interval"]
    return f"{_figure(average['value'])} ({_figure(low)} to {_figure(high)})"


def _share(count: int, games: int) -> Bar:
    low, high = interval(count, games)
    return Bar(count / max(1, games), f"{percent(low)} to {percent(high)}", (low, high))


def _outcomes(summaries: Sequence[Summary]) -> list[Line]:
    counts = _side_by_side([each["outcomes"] for each in summaries])
    for tally, summary in zip(counts, summaries, strict=True):
        tally[math.inf, "(other outcomes)"] += summary["other_outcomes"]
        tally[math.inf, "(failed)"] += summary["failures"]
    keys = [
        key
        for key in dict.fromkeys(key for tally in counts for key in tally)
        if any(tally[key] for tally in counts)
    ]
    return [
        Line(
            key[1],
            [_share(tally[key], summary["games"]) for tally, summary in zip(counts, summaries, strict=True)],
        )
        for key in sorted(keys, key=lambda key: key[0])
    ]


def _side_by_side(lists: Sequence[Sequence[Summary]]) -> list[Counter[tuple[float, str]]]:
    """Counts by rank and words. Many numbers go into ranges; of many others the rarest go together."""
    every = [one for each in lists for one in each]
    numbers = {one["value"] for one in every if type(one["value"]) in (int, float)}
    width = _bin_width(max(numbers) - min(numbers)) if len(numbers) > MOST_BARS else 0
    whole = all(isinstance(number, int) for number in numbers)
    common = Counter[str]()
    for one in every:
        common[one.get("words", "")] += one["count"] * (type(one["value"]) not in (int, float))
    kept = dict(common.most_common(MOST_BARS))

    def key(one: Summary) -> tuple[float, str]:
        if type(value := one["value"]) not in (int, float):
            return math.inf, one["words"] if one["words"] in kept else "(other outcomes)"
        if not width:
            return value, str(value)
        low = math.floor(value / width) * width
        return low, f"{low} to {low + width - 1}" if whole else f"{low:.10g} to under {low + width:.10g}"

    counts = [Counter[tuple[float, str]]() for _ in lists]
    for tally, each in zip(counts, lists, strict=True):
        for one in each:
            tally[key(one)] += one["count"]
    return counts


def _bin_width(reach: float) -> float:
    """A round one."""
    power: float = 10 ** math.floor(math.log10(reach / BINS))
    return next(power * times for times in (1, 2, 5, 10) if power * times * BINS >= reach)


def _spread(title: str, spreads: Sequence[Summary]) -> Section:
    note = _across(f"{_figure(each['average'])} on average, {each['most']:,} at most" for each in spreads)
    counts = _side_by_side([each["counts"] for each in spreads])
    keys = sorted({key for tally in counts for key in tally})
    lines = [Line(key[1], [Bar(tally[key] / max(1, tally.total()), "") for tally in counts]) for key in keys]
    return Section(title, [note], lines if len(lines) > 1 else [])


def _firing(summaries: Sequence[Summary], unit: str) -> Iterator[Section]:
    by_place: dict[tuple[Any, ...], list[Bar | None]] = {}
    for at, summary in enumerate(summaries):
        for rule in summary["rules"]:
            bars = by_place.setdefault(
                (rule["file"], rule["line"], rule["what"], rule["words"]), [None] * len(summaries)
            )
            times = counted(rule["count"], "time")
            bars[at] = Bar(rule["games"] / max(1, summary["games"]), times)
    lines = [
        Line(f"{what}: {words}", bars, f"{PurePath(file).name}:{line}")
        for (file, line, what, words), bars in by_place.items()
    ]
    fired, never = list[Line](), list[Line]()
    for line in lines:
        (fired if any(bar and bar.share for bar in line.bars) else never).append(line)
    if fired:
        yield Section(f"Rules, rows and cards, by the share of {unit} in which they fired", [], fired)
    if never:
        yield Section("Never fired", [], [line._replace(bars=()) for line in never])
