"""What the proofs of rules and of tables both report."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import z3

from paperfoe.analysis.effort import Undecided
from paperfoe.analysis.proofs.example import failing_example
from paperfoe.analysis.proofs.holes import Side, described
from paperfoe.analysis.proofs.model import Model
from paperfoe.analysis.proofs.solver import Solution, Term
from paperfoe.analysis.proofs.symbols import PART, Symbol, Symbols
from paperfoe.files.limits import limits
from paperfoe.meaning.code import Code
from paperfoe.meaning.program import Block
from paperfoe.problems import Place, Problem, problem
from paperfoe.problems.english import at_most, counted, listed

MOST_NAMED = 6


def plain_solution(symbols: Symbols, gap: Sequence[Term], zeros: int = 2) -> Solution | None:
    """A point in the gap, with numbers that a designer might have picked: the first few 0, if they can be."""
    solver = symbols.solver
    solver.spend(PART * (4 * len(symbols.numbers) + 5 * len(symbols.decimals) + len(symbols.wishes)))
    solver.spend(len(symbols.pieces) ** 2)
    apart = [z3.Distinct(symbols.pieces)] if len(symbols.pieces) > 1 else []
    wishes = [*apart, *symbols.wishes, solver.all(term >= 0 for term in symbols.numbers)]
    wishes += [
        solver.all(z3.And(term <= most, term >= -most) for term in symbols.numbers) for most in (10**6, 100)
    ]
    wishes += [
        solver.all(z3.IsInt(term * parts) for term in symbols.decimals) for parts in (10**9, 100, 10, 2, 1)
    ]
    wishes += [term == 0 for term in symbols.numbers[:zeros]]
    return solver.solve_wishing(gap, wishes)


def gap_problem(
    model: Model,
    block: Block,
    arguments: Sequence[Symbol],
    solution: Solution,
    holes: Iterator[Sequence[Side]],
    line: str,
    place: Place,
    about: Sequence[Code] = (),
) -> Problem:
    """An error only if the evaluator has been seen to fail. `line` is "rule", "row" or "column".

    The first of the `holes` is the one that the solution lies in. If the gap rests only on the code
    that it is `about`, the message leaves out whatever else the example read.
    """
    example = failing_example(model, block, arguments, solution, place, about)
    found, complete = list[str](), False
    with suppress(Undecided):  # The gap stands, however far it reaches.
        found.append(described(next(holes)))
        with model.solver.sparing(limits().proof_effort // 5):
            for hole in holes:
                found.append(
                    described(hole).removeprefix("the case ") if len(found) <= MOST_NAMED + 1 else ""
                )
        complete = True
    where = f": nothing covers {found[0]}" if found and found[0] else ""
    values = {"block": block.name, "line": line, "hole": where, "others": _other_holes(found[1:], complete)}
    values["catch_all"] = "`any`" if line == "column" else "`OTHERWISE` in rules, `any` in a table"
    if example is None:
        return problem("proofs.possible_gap", place, **values)
    return problem(
        "proofs.gap", place, example=example.by_name, words=example.words, playable=example.playable, **values
    )


def _other_holes(holes: Sequence[str], complete: bool) -> str:
    if not holes:
        return "" if complete else " It may have other holes."
    count = f"{'' if complete else 'at least '}{counted(len(holes), 'more hole')}"
    return f" It has {count}: {'; '.join(at_most(MOST_NAMED, holes))}."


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
