"""Fitting a value to a type that only running can check: a range, a whole number, a list with no `none`."""

from __future__ import annotations

from paperfoe.functions.context import Context
from paperfoe.functions.numbers import PLACES
from paperfoe.meaning.code import Fit
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.types import ANYTHING, NONE, ListType, MaybeType, NumberType, Type
from paperfoe.meaning.values import Value
from paperfoe.problems import Place, fail


def fit(run: Context, node: Fit, value: Value) -> Value:
    return fitted(run, value, node.type, node.what, node.place, node.clamped)


def fitted(run: Context, value: Value, type_: Type, what: str, place: Place, clamped: bool = False) -> Value:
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
