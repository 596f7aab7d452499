"""The lines of the rules that had a hand in a run."""

from collections.abc import Iterator
from itertools import chain

from paperfoe.engine.trace import Called, LookedUp, Narrowed, Said, Trace, TraceEntry, Tried
from paperfoe.problems import Place


def fired_in(trace: Trace) -> list[Place]:
    """Rules that held, rows that matched, lines of a `choose` that dropped someone, and orders given."""
    entries = chain(trace.ahead.walk() if trace.ahead else (), trace.walk())
    return list(dict.fromkeys(place for entry in entries for place in _fired_at(entry)))


def passed_over_in(trace: Trace) -> list[Place]:
    """In a run that has stopped, the rules of its innermost block that were tried and did not hold."""
    around = (trace.open, *trace.open.around()) if trace.open else ()
    block = next((entry for entry in around if isinstance(entry, Called)), None)
    tried = (entry for entry in (block.inside if block else ()) if isinstance(entry, Tried))
    return [entry.place for entry in tried if entry.done and not entry.held]


def _fired_at(entry: TraceEntry) -> Iterator[Place]:
    match entry:
        case Tried(held=True) | Narrowed(dropped=(_, *_)) | Said(done=True):
            yield entry.place
        case LookedUp():
            yield from (row.place for row, _ in entry.rows)
