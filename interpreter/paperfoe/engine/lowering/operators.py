"""Arithmetic, comparisons, and AND, OR and NOT."""

from __future__ import annotations

import ast
from math import inf

from paperfoe.engine.lowering import expressions
from paperfoe.engine.lowering import python as py
from paperfoe.engine.lowering.builder import RUN, SCRATCH, Builder
from paperfoe.functions import equality, lists, numbers
from paperfoe.meaning import code
from paperfoe.meaning.code import Expression
from paperfoe.meaning.shapes import ATOMS, shape_of
from paperfoe.meaning.types import (
    NONE,
    TEXT,
    CardType,
    ChoiceType,
    ListType,
    NumberType,
    PieceType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Record, Value
from paperfoe.problems import Place

Test = code.Compare | code.Between | code.Contains

VARIES = object()
QUICKLY_COMPARED = 2**30 - 1
ONE_OF_A_KIND = ChoiceType, PieceType, CardType
"""The types whose values are equal only to themselves."""


def folded(node: object) -> Value:
    """The value of a constant, or of a list or record of them; otherwise `VARIES`."""
    if isinstance(node, code.Constant):
        return node.value
    if isinstance(node, code.MakeList):
        items = tuple(map(folded, node.items))
    elif isinstance(node, code.MakeRecord):
        in_order = sorted(node.values, key=lambda pair: pair[0].index)
        items = Record((*(folded(value) for _, value in in_order), node.type))
    else:
        return VARIES
    return VARIES if any(item is VARIES for item in items) else items


def constant(b: Builder, node: code.Constant) -> ast.expr:
    if type(node.value) in (int, float) and abs(node.value) > b.mode.number_size:
        return b.call(numbers.too_large, node.place)
    return b.constant(node.value)


def arithmetic(b: Builder, node: code.Arithmetic) -> ast.expr:
    left, right = expressions.in_turn(b, (node.left, node.right))
    if node.operator == "^":
        b.charge(8)
        return b.call(numbers.power, RUN, node.place, left, right)
    if node.operator == "/":
        right = py.logic("or", right, b.call(numbers.by_zero, node.place))
    value = py.arithmetic(left, node.operator, right)
    b.charge(1)
    return value if _largest(node) <= b.mode.number_size else sized(b, value, node.type, node.place)


def sized(b: Builder, value: ast.expr, type_: Type, place: Place) -> ast.expr:
    """The usual number passes a test that Python is quick at. Any other gets the whole one."""
    most = min(b.mode.number_size, QUICKLY_COMPARED)
    usual = float(most) if shape_of(type_).inexact else most
    inside = py.between(py.literal(-usual), py.naming(SCRATCH, value), py.literal(usual))
    return py.either(inside, SCRATCH, b.call(numbers.sized, RUN, place, SCRATCH))


def _largest(node: Expression) -> float:
    """How far from 0 it can be. Where the types keep it small, its size need not be checked."""
    match node:
        case code.Constant(value=int() | float() as number):
            return abs(number)
        case code.Arithmetic(operator="+" | "-"):
            return _largest(node.left) + _largest(node.right)
        case code.Arithmetic(operator="*"):
            return (_largest(node.left) or 1) * (_largest(node.right) or 1)
        case code.ReadFact(type=NumberType(_, low, high)) | code.ReadField(type=NumberType(_, low, high)):
            return inf if low is None or high is None else max(abs(low), abs(high))
    return inf


def conditional(b: Builder, node: code.Conditional) -> ast.expr:
    test = expressions.lower(b, node.condition)
    with b.apart() as if_so:
        value = expressions.lower(b, node.value)
    with b.apart() as if_not:
        other = expressions.lower(b, node.other)
    if not if_so and not if_not:
        return py.either(test, value, other)
    result = b.fresh()
    b.lines.append(py.branch(test, [*if_so, py.assign(result, value)], [*if_not, py.assign(result, other)]))
    return result


def condition(b: Builder, node: Test | code.Not | code.Logic) -> ast.expr:
    if isinstance(node, code.Not):
        return py.negation(expressions.lower(b, node.operand))
    if isinstance(node, code.Logic):
        return _logic(b, node)
    return test(b, node, expressions.in_turn(b, sides_of(node)))


def sides_of(node: Test) -> tuple[Expression, ...]:
    if isinstance(node, code.Compare):
        return node.left, node.right
    return (node.value, node.low, node.high) if isinstance(node, code.Between) else (node.value, node.items)


def test(b: Builder, node: Test, sides: list[ast.expr]) -> ast.expr:
    """A comparison of sides that are already lowered."""
    b.charge(1)
    if isinstance(node, code.Contains):
        return _contains(b, node, *sides)
    types = [side.type for side in sides_of(node)]
    if isinstance(node, code.Between):
        value, low, high = map(b.keep, sides)
        return py.logic("and", _ordered(b, types, low, "<=", value), _ordered(b, types, value, "<=", high))
    if node.operator not in ("=", "!=") or all(isinstance(type_, NumberType) for type_ in types):
        return _ordered(b, types, sides[0], node.operator, sides[1])
    if all(isinstance(without_maybe(type_), ONE_OF_A_KIND) for type_ in types):
        return py.compare(sides[0], "is" if node.operator == "=" else "is not", sides[1])
    inexact = shape_of(*types).inexact
    simple = any(_is_short_text(side) for side in sides_of(node)) or shape_of(node.left.type).small
    if NONE in types or (simple and not inexact):
        return py.compare(sides[0], node.operator, sides[1])
    equal = b.call(equality.equal, RUN, node.place, inexact, *sides)
    return equal if node.operator == "=" else py.negation(equal)


def _is_short_text(node: Expression) -> bool:
    return isinstance(node, code.Constant) and node.type is TEXT and len(node.value) < 200


def _ordered(b: Builder, types: list[Type], left: ast.expr, operator: str, right: ast.expr) -> ast.expr:
    if any(isinstance(type_, ChoiceType) for type_ in types):
        return py.compare(py.attribute(left, "index"), operator, py.attribute(right, "index"))
    if not shape_of(*types).inexact:
        return py.compare(left, operator, right)
    (left, left_again), (right, right_again) = b.twice(left), b.twice(right)
    clear = py.logic(
        "or",
        py.compare(py.naming(SCRATCH, py.arithmetic(left, "-", right)), ">", py.literal(numbers.APART)),
        py.compare(SCRATCH, "<", py.literal(-numbers.APART)),
        py.negation(SCRATCH),
    )
    gap = py.either(clear, SCRATCH, b.call(numbers.rounded_gap, RUN, left_again, right_again))
    return py.compare(gap, operator, py.literal(0.0))


def _contains(b: Builder, node: code.Contains, value: ast.expr, items: ast.expr) -> ast.expr:
    inexact, listed = shape_of(node.value.type, node.items.type).inexact, folded(node.items)
    if not inexact and listed is not VARIES and not isinstance(node.value.type, ListType):
        b.charge(len(listed) // 4)
        short_texts = isinstance(node.items, code.MakeList) and all(map(_is_short_text, node.items.items))
        if shape_of(node.value.type).small or short_texts:
            return py.compare(value, "in", items)
    if not inexact and isinstance(node.value.type, ATOMS):
        return b.call(lists.holds, RUN, node.place, value, items)
    return py.compare(b.call(lists.position, RUN, node.place, inexact, value, items), "is not", py.NONE)


def _logic(b: Builder, node: code.Logic) -> ast.expr:
    """Operands that need statements are tried one after another, not one inside another."""
    b.charge(len(node.operands) // 4)
    groups: list[tuple[list[ast.stmt], list[ast.expr]]] = []
    for operand in node.operands:
        with b.apart() as needed:
            value = expressions.lower(b, operand)
        if needed or not groups:
            groups.append((needed, []))
        groups[-1][1].append(value)
    b.lines += groups[0][0]
    first = py.logic(node.operator, *groups[0][1])
    if len(groups) == 1:
        return first
    result = b.local(first)
    for needed, values in groups[1:]:
        goes_on = result if node.operator == "and" else py.negation(result)
        b.lines.append(py.branch(goes_on, [*needed, py.assign(result, py.logic(node.operator, *values))]))
    return result
