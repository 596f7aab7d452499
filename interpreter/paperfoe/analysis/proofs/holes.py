"""Finding how far a gap reaches, and naming it: "`d100` is 71-80"."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from paperfoe.analysis.proofs.axes import Axis, Region, Span, is_empty, merged
from paperfoe.analysis.proofs.solver import Solution, Term
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import TEXT, YES_NO, ChoiceType
from paperfoe.problems.english import at_most, listed

MOST_SPANS = 6
MOST_MEMBERS = 60


class Side(NamedTuple):
    """One side of a hole: an input in the author's words, and its values there."""

    words: str
    axis: Axis
    region: Region


def nearest(axis: Axis, conditions: Sequence[Term], span: Span, upward: bool) -> float | None:
    """The lowest position in the span at which the conditions can hold or, if not `upward`, the highest."""
    solver, sign = axis.symbols.solver, 1 if upward else -1
    start, end = span if upward else span[::-1]

    def any_up_to(limit: float) -> float | None:
        reach = Region(merged([(start, limit) if upward else (limit, start)]))
        solution = solver.solve(*conditions, axis.condition(reach))
        return None if solution is None else min(max(axis.position_in(solution), span[0]), span[1])

    best = any_up_to(end)
    if math.isinf(start):
        return None if best is None else start
    while best is not None and best != start:
        middle = start + sign * (abs(best - start) // 2)
        if (better := any_up_to(middle)) is None:
            start = middle + sign
        else:
            best = better
    return best


def reachable(axis: Axis, region: Region, conditions: Sequence[Term]) -> Region:
    """The region without the values at its edges, or the members, for which the conditions cannot hold."""
    solver, spans = axis.symbols.solver, list[Span]()
    if _has_few_values(axis):
        spans = [
            one for one in _singly(region) if solver.possible(*conditions, axis.condition(Region((one,))))
        ]
    elif axis.unit != 1:
        # The last fraction that can occur would make an odd edge.
        possible = (
            one for one in region.spans if solver.possible(*conditions, axis.condition(Region((one,))))
        )
        spans = list(possible)
    else:
        for span in region.spans:
            if len(spans) > MOST_SPANS:  # It will only be counted.
                spans += [span] if solver.possible(*conditions, axis.condition(Region((span,)))) else []
            elif (low := nearest(axis, conditions, span, upward=True)) is not None:
                high = nearest(axis, conditions, span, upward=False)
                spans.append((low, low if high is None else high))
    absent = region.absent and solver.possible(*conditions, axis.symbol.absent)
    return Region(merged(spans), absent)


def widened(sides: list[Side], bare_along: Callable[[int, list[Side]], Region]) -> list[Side]:
    """Grow a point of a hole, one side after another. `bare_along` gives all that is bare along one side."""
    sides = list(sides)
    for at, side in enumerate(sides):
        if not is_empty(bare := bare_along(at, sides)):
            sides[at] = side._replace(region=bare)
    return sides


def bare_by_asking(axis: Axis, covered: Sequence[Term], gap: Sequence[Term], start: Solution) -> Region:
    """The stretches of an input where `covered` cannot hold and the `gap` can."""
    solver = axis.symbols.solver
    absent = axis.everything.absent and not solver.possible(*covered, axis.symbol.absent)
    if _has_few_values(axis):
        each = _singly(axis.everything)
        return Region(
            merged(one for one in each if not solver.possible(*covered, axis.condition(Region((one,))))),
            absent,
        )
    spans: list[Span] = []
    seen: list[Term] = [solver.negate(axis.symbol.absent)]
    solution: Solution | None = start if axis.found(start).spans else solver.solve(*gap, *seen)
    for _ in range(MOST_SPANS):
        if solution is None:
            break
        point = axis.position_in(solution)
        below = nearest(axis, covered, (axis.low, point), upward=False)
        above = nearest(axis, covered, (point, axis.high), upward=True)
        if point in (below, above):
            break  # Here it depends on other inputs.
        spans.append((axis.low if below is None else below + 1, axis.high if above is None else above - 1))
        seen.append(solver.negate(axis.condition(Region((spans[-1],)))))
        solution = solver.solve(*gap, *seen)
    return Region(merged(spans), absent)


def _has_few_values(axis: Axis) -> bool:
    named = axis.symbol.type is YES_NO or isinstance(axis.symbol.type, ChoiceType)
    return named and axis.high - axis.low < MOST_MEMBERS


def _singly(region: Region) -> list[Span]:
    return [(at, at) for low, high in region.spans for at in range(int(low), int(high) + 1)]


def described(sides: Sequence[Side]) -> str:
    """Such as "71-80 for `d100`". It is empty if no side says anything."""
    telling = [side for side in sides if side.region != side.axis.everything and not is_empty(side.region)]
    values = [(side.words, values_in(side.axis, side.region)) for side in telling]
    if len(values) == 1 and values[0][1][0] in "-0123456789":
        return f"{values[0][1]} for `{values[0][0]}`"
    clauses = [f"`{words}` is {some}" for words, some in values]
    return f"the case where {listed(clauses)}" if clauses else ""


def values_in(axis: Axis, region: Region) -> str:
    type_ = axis.symbol.type
    if type_ is YES_NO or isinstance(type_, ChoiceType):
        names = [member.name for member in type_.members] if isinstance(type_, ChoiceType) else ["no", "yes"]
        parts, most = [names[int(at)] for at, _ in _singly(region)], 2 * MOST_SPANS
    elif (
        axis.symbol.ordered
        and len(region.spans) == 2
        and region.spans[0][0] == -region.spans[1][1] == -math.inf
    ):
        parts, most = (
            [f"anything but {_span(axis, region.spans[0][1] + 1, region.spans[1][0] - 1)}"],
            MOST_SPANS,
        )
    elif axis.symbol.ordered:
        parts, most = [_span(axis, *span) for span in region.spans], MOST_SPANS
    else:
        parts, most = _coded(axis, region), MOST_SPANS
    if region.absent:
        parts.insert(0, "none")
    return listed(at_most(most, parts), "or")


def _coded(axis: Axis, region: Region) -> list[str]:
    if any(math.isinf(end) for span in region.spans for end in span):
        return ["other words" if axis.symbol.type is TEXT else "other values"]
    met = list(axis.symbols.codes)
    return [f'"{show(met[int(at)])}"' for at, _ in _singly(region)]


def _span(axis: Axis, low: float, high: float) -> str:
    def number(position: float) -> str:
        return format(Decimal(int(position)).scaleb(0 if axis.unit == 1 else -9).normalize(), "f")

    # Among fractions, the first position past a round number stands for "above" it.
    above, below = (axis.unit != 1 and end % 1000 == edge for end, edge in ((low, 1), (high, 999)))
    if math.isinf(low):
        if math.isinf(high):
            return "any number"
        return f"below {number(high + 1)}" if below else f"{number(high)} or less"
    if math.isinf(high):
        return f"above {number(low - 1)}" if above else f"{number(low)} or more"
    if above and below:
        return f"between {number(low - 1)} and {number(high + 1)}"
    if above:
        return f"above {number(low - 1)} up to {number(high)}"
    if below:
        return f"{number(low)} to just under {number(high + 1)}"
    return number(low) if low == high else f"{number(low)}{' to ' if low < 0 else '-'}{number(high)}"
