"""What the bot said in a turn, as orders: each with the piece that it is for, and its plain reasons."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from paperfoe.engine import trace
from paperfoe.engine.trace import TraceEntry
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.plain import placed_reasons
from paperfoe.meaning.telling import told
from paperfoe.meaning.values import Piece
from paperfoe.problems import Place


class OrderData(TypedDict):
    text: str
    reasons: list[str]
    piece: str | None


class Order(NamedTuple):
    text: str
    reasons: list[str]
    piece: Piece | None = None
    entry: trace.Said | None = None
    """It is missing where the run was too long to record."""
    places: Sequence[Place] = ()
    """Those of its `reasons`."""

    def to_json(self) -> OrderData:
        """The piece keeps its declared name in any language."""
        text, *reasons = (str(told(each)) for each in (self.text, *self.reasons))
        return OrderData(text=text, reasons=reasons, piece=str(self.piece.name) if self.piece else None)


def orders_of(said: Sequence[str], whole: trace.Trace | None) -> list[Order]:
    if whole is None or not said:
        return [Order(text, []) for text in said]
    grounds = Grounds(whole)
    orders = []
    for text, entry in zip(said, whole.said, strict=False):
        reasons = placed_reasons(entry, grounds)
        orders.append(Order(text, [*reasons], acting_piece(entry), entry, [*reasons.values()]))
    return orders + [Order(text, []) for text in said[len(orders) :]]


def actors_of(said: Sequence[str], whole: trace.Trace | None) -> list[Piece | None]:
    """The piece of each order, without the far greater work of its reasons."""
    found = [*map(acting_piece, whole.said[: len(said)] if whole else ())]
    return found + [None] * (len(said) - len(found))


def acting_piece(entry: TraceEntry) -> Piece | None:
    """The outermost that a loop goes through, or that steps are given first. The others are its targets."""
    found = None
    for outer in entry.around():
        if isinstance(outer, trace.Named) and outer.loop:
            found = outer.value if isinstance(outer.value, Piece) else found
        elif isinstance(outer, trace.Called) and outer.block.kind != "event":
            found = next((each for each in outer.arguments[:1] if isinstance(each, Piece)), found)
    return found
