"""What a turn used of the position that it began from, as its trace tells."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from paperfoe.analysis.examples.playable import settles
from paperfoe.analysis.replaying.again import Again
from paperfoe.engine.labels import fact_label
from paperfoe.engine.trace import Asked, Changed, Read, TraceEntry
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.values import Value


class Answer(NamedTuple):
    value: Value
    question: str


class Used:
    """`facts` were known beforehand and `unknown` were not. Both are in the order first read.

    An example cannot correct a fact in mid-turn. So one that the player corrected before the rules had read
    it counts as known beforehand; or, if it is about a piece that was not there yet, as an answer.
    """

    def __init__(self, again: Again) -> None:
        self._again, self._known = again, again.opening.values()
        self._met: set[FactKey] = set()
        self.facts: dict[FactKey, Value] = {}
        self.unknown: list[FactKey] = []
        self.answers: list[Answer] = []
        assert again.played.trace
        self._trace = again.played.trace
        self._follow(self._trace.walk())

    def _follow(self, entries: Iterable[TraceEntry]) -> None:
        for entry in entries:
            if isinstance(entry, Asked) and entry.done and not entry.question.card:
                is_made_up = any(prompt.request is entry.question for prompt in self._again.made_up)
                self.answers.append(Answer(entry.value, "made up: " * is_made_up + entry.question.text))
            elif isinstance(entry, Read) and entry.fact and entry.fact not in self._met and not entry.source:
                self._met.add(entry.fact)
                self._first_read(entry.fact, entry)

    def _first_read(self, key: FactKey, entry: Read) -> None:
        again, ahead = self._again, self._trace.ahead
        if any(settles(inner, key) for inner in entry.inside):
            if key not in self._known:
                self.unknown.append(key)
        elif key in again.corrected:
            is_new = not all(map(again.opening.on_table, pieces_in(key[1])))
            if is_new and key[0].start is None:
                self.answers.append(Answer(entry.value, fact_label(key)))
            else:
                self.facts[key] = entry.value
        elif key in self._known:
            self.facts[key] = self._known[key]
        elif ahead and key in ahead.changes:
            self._follow_start(ahead.changes[key])

    def _follow_start(self, start: Changed) -> None:
        """An `each turn` fact was worked out as the turn began, and the example will do the same."""
        for entry in start.walk():
            if isinstance(entry, Read) and entry.fact in self._known and entry.fact:
                self.facts.setdefault(entry.fact, self._known[entry.fact])
            elif isinstance(entry, Read) and isinstance(entry.source, Changed):
                self._follow_start(entry.source)
