"""Plays one turn from its start, taking replies from its journal, as far as the first that is missing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from paperfoe.engine.labels import fact_label
from paperfoe.engine.run import Run
from paperfoe.engine.trace import Trace
from paperfoe.engine.umpires.base import InProgress, RandomUmpire, Umpire
from paperfoe.engine.umpires.requests import Chance, Deal, Pause, Pick, Question, Roll
from paperfoe.game.conversation.controls import line_of
from paperfoe.game.conversation.prompts import Prompt
from paperfoe.game.conversation.purposes import aim_of, chance_text
from paperfoe.game.conversation.replies import is_possible
from paperfoe.game.corrections.askings import Askings
from paperfoe.game.corrections.refusals import unheld, was_refused
from paperfoe.game.corrections.renaming import is_renaming, pieces_in, rename
from paperfoe.game.corrections.targets import NAME, Target, asked_for, correction_words, entry_for, target_of
from paperfoe.game.journal import JournalEntry, Turn, exchange
from paperfoe.game.labels import title_of
from paperfoe.game.logbook import Logbook
from paperfoe.game.orders import Order, orders_of
from paperfoe.game.playback import Playback
from paperfoe.game.saves.encoding import Misfit, lasting, stored
from paperfoe.game.saves.snapshots import Position, position_of
from paperfoe.game.why.outcomes import CARD_WORDS, card_words
from paperfoe.game.why.reasons import mentioned, purpose, roll_words
from paperfoe.meaning.code import Variable
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.phrases import capitalised, in_full, phrase, remembered, told_as
from paperfoe.meaning.phrases import named as named_as
from paperfoe.meaning.program import Block, Fact, FactKey, Program, Supplied, named
from paperfoe.meaning.types import YES_NO, NumberType, Type
from paperfoe.meaning.values import Card, Piece, Value
from paperfoe.meaning.worded import joined
from paperfoe.problems import Error, Problem, fail

T = TypeVar("T")

DREW, LOOKED = (CARD_WORDS[verb].partition("{")[0] for verb in ("draw", "look"))
"""How the log's lines for those begin."""
MOST_RECORDED = 5_000
"""Past this many entries, paperfoe's own rolls go unrecorded: the seed gives them again."""
MOST_FAILED_LINES = 60
"""A turn that ran away has said far more than anyone will read."""
MOST_EXPLAINED = 200
"""Later orders of one turn come without their reasons."""


class Given(NamedTuple):
    """Where a reply is kept: in the turn's journal, or among an event's arguments."""

    at: int
    is_argument: bool = False


@dataclass
class Played:
    """How far a turn got. It is waiting if it has a `prompt`, and has failed if it has `problems`."""

    turn: Turn
    position: Position
    began: Position
    """How things stood at its start."""
    prompt: Prompt | None = None
    problems: tuple[Problem, ...] = ()
    trace: Trace | None = None
    unused: list[JournalEntry] = field(default_factory=list)
    """What the journal held that the rules no longer asked for."""
    queue: list[JournalEntry] = field(default_factory=list)
    """What is to happen once it ends."""
    answered: dict[Target, int] = field(default_factory=dict)
    """Where in the journal each fact, or field of a card, was last told."""
    askings: dict[int, str] = field(default_factory=dict)
    """The asking of each reply that the player gave, by its place in the journal."""
    overruled: list[tuple[str, str]] = field(default_factory=list)
    """The corrections that are right only at the moment when they were made, each with the asking then."""
    turned_away: list[Piece] = field(default_factory=list)
    """New pieces that only a refused event had named."""
    rolled_for: dict[int, FactKey] = field(default_factory=dict)
    """The rolls and draws of the journal that went into a starting value."""
    drawn: dict[int, tuple[Card, ...]] = field(default_factory=dict)
    """The cards of each line of the log that has some."""
    exchanges: dict[int, tuple[str, str]] = field(default_factory=dict)
    """The question and the answer in each line that is made of those."""
    arguments: list[Value] = field(default_factory=list)
    """An event's, as far as they have been told."""
    given: dict[int, Given] = field(default_factory=dict)
    """The player's reply behind each line that has one."""

    @cached_property
    def orders(self) -> list[Order]:
        said = self.turn.orders
        return orders_of(said[:MOST_EXPLAINED], self.trace) + orders_of(said[MOST_EXPLAINED:], None)

    @property
    def names_drawn(self) -> set[str]:
        return {card.name for cards in self.drawn.values() for card in cards}

    @property
    def is_over(self) -> bool:
        return self.prompt is None and not self.problems


def block_named(program: Program, name: str) -> Block | None:
    """`setup` or `turn`."""
    return next((block for block in named(name, program.blocks) if not block.parameters), None)


def events_of(program: Program) -> dict[str, Block]:
    return {block.key: block for block in program.blocks if block.kind == "event"}


def argument_question(event: Block, parameter: Variable) -> str:
    name = named_as(parameter, words_for(parameter))
    if parameter in event.questions or name.endswith("?"):
        return event.questions.get(parameter, name)
    if parameter.type is YES_NO:
        return capitalised(phrase("{name}?", name=name))
    is_number = isinstance(parameter.type, NumberType)
    return phrase("What {name}?", name=name) if is_number else phrase("Which {name}?", name=name)


class Waiting(Exception):
    """Carries no news: `Played.prompt` has it."""


class Replay(Umpire):
    """With `identify`, askings are named even if the turn has nothing spare."""

    def __init__(
        self,
        program: Program,
        turn: Turn,
        before: Position,
        seed: int,
        own: tuple[bool, bool],
        identify: bool = False,
    ) -> None:
        trace = self._trace = Trace()
        self._program, self._before = program, before
        self._renames = any(map(is_renaming, (*turn.first, *turn.journal)))
        if self._renames:
            before = position_of(program, turn.before)[0]  # Its pieces are shared with no other position.
        self.played = Played(turn, before.copy(), before, trace=trace)
        self._asks_dice, self._asks_cards = own
        self.own_cards = own[1] or any(entry.kind == "draw" and entry.dice is None for entry in turn.journal)
        self._dice = RandomUmpire(seed, before.dice)
        self._run = Run(program, self, self.played.position.state, trace=trace, for_player=True)
        self._playback = Playback(turn, Askings(trace) if identify or turn.spare else None, self._apply)
        self._journal = self._playback.used
        self.played.unused, self.played.askings = self._playback.unused, self._playback.asked_as
        self._log = Logbook(trace, bool(program.decks))
        self._own_looks: list[tuple[int, Given]] = []
        """Each with how long the log then was. Its own line is written later."""

    def play(self) -> Played:
        played = self.played
        try:
            self._carry_out(played.turn)
        except Waiting:
            self._trace.free_when_dropped()
        except Error as error:
            played.problems = error.problems
            self._playback.keep_the_rest()
        self._log.catch_up()
        lines = self._log.lines[: MOST_FAILED_LINES if played.problems else None]
        for start, given in self._own_looks:
            looks = (at for at in range(start, len(lines)) if lines[at].text.startswith(LOOKED))
            if (line := next((at for at in looks if at not in played.given), None)) is not None:
                played.given[line] = given
        played.position = self._before if played.problems else played.position._replace(dice=self._dice.used)
        played.turn = replace(played.turn, journal=tuple(self._journal), lines=tuple(lines))
        del self._run, self._playback  # They hold this, which would keep the trace from being dropped.
        return played

    def _carry_out(self, turn: Turn) -> None:
        run = self._run
        block = block_named(self._program, turn.kind)
        if turn.kind == "event":
            block = events_of(self._program).get(turn.name) or fail("game.lost_event", None, name=turn.name)
            self._log.write("heading", title_of(block))
        elif turn.kind == "turn":
            block = block or fail("game.no_turn", None, pack=self._program.packs[0].name)
            self._log.write("heading", phrase("Turn {number}", number=turn.number))
        elif turn.kind == "setup" and block:
            self._log.write("heading", phrase("Setting up"))
        for entry in turn.first:
            self._apply(entry)
        if block is None or turn.kind == "correction":
            run.start_game()
            self.played.unused += turn.journal
            return
        self._rename_at_once()
        arguments = self._arguments(block, turn.arguments)
        # What was supplied for `each turn` facts describes the first turn, which comes after the setup.
        meant_for_turn = (
            [key for key in run.state.values() if key[0].each_turn] if turn.kind == "setup" else []
        )
        run.start_turn()
        result = run.perform(block, arguments, undo=False)
        if block.gives is not None:
            self.hear(remembered(result.value))
        self._playback.finish()
        named = [
            piece for piece in pieces_in(tuple(arguments)) if not self.played.began.state.on_table(piece)
        ]
        if named and was_refused(self._trace):
            self.played.turned_away = unheld(named, run.state)
            run.supply(Supplied(gone=self.played.turned_away))
        known = run.state.facts
        kept = {(fact, of): known[fact][of] for fact, of in meant_for_turn if of in known[fact]}
        run.end_turn()
        run.supply(Supplied([], kept))

    def _arguments(self, block: Block, given: tuple[Any, ...]) -> list[Value]:
        values = self.played.arguments
        for at, parameter in enumerate(block.parameters):
            text = argument_question(block, parameter)
            question = Question("ask", f"{block.key} {parameter.name}", text, parameter.type, parameter.place)
            try:
                values.append(self._restored(given[at], parameter.type))
                self._log_answer(text, values[-1], Given(at, is_argument=True))
            except (IndexError, Misfit):
                values.append(self._answer(Prompt("argument", text, question), question))
        return values

    def answer(self, question: Question, run: InProgress) -> Value:
        # Several pieces in a row may meet the same tie, and the player must know whose it is.
        aim = aim_of(self._trace) if question.kind == "tie" else ""
        text = phrase("For {aim}: {question}", aim=aim, question=question.text) if aim else question.text
        return self._answer(Prompt(question.kind, text, question), question)

    def _answer(self, prompt: Prompt, question: Question) -> Value:
        value = self._reply(prompt, lambda entry: self._answer_in(entry, question))
        at = len(self._journal) - 1
        if target := asked_for(question):
            self.played.answered[target] = at
        self._log_answer(prompt.text, value, Given(at))
        self._rename_at_once()
        return value

    def _answer_in(self, entry: JournalEntry, question: Question) -> Value:
        if question.kind != "tie":
            return self._restored(entry.value, question.type)
        offered, saved = stored(question.options), entry.value
        if saved not in offered:
            offered, saved = lasting(offered), lasting(saved)
        return question.options[_position(saved, offered)]

    def total(self, roll: Roll) -> int:
        rolled = self._roll(roll, each_die=False)
        return sum(rolled) if isinstance(rolled, tuple) else rolled

    def faces(self, roll: Roll) -> tuple[int, ...]:
        rolled = self._roll(roll, each_die=True)
        assert isinstance(rolled, tuple)
        return rolled

    def _roll(self, roll: Roll, each_die: bool) -> tuple[int, ...] | int:
        def read(entry: JournalEntry) -> tuple[int, ...] | int:
            if not is_possible(roll, entry.value, each_die):
                raise Misfit
            return tuple(entry.value) if isinstance(entry.value, list) else int(entry.value)

        if not roll.number:
            return ()
        rolled = self._by_chance(roll, read, lambda: list(self._dice.faces(roll)), each_die)
        words = mentioned(roll.read(rolled) if isinstance(rolled, tuple) else rolled, 30)
        if isinstance(rolled, tuple) and len(rolled) > 1 and not each_die:
            words = joined((remembered(sum(rolled)), " (", words, ")"))
        self._log_roll(roll, words)
        return rolled

    def chance(self, chance: Chance) -> bool:
        held: bool = self._by_chance(
            chance, lambda entry: self._restored(entry.value, YES_NO), lambda: self._dice.chance(chance)
        )
        self._log_roll(chance, remembered(held))
        return held

    def pick(self, pick: Pick) -> int:
        numbers = list(range(1, len(pick.options) + 1))
        at = self._by_chance(
            pick, lambda entry: _position(entry.value, numbers), lambda: self._dice.pick(pick) + 1
        )
        self._log_roll(pick, mentioned(pick.options[at]))
        return at

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        def read(entry: JournalEntry) -> tuple[Card, ...]:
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
        if deal.kind != "look":  # The trace tells the log of a look, with the cards that were known.
            self.hand_over(deal, cards)
            self._note_if_own()
        elif self._journal[-1].dice is None:
            self._own_looks.append((len(self._log.lines), Given(len(self._journal) - 1)))
        self._rename_at_once()
        return cards

    def hand_over(self, deal: Deal, cards: tuple[Card, ...]) -> None:
        self._log.write("cards", card_words("draw", cards, deal.origin))
        self.played.drawn[len(self._log.lines) - 1] = cards

    def hear(self, words: str) -> None:
        self._log.write("order", words)
        if self._playback.askings:
            self._playback.askings.last_order = words

    def wait(self, pause: Pause, run: InProgress) -> None:
        self._reply(Prompt("wait", phrase("Ready?"), pause), lambda entry: None)
        self._rename_at_once()

    def _by_chance(
        self,
        request: Roll | Chance | Pick | Deal,
        read: Callable[[JournalEntry], T],
        make: Callable[[], Any],
        each_die: bool = False,
    ) -> T:
        """`make` rolls or draws, for when that is not the player's job."""
        is_deal = isinstance(request, Deal)
        fact = purpose(self._trace)[1]
        prompt = Prompt("draw" if is_deal else "roll", chance_text(request, self._trace), request, each_die)

        def made() -> JournalEntry:
            return JournalEntry(prompt.entry_kind, request.key, make(), dice=self._dice.used)

        if len(self._journal) >= MOST_RECORDED and not self._is_the_players(prompt):
            return read(made())
        value = self._reply(prompt, read, made)
        if fact:
            self.played.rolled_for[len(self._journal) - 1] = fact
        return value

    def _reply(
        self,
        prompt: Prompt,
        read: Callable[[JournalEntry], T],
        made: Callable[[], JournalEntry] | None = None,
    ) -> T:
        """`made` is for a roll or draw that is paperfoe's job, or that the player has left to it."""
        playback = self._playback
        if entry := playback.come_to(prompt):
            if made and entry.value is None:
                entry = made()._replace(step=entry.step)
            try:
                value = read(entry)
            except Misfit:
                pass
            else:
                playback.accept(entry)
                if entry.dice:
                    self._dice.used = max(self._dice.used, entry.dice)
                return value
        playback.leave_the_path()
        if made is None or self._is_the_players(prompt):
            self.played.prompt = prompt
            raise Waiting
        playback.used.append(made())
        return read(playback.used[-1])

    def _is_the_players(self, prompt: Prompt) -> bool:
        """Whether they make this roll or draw themselves."""
        is_foregone = isinstance(prompt.request, Pick) and len(prompt.request.options) == 1
        return (self._asks_cards if prompt.kind == "draw" else self._asks_dice) and not is_foregone

    def _rename_at_once(self) -> None:
        """By the next question it would be too late: that is worded before the journal is read."""
        while self._renames and (entry := self._playback.upcoming) and is_renaming(entry):
            of_that_name = (piece for piece in self._run.state.all_pieces() if piece.name in entry.of)
            if all(entry_for((NAME, (piece,)), None).key != entry.key for piece in of_that_name):
                return
            self._playback.apply_upcoming()

    def _apply(self, entry: JournalEntry) -> None:
        if entry.kind == "next":
            self.played.queue.append(entry._replace(step=False))
            return
        try:
            target = target_of(self._program, self.played.position, entry, self._restored)
            value = None if entry.kind == "forget" else self._restored(entry.value, target[0].type)
            words = correction_words(target, value, entry.kind == "forget")
            self._correct(target, value, entry)
        except Misfit:
            self.played.unused.append(entry)
        else:
            self._log.write("correction", words)

    def _correct(self, target: Target, value: Value, entry: JournalEntry) -> None:
        (part, of), run, played = target, self._run, self.played
        run.note_change()
        if part is NAME:
            names = {of[0].name: value}
            rename(run.state, of[0], value)
            played.queue = [each.renamed(names) for each in played.queue]
            played.overruled.append((entry.key, self._playback.asking))
        elif isinstance(part, Fact):
            change = self._trace.changes.get((part, of))
            if (change and change.verb == "set") or self._trace.has_forgotten((part, of)):
                played.overruled.append((entry.key, self._playback.asking))
            if entry.kind == "forget":
                run.forget((part, of))
                self._playback.spares.drop(fact_label((part, of)))
            else:
                run.supply(Supplied([], {(part, of): value}))
        elif entry.kind == "forget":
            run.state.stray_fields.pop((of[0], part), None)
        else:
            run.state.stray_fields[of[0], part] = value

    def _restored(self, data: Any, type_: Type) -> Value:
        """The value, with any new piece that it names put on the table."""
        new: list[Piece] = []
        value = self.played.position.restorer(new).value(data, type_)
        if new:
            self._run.supply(Supplied(new))
        return value

    def _log_answer(self, question: str, value: Value, given: Given) -> None:
        answer = told_as(str(line_of(value)), in_full(value))
        self._log.write("answer", exchange(question, answer))
        line = len(self._log.lines) - 1
        self.played.exchanges[line], self.played.given[line] = (question, answer), given

    def _log_roll(self, request: Roll | Chance | Pick, words: str) -> None:
        if len(self._journal) < MOST_RECORDED:
            self._log.write("roll", roll_words(request, words, aim_of(self._trace)))
            self._note_if_own()
        self._rename_at_once()

    def _note_if_own(self) -> None:
        """The roll or draw that has just been logged can be changed, if the player made it."""
        if self._journal[-1].dice is None:
            self.played.given[len(self._log.lines) - 1] = Given(len(self._journal) - 1)


def _position(value: Any, options: list[Any]) -> int:
    if value not in options:
        raise Misfit
    return options.index(value)
