"""Plain Python facts to values, where they are exactly what their types say.

Anything else raises `Deferred` or `KeyError`, and is left to the reader of facts files.
"""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

from paperfoe.engine.lowering import python as py
from paperfoe.engine.lowering.builder import Builder
from paperfoe.engine.lowering.linker import Mode
from paperfoe.engine.runtime.errors import facts_read
from paperfoe.engine.umpires.base import Deferred
from paperfoe.files.limits import Limits
from paperfoe.meaning.code import Constant
from paperfoe.meaning.program import Block, Fact, Program
from paperfoe.meaning.types import (
    NUMBER,
    POINT,
    TEXT,
    YES_NO,
    ChoiceType,
    ListType,
    MaybeType,
    NumberType,
    RecordType,
    Type,
)
from paperfoe.meaning.values import Point, Record

DEEPEST = 6
MOST_FIELDS = 300
MOST_LIKELY = 24
ONE = py.literal(1)


def lower_intake(program: Program, block: Block, limits: Limits) -> Callable[[Any], Any]:
    """The facts that the block may read are looked for in line. Any others are checked one by one."""
    by_key = {fact.key: fact for fact in program.facts if not fact.parameters}
    likely = [fact for fact in facts_read(block) if not fact.parameters][:MOST_LIKELY]

    @cache
    def reader(fact: Fact) -> Any:
        one = _Intake(block, limits)
        return one.finish(one.value(one.given, fact.type, 0))

    def others(given: dict[str, Any], known: dict[str, Any]) -> None:
        for key, value in given.items():
            if key not in known:
                known[key] = reader(by_key[key])(value)

    intake = _Intake(block, limits)
    b, given = intake.b, intake.given
    intake.require(intake.is_a(given, dict))
    known = b.local(ast.Dict([], [], **py.AT))
    for fact in likely:
        with b.when(py.compare(key := py.literal(fact.key), "in", given)):
            value = intake.value(b.local(py.item(given, key)), fact.type, 0)
            b.assign(py.item(known, key), value)
    with b.when(py.compare(b.call(len, known), "!=", b.call(len, given))):
        b.do(b.call(others, given, known))
    return intake.finish(known)


def _defer() -> NoReturn:
    raise Deferred


class _Intake:
    def __init__(self, block: Block, limits: Limits) -> None:
        self.b = Builder(Mode(tracing=False, counting=False, number_size=limits.number_size), (), block.place)
        self.limits, self.given, self.fields = limits, self.b.fresh(), 0

    def finish(self, result: ast.expr) -> Callable[[Any], Any]:
        self.b.give(result)
        return self.b.plain_function([self.given])

    def require(self, *conditions: ast.expr) -> None:
        with self.b.when(py.negation(py.logic("and", *conditions))):
            self.b.do(self.b.call(_defer))

    def is_a(self, given: ast.expr, *kinds: type) -> ast.expr:
        b = self.b
        return py.logic("or", *(py.compare(b.call(type, given), "is", b.constant(kind)) for kind in kinds))

    def value(self, given: ast.expr, type_: Type, depth: int) -> ast.expr:
        b, limits = self.b, self.limits
        if type_ is YES_NO:
            self.require(self.is_a(given, bool))
        elif type_ is TEXT:
            self.require(self.is_a(given, str), self._short(given, limits.text_length))
        elif isinstance(type_, NumberType):
            self._number(given, type_)
        elif isinstance(type_, ChoiceType):
            self.require(self.is_a(given, str))
            return b.local(py.item(b.constant({member.key: member for member in type_.members}), given))
        elif isinstance(type_, MaybeType):
            result = b.local(py.NONE)
            with b.when(py.compare(given, "is not", py.NONE)):
                b.assign(result, self.value(given, type_.item, depth))
            return result
        elif depth < min(DEEPEST, limits.nesting - 1) and self.fields < MOST_FIELDS:
            return self._compound(given, type_, depth + 1)
        else:
            self.require(py.NO)
        return given

    def _short(self, given: ast.expr, most: int) -> ast.expr:
        return py.compare(self.b.call(len, given), "<=", py.literal(most))

    def _number(self, given: ast.expr, type_: NumberType) -> None:
        most = self.limits.number_size
        low, high = (-most, most) if type_.low is None or type_.high is None else (type_.low, type_.high)
        # Python compares like with like soonest, and small whole numbers sooner than large ones.
        options = []
        for kind, reach in [(int, min(most, 2**30 - 1)), (float, most), (int, most)]:
            ends = max(low, -reach), min(high, reach)
            if kind is float and not type_.whole:
                ends = float(ends[0]), float(ends[1])
            if kind is int or not type_.whole:
                inside = py.between(py.literal(ends[0]), given, py.literal(ends[1]))
                options.append(py.logic("and", self.is_a(given, kind), inside))
        self.require(py.logic("or", *options))

    def _compound(self, given: ast.expr, type_: Type, depth: int) -> ast.expr:
        b = self.b
        if isinstance(type_, RecordType):
            return self._record(given, type_, depth)
        if type_ is POINT:
            self.require(self.is_a(given, list, tuple), py.compare(b.call(len, given), "=", py.literal(2)))
            parts = [self.value(b.local(py.item(given, at)), NUMBER, depth) for at in (0, 1)]
            return b.call(tuple.__new__, Point, py.tuple_of(parts))
        if not isinstance(type_, ListType):
            self.require(py.NO)
            return given
        self.require(self.is_a(given, list, tuple), self._short(given, self.limits.list_length))
        items, item = b.local(py.list_of()), b.fresh()
        with b.apart() as body:
            b.do(py.method(items, "append", self.value(item, type_.item, depth)))
        b.lines.append(py.loop(item, given, body))
        return b.local(b.call(tuple, items))

    def _record(self, given: ast.expr, type_: RecordType, depth: int) -> ast.expr:
        b, values = self.b, []
        self.fields += len(type_.fields)
        self.require(self.is_a(given, dict))
        required = sum(not isinstance(field.default, Constant) for field in type_.fields.values())
        unread = b.call(len, given) if required == len(type_.fields) else b.local(b.call(len, given))
        for field in type_.fields.values():
            key = py.literal(field.key)
            if not isinstance(field.default, Constant):
                values.append(self.value(b.local(py.item(given, key)), field.type, depth))
                continue
            values.append(b.local(b.constant(field.default.value)))
            with b.when(py.compare(key, "in", given)):
                b.assign(values[-1], self.value(b.local(py.item(given, key)), field.type, depth))
                b.lines.append(py.update(unread, "-", ONE))
        self.require(py.compare(unread, "=", py.literal(required)))
        return b.call(Record, py.tuple_of([*values, b.constant(type_)]))
