"""Tables. The index finds the rows, and only the cells that are reached are ever compiled."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from paperfoe.engine.lowering import expressions, operators
from paperfoe.engine.lowering import python as py
from paperfoe.engine.lowering.builder import DEPTH, RUN, Builder
from paperfoe.engine.lowering.linker import Function, Mode, function_of_part, made_for
from paperfoe.engine.lowering.rules import Outcomes
from paperfoe.engine.runtime import errors
from paperfoe.engine.runtime.facts import UNKNOWN
from paperfoe.engine.runtime.table_index import Index
from paperfoe.engine.trace import LookedUp, Worked
from paperfoe.meaning.bodies import Table
from paperfoe.meaning.code import Expression, Variable
from paperfoe.meaning.program import Block


class Cells(dict[tuple[int, int], Function]):
    """The function of each result cell, by row and column."""

    def __init__(self, table: Table, parameters: tuple[Variable, ...], mode: Mode) -> None:
        self.table, self.parameters, self.mode = table, parameters, mode

    def __missing__(self, at: tuple[int, int]) -> Function:
        outcome = self.table.rows[at[0]].outcomes[at[1]]
        if (value := operators.folded(outcome)) is operators.VARIES:
            self[at] = function_of_part(outcome, self.parameters, self.mode)
        else:
            self[at] = lambda *_: value
        return self[at]

    def found(self, entry: LookedUp, row: int, column: int, *arguments: object) -> None:
        """Add a row that matched to the trace, with its BECAUSE."""
        line, reason = self.table.rows[row], None
        if line.because is not None:
            made = made_for(line)
            if self.mode not in made:
                b = Builder(self.mode, self.parameters, line.place)
                b.give(expressions.because(b, line.because))
                made[self.mode] = b.finish(free=True)
            reason = made[self.mode](*arguments)
        entry.rows.append((line, reason))
        entry.column = column if self.table.across else None


def lower(b: Builder, table: Table, block: Block) -> None:
    made = made_for(table)
    if "index" not in made:
        rows = Index([row.tests for row in table.rows], len(table.inputs))
        made["index"] = rows, Index([(test,) for test in table.columns], 1)
    rows, columns = made["index"]
    outcomes, row = Outcomes(b, table.mode, block), b.fresh()
    b.charge(8 + len(table.inputs) // 8)
    values = b.local(py.list_of([b.constant(UNKNOWN)] * len(table.inputs)))
    across = b.local(py.list_of([b.constant(UNKNOWN)])) if table.across else py.list_of()
    with b.recording(LookedUp, table) as entry:
        with b.loop(table.place, row, b.call(rows.search, values)):
            b.charge(rows.steps)
            _inputs(b, row, table.inputs, values, entry, "inputs")
            b.count(py.item(b.constant(table.rows), row))
            if table.across is None:
                _cell(b, table, outcomes, entry, row, py.literal(0))
            else:
                with b.loop(table.place, column := b.fresh(), b.call(columns.search, across)):
                    b.charge(columns.steps)
                    _inputs(b, column, (table.across,), across, entry, "across")
                    b.count(py.tuple_of([py.item(b.constant(table.rows), row), column]))
                    _cell(b, table, outcomes, entry, row, column)
                if table.mode == "first":
                    b.leave_loop()
        if outcomes.leaves:
            b.do(b.call(errors.no_row, block, table, values, across))
        else:
            outcomes.give_all()


def _inputs(
    b: Builder, found: ast.Name, inputs: Sequence[Expression], values: ast.expr, entry: ast.expr, kept_as: str
) -> None:
    """When the search wants an input and not a row: work it out, at most once, and go on searching."""
    cases = []
    for at, node in enumerate(inputs):
        value, kept = py.item(values, at), py.attribute(entry, kept_as)
        with b.apart() as case, b.stretch(), b.when(py.compare(value, "is", b.constant(UNKNOWN))):
            if len(inputs) > 4:
                b.pay_here(node.place)
            with b.recording(Worked, node) as working:
                b.assign(value, expressions.key(b, node))
                b.close(working, value)
            b.note(entry, py.assign(py.item(kept, at) if kept_as == "inputs" else kept, value))
        cases.append(case)
    wanted = py.dispatch(found, cases[::-1], -len(cases))
    b.lines.append(py.branch(py.compare(found, "<", py.literal(0)), [*wanted, ast.Continue(**py.AT)]))


def _cell(
    b: Builder, table: Table, outcomes: Outcomes, entry: ast.expr, row: ast.expr, column: ast.expr
) -> None:
    cells = b.constant(Cells(table, b.parameters, b.mode))
    b.note(entry, py.statement(py.method(cells, "found", entry, row, column, RUN, DEPTH, *b.arguments)))
    value = py.call(py.item(cells, py.tuple_of([row, column])), RUN, DEPTH, *b.arguments)
    if table.mode != "first" and outcomes.block and outcomes.block.gives is None:
        b.do(value)
        return
    if table.mode == "first":
        value = b.closed(entry, value)
    outcomes.take(value)
