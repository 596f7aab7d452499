"""Facts: what happens when one is needed and not known, and how one is changed."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from paperfoe.engine.labels import fact_label, made_up_question
from paperfoe.engine.lowering.linker import function_of_part
from paperfoe.engine.runtime import answers, links, removal
from paperfoe.engine.trace import Changed, Read
from paperfoe.engine.umpires.base import Deferred
from paperfoe.engine.umpires.requests import Question
from paperfoe.files.limits import exceeded
from paperfoe.meaning.code import Constant, Expression, ReadFact
from paperfoe.meaning.program import Fact
from paperfoe.meaning.shapes import ATOMS, Shape, shape_of
from paperfoe.meaning.types import POINT, YES_NO, ListType, without_maybe
from paperfoe.meaning.values import Value
from paperfoe.problems import Place

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine

Arguments = tuple[Value, ...]

UNKNOWN = object()
STEPS_TO_START = 40
WEIGHT_OF_A_FACT = 3
"""What remembering one more value of a fact costs, beyond its arguments and the value."""


def read(run: Machine, depth: int, reading: ReadFact, *arguments: Value) -> Value:
    """What compiled code does in line, except in the longest blocks."""
    entry = run.recorder.on and run.recorder.open(Read(reading))
    if entry:
        run.recorder.read_fact(entry, (reading.fact, arguments))
    value = run.facts[reading.fact].get(arguments, UNKNOWN)
    if value is UNKNOWN:
        value = need(run, depth, reading, arguments)
    if entry:
        run.recorder.close(entry, value)
    return value


def need(run: Machine, depth: int, reading: ReadFact, arguments: Arguments) -> Value:
    """The value of a fact that is not known yet: its starting value, or else the player's answer."""
    fact, place = reading.fact, reading.place
    if run.umpire.holds_open((fact, arguments)):
        value = run.umpire.opening_value((fact, arguments), run)
        store(run, fact, arguments, value, place)
        return value
    if run.removed:
        if (fact, arguments) in run.last_known:
            return run.last_known[fact, arguments]
        removal.check_present(run, arguments, place)
    if fact.start is not None:
        return _start(run, depth, fact, fact.start, arguments)
    run.consult()
    if fact.ask is None:
        run.spend(run.weigh(arguments, place) * 30, place)
        text = made_up_question(fact, arguments, fact.type, run.for_player)
    else:
        text = _worked_out(run, depth, fact, fact.ask, arguments)
    key = fact, arguments
    value = answers.put(run, Question("fact", fact_label(key), text, fact.type, place, key))
    if fact.both_ways:
        return links.relink(run, fact, arguments, links.with_implied(run, fact, arguments, value), place)
    store(run, fact, arguments, value, place)
    return value


def start_if_free(run: Machine, depth: int, fact: Fact, arguments: Arguments) -> None:
    """Work out a starting value now, unless that takes a question, a roll or a draw."""
    if fact.start is None or arguments in run.facts[fact] or run.umpire.holds_open((fact, arguments)):
        return
    if isinstance(fact.start, Constant):
        store(run, fact, arguments, fact.start.value, fact.place)
        return
    was_alone, recorder = run.alone, run.recorder
    run.alone, run.recorder = True, recorder.ahead(fact.each_turn)
    try:
        _start(run, depth, fact, fact.start, arguments)
    except Deferred:
        pass
    finally:
        run.alone, run.recorder = was_alone, recorder


def _start(run: Machine, depth: int, fact: Fact, start: Expression, arguments: Arguments) -> Value:
    run.spend(STEPS_TO_START, fact.place)
    if run.looking:
        value = _worked_out(run, depth, fact, start, arguments)
        return links.with_implied(run, fact, arguments, value) if fact.both_ways else value
    entry = run.recorder.on and run.recorder.open(Changed(start.place, "start"))
    if entry:
        entry.fact = fact, arguments
    was_founding, run.founding = run.founding, True
    try:
        value = (_tried if run.alone else _worked_out)(run, depth, fact, start, arguments)
    finally:
        run.founding = was_founding
    if fact.both_ways:
        value = links.with_implied(run, fact, arguments, value)
    change(run, fact, arguments, value, fact.place, entry)
    return value


def _tried(run: Machine, depth: int, fact: Fact, start: Expression, arguments: Arguments) -> Value:
    """Leave no pieces and no counts behind if the value turns out to need the umpire."""
    outer, since, numbered = run.trial_pieces, len(run.fired), run.state.numbered.copy()
    run.trial_pieces, bundles = [], len(run.recall.bundles)
    try:
        return _worked_out(run, depth, fact, start, arguments)
    except BaseException as stop:
        del run.fired[since:], run.recall.bundles[bundles:]
        run.recall.clear()
        if isinstance(stop, Deferred):
            for piece in run.trial_pieces:
                removal.remove(run, fact.place, piece)
            run.state.numbered = numbered
        raise
    finally:
        run.trial_pieces = outer


def _worked_out(run: Machine, depth: int, fact: Fact, part: Expression, arguments: Arguments) -> Value:
    if isinstance(part, Constant):
        return part.value
    return function_of_part(part, fact.parameters, run.mode)(run, depth - 1, *arguments)


def change(
    run: Machine,
    fact: Fact,
    arguments: Arguments,
    value: Value,
    place: Place,
    entry: Changed | Literal[False],
) -> None:
    """A change made by the rules, which may still hold pieces that have left the table."""
    if run.removed and shape_of_fact(fact).pieces:
        removal.check_present(run, arguments, place)
        value = removal.still_there(run, value, fact.type, place)
    if entry:
        before = run.facts[fact].get(arguments, UNKNOWN)
        entry.fact, entry.known_before = (fact, arguments), before is not UNKNOWN
        entry.before = before if entry.known_before else None
    if fact.both_ways:
        value = links.relink(run, fact, arguments, value, place, entry)
    if entry:
        run.recorder.close(entry, value)
        run.recorder.trace.changes[fact, arguments] = entry
    if not fact.both_ways:
        store(run, fact, arguments, value, place)


def store(run: Machine, fact: Fact, arguments: Arguments, value: Value, place: Place | None) -> None:
    weight = _fixed_weight(fact)
    if not weight and (len(arguments) > 2 or any(isinstance(part, tuple) for part in arguments)):
        run.allow_key(arguments, place)
    run.facts[fact][arguments] = value
    if fact in run.recall.readers:
        run.recall.changed(fact)
    run.steps -= 8
    # The estimate only ever grows, so the facts are counted afresh before it is believed.
    state = run.state
    state.weight += weight or _weight(run, fact, arguments, value, place)
    if state.weight > run.limits.memory:
        _recount(run, place)


def forget(run: Machine, place: Place, fact: Fact, arguments: Arguments | None) -> None:
    run.umpire.forget(fact, arguments)
    if arguments is None:
        run.facts[fact].clear()
        run.recall.changed(fact)
    else:
        forget_one(run, fact, arguments, place)
    if run.recorder.on:
        entry, changes = Changed(place, "forget"), run.recorder.trace.changes
        entry.fact = fact, arguments or ()
        run.recorder.note(entry)
        run.recorder.trace.forgotten.add(entry.fact)
        run.recorder.grow(len(changes) // 256 if arguments is None else 0)
        forgotten = [key for key in changes if key[0] is fact] if arguments is None else [entry.fact]
        for key in forgotten:
            changes.pop(key, None)


def forget_one(run: Machine, fact: Fact, arguments: Arguments, place: Place) -> None:
    if fact.both_ways:
        links.unlink(run, fact, arguments, place)
    run.facts[fact].pop(arguments, None)
    run.recall.changed(fact)


@lru_cache(maxsize=4096)
def shape_of_fact(fact: Fact) -> Shape:
    return shape_of(fact.type, *(parameter.type for parameter in fact.parameters))


@lru_cache(maxsize=4096)
def _fixed_weight(fact: Fact) -> int:
    """For the usual fact, which holds a point or a value without parts. For any other it is 0."""
    types = [without_maybe(fact.type), *(without_maybe(each.type) for each in fact.parameters)]
    is_point = types[0] is POINT
    is_usual = all(type_ is YES_NO or isinstance(type_, ATOMS) for type_ in types[is_point:])
    return WEIGHT_OF_A_FACT + len(types) + is_point if is_usual and len(types) <= 3 else 0


@lru_cache(maxsize=4096)
def _is_flat_list(fact: Fact) -> bool:
    others = (parameter.type for parameter in fact.parameters)
    return isinstance(fact.type, ListType) and shape_of(fact.type.item, *others).small


def _weight(run: Machine, fact: Fact, arguments: Arguments, value: Value, place: Place | None) -> int:
    if shape_of_fact(fact).small:
        return WEIGHT_OF_A_FACT + len(arguments) + (len(value) if isinstance(value, tuple) else 1)
    if _is_flat_list(fact):
        each = len(value[0]) if value and isinstance(value[0], tuple) else 1
        return WEIGHT_OF_A_FACT + len(arguments) + len(value) * each
    return WEIGHT_OF_A_FACT + sum([run.weigh(part, place) for part in (value, *arguments)])


def _recount(run: Machine, place: Place | None) -> None:
    weight = 0
    for fact, known in run.facts.items():
        run.spend(1 + 4 * len(known), place)
        for arguments, value in known.items():
            weight += _weight(run, fact, arguments, value, place)
    if weight > run.limits.memory:
        exceeded("memory", place, "The game's facts hold too much")
    run.state.weight = weight
