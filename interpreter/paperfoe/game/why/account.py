"""Every step behind an order or a question, for a player who reads another language than the rules'.

`report.py` quotes the rules, which no translation reaches. This tells what they looked at and decided.
"""

from __future__ import annotations

from paperfoe.engine.trace import Trace, TraceEntry
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.plain import placed_reasons
from paperfoe.game.why.reasons import Reason
from paperfoe.language import tr
from paperfoe.meaning.telling import told


def why_said(whole: Trace, count: int) -> list[list[Reason]]:
    """One list for each of the `count` orders."""
    grounds, found = Grounds(whole), []
    for entry in whole.said[:count]:
        steps = _steps(entry, grounds)
        words = tr("So this is said.") if steps else tr("This is said.")
        found.append([*steps, Reason("said", words, entry.place)])
    return found + [[_cut()]] * (count - len(found))


def why_asked(whole: Trace) -> list[Reason]:
    if whole.cut:
        return [_cut()]
    return _steps(whole.open, Grounds(whole)) if whole.open else []


def _steps(entry: TraceEntry, grounds: Grounds) -> list[Reason]:
    steps = placed_reasons(entry, grounds, in_full=True)
    return [Reason("note", told(text), place) for text, place in steps.items()]


def _cut() -> Reason:
    return Reason("note", tr("There was too much to record, so the rest is left out."))
