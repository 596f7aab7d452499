"""A value that a real game takes out of its range, however it is guarded, and through any loops and calls.

Only what has been played is reported, so a guard that works is never blamed, however subtle it is.
"""

from collections.abc import Iterator
from contextlib import suppress

from paperfoe.analysis.effort import Effort, Undecided
from paperfoe.analysis.examples.playable import Playable, playable_call, scene_of
from paperfoe.analysis.lints.bounds import declared
from paperfoe.analysis.lints.sources import Sources
from paperfoe.analysis.lints.trial_games import Played, play, trial_games
from paperfoe.analysis.parts import loose_expressions, parts
from paperfoe.engine.labels import fact_label
from paperfoe.engine.trace import Asked, Called, Named, Read, Rolled, Trace, TraceEntry, Transferred
from paperfoe.meaning.code import Fit, Local
from paperfoe.meaning.program import Program
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.types import ListType, Type, without_maybe
from paperfoe.meaning.values import Value
from paperfoe.problems import Place, Problem, problem
from paperfoe.problems.english import at_most, listed

MOST_SHOWN = 8


def overspends(program: Program, effort: Effort) -> Iterator[Problem]:
    """Half of the effort goes on games, and the rest on telling what they found."""
    roots = [*(block.body for block in program.all_blocks()), *loose_expressions(program)]
    fits = {fit.place: fit for fit in parts(roots, Fit) if not fit.clamped and _has_range(fit.type)}
    if not fits:
        return
    sources, failures = Sources(program), dict[Place, Played]()
    # To refuse an event that cannot have happened, such as the loss of 5 units out of 2, is a range's job.
    reported, unranged = sources.from_events(), sources.from_open_answers()
    with suppress(Undecided):
        for played in trial_games(program, effort.share(effort.left // 2)):
            failure = played.failure
            if not (failure and failure.kind == "engine.out_of_range" and failure.place in fits):
                continue
            if played.turn.block.kind != "event" or fits[failure.place] not in reported:
                failures[failure.place] = min(failures.get(failure.place, played), played, key=_length)
    for place, played in failures.items():
        assert played.failure
        again = play(program, played.turn, effort, trace := Trace())
        case = {fact.name: value for fact, value in played.turn.options.items()} | _case(trace)
        clauses = at_most(MOST_SHOWN, [f"`{name}` is {brief(value)}" for name, value in case.items()])
        yield problem(
            "lint.may_overspend" if fits[place] in unranged else "lint.overspend",
            place,
            **played.failure.values,
            case=f" when {listed(clauses)}" if clauses else "",
            moment=_moment(played),
            example={name: plain(value) for name, value in case.items()},
            playable=_playable(program, again, trace),
        )


def _playable(program: Program, played: Played, trace: Trace) -> Playable | None:
    block = played.turn.block
    call = next(
        (entry for entry in trace.entries if isinstance(entry, Called) and entry.block is block), None
    )
    if call is None or trace.cut:
        return None
    scene = scene_of(trace, played.run.state)
    return playable_call(program, f"A number out of range in {block.name}", block, call.arguments, scene)


def _has_range(type_: Type) -> bool:
    inner = without_maybe(type_)
    return _has_range(inner.item) if isinstance(inner, ListType) else declared(inner) is not None


def _length(played: Played) -> tuple[int, int, int]:
    """The soonest failure, with the fewest options changed, makes the plainest case."""
    return len(played.turn.options), played.turn.number, played.run.last_spent


def _moment(played: Played) -> str:
    block = played.turn.block
    return f"in turn {played.turn.number}" if block.name == "turn" else f"in `{block.name}`"


def _case(trace: Trace) -> dict[str, Value]:
    """What the failing step read, then what else the turn was last told, or rolled."""
    case: dict[str, Value] = {}
    for entry in _inside(trace.open) if trace.open and not trace.cut else ():
        if isinstance(entry, Read | Called | Rolled) and entry.done:
            case[_name(entry)] = entry.value
    for entry in reversed([] if trace.cut else list(trace.walk())):
        if isinstance(entry, Asked | Rolled) and entry.done:
            case.setdefault(_name(entry), entry.value)
    return case


def _inside(step: TraceEntry) -> list[TraceEntry]:
    """For one end of a `move`, what the whole line read, without the number that it worked out."""
    if not isinstance(move := step.parent, Transferred):
        return step.inside
    taken = [entry for entry in move.inside if isinstance(entry, Named)]
    names = {entry.variable for entry in taken}
    return [
        entry
        for each in (move, *taken, step)
        for entry in each.inside
        if not (
            isinstance(entry, Read)
            and isinstance(entry.expression, Local)
            and entry.expression.variable in names
        )
    ]


def _name(entry: TraceEntry) -> str:
    match entry:
        case Read(fact=tuple(key)):
            return fact_label(key)
        case Asked(question=question):
            return question.text if question.kind == "ask" else question.key
        case Rolled(request=request):
            return request.key
        case Called(block=block):
            return block.name
    return entry.place.words
