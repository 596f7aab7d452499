"""What a report shows, for the terminal and the HTML page alike. Several summaries stand side by side."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple, get_args

from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.simulation.playing import Fate
from paperfoe.analysis.simulation.summary import Summary, groups_in, interval
from paperfoe.problems.english import counted, listed

MOST_BARS = 40
MOST_WORDINGS = 5
"""How many of the ways in which one `finish` was worded are shown under it."""
BINS = 20
IDLE_TITLES = {
    "never_came_up": "Never came up",
    "needs_event": "Only in events, which --event can set off",
    "before_the_game": "Fired only for starting values",
}


class Bar(NamedTuple):
    share: float
    detail: str
    interval: Sequence[float] = ()
    figure: str = ""
    """If it is no share, but a number."""

    @property
    def words(self) -> str:
        return self.figure or percent(self.share)


class Line(NamedTuple):
    label: str
    bars: Sequence[Bar | None] = ()
    """One for each summary that has such a line."""
    where: str = ""
    remark: str = ""
    is_part: bool = False
    """Whether it is some of the games of a line above it."""


class Section(NamedTuple):
    title: str
    notes: list[str]
    lines: list[Line]
    full: float = 0
    """The share that a bar of full length stands for, if that is not the largest."""
    colour: int | None = 0
    """The first bar's."""
    folded: bool = False
    """Whether its lines are of so little interest that a reader has to ask for them."""

    @property
    def longest(self) -> float:
        ends = (max([bar.share, *bar.interval]) for line in self.lines for bar in line.bars if bar)
        return self.full or max(ends, default=0) or 1


def sections(summaries: Sequence[Summary], changed: int) -> Iterator[Section]:
    """`changed` is how many games ended differently in the second summary."""
    yield from course_sections(summaries, changed)
    yield from _firing(summaries, _unit(summaries))


def _unit(summaries: Sequence[Summary]) -> str:
    return "samples" if summaries[0]["turns"] is None else "games"


def course_sections(summaries: Sequence[Summary], changed: int) -> Iterator[Section]:
    """All but which rules fired. The outcomes come first."""
    unit = _unit(summaries)
    averages = [each["average"] for each in summaries]
    notes = [f"Average: {_across(map(_average, averages))}"] if any(averages) else []
    if len(summaries) > 1:
        notes.append(f"On the same seeds, {changed:,} of {summaries[0]['games']:,} {unit} ended differently.")
    yield Section("Outcomes, with 95% intervals", notes, _outcomes(summaries))
    if unit == "games":
        yield _spread("Turns per game", [each["turns"] for each in summaries])
    yield _spread("Questions per turn", [each["questions_per_turn"] for each in summaries])
    yield from events_set_off(summaries)
    yield from answered_at_random(summaries)


def answered_at_random(summaries: Sequence[Summary]) -> Iterator[Section]:
    guessed = dict.fromkeys(
        f"{one['name']}: {one['type']}" for each in summaries for one in each["answered_at_random"]
    )
    if guessed:
        yield Section("Answered at random, since nobody supplied them", [], [*map(Line, guessed)])


def events_set_off(summaries: Sequence[Summary], *, together: bool = False) -> Iterator[Section]:
    def fates(events: Sequence[Summary]) -> str:
        happened, refused, skipped = (sum(each[key] for each in events) for key in get_args(Fate))
        words = f"happened {counted(happened, 'time')}, refused {counted(refused, 'time')}"
        return words + (f", skipped {counted(skipped, 'time')} for want of a piece" if skipped else "")

    lines = [
        Line(
            f"{events[0]['name']}, {events[0]['rate']:,} in 100 turns: "
            + (fates(events) if together else "; against ".join(fates([each]) for each in events))
        )
        for events in zip(*(each["events"] for each in summaries), strict=True)
    ]
    if lines:
        yield Section("Events, in all the games together", [], lines)


def _across(figures: Iterable[str]) -> str:
    return ", against ".join(figures)


def figure(number: float) -> str:
    return (
        f"{number:,.2f}".rstrip("0").removesuffix(".") if abs(number) >= 1 or not number else f"{number:.3g}"
    )


def _average(average: Summary | None) -> str:
    if average is None:
        return "none"
    low, high = average["interval"]
    return f"{figure(average['value'])} ({figure(low)} to {figure(high)})"


def span(ends: Sequence[float]) -> str:
    return " to ".join(map(percent, ends))


def label_of(groups: Sequence[Summary]) -> str:
    """For one outcome in several summaries. A `finish` that always came out the same shows those words."""
    seen = {one["words"] for group in groups for one in group.get("outcomes", ())}
    return str(seen.pop() if len(seen) == 1 else groups[0]["words"])


def share_of(count: int, games: int) -> Bar:
    ends = interval(count, games)
    return Bar(count / max(1, games), span(ends), ends)


def _outcomes(summaries: Sequence[Summary]) -> list[Line]:
    groups = [groups_in(each) for each in summaries]
    counts = _side_by_side(groups)
    for tally, own, summary in zip(counts, groups, summaries, strict=True):
        kept = sum(group["count"] for group in own)
        tally[math.inf, "(other outcomes)"] += summary["games"] - summary["failures"] - kept
        tally[math.inf, "(failed)"] += summary["failures"]
    keys = dict.fromkeys(key for tally in counts for key in tally if tally[key])
    by_words = [{group["words"]: group for group in own} for own in groups]
    games, lines = summaries[0]["games"], []
    for key in sorted(keys, key=lambda key: key[0]):
        same = [each.get(key[1], {"words": key[1]}) for each in by_words]
        lines.append(Line(label_of(same), [share_of(tally[key], games) for tally in counts]))
        lines += _wordings(same, games)
    return lines


def _wordings(groups: Sequence[Summary], games: int) -> Iterator[Line]:
    """The commonest, where one `finish` came out in different words."""
    counts = [Counter({one["words"]: one["count"] for one in each.get("outcomes", ())}) for each in groups]
    every = sum(counts, Counter[str]())
    if len(every) > 1:
        shown = [words for words, _ in every.most_common(MOST_WORDINGS + (len(every) == MOST_WORDINGS + 1))]
        for words in shown:
            yield Line(words, [share_of(tally[words], games) for tally in counts], is_part=True)
        if len(every) > len(shown):
            totals = zip((each.get("count", 0) for each in groups), counts, strict=True)
            rest = [share_of(total - sum(tally[words] for words in shown), games) for total, tally in totals]
            yield Line(f"({len(every) - len(shown):,} other wordings)", rest, is_part=True)


def _side_by_side(lists: Sequence[Sequence[Summary]]) -> list[Counter[tuple[float, str]]]:
    """Counts by rank and words. Many numbers go into ranges; of many others the rarest go together."""
    every = [one for each in lists for one in each]
    numbers = {one["value"] for one in every if type(one.get("value")) in (int, float)}
    width = _bin_width(max(numbers) - min(numbers)) if len(numbers) > MOST_BARS else 0
    whole = all(isinstance(number, int) for number in numbers)
    common = Counter[str]()
    for one in every:
        common[one.get("words", "")] += one["count"] * (type(one.get("value")) not in (int, float))
    kept = dict(common.most_common(MOST_BARS))

    def key(one: Summary) -> tuple[float, str]:
        value: Any = one.get("value")
        if type(value) not in (int, float):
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
    note = _across(f"{figure(each['average'])} on average, {each['most']:,} at most" for each in spreads)
    counts = _side_by_side([each["counts"] for each in spreads])
    keys = sorted({key for tally in counts for key in tally})
    lines = [Line(key[1], [Bar(tally[key] / max(1, tally.total()), "") for tally in counts]) for key in keys]
    return Section(title, [note], lines if len(lines) > 1 else [])


def _firing(summaries: Sequence[Summary], unit: str) -> Iterator[Section]:
    by_place: dict[tuple[Any, ...], list[Summary | None]] = {}
    for at, summary in enumerate(summaries):
        for rule in summary["rules"]:
            key = rule["file"], rule["line"], rule["what"], rule["words"]
            by_place.setdefault(key, [None] * len(summaries))[at] = rule
    games, fired = max(1, summaries[0]["games"]), []
    idle: dict[str, list[Line]] = {title: [] for title in IDLE_TITLES.values()}
    for (file, number, what, words), rules in by_place.items():
        line, present = (
            Line(f"{what}: {words}", (), f"{PurePath(file).name}:{number}"),
            [*filter(None, rules)],
        )
        if any(rule["count"] for rule in present):
            bars = [
                Bar(rule["games"] / games, counted(rule["count"], "time")) if rule else None for rule in rules
            ]
            fired.append(line._replace(bars=bars))
        else:
            idle.setdefault(idle_title(present), []).append(line)
    if fired:
        yield Section(f"Rules, rows and cards, by the share of {unit} in which they fired", [], fired)
    for title, lines in idle.items():
        if lines:
            yield Section(title, [], lines, folded=title != IDLE_TITLES["never_came_up"])


def idle_title(rules: Sequence[Summary]) -> str:
    """A rule is only ruled out if it is so in each summary."""
    statuses = {rule["status"] for rule in rules}
    title = next((title for status, title in IDLE_TITLES.items() if status in statuses), None)
    return title or f"Ruled out, since {listed(rules[0]['ruled_out_by'])}"
