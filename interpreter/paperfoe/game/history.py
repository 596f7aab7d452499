"""A game's turns so far: playing the last one, going back and forth among them, and saving them.

Only the last turn is ever open. Each thing that the player does changes its journal, and it is played again
from its start, so nothing blocks and a save between any two answers is the whole game.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Self

from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.files.text import shortened
from paperfoe.game.bot import seed_or_fresh
from paperfoe.game.corrections.amendments import spare_after
from paperfoe.game.guards import Refusal, as_begun, refusal_of, told_meanwhile
from paperfoe.game.journal import JournalEntry, Line, Turn
from paperfoe.game.options import (
    Choices,
    Choosing,
    choices_in,
    is_screen,
    options_of,
    play_screen,
    screen,
    with_choices,
)
from paperfoe.game.replay import Played, Replay
from paperfoe.game.saves.changes import shared
from paperfoe.game.saves.format import FORMAT, Save, Writer, read_save
from paperfoe.game.saves.snapshots import Position, Snapshot, position_of, snapshot_of
from paperfoe.game.saves.undone import RedoPoint, Undone
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.values import Piece
from paperfoe.problems import Problem, fail, problem

MOST_TURNS = 200
"""How many turns, events and corrections can be undone. Older ones are only in the log."""

Moment = tuple[list[Turn], Snapshot | None]
"""A game's turns, and how it stands if the last of them is over."""


class History:
    """A method that raises `Error` has changed nothing. A mistake in the rules is in `played.problems`."""

    played: Played
    """How far the last turn got."""

    def __init__(self, program: Program, seed: int, own_dice: bool, own_cards: bool) -> None:
        self.program = program
        self.seed = seed
        self.own_dice, self.own_cards = own_dice, own_cards
        self.misfits: list[Problem] = []
        """What a save held that the pack no longer has room for."""
        self.named: list[Piece] = []
        """The pieces that the player's last words brought in."""
        self.refusals: list[Refusal] = []
        """The events that guards have refused. Whoever tells the player empties the list."""
        self.scenario: str | None = None
        """The one that the set-up screen started from, if whoever began the game said so."""
        self.language: str | None = None
        """The code of the player's, which is only saved. `None` is the original."""
        self.is_migrated = False
        """Whether it was opened from a save of an older format."""
        self._writer = Writer()
        self._snapped: tuple[Position | None, Snapshot] = None, {}
        """The latest snapshot, and what it is of. A turn's end is saved, and is then the next one's start."""
        self._choices: Choices = {}
        self._earlier: list[Line] = []
        self._turns: list[Turn] = []
        self._before: Position | None = None
        """How the last turn began, once that has been needed."""
        self._oldest: tuple[Snapshot, Position] | None = None
        """How the first turn that is kept began. Every question's default may need it."""
        self._undone: Undone | None = None
        self._unrevised: Moment | None = None
        """The game before an earlier answer was changed, until anything else is done."""
        self._revised: Moment | None = None
        """The game with that change, while it is undone."""

    @classmethod
    def new(
        cls,
        program: Program,
        supplied: Supplied | None = None,
        seed: int | None = None,
        own_dice: bool = False,
        own_cards: bool = False,
        offering: Choices | None = None,
    ) -> Self:
        """With `offering`, a pack that has options waits on the set-up screen, with those choices made."""
        game = cls(program, seed_or_fresh(seed), own_dice, own_cards)
        run = Run(program, Umpire(), for_player=True)
        run.supply(supplied or Supplied())
        position = Position(run.state, 0, {})
        before, game._choices = game._snapshot(position), choices_in(program, position)
        if offering is not None and options_of(program):
            game._play([], with_choices(screen(before), offering), position)
        else:
            game._play([], Turn("setup", 0, before), position)
        return game

    @classmethod
    def opened(cls, program: Program, text: str, label: str = "This save") -> Self:
        save, (host, *addons) = read_save(text, label), [pack.name for pack in program.packs]
        if save.pack != host:
            fail("game.other_pack", None, save=label, saved=shortened(save.pack), pack=host)
        game = cls(program, save.seed, save.own_dice, save.own_cards)
        game._earlier, game._choices, game.scenario = list(save.earlier), save.options or {}, save.scenario
        game.language = save.language
        game.is_migrated, game._snapped = save.format < FORMAT, (None, save.turns[-1].before)
        for addon in save.addons:
            if addon not in addons:
                game.misfits.append(problem("game.lost_addon", None, name=shortened(addon)))
        game._return_to(list(save.turns), save.now)
        game._keep_for_redo(save.undone, len(save.turns))
        return game

    def save(self, with_redo: bool = False) -> str:
        """What has been undone is no part of the game, but a player who comes back may want it."""
        host, *addons = (pack.name for pack in self.program.packs)
        undone = self._undone if with_redo else None
        settings = host, addons, self.seed, self.own_dice, self.own_cards
        course = self._now(), self._earlier, self._turns, undone
        return self._writer.text(Save(*settings, *course, self.choices, self.scenario, self.language))

    def _now(self) -> Snapshot | None:
        return self._snapshot(self.position) if self.played.is_over else None

    def _snapshot(self, position: Position) -> Snapshot:
        """Of a position between turns."""
        if self._snapped[0] is not position:
            self._snapped = position, shared(self._snapped[1], snapshot_of(self.program, position))
        return self._snapped[1]

    def _moment(self) -> Moment:
        return list(self._turns), self._now()

    @property
    def position(self) -> Position:
        return self.played.position

    @property
    def is_choosing(self) -> bool:
        """Whether the game waits on its set-up screen."""
        return isinstance(self.played, Choosing)

    @property
    def choices(self) -> Choices:
        """The options that were chosen or supplied before the game began, whatever they have become since."""
        return choices_in(self.program, self.position) if self.is_choosing else self._choices

    @property
    def finished(self) -> str | None:
        return self.position.state.finished if self.played.is_over else None

    @property
    def turns(self) -> list[Turn]:
        """Those that stand and can still be undone."""
        return standing(self._turns)

    def log(self) -> list[Line]:
        return [*self._earlier, *chain.from_iterable(turn.lines for turn in self.turns)]

    def last_turn(self) -> Turn:
        """The last turn or event, passing over any corrections made since."""
        return next((t for t in reversed(self.turns) if t.kind != "correction"), self.played.turn)

    def latest(self) -> Played:
        return self._traced(self.last_turn())

    def in_one_go(self) -> list[Played]:
        """`latest`, after any turns and events that ran straight into it with no pause to read them."""
        turns = [turn for turn in self.turns if turn.kind != "correction"] or [self.played.turn]
        first = max((at for at, turn in enumerate(turns) if not turn.follows), default=0)
        # A silent setup is nothing to read.
        return [self._traced(t) for t in turns[first:] if t.kind != "setup" or t.lines[1:] or t is turns[-1]]

    def _traced(self, turn: Turn) -> Played:
        """With its trace, unless an edit to the pack has made it go another way."""
        if turn is self.played.turn and (self.played.trace is not None or self.is_choosing):
            return self.played
        again = self._replay(turn, position_of(self.program, turn.before)[0])
        return again if again.turn.orders == turn.orders else Played(turn, self.position, self.position)

    def _identified(self) -> Played:
        """The open turn, played again so as to name its askings."""
        self.played = self._replay(self.played.turn, self._start(), identify=True)
        self._turns[-1] = self.played.turn
        return self.played

    @property
    def can_undo(self) -> bool:
        return self._last_step() is not None

    @property
    def can_redo(self) -> bool:
        return self._undone is not None or self._revised is not None

    @property
    def is_just_revised(self) -> bool:
        return self._unrevised is not None

    def undo(self) -> None:
        """Take back the last thing that the player did."""
        if self._unrevised:
            revised = self._moment()
            self._return_to(*self._unrevised)
            self._revised = revised
            return
        at, step = self._last_step() or fail("game.nothing_to_undo", None)
        turn, undone = self._turns[at], self._undone_to_here()
        if step is None:
            self._drop_from(at)
        else:
            before = self._start() if turn is self.played.turn else self._restored(turn.before)
            self._play(self._turns[:at], replace(turn, journal=turn.journal[:step]), before)
        self._keep_for_redo(undone, at + (step is not None))

    def undo_turn(self) -> None:
        """Go back to just before the bot's latest turn began."""
        of_the_bot, undone = {id(turn) for turn in self.turns if turn.kind == "turn"}, self._undone_to_here()
        at = max((at for at, turn in enumerate(self._turns) if id(turn) in of_the_bot), default=0)
        while at and self._turns[at].replaces:
            at -= 1
        self._drop_from(at or fail("game.no_turn_to_undo", None))
        self._keep_for_redo(undone, at)

    def redo(self) -> None:
        """Reverse the last `undo` or `undo_turn`, if nothing has been done since."""
        if self._revised:
            unrevised = self._moment()
            self._return_to(*self._revised)
            self._unrevised = unrevised
            return
        undone = self._undone or fail("game.nothing_to_redo", None)
        self._return_to(*undone.at(undone.stops[-1]))
        self._keep_for_redo(undone._replace(stops=undone.stops[:-1]), undone.stops[-1].turns)

    def _undone_to_here(self) -> Undone:
        undone = self._undone or Undone(self._turns, self._now())
        here = RedoPoint(len(self._turns), len(self.played.turn.journal), self.played.is_over)
        return undone._replace(stops=(*undone.stops, here))

    def _keep_for_redo(self, undone: Undone | None, turns: int) -> None:
        """`turns` is how many there should be now."""
        is_good = undone and undone.stops and len(self._turns) == turns and undone.holds(self._turns)
        self._undone = undone if is_good else None

    def _last_step(self) -> tuple[int, int | None] | None:
        """Which turn it is in, and where in its journal, unless it is the start of that turn."""
        for at, turn in reversed(list(enumerate(self._turns))):
            step = max((step for step, entry in enumerate(turn.journal) if entry.step), default=None)
            if step is not None or (at and not turn.follows):
                return at, step
        return None

    def _drop_from(self, at: int) -> None:
        dropped = self._turns[at]
        self._return_to(self._turns[:at], None if dropped.replaces else dropped.before)

    def _return_to(self, turns: list[Turn], now: Snapshot | None) -> None:
        """Without `now`, the last of the turns is unfinished."""
        last, self._unrevised, self._revised = turns[-1], None, None
        if now is not None:
            position = self._restored(now)
            self.played, self._turns, self._before = Played(last, position, position), turns, None
            return
        before = self._restored(last.before)
        played = self._play(turns[:-1], replace(last, before=self._snapshot(before)), before)
        if played.unused:
            self.misfits.append(problem("game.replay_stopped", None, unused=_entry_words(played.unused)))
        elif last.orders != played.turn.orders[: len(last.orders)]:
            self.misfits.append(problem("game.orders_changed", None))

    def _restored(self, snapshot: Snapshot) -> Position:
        position, misfits = position_of(self.program, snapshot)
        self.misfits += [misfit for misfit in misfits if misfit not in self.misfits]
        return position

    def _start(self) -> Position:
        if self._before is None:
            self._before = self._restored(self.played.turn.before)
        return self._before

    def _oldest_position(self) -> Position:
        snapshot = self._turns[0].before
        if self._oldest is None or self._oldest[0] is not snapshot:
            self._oldest = snapshot, position_of(self.program, snapshot)[0]
        return self._oldest[1]

    def _add(self, entries: list[JournalEntry]) -> None:
        turn = self.played.turn
        journal = (*turn.journal, entries[0]._replace(step=True), *entries[1:])
        self._play(self._turns[:-1], replace(turn, journal=journal), self._start())

    def _begin(
        self,
        what: JournalEntry | None,
        first: Sequence[JournalEntry] = (),
        spare: tuple[JournalEntry, ...] = (),
    ) -> None:
        """Start a turn, an event or a correction, in place of any turn that is unfinished."""
        last, replaces = self.played.turn, not self.played.is_over
        before = self._start() if replaces else self.position
        turn = self._turn_for(what, last.number - (replaces and last.kind == "turn"), before)
        self._play(self._turns, replace(turn, first=tuple(first), spare=spare, replaces=replaces), before)

    def _turn_for(self, what: JournalEntry | None, number: int, before: Position) -> Turn:
        snapshot = self._snapshot(before)
        if what is None:
            return Turn("correction", number, snapshot)
        if what.key == "turn":
            return Turn("turn", number + 1, snapshot)
        if what.key == "setup":
            return Turn("setup", number, snapshot)
        return Turn("event", number, snapshot, what.key, what.of)

    def _play(self, turns: list[Turn], turn: Turn, before: Position, identify: bool = False) -> Played:
        """Play this turn after those, and then whatever was waiting for it."""
        first = played = self._replay(turn, before, identify)
        if refusal := refusal_of(self.program, played):
            self._take_back(turns, played, refusal)
            return first
        turns = [*turns, played.turn]
        turned_away = {(piece.type, piece.name) for piece in played.turned_away}
        self.named = [piece for piece in self.named if (piece.type, piece.name) not in turned_away]
        while played.is_over and played.queue and played.position.state.finished is None:
            # Events that are told before a turn has begun come before it.
            what, *queue = sorted(played.queue, key=lambda entry: entry.key == "turn")
            spare = played.turn.spare if played.turn.kind == "correction" else spare_after(played)
            before = played.position
            if what.key == "turn":
                queue += (entry for entry in spare if not entry.is_reply)
                spare = tuple(entry for entry in spare if entry.is_reply)
            turn = self._turn_for(what, played.turn.number, before)
            played = self._replay(replace(turn, first=tuple(queue), spare=spare, follows=True), before)
            if refusal := refusal_of(self.program, played):
                self.refusals.append(refusal._replace(waited=True))
                played = self._replay(_in_place_of(played.turn), before)
            turns.append(played.turn)
        old = max(len(turns) - MOST_TURNS, 0)
        self._earlier += [line for past in standing(turns[: old + 1])[:-1] for line in past.lines]
        self.played, self._turns, self._before = played, turns[old:], before
        self._undone = self._unrevised = self._revised = None
        return first

    def _take_back(self, turns: list[Turn], event: Played, refusal: Refusal | None) -> None:
        """Go on as if this event, which came after those turns, had never been told."""
        turns, begun = as_begun(turns, event.turn)
        told, self.named = told_meanwhile(event, begun), []
        if refusal:
            self.refusals.append(refusal._replace(waited=begun.follows))
        if begun.follows:
            self._play(turns, _in_place_of(begun, told), self._restored(begun.before))
        elif turns is not self._turns:
            self._return_to(turns, None if begun.replaces else begun.before)
            if told and self.played.prompt:
                self._add(told)
            elif told:
                self._begin(None, told)

    def _replay(self, turn: Turn, before: Position, identify: bool = False) -> Played:
        if is_screen(turn):
            return play_screen(self.program, turn, before)
        return Replay(self.program, turn, before, self.seed, (self.own_dice, self.own_cards), identify).play()


def _in_place_of(refused: Turn, told: Sequence[JournalEntry] = ()) -> Turn:
    """What passes on the queue of an event that had waited. Unless something was `told`, nobody sees it."""
    first = (*refused.first, *told)
    return Turn(
        "correction", refused.number, refused.before, first=first, spare=refused.spare, follows=not told
    )


def standing(turns: Sequence[Turn]) -> list[Turn]:
    return [turn for turn, after in pairwise([*turns, None]) if turn and not (after and after.replaces)]


def _entry_words(entries: list[JournalEntry]) -> str:
    words = [
        f"{shortened(entry.key)} ({shortened(str(entry.value))})"
        if entry.value is not None
        else shortened(entry.key)
        for entry in entries[:8]
    ]
    return "; ".join(words + ["…"] * (len(entries) > 8))
