"""An order's reasons as a player would give them: a few sentences, with no word of the program in them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from paperfoe.engine import trace
from paperfoe.engine.trace import TraceEntry
from paperfoe.engine.umpires.requests import Chance, Pick
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.reasons import clipped, sentence
from paperfoe.meaning import code
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.program import STARTED_BY_PLAY, Block, Fact
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import YES_NO, CardType
from paperfoe.meaning.values import Card, Member, Piece, Record, Value
from paperfoe.problems import Place
from paperfoe.problems.english import listed

MOST_LINES = 5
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


def placed_reasons(said: TraceEntry, grounds: Grounds) -> dict[str, Place]:
    """The same, each with the line of the rules that it tells of."""
    found: dict[str, tuple[float, tuple[int, int]]] = {}
    places: dict[str, Place] = {}
    covered: set[TraceEntry | None] = set()
    rests_on = grounds.of(said)
    if _is_setting_up(said):  # Its answers describe the table. They are no grounds for a choice.
        covered.update(entry for entry in rests_on if isinstance(entry, trace.Asked))
    for entry, remoteness in rests_on.items():
        for text, dullness, covers, names, place in () if entry in covered else _lines(entry):
            covered.add(covers)
            if (cost := remoteness + dullness) <= FARTHEST and not _is_named_in(said, names):
                line, ending = _polished(text), _ending(entry, grounds)
                nearest, earlier = found.get(line, (cost, ending))  # It may be worked out twice.
                found[line] = nearest, min(earlier, ending)
                places.setdefault(line, place or _deciding_place(covers or entry))
    answered = {entry.question.fact for entry in rests_on if isinstance(entry, trace.Asked)}
    for text, read in _standing(said):
        if read.fact not in answered:
            found.setdefault(_polished(text), (STANDING, _ending(read, grounds)))
            places.setdefault(_polished(text), read.place)
    best = sorted(found, key=lambda text: found[text][0])[:MOST_LINES]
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
    return sentence(clipped(text[:1].upper() + text[1:], LONGEST))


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
            yield Line(f"You answered {_answer(entry.value)} to “{entry.question.text}”", ANSWER)
        case trace.Rolled(done=True):
            yield Line(_roll(entry), CHANCE)
        case trace.Moved(cards=(_, *_)) if entry.value:
            yield Line(
                f"{'The top of the deck showed' if entry.verb == 'look' else 'Drew'} {show(entry.cards)}",
                CHANCE,
            )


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
        yield Line(f"{statement}, because {reason}", BECAUSE, deciding)
    elif isinstance(deciding, trace.Narrowed) and (measure := _measure(deciding)):
        yield Line(f"{statement}, which has the {measure}", dullness)
    elif not (_had_no_choice(called) or _passes_on(called) or _is_just_a_roll(called)):
        yield Line(statement, dullness, names=show(value) if isinstance(value, Member | Piece | Card) else "")


def _measure(narrowed: trace.Narrowed) -> str | None:
    """`lowest gap`, if the line weighs one named thing."""
    line, thing = narrowed.line, _named_by(narrowed.line.value)
    if line.kind in ("highest", "lowest") and not line.within and thing and not thing.label.hidden:
        return f"{line.kind} {words_for(thing)}"
    return None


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
        is_tie = isinstance(rolled.parent, trace.Chose)
        picked = _value(rolled.value) if _is_sayable(rolled.value) else "one"
        return f"A roll broke the tie for {picked}" if is_tie else f"A roll picked {picked}{aim}"
    if isinstance(request, Chance):
        return f"The {request.percent:g}% chance{aim} {'came up' if rolled.value else 'did not come up'}"
    return f"Rolled {_value(rolled.value)} on {request.words}{aim}"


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
            return f" for {words_for(thing)}"
    return ""


def _statement(thing: Fact | Block, arguments: tuple[Value, ...], value: Value) -> str:
    """`His target is Elm`, `Ash's stance is Bold`, or for a yes or no `Ash: in cover`."""
    name = words_for(thing.owner.blocks[thing.name] if isinstance(thing.owner, CardType) else thing)
    about = [show(each) for each in arguments if isinstance(each, Piece | Card | Member)]
    owner = about.pop(0) if about and isinstance(arguments[0], Piece | Card) else ""
    name += f" for {listed(about)}" if about else ""
    if (thing.type if isinstance(thing, Fact) else thing.gives) is YES_NO:
        return f"{owner}{', ' if owner else ''}{name}: {show(value)}"
    return f"{owner}’s {name} is {_value(value)}" if owner else f"{name} is {_value(value)}"


def _is_sayable(value: Value) -> bool:
    if type(value) is tuple:
        return len(value) <= MOST_LINES and all(map(_is_sayable, value))
    return value is None or isinstance(value, bool | int | float | Member | Piece | Card)


def _answer(value: Value) -> str:
    """A form's values, without its headings."""
    return ", ".join(map(_value, value[:-1])) if isinstance(value, Record) else _value(value)


def _value(value: Value) -> str:
    return clipped(show(value), LONGEST // 3)
