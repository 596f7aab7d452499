"""The types that the built-in functions take and give."""

from typing import TypeGuard

from paperfoe.meaning import code
from paperfoe.meaning.checking import expressions, operators, routes
from paperfoe.meaning.checking.fitting import (
    as_list,
    as_ordered,
    described,
    fit,
    has_order,
    maybe,
    mismatch,
)
from paperfoe.meaning.checking.scope import Scope
from paperfoe.meaning.code import Expression
from paperfoe.meaning.functions import FUNCTIONS, ROLLING
from paperfoe.meaning.types import (
    ANYTHING,
    NUMBER,
    POINT,
    TEXT,
    WHOLE,
    YES_NO,
    ListType,
    MaybeType,
    NumberType,
    Type,
    without_maybe,
)
from paperfoe.syntax import tree

Typed = tuple[tuple[Expression, ...], Type]
"""A function's checked arguments, and what it gives."""

FIXED: dict[str, tuple[tuple[Type, ...], Type | None]] = {
    # Those that give `None` here give a whole number when their arguments are whole.
    "abs": ((NUMBER,), None),
    "mod": ((NUMBER, NUMBER), None),
    "clamp": ((NUMBER, NUMBER, NUMBER), None),
    "sqrt": ((NUMBER,), NUMBER),
    "round": ((NUMBER,), WHOLE),
    "round_up": ((NUMBER,), WHOLE),
    "round_down": ((NUMBER,), WHOLE),
    "average": ((ListType(NUMBER),), MaybeType(NUMBER)),
    "any": ((ListType(YES_NO),), YES_NO),
    "all": ((ListType(YES_NO),), YES_NO),
    "point": ((NUMBER, NUMBER), POINT),
    "distance": ((POINT, POINT), NUMBER),
    "bearing": ((POINT, POINT), NUMBER),
    "toward": ((POINT, POINT, NUMBER), POINT),
    "ahead": ((POINT, NUMBER, NUMBER), POINT),
    "dice": ((WHOLE, WHOLE), ListType(WHOLE)),
    "chance": ((NUMBER,), YES_NO),
}


def could_be(name: str, node: tree.Call) -> bool:
    """Whether the call has as many arguments as this function takes."""
    usual, given = FUNCTIONS[name].count(",") + 1, len(node.arguments)
    if name in ("min", "max"):
        return given >= 1
    return given == usual or (given == usual + 1 and name in ("round", *routes.ROUTES))


def function(name: str, node: tree.Call, scope: Scope, hint: Type | None) -> Expression:
    labels = [argument.name.text for argument in node.arguments if argument.name]
    if not could_be(name, node) or (labels and (name, labels) != ("point", ["x", "y"])):
        return scope.report("meaning.function_usage", node.place, name=name, usage=FUNCTIONS[name])
    written = tuple(argument.value for argument in node.arguments)
    if name in routes.ROUTES:
        return routes.route(name, node, scope)
    if name in ROLLING:
        scope.note_dice(node.place)
    if name in FIXED:
        arguments, gives = _fixed(name, written, scope)
    elif name in ("min", "max") and len(written) > 1:
        arguments, gives = _best_of_several(name, node, scope)
    elif name == "position":
        arguments, gives = operators.item_and_list(written[0], written[1], scope), MaybeType(WHOLE)
    elif name in ("count", "discards"):
        arguments, gives = _of_deck_or_list(name, written[0], scope)
    else:
        arguments, gives = _of_list(name, written[0], scope, hint)
    if name in ("any", "all") and _is_written_out(listed := arguments[0]):
        return code.Logic(node.place, gives, "or" if name == "any" else "and", listed.items)
    return code.Function(node.place, gives, name, arguments)


def _is_written_out(listed: Expression) -> TypeGuard[code.MakeList]:
    """As in `any([a, b])`, which must stop as early as `a OR b` does."""
    return (
        isinstance(listed, code.MakeList)
        and len(listed.items) > 1
        and all(item.type is YES_NO for item in listed.items)
    )


def _fixed(name: str, written: tuple[tree.Expression, ...], scope: Scope) -> Typed:
    takes, gives = ((NUMBER, WHOLE), NUMBER) if (name, len(written)) == ("round", 2) else FIXED[name]
    arguments = tuple(
        expressions.wanted(node, scope, type_, f"`{name}`")
        for node, type_ in zip(written, takes, strict=True)
    )
    return arguments, gives or operators.number_type(*arguments)


def _best_of_several(name: str, node: tree.Call, scope: Scope) -> Typed:
    items, type_ = expressions.alike(tuple(argument.value for argument in node.arguments), scope, None)
    type_ = without_maybe(type_)
    items = tuple(as_ordered(item, scope, f"`{name}`") for item in items)
    return (code.MakeList(node.place, ListType(type_), items),), type_


def _of_deck_or_list(name: str, node: tree.Expression, scope: Scope) -> Typed:
    found = expressions.anything(node, scope)
    if isinstance(found, code.Pile):
        return (found,), WHOLE if name == "count" else ListType(found.deck.card_type)
    if name == "discards":
        return (mismatch(found, "a deck", scope, "`discards`"),), ANYTHING
    if isinstance(found, code.Comprehension) and isinstance(found.item, code.Compare | code.Logic | code.Not):
        scope.report("meaning.count_of_conditions", found.item.place, words=found.item.place.words)
    return (as_list(found, scope, "`count`")[0],), WHOLE


def _of_list(name: str, node: tree.Expression, scope: Scope, hint: Type | None) -> Typed:
    what = f"`{name}`"
    keeps_list = name in ("sorted", "reversed", "distinct")
    if hint and not keeps_list:
        hint = ListType(hint)
    items, item = as_list(expressions.value(node, scope, hint), scope, what)
    if name == "sum":
        whole = isinstance(number := without_maybe(item), NumberType) and number.whole
        return (fit(items, ListType(NUMBER), scope, what),), WHOLE if whole or item is ANYTHING else NUMBER
    if name in ("min", "max", "sorted"):
        item = without_maybe(item)
        if not (has_order(item) or (name, item) == ("sorted", TEXT)):
            mistake = scope.report("meaning.no_order", node.place, name=name, have=described(items.type))
            return (mistake,), ANYTHING
        items = fit(items, ListType(item), scope, what)
    if keeps_list:
        return (items,), ListType(item)
    return (items,), item if name == "one_of" else maybe(item)
