"""A table's input as a line of whole-numbered positions, on which every test is a few spans."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from paperfoe.analysis.effort import NODE
from paperfoe.analysis.proofs.solver import Solution, Term, holds, number_in
from paperfoe.analysis.proofs.symbols import STEP, Bound, Symbol, Symbols, exact
from paperfoe.meaning.bodies import Test
from paperfoe.meaning.types import YES_NO
from paperfoe.meaning.values import Member, Value

Span: TypeAlias = tuple[float, float]
"""Whole numbers, both included; an open end is infinite."""
HALF = Fraction(1, 2)


class Region(NamedTuple):
    """Some of an input's values: spans in order and apart, and perhaps `none`."""

    spans: tuple[Span, ...]
    absent: bool = False


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    result: list[Span] = []
    for low, high in sorted(span for span in spans if span[0] <= span[1]):
        if result and low <= result[-1][1] + 1:
            result[-1] = (result[-1][0], max(high, result[-1][1]))
        else:
            result.append((low, high))
    return tuple(result)


class Axis:
    """Positions are whole numbers, billionths of other numbers, members' places, or codes for the rest."""

    def __init__(self, symbols: Symbols, symbol: Symbol) -> None:
        self.symbols = symbols
        self.symbol = symbol
        self.unit = STEP if symbol.ordered and not symbol.whole else Fraction(1)
        self.low: float = 0 if symbol.type is YES_NO else self._nearest(symbol.low)
        self.high: float = 1 if symbol.type is YES_NO else self._nearest(symbol.high)
        self.everything = Region(((self.low, self.high),), symbol.absent is not symbols.solver.no)
        self._conditions: dict[Region, Term] = {}

    def _nearest(self, bound: Bound) -> float:
        return bound if isinstance(bound, float) else math.floor(bound / self.unit + HALF)

    def _position(self, value: Value) -> int | Fraction:
        if isinstance(value, int) and self.unit == 1:
            return int(value)
        if isinstance(value, int | float):
            return round(exact(value), 9) / self.unit
        return value.index if isinstance(value, Member) else self.symbols.code(value)

    def region(self, test: Test | None) -> Region:
        if test is None:
            return self.everything
        self.symbols.solver.spend(NODE * (len(test.values) + len(test.intervals)))
        positions = [self._position(value) for value in test.values if value is not None]
        spans: list[Span] = [(math.ceil(position), math.floor(position)) for position in positions]
        for interval in test.intervals:
            low, high = self.low, self.high
            if interval.low is not None:
                start = self._position(interval.low)
                low = math.ceil(start) if interval.low_included else math.floor(start) + 1
            if interval.high is not None:
                end = self._position(interval.high)
                high = math.floor(end) if interval.high_included else math.ceil(end) - 1
            spans.append((low, high))
        inside = merged((max(low, self.low), min(high, self.high)) for low, high in spans)
        region = Region(inside, self.everything.absent and None in test.values)
        return self.outside([region]) if test.negated else region

    def outside(self, regions: list[Region]) -> Region:
        spans: list[Span] = []
        start = self.low
        for low, high in merged(span for region in regions for span in region.spans):
            if low > start:
                spans.append((start, low - 1))
            start = high + 1
        if start <= self.high and start != math.inf:
            spans.append((start, self.high))
        return Region(tuple(spans), self.everything.absent and not any(region.absent for region in regions))

    def condition(self, region: Region) -> Term:
        """That the input is in the region."""
        if region not in self._conditions:
            solver, absent = self.symbols.solver, self.symbol.absent
            inside = solver.all([solver.negate(absent), solver.any(map(self._in_span, region.spans))])
            self._conditions[region] = solver.any([inside, absent if region.absent else solver.no])
        return self._conditions[region]

    def _in_span(self, span: Span) -> Term:
        symbols, (low, high) = self.symbols, span
        if self.symbol.type is YES_NO:
            if low < high:
                return symbols.solver.yes
            return self.symbol.term if low else symbols.solver.negate(self.symbol.term)
        # Each end is a cut just above some position, so that neighbouring spans leave nothing between them.
        above = [symbols.solver.negate(self._up_to(low - 1))] if low > self.low else []
        return symbols.solver.all(above + ([self._up_to(high)] if high < self.high else []))

    def _up_to(self, position: float) -> Term:
        return self.symbols.below(self.symbol, (int(position) + HALF) * self.unit)

    def found(self, solution: Solution) -> Region:
        """Where a solution puts the input."""
        if holds(solution, self.symbol.absent):
            return Region((), absent=True)
        return Region(((self.position_in(solution),) * 2,))

    def position_in(self, solution: Solution) -> float:
        if self.symbol.type is YES_NO:
            return int(holds(solution, self.symbol.term))
        return self._nearest(number_in(solution, self.symbol.term))


def meet(one: Region, other: Region) -> Region:
    shared, at = list[Span](), 0
    for low, high in one.spans:
        at = bisect_left(other.spans, low, at, key=itemgetter(1))
        end = bisect_right(other.spans, high, at, key=itemgetter(0))
        shared += ((max(low, first), min(high, last)) for first, last in other.spans[at:end])
    return Region(merged(shared), one.absent and other.absent)


def is_empty(region: Region) -> bool:
    return not region.spans and not region.absent
