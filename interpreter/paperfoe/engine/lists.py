"""Making lists, taking them apart, and the functions on them."""

from __future__ import annotations

import math
from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, TypeAlias

from paperfoe.engine.equality import as_key, position
from paperfoe.engine.meter import Sized
from paperfoe.engine.numbers import sized
from paperfoe.meaning.code import Index
from paperfoe.meaning.values import Member, Value
from paperfoe.problems import Place, fail

if TYPE_CHECKING:
    from paperfoe.engine.run import Run

Items: TypeAlias = tuple[Value, ...]

_written_order = attrgetter("index")


def span(run: Run, place: Place, low: int, high: int) -> Items:
    length = max(0, high - low + 1)
    run.allow_list(length, place)
    run.steps -= length // 2
    return run.made(tuple(range(low, high + 1)), place)


def join(run: Run, place: Place, left: Sized, right: Sized) -> Sized:
    (run.allow_text if isinstance(left, str) else run.allow_list)(len(left) + len(right), place)
    return run.made(left + right, place)


def item(node: Index, items: Items, at: int) -> Value:
    if not 1 <= at <= len(items):
        kind = "engine.no_such_position" if items else "engine.empty_list"
        fail(kind, node.place, words=node.items.place.words, position=at, length=len(items))
    return items[at - 1]


def part(run: Run, place: Place, items: Items, first: int, last: int) -> Items:
    return run.made(items[max(first, 1) - 1 : max(last, 0)], place)


def without(run: Run, place: Place, inexact: bool, unwanted: Value, items: Items | None) -> Items | None:
    at = position(run, place, inexact, unwanted, items) if items else None
    return run.made(items[: at - 1] + items[at:], place) if items and at else items


def total(run: Run, place: Place, numbers: Items) -> Value:
    run.spend(len(numbers) // 2, place)
    found = sum(numbers)
    # Python's own sum of fractions differs between its versions.
    return sized(run, place, found if isinstance(found, int) else math.fsum(numbers))


def average(run: Run, place: Place, numbers: Items) -> float | None:
    run.spend(len(numbers) // 2, place)
    return math.fsum(numbers) / len(numbers) if numbers else None


def least(run: Run, place: Place, items: Items) -> Value:
    return _extreme(min, run, place, items)


def most(run: Run, place: Place, items: Items) -> Value:
    return _extreme(max, run, place, items)


def _extreme(pick: Callable[..., Value], run: Run, place: Place, items: Items) -> Value:
    if not items:
        return None
    run.spend(len(items) // 2, place)
    return pick(items, key=_written_order) if isinstance(items[0], Member) else pick(items)


def any_of(run: Run, place: Place, conditions: Items) -> bool:
    run.spend(len(conditions) // 8, place)
    return any(conditions)


def all_of(run: Run, place: Place, conditions: Items) -> bool:
    run.spend(len(conditions) // 8, place)
    return all(conditions)


def first(items: Items) -> Value:
    return items[0] if items else None


def last(items: Items) -> Value:
    return items[-1] if items else None


def in_order(run: Run, place: Place, items: Items) -> Items:
    if items and isinstance(items[0], str):
        run.spend(run.weigh(items, place) * len(items).bit_length(), place)
        return run.made(tuple(sorted(items, key=lambda text: (text.casefold(), text))), place)
    run.spend(len(items) * len(items).bit_length() // 4, place)
    key = _written_order if items and isinstance(items[0], Member) else None
    return run.made(tuple(sorted(items, key=key)), place)


def backwards(run: Run, place: Place, items: Items) -> Items:
    return run.made(items[::-1], place)


def distinct(run: Run, place: Place, inexact: bool, items: Items) -> Items:
    found: dict[Value, Value] = {}
    for key, value in zip(as_key(run, place, inexact, items), items, strict=True):
        if isinstance(key, tuple):
            run.allow_key(key, place)
        found.setdefault(key, value)
    return run.made(tuple(found.values()), place)
