"""What happened in a run and why, as data. `game` puts it into words.

A trace is a tree. Whatever was worked out for an entry is `inside` it, in the order it happened.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Literal, TypeAlias
from weakref import finalize

from paperfoe.engine.piles import PileKey
from paperfoe.engine.umpires.requests import Chance, Pick, Question, Roll
from paperfoe.meaning.bodies import Choose, ForEachChosen, Narrow, Row, Rule, Table, Transfer
from paperfoe.meaning.code import Expression, Variable
from paperfoe.meaning.program import Block, FactKey
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Place

Counts: TypeAlias = Counter[object]
"""How often each part fired, which is far cheaper to keep than a trace. The keys are:

a `Rule` that held (also an IF among steps, and a `choose`'s OTHERWISE); a `Row` that matched, and in a
grid `(row, column)` too, from 0; a `Narrow` that was applied, and `(narrow, "dropped")` if it dropped anyone;
`(matrix, column)` for the column that a `Matrix` picked;
a `Card` that was drawn, and `(card, "used")` when a field or block of it was;
a `Block` of steps that was begun.
"""


class TraceEntry:
    """`value` is the entry's result. If the run stopped inside the entry, `done` is false."""

    place: Place
    value: Value = None
    done = False
    parent: TraceEntry | None = None
    inside: list[TraceEntry]
    """`Recorder.open` gives it this and its `parent`."""

    def walk(self) -> Iterator[TraceEntry]:
        """This entry and everything inside it, in the order it began."""
        return _walk([self])

    def around(self) -> Iterator[TraceEntry]:
        """What this entry stands in, the innermost first."""
        outer = self.parent
        while outer is not None:
            yield outer
            outer = outer.parent


class Called(TraceEntry):
    """A block was worked out or carried out. For a card's own version, `block` is that version."""

    def __init__(self, block: Block, arguments: tuple[Value, ...]) -> None:
        self.place = block.place
        self.block = block
        self.arguments = arguments


class Tried(TraceEntry):
    """A rule, or an IF among steps. `value` is its outcome, if that is a value.

    `inside[:tested]` is what the condition read; the rest is its outcome. `held` is whether it held.
    """

    held = False
    tested = 0
    because: str | None = None

    def __init__(self, rule: Rule, above: Tried | None) -> None:
        self.place = rule.place
        self.rule = rule
        self.above = above
        """The rule of the same list that was tried just before."""


class Read(TraceEntry):
    """A fact, a field or a name was read; `place.words` is how the author wrote it.

    A starting value or a question that this set off is inside. `source` is the `Named` or `Changed` entry
    that gave the value, if the trace has it.
    """

    source: TraceEntry | None = None
    fact: FactKey | None = None

    def __init__(self, expression: Expression) -> None:
        self.place = expression.place
        self.expression = expression


class Named(TraceEntry):
    """A `let`; or one round of a FOR EACH, whose WHERE and steps are inside."""

    def __init__(self, variable: Variable, loop: bool = False) -> None:
        self.place = variable.place
        self.variable = variable
        self.loop = loop


class Pass(Named):
    """One round of a FOR EACH ... CHOSEN BY. `inside[:chosen]` is the choice, and the rest are its steps.

    `chosen` is `None` if nobody was left, so that the loop ended here.
    """

    chosen: int | None = None

    def __init__(self, step: ForEachChosen) -> None:
        super().__init__(step.variable, loop=True)
        self.step = step

    def begin(self, candidate: Value) -> None:
        self.value, self.chosen = candidate, len(self.inside)


class Transferred(TraceEntry):
    """A `move` or a `remove at most`. Inside is what it read, and then the steps that it stands for."""

    def __init__(self, step: Transfer) -> None:
        self.place = step.place
        self.step = step


class Worked(TraceEntry):
    """An expression that has no other entry: a table's input, a loop's condition or list, an `expect`."""

    def __init__(self, expression: Expression) -> None:
        self.place = expression.place
        self.expression = expression


class LookedUp(TraceEntry):
    """A table. `inputs` holds those that were needed, by position, and `across` a grid's other one.

    `rows` are those that matched, each with its BECAUSE; rows above the last of them did not.
    """

    column: int | None = None
    across: Value = None

    def __init__(self, table: Table) -> None:
        self.place = table.place
        self.table = table
        self.inputs: dict[int, Value] = {}
        self.rows: list[tuple[Row, str | None]] = []

    def failed_input(self, row: Row) -> int | None:
        """The position of the first input whose test this row did not pass."""
        from paperfoe.engine.runtime.table_index import passes

        tests = ((at, test) for at, test in enumerate(row.tests) if test and at in self.inputs)
        return next((at for at, test in tests if not passes(test, self.inputs[at])), None)


class Chose(TraceEntry):
    """A `choose`. Inside are a `Narrowed` for each line applied, then any tie's roll or question.

    If it fell to OTHERWISE, a `Tried` is last. `tied` are those still level at the end, if more than one.
    """

    candidates: tuple[Value, ...] = ()
    tied: tuple[Value, ...] = ()

    def __init__(self, choose: Choose) -> None:
        self.place = choose.place
        self.choose = choose


class Narrowed(TraceEntry):
    """One line of a `choose`. A `Weighed` is inside for each candidate not weighed at this line before.

    `scores` pairs each candidate with the line's value for it. `skipped` means its IF did not hold.
    If an ONLY IF leaves none `kept`, the choice starts again without those `dropped`.
    """

    skipped = False
    because: str | None = None
    scores: tuple[tuple[Value, Value], ...] = ()
    kept: tuple[Value, ...] = ()
    dropped: tuple[Value, ...] = ()
    outside: tuple[Value, ...] = ()
    """Those of whom its WHERE does not hold. They have no score, and nor has one who is alone in passing."""

    def __init__(self, line: Narrow) -> None:
        self.place = line.place
        self.line = line


class Weighed(TraceEntry):
    """One line of a `choose`, its WHERE or one of its `let`s, worked out for one candidate."""

    def __init__(self, place: Place, candidate: Value) -> None:
        self.place = place
        self.candidate = candidate


class Rolled(TraceEntry):
    """`value` is the total, the faces, whether the chance held, or the option picked."""

    def __init__(self, request: Roll | Chance | Pick) -> None:
        self.place = request.place
        self.request = request


class Asked(TraceEntry):
    def __init__(self, question: Question) -> None:
        self.place = question.place
        self.question = question


class Moved(TraceEntry):
    """Cards were drawn or moved, or a pile was shuffled. "refill" is the shuffle of a pile that ran out."""

    def __init__(self, place: Place, verb: str, cards: tuple[Card, ...], pile: PileKey | None) -> None:
        self.place = place
        self.verb = verb
        """One of "draw", "look", "refill", those in `cards.SHUFFLES`, or a `MoveCard`'s verb."""
        self.bottom = False
        """Whether a draw was from the bottom."""
        self.cards = cards
        self.pile = pile


class Changed(TraceEntry):
    """A fact became `value` or was forgotten, or the piece `value` was made or removed.

    "start" is a starting value. Forgetting all of a fact has the key `(fact, ())`.
    """

    fact: FactKey | None = None
    known_before = False
    before: Value = None

    def __init__(self, place: Place, verb: Literal["set", "start", "forget", "make", "remove"]) -> None:
        self.place = place
        self.verb = verb


class Said(TraceEntry):
    """`value` is the words."""

    def __init__(self, place: Place, verb: str) -> None:
        self.place = place
        self.verb = verb


class Trace:
    """`entries` are the outermost. Past the `trace` limit the run goes on unrecorded and `cut` is set."""

    def __init__(self) -> None:
        self.entries: list[TraceEntry] = []
        self.cut = False
        self.size = 0
        self.open: TraceEntry | None = None
        """The innermost entry that has not ended: at a question, the way to why it is asked."""
        self.changes: dict[FactKey, Changed] = {}
        """The last change to each fact."""
        self.forgotten: set[FactKey] = set()
        """The key of each "forget" so far."""
        self.said: list[Said] = []
        """Those whose words were worked out, in order."""
        self.ahead: Trace | None = None
        """How the `each turn` facts that needed no question, roll or draw came by their starting values."""

    def walk(self) -> Iterator[TraceEntry]:
        yield from _walk(self.entries[::-1])

    def free_when_dropped(self) -> None:
        """For one of many that will soon be replaced. Its entries are emptied once nothing holds the trace.

        They hold one another, so they would otherwise wait for Python's collector, which takes about as long
        as recording them did.
        """
        finalize(self, _take_apart, self.entries).atexit = False

    def has_forgotten(self, key: FactKey) -> bool:
        return key in self.forgotten or (key[0], ()) in self.forgotten


def _walk(waiting: list[TraceEntry]) -> Iterator[TraceEntry]:
    while waiting:
        entry = waiting.pop()
        yield entry
        if entry.inside:
            waiting += entry.inside[::-1]


def _take_apart(entries: list[TraceEntry]) -> None:
    for entry in entries:
        if inside := entry.inside:
            entries += inside
            inside.clear()
