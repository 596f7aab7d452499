"""`route`, `route_cost` and `next_step`, whose links and costs are rules that are applied to each stop."""

from paperfoe.checker.scope import Scope, unknown
from paperfoe.checker.values import calls, expressions, lookup, unknown_names
from paperfoe.checker.values.coercion import Fits, fit, fits, present, widened
from paperfoe.meaning import code
from paperfoe.meaning.code import Expression, Variable
from paperfoe.meaning.functions import BuiltIn, Gives
from paperfoe.meaning.program import Block, Fact
from paperfoe.meaning.types import ANYTHING, NUMBER, WHOLE, ListType, MaybeType, NumberType, Type
from paperfoe.syntax import tree


def route(function: BuiltIn, node: tree.Call, scope: Scope) -> Expression:
    name = function.name
    start_node, goal_node, links_node, *cost_node = (argument.value for argument in node.arguments)
    start = present(expressions.value(start_node, scope))
    stop = widened(start.type)
    goal = expressions.wanted(goal_node, scope, stop, f"`{name}`")
    if stop is ANYTHING:
        return unknown(node.place)
    here, there = Variable("here", node.place, stop), Variable("there", node.place, stop)
    links = fit(_rule(links_node, (here,), scope), ListType(stop), scope, f"the links of `{name}`")
    cost = None
    if cost_node:
        cost = fit(_rule(cost_node[0], (here, there), scope), MaybeType(NUMBER), scope, "a step's cost")
    whole = cost is None or fits(cost.type, MaybeType(WHOLE)) is Fits.ALWAYS
    gives: dict[object, Type] = {
        Gives.LIST: ListType(stop),
        Gives.NUMBER: NumberType(whole),
        Gives.ITEM: stop,
    }
    return code.Route(
        node.place, MaybeType(gives[function.gives]), function, start, goal, here, links, there, cost
    )


def _rule(node: tree.Expression, stops: tuple[Variable, ...], scope: Scope) -> Expression:
    """A field, fact or block. The parameters that `node` leaves open take as many of the last stops."""
    type_ = stops[0].type
    places = tuple(code.Local(node.place, type_, stop) for stop in stops)
    if isinstance(node, tree.Name) and lookup.has_part(type_, node.text):
        thing = lookup.declared_part(type_, node.text)
        if not isinstance(thing, Fact | Block):
            return lookup.part(places[-1], node, node.place, (), scope)
        return _applied(thing, node, None, (), places, scope)
    callee, written = (node.callee, node.arguments) if isinstance(node, tree.Call) else (node, ())
    if isinstance(callee, tree.Field):
        owner, word = present(expressions.value(callee.owner, scope)), callee.name
        if not lookup.has_part(owner.type, word.text):
            return lookup.part(owner, word, node.place, (), scope)
        return _applied(lookup.declared_part(owner.type, word.text), word, owner, written, places, scope)
    if not isinstance(callee, tree.Name):
        return scope.report("meaning.route_rule", node.place, words=node.place.words, stop=str(type_))
    if found := scope.names.find(callee.text):
        return _applied(found, callee, None, written, places, scope)
    if itself := lookup.own(callee, scope):
        return _applied(
            lookup.declared_part(itself.type, callee.text), callee, itself, written, places, scope
        )
    return unknown_names.report(callee, scope)


def _applied(
    thing: object,
    word: tree.Name,
    owner: Expression | None,
    written: tuple[tree.Argument, ...],
    stops: tuple[Expression, ...],
    scope: Scope,
) -> Expression:
    place = stops[0].place
    open_ = thing.parameters[bool(owner) + len(written) :] if isinstance(thing, Fact | Block) else ()
    if not isinstance(thing, Fact | Block) or not 1 <= len(open_) <= len(stops):
        return scope.report("meaning.route_rule", place, words=place.words, stop=str(stops[0].type))
    scope.mention(word.place, thing)
    first = calls.first_arguments(thing, owner, written, scope)
    pairs = zip(stops[-len(open_) :], open_, strict=True)
    last = tuple(fit(stop, wanted.type, scope, f"`{wanted.name}` of `{thing}`") for stop, wanted in pairs)
    return unknown(place) if first is None else calls.applied(thing, first + last, place, scope)
