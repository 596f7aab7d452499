"""The parts that a game might reach, given facts that keep their values. In doubt, a part is reached."""

from collections.abc import Iterable, Set
from contextlib import suppress

from paperfoe.analysis.effects import Effect, Effects, reached_from
from paperfoe.analysis.parts import children
from paperfoe.engine.run import Run
from paperfoe.engine.runtime.table_index import passes
from paperfoe.engine.state import State
from paperfoe.engine.umpires.base import Umpire
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Code, Expression, locals_in
from paperfoe.meaning.program import Block, Fact, Program, versions
from paperfoe.meaning.values import Value
from paperfoe.problems import Error

FORKS = bodies.Steps, bodies.Rules, bodies.Table, bodies.Narrow, code.Logic, code.Conditional
"""The kinds of part in which the facts may settle what is reached."""


class Foresight:
    """Works out the expressions that depend on nothing but some facts, as those stand in `state`."""

    def __init__(self, program: Program, state: State, facts: Set[Fact]) -> None:
        self._program, self._state, self._facts = program, state, facts
        self._effects = Effects()
        self._found: dict[Expression, tuple[set[Fact], Value] | None] = {}
        self._below: dict[Code, tuple[set[object], set[Code]]] = {}

    def below(self, root: Code) -> tuple[set[object], set[Code]]:
        """What is reached with it whatever the facts, and the forks and other blocks that it leads on to."""
        if root not in self._below:
            surely, onward = self._below[root] = set[object](), set[Code]()
            inside = [root]
            for part in inside:
                surely.add(part)
                for child in children(part):
                    (onward.add if isinstance(child, FORKS) else inside.append)(child)
                if isinstance(part, code.Call):
                    onward.update(version.body for version in versions(part.block))
                elif isinstance(part, code.ReadFact):
                    onward.update(filter(None, (part.fact.start, part.fact.ask)))
                elif isinstance(part, code.Draw):
                    surely.add(part.pile.deck.card_type)
        return self._below[root]

    def of(self, expression: Expression) -> tuple[set[Fact], Value] | None:
        """The facts that it reads, and its value."""
        if expression not in self._found:
            self._found[expression] = self._work_out(expression) if self._facts else None
        return self._found[expression]

    def _work_out(self, expression: Expression) -> tuple[set[Fact], Value] | None:
        if any(locals_in(expression)):
            return None
        inside = reached_from(expression)
        read = {part.fact for part in inside if isinstance(part, code.ReadFact)}
        if not read or not read <= self._facts or any(isinstance(part, code.FindNamed) for part in inside):
            return None
        if self._effects.of(expression) is Effect.NOTHING:
            block = Block("", expression.place, "", "define", (), gives=expression.type)
            block.body = expression
            with suppress(Error):
                return read, Run(self._program, Umpire(), self._state.copy()).perform(block, undo=False).value
        return None


class Reach:
    """`parts` holds nodes, the cells of grids as `(row, column)`, and the types of cards that are drawn."""

    def __init__(self, roots: Iterable[Code], foresight: Foresight, steady: Set[Fact]) -> None:
        self._foresight, self._steady = foresight, steady
        self.parts: set[object] = set()
        self.deciding: set[Fact] = set()
        """Those of the `steady` facts that settled a condition or a table's input."""
        self._waiting = list(roots)
        while self._waiting:
            if (part := self._waiting.pop()) not in self.parts:
                self._visit(part)

    def _visit(self, part: Code) -> bool:
        """Whether the step after it is sure not to be reached."""
        self.parts.add(part)
        match part:
            case bodies.Steps():
                return any(map(self._visit, part.steps))
            case bodies.Rules():
                return all(self._rules(part))
            case bodies.Table():
                self._table(part)
            case bodies.Narrow(when=when) if when and self._truth(when) is False:
                self.parts.remove(part)
            case code.Logic():
                self._truth(part)
            case code.Conditional():
                holds = self._truth(part.condition)
                self._waiting += [part.value] * (holds is not False) + [part.other] * (holds is not True)
            case _:
                surely, onward = self._foresight.below(part)
                self.parts |= surely
                self._waiting += onward
        return isinstance(part, bodies.Stop) or (isinstance(part, bodies.Say) and part.verb == "finish")

    def _rules(self, rules: bodies.Rules) -> tuple[bool, bool]:
        """Whether one is sure to hold, and whether each that might is sure to leave the steps around it."""
        held, leaves = False, True
        for line in rules.lines:
            if held and rules.mode == "first":
                break
            if isinstance(line, bodies.Let):
                self._waiting.append(line)
                continue
            if held and line.opening == "otherwise":
                continue
            holds = self._truth(line.condition) if line.condition else True
            if holds is False:
                continue
            self.parts.add(line)
            self._waiting += [line.because] if line.because else []
            if isinstance(line.outcome, bodies.Rules):
                surely, left = self._rules(line.outcome)
            else:
                surely, left = True, self._visit(line.outcome)
            held, leaves = held or (holds is True and surely), leaves and left
        return held, leaves

    def _table(self, table: bodies.Table) -> None:
        self._waiting += (*table.inputs, *([table.across] if table.across else []))
        inputs = [self._value(each) for each in table.inputs]
        across = self._value(table.across) if table.across else None
        for row in table.rows:
            verdicts = [_verdict(test, value) for test, value in zip(row.tests, inputs, strict=True)]
            if False in verdicts:
                continue
            self.parts.add(row)
            self._waiting += [row.because] if row.because else []
            for column, outcome in enumerate(row.outcomes):
                if table.across is None or _verdict(table.columns[column], across) is not False:
                    self.parts.add((row, column))
                    self._waiting.append(outcome)
            if all(verdicts) and table.mode == "first":
                return

    def _truth(self, condition: Expression) -> bool | None:
        """`None` if it may go either way. What would be worked out on the way is reached."""
        if isinstance(condition, code.Not):
            holds = self._truth(condition.operand)
            return None if holds is None else not holds
        if isinstance(condition, code.Logic):
            settling, doubt = condition.operator == "or", False
            for holds in map(self._truth, condition.operands):
                if holds is settling:
                    return settling
                doubt |= holds is None
            return None if doubt else not settling
        self._waiting.append(condition)
        known = self._value(condition)
        return bool(known[0]) if known else None

    def _value(self, expression: Expression) -> tuple[Value] | None:
        found = self._foresight.of(expression) if self._steady else None
        if found is None or not found[0] <= self._steady:
            return None
        self.deciding |= found[0]
        return (found[1],)


def _verdict(test: bodies.Test | None, known: tuple[Value] | None) -> bool | None:
    return True if test is None else None if known is None else passes(test, known[0])
