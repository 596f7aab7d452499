"""The few sentences with which a report opens."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.simulation.sections import figure, label_of, span
from paperfoe.analysis.simulation.summary import Summary, groups_in
from paperfoe.analysis.simulation.sweep_sections import curves
from paperfoe.problems.english import at_most, counted, listed

LONGEST_OUTCOME = 100
MOST_NAMED = 5


def opening(summaries: Sequence[Summary], names: Sequence[str]) -> Iterator[str]:
    """For one simulation, or for one and then the same with an add-on."""
    first, *others = summaries
    if first["average"]:
        yield f"The average is {figure(first['average']['value'])}."
        for other, name in zip(others, names[1:], strict=True):
            if other["average"]:
                yield f"{_capital(name)}, it is {figure(other['average']['value'])}."
    elif top := max(groups_in(first), key=lambda group: group["count"], default=None):
        share = percent(top["count"] / first["games"])
        yield f"The commonest outcome is {_quoted(label_of([top]))}, at {share} ({span(top['interval'])})."
        if len(wordings := top.get("outcomes", ())) > 1 and not others:
            usual = percent(wordings[0]["count"] / first["games"])
            yield f"Most often it reads {_quoted(wordings[0]['words'])} ({usual} of all games)."
        for other, name in zip(others, names[1:], strict=True):
            yield f"{_capital(name)}, that is {percent(_share(other, top['words']))}."
    if first["turns"] and first["turns"]["counts"]:
        length = figure(first["turns"]["average"])
        yield f"A game lasts {length} {'turn' if length == '1' else 'turns'} on average."
    yield from _warnings(summaries)
    statuses = [rule["status"] for rule in first["rules"]]
    if idle := statuses.count("never_came_up"):
        yield f"{idle:,} of the {len(statuses):,} rules, rows and cards never came up."


def sweep_opening(summary: Summary) -> Iterator[str]:
    name, sweep = summary["vary"], summary["sweep"]
    if "aim" in summary:
        yield from aim_sentences(summary["aim"], name, sweep, "--games")
    elif all(each["average"] for each in sweep):
        low, high = (pick(sweep, key=lambda each: each["average"]["value"]) for pick in (min, max))
        if low is not high:
            ends = (f"{figure(each['average']['value'])} at {name}={each['words']}" for each in (low, high))
            yield f"The average runs from {' to '.join(ends)}."
    else:
        yield from _widest_swing(summary)
    for note in summary["notes"]:
        yield f"{note['message']} {note.get('hint', '')}".strip()
    yield from _warnings(sweep)


def _widest_swing(summary: Summary) -> Iterator[str]:
    name, sweep = summary["vary"], summary["sweep"]
    shares = {curve.label: [bar.share for bar in curve.bars] for curve in curves(summary)}
    label = max(shares, key=lambda each: round(max(shares[each]) - min(shares[each]), 9), default=None)
    if label is not None and (low := min(shares[label])) < (high := max(shares[label])):
        ends = (f"{percent(end)} at {name}={sweep[shares[label].index(end)]['words']}" for end in (low, high))
        yield f"{_quoted(label)} runs from {' to '.join(ends)}."


def aim_sentences(aim: Summary, name: str, sweep: Sequence[Summary], games: str) -> Iterator[str]:
    """`games` is what the reader knows their number as."""

    def words_of(value: Any) -> str:
        return str(next(each["words"] for each in sweep if each["value"] == value))

    wanted, outcome = f"{aim['wanted'] * 100:.10g}%", _quoted(aim["outcome"])
    found = f"{name}={words_of(aim['value'])}, with {percent(aim['share'])} ({span(aim['interval'])})"
    is_flat = len(sweep) > 1 and len({each["share"] for each in aim["shares"]}) == 1
    if is_flat:
        same = f"{percent(aim['share'])} ({span(aim['interval'])})"
        lead = "is out of reach" if aim["verdict"] == "out_of_reach" else "picks no value"
        yield f"The aim of {wanted} for {outcome} {lead}: every value of {name} gives {same}."
    elif aim["verdict"] == "reached":
        yield f"Nearest to {wanted} for {outcome} is {found}."
    elif aim["verdict"] == "between":
        yield f"No value tried gives {wanted} for {outcome}. The nearest is {found}."
        for one, other in pairwise(aim["shares"]):
            crosses = (one["share"] > aim["wanted"]) != (other["share"] > aim["wanted"])
            if crosses and aim["value"] in (one["value"], other["value"]):
                ends = (f"{words_of(each['value'])} ({percent(each['share'])})" for each in (one, other))
                yield f"The aim falls between {name}={' and '.join(ends)}."
                break
    else:
        side = "less" if aim["share"] < aim["wanted"] else "more"
        yield f"{wanted} for {outcome} is out of reach: every value tried gives {side}."
        yield f"The nearest is {found}."
    if aim["as_near"] and not is_flat:
        others = listed(at_most(MOST_NAMED, [*map(words_of, aim["as_near"])]), "or")
        yield f"These games cannot tell it from {name}={others}, which may be as near."
        yield f"More {games} would narrow the intervals."
    if len(aim["counted"]) > 1:
        yield f"That counts {listed(at_most(MOST_NAMED, [*map(_quoted, aim['counted'])]))} together."
    if aim["not_counted"]:
        others = listed(at_most(MOST_NAMED, [*map(_quoted, aim["not_counted"])]), "or")
        yield f'It does not count {others}. To count those too, aim for "*{aim["outcome"].rstrip(".")}*".'


def _warnings(summaries: Sequence[Summary]) -> Iterator[str]:
    """What makes the figures say less than they seem to."""
    unit = "sample" if summaries[0]["turns"] is None else "game"
    if failures := sum(each["failures"] for each in summaries):
        yield f"{counted(failures, unit)} failed, as shown below."
    if unit == "game":
        ends = (one["count"] for each in summaries for one in each["outcomes"] if one["value"] is None)
        if unfinished := sum(ends) / sum(each["games"] for each in summaries):
            yield f"{percent(unfinished)} of the games had not finished when their turns ran out."
    for at, event in enumerate(summaries[0]["events"]):
        if event["rate"] and not any(each["events"][at]["happened"] for each in summaries):
            yield f"The event {event['name']} never happened."


def _share(summary: Summary, words: str) -> float:
    count: int = sum(group["count"] for group in groups_in(summary) if group["words"] == words)
    return count / int(summary["games"])


def _quoted(words: str) -> str:
    words = " ".join(words.split()).removesuffix(".")
    return f'"{words}"' if len(words) <= LONGEST_OUTCOME else f'"{words[:LONGEST_OUTCOME]}..."'


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
