"""The syntax tree: what the author wrote, before any name is looked up.

Every node's first field is its place. Round brackets leave no node, but widen the place of what they hold.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from paperfoe.files.cells import Row
from paperfoe.problems import Place, Problem, Source
from paperfoe.problems.node import node


@node
class Node:
    place: Place


# Expressions


@node
class Name(Node):
    """A name, where it is declared or used. The text is in Unicode's composed form."""

    text: str


@node
class Plain(Node):
    """A number (`int` unless written with a point), `yes`, `no` or `none`."""

    value: int | float | bool | None


@node
class Text(Node):
    """Quoted text: plain parts with their escapes undone, and the expressions in braces."""

    parts: tuple[str | Expression, ...]


@node
class Dice(Node):
    """`2d6`. `d66` has 66 sides here."""

    count: int
    sides: int


@node
class Field(Node):
    """`owner.name`"""

    owner: Expression
    name: Name


@node
class Argument(Node):
    """`value`, or `name: value`."""

    name: Name | None
    value: Expression


@node
class Call(Node):
    """`callee(arguments)`. A comprehension without its square brackets is an ordinary argument here."""

    callee: Expression
    arguments: tuple[Argument, ...]


@node
class Index(Node):
    """`owner[index]`. In `xs[2 to 4]` the index is a `Binary`."""

    owner: Expression
    index: Expression


@node
class List(Node):
    items: tuple[Expression, ...]


@node
class Each(Node):
    """`for each name in source where condition`"""

    name: Name
    source: Expression
    condition: Expression | None


@node
class Comprehension(Node):
    """`[item for each ...]`; `[each x in xs where c]` has no item."""

    item: Expression | None
    clauses: tuple[Each, ...]


@node
class Unary(Node):
    operator: Literal["not", "-", "+"]
    operand: Expression


@node
class Binary(Node):
    """The operator is one of `or and = != < <= > >= in`, `not in`, `to + - * / ^`, however it was spelt."""

    operator: str
    left: Expression
    right: Expression


@node
class Conditional(Node):
    """`IF condition THEN value OTHERWISE other`"""

    condition: Expression
    value: Expression
    other: Expression


@node
class Roll(Node):
    """`roll operand`. It takes one value with its dots and brackets: `roll d6 + 1` is `(roll d6) + 1`."""

    operand: Expression


@node
class Draw(Node):
    """`draw from deck`, or `draw count from deck`."""

    count: Expression | None
    deck: Expression


@node
class Ask(Node):
    """`ask "...?"`"""

    question: Text


Expression: TypeAlias = (
    Name | Plain | Text | Dice | Field | Call | Index | List | Comprehension
    | Unary | Binary | Conditional | Roll | Draw | Ask
)  # fmt: skip


# Types


@node
class RangeType(Node):
    """`0 to 4`. An end written with a point, as in `0 to 2.5`, is a `float`."""

    low: int | float
    high: int | float


@node
class WrappedType(Node):
    """`list of item`, or `maybe item`."""

    wrapper: Literal["list", "maybe"]
    item: Type


# The built-in types are names too, always in lower case: `yes/no`, `whole number`, `number`, `text`, `point`.
Type: TypeAlias = Name | RangeType | WrappedType


# Lines. `rules`, `steps`, `choose` and `example` share them; `meaning` says which may stand where.


@node
class Result(Node):
    """A value after `THEN`, `OTHERWISE` or `ALWAYS`, or alone on a line under `THEN:`."""

    value: Expression


@node
class Rule(Node):
    """One `IF`, `OTHERWISE IF`, `OTHERWISE` or `ALWAYS`. Its place covers its own line, not the block below.

    `body` is the one line that follows on the same line or, if `indented`, the block after the colon.
    `BECAUSE` ends the line; before a block it is `IF c BECAUSE "..." THEN:` or `OTHERWISE BECAUSE "...":`.
    """

    opening: Literal["if", "otherwise if", "otherwise", "always"]
    condition: Expression | None
    body: tuple[Line, ...]
    indented: bool
    because: Text | None


@node
class Let(Node):
    name: Name
    value: Expression


@node
class Simple(Node):
    """A verb with one value: `say x`, `do x`, `shuffle all x`, `expect not said x` and their like."""

    verb: Literal[
        "say", "wait", "finish", "do", "forget", "discard", "shuffle", "shuffle all",
        "expect", "expect said", "expect not said",
    ]  # fmt: skip
    value: Expression


@node
class Change(Node):
    """`set target to value`, `add value to target`, `remove value from target`, `put value under target`."""

    verb: Literal["set", "add", "remove", "put on top", "put under"]
    value: Expression
    target: Expression


@node
class Stop(Node):
    """`stop`, or `stop repeating`."""

    repeating: bool


@node
class ForEach(Node):
    each: Each
    body: tuple[Line, ...]


@node
class Loop(Node):
    """`WHILE value:`, `REPEAT value TIMES:`, or `REPEAT:` ... `UNTIL value`."""

    kind: Literal["while", "times", "until"]
    value: Expression
    body: tuple[Line, ...]


@node
class From(Node):
    """`FROM name IN source`"""

    name: Name
    source: Expression


@node
class Narrow(Node):
    """`ONLY IF value`, `PREFER value`, `PREFER HIGHEST value WITHIN n`.

    In `IF c THEN PREFER ...` this is the body of a `Rule`, and any `BECAUSE` may be on either.
    """

    kind: Literal["only", "prefer", "highest", "lowest"]
    value: Expression
    within: Expression | None
    because: Text | None


@node
class Tie(Node):
    """`ON A TIE way`"""

    way: Literal["first", "roll", "ask", "keep all"]


@node
class GivenValues(Node):
    """`given a = 1, b.c = 2`, as changes whose verb is `set`."""

    changes: tuple[Change, ...]


@node
class Given(Node):
    """`given rolls 3, 5`, `given cards "Leech"`, `given answers yes`, `given facts "file.yaml"`."""

    kind: Literal["rolls", "cards", "answers", "facts"]
    values: tuple[Expression, ...]


Line: TypeAlias = (
    Result | Rule | Let | Simple | Change | Stop | ForEach | Loop | From | Narrow | Tie | GivenValues | Given
)


# Declarations. A declaration's place covers all of its lines.


@node
class Parameter(Node):
    name: Name
    type: Type


@node
class Choice(Node):
    """`choice Crew: Green, Veteran`. The members may also stand on indented lines below."""

    name: Name
    members: tuple[Name, ...]


@node
class Fact(Node):
    """`fact name(parameters): type = start, each turn, clamped, ask "..."`, or a field, without `fact`."""

    name: Name
    parameters: tuple[Parameter, ...]
    type: Type
    start: Expression | None
    each_turn: bool
    clamped: bool
    ask: Text | None


@node
class Block(Node):
    """`kind name(parameters) gives type, mode:` and what follows.

    A `define` has one `Result` as its body. A `table` has `rows`, the header first and without Markdown's
    rule lines, or else the `file` after `from`. An `event` may have a `title`.
    """

    kind: Literal["define", "rules", "table", "choose", "steps", "event"]
    name: Name
    parameters: tuple[Parameter, ...]
    gives: Type | None
    mode: Literal["sum all", "list all"] | None
    body: tuple[Line, ...] = ()
    rows: tuple[Row, ...] = ()
    file: Text | None = None
    title: Text | None = None


@node
class Bundle(Node):
    """`piece Name:` or `record Name:` with its fields and blocks. A piece may have no colon and no body."""

    kind: Literal["piece", "record"]
    name: Name
    fields: tuple[Fact, ...]
    blocks: tuple[Block, ...]


@node
class Deck(Node):
    """`deck name(parameters) of CardType`, with or without a body."""

    name: Name
    parameters: tuple[Parameter, ...]
    card_type: Name
    fields: tuple[Fact, ...]
    blocks: tuple[Block, ...]


@node
class Card(Node):
    """`card "name" in deck, 2 copies:` with `field = value` lines and blocks, or with no body."""

    name: Text
    deck: Name
    copies: int
    values: tuple[Let, ...]
    blocks: tuple[Block, ...]


@node
class Bulk(Node):
    """`cards in name` or `pieces of name`, with a table's `rows` or the `file` after `from`."""

    kind: Literal["cards", "pieces"]
    name: Name
    rows: tuple[Row, ...]
    file: Text | None


@node
class Example(Node):
    title: Text
    body: tuple[Line, ...]


@node
class Amendment(Node):
    """`extend ...` (with `, last` before the colon), or `replace ...`."""

    kind: Literal["extend", "replace"]
    declaration: Block | Choice
    last: bool


@node
class Broken(Node):
    """A declaration that did not parse. Uses of the names it may declare are not reported again."""

    names: tuple[str, ...]


Declaration: TypeAlias = Choice | Fact | Block | Bundle | Deck | Card | Bulk | Example | Amendment | Broken


@node
class Comment(Node):
    """From `#` to the end of the line; `text` is without the `#`."""

    text: str
    own_line: bool


@node
class File:
    source: Source
    declarations: tuple[Declaration, ...]
    comments: tuple[Comment, ...]
    problems: tuple[Problem, ...]


# Table cells, parsed once `meaning` knows which column they are in


@node
class Span(Node):
    """One alternative of a test: `1-3`, `5+`, `< 4`, `>= Seasoned`. A missing end is open."""

    low: Expression | None
    high: Expression | None
    low_included: bool = True
    high_included: bool = True


@node
class Test(Node):
    """A test cell: it holds if any alternative does or, when `negated`, if none does. `any` has none.

    Values and ends are `Plain` (negative numbers too), `Name`, `Field` (`Arc.Port`) or plain `Text`.
    """

    alternatives: tuple[Span | Expression, ...]
    negated: bool
