"""Changing an answer that was given earlier, and playing the game again from there."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from paperfoe.game.conversation.replies import read_reply
from paperfoe.game.guards import refusal_of
from paperfoe.game.history import History
from paperfoe.game.journal import Turn
from paperfoe.game.replay import Played
from paperfoe.game.saves.snapshots import Position, position_of
from paperfoe.meaning.reading.reader import Reader
from paperfoe.meaning.telling import told
from paperfoe.problems import fail


class Spot(NamedTuple):
    """Which of the standing `turns`, and which of its lines."""

    turn: int
    line: int


class Revisable(History):
    def as_it_was_asked(self, spot: Spot) -> tuple[Played, Played]:
        """The turn of that answer: as far as its question, and whole."""
        turns = self.turns
        if not 0 <= spot.turn < len(turns):
            fail("forms.no_such_answer", None)
        whole = self._again(turns[spot.turn], identify=True)
        turn, given = whole.turn, whole.given.get(spot.line)
        if given is None or turn.lines != turns[spot.turn].lines:
            fail("forms.no_such_answer", None)
        if given.is_argument:
            asked = self._again(replace(turn, arguments=turn.arguments[: given.at], journal=(), spare=()))
        else:
            asked = self._again(replace(turn, journal=turn.journal[: given.at], spare=()))
        return (asked, whole) if asked.prompt else fail("forms.no_such_answer", None)

    def revise(self, spot: Spot, words: Any) -> list[Turn]:
        """Later answers and dice serve again where they apply. Gives the turns that were not reached."""
        asked, whole = self.as_it_was_asked(spot)
        assert asked.prompt
        reader = Reader(self.program, asked.position.state.all_pieces())
        *besides, reply = read_reply(reader, asked.position, asked.prompt, words)
        given, turn = whole.given[spot.line], _named_askings(whole)
        if given.is_argument:
            arguments = (*turn.arguments[: given.at], reply.value, *turn.arguments[given.at + 1 :])
            turn = replace(turn, arguments=arguments, first=(*turn.first, *besides))
        else:
            journal = list(turn.journal)
            journal[given.at : given.at + 1] = [*besides, journal[given.at]._replace(value=reply.value)]
            turn = replace(turn, journal=tuple(journal))
        return self._play_on_from(spot.turn, turn)

    def _play_on_from(self, at: int, changed: Turn) -> list[Turn]:
        as_it_was, (first, *later) = self._moment(), self.turns[at:]
        turns = self._turns[: next(at for at, turn in enumerate(self._turns) if turn is first)]
        turn, before = changed, position_of(self.program, changed.before)[0]
        while True:
            turn = (later and self._with_same_questions(turn, before)) or _with_spares(turn)
            played = self._replay(turn, before)
            if refusal := refusal_of(self.program, played):
                fail("forms.refused", None, event=told(refusal.event), words=told(refusal.words))
            if not later or not played.is_over or played.position.state.finished is not None:
                break
            turns, before = [*turns, played.turn], played.position
            turn = _named_askings(self._again(later.pop(0), identify=True))
            turn = replace(turn, before=self._snapshot(before), replaces=False)
        self._play(turns, turn, before)
        self._unrevised = as_it_was
        return later

    def _with_same_questions(self, turn: Turn, before: Position) -> Turn | None:
        """A past turn that asks just what it asked before keeps its answers, though its orders differ."""
        plain = replace(turn, journal=tuple(entry._replace(asking=None) for entry in turn.journal))
        played = self._replay(plain, before)
        return plain if played.is_over and not played.unused else None

    def _again(self, turn: Turn, identify: bool = False) -> Played:
        return self._replay(turn, position_of(self.program, turn.before)[0], identify)


def _named_askings(played: Played) -> Turn:
    journal = (entry._replace(asking=played.askings.get(at)) for at, entry in enumerate(played.turn.journal))
    return replace(played.turn, journal=tuple(journal))


def _with_spares(turn: Turn) -> Turn:
    """So that an answer is found though its question now comes sooner or later."""
    spare = {entry.asking or entry.key: entry for entry in turn.spare if entry.is_reply}
    spare |= {entry.asking: entry._replace(step=False) for entry in turn.journal if entry.asking}
    return replace(turn, spare=tuple(spare.values()))
