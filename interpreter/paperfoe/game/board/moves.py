"""What the rules have moved on the board, read from the changes that they made."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from paperfoe.engine.trace import Changed, Trace
from paperfoe.game.board.geometry import spot_of
from paperfoe.game.board.parts import Move, Pair, Scene, Thing
from paperfoe.game.board.things import id_of
from paperfoe.meaning.board import Board, source_of
from paperfoe.meaning.program import Fact
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import NumberType
from paperfoe.meaning.values import Piece, Point, Value

MOST_MOVES = 200

Change = tuple[Fact, tuple[Value, ...], Changed]


def moves_in(traces: Iterable[Trace], board: Board, scene: Scene) -> list[Move]:
    things = {thing["id"]: thing for thing in (*scene["spaces"], *scene["figures"])}
    changes = [
        (*entry.fact, entry)
        for trace in traces
        for entry in trace.walk()
        if isinstance(entry, Changed) and entry.verb == "set" and entry.done and entry.fact
    ]
    return [*_journeys(changes, board, things, scene["grid"]), *_transfers(changes, board, things)][
        :MOST_MOVES
    ]


def _journeys(
    changes: list[Change], board: Board, things: dict[str, Thing], grid: str | None
) -> Iterator[Move]:
    def centre(place: Value) -> Pair | None:
        if isinstance(place, Point):
            return spot_of(place, grid)["centre"]
        outer = things.get(id_of(place)) if isinstance(place, Piece) else None
        return outer["centre"] if outer else None

    placing = {source_of(part) for shown in board.shown.values() if (part := shown.at or shown.inside)}
    paths: dict[str, list[Pair | None]] = {}
    for fact, of, entry in changes:
        if fact in placing and fact.owner and (name := id_of(of[0])) in things:
            path = paths.setdefault(name, [centre(entry.before)])
            if centre(entry.value) != path[-1]:
                path.append(centre(entry.value))
    for name, path in paths.items():
        known = [*filter(None, path)]
        # One that the player has moved since is no longer at the end of its path.
        if known[1:] and known[-1] == things[name]["centre"]:
            yield {"pieces": [name], "path": known, "amount": ""}


def _transfers(changes: list[Change], board: Board, things: dict[str, Thing]) -> Iterator[Move]:
    """A count that falls in one place, and at once rises by as much in another."""
    kept = {each.fact for shown in board.shown.values() for each in shown.kept}
    counts = [
        (fact, id_of(of[0]), entry.value - entry.before)
        for fact, of, entry in changes
        if fact in kept and isinstance(fact.type, NumberType) and entry.known_before
    ]
    amounts: dict[tuple[str, str], float] = {}
    for (fact, start, fall), (other, end, rise) in pairwise(counts):
        if fact is other and start != end and rise == -fall > 0:
            amounts[start, end] = amounts.get((start, end), 0) + rise
    for ends, amount in amounts.items():
        path = [centre for end in ends if end in things and (centre := things[end]["centre"])]
        if path[1:]:
            yield {"pieces": [*ends], "path": path, "amount": str(told(amount))}
