"""Arithmetic on symbols, kept linear wherever a range is small enough to go through case by case."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

import z3

from paperfoe.analysis.proofs.bulk import LARGEST, Bulk
from paperfoe.analysis.proofs.solver import Product, Term
from paperfoe.analysis.proofs.symbols import PART, STEP, Bound, Symbol, Symbols
from paperfoe.meaning.types import NUMBER

MOST_CASES = 40
HIGHEST_POWER = 4


def number(symbols: Symbols, term: Term, ends: Sequence[Bound], fine: bool, bulk: Bulk) -> Symbol:
    symbols.solver.spend(PART)
    low, high = min(ends), max(ends)
    if low == high:
        return symbols.number(Fraction(low))
    # Wider bounds are always true, and keep repeated squaring from filling memory.
    low = -math.inf if _unwieldy(low) else low
    high = math.inf if _unwieldy(high) else high
    return replace(symbols.plain(NUMBER, term, low, high), fine=fine, bulk=bulk)


def _unwieldy(bound: Bound) -> bool:
    return isinstance(bound, Fraction) and max(abs(bound.numerator), bound.denominator) > LARGEST


def add(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol:
    ends = [left.low + right.low, left.high + right.high]
    return number(symbols, left.term + right.term, ends, left.fine or right.fine, left.bulk.plus(right.bulk))


def subtract(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol:
    ends = [left.low - right.high, left.high - right.low]
    return number(symbols, left.term - right.term, ends, left.fine or right.fine, left.bulk.plus(right.bulk))


def multiply(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol:
    if _cases(left) < _cases(right):
        left, right = right, left
    ends = [a * b if a and b else Fraction(0) for a in (left.low, left.high) for b in (right.low, right.high)]
    term = _by_cases(symbols, right, lambda factor: left.term * factor)
    fine = left.fine or right.fine or not (left.whole or right.whole)
    return _noted(symbols, number(symbols, term, ends, fine, left.bulk.times(_as_factor(right))), right)


def divide(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol:
    if right.known:
        return multiply(symbols, left, symbols.number(1 / right.known))
    top = z3.ToReal(left.term) if left.whole else left.term
    term = _by_cases(symbols, right, lambda bottom: top / bottom)

    def cut(bound: Fraction) -> Term:
        """Multiplied out, a ratio's comparison with a number is linear."""
        scaled = right.term * symbols.solver.number(bound)
        return z3.If(right.term > 0, top < scaled, top > scaled)

    ends: list[Bound] = [Fraction(0) if min(left.low, right.low) >= 0 else -math.inf, math.inf]
    ratio = _noted(symbols, number(symbols, term, ends, True, left.bulk.over(_as_factor(right))), right)
    return symbols.provided(replace(ratio, cut=cut), right.term != 0)


def power(symbols: Symbols, base: Symbol, exponent: Symbol) -> Symbol | None:
    if (
        base.known
        and base.known % 1 == 0
        and exponent.whole
        and 0 <= exponent.low < exponent.high <= MOST_CASES
    ):
        each = range(int(exponent.low), int(exponent.high) + 1)
        cases = [(exponent.term == times, symbols.number(base.known**times)) for times in each]
        return symbols.first_of(cases[:-1], cases[-1][1], NUMBER)
    if exponent.known not in range(HIGHEST_POWER + 1):
        return None
    result = base if exponent.low else symbols.number(Fraction(1))
    for _ in range(1, int(exponent.low)):
        result = multiply(symbols, result, base)
    return result


def remainder(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol | None:
    if not (left.whole and right.whole and right.low >= 1):
        return None
    term = _by_cases(symbols, right, lambda divisor: left.term % divisor)
    bulk = left.bulk.over(_as_factor(right))
    return _noted(symbols, number(symbols, term, [Fraction(0), right.high - 1], False, bulk), right)


def _noted(symbols: Symbols, result: Symbol, factor: Symbol) -> Symbol:
    if _as_factor(factor).degree and result.known is None:
        symbols.solver.products[symbols.key(result)] = Product(factor.term, result.bulk.degree - 1)
    return result


def _as_factor(symbol: Symbol) -> Bulk:
    """Case by case, it is a constant."""
    by_cases = 0 < _cases(symbol) <= MOST_CASES
    return Bulk.of(Fraction(max(-symbol.low, symbol.high))) if by_cases else symbol.bulk


def _cases(symbol: Symbol) -> Bound:
    if symbol.known is not None:
        return 0
    return symbol.high - symbol.low if symbol.whole else math.inf


def _by_cases(symbols: Symbols, operand: Symbol, work: Callable[[Term], Term]) -> Term:
    if not 0 < _cases(operand) <= MOST_CASES:
        return work(operand.term)
    symbols.solver.spend(int(_cases(operand)) * 2 * PART)
    term = work(symbols.solver.number(int(operand.high)))
    for value in range(int(operand.low), int(operand.high)):
        term = z3.If(operand.term == value, work(symbols.solver.number(value)), term)
    return term


def least(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol:
    merged = symbols.either(left.term <= right.term, left, right, left.type)
    return _within(symbols, merged, merged.low, min(left.high, right.high))


def greatest(symbols: Symbols, left: Symbol, right: Symbol) -> Symbol:
    merged = symbols.either(left.term >= right.term, left, right, left.type)
    return _within(symbols, merged, max(left.low, right.low), merged.high)


def _within(symbols: Symbols, symbol: Symbol, low: Bound, high: Bound) -> Symbol:
    return replace(number(symbols, symbol.term, [low, high], symbol.fine, symbol.bulk), type=symbol.type)


def negative(symbols: Symbols, value: Symbol) -> Symbol:
    return subtract(symbols, symbols.number(Fraction(0)), value)


def size(symbols: Symbols, value: Symbol) -> Symbol:
    larger = greatest(symbols, value, negative(symbols, value))
    return _within(symbols, larger, max(larger.low, Fraction(0)), larger.high)


def round_down(symbols: Symbols, value: Symbol) -> Symbol:
    if value.whole:
        return value
    ends = [
        end if math.isinf(end) else Fraction(math.floor(end + STEP / 2)) for end in (value.low, value.high)
    ]
    whole = number(symbols, z3.ToInt(value.term + symbols.solver.number(STEP / 2)), ends, False, value.bulk)
    return replace(whole, cut=lambda bound: symbols.below(value, math.ceil(bound) - STEP / 2))


def round_up(symbols: Symbols, value: Symbol) -> Symbol:
    return negative(symbols, round_down(symbols, negative(symbols, value)))


def round_nearest(symbols: Symbols, value: Symbol) -> Symbol:
    half = symbols.number(Fraction(1, 2))
    up, down = (
        round_down(symbols, add(symbols, value, half)),
        round_up(symbols, subtract(symbols, value, half)),
    )
    return symbols.either(value.term >= 0, up, down, NUMBER)


def clamp(symbols: Symbols, value: Symbol, low: Symbol, high: Symbol) -> Symbol | None:
    return greatest(symbols, low, least(symbols, value, high)) if low.high <= high.low else None
