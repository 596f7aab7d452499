"""An event that the rules turned down leaves no piece behind that only it had named."""

from __future__ import annotations

from collections.abc import Iterator

from paperfoe.engine.state import State
from paperfoe.engine.trace import Called, Changed, Moved, Trace, TraceEntry, Tried
from paperfoe.game.corrections.renaming import pieces_in
from paperfoe.meaning.bodies import Steps, Stop
from paperfoe.meaning.values import Piece


def was_refused(trace: Trace) -> bool:
    """Whether the event that has just been played came to a `stop` without having changed anything."""
    event = trace.entries[-1]
    return not trace.cut and not any(map(_changes, event.walk())) and any(map(_stops, _rules_in(event)))


def unheld(pieces: list[Piece], state: State) -> list[Piece]:
    """Those that no fact holds, leaving aside what is known about the pieces themselves."""
    others = (value for (_, of), value in state.values().items() if {*pieces}.isdisjoint(pieces_in(of)))
    held = {piece for value in others for piece in pieces_in(value)}
    return [piece for piece in pieces if piece not in held]


def _changes(entry: TraceEntry) -> bool:
    return isinstance(entry, Moved) or (isinstance(entry, Changed) and entry.verb != "start")


def _rules_in(outer: TraceEntry) -> Iterator[Tried]:
    """A `stop` in a block that the event calls leaves only that block."""
    for entry in outer.inside:
        if isinstance(entry, Tried):
            yield entry
        if not isinstance(entry, Called):
            yield from _rules_in(entry)


def _stops(tried: Tried) -> bool:
    steps = tried.rule.outcome.steps if tried.held and isinstance(tried.rule.outcome, Steps) else ()
    return any(isinstance(step, Stop) and not step.repeating for step in steps)
