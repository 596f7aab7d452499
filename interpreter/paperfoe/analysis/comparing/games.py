"""Playing both versions side by side, with the same dice, cards, answers and events."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from paperfoe.analysis.comparing.counterparts import carried_over, essence, question_name
from paperfoe.analysis.effort import STEPS_PER_UNIT, Effort, Undecided, Watcher, unwatched
from paperfoe.analysis.guessing import Guesser, Inventor, Unbounded
from paperfoe.analysis.simulation.playing import standing
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import InProgress, RandomUmpire, Umpire
from paperfoe.engine.umpires.requests import Chance, Deal, Pick, Question, Roll
from paperfoe.game.conversation.controls import line_of
from paperfoe.game.journal import Line, shared_start
from paperfoe.game.replay import block_named, events_of
from paperfoe.game.saves.encoding import Misfit
from paperfoe.meaning.program import Block, Program, Supplied
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import Type
from paperfoe.meaning.values import Card, Value
from paperfoe.problems import Error, Problem

EVENT_ONE_IN = 3
"""After so many turns, on average, the player tells an event."""


class Start(NamedTuple):
    """What the old and the new version begin a game with."""

    scenario: str | None
    supplied: tuple[Supplied, Supplied]


class Told(NamedTuple):
    """What one version asked and said in one turn, and any mistake that ended it."""

    lines: list[Line]
    problem: Problem | None
    has_finished: bool

    @property
    def orders(self) -> list[str]:
        return [line.text for line in self.lines if line.kind == "order"]


class Round(NamedTuple):
    """The setup, a turn or an event, in both versions."""

    turn: int
    """0 for the setup."""
    event: str | None
    """The key of an event that came after that turn."""
    old: Told
    new: Told

    @property
    def title(self) -> str:
        if self.event:
            return f"The event {self.event}"
        return f"Turn {self.turn}" if self.turn else "Setup"

    @property
    def parting(self) -> int | None:
        """How many orders are alike before the first difference, if there is one."""
        old, new = ((each.orders, bool(each.problem), each.has_finished) for each in (self.old, self.new))
        return None if old == new else shared_start(self.old.orders, self.new.orders)

    @property
    def has_news(self) -> bool:
        """Whether it is worth a heading. A setup may pass in silence."""
        return bool(self.new.lines or self.new.problem or self.turn or self.parting is not None)

    @property
    def shared_lines(self) -> list[Line]:
        old, new = self.old.lines, self.new.lines
        return new if self.parting is None else new[: shared_start(old, new)]


class Parting(NamedTuple):
    seed: int
    scenario: str | None
    round: Round


class Games(NamedTuple):
    played: int
    turns: int
    """In all of them."""
    first_difference: Parting | None


class _NoCommonAnswer(Exception):
    """The game cannot go on alike, because one version's answer is none that the other could be given."""


def can_be_played(programs: Sequence[Program]) -> bool:
    return all(block_named(program, "turn") for program in programs)


def play_games(
    programs: tuple[Program, Program],
    starts: Sequence[Start],
    seeds: range,
    turns: int,
    effort: Effort,
    watch: Watcher = unwatched,
) -> Games:
    """The starts take turns. It stops at the first difference, or when the effort is used up."""
    played = total = 0
    with suppress(Undecided):
        for at, seed in enumerate(seeds):
            start = starts[at % len(starts)]
            effort.spend(0)
            watch("Playing both versions", played, len(seeds))
            played += 1
            for each in rounds_of(programs, start, seed, turns, effort):
                total += bool(each.turn and not each.event)
                if each.parting is not None:
                    return Games(played, total, Parting(seed, start.scenario, each))
    return Games(played, total, None)


def rounds_of(
    programs: tuple[Program, Program], start: Start, seed: int, turns: int, effort: Effort
) -> Iterator[Round]:
    """One game, as far as its end, its first difference, or a mistake that both versions meet.

    It raises `Undecided` if the effort runs out.
    """
    book: dict[object, Value] = {}
    old, new = (_Player(*pair, seed, book, effort) for pair in zip(programs, start.supplied, strict=True))
    with suppress(_NoCommonAnswer):
        for turn, event in _course(programs, start, seed, turns):
            effort.spend(0)
            played = Round(turn, event, old.play(turn, event), new.play(turn, event))
            yield played
            is_stuck = played.old.problem and not event
            if played.parting is not None or is_stuck or played.old.has_finished:
                return


def _course(
    programs: tuple[Program, Program], start: Start, seed: int, turns: int
) -> Iterator[tuple[int, str | None]]:
    """Each round's turn and event. A scenario tells its own story, so it gets no events."""
    ours, theirs = map(events_of, programs)
    events = [key for key, event in theirs.items() if key in ours and not event.label.hidden]
    timing = Guesser(seed)
    yield 0, None
    for turn in range(1, turns + 1):
        yield turn, None
        if events and start.scenario is None and not timing.below(EVENT_ONE_IN):
            yield turn, timing.one_of(events)


class _Player(Umpire):
    """Each kind of die has a stream of its own in each round, so that one new roll does not move the others.

    Whichever version comes to a question first has an answer made up. The other finds it in the `book`.
    """

    def __init__(
        self, program: Program, supplied: Supplied, seed: int, book: dict[object, Value], effort: Effort
    ) -> None:
        self._program, self._supplied, self._seed = program, supplied, seed
        self._book, self._effort = book, effort
        self._run = Run(program, self)
        self._inventor = Inventor(seed, self._run, effort)
        self._round = ""
        self._streams: dict[str, RandomUmpire] = {}
        self._asked = Counter[object]()
        self._lines: list[Line] = []

    def play(self, turn: int, event: str | None) -> Told:
        run, spent = self._run, self._run.spent
        block = (
            events_of(self._program)[event]
            if event
            else block_named(self._program, "turn" if turn else "setup")
        )
        self._round, self._streams, self._lines, problem = f"{turn} {event}", {}, [], None
        try:
            self._supply()
            if block:
                result = run.turn(block, list(self._arguments(block)))
                if block.gives is not None:
                    self.hear(show(result.value))
        except Error as error:
            problem = error.problems[0]
        self._effort.owe(Effort.of_run(run) - spent // STEPS_PER_UNIT)
        return Told(self._lines, problem, run.state.finished is not None)

    def _supply(self) -> None:
        """What was supplied for an `each turn` fact holds in every turn."""
        run, values = self._run, self._supplied.values
        if not run.state.started:
            run.supply(self._supplied)
            run.start_game()
        again = (key for key in values if key[0].each_turn)
        run.supply(Supplied(values={key: each for key in again for each in standing(values, key, run.state)}))

    def _arguments(self, block: Block) -> Iterator[Value]:
        for at, each in enumerate(block.parameters):
            value = self._agreed([(self._round, at)], each.type)
            self._lines.append(Line("answer", f"{each.name}: {line_of(value)}"))
            yield value

    def answer(self, question: Question, run: InProgress) -> Value:
        if question.fact and (known := standing(self._supplied.values, question.fact, run.state)):
            return known[0]
        lasts = question.kind == "card" or (question.fact and not question.fact[0].each_turn)
        # It is the same question if either its fact or its words are, since either may have been changed.
        names = [
            ("" if lasts else self._round, name) for name in (question_name(question), str(question.text))
        ]
        self._asked.update(set(names))
        value = self._agreed([(name, self._asked[name]) for name in names], question.type, question.options)
        self._lines.append(Line("answer", f"{question.text} {line_of(value)}"))
        return value

    def _agreed(self, names: Sequence[object], type_: Type, options: Sequence[Value] = ()) -> Value:
        run, new = self._run, Supplied()
        given = [self._book[name] for name in names if name in self._book]
        try:
            if not given:
                inventor = self._inventor
                value = inventor.one_of([*options]) if options else inventor.value(type_, run.state)
                self._book.update(dict.fromkeys(names, value))
            elif options:
                value = options[[*map(essence, options)].index(essence(given[0]))]
            else:
                value = carried_over(given[0], type_, self._program, run.state.pieces, new.pieces)
        except (Misfit, Unbounded, ValueError):
            raise _NoCommonAnswer from None
        run.supply(new)
        return value

    def hear(self, words: str) -> None:
        self._lines.append(Line("order", words))

    def faces(self, roll: Roll) -> tuple[int, ...]:
        return self._stream(f"d{roll.sides}").faces(roll)

    def chance(self, chance: Chance) -> bool:
        return self._stream("chance").chance(chance)

    def pick(self, pick: Pick) -> int:
        return self._stream("pick").pick(pick)

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        return self._stream(f"deck {deal.deck_name}").deal(deal)

    def _stream(self, kind: str) -> RandomUmpire:
        if kind not in self._streams:
            digest = hashlib.sha256(ascii((self._seed, self._round, kind)).encode()).digest()
            self._streams[kind] = RandomUmpire(int.from_bytes(digest[:8]))
        return self._streams[kind]
