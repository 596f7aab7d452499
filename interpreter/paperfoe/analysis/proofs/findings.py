"""What the proofs of rules and of tables both report."""

from collections.abc import Callable, Sequence

import z3

from paperfoe.analysis.proofs.example import failing_example
from paperfoe.analysis.proofs.holes import Side, described
from paperfoe.analysis.proofs.model import Model
from paperfoe.analysis.proofs.solver import Solution, Term, Undecided
from paperfoe.analysis.proofs.symbols import Symbol
from paperfoe.meaning.program import Block
from paperfoe.problems import Place, Problem, problem
from paperfoe.problems.english import at_most, listed

MOST_NAMED = 6


def plain_solution(model: Model, gap: Sequence[Term]) -> Solution | None:
    """A point in the gap, with numbers that a designer might have picked."""
    solver, symbols = model.solver, model.symbols
    apart = [z3.Distinct(symbols.pieces)] if len(symbols.pieces) > 1 else []
    wishes = [*apart, *symbols.wishes, solver.all(term >= 0 for term in symbols.numbers)]
    wishes += [
        solver.all(z3.And(term <= most, term >= -most) for term in symbols.numbers) for most in (10**6, 100)
    ]
    wishes += [
        solver.all(z3.IsInt(term * parts) for term in symbols.decimals) for parts in (10**9, 100, 10, 2, 1)
    ]
    return solver.solve_wishing(gap, wishes)


def gap_problem(
    model: Model,
    block: Block,
    arguments: Sequence[Symbol],
    solution: Solution,
    hole: Callable[[], Sequence[Side]],
    line: str,
) -> Problem:
    """An error only if the evaluator has been seen to fail. `line` is "rule", "row" or "column"."""
    try:
        where = described(hole())
    except Undecided:
        where = ""  # The gap stands, however far it reaches.
    values = {"block": block.name, "line": line, "hole": f": nothing covers {where}" if where else ""}
    example = failing_example(model, block, arguments, solution)
    if example is None:
        return problem("proofs.possible_gap", block.place, **values)
    return problem("proofs.gap", block.place, example=example.by_name, words=example.words, **values)


def never_fires(place: Place, line: str, hiders: Sequence[Place], catch_all: bool = False) -> Problem:
    if not hiders:
        return problem("proofs.impossible", place, line=line)
    kind = "proofs.nothing_left" if catch_all else "proofs.hidden"
    return problem(kind, place, line=line, hiders=named(hiders, line, place))


def named(places: Sequence[Place], line: str, seen_from: Place) -> str:
    """Such as "the rules on lines 3 and 4"."""
    elsewhere = any(place.source is not seen_from.source for place in places)
    if line == "column":
        lead, names = "", [f"`{place.words}`" for place in places]
    elif elsewhere:
        lead, names = "at ", [str(place) for place in places]
    else:
        lead, names = "on lines " if len(places) > 1 else "on line ", [str(place.line) for place in places]
    noun = f"{line}s" if len(places) > 1 else line
    return f"the {noun} {lead}{listed(at_most(MOST_NAMED, names))}"
