"""The `example` of a gap: what one failing trial was given and rolled."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from paperfoe.analysis.effects import reached_from
from paperfoe.analysis.examples.playable import Playable, playable_call, scene_of
from paperfoe.analysis.parts import parts
from paperfoe.analysis.proofs.model import Model
from paperfoe.analysis.proofs.solver import Solution
from paperfoe.analysis.proofs.symbols import Symbol
from paperfoe.analysis.proofs.witness import Trial, trials
from paperfoe.engine.labels import fact_label
from paperfoe.engine.trace import Asked, Read, Rolled, TraceEntry
from paperfoe.meaning.code import Code, Local
from paperfoe.meaning.program import Block, FactKey
from paperfoe.meaning.reading.plain import facts_file, plain
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.values import Value
from paperfoe.problems import Place
from paperfoe.problems.english import listed

MOST_SHOWN = 12


class Example(NamedTuple):
    by_name: dict[str, Any]
    """Parameters, facts in the form of a facts file, dice and `ask`s."""
    words: str
    playable: Playable | None


def failing_example(
    model: Model,
    block: Block,
    arguments: Sequence[Symbol],
    solution: Solution,
    gap: Place,
    about: Sequence[Code],
) -> Example | None:
    for trial in trials(model, solution):
        if trial.gap_met(block, arguments) == gap:
            traced = Trial(model, solution, trial.solved, trial.number, traced=True)
            traced.gap_met(block, arguments)
            return _example(traced, block, about)
    return None


def _names_behind(about: Sequence[Code], trial: Trial) -> set[str]:
    """The parameters, facts, dice and questions that this code read, as an example names them."""
    reached = {part for each in about for part in reached_from(each) if isinstance(part, Code)}
    places = {part.place for part in reached}
    names = {part.variable.name for part in parts(list(about), Local)}
    for entry in (entry for entry in trial.trace.walk() if entry.place in places):
        if isinstance(entry, Read) and entry.fact is not None:
            names.add(fact_label(entry.fact))
        elif isinstance(entry, Rolled | Asked):
            names.add(_name_of(entry))
    return names


def _name_of(entry: Rolled | Asked) -> str:
    return entry.request.key if isinstance(entry, Rolled) else entry.question.text


def _example(trial: Trial, block: Block, about: Sequence[Code]) -> Example:
    facts: dict[FactKey, Value] = {}
    luck: defaultdict[str, list[Value]] = defaultdict(list)
    waiting: list[TraceEntry] = trial.trace.entries[::-1]
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, Read) and entry.fact is not None:
            facts[entry.fact] = entry.value
            waiting += (inner for inner in reversed(entry.inside) if not isinstance(inner, Asked | Rolled))
            continue
        if isinstance(entry, Rolled | Asked):
            luck[_name_of(entry)].append(entry.value)
        waiting += reversed(entry.inside)
    given = {
        parameter.name: value for parameter, value in zip(block.parameters, trial.arguments, strict=True)
    }
    chanced = {name: each[0] if len(each) == 1 else tuple(each) for name, each in luck.items()}
    program, owners = trial.model.program, {key[0] for fact, key in facts if fact.owner}
    pieces = [
        each for each in trial.run.state.all_pieces() if each in owners or each not in program.supplied.pieces
    ]
    by_name = facts_file(program, pieces, facts) | {
        name: plain(value) for name, value in (given | chanced).items()
    }
    labelled = given | {fact_label(key): value for key, value in facts.items()} | chanced
    telling = _names_behind(about, trial) if about else labelled
    clauses = [f"`{name}` is {brief(value)}" for name, value in labelled.items() if name in telling]
    if not clauses:
        clauses = [f"`{piece.name}` is on the table" for piece in pieces]
    if len(clauses) > MOST_SHOWN:
        clauses[MOST_SHOWN:] = ["so on"]
    scene = scene_of(trial.trace, trial.run.state)
    playable = playable_call(program, f"A gap in {block.name}", block, trial.arguments, scene)
    return Example(by_name, f"when {listed(clauses)}" if clauses else "as the game begins", playable)
