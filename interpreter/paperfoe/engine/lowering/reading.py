"""Reading a name, a fact or a field."""

from __future__ import annotations

import ast

from paperfoe.engine.lowering import expressions
from paperfoe.engine.lowering import python as py
from paperfoe.engine.lowering.builder import DEPTH, FACTS, RECORDER, RUN, SCRATCH, Builder
from paperfoe.engine.runtime import card_fields, facts
from paperfoe.engine.trace import Read
from paperfoe.meaning import code
from paperfoe.meaning.phrases import remembered
from paperfoe.meaning.types import CardType, MaybeType

MOST_IN_LINE = 500
"""Past this many in one block, a fact is read by a call, which is slower to run but far less to compile."""


def lower(b: Builder, node: code.Local | code.ReadFact | code.ReadField | code.Attribute) -> ast.expr:
    if isinstance(node, code.Local):
        return _local(b, node)
    if isinstance(node, code.ReadFact) and b.facts_read >= MOST_IN_LINE:
        b.charge(3 + len(node.arguments))
        arguments = expressions.in_turn(b, node.arguments, as_keys=True)
        return b.call(facts.read, RUN, DEPTH, node, *arguments)
    with b.recording(Read, node) as entry:
        if isinstance(node, code.ReadFact):
            return b.closed(entry, _fact(b, node, entry))
        owner = expressions.lower(b, node.owner)
        b.charge(1)
        if isinstance(node, code.Attribute):
            return b.closed(
                entry, name_of(b, owner) if node.name == "name" else py.attribute(owner, node.name)
            )
        if not isinstance(node.owner.type, CardType):
            return b.closed(entry, py.item(owner, node.field.index))
        b.charge(3)
        return b.closed(entry, b.call(card_fields.read_field, RUN, DEPTH, node.place, node.field, owner))


def name_of(b: Builder, thing: ast.expr) -> ast.expr:
    """Of a piece or a card."""
    return b.call(remembered, thing) if b.mode.for_player else py.attribute(thing, "name")


def known(b: Builder, node: code.ReadFact, arguments: list[ast.expr]) -> ast.expr:
    """A fact's value. Only if it is not known yet does this leave the compiled code."""
    b.facts_read += 1
    b.charge(1 + len(arguments) // 2)
    first = again = py.tuple_of(arguments)
    values = py.item(FACTS, b.constant(node.fact))
    if not arguments:  # It has one value or none.
        needed = b.call(facts.need, RUN, DEPTH, node, first)
        return py.either(py.naming(SCRATCH, values), py.item(SCRATCH, first), needed)
    if not all(isinstance(argument, ast.Name | ast.Constant) for argument in arguments):
        first, again = b.twice(first)
    unknown = [b.constant(facts.UNKNOWN)] if isinstance(node.fact.type, MaybeType) else []
    found = py.method(values, "get", first, *unknown)
    is_known = py.compare(py.naming(SCRATCH, found), "is not", unknown[0] if unknown else py.NONE)
    return py.either(is_known, SCRATCH, b.call(facts.need, RUN, DEPTH, node, again))


def _local(b: Builder, node: code.Local) -> ast.expr:
    value, source = b.variables[node.variable], b.sources.get(node.variable, py.NO)
    if not b.mode.tracing or source is py.NONE:
        return value
    noted = py.method(RECORDER, "read_name", b.constant(node), value, source)
    return py.either(py.attribute(RECORDER, "on"), noted, value)


def _fact(b: Builder, node: code.ReadFact, entry: ast.expr) -> ast.expr:
    arguments = expressions.in_turn(b, node.arguments, as_keys=True)
    if entry is not py.NO:
        arguments = [b.keep(argument) for argument in arguments]
        key = py.tuple_of([b.constant(node.fact), py.tuple_of(arguments)])
        b.note(entry, py.statement(py.method(RECORDER, "read_fact", entry, key)))
    return known(b, node, arguments)
