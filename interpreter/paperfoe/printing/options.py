"""A pack's options, and its rules with the branches that those options rule out left away."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from paperfoe.analysis.effects import versions
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Code, Constant, Expression
from paperfoe.meaning.program import Block, Fact, Program
from paperfoe.meaning.types import YES_NO, CardType, ChoiceType, Field
from paperfoe.meaning.values import Value
from paperfoe.problems.node import walk

C = TypeVar("C", bound=Code)


def options_of(program: Program) -> list[Fact]:
    """The yes/no and choice facts that hold for a whole game, since no rule changes them."""
    steps = (part for block in program.all_blocks() for part in walk(block.body, Code))
    changed = {
        step.target.fact if isinstance(step, bodies.SetFact) else step.fact
        for step in steps
        if isinstance(step, bodies.SetFact | bodies.Forget)
    }
    return [
        fact
        for fact in program.facts
        if (fact.type is YES_NO or isinstance(fact.type, ChoiceType))
        and not (fact.parameters or fact.each_turn or fact in changed)
    ]


class Settled:
    """The program as it is when these options have these values."""

    def __init__(self, values: dict[Fact, Value]) -> None:
        self.values = values
        self._bodies: dict[Block, Any] = {}

    def body(self, block: Block) -> Any:
        if block not in self._bodies:
            self._bodies[block] = block.body
            self._bodies[block] = self.code(block.body) if self.values else block.body
        return self._bodies[block]

    def reached(self, roots: list[Block]) -> list[Block | Fact | Field]:
        """Everything that these blocks lead to, the nearest first."""
        found: dict[Block | Fact | Field, None] = dict.fromkeys(roots)
        waiting = list(found)
        for thing in waiting:
            for part in walk(self._code_of(thing), Code):
                for used in _used_by(part):
                    if used not in found:
                        found[used] = None
                        waiting.append(used)
        return waiting

    def _code_of(self, thing: Block | Fact | Field) -> object:
        if isinstance(thing, Block):
            return self.body(thing)
        return (thing.start, thing.ask) if isinstance(thing, Fact) else thing.default

    def code(self, part: C) -> C:
        inner = {each.name: self._within(getattr(part, each.name)) for each in fields(part)}
        return self._shortened(replace(part, **inner))  # type: ignore[no-any-return]

    def _within(self, value: Any) -> Any:
        if isinstance(value, Constant):
            return value
        if isinstance(value, Code):
            return self.code(value)
        return tuple(map(self._within, value)) if type(value) is tuple else value

    def _shortened(self, part: Code) -> Any:
        match part:
            case code.ReadFact(fact=fact) if fact in self.values:
                return Constant(part.place, part.type, self.values[fact])
            case code.Call(block=block, arguments=()) if part.type is YES_NO and isinstance(
                self.body(block), Constant
            ):
                return self.body(block)
            case code.Not(operand=Constant(value=value)):
                return Constant(part.place, YES_NO, not value)
            case code.Compare(
                operator="=" | "!=", left=Constant(type=ChoiceType()) as left, right=Constant() as right
            ):
                return Constant(part.place, YES_NO, (left.value is right.value) == (part.operator == "="))
            case code.Logic():
                return _logic(part)
            case code.Conditional(condition=Constant(value=value)):
                return part.value if value else part.other
            case bodies.Rules():
                return replace(part, lines=_live_rules(part))
            case bodies.Steps(steps=steps):
                return replace(part, steps=_live_steps(steps))
            case bodies.Narrow(when=Constant(value=True)):
                return replace(part, when=None)
            case bodies.Choose(lines=lines):
                live = (
                    line for line in lines if not (isinstance(line, bodies.Narrow) and _is(line.when, False))
                )
                return replace(part, lines=tuple(live))
        return part


def _used_by(part: object) -> list[Block] | list[Fact] | list[Field]:
    match part:
        case code.Call(block=block):
            return versions(block)
        case code.ReadFact(fact=fact) | bodies.Forget(fact=fact):
            return [fact]
        case code.MakePiece(values=values):
            return [fact for fact, _ in values]
        case code.ReadField(owner=Expression(type=CardType()), field=field):
            return [field]
    return list[Block]()


def _is(condition: Expression | None, value: bool) -> bool:
    return isinstance(condition, Constant) and condition.value is value


def _logic(part: code.Logic) -> Expression:
    decisive = part.operator == "or"
    if any(_is(operand, decisive) for operand in part.operands):
        return Constant(part.place, YES_NO, decisive)
    rest = tuple(operand for operand in part.operands if not _is(operand, not decisive))
    if len(rest) > 1:
        return replace(part, operands=rest)
    return rest[0] if rest else Constant(part.place, YES_NO, not decisive)


def _live_rules(rules: bodies.Rules) -> tuple[bodies.Rule | bodies.Let, ...]:
    live: list[bodies.Rule | bodies.Let] = []
    for line in rules.lines:
        if isinstance(line, bodies.Let) or not isinstance(line.condition, Constant):
            live.append(line)
        elif line.condition.value and (rules.mode != "first" or isinstance(line.outcome, bodies.Rules)):
            live.append(replace(line, opening="always", condition=None))
        elif line.condition.value:
            return (*live, replace(line, opening="otherwise", condition=None))
    return tuple(live)


def _live_steps(steps: tuple[bodies.Step, ...]) -> tuple[bodies.Step, ...]:
    """An IF that is settled gives way to its steps, and nothing follows a `stop`."""
    live: list[bodies.Step] = []
    for step in steps:
        match step:
            case bodies.Rules(lines=()):
                pass
            case bodies.Rules(lines=(bodies.Rule(condition=None, outcome=bodies.Steps(steps=inner)),)):
                live += inner
            case _:
                live.append(step)
        if live and isinstance(live[-1], bodies.Stop):
            break
    return tuple(live)
