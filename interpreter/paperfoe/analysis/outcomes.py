"""A run's result in the form in which odds and simulations count it."""

import json
from fractions import Fraction
from typing import Any, NamedTuple

from paperfoe.engine.run import Result
from paperfoe.meaning.program import Block
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.values import Member, Value


class Outcome(NamedTuple):
    """Plain data, so that it is equal from one run to the next and can pass between processes."""

    written: str
    """The value as JSON."""
    words: str
    rank: float | None = None
    """Where a number, a member, yes or no stands in its natural order."""

    @property
    def value(self) -> Any:
        return json.loads(self.written)

    @property
    def number(self) -> int | float | None:
        return self.rank if self.written[0] in "-0123456789" else None


def outcome_of(block: Block, result: Result) -> Outcome:
    """For steps, the value is the list of what was said."""
    if block.gives is None:
        return Outcome(json.dumps(result.said), " / ".join(result.said) or "(nothing is said)")
    return outcome_for(result.value)


def outcome_for(value: Value) -> Outcome:
    if isinstance(value, bool):
        return Outcome(json.dumps(value), show(value), int(not value))
    if isinstance(value, int | float):
        number = _rounded(value)
        return Outcome(json.dumps(number), str(number), number)
    rounded = _rounded(plain(value))
    words = json.dumps(rounded) if type(value) is tuple and _all_numbers(rounded) else show(value)
    return Outcome(json.dumps(rounded), words, value.index if isinstance(value, Member) else None)


def in_natural_order(weights: dict[Outcome, Any]) -> list[Outcome]:
    """Numbers and members in their own order; whatever has none after them, the likeliest first."""
    return sorted(weights, key=lambda one: (one.rank is None, one.rank or 0, -weights[one], one.written))


def percent(share: float | Fraction) -> str:
    """Never 0% for what can happen, nor 100% for what may not."""
    if 0 < share < 0.00995:
        return "<0.01%" if share < 0.00005 else f"{int(share * 10_000 + 0.5) / 100:.2f}%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{int(share * 1_000 + 0.5) / 10}%"


def _rounded(value: Any) -> Any:
    """Numbers that the language takes for equal are one outcome."""
    if isinstance(value, float):
        return plain(round(value, 9))
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return {name: _rounded(item) for name, item in value.items()} if isinstance(value, dict) else value


def _all_numbers(items: list[Any]) -> bool:
    return all(type(item) in (int, float) for item in items)
