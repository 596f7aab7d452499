"""A pack's options, and its rules with the branches that those options rule out left away."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from paperfoe.engine.runtime.table_index import Column
from paperfoe.files.allowance import work
from paperfoe.language import tr_in
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Code, Constant, Expression
from paperfoe.meaning.hiding import is_hidden, printed_parts
from paperfoe.meaning.program import Block, Deck, Fact, Program, Supplied, versions
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.types import (
    YES_NO,
    CardType,
    ChoiceType,
    Field,
    NumberType,
    PieceType,
    Type,
)
from paperfoe.meaning.values import Value
from paperfoe.problems.node import walk

Used = Block | Fact | Field | Deck

STEPS_PER_PART = 30


class Changes(NamedTuple):
    """The facts that some rule sets or forgets, and the kinds of piece that one makes."""

    facts: set[Fact]
    made: set[Type]


def changes_in(program: Program) -> Changes:
    written = [block.body for block in program.all_blocks()], [fact.start for fact in program.all_facts()]
    changes = Changes(set(), set())
    for part in walk(written, Code):
        if isinstance(part, bodies.Step):
            changes.facts.update(bodies.facts_changed_by(part))
        elif isinstance(part, code.MakePiece):
            changes.made.add(part.type)
    return changes


def options_of(program: Program) -> list[Fact]:
    """The yes/no and choice facts that hold for a whole game, since no rule changes them."""
    changed = changes_in(program).facts
    return [
        fact
        for fact in program.facts
        if (fact.type is YES_NO or isinstance(fact.type, ChoiceType))
        and not (fact.parameters or fact.each_turn or fact in changed)
    ]


def chosen_options(program: Program, supplied: Supplied) -> dict[Fact, Value]:
    """Those that are supplied, and the hidden ones, which no player is offered, as they start."""
    chosen = {}
    for fact in options_of(program):
        if (fact, ()) in supplied.values:
            chosen[fact] = supplied.values[fact, ()]
        elif is_hidden(fact) and isinstance(fact.start, Constant):
            chosen[fact] = fact.start.value
    return chosen


def fixed_numbers(program: Program, supplied: Supplied) -> dict[Fact, Value]:
    """The numbers that are facts only in name: no rule changes them, and no player is offered another."""
    changed = changes_in(program).facts
    return {
        fact: supplied.values.get((fact, ()), fact.start.value)
        for fact in program.facts
        if isinstance(fact.type, NumberType) and isinstance(fact.start, Constant)
        if not (fact.parameters or fact.each_turn or fact in changed)
        if not fact.option or (fact, ()) in supplied.values
    }


def absent_pieces(program: Program, supplied: Supplied, roots: list[Block]) -> set[Type]:
    """The kinds of piece that only a facts file could bring: no rule makes one, and no answer names one."""
    in_play = [used for used in Settled({}).reached(roots) if isinstance(used, Block | Fact)]
    written = [used.body if isinstance(used, Block) else used.start for used in in_play]
    present: set[Type] = {piece.type for piece in supplied.pieces}
    present |= {part.type for part in walk(written, Code) if isinstance(part, code.MakePiece)}
    asked = [fact for fact in in_play if isinstance(fact, Fact) and not fact.start]
    while True:
        work().spend(10 * len(asked))
        answers = (fact.type for fact in asked if fact.owner is None or fact.owner in present)
        named = {kind for answer in answers for kind in shape_of(answer).pieces}
        if named <= present:
            break
        present |= named
    return {kind for kind in program.types if isinstance(kind, PieceType) and kind not in present}


class Settled:
    """The program as it is when these options have these values, and the `absent` pieces stay away."""

    def __init__(self, values: dict[Fact, Value], absent: Collection[Type] = ()) -> None:
        self.values, self.absent = values, absent
        self._bodies: dict[Block, Any] = {}
        self._parts: dict[Code, Any] = {}
        self.hidden: dict[Used, Code] = {}
        """What `reached` has passed over, with a part that names it."""

    def body(self, block: Block) -> Any:
        if block not in self._bodies:
            self._bodies[block] = block.body  # For a block that leads back to itself.
            self._bodies[block] = self._settled(block.body) if self.values or self.absent else block.body
        return self._bodies[block]

    def reached(self, roots: list[Block], *, through_hidden: bool = False) -> list[Used]:
        """Everything that these blocks lead to, the nearest first."""
        found: dict[Used, None] = dict.fromkeys(roots)
        waiting = list(found)
        for thing in waiting:
            written = self._code_of(thing)
            for part in walk(written, Code) if through_hidden else printed_parts(written):
                assert isinstance(part, Code)
                uses = _used_by(part)
                work().spend(STEPS_PER_PART + len(uses), thing.place)
                for used in uses:
                    if is_hidden(used) and not through_hidden:
                        self.hidden.setdefault(used, part)
                    elif used not in found:
                        found[used] = None
                        waiting.append(used)
        return waiting

    def _code_of(self, thing: Used) -> tuple[Code | None, ...]:
        if isinstance(thing, Block):
            return (self.body(thing),)
        if isinstance(thing, Fact):
            return thing.start, thing.ask
        return (thing.default,) if isinstance(thing, Field) else ()

    def _settled(self, part: Code) -> Any:
        """A part that stands in two places is still one part afterwards."""
        if part not in self._parts:
            work().spend(3 * STEPS_PER_PART, part.place)
            inner = {each.name: self._within(getattr(part, each.name)) for each in fields(part)}
            self._parts[part] = self._shortened(replace(part, **inner))
        return self._parts[part]

    def _within(self, value: Any) -> Any:
        if isinstance(value, Constant):
            return value
        if isinstance(value, Code):
            return self._settled(value)
        return tuple(map(self._within, value)) if type(value) is tuple else value

    def _shortened(self, part: Code) -> Any:
        match part:
            case code.ReadFact(fact=fact) if fact in self.values:
                return Constant(part.place, part.type, self.values[fact])
            case code.Call(block=block, arguments=()) if part.type is YES_NO:
                return body if isinstance(body := self.body(block), Constant) else part
            case code.Not(operand=Constant(value=value)):
                return Constant(part.place, YES_NO, not value)
            case code.Compare(
                operator="=" | "!=", left=Constant(type=ChoiceType()) as left, right=Constant() as right
            ):
                return Constant(part.place, YES_NO, (left.value is right.value) == (part.operator == "="))
            case code.Compare(
                operator="=" | "!=" | ">",
                left=code.Function(name="count", arguments=(code.AllPieces(piece_type=kind),)),
                right=Constant(value=0),
            ) if kind in self.absent:
                return Constant(part.place, YES_NO, part.operator == "=")
            case code.Contains(
                value=Constant(type=ChoiceType(), value=member), items=code.MakeList(items=items)
            ) if all(isinstance(item, Constant) for item in items):
                return Constant(part.place, YES_NO, any(_is(item, member) for item in items))
            case code.Contains(
                value=Constant(type=ChoiceType(), value=member), items=Constant(value=members)
            ):
                return Constant(part.place, YES_NO, member in members)
            case bodies.Table():
                return _live_table(part)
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
                return replace(part, lines=tuple(_live_rows(live)))
        return part


def _used_by(part: object) -> Sequence[Used]:
    match part:
        case code.Call(block=block):
            return versions(block)
        case code.ReadFact(fact=fact) | bodies.Forget(fact=fact):
            return [fact]
        case code.MakePiece(values=values):
            return [fact for fact, _ in values]
        case code.ReadField(owner=code.Typed(type=CardType()), field=field):
            return [field]
        case code.Pile(deck=deck):
            return [deck]
    return []


def _is(condition: Expression | None, value: Value) -> bool:
    return isinstance(condition, Constant) and condition.value is value


def _logic(part: code.Logic) -> Expression:
    decisive = part.operator == "or"
    if any(_is(operand, decisive) for operand in part.operands):
        return Constant(part.place, YES_NO, decisive)
    rest = tuple(operand for operand in part.operands if not _is(operand, not decisive))
    if len(rest) > 1:
        return replace(part, operands=rest)
    return rest[0] if rest else Constant(part.place, YES_NO, not decisive)


def _passes(test: bodies.Test | None, value: Value) -> bool:
    return bool(Column([test])[value])


def _column_for(corner: Expression | None, columns: Sequence[bodies.Test | None]) -> int | None:
    """The column of a grid or a matrix, if its corner is settled."""
    if not isinstance(corner, Constant):
        return None
    return next((index for index, test in enumerate(columns) if _passes(test, corner.value)), None)


def _live_rows(lines: Iterable[bodies.Let | bodies.Narrow]) -> Iterator[bodies.Let | bodies.Narrow]:
    """A matrix whose corner is settled gives way to the rows that are marked in its column."""
    columns: dict[code.Variable, int] = {}
    for line in lines:
        if isinstance(line, bodies.Matrix) and (column := _column_for(line.value, line.columns)) is not None:
            columns[line.variable] = column
        elif not (isinstance(line, bodies.Narrow) and line.marks and line.marks.matrix.variable in columns):
            yield line
        elif line.marks.marked[columns[line.marks.matrix.variable]]:
            yield replace(line, marks=None)


def _live_table(table: bodies.Table) -> bodies.Table:
    """Without the rows that a settled input rules out, that input's column, and a grid's other columns."""
    settled = {at: each.value for at, each in enumerate(table.inputs) if isinstance(each, Constant)}
    rows = [row for row in table.rows if all(_passes(row.tests[at], settled[at]) for at in settled)]
    if not rows:
        return table
    kept = [at for at in range(len(table.inputs)) if at not in settled]
    rows = [replace(row, tests=tuple(row.tests[at] for at in kept)) for row in rows]
    if table.mode == "first":
        last = next((index for index, row in enumerate(rows) if not any(row.tests)), len(rows))
        rows = rows[: last + 1]
    if (column := _column_for(table.across, table.columns)) is not None:
        rows = [replace(row, outcomes=(row.outcomes[column],)) for row in rows]
        table = replace(table, across=None, columns=(), headings=(tr_in("a column", "result"),))
    return replace(table, inputs=tuple(table.inputs[at] for at in kept), rows=tuple(rows))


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
