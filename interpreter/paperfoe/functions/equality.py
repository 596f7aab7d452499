"""When two values are the same: their numbers agree to nine decimal places."""

from __future__ import annotations

from paperfoe.functions.context import Context
from paperfoe.functions.numbers import APART, PLACES
from paperfoe.meaning.values import Value
from paperfoe.problems import Place

STEPS_TO_ROUND = 12


def same(one: Value, other: Value) -> bool:
    if one == other:
        return True
    if isinstance(one, tuple):
        return isinstance(other, tuple) and len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, (int, float)) and isinstance(other, (int, float)):
        return abs(one - other) < APART and round(one, PLACES) == round(other, PLACES)
    return False


def settled(value: Value) -> Value:
    """The value with its numbers rounded, so that those that are `same` can be found in a dictionary."""
    if isinstance(value, float):
        return round(value, PLACES)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(settled, value))
    return value


def equal(run: Context, place: Place, inexact: bool, one: Value, other: Value) -> bool:
    weight = run.weigh(one, place)
    run.spend(4 + (weight * STEPS_TO_ROUND if inexact else weight // 64), place)
    return same(one, other) if inexact else bool(one == other)


def as_key(run: Context, place: Place, inexact: bool, value: Value) -> Value:
    weight = run.weigh(value, place)
    run.spend(4 + (weight * STEPS_TO_ROUND if inexact else weight // 16), place)
    return settled(value) if inexact else value
