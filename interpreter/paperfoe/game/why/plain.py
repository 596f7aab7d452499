"""An order's reasons as a player would give them: a few sentences, with no word of the program in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from paperfoe.engine import trace
from paperfoe.engine.trace import TraceEntry
from paperfoe.engine.umpires.requests import Chance, Pick
from paperfoe.game.why.audience import Audience
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.reasons import clipped, mentioned, sentence
from paperfoe.meaning import code
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.phrases import capitalised, commas, named, phrase, remembered, told_as
from paperfoe.meaning.program import STARTED_BY_PLAY, Block, Fact
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import YES_NO, CardType, Declared
from paperfoe.meaning.values import Card, Member, Piece, Record, Value
from paperfoe.problems import Place

MOST_LINES = 5
MOST_IN_FULL = 24
LONGEST = 240
FARTHEST = 9.0
"""What is more remote than this tells a player nothing, even if there is room for it."""

# How much less each kind of line tells than the author's own reason does.
BECAUSE, LABELLED, ANSWER, CHANCE, UNLABELLED, STANDING = 0.0, 0.5, 1.0, 1.5, 2.0, 3.5


class Line(NamedTuple):
    text: str
    dullness: float
    covers: TraceEntry | None = None
    """An entry whose own line this one says already."""
    names: str = ""
    """For a decision that is told with no reason, what was decided. The order may name that itself."""
    place: Place | None = None
    """If it tells of one row among several."""


def plain_reasons(said: TraceEntry, grounds: Grounds) -> list[str]:
    """The most telling few, in the order in which they came about."""
    return list(placed_reasons(said, grounds))


def placed_reasons(said: TraceEntry, grounds: Grounds, in_full: bool = False) -> dict[str, Place]:
    """The same, each with the line of the rules that it tells of. `in_full` adds the duller ones."""
    found: dict[str, tuple[float, tuple[int, int]]] = {}
    places: dict[str, Place] = {}
    covered: set[TraceEntry | None] = set()
    rests_on = grounds.of(said)
    if _is_setting_up(said):  # Its answers describe the table. They are no grounds for a choice.
        covered.update(entry for entry in rests_on if isinstance(entry, trace.Asked))
    for entry, remoteness in rests_on.items():
        lines = () if entry in covered else chain(_lines(entry), _details(entry) if in_full else ())
        for text, dullness, covers, names, place in lines:
            covered.add(covers)
            cost = remoteness + dullness
            if in_full or (cost <= FARTHEST and not _is_named_in(said, names)):
                line, ending = _polished(text), _ending(entry, grounds)
                nearest, earlier = found.get(line, (cost, ending))  # It may be worked out twice.
                found[line] = nearest, min(earlier, ending)
                places.setdefault(line, place or _deciding_place(covers or entry))
    answered = {entry.question.fact for entry in rests_on if isinstance(entry, trace.Asked)}
    for text, read in _standing(said):
        if read.fact not in answered:
            found.setdefault(_polished(text), (STANDING, _ending(read, grounds)))
            places.setdefault(_polished(text), read.place)
    best = sorted(found, key=lambda text: found[text][0])[: MOST_IN_FULL if in_full else MOST_LINES]
    return {text: places[text] for text in sorted(best, key=lambda text: found[text][1])}


def _deciding_place(entry: TraceEntry) -> Place:
    """For a block, the rule, row or line of a `choose` that settled its value."""
    while isinstance(entry, trace.Called) and entry.inside:
        if not isinstance(last := entry.inside[-1], trace.Tried | trace.LookedUp | trace.Chose):
            break
        entry = last
    if isinstance(entry, trace.LookedUp) and entry.rows:
        return entry.rows[0][0].place
    narrowing = [part for part in entry.inside if isinstance(part, trace.Narrowed) and part.dropped]
    return narrowing[-1].place if narrowing else entry.place


def _is_setting_up(said: TraceEntry) -> bool:
    return any(isinstance(outer, trace.Called) and outer.block.name == "setup" for outer in said.around())


def _is_named_in(said: TraceEntry, name: str) -> bool:
    return bool(name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", str(said.value)))


def _ending(entry: TraceEntry, grounds: Grounds) -> tuple[int, int]:
    """A decision is told after the rolls and answers that went into it, and before what it led to."""
    last = entry
    while isinstance(last, trace.Called | trace.Narrowed) and last.inside:
        last = last.inside[-1]
    if isinstance(last, trace.Tried) and last.tested:
        *_, last = last.inside[last.tested - 1].walk()
    elif isinstance(entry, trace.Called):
        *_, last = last.walk()
    return grounds.order.get(last, -1), -grounds.order.get(entry, 0)


def _polished(text: str) -> str:
    return sentence(clipped(capitalised(text), LONGEST))


def _lines(entry: TraceEntry) -> Iterator[Line]:
    match entry:
        case trace.Called(done=True) if entry.block.gives is not None and not entry.block.label.hidden:
            yield from _decision(entry)
        case trace.Tried(held=True, because=str(reason)):
            yield Line(reason, BECAUSE)
        case trace.LookedUp():
            yield from (Line(reason, BECAUSE, place=row.place) for row, reason in entry.rows if reason)
        case trace.Narrowed(dropped=(_, *_), because=str(reason)):
            yield Line(reason, BECAUSE)
        case trace.Asked(done=True) if not (entry.question.fact and entry.question.fact[0].label.hidden):
            answer, question = _answer(entry.value), entry.question.text
            yield Line(
                phrase("You answered {answer} to “{question}”", answer=answer, question=question), ANSWER
            )
        case trace.Rolled(done=True):
            yield Line(_roll(entry), CHANCE)
        case trace.Moved(cards=(_, *_), verb="look") if entry.value:
            yield Line(phrase("The top of the deck showed {cards}", cards=entry.cards), CHANCE)
        case trace.Moved(cards=(_, *_)) if entry.value:
            yield Line(phrase("Drew {cards}", cards=entry.cards), CHANCE)


def _details(entry: TraceEntry) -> Iterator[Line]:
    """What the rules looked at, and whom a `choose` dropped."""
    if Audience.PLAYER.hides(entry):
        return
    match entry:
        case trace.Read(done=True, fact=(fact, arguments)) if _is_sayable(entry.value):
            if not any(isinstance(part, trace.Asked) for part in entry.inside):
                yield Line(_statement(fact, arguments, entry.value), STANDING)
        case trace.Narrowed(dropped=(_, *_)):
            kept, dropped = mentioned(entry.kept), mentioned(entry.dropped)
            yield Line(phrase("Keeps {kept}; drops {dropped}", kept=kept, dropped=dropped), UNLABELLED)


def _standing(said: TraceEntry) -> Iterator[tuple[str, trace.Read]]:
    """For an order whose rule gives no reason: the facts from earlier turns that the rule looked at."""
    rule = said.parent
    if isinstance(rule, trace.Tried) and not rule.because:
        for read in rule.inside[: rule.tested]:
            if isinstance(read, trace.Read) and read.fact and not (read.source or read.inside):
                fact, arguments = read.fact
                is_way_of_playing = fact.option and fact.type is YES_NO
                if not (fact.label.hidden or is_way_of_playing) and _is_sayable(read.value):
                    yield _statement(fact, arguments, read.value), read


def _decision(called: trace.Called) -> Iterator[Line]:
    """A block that picks a member, a piece or a card, or that the designer has labelled."""
    block, value = called.block, called.value
    is_named = isinstance(value, Member | Piece | Card) and block.kind != "define"
    if not (is_named or (block.label.words and _is_sayable(value))):
        return
    statement, dullness = (
        _statement(block, called.arguments, value),
        LABELLED if block.label.words else UNLABELLED,
    )
    deciding, reason = _own_reason(called)
    if reason:
        yield Line(
            phrase("{statement}, because {reason}", statement=statement, reason=reason), BECAUSE, deciding
        )
    elif isinstance(deciding, trace.Narrowed) and (measured := _measured(statement, deciding)):
        yield Line(measured, dullness)
    elif not (_had_no_choice(called) or _passes_on(called) or _is_just_a_roll(called)):
        yield Line(statement, dullness, names=show(value) if isinstance(value, Member | Piece | Card) else "")


def _measured(statement: str, narrowed: trace.Narrowed) -> str | None:
    """`..., which has the lowest gap`, if the line weighs one named thing."""
    line, thing = narrowed.line, _named_by(narrowed.line.value)
    if line.kind not in ("highest", "lowest") or line.within or not thing or thing.label.hidden:
        return None
    if line.kind == "highest":
        return phrase("{statement}, which has the highest {name}", statement=statement, name=_name(thing))
    return phrase("{statement}, which has the lowest {name}", statement=statement, name=_name(thing))


def _own_reason(called: trace.Called) -> tuple[TraceEntry | None, str | None]:
    """The one rule, row or line of a `choose` that decided, and its BECAUSE."""
    if getattr(called.block.body, "mode", "first") != "first":
        return None, None
    last = called.inside[-1] if called.inside else None
    if isinstance(last, trace.LookedUp) and last.rows:
        return last, last.rows[0][1]
    if isinstance(last, trace.Chose):
        lines = [part for part in last.inside if isinstance(part, trace.Narrowed) and part.dropped]
        if lines and called.value in lines[-1].kept:
            return lines[-1], lines[-1].because
        last = last.inside[-1] if last.inside else None
    while isinstance(last, trace.Tried) and last.held:
        if last.because:
            return last, last.because
        last = last.inside[-1] if last.inside[last.tested :] else None
    return None, None


def _had_no_choice(called: trace.Called) -> bool:
    return any(isinstance(part, trace.Chose) and len(part.candidates) < 2 for part in called.inside)


def _is_just_a_roll(called: trace.Called) -> bool:
    """The roll's own line names the block already."""
    return [(type(part), part.value) for part in called.inside] == [(trace.Rolled, called.value)]


def _passes_on(called: trace.Called) -> bool:
    """It only hands on another block's decision, which has a line of its own."""
    last = called.inside[-1] if called.inside else None
    while isinstance(last, trace.Tried) and last.inside[last.tested :]:
        last = last.inside[-1]
    return (
        isinstance(last, trace.Called)
        and last.value == called.value
        and last.block.kind != "define"
        and not (last.block.label.hidden or called.block.label.words)
    )


def _named_by(value: code.Expression) -> Fact | Block | None:
    while isinstance(value, code.Present | code.Fit):
        value = value.value
    return (
        value.fact
        if isinstance(value, code.ReadFact)
        else value.block
        if isinstance(value, code.Call)
        else None
    )


def _roll(rolled: trace.Rolled) -> str:
    request, aim = rolled.request, _aim(rolled)
    if isinstance(request, Pick):
        picked = _value(rolled.value) if _is_sayable(rolled.value) else phrase("one")
        if isinstance(rolled.parent, trace.Chose):
            return phrase("A roll broke the tie for {picked}", picked=picked)
        if aim:
            return phrase("A roll picked {picked} for {aim}", picked=picked, aim=aim)
        return phrase("A roll picked {picked}", picked=picked)
    if isinstance(request, Chance):
        return _chance(told_as(f"{request.percent:g}", remembered(request.percent)), aim, rolled.value)
    if aim:
        return phrase(
            "Rolled {result} on {dice} for {aim}", result=_value(rolled.value), dice=request.words, aim=aim
        )
    return phrase("Rolled {result} on {dice}", result=_value(rolled.value), dice=request.words)


def _chance(percent: str, aim: str, held: bool) -> str:
    if aim and held:
        return phrase("The {percent}% chance for {aim} came up", percent=percent, aim=aim)
    if aim:
        return phrase("The {percent}% chance for {aim} did not come up", percent=percent, aim=aim)
    if held:
        return phrase("The {percent}% chance came up", percent=percent)
    return phrase("The {percent}% chance did not come up", percent=percent)


def _aim(rolled: TraceEntry) -> str:
    """What the roll was for, if the designer has a word for that."""
    for outer in rolled.around():
        thing: Fact | Block | code.Variable | None = None
        if isinstance(outer, trace.Changed) and outer.fact:
            thing = outer.fact[0]
        elif isinstance(outer, trace.Called):
            if outer.block.name in STARTED_BY_PLAY or outer.parent is None:
                return ""
            thing = outer.block
        if thing and not thing.label.hidden:
            return _name(thing)
    return ""


def _statement(thing: Fact | Block, arguments: tuple[Value, ...], value: Value) -> str:
    """`His target is Elm`, `Ash's stance is Bold`, or for a yes or no `Ash: in cover`."""
    name = _name(thing.owner.blocks[thing.name] if isinstance(thing.owner, CardType) else thing)
    about = [each for each in arguments if isinstance(each, Piece | Card | Member)]
    owner = about.pop(0) if about and isinstance(arguments[0], Piece | Card) else None
    name = phrase("{name} for {subject}", name=name, subject=tuple(about)) if about else name
    if (thing.type if isinstance(thing, Fact) else thing.gives) is YES_NO:
        name = commas((remembered(owner), name)) if owner else name
        return phrase("{name}: {value}", name=name, value=value)
    if owner:
        return phrase("{owner}’s {name} is {value}", owner=owner, name=name, value=_value(value))
    return phrase("{name} is {value}", name=name, value=_value(value))


def _name(thing: Declared | code.Variable) -> str:
    return named(thing, words_for(thing))


def _is_sayable(value: Value) -> bool:
    if type(value) is tuple:
        return len(value) <= MOST_LINES and all(map(_is_sayable, value))
    return value is None or isinstance(value, bool | int | float | Member | Piece | Card)


def _answer(value: Value) -> str:
    """A form's values, without its headings."""
    return commas(map(_value, value[:-1])) if isinstance(value, Record) else _value(value)


def _value(value: Value) -> str:
    return clipped(remembered(value), LONGEST // 3)
