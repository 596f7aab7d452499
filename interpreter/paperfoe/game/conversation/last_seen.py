"""Where pieces stood when the game last knew, so that a plan of the table does not lose them."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from paperfoe.engine.labels import fact_label
from paperfoe.game.journal import Turn
from paperfoe.game.saves.encoding import Misfit, Restorer, fact_name
from paperfoe.meaning.program import Fact
from paperfoe.meaning.values import Piece, Value


def last_told(field: Fact, pieces: Collection[Piece], turns: Sequence[Turn]) -> dict[Piece, Value]:
    """Each piece's latest value that a turn began with or the player gave, if it still fits the field."""
    sought = {piece.name: piece for piece in pieces}
    labels = {fact_label((field, (piece,))): piece.name for piece in pieces}
    found = {}
    for turn in reversed(turns):
        if not sought:
            break
        for name, data in _newest_first(field, labels, turn):
            if isinstance(name, str) and (piece := sought.pop(name, None)):
                with suppress(Misfit):
                    found[piece] = Restorer({}, {}).value(data, field.type)
    return found


def _newest_first(field: Fact, labels: dict[str, str], turn: Turn) -> Iterator[tuple[Any, Any]]:
    key = fact_name(field)
    for entry in reversed((*turn.first, *turn.journal)):
        if entry.kind == "fact":
            yield labels.get(entry.key), entry.value
        elif entry.kind == "set" and entry.key == key and entry.of:
            yield entry.of[0], entry.value
    for row in turn.before["facts"].get(key, ()):
        yield row[0], row[-1]
