"""Turns each kind of trace entry into a line that a player can read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from paperfoe.engine import trace
from paperfoe.engine.trace import Entry
from paperfoe.engine.words import pile_label
from paperfoe.game.reasons import (
    MOST_LISTED,
    Reason,
    call_words,
    clipped,
    fact_words,
    listed,
    roll_words,
    sentence,
    shown,
    small,
    values_data,
    values_read,
    values_words,
)
from paperfoe.meaning.bodies import Row
from paperfoe.meaning.code import Expression
from paperfoe.meaning.values import Value

DEEPEST = 40
"""Blocks may call themselves far deeper than anyone can follow."""
SHORT_DEPTH = 3
"""How many blocks deep a short explanation goes."""
MOST_MISSED_ROWS = 30

CARD_WORDS = {
    "draw": "Drew {cards} from {deck}.",
    "discard": "Discarded {cards}.",
    "add": "Shuffled {cards} into {deck}.",
    "remove": "Took {cards} out of {deck} for good.",
    "put on top": "Put {cards} on top of {deck}.",
    "put under": "Put {cards} under {deck}.",
    "shuffle": "Shuffled the discards into {deck}.",
    "shuffle all": "Shuffled every card back into {deck}.",
    "refill": "{deck} ran out, so its discards were shuffled in.",
}
CHANGE_WORDS = {
    "set": "{name} becomes {value}",
    "start": "{name} starts as {value}",
    "forget": "{name} is forgotten",
    "make": "{value} is put on the table",
    "remove": "{value} is taken off the table",
}


class Explainer:
    """A short explanation leaves out the working of `define`s and of each candidate's score."""

    def __init__(self, full: bool) -> None:
        self.full = full
        self._explained: set[object] = set()
        self._depth = self._blocks = 0

    def all_of(self, entries: Iterable[Entry]) -> tuple[Reason, ...]:
        if self._depth >= DEEPEST:
            return (Reason("note", "What lies deeper is left out."),) if entries else ()
        self._depth += 1
        found = tuple(reason for entry in entries for reason in self._one(entry))
        self._depth -= 1
        return found

    def heading(self, entry: Entry) -> tuple[Reason, ...]:
        """An entry on the way to an order or a question, without what then happened inside it."""
        match entry:
            case trace.Tried():
                return (self._rule(entry, ()),)
            case trace.Called() if entry.block.name == "turn" or not entry.block.name:
                return ()
            case trace.Called():
                verb = "Doing" if entry.block.gives is None else "Working out"
                return (Reason("block", f"{verb} {call_words(entry)}.", entry.place),)
            case trace.Named(loop=True):
                return (Reason("loop", self._round_words(entry), entry.place),)
            case trace.Named() if not entry.done:
                return (Reason("let", f"Working out {entry.variable.name}.", entry.place),)
            case trace.LookedUp():
                inputs = [part for part in entry.inside if isinstance(part, trace.Worked) and part.done]
                return (*self.all_of(inputs), *self._rows(entry))
            case trace.Narrowed():
                return (Reason("narrow", f"Trying {_line_words(entry)}.", entry.place),)
            case trace.Weighed():
                return (Reason("candidate", f"Weighing up {shown(entry.candidate)}."),)
            case trace.Read() | trace.Worked() | trace.Chose() | trace.Asked() | trace.Said():
                return ()
        return self._one(entry) if entry.done else ()

    def _one(self, entry: Entry) -> tuple[Reason, ...]:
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
                return (*self.all_of(inputs), *self._rows(entry), *self.all_of(rest))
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
        return (*self.all_of(entry.inside), *_happening(entry))

    def _call(self, called: trace.Called) -> tuple[Reason, ...]:
        block, name = called.block, call_words(called)
        if not block.name:
            return self.all_of(called.inside)
        same = (block, name, shown(called.value))
        repeated = block.gives is not None and same in self._explained
        self._explained.add(same)
        if repeated or (not self.full and self._blocks >= SHORT_DEPTH):
            return _happenings(called)
        self._blocks += 1
        inside = self.all_of(called.inside)
        self._blocks -= 1
        details: dict[str, Any] = {"name": block.name}
        if block.gives is None:
            return (Reason("block", f"Doing {name}.", called.place, inside, details),)
        if not called.done:
            return (Reason("block", f"Working out {name}.", called.place, inside, details),)
        text = f"{name} is {shown(called.value)}"
        if isinstance(block.body, Expression):
            text += _working(block.body.place.words, called.inside)
        return (
            Reason("block", sentence(text), called.place, inside, details | {"value": small(called.value)}),
        )

    def _rule(self, tried: trace.Tried, outcome: Iterable[Entry]) -> Reason:
        rule = tried.rule
        undecided = not tried.done and not tried.held
        tested = tried.inside if undecided else tried.inside[: tried.tested]
        values = values_read(tested)
        if rule.condition is None:
            text = rule.opening.capitalize()
        else:
            verdict = "Testing" if undecided else "Yes" if tried.held else "No"
            text = f"{verdict}: {clipped(rule.condition.place.words, 200)}"
            text += f" ({values_words(values)})" if values else ""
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
        if values and list(values.values()) != [named.value]:
            text += f" ({values_words(values)})"
        details = {"name": name, "value": small(named.value), "values": values_data(values)}
        return Reason("let", sentence(text), named.place, self.all_of(named.inside), details)

    def _round_words(self, named: trace.Named) -> str:
        return sentence(f"For {named.variable.name} {shown(named.value)}")

    def _rows(self, looked: trace.LookedUp) -> list[Reason]:
        table, matched = looked.table, dict(looked.rows)
        names = [clipped(heading.place.words) for heading in table.inputs]
        found: list[Reason] = []
        missed: list[Row] = []
        for row in table.rows:
            if row not in matched:
                missed.append(row)
                continue
            found += [
                *self._missed_rows(looked, names, missed),
                _matched_row(looked, names, row, matched[row]),
            ]
            missed = []
            if table.mode == "first":
                return found
        return found + self._missed_rows(looked, names, missed)

    def _missed_rows(self, looked: trace.LookedUp, names: list[str], rows: list[Row]) -> list[Reason]:
        failed = [(row, at) for row in rows if (at := looked.failed_input(row)) is not None]
        if len(failed) > (MOST_MISSED_ROWS if self.full else 2):
            return [Reason("note", f"No: {len(failed)} other rows.", failed[0][0].place)]
        found = []
        for row, at in failed:
            test, value = row.tests[at], looked.inputs[at]
            text = f"No: the row for {names[at]} {test.place.words if test else ''} (it is {shown(value)})."
            details = {"held": False, "values": {names[at]: small(value)}}
            found.append(Reason("row", text, row.place, (), details))
        return found

    def _choice(self, chose: trace.Chose) -> tuple[Reason, ...]:
        among = f"Choosing among {self._some(chose.candidates)}." if chose.candidates else "No candidates."
        lines = [at for at, part in enumerate(chose.inside) if isinstance(part, trace.Narrowed)]
        end = lines[-1] + 1 if lines else 0
        found = [Reason("choose", among, chose.place), *self.all_of(chose.inside[:end])]
        if chose.tied and chose.choose.tie != "keep all" and not chose.choose.list_all:
            how = {"first": "the first is taken", "roll": "the dice decide", "ask": "you decide"}
            found.append(Reason("tie", f"{self._some(chose.tied)} tie, so {how[chose.choose.tie]}."))
        return (*found, *self.all_of(chose.inside[end:]))

    def _narrowing(self, narrowed: trace.Narrowed) -> Reason:
        line, text = narrowed.line, _line_words(narrowed)
        scores = {id(who): score for who, score in narrowed.scores if line.kind in ("highest", "lowest")}

        def named(candidates: tuple[Value, ...]) -> str:
            words = [
                shown(who) + (f" ({shown(scores[id(who)])})" if id(who) in scores else "")
                for who in candidates
            ]
            return listed(words, self._most)

        if narrowed.skipped and line.when:
            values = values_words(values_read(narrowed.inside))
            text += f": skipped, as {clipped(line.when.place.words)} is not so" + f" ({values})" * bool(
                values
            )
        elif narrowed.done:
            text += f": keeps {named(narrowed.kept) or 'nobody'}"
            text += f"; drops {named(narrowed.dropped)}" if narrowed.dropped else ""
        text += f", because {narrowed.because}" if narrowed.because else ""
        details = {"kept": [*map(shown, narrowed.kept)], "dropped": [*map(shown, narrowed.dropped)]}
        return Reason("narrow", sentence(text), narrowed.place, self.all_of(narrowed.inside), details)

    def _weighing(self, weighed: trace.Weighed) -> tuple[Reason, ...]:
        if not self.full:
            return _happenings(weighed)
        values, inside = values_read(weighed.inside), self.all_of(weighed.inside)
        values = {name: value for name, value in values.items() if value is not weighed.candidate}
        if not values and not inside:
            return ()
        text = f"For {shown(weighed.candidate)}" + f": {values_words(values)}" * bool(values)
        return (Reason("candidate", sentence(text), None, inside, {"values": values_data(values)}),)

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


def _matched_row(looked: trace.LookedUp, names: list[str], row: Row, because: str | None) -> Reason:
    table = looked.table
    values = {names[at]: value for at, value in looked.inputs.items() if row.tests[at]}
    tests = [f"{names[at]} {test.place.words}" for at, test in enumerate(row.tests) if test]
    text = f"Yes: the row for {clipped(', '.join(tests), 200) or 'anything else'}"
    if table.across is not None and looked.column is not None:
        heading, test = clipped(table.across.place.words), table.columns[looked.column]
        text += f", in the column for {heading} {test.place.words if test else 'any'}"
        values |= {heading: looked.across} if test else {}
        tests += [f"{heading} {test.place.words}"] if test else []
    unsaid = {name: value for name, value in values.items() if f"{name} {shown(value)}" not in tests}
    text += f" ({values_words(unsaid)})" if unsaid else ""
    text += f", because {because}" if because else ""
    details = {"held": True, "values": values_data(values)} | ({"because": because} if because else {})
    return Reason("row", sentence(text), row.place, (), details)


def _line_words(narrowed: trace.Narrowed) -> str:
    line = narrowed.line
    opening = {"only": "Only if", "prefer": "Prefer"}.get(line.kind, f"Prefer {line.kind}")
    within = f" within {line.within.place.words}" if line.within else ""
    return clipped(f"{opening} {line.value.place.words}{within}", 200)


def _working(words: str, entries: list[Entry]) -> str:
    values = values_read(entries)
    return f", from {clipped(words)} ({values_words(values)})" if values else ""


def _happenings(entry: Entry) -> tuple[Reason, ...]:
    """The rolls, cards and answers inside an entry whose working is left out."""
    return tuple(reason for part in entry.walk() for reason in _happening(part))


def _happening(entry: Entry) -> tuple[Reason, ...]:
    match entry:
        case trace.Rolled(done=True):
            details = {"roll": entry.request.key, "value": small(entry.value)}
            return (Reason("roll", roll_words(entry.request, shown(entry.value, 30)), None, (), details),)
        case trace.Asked(done=True):
            text = f'You answered "{clipped(entry.question.text)}" with {shown(entry.value)}'
            details = {"question": entry.question.text, "value": small(entry.value)}
            return (Reason("answer", sentence(text), None, (), details),)
        case trace.Moved() if entry.cards or entry.verb != "draw":
            deck = pile_label(entry.pile) if entry.pile else ""
            text = CARD_WORDS[entry.verb].format(cards=shown(tuple(entry.cards), 30), deck=deck)
            return (Reason("cards", text, None, (), {"cards": [card.name for card in entry.cards]}),)
    return ()
