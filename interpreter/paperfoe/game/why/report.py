"""Why the bot did what it did, in a player's words: as `Reason`s, as lines of text, and as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from paperfoe.engine.trace import (
    Called,
    Changed,
    LookedUp,
    Named,
    Read,
    Said,
    Trace,
    TraceEntry,
    Transferred,
    Tried,
    Worked,
)
from paperfoe.game.why.audience import Audience
from paperfoe.game.why.dependencies import dependencies_of, down_to
from paperfoe.game.why.explainer import Explainer
from paperfoe.game.why.outcomes import happenings
from paperfoe.game.why.reasons import HAPPENINGS, Reason, abridged, values_words

MOST_LINES = 24
"""A short explanation leaves out its deepest levels to come near this."""
CUT = Reason("note", "There was too much to record, so the rest is left out (the `trace` limit).")


def explain(what: Trace | Iterable[TraceEntry]) -> list[str]:
    """All that happened in a run, or in some of its entries, as indented lines."""
    return as_lines(reasons_of(what))


def as_json(what: Trace | Iterable[TraceEntry]) -> list[dict[str, Any]]:
    return [reason.to_json() for reason in reasons_of(what)]


def reasons_of(what: Trace | Iterable[TraceEntry]) -> list[Reason]:
    if not isinstance(what, Trace):
        return list(Explainer(full=True).all_of(list(what)))
    found = reasons_of(what.entries)
    return [*found, CUT] if what.cut else found


def why_said(trace: Trace, count: int) -> list[list[Reason]]:
    """What each of the `count` messages of a run rests on, in short."""
    said = [entry for entry in trace.walk() if isinstance(entry, Said) and entry.value is not None]
    found = [_why_said(entry) for entry in said[:count]]
    return found + [[CUT] if trace.cut else reasons_of(trace)] * (count - len(found))


def _why_said(entry: Said) -> list[Reason]:
    explainer = Explainer(full=False, audience=Audience.PLAYER)
    found = _leading_to(entry, explainer)
    calls = [part for part in entry.inside if isinstance(part, Called)]
    parts = [part for part in entry.inside if len(calls) < 2 or not _is_only_wording(part)]
    facts = values_words(
        explainer.values_read(part for part in parts if isinstance(part, Read) and part.fact)
    )
    text = "So this is said" if found else "This is said"
    if facts:
        text += f" ({facts})"
    return _short([*found, Reason("said", f"{text}.", entry.place, explainer.all_of(parts))])


def _is_only_wording(entry: TraceEntry) -> bool:
    """Whether a block just finds the words for what it is handed."""
    words = entry.value[0] if type(entry.value) is tuple and entry.value else entry.value
    decides = (
        (isinstance(part, Read) and part.fact) or (isinstance(part, Tried) and part.because)
        for part in entry.walk()
    )
    return isinstance(entry, Called) and isinstance(words, str) and not any(decides) and not happenings(entry)


def why_asked(trace: Trace, audience: Audience = Audience.PLAYER) -> list[Reason]:
    """What the rules were doing when they stopped, at a question or at a mistake."""
    if trace.cut:
        return [CUT]
    if trace.open is None:
        return []
    explainer = Explainer(full=False, audience=audience)
    return _short([*_leading_to(trace.open, explainer), *explainer.heading(trace.open)])


def _short(reasons: list[Reason]) -> list[Reason]:
    return abridged(reasons, MOST_LINES, HAPPENINGS | {"choose", "narrow", "fate", "tie", "because"})


def as_lines(reasons: Iterable[Reason]) -> list[str]:
    return ["  " * depth + line_of(reason) for depth, reason in flattened(reasons)]


def line_of(reason: Reason) -> str:
    return str(reason.text) + (f"  [{where(reason)}]" if reason.place else "")


def flattened(reasons: Iterable[Reason], depth: int = 0) -> Iterator[tuple[int, Reason]]:
    for reason in reasons:
        yield depth, reason
        yield from flattened(reason.inside, depth + 1)


def where(reason: Reason) -> str:
    """A built-in pack's folder is long and tells a player nothing, even if it is under the working folder."""
    if reason.place is None:
        return ""
    path = PurePath(reason.place.file)
    far = path.is_absolute() or not {"..", "site-packages"}.isdisjoint(path.parts)
    return f"{'/'.join(path.parts[-2:]) if far else reason.place.file}:{reason.place.line}"


def _leading_to(entry: TraceEntry, explainer: Explainer) -> list[Reason]:
    path = dependencies_of(entry)
    steps = dict.fromkeys(
        step
        for part in (*path, entry)
        for step in (*_loop_tests(part), *_handed_to(part), *_cause(part), part)
    )
    return [reason for step in list(steps)[:-1] for reason in explainer.heading(step)]


def _cause(entry: TraceEntry) -> list[TraceEntry]:
    """The rule under which a fact was changed, after those above it that did not hold."""
    outer = entry.parent
    return down_to(outer) if isinstance(entry, Changed | Transferred) and isinstance(outer, Tried) else []


def _loop_tests(entry: TraceEntry) -> list[TraceEntry]:
    """The condition of each WHILE that last held just before this entry."""
    tests = {part.expression: part for part in _before(entry) if isinstance(part, Worked)}
    return [test for test in tests.values() if test.value is True and not isinstance(entry.parent, LookedUp)]


def _handed_to(entry: TraceEntry) -> list[TraceEntry]:
    """What decided the arguments of a `do`: the blocks called for them, and the `let`s that they name."""
    found: list[TraceEntry] = []
    is_do = isinstance(entry, Called) and entry.block.gives is None and entry.arguments
    for part in reversed(_before(entry)) if is_do else ():
        if isinstance(part, Called) and part.block.gives is not None:
            found.append(part)
        elif not isinstance(part, Read):
            break
        elif part.source:
            found += [
                part.source,
                *(source for source in reversed(dependencies_of(part.source)) if isinstance(source, Named)),
            ]
    return found[::-1]


def _before(entry: TraceEntry) -> list[TraceEntry]:
    """The nearest entries before it in its block or rule, leaving out that rule's condition."""
    beside = entry.parent.inside if entry.parent else [entry]
    at = beside.index(entry)
    return beside[max(at - 50, entry.parent.tested if isinstance(entry.parent, Tried) else 0, 0) : at]
