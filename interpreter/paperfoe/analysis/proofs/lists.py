"""Lists as symbols. Of a short one that the rules spell out each item is followed; of others, the length."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from paperfoe.analysis.effects import Effect
from paperfoe.analysis.proofs import numbers
from paperfoe.analysis.proofs.solver import Term
from paperfoe.analysis.proofs.symbols import LONGEST_LIST, Symbol, Symbols, exact
from paperfoe.meaning import code
from paperfoe.meaning.bodies import Choose, Narrow
from paperfoe.meaning.types import WHOLE, YES_NO, ListType, MaybeType, NumberType, Type, without_maybe

if TYPE_CHECKING:
    from paperfoe.analysis.proofs.model import Model, Scope


class _NotSpeltOut(Exception):
    pass


def applied(symbols: Symbols, expression: code.Expression, values: Sequence[Symbol]) -> Symbol | None:
    solver, type_ = symbols.solver, expression.type
    match expression, values:
        case code.MakeList(), _:
            return symbols.listing(type_, ((solver.yes, value) for value in values))
        case code.Join(), [Symbol(items=tuple(left)), Symbol(items=tuple(right))]:
            return symbols.listing(type_, left + right)
        case code.Contains(), [value, Symbol(items=tuple(items))]:
            return symbols.truth(
                solver.any(solver.all([held, symbols.equal(value, item)]) for held, item in items)
            )
        case code.Index(), [listed, position] if listed.items:
            return item_at(symbols, listed, position, type_)
        case code.Span(), [low, high] if high.high - low.low < LONGEST_LIST:
            each = range(int(low.low), int(high.high) + 1)
            inside = [
                solver.yes if low.high <= n <= high.low else solver.all([low.term <= n, high.term >= n])
                for n in each
            ]
            return symbols.listing(
                type_, zip(inside, (symbols.number(Fraction(n)) for n in each), strict=True)
            )
    return None


def _positions(symbols: Symbols, listed: Symbol) -> Iterator[tuple[Term, Symbol, Symbol]]:
    """Each item with the condition that it is there, and its position if so."""
    items = listed.items or ()
    for at, (held, item) in enumerate(items, 1):
        yield held, item, symbols.count(replace(listed, items=items[:at]))


def item_at(symbols: Symbols, listed: Symbol, position: Symbol, type_: Type) -> Symbol:
    solver = symbols.solver
    cases = [
        (solver.all([held, position.term == at.term]), item) for held, item, at in _positions(symbols, listed)
    ]
    value = symbols.first_of(cases[:-1], cases[-1][1], type_)
    return symbols.provided(value, solver.any(found for found, _ in cases))


def summed_up(symbols: Symbols, call: code.Function, arguments: Sequence[Symbol]) -> Symbol | None:
    """A function of a list."""
    solver, listed = symbols.solver, arguments[-1]
    if call.name == "count":
        return symbols.count(listed)
    if listed.items is None:
        return _of_unknown_list(symbols, call, arguments)
    items, nothing = listed.items, symbols.constant(None, call.type)
    match call.name:
        case "any":
            return symbols.truth(solver.any(solver.all([held, item.term]) for held, item in items))
        case "all":
            return symbols.truth(solver.all(solver.implies(held, item.term) for held, item in items))
        case "sum":
            return total(symbols, items)
        case "average" if (count := symbols.count(listed)).known:
            return numbers.divide(symbols, total(symbols, items), count)
        case "first" | "last":
            return symbols.first_of(items if call.name == "first" else items[::-1], nothing, call.type)
        case "reversed":
            return symbols.listing(call.type, items[::-1])
        case "position":
            found = _positions(symbols, listed)
            cases = [(solver.all([held, symbols.equal(arguments[0], item)]), at) for held, item, at in found]
            return symbols.first_of(cases, nothing, call.type)
        case "min" | "max":
            best, better = nothing, numbers.least if call.name == "min" else numbers.greatest
            for held, item in items:
                new = symbols.either(
                    best.absent, item, better(symbols, replace(best, absent=solver.no), item), item.type
                )
                best = symbols.either(held, new, best, item.type)
            return best
    return None


def total(symbols: Symbols, items: Sequence[tuple[Term, Symbol]]) -> Symbol:
    result = zero = symbols.number(Fraction(0))
    for held, item in items:
        result = numbers.add(symbols, result, symbols.either(held, item, zero, item.type))
    return result


def _of_unknown_list(symbols: Symbols, call: code.Function, arguments: Sequence[Symbol]) -> Symbol | None:
    listed = arguments[-1]
    if not isinstance(listed.type, ListType) or isinstance(item := listed.type.item, MaybeType):
        return None
    count = symbols.count(listed).term
    if call.name in ("first", "last", "min", "max", "average"):
        type_ = (
            replace(item, whole=False) if call.name == "average" and isinstance(item, NumberType) else item
        )
        return replace(symbols.result_of(call.name, arguments, type_), absent=count == 0, free=False)
    keeps_items = call.name in ("sorted", "reversed", "distinct")
    result = symbols.result_of(call.name, arguments, listed.type if keeps_items else call.type)
    if call.name in ("any", "all"):
        symbols.link(symbols.solver.implies(count == 0, result.term == (call.name == "all")))
    elif call.name == "sum":
        symbols.link(symbols.solver.implies(count == 0, result.term == 0))
        if isinstance(item, NumberType) and item.low is not None and item.high is not None:
            low, high = (count * symbols.solver.number(exact(end)) for end in (item.low, item.high))
            symbols.link(symbols.solver.all([result.term >= low, result.term <= high]))
    elif call.name == "position":
        symbols.link(result.term >= 1)
    return result


def built(model: Model, comprehension: code.Comprehension, scope: Scope) -> Symbol | None:
    """Whether a part is safe is left open, since `any` and `all` may never reach it."""
    solver, items = model.solver, []

    def gather(clauses: Sequence[code.Each], inner: Scope, held: Term) -> None:
        with model.only_if(held):
            part = model.value(clauses[0].source if clauses else comprehension.item, inner)
        if not clauses:
            items.append((held, replace(part, safe=solver.yes)))
        elif part.items is None or len(items) > LONGEST_LIST:
            raise _NotSpeltOut
        for there, item in (part.items or ()) if clauses else ():
            deeper, kept = inner | {clauses[0].variable: item}, solver.all([held, there])
            if clauses[0].condition:
                with model.only_if(kept):
                    kept = solver.all([kept, model.value(clauses[0].condition, deeper).term])
            gather(clauses[1:], deeper, kept)

    try:
        gather(comprehension.clauses, scope, solver.yes)
    except _NotSpeltOut:
        return None
    return model.symbols.listing(comprehension.type, items)


def sized(model: Model, comprehension: code.Comprehension, scope: Scope, result: Symbol) -> Symbol:
    """A list made from another is no longer than it."""
    each, *others = comprehension.clauses
    if not others and _is_steady(model, comprehension, each.source):
        made, source = (model.symbols.count(one).term for one in (result, model.value(each.source, scope)))
        model.symbols.link(made <= source if each.condition else made == source)
    return result


def _is_steady(model: Model, whole: code.Expression, source: code.Expression) -> bool:
    """Whether the source is still the same once the whole has been worked out."""
    effect = model.effects.of(source)
    return Effect.VARIES not in effect and not (
        Effect.LOOKS in effect and Effect.BRINGS in model.effects.of(whole)
    )


def chosen(model: Model, choose: Choose, scope: Scope, type_: Type) -> Symbol:
    """Any of the candidates; with nobody left, the OTHERWISE value."""
    symbols, solver = model.symbols, model.solver
    if choose.list_all or choose.tie == "keep all":
        return symbols.unknown(type_)
    for let in choose.before:
        scope[let.variable] = model.value(let.value, scope)
    source = model.value(choose.source, scope)
    nobody = symbols.count(source).term == 0
    if any(isinstance(line, Narrow) and line.kind == "only" for line in choose.lines):
        nobody = solver.any([nobody, symbols.unknown(YES_NO).term])
    winner = symbols.unknown(choose.candidate.type)
    if source.items:
        winner = item_at(symbols, source, symbols.ranging(WHOLE, True, Fraction(1), math.inf), type_)
        solver.assume(solver.any([nobody, winner.safe]))
    other = symbols.constant(None, without_maybe(type_))
    if choose.otherwise:
        assert isinstance(choose.otherwise.outcome, code.Expression)
        with model.only_if(nobody):
            other = model.value(choose.otherwise.outcome, scope)
    return symbols.either(nobody, other, replace(winner, safe=solver.yes), type_)
