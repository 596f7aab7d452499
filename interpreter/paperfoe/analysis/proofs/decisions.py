"""Rules and tables as conditions: when each rule or row holds, and what the block then gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from paperfoe.analysis.effort import COPIED_PER_UNIT
from paperfoe.analysis.proofs import lists
from paperfoe.analysis.proofs.axes import Axis, Region
from paperfoe.analysis.proofs.solver import TERM, Term
from paperfoe.analysis.proofs.symbols import PART, Symbol
from paperfoe.meaning.bodies import Let, Mode, Rule, Rules, Steps, Table, Test
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.types import Type

if TYPE_CHECKING:
    from paperfoe.analysis.proofs.model import Model, Scope

LONGEST_FOLLOWED_TABLE = 200


class Branch(NamedTuple):
    rule: Rule
    entered: Term
    """Once the rule is reached: its condition holds."""
    held: Term
    """It is entered, and gives a result."""
    passed: Term
    """The next rule is tried: this one did not fail and, where only the first counts, gave nothing."""
    inner: list[Branch]
    scope: Scope
    moment: int
    vague: bool
    """Whether this or an earlier condition is not followed exactly."""


def branches(model: Model, rules: Rules, scope: Scope) -> list[Branch]:
    solver, found = model.solver, list[Branch]()
    solver.spend(len(scope) // COPIED_PER_UNIT + TERM * len(rules.lines))
    scope, safe, depth = dict(scope), solver.yes, len(model.guards)
    for line in rules.lines:
        if isinstance(line, Let):
            value = model.value(line.value, scope)
            scope[line.variable], safe = replace(value, safe=solver.yes), solver.all([safe, value.safe])
            continue
        holds = solver.yes
        if line.condition:
            condition = model.condition(line.condition, scope)
            holds, safe = condition.term, solver.all([safe, condition.safe])
        elif line.opening == "otherwise" and rules.mode != "first":
            holds = solver.negate(solver.any(above.held for above in found))
        held = entered = solver.all([safe, holds])
        fell_through, inner = solver.no, []
        if isinstance(line.outcome, Rules):
            with model.only_if(entered):
                inner = branches(model, line.outcome, scope)
            held = solver.all([entered, solver.any(branch.held for branch in inner)])
            fell_through = solver.all(branch.passed for branch in inner)
        passed = solver.all([safe, solver.any([solver.negate(holds), fell_through])])
        if rules.mode == "first":
            model.guards.append(passed)
            safe = solver.yes
        else:
            safe = passed = solver.all(
                [safe, solver.implies(holds, inner[-1].passed if inner else solver.yes)]
            )
        found.append(Branch(line, entered, held, passed, inner, scope, model.moment, model.symbols.vague))
    del model.guards[depth:]
    return found


def result_of_rules(model: Model, rules: Rules, scope: Scope, type_: Type) -> Symbol:
    cases = list(_outcomes(model, branches(model, rules, scope), model.solver.yes, rules.mode))
    return _result(model, cases, rules.mode, type_)


def _outcomes(model: Model, found: list[Branch], reached: Term, mode: Mode) -> Iterator[tuple[Term, Symbol]]:
    for branch in found:
        entered, outcome = model.solver.all([reached, branch.entered]), branch.rule.outcome
        if isinstance(outcome, Expression):
            with model.only_if(entered):
                value = model.value(outcome, branch.scope)
            yield entered, value
        yield from _outcomes(model, branch.inner, entered, mode)
        if mode == "first":
            reached = model.solver.all([reached, branch.passed])


def _result(model: Model, cases: list[tuple[Term, Symbol]], mode: Mode, type_: Type) -> Symbol:
    symbols = model.symbols
    if mode == "sum all":
        return lists.total(symbols, cases)
    if mode == "list all":
        return symbols.listing(type_, cases)
    if not cases:
        return symbols.unknown(type_)
    value = symbols.first_of(cases[:-1], cases[-1][1], type_)
    return symbols.provided(value, model.solver.any(held for held, _ in cases))


class Lookup:
    """Lines of tests against inputs: a table's rows, or a grid's columns."""

    def __init__(
        self, model: Model, inputs: Sequence[Expression], lines: Sequence[Sequence[Test | None]], scope: Scope
    ) -> None:
        self.solver = model.solver
        self.solver.spend(TERM * len(lines) * len(inputs))
        self.inputs = inputs
        self.tests = lines
        self.axes = [Axis(model.symbols, model.value(each, scope)) for each in inputs]
        self.lines = [
            [axis.region(test) for axis, test in zip(self.axes, line, strict=True)] for line in lines
        ]
        self._held: dict[int, Term] = {}

    def inside(self, box: Sequence[Region]) -> Term:
        return self.solver.all(axis.condition(region) for axis, region in zip(self.axes, box, strict=True))

    def held(self, line: int) -> Term:
        if line not in self._held:
            self.solver.spend(PART * len(self.axes))
            self._held[line] = self.solver.all([self.safe(line), self.inside(self.lines[line])])
        return self._held[line]

    def passed(self, line: int) -> Term:
        return self.solver.all([self.safe(line), self.solver.negate(self.held(line))])

    def safe(self, line: int) -> Term:
        """An input is worked out only when a test needs it, so only then can it fail."""
        solver, safe = self.solver, self.solver.yes
        for axis, region, test in reversed(
            [*zip(self.axes, self.lines[line], self.tests[line], strict=True)]
        ):
            if test is not None:
                further = safe if safe is solver.yes else solver.implies(axis.condition(region), safe)
                safe = solver.all([axis.symbol.safe, further])
        return safe


def rows_of(model: Model, table: Table, scope: Scope) -> Lookup:
    return Lookup(model, table.inputs, [row.tests for row in table.rows], scope)


def columns_of(model: Model, table: Table, scope: Scope) -> Lookup | None:
    return Lookup(model, [table.across], [[test] for test in table.columns], scope) if table.across else None


def result_of_table(model: Model, table: Table, scope: Scope, type_: Type) -> Symbol:
    if len(table.rows) * max(1, len(table.columns)) > LONGEST_FOLLOWED_TABLE and (
        summary := _any_result(model, table, type_)
    ):
        return summary
    rows, columns = rows_of(model, table, scope), columns_of(model, table, scope)
    cases = []
    for at, row in enumerate(table.rows):
        for column, outcome in enumerate(row.outcomes):
            assert not isinstance(outcome, Steps)
            held = model.solver.all([rows.held(at), columns.held(column) if columns else model.solver.yes])
            with model.only_if(held):
                cases.append((held, model.value(outcome, scope)))
    return _result(model, cases, table.mode, type_)


def _any_result(model: Model, table: Table, type_: Type) -> Symbol | None:
    """A long table of plain values is taken to give any of them, whatever its inputs."""
    model.solver.spend(len(table.rows) * max(1, len(table.columns)))
    outcomes = [outcome for row in table.rows for outcome in row.outcomes]
    if table.mode != "first" or not all(isinstance(outcome, Constant) for outcome in outcomes):
        return None
    symbols, result = model.symbols, model.symbols.unknown(type_)
    symbols.vague = True
    values = dict.fromkeys(outcome.value for outcome in outcomes if isinstance(outcome, Constant))
    if len(values) <= LONGEST_FOLLOWED_TABLE:
        model.solver.assume(
            model.solver.any(symbols.equal(result, symbols.constant(each, type_)) for each in values)
        )
    return replace(result, free=False)
