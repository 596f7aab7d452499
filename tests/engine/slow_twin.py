"""The engine's slow twin: it walks expressions, rules, tables and `choose` just as the manual reads.

It shares no code with the engine but the umpire. Every failure is a `Fault` that names the problem's code.
"""

import math
import operator
from decimal import ROUND_HALF_UP, Decimal

from paperfoe.engine.umpires.requests import Chance, Pick, Roll
from paperfoe.meaning import bodies, code
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import ListType
from paperfoe.meaning.values import Member, Record

ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Fault(Exception):
    pass


def level(value):
    """What is compared."""
    if isinstance(value, Member):
        return value.index
    if isinstance(value, tuple):
        return tuple(map(level, value))
    return round(value, 9) if isinstance(value, float) else value


def position(item, items):
    return next((at for at, other in enumerate(items, 1) if level(other) == level(item)), None)


def rounded(number):
    return int(Decimal(repr(round(number, 9))).quantize(Decimal(1), ROUND_HALF_UP))


FUNCTIONS = {
    "count": len,
    "sum": lambda items: sum(items) if all(isinstance(n, int) for n in items) else math.fsum(items),
    "min": lambda items: min(items, key=level, default=None),
    "max": lambda items: max(items, key=level, default=None),
    "average": lambda items: math.fsum(items) / len(items) if items else None,
    "any": any,
    "all": all,
    "first": lambda items: items[0] if items else None,
    "last": lambda items: items[-1] if items else None,
    "sorted": lambda items: tuple(sorted(items, key=level)),
    "reversed": lambda items: items[::-1],
    "distinct": lambda items: tuple(item for at, item in enumerate(items, 1) if position(item, items) == at),
    "position": position,
    "abs": abs,
    "mod": operator.mod,
    "clamp": lambda number, low, high: max(low, min(number, high)),
    "round": rounded,
    "round_up": lambda number: math.ceil(round(number, 9)),
    "round_down": lambda number: math.floor(round(number, 9)),
}


class Twin:
    """`player` has `reply(key, type)` and the dice of an umpire."""

    def __init__(self, player):
        self.player, self.known = player, {}

    def block(self, block, arguments=()):
        names, body = dict(zip(block.parameters, arguments, strict=True)), block.body
        if isinstance(body, code.Expression):
            return self.value(body, names)
        if isinstance(body, bodies.Choose):
            return Choosing(self, body, names).result()
        outcomes = self.rules(body, names) if isinstance(body, bodies.Rules) else self.rows(body, names)
        if body.mode == "first":
            for value in outcomes:
                return value
            raise Fault("gap")
        return tuple(outcomes) if body.mode == "list all" else FUNCTIONS["sum"](tuple(outcomes))

    def rules(self, rules, names):
        held = False
        for line in rules.lines:
            if isinstance(line, bodies.Let):
                names[line.variable] = self.value(line.value, names)
            elif (
                self.value(line.condition, names) if line.condition else line.opening == "always" or not held
            ):
                if isinstance(line.outcome, bodies.Rules):
                    for value in self.rules(line.outcome, names):
                        held = True
                        yield value
                else:
                    held = True
                    yield self.value(line.outcome, names)

    def rows(self, table, names):
        inputs = {}

        def passes(test, heading):
            if test is None:
                return True
            if heading not in inputs:
                inputs[heading] = level(self.value(heading, names))
            value = inputs[heading]
            inside = value in level(test.values) or any(within(value, span) for span in test.intervals)
            return inside != test.negated

        for row in table.rows:
            if all(passes(test, heading) for test, heading in zip(row.tests, table.inputs, strict=True)):
                for test, outcome in zip(table.columns or [None], row.outcomes, strict=True):
                    if passes(test, table.across):
                        yield self.value(outcome, names)
                if table.mode == "first":
                    return

    def each(self, clauses, item, names):
        if not clauses:
            yield self.value(item, names)
            return
        for value in self.value(clauses[0].source, names):
            inner = names | {clauses[0].variable: value}
            if clauses[0].condition is None or self.value(clauses[0].condition, inner):
                yield from self.each(clauses[1:], item, inner)

    def value(self, node, names):
        try:
            found = self._value(node, lambda part: self.value(part, names), names)
        except ZeroDivisionError:
            raise Fault("bad-value") from None
        if type(found) in (int, float) and abs(found) > 10**15:
            raise Fault("limit")
        return found

    def _value(self, node, of, names):
        match node:
            case code.Constant():
                return node.value
            case code.Local():
                return names[node.variable]
            case code.ReadFact():
                arguments = [show(of(argument)) for argument in node.arguments]
                return self.reply(
                    node.fact.name + (f"({', '.join(arguments)})" if arguments else ""), node.type
                )
            case code.Ask():
                return self.reply(f"ask {of(node.question)}", node.type)
            case code.ReadField():
                return of(node.owner)[node.field.index]
            case code.Call():
                return self.block(node.block, [of(argument) for argument in node.arguments])
            case code.Function(name="any" | "all", arguments=(code.Comprehension() as listed,)):
                return FUNCTIONS[node.name](self.each(listed.clauses, listed.item, names))
            case code.Function(name="chance"):
                return self.player.chance(Chance(of(node.arguments[0]), node.place))
            case code.Function():
                return FUNCTIONS[node.name](*map(of, node.arguments))
            case code.Dice():
                return self.player.total(Roll(node.count, node.sides, node.place))
            case code.MakeList():
                return tuple(map(of, node.items))
            case code.MakeRecord():
                fields = {field.index: of(value) for field, value in node.values}
                return Record((*(fields[at] for at in sorted(fields)), node.type))
            case code.MakeText():
                return "".join(part if isinstance(part, str) else show(of(part)) for part in node.parts)
            case code.Comprehension():
                return tuple(self.each(node.clauses, node.item, names))
            case code.Index():
                items, at = of(node.items), of(node.position)
                if at not in range(1, len(items) + 1):
                    raise Fault("bad-value")
                return items[at - 1]
            case code.Slice():
                items, first, last = of(node.items), of(node.first), of(node.last)
                return tuple(item for at, item in enumerate(items, 1) if first <= at <= last)
            case code.Span():
                return tuple(range(of(node.low), of(node.high) + 1))
            case code.Arithmetic():
                return ARITHMETIC[node.operator](of(node.left), of(node.right))
            case code.Join():
                return of(node.left) + of(node.right)
            case code.Compare(operator="=" | "!="):
                return (level(of(node.left)) == level(of(node.right))) == (node.operator == "=")
            case code.Compare():
                return ORDERS[node.operator](level(of(node.left)), level(of(node.right)))
            case code.Between():
                value, low, high = level(of(node.value)), level(of(node.low)), level(of(node.high))
                return low <= value <= high
            case code.Contains():
                return position(of(node.value), of(node.items)) is not None
            case code.Not():
                return not of(node.operand)
            case code.Logic():
                return (all if node.operator == "and" else any)(of(operand) for operand in node.operands)
            case code.Conditional():
                return of(node.value if of(node.condition) else node.other)
            case code.Present():
                if (value := of(node.value)) is None:
                    raise Fault("is-none")
                return value
            case code.Fit(type=ListType()):
                if None in (items := of(node.value)):
                    raise Fault("is-none")
                return items
            case code.Fit():
                value, wanted = level(of(node.value)), node.type
                if value != int(value) or (wanted.low is not None and not wanted.low <= value <= wanted.high):
                    raise Fault("out-of-range")
                return int(value)
        raise NotImplementedError(node)

    def reply(self, key, type_):
        if key not in self.known:
            self.known[key] = self.player.reply(key, type_)
        return self.known[key]


def within(value, span):
    if value is None:
        return False
    above = span.low is None or ORDERS[">=" if span.low_included else ">"](value, level(span.low))
    return above and (
        span.high is None or ORDERS["<=" if span.high_included else "<"](value, level(span.high))
    )


class Choosing:
    """Every time that the favourites run out, it starts again from the top."""

    def __init__(self, twin, choose, names):
        self.twin, self.choose, self.names = twin, choose, names
        for line in choose.before:
            names[line.variable] = twin.value(line.value, names)
        self.candidates = twin.value(choose.source, names)
        self.pool = list(range(len(self.candidates)))
        self.own = [{choose.candidate: candidate} for candidate in self.candidates]
        self.worked = {}

    def result(self):
        choose, chosen = self.choose, []
        while self.pool and (choose.list_all or not chosen):
            best = self.favourites()
            self.pool = [at for at in self.pool if at not in best]
            chosen += [self.candidates[at] for at in best]
        as_list = choose.list_all or choose.tie == "keep all"
        if not chosen:
            return (
                self.twin.value(choose.otherwise.outcome, self.names)
                if choose.otherwise
                else ()
                if as_list
                else None
            )
        if as_list:
            return tuple(chosen)
        rolls = choose.tie == "roll" and len(chosen) > 1
        return chosen[self.twin.player.pick(Pick(tuple(chosen), choose.place)) if rolls else 0]

    def of(self, node, at=None):
        if (node, at) not in self.worked:
            self.worked[node, at] = self.twin.value(node, self.names | ({} if at is None else self.own[at]))
        return self.worked[node, at]

    def favourites(self):
        alive = self.pool
        for line in self.choose.lines:
            if not alive:
                break
            if isinstance(line, bodies.Let):
                self.let(line, alive)
            elif (line.kind == "only" or len(alive) > 1) and (line.when is None or self.of(line.when)):
                scores = {at: level(self.of(line.value, at)) for at in alive}
                kept = [at for at in alive if scores[at]]
                if line.kind == "only":
                    self.pool = [at for at in self.pool if at in kept or at not in alive]
                elif line.kind != "prefer":
                    best = (max if line.kind == "highest" else min)(scores.values())
                    reach = self.of(line.within) if line.within else 0
                    kept = [at for at in alive if level(abs(scores[at] - best) - reach) <= 0]
                alive = kept or (alive if line.kind == "prefer" else [])
        return alive

    def let(self, line, alive):
        """The generator gives each `let` a name of its own, and no `let` reads another."""
        strikes = (other for other in self.choose.lines if getattr(other, "kind", None) == "only")
        if len(alive) > 1 or any(line.variable.name in other.place.words for other in strikes):
            if line.variable in self.choose.shared:
                self.names[line.variable] = self.of(line.value)
            else:
                for at in alive:
                    self.own[at][line.variable] = self.of(line.value, at)
