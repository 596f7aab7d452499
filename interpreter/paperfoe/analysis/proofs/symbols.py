"""Values that are not known yet, as terms for the solver.

A symbol may stand for more values than a game can reach, never for fewer. So what is impossible
for the symbols is impossible in play, while what is possible has still to be shown by a real run.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

import z3

from paperfoe.analysis.proofs.bulk import ONE_UNKNOWN, Bulk
from paperfoe.analysis.proofs.solver import TERM, Solver, Term
from paperfoe.meaning.types import (
    NUMBER,
    POINT,
    WHOLE,
    YES_NO,
    ChoiceType,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    RecordType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Member, Value

Bound: TypeAlias = Fraction | float
"""A float only when it is infinite."""

STEP = Fraction(1, 10**9)
"""The least difference that a comparison can see."""
LONGEST_LIST = 64
DEEPEST_RECORD = 3
PART = 100
"""The effort of modelling one part of an expression."""


@dataclass(frozen=True, eq=False)
class Symbol:
    """`term` is a condition, a number, a member's position, or a code that tells other values apart."""

    type: Type
    term: Term
    absent: Term
    """When it is `none`."""
    safe: Term
    """Holds whenever working it out does not fail."""
    low: Bound = -math.inf
    high: Bound = math.inf
    fine: bool = False
    """It may have more than nine decimal places."""
    free: bool = False
    """It can be anything from `low` to `high`, whatever other symbols are."""
    parts: tuple[Symbol, ...] | None = None
    """A record's fields, or a point's x and y."""
    items: tuple[tuple[Term, Symbol], ...] | None = None
    """What a list may hold, each with the condition that it does. `None` if that is not known."""
    cut: Callable[[Fraction], Term] | None = None
    """That it is below some number, said more simply than through `term`."""
    bulk: Bulk = ONE_UNKNOWN

    @cached_property
    def whole(self) -> bool:
        return bool(z3.is_int(self.term))

    @property
    def known(self) -> Fraction | None:
        return Fraction(self.low) if self.low == self.high else None

    @property
    def ordered(self) -> bool:
        return isinstance(self.type, NumberType | ChoiceType)

    @property
    def simple(self) -> bool:
        """Whether equal terms mean equal values, and the other way round."""
        return not (isinstance(self.type, RecordType | ListType) or self.type is POINT)


def exact(number: int | float) -> Fraction:
    """The number as it was written: 0.1 is a tenth."""
    return Fraction(str(number))


def part_types(type_: Type) -> list[Type] | None:
    if isinstance(type_, RecordType):
        return [field.type for field in type_.fields.values()]
    return [NUMBER, NUMBER] if type_ is POINT else None


class Symbols:
    """Makes, compares and merges the symbols of one block."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.codes: dict[Hashable, int] = {}
        """The code of each text, card or other constant met so far."""
        self.decimals: list[Term] = []
        """Every unknown that may be a fraction."""
        self.numbers: list[Term] = []
        """Every unknown number, whole or not."""
        self.pieces: list[Term] = []
        self.linked = False
        """Whether some unknown limits another, so that `free` cannot be trusted."""
        self.usual: list[Term] = []
        """What holds unless a player brings a card that the pack lacks."""
        self.wishes: list[Term] = []
        """Conditions under which what is not modelled comes out as the solver says."""
        self.vague = False
        """Whether something met so far is not followed exactly, so that what seems possible may not be."""
        self.sightings: list[tuple[Symbol, Symbol, Symbol]] = []
        """Each bearing, after the two points that it is between."""
        self._remembered: dict[Hashable, Symbol] = {}
        self._keys: dict[int, Term] = {}
        self._rounded: dict[int, Term] = {}

    def link(self, condition: Term) -> None:
        self.linked = True
        self.solver.assume(condition)

    def code(self, value: Value) -> int:
        return self.codes.setdefault(value, len(self.codes))

    def key(self, symbol: Symbol) -> Hashable:
        """Equal keys mean equal values."""
        self.solver.spend(TERM)
        for term in (symbol.term, symbol.absent):
            self._keys[term.get_id()] = term  # z3 reuses the id of a term that nobody holds.
        if symbol.parts is not None:
            return symbol.absent.get_id(), tuple(self.key(part) for part in symbol.parts)
        return symbol.absent.get_id(), symbol.term.get_id()

    def _name(self) -> int:
        self.solver.unknowns += 1
        return self.solver.unknowns

    def plain(self, type_: Type, term: Term, low: Bound = -math.inf, high: Bound = math.inf) -> Symbol:
        self.solver.spend(TERM)
        return Symbol(type_, term, self.solver.no, self.solver.yes, low, high)

    def truth(self, condition: Term) -> Symbol:
        return self.plain(YES_NO, condition)

    def number(self, value: Fraction) -> Symbol:
        bulk = Bulk.of(value)
        symbol = self.plain(NUMBER, self.solver.number(value), value, value)
        return replace(symbol, fine=bool(value % STEP), bulk=bulk)

    def unknown(self, type_: Type, depth: int = 0) -> Symbol:
        """Any value of the type."""
        context = self.solver.context
        if isinstance(type_, MaybeType):
            return replace(self.unknown(type_.item, depth), absent=z3.Bool(self._name(), context))
        if type_ is YES_NO:
            return replace(self.truth(z3.Bool(self._name(), context)), free=True)
        if isinstance(type_, NumberType):
            low = -math.inf if type_.low is None else exact(type_.low)
            high = math.inf if type_.high is None else exact(type_.high)
            return self.ranging(type_, type_.whole, low, high)
        if isinstance(type_, ChoiceType):
            return self.ranging(type_, True, Fraction(0), Fraction(len(type_.members) - 1))
        symbol = self.ranging(type_, True, -math.inf, math.inf)
        if (types := part_types(type_)) is not None and depth < DEEPEST_RECORD:
            self.solver.spend(len(types) * PART)
            return replace(symbol, parts=tuple(self.unknown(part, depth + 1) for part in types))
        return symbol

    def ranging(self, type_: Type, whole: bool, low: Bound, high: Bound) -> Symbol:
        self.solver.spend(PART)
        term = (z3.Int if whole else z3.Real)(self._name(), self.solver.context)
        if isinstance(low, Fraction):
            self.solver.assume(term >= self.solver.number(low))
        if isinstance(high, Fraction):
            self.solver.assume(term <= self.solver.number(high))
        if isinstance(type_, NumberType):
            self.numbers.append(term)
        elif isinstance(type_, PieceType):
            self.pieces.append(term)
        if not whole:
            self.decimals.append(term)
        return replace(self.plain(type_, term, low, high), free=True)

    def result_of(self, work: Hashable, inputs: Iterable[Symbol], type_: Type) -> Symbol:
        """The result of work that is not modelled: anything, but the same for the same inputs."""
        self.vague = True
        return self.once((work, type_), inputs, lambda: self.unknown(type_))

    def once(self, work: Hashable, inputs: Iterable[Symbol], make: Callable[[], Symbol]) -> Symbol:
        key = (work, *map(self.key, inputs))
        if key not in self._remembered:
            self._remembered[key] = make()
        return self._remembered[key]

    def counted(self, listed: Symbol) -> Symbol | None:
        """The length of an unknown list, if anything has depended on it."""
        return self._remembered.get(("count", self.key(listed)))

    def measured(self, a: Symbol, b: Symbol) -> Symbol | None:
        """The distance between two points, if anything has depended on it."""
        return self._remembered.get(("distance", self.key(a), self.key(b)))

    def count(self, listed: Symbol) -> Symbol:
        if listed.items is None:
            return self.once("count", [listed], lambda: self.ranging(WHOLE, True, Fraction(0), math.inf))
        solver = self.solver
        sure = sum(held is solver.yes for held, _ in listed.items)
        if sure == len(listed.items):
            return self.number(Fraction(sure))
        solver.spend(len(listed.items) * PART)
        term = z3.Sum([z3.If(held, solver.number(1), solver.number(0)) for held, _ in listed.items])
        return self.plain(WHOLE, term, Fraction(sure), Fraction(len(listed.items)))

    def constant(self, value: Value, type_: Type) -> Symbol:
        type_ = without_maybe(type_)
        if value is None:
            return replace(
                self.once(("none", type_), [], lambda: self.unknown(type_)),
                absent=self.solver.yes,
                free=False,
            )
        if isinstance(value, bool):
            return self.truth(self.solver.yes if value else self.solver.no)
        if isinstance(value, int | float):
            return self.number(exact(value))
        if isinstance(value, Member):
            return replace(self.number(Fraction(value.index)), type=value.type)
        symbol = self.plain(type_, self.solver.number(self.code(value)))
        if (types := part_types(type_)) is not None:
            return replace(symbol, parts=tuple(map(self.constant, value, types)))
        if isinstance(type_, ListType) and len(value) <= LONGEST_LIST:
            items = tuple((self.solver.yes, self.constant(item, type_.item)) for item in value)
            return replace(symbol, items=items)
        return symbol

    def listing(self, type_: Type, items: Iterable[tuple[Term, Symbol]]) -> Symbol:
        listed = tuple(items)
        symbol = self.unknown(without_maybe(type_))
        self.vague |= len(listed) > LONGEST_LIST
        return replace(symbol, free=False, items=listed if len(listed) <= LONGEST_LIST else None)

    def provided(self, symbol: Symbol, *conditions: Term) -> Symbol:
        """The same value, from work that fails unless the conditions hold."""
        safe = self.solver.all([*conditions, symbol.safe])
        return symbol if safe is symbol.safe else replace(symbol, safe=safe)

    def first_of(self, cases: Sequence[tuple[Term, Symbol]], last: Symbol, type_: Type) -> Symbol:
        """The value of the first case whose condition holds, else `last`."""
        for condition, value in reversed(cases):
            last = self.either(condition, value, last, type_)
        return last

    def either(self, condition: Term, one: Symbol, other: Symbol, type_: Type) -> Symbol:
        """`one` if the condition holds, else `other`."""
        solver, type_ = self.solver, without_maybe(type_)
        solver.spend(PART)
        if condition is solver.yes or condition is solver.no:
            return one if condition is solver.yes else other

        def pick(first: Term, second: Term) -> Term:
            return first if first is second else z3.If(condition, first, second)

        absent, safe = pick(one.absent, other.absent), pick(one.safe, other.safe)
        if one.absent is solver.yes or other.absent is solver.yes:
            return replace(other if one.absent is solver.yes else one, absent=absent, safe=safe, free=False)
        if z3.is_bool(one.term) != z3.is_bool(other.term):  # The items of an empty list have no type.
            return replace(self.unknown(type_), absent=absent, safe=safe, free=False)
        parts = items = None
        if one.parts is not None and other.parts is not None:
            triples = zip(one.parts, other.parts, part_types(type_) or [], strict=False)
            parts = tuple(self.either(condition, *triple) for triple in triples)
        if one.items is not None and other.items is not None and len(one.items + other.items) <= LONGEST_LIST:
            sides = ((condition, one.items), (solver.negate(condition), other.items))
            items = tuple((solver.all([side, held]), item) for side, some in sides for held, item in some)
        low, high = min(one.low, other.low), max(one.high, other.high)
        term, fine = pick(one.term, other.term), one.fine or other.fine
        bulk = one.bulk.either(other.bulk)
        return Symbol(type_, term, absent, safe, low, high, fine, parts=parts, items=items, bulk=bulk)

    def equal(self, left: Symbol, right: Symbol) -> Term:
        solver = self.solver
        solver.spend(PART // 2)
        both_absent = solver.all([left.absent, right.absent])
        if left.absent is solver.yes or right.absent is solver.yes:
            return both_absent
        if z3.is_bool(left.term) != z3.is_bool(right.term):
            same = self.unknown(YES_NO).term
        elif left.ordered and right.ordered:
            same = self.compare("=", left, right)
        elif left.simple and right.simple:
            same = left.term == right.term
        elif left.parts is not None and right.parts is not None and len(left.parts) == len(right.parts):
            same = solver.all(map(self.equal, left.parts, right.parts))
        elif () in (left.items, right.items):
            same = self.count(left if right.items == () else right).term == 0
        else:
            same = self.result_of("=", [left, right], YES_NO).term
        present = solver.all([solver.negate(left.absent), solver.negate(right.absent), same])
        if left.absent is solver.no or right.absent is solver.no:
            return present
        return solver.any([both_absent, present])

    def compare(self, operator: str, left: Symbol, right: Symbol) -> Term:
        """Two numbers or members, compared as the engine does: to nine decimal places."""
        self.solver.spend(PART // 2 if left.whole and right.whole else 2 * PART)
        if left.cut and right.known is not None:
            less, up_to = (left.cut(round(right.known, 9) + side * STEP / 2) for side in (-1, 1))
            if operator == "=":
                return self.solver.all([up_to, self.solver.negate(less)])
            below = less if operator in ("<", ">=") else up_to
            return below if operator in ("<", "<=") else self.solver.negate(below)
        one, other = self.rounded(left), self.rounded(right)
        if not (left.whole and right.whole):
            apart, step = one - other, self.solver.number(STEP)
            self.solver.assume(self.solver.any([apart == 0, apart >= step, apart <= -step]))
        match operator:
            case "<":
                return one < other
            case "<=":
                return one <= other
            case ">":
                return one > other
            case ">=":
                return one >= other
        return one == other

    def below(self, symbol: Symbol, bound: Fraction) -> Term:
        self.solver.spend(TERM)
        if symbol.cut:
            return symbol.cut(bound)
        return symbol.term < self.solver.number(math.ceil(bound) if symbol.whole else bound)

    def rounded(self, symbol: Symbol) -> Term:
        if not symbol.fine:
            return symbol.term
        if symbol.known is not None:
            return self.solver.number(round(symbol.known, 9))
        self.key(symbol)
        if symbol.term.get_id() not in self._rounded:
            near, half = z3.Real(self._name(), self.solver.context), self.solver.number(STEP / 2)
            self.solver.assume(near - half <= symbol.term, symbol.term < near + half)
            self._rounded[symbol.term.get_id()] = near
        return self._rounded[symbol.term.get_id()]
