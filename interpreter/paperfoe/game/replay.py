"""Plays one turn from its start, taking replies from its journal, as far as the first that is missing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from paperfoe.engine.requests import Chance, Deal, Pause, Pick, Question, Roll
from paperfoe.engine.run import Run
from paperfoe.engine.trace import Trace
from paperfoe.engine.umpire import RandomUmpire, Umpire
from paperfoe.game.journal import Entry, Turn
from paperfoe.game.logbook import Logbook
from paperfoe.game.position import Position
from paperfoe.game.prompts import Prompt, words_of
from paperfoe.game.reasons import fact_words, purpose, roll_words, sentence, shown
from paperfoe.game.replies import is_possible
from paperfoe.game.stored import Misfit, facts_by_name, stored
from paperfoe.meaning.program import Block, FactKey, Program, Supplied, named
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import YES_NO, NumberType, Type
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Error, Problem, fail

T = TypeVar("T")

MOST_RECORDED = 5_000
"""Past this many entries, paperfoe's own rolls go unrecorded: the seed gives them again."""
MOST_FAILED_LINES = 60
"""A turn that ran away has said far more than anyone will read."""


@dataclass
class Played:
    """How far a turn got. It is waiting if it has a `prompt`, and has failed if it has `problems`."""

    turn: Turn
    position: Position
    prompt: Prompt | None = None
    problems: tuple[Problem, ...] = ()
    trace: Trace | None = None
    unused: list[Entry] = field(default_factory=list)
    """What the journal held that the rules no longer asked for."""
    queue: list[Entry] = field(default_factory=list)
    """What is to happen once it ends."""
    answered: dict[FactKey, int] = field(default_factory=dict)
    """Where in the journal each fact was last told."""
    rolled_for: dict[int, FactKey] = field(default_factory=dict)
    """The rolls and draws of the journal that went into a starting value."""
    drawn: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    """The cards of each line of the log that has some."""

    @property
    def is_over(self) -> bool:
        return self.prompt is None and not self.problems


def block_named(program: Program, name: str) -> Block | None:
    """`setup` or `turn`."""
    return next((block for block in named(name, program.blocks) if not block.parameters), None)


def events_of(program: Program) -> dict[str, Block]:
    return {block.key: block for block in program.blocks if block.kind == "event"}


class _Waiting(Exception):
    """Carries no news: `Played.prompt` has it."""


class Replay(Umpire):
    """With `amended`, the journal is from before a correction, and what still makes sense is kept."""

    def __init__(
        self,
        program: Program,
        turn: Turn,
        before: Position,
        seed: int,
        own: tuple[bool, bool],
        amended: bool = False,
    ) -> None:
        trace = Trace()
        self.played = Played(turn, before.copy(), trace=trace)
        self._program, self._before, self._amended = program, before, amended
        self._asks_dice, self._asks_cards = own
        self.own_cards = own[1] or any(entry.kind == "draw" and entry.dice is None for entry in turn.journal)
        self._dice = RandomUmpire(seed, before.dice)
        self._run = Run(program, self, self.played.position.state, trace=trace)
        self._ahead = list(reversed(turn.journal))
        self._spare = {entry.key: entry for entry in turn.spare}
        self._journal: list[Entry] = []
        self._log = Logbook(trace)

    def play(self) -> Played:
        played = self.played
        try:
            self._carry_out(played.turn)
            played.unused += reversed(self._ahead)
        except _Waiting:
            pass
        except Error as error:
            played.problems = error.problems
            self._journal += reversed(self._ahead)  # They may serve again once the pack is mended.
        self._log.catch_up()
        lines = self._log.lines[: MOST_FAILED_LINES if played.problems else None]
        played.position = self._before if played.problems else played.position._replace(dice=self._dice.used)
        played.turn = replace(played.turn, journal=tuple(self._journal), lines=tuple(lines))
        return played

    def _carry_out(self, turn: Turn) -> None:
        run = self._run
        block = block_named(self._program, turn.kind)
        if turn.kind == "event":
            block = events_of(self._program).get(turn.name) or fail("game.lost_event", None, name=turn.name)
            self._log.write("heading", block.title or block.name)
        elif turn.kind == "turn":
            block = block or fail("game.no_turn", None, pack=self._program.packs[0].name)
            self._log.write("heading", f"Turn {turn.number}")
        elif turn.kind == "setup" and block:
            self._log.write("heading", "Setting up")
        for entry in turn.first:
            self._apply(entry)
        if block is None or turn.kind == "correction":
            run.start_game()
            return
        arguments = self._arguments(block, turn.arguments)
        # What was supplied for `each turn` facts describes the first turn, which comes after the setup.
        meant_for_turn = (
            [key for key in run.state.values() if key[0].each_turn] if turn.kind == "setup" else []
        )
        run.start_turn()
        result = run.perform(block, arguments, undo=False)
        if block.gives is not None:
            self.hear(show(result.value))
        self._apply_corrections()
        known = run.state.facts
        kept = {(fact, of): known[fact][of] for fact, of in meant_for_turn if of in known[fact]}
        run.end_turn()
        run.supply(Supplied([], kept))

    def _arguments(self, block: Block, given: tuple[Any, ...]) -> list[Value]:
        values = []
        for at, parameter in enumerate(block.parameters):
            word = parameter.name.replace("_", " ")
            text = f"What {word}?" if isinstance(parameter.type, NumberType) else f"Which {word}?"
            text = f"{word.capitalize()}?" if parameter.type is YES_NO else text
            text = block.questions.get(parameter, text)
            question = Question("ask", f"{block.key} {parameter.name}", text, parameter.type, parameter.place)
            try:
                values.append(self._restored(given[at], parameter.type))
                self._log.write("answer", f"{text} {words_of(values[-1])}")
            except (IndexError, Misfit):
                values.append(self._answer(Prompt("argument", text, question), question))
        return values

    def answer(self, question: Question, run: Run) -> Value:
        # Several pieces in a row may meet the same tie, and the player must know whose it is.
        aim = purpose(self.played.trace)[0] if question.kind == "tie" else ""
        text = f"For {aim}: {question.text}" if aim else question.text
        return self._answer(Prompt(question.kind, text, question), question)

    def _answer(self, prompt: Prompt, question: Question) -> Value:
        def read(entry: Entry) -> Value:
            if question.kind != "tie":
                return self._restored(entry.value, question.type)
            return question.options[_position(entry.value, [*map(stored, question.options)])]

        value = self._reply(prompt, read)
        if question.fact:
            self.played.answered[question.fact] = len(self._journal) - 1
            self._spare.pop(question.key, None)
        self._log.write("answer", f"{prompt.text} {words_of(value)}")
        return value

    def total(self, roll: Roll) -> int:
        rolled = self._roll(roll, each_die=False)
        return sum(rolled) if isinstance(rolled, tuple) else rolled

    def faces(self, roll: Roll) -> tuple[int, ...]:
        rolled = self._roll(roll, each_die=True)
        assert isinstance(rolled, tuple)
        return rolled

    def _roll(self, roll: Roll, each_die: bool) -> tuple[int, ...] | int:
        def read(entry: Entry) -> tuple[int, ...] | int:
            if not is_possible(roll, entry.value, each_die):
                raise Misfit
            return tuple(entry.value) if isinstance(entry.value, list) else int(entry.value)

        if not roll.number:
            return ()
        rolled = self._by_chance(roll, read, lambda: list(self._dice.faces(roll)), each_die)
        words = shown(rolled, 30)
        if isinstance(rolled, tuple) and len(rolled) > 1 and not each_die:
            words = f"{sum(rolled)} ({words})"
        self._log_roll(roll, words)
        return rolled

    def chance(self, chance: Chance) -> bool:
        held: bool = self._by_chance(
            chance, lambda entry: self._restored(entry.value, YES_NO), lambda: self._dice.chance(chance)
        )
        self._log_roll(chance, show(held))
        return held

    def pick(self, pick: Pick) -> int:
        numbers = list(range(1, len(pick.options) + 1))
        at = self._by_chance(
            pick, lambda entry: _position(entry.value, numbers), lambda: self._dice.pick(pick) + 1
        )
        self._log_roll(pick, shown(pick.options[at]))
        return at

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        def read(entry: Entry) -> tuple[Card, ...]:
            names, pile = entry.value, deal.pile.copy()
            if not isinstance(names, list) or [type(name) for name in names] != [str] * deal.number:
                raise Misfit
            restorer, type_ = self.played.position.restorer(), deal.source[0].card_type
            if entry.dice is None:
                return tuple(restorer.card(name, type_) for name in names)
            cards = tuple(restorer.value(name, type_) for name in names)
            if not all(card in pile.candidates() and pile.take(card) for card in cards):
                raise Misfit
            return cards

        def draw() -> Any:
            if deal.number > len(deal.pile) + len(deal.pile.discards):
                fail("game.too_few_cards", deal.place, deck=deal.deck_name)
            return stored(self._dice.deal(deal._replace(pile=deal.pile.copy())))

        if not deal.number:
            return ()
        cards = self._by_chance(deal, read, draw)
        self._log.write("cards", f"Drew {shown(cards, 30)} from {deal.deck_name}.")
        self.played.drawn[len(self._log.lines) - 1] = cards
        return cards

    def hear(self, words: str) -> None:
        self._log.write("order", words)

    def wait(self, pause: Pause, run: Run) -> None:
        self._reply(Prompt("wait", "Ready?", pause), lambda entry: None)

    def _by_chance(
        self,
        request: Roll | Chance | Pick | Deal,
        read: Callable[[Entry], T],
        make: Callable[[], Any],
        each_die: bool = False,
    ) -> T:
        """`make` rolls or draws, for when that is not the player's job."""
        is_deal = isinstance(request, Deal)
        words, fact = purpose(self.played.trace)
        text = f"{request.text[:-1]} for {words}." if words and isinstance(request, Roll) else request.text
        prompt = Prompt("draw" if is_deal else "roll", text, request, each_die)
        ours = not (self._asks_cards if is_deal else self._asks_dice)
        ours = ours or (isinstance(request, Pick) and len(request.options) == 1)

        def made(step: bool = False) -> Entry:
            return Entry(prompt.entry_kind, request.key, make(), dice=self._dice.used, step=step)

        if ours and len(self._journal) >= MOST_RECORDED:
            return read(made())
        self._apply_corrections()
        if self._is_next(prompt) and self._ahead[-1].value is None:
            self._ahead[-1] = made(self._ahead[-1].step)
        value = self._reply(prompt, read, made if ours else None)
        if fact:
            self.played.rolled_for[len(self._journal) - 1] = fact
        return value

    def _reply(
        self, prompt: Prompt, read: Callable[[Entry], T], made: Callable[[], Entry] | None = None
    ) -> T:
        self._apply_corrections()
        spare = self._spare.get(prompt.request.key) if prompt.kind == "fact" else None
        if self._amended and not self._is_next(prompt):
            # Facts that were told are spare, so it does not matter in which order they are wanted now.
            while self._ahead and self._ahead[-1].kind == "fact" and not spare:
                self._ahead.pop()
                self._apply_corrections()
        if spare and not self._is_next(prompt):
            self._ahead.append(spare)
        if self._is_next(prompt):
            try:
                value = read(entry := self._ahead[-1])
            except Misfit:
                pass
            else:
                self._journal.append(self._ahead.pop())
                self._dice.used = max(self._dice.used, entry.dice or 0)
                return value
        self.played.unused += [entry for entry in reversed(self._ahead) if entry.is_reply]
        self._ahead = [entry for entry in self._ahead if not entry.is_reply]
        self._apply_corrections()
        if made is None:
            self.played.prompt = prompt
            raise _Waiting
        self._journal.append(made())
        return read(self._journal[-1])

    def _is_next(self, prompt: Prompt) -> bool:
        return bool(self._ahead) and self._ahead[-1][:2] == (prompt.entry_kind, prompt.request.key)

    def _apply_corrections(self) -> None:
        while self._ahead and not self._ahead[-1].is_reply:
            self._journal.append(self._ahead.pop())
            self._apply(self._journal[-1])

    def _apply(self, entry: Entry) -> None:
        if entry.kind == "next":
            self.played.queue.append(entry._replace(step=False))
            return
        try:
            fact = facts_by_name(self._program)[entry.key]
            given = zip(entry.of, fact.parameters, strict=True)
            key = fact, tuple(self._restored(data, parameter.type) for data, parameter in given)
            if entry.kind == "forget":
                self._run.forget(key)
                self._log.write("correction", f"{fact_words(key)} is forgotten.")
                return
            value = self._restored(entry.value, fact.type)
        except (KeyError, ValueError, Misfit):
            self.played.unused.append(entry)
            return
        self._run.supply(Supplied([], {key: value}))
        self._log.write("correction", sentence(f"{fact_words(key)} is now {shown(value)}"))

    def _restored(self, data: Any, type_: Type) -> Value:
        """The value, with any new piece that it names put on the table."""
        supplied = Supplied()
        value = self.played.position.restorer(supplied.pieces).value(data, type_)
        if supplied.pieces:
            self._run.supply(supplied)
        return value

    def _log_roll(self, request: Roll | Chance | Pick, words: str) -> None:
        if len(self._journal) < MOST_RECORDED:
            self._log.write("roll", roll_words(request, words, purpose(self.played.trace)[0]))


def _position(value: Any, options: list[Any]) -> int:
    if value not in options:
        raise Misfit
    return options.index(value)
