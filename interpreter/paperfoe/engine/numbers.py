"""Arithmetic that can fail, rounding, and fitting a number to its type."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NoReturn

from paperfoe.engine.words import brief
from paperfoe.files.limits import exceeded
from paperfoe.meaning.code import Fit
from paperfoe.meaning.types import ANYTHING, NONE, ListType, MaybeType, NumberType, Type
from paperfoe.meaning.values import Value
from paperfoe.problems import Place, fail

if TYPE_CHECKING:
    from paperfoe.engine.run import Run

PLACES = 9
APART = 2e-9
"""Numbers further apart than this keep their order when rounded, so the slow rounding can be left out."""


def rounded_gap(run: Run, one: float, other: float) -> float:
    run.steps -= 10
    return round(one, PLACES) - round(other, PLACES)


def too_large(place: Place) -> NoReturn:
    exceeded("number_size", place, "This number is too large")


def sized(run: Run, place: Place, number: Value) -> Value:
    return number if abs(number) <= run.limits.number_size else too_large(place)


def by_zero(place: Place) -> NoReturn:
    fail("engine.by_zero", place, words=place.words)


def power(run: Run, place: Place, base: float, exponent: float) -> Value:
    if base == 0 and exponent < 0:
        by_zero(place)
    if base < 0 and not isinstance(exponent, int):
        if not round(exponent, PLACES).is_integer():
            fail("engine.no_such_power", place, base=brief(base), exponent=brief(exponent))
        exponent = round(exponent)
    if base and exponent * math.log(abs(base)) > math.log(run.limits.number_size) + 1:
        too_large(place)
    return sized(run, place, base**exponent)


def sqrt(run: Run, place: Place, number: float) -> float:
    if number < 0 and round(number, PLACES) < 0:
        fail("engine.no_root", place, number=brief(number))
    return math.sqrt(max(number, 0))


def mod(run: Run, place: Place, number: float, divisor: float) -> Value:
    if not divisor:
        by_zero(place)
    rest = number % divisor
    return 0 if abs(rest - divisor) < APART and not rounded_gap(run, rest, divisor) else rest


def clamp(run: Run, place: Place, number: float, low: float, high: float) -> Value:
    if low > high and rounded_gap(run, low, high):
        fail("engine.clamp_backwards", place, low=brief(low), high=brief(high))
    if number < low:
        return low
    return high if number > high else number


def nearest(number: float, places: int = 0) -> Value:
    """Halves go away from zero. It is done on the digits, as 2.675 has no exact binary form."""
    if places == 0 and isinstance(number, int):
        return number
    unit = 10 ** (PLACES - max(-200, min(places, PLACES)))
    digits = (int(f"{abs(number):.{PLACES}f}".replace(".", "")) + unit // 2) // unit * unit
    signed = -digits if number < 0 else digits
    return signed // 10**PLACES if places <= 0 else signed / 10**PLACES


def round_up(number: float) -> int:
    return math.ceil(round(number, PLACES))


def round_down(number: float) -> int:
    return math.floor(round(number, PLACES))


def fit(run: Run, node: Fit, value: Value) -> Value:
    return fitted(run, value, node.type, node.what, node.place, node.clamped)


def fitted(run: Run, value: Value, type_: Type, what: str, place: Place, clamped: bool = False) -> Value:
    """`value` is of the right kind for `type_`, but may be out of range, a fraction or `none`."""
    run.spend(6, place)
    if isinstance(type_, MaybeType):
        return None if value is None else fitted(run, value, type_.item, what, place, clamped)
    if value is None and type_ not in (NONE, ANYTHING):
        fail("engine.none_in_list", place, what=what)
    if isinstance(type_, ListType):
        return run.made(tuple([fitted(run, item, type_.item, what, place, clamped) for item in value]), place)
    if not isinstance(type_, NumberType):
        return value
    number = value
    if isinstance(value, float):
        run.steps -= 6
        number = round(value, PLACES)
    if type_.low is not None and type_.high is not None and not type_.low <= number <= type_.high:
        if not clamped:
            fail("engine.out_of_range", place, what=what, wanted=str(type_), value=brief(value))
        return type_.low if number < type_.low else type_.high
    if type_.whole and number != int(number):
        fail("engine.fraction", place, what=what, value=brief(value))
    if type_.whole:
        return int(number)
    return value if type_.low is None or type_.high is None else min(max(value, type_.low), type_.high)
