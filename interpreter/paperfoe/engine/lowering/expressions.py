"""Expressions: the way in, and the kinds that read or make a value."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import TypeAlias, assert_never

from paperfoe.engine.lowering import functions, meetings, operators, reading
from paperfoe.engine.lowering import python as py
from paperfoe.engine.lowering.builder import DEPTH, RECORDER, RUN, SCRATCH, Builder
from paperfoe.engine.runtime import (
    answers,
    card_fields,
    cards,
    chance,
    conversions,
    errors,
    pieces,
    remembering,
    speech,
)
from paperfoe.engine.trace import Worked
from paperfoe.engine.umpires.requests import Roll
from paperfoe.functions import equality, lists
from paperfoe.meaning import code
from paperfoe.meaning.code import Expression
from paperfoe.meaning.phrases import remembered
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.shapes import ATOMS, shape_of
from paperfoe.meaning.types import (
    TEXT,
    BasicType,
    CardType,
    ChoiceType,
    ListType,
    MaybeType,
    NumberType,
    PieceType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Record
from paperfoe.meaning.worded import joined
from paperfoe.problems import Place

Helped: TypeAlias = (
    code.AllPieces
    | code.FindNamed
    | code.Index
    | code.Slice
    | code.Span
    | code.Join
    | code.Dice
    | code.Draw
    | code.Ask
    | code.Plural
)
"""Those that become one call of a helper."""


def lower(b: Builder, node: Expression) -> ast.expr:
    if node in b.ready:
        return b.ready[node]
    return meetings.after(b, node, _by_kind) if b.mode.merging else _by_kind(b, node)


def _by_kind(b: Builder, node: Expression) -> ast.expr:
    match node:
        case code.Constant():
            return operators.constant(b, node)
        case code.Local() | code.ReadFact() | code.ReadField() | code.Attribute():
            return reading.lower(b, node)
        case code.Compare() | code.Between() | code.Contains() | code.Not() | code.Logic():
            return operators.condition(b, node)
        case code.Arithmetic():
            return operators.arithmetic(b, node)
        case code.Conditional():
            return operators.conditional(b, node)
        case code.Call():
            function, arguments = callee(b, node)
            return py.call(function, RUN, py.arithmetic(DEPTH, "-", py.literal(1)), *arguments)
        case code.Function() | code.Comprehension() | code.Route():
            return functions.lower(b, node)
        case code.Present():
            return _present(b, node)
        case code.Fit():
            return _fit(b, node)
        case code.MakeText():
            return _text(b, node)
        case code.MakeList() | code.MakeRecord() | code.MakePiece():
            return _make(b, node)
        case code.Pile():
            raise TypeError("The checker lets a pile stand only where one is wanted.")
    b.charge(4)
    return _through_helper(b, node)


def in_turn(b: Builder, nodes: Iterable[Expression], *, as_keys: bool = False) -> list[ast.expr]:
    """Several values, left to right. Where a later one needs statements, the earlier ones go before them."""
    found: list[ast.expr] = []
    settled = 0
    for node in nodes:
        with b.apart() as needed:
            value = key(b, node) if as_keys else lower(b, node)
        if needed:
            found[settled:] = [b.keep(earlier) for earlier in found[settled:]]
            settled = len(found)
            b.lines += needed
        found.append(value)
    return found


def key(b: Builder, node: Expression) -> ast.expr:
    """A value that is to be looked up in a dictionary."""
    shape, value = shape_of(node.type), lower(b, node)
    if shape.small and not shape.inexact:
        return value
    return b.call(equality.as_key, RUN, node.place, shape.inexact, value)


def worked(b: Builder, node: Expression) -> ast.expr:
    """An expression with a trace entry of its own."""
    with b.recording(Worked, node) as entry:
        return b.closed(entry, lower(b, node))


def callee(b: Builder, node: code.Call) -> tuple[ast.expr, list[ast.expr]]:
    b.charge(1 + len(node.arguments) // 4)
    arguments = in_turn(b, node.arguments)
    if not isinstance(node.block.owner, CardType):
        return b.function(node.block), arguments
    b.charge(6)
    arguments[0] = b.keep(arguments[0])
    return b.call(card_fields.version, RUN, node.block, arguments[0]), arguments


def pile(b: Builder, node: code.Pile) -> ast.expr:
    return py.tuple_of([b.constant(node.deck), py.tuple_of(in_turn(b, node.arguments, as_keys=True))])


def weighed(b: Builder, value: ast.expr, place: Place, *parts: Type) -> ast.expr:
    """A new list or record. If its parts may be large, the whole is checked."""
    if all(shape_of(part).small for part in parts):
        return value
    return py.method(RUN, "weighed", value, b.constant(place))


def weighed_list(b: Builder, items: ast.expr, place: Place, item_type: Type) -> ast.expr:
    if shape_of(item_type).small:
        return items
    return py.method(RUN, "weighed_list", items, b.constant(item_type), b.constant(place))


def because(b: Builder, node: Expression) -> ast.expr:
    """A BECAUSE. A part that cannot be told without asking stays as the author wrote it."""
    if not isinstance(node, code.MakeText):
        node = code.MakeText(node.place, TEXT, (node.value if isinstance(node, code.Constant) else node,))
    parts: list[ast.expr] = []
    for part in node.parts:
        if isinstance(part, str):
            parts.append(py.literal(part))
            continue
        parts.append(b.local(py.literal(f"{{{part.place.words}}}")))
        with b.apart() as body, b.unpaid():
            b.pay_here(part.place)
            b.assign(parts[-1], b.call(speech.shown, RUN, part.place, lower(b, part), _show(b)))
        b.lines.append(ast.With([ast.withitem(py.method(RECORDER, "aside", RUN))], body, **py.AT))
    return b.call(speech.reason, py.tuple_of(parts), _join(b, node))


def _present(b: Builder, node: code.Present) -> ast.expr:
    origin = node.value
    while isinstance(origin, code.Local) and origin.variable in b.origins:
        origin = b.origins[origin.variable]
    there = py.compare(py.naming(SCRATCH, lower(b, node.value)), "is not", py.NONE)
    return py.either(there, SCRATCH, b.call(errors.is_none, node.value, origin))


def _fit(b: Builder, node: code.Fit) -> ast.expr:
    value, have, wanted = lower(b, node.value), node.value.type, node.type
    b.charge(1)
    if isinstance(have, NumberType) and isinstance(wanted, NumberType):
        may_be_a_stray_fraction = wanted.whole and not have.whole
        if wanted.low is not None and not may_be_a_stray_fraction:
            inside = py.between(py.literal(wanted.low), py.naming(SCRATCH, value), py.literal(wanted.high))
            return py.either(inside, SCRATCH, b.call(conversions.fit, RUN, node, SCRATCH))
    return b.call(conversions.fit, RUN, node, value)


def _text(b: Builder, node: code.MakeText) -> ast.expr:
    b.charge(4 + len(node.parts))
    values = iter(in_turn(b, (part for part in node.parts if not isinstance(part, str))))
    parts: list[ast.expr] = []
    for part in node.parts:
        if isinstance(part, str):
            parts.append(py.literal(part))
        else:
            parts.append(_shown(b, part, next(values)))
    return b.call(speech.text, RUN, node.place, py.tuple_of(parts), _join(b, node))


def _show(b: Builder) -> speech.Show:
    return remembered if b.mode.for_player else show


def _join(b: Builder, node: code.MakeText | code.Plural) -> speech.Join:
    return remembering.Filler(node) if b.mode.for_player else joined


def _shown(b: Builder, node: Expression, value: ast.expr) -> ast.expr:
    """A name or a whole number is short and quickly shown, so it is not counted by itself."""
    match node.type:
        case BasicType.TEXT:
            return value
        case PieceType() | CardType():
            return reading.name_of(b, value)
        case ChoiceType() | NumberType(whole=True) | MaybeType(ChoiceType() | PieceType() | CardType()):
            return b.call(_show(b), value)
    return b.call(speech.shown, RUN, node.place, value, _show(b))


def _make(b: Builder, node: code.MakeList | code.MakeRecord | code.MakePiece) -> ast.expr:
    if not isinstance(node, code.MakePiece) and (folded := operators.folded(node)) is not operators.VARIES:
        return b.constant(folded)
    if isinstance(node, code.MakeList):
        b.charge(3 + len(node.items) // 2)
        items = py.tuple_of(meetings.listed(b, node))
        return weighed(b, items, node.place, *(item.type for item in node.items))
    b.charge(5 + len(node.values) // 2)
    return _piece(b, node) if isinstance(node, code.MakePiece) else _record(b, node)


def _piece(b: Builder, node: code.MakePiece) -> ast.expr:
    called = node.name or code.Constant(node.place, TEXT, None)
    name, *values = in_turn(b, [called, *(value for _, value in node.values)])
    if node.name and b.mode.for_player:
        name = b.call(remembering.piece_name, node.type, name)
    elif not isinstance(called, code.Constant):
        name = b.call(str, name)  # A save keeps only the plain words of a name.
    fields = tuple(fact for fact, _ in node.values)
    return b.call(pieces.make, RUN, DEPTH, node.place, node.type, name, fields, py.tuple_of(values))


def _record(b: Builder, node: code.MakeRecord) -> ast.expr:
    written = [value for _, value in node.values]
    order = [field.index for field, _ in node.values]
    values = in_turn(b, written)
    if order != sorted(order):
        by_field = dict(zip(order, map(b.keep, values), strict=True))
        values = [by_field[index] for index in sorted(order)]
    record = b.call(Record, py.tuple_of([*values, b.constant(node.type)]))
    types = (value.type for value in written if not _is_flat(without_maybe(value.type)))
    return weighed(b, record, node.place, *types)


def _is_flat(type_: Type) -> bool:
    """Whether its own limit on length is enough to keep it from being too large."""
    return type_ is TEXT or (isinstance(type_, ListType) and isinstance(type_.item, ATOMS))


def _through_helper(b: Builder, node: Helped) -> ast.expr:
    place = node.place
    match node:
        case code.AllPieces():
            return b.call(pieces.every, RUN, place, node.piece_type)
        case code.FindNamed() if isinstance(node.type, PieceType):
            return b.call(pieces.named, RUN, place, node.type, lower(b, node.name))
        case code.FindNamed():
            b.charge(8)
            return b.call(card_fields.named, RUN, place, node.deck, node.addon, lower(b, node.name))
        case code.Index():
            return b.call(lists.item, node, *in_turn(b, (node.items, node.position)))
        case code.Slice():
            return b.call(lists.part, RUN, place, *in_turn(b, (node.items, node.first, node.last)))
        case code.Span():
            return b.call(lists.span, RUN, place, *in_turn(b, (node.low, node.high)))
        case code.Join() if node.type is TEXT and b.mode.for_player:
            return b.call(remembering.join, RUN, place, *in_turn(b, (node.left, node.right)))
        case code.Join():
            whole = b.call(lists.join, RUN, place, *in_turn(b, (node.left, node.right)))
            if isinstance(node.type, ListType):
                return weighed_list(b, whole, place, node.type.item)
            return whole
        case code.Dice():
            return b.call(chance.total, RUN, Roll(node.count, node.sides, place))
        case code.Draw() if node.count:
            return b.call(cards.draw, RUN, node, b.keep(lower(b, node.count)), pile(b, node.pile))
        case code.Draw():
            return py.item(b.call(cards.draw, RUN, node, 1, pile(b, node.pile)), 0)
        case code.Ask():
            return b.call(answers.ask, RUN, place, lower(b, node.question))
        case code.Plural():
            return b.call(speech.plural, RUN, node, lower(b, node.count), _show(b), _join(b, node))
    assert_never(node)
