"""`Bot.decide`: one block, worked out in a new game that is then forgotten.

It is an ordinary `Machine`, running the functions that games run. It is cheap because it sets up only what
the block can reach, and because it serves again once it has been cleared.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from inspect import unwrap
from typing import Any, NoReturn

from paperfoe.engine.lowering.intake import Intake
from paperfoe.engine.lowering.linker import Mode, function_of
from paperfoe.engine.run import Run
from paperfoe.engine.runtime import facts, turns
from paperfoe.engine.runtime.machine import Machine, too_deep
from paperfoe.engine.runtime.speech import Finished
from paperfoe.engine.state import State
from paperfoe.engine.umpires.base import Deferred, RandomUmpire, Umpire
from paperfoe.files.limits import Limits, limits
from paperfoe.game.given import read_facts, seed_or_fresh
from paperfoe.meaning import code
from paperfoe.meaning.bodies import Table
from paperfoe.meaning.program import Block, Fact, Program
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.shapes import shape_of
from paperfoe.meaning.types import WHOLE, YES_NO, ChoiceType
from paperfoe.problems import Error
from paperfoe.problems.node import walk

NOBODY = Umpire()


class Plan:
    """What all decisions of one request share, while the limits stay the same."""

    def __init__(self, program: Program, block: Block) -> None:
        self.program, self.block, self.limits = program, block, limits()
        parts = list(_reach(block))
        read = dict.fromkeys(part.fact for part in parts if isinstance(part, code.ReadFact))
        self.needs_game = block.kind == "steps" or any(map(_is_of_the_game, parts))
        """Whether it has to do with steps, pieces or cards. If not, only the facts that it reads matter."""
        intake = Intake(program, read, self.needs_game, self.limits)
        self.likely, self.take = intake.likely, intake.lowered(block.place)
        starting = (*turns.starting_facts(program, False), *turns.starting_facts(program, True))
        self.starting = [fact for fact in starting if fact in read and self._starts_ahead(fact)]
        self._opening: State | None = None
        self.idle = deque[Decision]()
        """A thread takes one out while it uses it. One that raises is not put back."""

        called = block.body.block if isinstance(block.body, code.Call) and not block.body.arguments else block
        # It is called only once, so there is no result to recall.
        self.function = unwrap(function_of(called, Mode(False, False, self.limits.number_size)))
        self.steps, self.depth = self.limits.steps, self.limits.depth - (called is not block)
        gives = block.gives if block.kind == "define" else None  # Steps may `finish` without their result.
        self.gives_member = isinstance(gives, ChoiceType)
        self.gives_plain = gives is YES_NO or gives == WHOLE

    def opening(self) -> State:
        """A new state with the pack's own pieces."""
        if self._opening is None:
            self._opening = Run(self.program, NOBODY).state
        return self._opening.copy()

    def _starts_ahead(self, fact: Fact) -> bool:
        """A roll waits until it is needed, and a likely fact's constant is put in with those given."""
        if isinstance(fact.start, code.Constant):
            return fact not in self.likely
        return not any(isinstance(part, code.Dice) for part in walk(fact.start, code.Code))


class _NoTable(State):
    """Of a game that could not start. A decision fails with it only if it comes to a piece or a pile."""

    def __init__(self, fault: Error) -> None:
        super().__init__()
        self._fault = fault
        del self.pieces, self.piles

    def __getattr__(self, name: str) -> NoReturn:
        raise self._fault


class Decision(Machine):
    """It belongs to one thread at a time, and cannot serve again after it has raised."""

    # Python keeps only 30 attributes close at hand, and a `Machine` has nearly as many.
    __slots__ = ("_seed", "_slots", "facts", "keys", "large", "plan", "recall", "state", "steps", "umpire")

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        super().__init__(plan.program, NOBODY, plan.opening() if plan.needs_game else State(), None, None)
        self._slots = [self.facts[fact] for fact in plan.likely]

    def decide(self, given: Mapping[str, Any], seed: int | None) -> Any:
        plan, self._seed = self.plan, seed
        take, function = plan.take, plan.function  # Python would first look for methods of these names.
        try:
            take(given, self.state, self._slots)
        except KeyError:
            self._read(given)
        if plan.needs_game:
            self._start_turn(given)
        elif plan.starting:
            self._start_facts()
        self.steps = plan.steps
        try:
            value = function(self, plan.depth)
        except Finished:
            value = None
        except RecursionError:
            too_deep(plan.block.place)
        if plan.gives_member:
            value = value.name
        elif not plan.gives_plain:
            value = self.said if plan.block.gives is None else plain(self.weighed(value, plan.block.place))
        # Each decision replaces the likely facts. Whatever else it can leave behind shows in one of these.
        if self.umpire is not NOBODY or self.state.weight:
            self._clear()
        if self.recall.weight or self.large or self.keys:
            self.refresh()
        return value

    def limits_now(self) -> Limits:
        return self.plan.limits

    def consult(self) -> Umpire:
        if self.alone:
            raise Deferred
        return self._call_umpire()

    def _call_umpire(self) -> Umpire:
        """Most decisions never need one, nor a seed."""
        if self.umpire is NOBODY:
            self.umpire = RandomUmpire(seed_or_fresh(self._seed))
        return self.umpire

    def _read(self, given: Mapping[str, Any]) -> None:
        """As a facts file is read, among the pack's own pieces."""
        self._call_umpire()
        self._use(self.plan.opening())
        if not self.plan.needs_game:
            self.plan.take({}, self.state, self._slots)
        self.supply(read_facts(self.program, given))

    def _start_turn(self, given: Mapping[str, Any]) -> None:
        self._call_umpire()
        try:
            with self.working(None):
                turns.start_turn(self)
        except Error as fault:
            if self.plan.block.gives is None:
                raise
            self._use(_NoTable(fault))
            try:
                self.plan.take(given, self.state, self._slots)
            except KeyError:
                raise fault from None
        self.refresh()

    def _start_facts(self) -> None:
        """A fault in a starting value is met again if the block comes to need it."""
        if unknown := [fact for fact in self.plan.starting if not self.facts[fact]]:
            self.steps = self.plan.steps
            for fact in unknown:
                with suppress(Error, RecursionError):
                    facts.start_if_free(self, self.limits.depth, fact, ())
            self.refresh()

    def _clear(self) -> None:
        self.umpire = NOBODY
        if self.plan.needs_game or self.state.pieces:
            self.said, self.in_turn = [], False
            self._use(self.plan.opening() if self.plan.needs_game else State())
        else:
            self.state.weight = 0
            for known in self.facts.values():
                known.clear()

    def _use(self, state: State) -> None:
        self.state, self._slots = state, [state.facts[fact] for fact in self.plan.likely]
        self.refresh()


def _reach(block: Block) -> Iterator[code.Typed]:
    """The expressions of the block, of those it calls, and of the starts and questions of their facts."""
    things: list[Block | Fact] = [block]
    seen = {*things}
    for thing in things:
        root: object = (thing.start, thing.ask) if isinstance(thing, Fact) else thing.body
        if isinstance(root, Table):  # Its tests are many, and only constants.
            root = root.inputs, root.across, [row.outcomes for row in root.rows]
        for part in walk(root, code.Code):
            if isinstance(part, code.Call | code.ReadFact):
                onward = part.block if isinstance(part, code.Call) else part.fact
                if onward not in seen:
                    seen.add(onward)
                    things.append(onward)
            if isinstance(part, code.Typed):
                yield part


def _is_of_the_game(part: code.Typed) -> bool:
    shape = shape_of(part.type)
    return isinstance(part, code.Pile) or bool(shape.pieces) or shape.cards
