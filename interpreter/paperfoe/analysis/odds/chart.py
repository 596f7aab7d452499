"""Odds as the rows of a chart, for the terminal and the studio alike."""

from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from paperfoe.analysis.odds import Odds
from paperfoe.analysis.outcomes import percent
from paperfoe.meaning.reading.wording import show

LONGEST_FRACTION = 30


class Row(NamedTuple):
    words: str
    chance: Fraction
    at_least: str
    """The chance of this number or a higher one. It is empty unless there is an average."""


class Chart(NamedTuple):
    rows: list[Row]
    notes: list[str]

    @property
    def has_short_fractions(self) -> bool:
        return all(len(str(row.chance)) <= LONGEST_FRACTION for row in self.rows)


def chart_of(odds: Odds) -> Chart:
    lines = [(outcome.words, chance) for outcome, chance in odds.outcomes]
    several = len(odds.failures) > 1
    lines += [
        (f"(failure {at})" if several else "(failure)", chance)
        for at, (_, chance) in enumerate(odds.failures, 1)
    ]
    average = odds.average if len(lines) > 2 else None
    below = accumulate((chance for _, chance in lines), initial=Fraction(0))
    rows = [
        Row(words, chance, "" if average is None else percent(1 - less))
        for (words, chance), less in zip(lines, below, strict=False)
    ]
    notes = [] if average is None else [f"Average: {show(float(average))}"]
    if odds.tail:
        notes.append("Dice that had not stopped may come to any result, and add to any of these chances.")
    return Chart(rows, notes)
