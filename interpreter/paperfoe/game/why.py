"""Why the bot did what it did, in a player's words: as `Reason`s, as lines of text, and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from paperfoe.engine.trace import Entry, Said, Trace, grounds
from paperfoe.game.explaining import Explainer
from paperfoe.game.reasons import Reason, values_read, values_words

__all__ = ["Reason", "as_json", "as_lines", "explain", "reasons_of", "why_asked", "why_said"]

CUT = Reason("note", "There was too much to record, so the rest is left out (the `trace` limit).")


def explain(what: Trace | Iterable[Entry]) -> list[str]:
    """All that happened in a run, or in some of its entries, as indented lines."""
    return as_lines(reasons_of(what))


def as_json(what: Trace | Iterable[Entry]) -> list[dict[str, Any]]:
    return [reason.to_json() for reason in reasons_of(what)]


def reasons_of(what: Trace | Iterable[Entry]) -> list[Reason]:
    if not isinstance(what, Trace):
        return list(Explainer(full=True).all_of(list(what)))
    return reasons_of(what.entries) + [CUT] * what.cut


def why_said(trace: Trace, count: int, *, full: bool = False) -> list[list[Reason]]:
    """What each of the `count` messages of a run rests on."""
    said = [entry for entry in trace.walk() if isinstance(entry, Said) and entry.value is not None]
    found = [_why_said(entry, Explainer(full)) for entry in said[:count]]
    return found + [[CUT] if trace.cut else reasons_of(trace)] * (count - len(found))


def _why_said(entry: Said, explainer: Explainer) -> list[Reason]:
    found = _leading_to(entry, explainer)
    values = values_words(values_read(entry.inside))
    text = ("So it is said" if found else "This is always said") + f" ({values})" * bool(values)
    return [*found, Reason("said", f"{text}.", entry.place, explainer.all_of(entry.inside))]


def why_asked(trace: Trace, *, full: bool = False) -> list[Reason]:
    """What the rules were doing when they stopped, at a question or at a mistake."""
    if trace.cut:
        return [CUT]
    if trace.open is None:
        return []
    explainer = Explainer(full)
    return [*_leading_to(trace.open, explainer), *explainer.heading(trace.open)]


def as_lines(reasons: Iterable[Reason]) -> list[str]:
    return ["  " * depth + line_of(reason) for depth, reason in flattened(reasons)]


def line_of(reason: Reason) -> str:
    return reason.text + (f"  [{where(reason)}]" if reason.place else "")


def flattened(reasons: Iterable[Reason], depth: int = 0) -> Iterator[tuple[int, Reason]]:
    for reason in reasons:
        yield depth, reason
        yield from flattened(reason.inside, depth + 1)


def where(reason: Reason) -> str:
    """A built-in pack's folder is long and tells a player nothing."""
    if reason.place is None:
        return ""
    path = PurePath(reason.place.file)
    far = path.is_absolute() or ".." in path.parts
    return f"{'/'.join(path.parts[-2:]) if far else reason.place.file}:{reason.place.line}"


def _leading_to(entry: Entry, explainer: Explainer) -> list[Reason]:
    return [reason for ground in grounds(entry) for reason in explainer.heading(ground)]
