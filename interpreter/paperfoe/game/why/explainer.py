"""Turns each kind of trace entry into a line that a player can read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from paperfoe.engine import trace
from paperfoe.engine.trace import TraceEntry
from paperfoe.game.why.figures import numbers_in
from paperfoe.game.why.outcomes import happening, happenings
from paperfoe.game.why.reasons import (
    HAPPENINGS,
    MOST_LISTED,
    Reason,
    abridged,
    call_words,
    clipped,
    fact_words,
    listed,
    sentence,
    shown,
    small,
    values_data,
    values_read,
    values_words,
)
from paperfoe.game.why.table_rows import rows_tried
from paperfoe.meaning.code import Expression
from paperfoe.meaning.types import TEXT, ListType
from paperfoe.meaning.values import Value
from paperfoe.problems.english import at_most

DEEPEST = 40
"""Blocks may call themselves far deeper than anyone can follow."""
MOST_PER_CANDIDATE = 6
MOST_FOR_CANDIDATES = 12
"""How many lines may go to one candidate's score, and to where the candidates came from."""
LONGEST_NAMES = 150
"""Candidates whose names are longer than this, together, get a line each."""

CHANGE_WORDS = {
    "set": "{name} becomes {value}",
    "start": "{name} starts as {value}",
    "forget": "{name} is forgotten",
    "make": "{value} is put on the table",
    "remove": "{value} is taken off the table",
}


class Explainer:
    """A short explanation leaves out the sums of `define`s and of each candidate's score."""

    def __init__(self, full: bool, deepest: int = DEEPEST) -> None:
        self.full = full
        self._deepest = deepest
        self._explained: set[object] = set()
        self._depth = 0

    def all_of(self, entries: Iterable[TraceEntry]) -> tuple[Reason, ...]:
        if self._depth >= self._deepest:
            return (Reason("note", "What lies deeper is left out."),) if entries else ()
        entries = list(entries)
        if any(isinstance(entry, trace.Asked) for entry in entries):
            entries = [entry for entry in entries if not _words_a_question(entry)]
        self._depth += 1
        found = tuple(reason for entry in entries for reason in self._one(entry))
        self._depth -= 1
        return found

    def heading(self, entry: TraceEntry) -> tuple[Reason, ...]:
        """An entry on the way to an order or a question, without what then happened inside it."""
        match entry:
            case trace.Tried():
                return (self._rule(entry, ()),)
            case trace.Called() if entry.parent is None:
                return ()
            case trace.Called() if not entry.done or entry.block.gives is None:
                verb = "Doing" if entry.block.gives is None else "Working out"
                return (Reason("block", f"{verb} {call_words(entry)}.", entry.place),)
            case trace.Named(loop=True):
                return (Reason("loop", self._round_words(entry), entry.place),)
            case trace.Named() if not entry.done:
                return (Reason("let", f"Working out {entry.variable.name}.", entry.place),)
            case trace.LookedUp():
                inputs = [part for part in entry.inside if isinstance(part, trace.Worked) and part.done]
                return (*self.all_of(inputs), *rows_tried(entry))
            case trace.Narrowed():
                return (Reason("narrow", f"Trying {_line_words(entry)}.", entry.place),)
            case trace.Weighed():
                return (Reason("candidate", f"Weighing up {shown(entry.candidate)}."),)
            case trace.Worked(done=True):
                text = _tested("Yes", entry.place.words, entry.inside)
                return (Reason("loop", sentence(text), entry.place, self.all_of(entry.inside)),)
            case trace.Read() | trace.Worked() | trace.Chose() | trace.Asked() | trace.Said():
                return ()
        return self._one(entry) if entry.done else ()

    def _one(self, entry: TraceEntry) -> tuple[Reason, ...]:
        match entry:
            case trace.Called():
                return self._call(entry)
            case trace.Tried():
                return (self._rule(entry, entry.inside[entry.tested :]),)
            case trace.Named():
                return (self._name(entry),)
            case trace.LookedUp():
                inputs = [part for part in entry.inside if isinstance(part, trace.Worked)]
                rest = [part for part in entry.inside if not isinstance(part, trace.Worked)]
                return (*self.all_of(inputs), *rows_tried(entry), *self.all_of(rest))
            case trace.Chose():
                return self._choice(entry)
            case trace.Narrowed():
                return (self._narrowing(entry),)
            case trace.Weighed():
                return self._weighing(entry)
            case trace.Changed():
                return (self._change(entry),)
            case trace.Said() if entry.done:
                text = f'Said "{clipped(entry.value, 200)}"'
                details = {"value": entry.value}
                return (Reason("said", text, entry.place, self.all_of(entry.inside), details),)
        return (*self.all_of(entry.inside), *happening(entry))

    def _call(self, called: trace.Called) -> tuple[Reason, ...]:
        block, name = called.block, call_words(called)
        if _is_request(called):
            return self.all_of(called.inside)
        same = (block, *map(shown, called.arguments), shown(called.value))
        if block.gives is not None and called.done and same in self._explained and not happenings(called):
            return ()
        self._explained.add(same)
        start = next((at for at, part in enumerate(called.inside) if isinstance(part, trace.Chose)), 0)
        source = self._briefly(called.inside[:start], MOST_FOR_CANDIDATES if self.full else 0)
        inside = (*source, *self.all_of(called.inside[start:]))
        details: dict[str, Any] = {"name": block.name}
        if block.gives is None:
            return (Reason("block", f"Doing {name}.", called.place, inside, details),)
        if not called.done:
            return (Reason("block", f"Working out {name}.", called.place, inside, details),)
        text = f"{name} is {shown(called.value)}"
        if isinstance(block.body, Expression):
            if not self.full:
                return inside
            values = values_read(called.inside, block.body.place.words)
            text += f", from {clipped(block.body.place.words)}"
            text += f" ({values_words(values)})" if values else ""
        details["value"] = small(called.value)
        return (Reason("block", sentence(text), called.place, inside, details),)

    def _briefly(self, entries: Iterable[TraceEntry], most: int) -> tuple[Reason, ...]:
        """What is cut from here may be explained later, so it is not remembered as explained."""
        outer, self._explained = self._explained, self._explained.copy()
        found = self.all_of(entries)
        self._explained = outer
        return tuple(abridged(found, most, kept=HAPPENINGS))

    def _rule(self, tried: trace.Tried, outcome: Iterable[TraceEntry]) -> Reason:
        rule = tried.rule
        undecided = not tried.done and not tried.held
        tested = tried.inside if undecided else tried.inside[: tried.tested]
        values = values_read(tested)
        if rule.condition is None:
            text = rule.opening.capitalize()
        else:
            verdict = "Testing" if undecided else "Yes" if tried.held else "No"
            text = _tested(verdict, rule.condition.place.words, tested)
        details = {"held": tried.held, "values": values_data(values)}
        if tried.held and tried.done and isinstance(rule.outcome, Expression):
            text += f"{', so' if rule.condition else ':'} {shown(tried.value)}"
            details["value"] = small(tried.value)
        if tried.because:
            text += f", because {tried.because}"
            details["because"] = tried.because
        if undecided:
            tested, outcome = [part for part in tested if part.done or outcome], ()
        return Reason("rule", sentence(text), tried.place, self.all_of([*tested, *outcome]), details)

    def _name(self, named: trace.Named) -> Reason:
        name = named.variable.name
        if named.loop:
            return Reason("loop", self._round_words(named), named.place, self.all_of(named.inside))
        if not named.done:
            return Reason("let", f"Working out {name}.", named.place, self.all_of(named.inside))
        values = values_read(named.inside)
        text = f"{name} is {shown(named.value)}"
        if values and list(values.values())[-1] is not named.value:
            text += f" ({values_words(values)})"
        details = {"name": name, "value": small(named.value), "values": values_data(values)}
        inside = self.all_of(named.inside)
        if (
            len(inside) == 1
            and inside[0].kind == "block"
            and (inside[0].details or {}).get("value") == details["value"]
        ):
            return inside[0]._replace(text=f"{name}: {inside[0].text}")
        return Reason("let", sentence(text), named.place, inside, details)

    def _round_words(self, named: trace.Named) -> str:
        return sentence(f"For {named.variable.name} {shown(named.value)}")

    def _choice(self, chose: trace.Chose) -> tuple[Reason, ...]:
        names = self._some(chose.candidates)
        names = names if len(names) <= LONGEST_NAMES else f"{len(chose.candidates)} candidates"
        lines = [at for at, part in enumerate(chose.inside) if isinstance(part, trace.Narrowed)]
        end = lines[-1] + 1 if lines else 0
        among = f"Choosing among {names}." if chose.candidates else "No candidates."
        found = [Reason("choose", among, chose.place), *self.all_of(chose.inside[:end])]
        return (*found, *tie(chose, self._most), *self.all_of(chose.inside[end:]))

    def _narrowing(self, narrowed: trace.Narrowed) -> Reason:
        line, text = narrowed.line, _line_words(narrowed)
        scores = {id(who): score for who, score in narrowed.scores if line.kind in ("highest", "lowest")}
        told = {id(who) for who in (*narrowed.kept[: self._most + 1], *narrowed.dropped[: self._most + 1])}
        # Those past the first few are only counted, so they need no words.
        rivals = numbers_in(score for who, score in scores.items() if who in told)

        def named(candidates: tuple[Value, ...]) -> list[str]:
            return [
                shown(who) + (f" ({shown(scores[id(who)], rivals=rivals)})" if id(who) in scores else "")
                for who in candidates[: self._most + 1]
            ] + [""] * len(candidates[self._most + 1 :])

        kept, dropped = named(narrowed.kept), named(narrowed.dropped)
        inside = self.all_of(narrowed.inside)
        if narrowed.skipped and line.when:
            values = values_words(values_read(narrowed.inside, line.when.place.words), line.when.place.words)
            text += f": skipped, as it applies only if {clipped(line.when.place.words)}"
            text += f" ({values})" if values else ""
        elif narrowed.done and not dropped:
            text, inside = f"{text}: drops nobody", happenings(narrowed)
        elif narrowed.done and len(listed(kept, self._most) + listed(dropped, self._most)) <= LONGEST_NAMES:
            text += f": keeps {listed(kept, self._most) or 'nobody'}; drops {listed(dropped, self._most)}"
        elif narrowed.done:
            text += f": keeps {len(kept)}; drops {len(dropped)}"
            inside = (*self._fates("Keeps", kept), *self._fates("Drops", dropped), *inside)
        text += f", because {narrowed.because}" if narrowed.because else ""
        details = {"kept": [*map(shown, narrowed.kept)], "dropped": [*map(shown, narrowed.dropped)]}
        return Reason("narrow", sentence(text), narrowed.place, inside, details)

    def _fates(self, verb: str, names: list[str]) -> list[Reason]:
        few = at_most(self._most if self.full else 3, names)
        return [Reason("fate", sentence(f"{verb} {name}")) for name in few]

    def _weighing(self, weighed: trace.Weighed) -> tuple[Reason, ...]:
        if not self.full:
            return happenings(weighed)
        values, inside = values_read(weighed.inside), self._briefly(weighed.inside, MOST_PER_CANDIDATE)
        values = {name: value for name, value in values.items() if value is not weighed.candidate}
        if not inside and values.keys() <= {self._scored(weighed)}:
            return ()
        text = f"For {shown(weighed.candidate)}"
        if values:
            text += f": {values_words(values)}"
        return (Reason("candidate", sentence(text), None, inside, {"values": values_data(values)}),)

    def _scored(self, weighed: trace.Weighed) -> str:
        """The words of the value that already stands beside each candidate's name."""
        line = weighed.parent.line if isinstance(weighed.parent, trace.Narrowed) else None
        return line.value.place.words if line and line.kind in ("highest", "lowest") else ""

    def _change(self, changed: trace.Changed) -> Reason:
        name = fact_words(changed.fact) if changed.fact else ""
        inside = self.all_of(changed.inside)
        if not changed.done:
            return Reason("change", f"Working out {name or 'a change'}.", changed.place, inside)
        text = CHANGE_WORDS[changed.verb].format(name=name, value=shown(changed.value))
        if changed.verb == "set" and changed.known_before:
            text += f" (it was {shown(changed.before)})"
        return Reason("change", sentence(text), changed.place, inside, {"value": small(changed.value)})

    @property
    def _most(self) -> int:
        return 50 if self.full else MOST_LISTED

    def _some(self, candidates: tuple[Value, ...]) -> str:
        return shown(tuple(candidates), self._most)


def tie(chose: trace.Chose, most: int = MOST_LISTED) -> tuple[Reason, ...]:
    """How a tie was to be settled, if there was one."""
    if not chose.tied or chose.choose.tie == "keep all" or chose.choose.list_all:
        return ()
    how = {"first": "the first is taken", "roll": "the dice decide", "ask": "you decide"}
    return (Reason("tie", f"{shown(tuple(chose.tied), most)} tie, so {how[chose.choose.tie]}."),)


def _line_words(narrowed: trace.Narrowed) -> str:
    line = narrowed.line
    opening = {"only": "Only if", "prefer": "Prefer"}.get(line.kind, f"Prefer {line.kind}")
    within = f" within {line.within.place.words}" if line.within else ""
    return clipped(f"{opening} {line.value.place.words}{within}", 200)


def _tested(verdict: str, condition: str, entries: list[TraceEntry]) -> str:
    if any(isinstance(entry, trace.Asked) for entry in entries):
        entries = [entry for entry in entries if not _words_a_question(entry)]
        condition = re.sub(r'(?i)\bask "(?:[^"\\]|\\.)*"', "your answer", condition)
    values = values_read(entries, condition)
    text, read = f"{verdict}: {clipped(condition, 200)}", values_words(values, condition)
    return f"{text} ({read})" if values and read != condition else text


def _is_request(called: trace.Called) -> bool:
    """Whether this is only the wrapping round what was typed after `run`."""
    return called.parent is None and called.block.name == called.place.source.text


def _words_a_question(entry: TraceEntry) -> bool:
    return (
        isinstance(entry, trace.Called)
        and entry.block.gives in (TEXT, ListType(TEXT))
        and not happenings(entry)
    )
