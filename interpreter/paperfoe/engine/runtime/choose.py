"""What the compiled lines of a `choose` call. Candidates are known by their positions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from paperfoe.engine.runtime import answers, chance
from paperfoe.engine.runtime.table_index import Column, bits
from paperfoe.engine.trace import Chose, Narrowed
from paperfoe.functions.numbers import APART, PLACES
from paperfoe.meaning.bodies import Choose, Let, Matrix, Narrow
from paperfoe.meaning.code import Expression, Variable, locals_in
from paperfoe.meaning.reading.wording import brief
from paperfoe.meaning.types import ChoiceType
from paperfoe.meaning.values import Value
from paperfoe.problems import fail
from paperfoe.problems.node import node

if TYPE_CHECKING:
    from paperfoe.engine.runtime.machine import Machine

Positions: TypeAlias = list[int]
Scores: TypeAlias = dict[int, Value]
"""One expression's results so far, by position. Nothing is worked out twice for one candidate."""
Candidates: TypeAlias = tuple[Value, ...]


def always_needed(choose: Choose) -> set[Variable]:
    """The `let`s that an ONLY IF reads, itself or through others."""
    needed: set[Variable] = set()
    for line in reversed(choose.lines):
        if isinstance(line, Narrow) and line.kind == "only":
            needed |= variables_in(line.value) | variables_in(line.when)
            needed |= {line.marks.matrix.variable} if line.marks else set()
        elif isinstance(line, Let) and line.variable in needed:
            needed |= variables_in(line.value)
    return needed


def variables_in(expression: Expression | None) -> set[Variable]:
    return {local.variable for local in locals_in(expression)}


def unscored(run: Machine, scores: Scores, positions: Sequence[int]) -> Sequence[int]:
    if not scores:
        return positions
    run.steps -= len(positions) // 2
    return [at for at in positions if at not in scores]


def column_of(run: Machine, matrix: Matrix, columns: Column, corner: Value) -> int:
    """`columns` has the first as its lowest bit."""
    run.spend(len(matrix.columns) // 8, matrix.place)
    column = next(bits(columns[corner]), None)
    if column is None:
        fail("procedures.no_column", matrix.place, words=matrix.value.place.words, value=brief(corner))
    if run.counts is not None:
        run.fired.append((matrix, column))
    return column


def best(
    run: Machine, line: Narrow, is_exact: bool, alive: Positions, scores: Scores, within: float, ranked: bool
) -> Positions:
    """Those whom a HIGHEST or LOWEST keeps. If `alive` is `ranked`, the best last, they are taken off it."""
    if within < 0:
        if round(within, PLACES) < 0:
            fail("engine.negative_within", line.place, within=brief(within))
        within = 0
    sign = 1 if line.kind == "highest" else -1
    if ranked:
        top = scores[alive[-1]]
    else:
        found = scores.values() if len(scores) == len(alive) else map(scores.__getitem__, alive)
        top = max(found) if sign > 0 else min(found)
    edge = top - sign * within
    reach = edge if is_exact else edge - sign * APART
    # These are plain loops since, for a few candidates, a comprehension takes longer to start than to run.
    near, doubtful = [], []
    if ranked:
        while alive and sign * (scores[alive[-1]] - reach) >= 0:
            near.append(alive.pop())
    else:
        for at in alive:
            if scores[at] >= reach if sign > 0 else scores[at] <= reach:
                near.append(at)
    run.steps -= len(near) * (3 if ranked else 1)
    if not is_exact and len(near) > 1:
        for at in near:
            if scores[at] < edge if sign > 0 else scores[at] > edge:
                doubtful.append(at)
    if doubtful:
        run.steps -= 12 * len(doubtful)
        near, short = _by_rounding(near, doubtful, scores, edge)
        if ranked:
            alive += reversed(short)
    return sorted(near) if ranked else near


def _by_rounding(
    near: Positions, doubtful: Positions, scores: Scores, edge: float
) -> tuple[Positions, Positions]:
    """Those who reach the edge, and those who fall short of it."""
    short = {at for at in doubtful if round(scores[at], PLACES) != round(edge, PLACES)}
    return [at for at in near if at not in short], [at for at in near if at in short]


def settle(
    run: Machine,
    choose: Choose,
    candidates: Candidates,
    alive: Positions,
    chosen: list[Value],
    entry: Chose | Literal[False],
) -> None:
    """Add those who are left to `chosen`, breaking their tie."""
    if len(alive) == 1:
        chosen.append(candidates[alive[0]])
        return
    level = [*map(candidates.__getitem__, alive)]
    if entry and not chosen:
        entry.tied = tuple(level)
    while len(level) > 1 and choose.tie in ("roll", "ask"):
        run.spend(len(level) // 8, choose.place)
        if choose.tie == "roll":
            at = chance.position_among(run, choose.place, tuple(level))
        else:
            at = answers.break_tie(run, choose.place, choose.candidate.type, tuple(level))
        chosen.append(level.pop(at))
        if not choose.list_all:
            return
    chosen += level


# Going back


@node
class Stage:
    """A PREFER that was applied. Those it passed over get their turn if its favourites are all struck out."""

    number: int
    line: Narrow
    scores: Scores
    weighed: Positions
    kept: Positions
    ranked: bool
    """Whether `weighed` is in order of score, the best last, and has had `kept` taken off its end."""

    def rest(self) -> Positions:
        if self.ranked:
            return self.weighed
        kept = set(self.kept)
        return [at for at in self.weighed if at not in kept]


def go_back(run: Machine, stages: list[Stage]) -> tuple[Positions, int, bool]:
    """To the last PREFER that passed anyone over, or to a WITHIN, whose best may now be gone.

    The result is who is in, the number of the line to go on from, and whether they are ranked for it.
    """
    back = next((at for at, stage in enumerate(stages) if stage.line.within), len(stages) - 1)
    stage, later = stages[back], [each for other in stages[back + 1 :] for each in other.rest()]
    line, alive = stage.line, stage.rest()
    run.spend(sum(2 + len(each.weighed) * (not each.ranked) for each in stages[back:]), line.place)
    del stages[back:]
    alive += later
    if line.where:
        run.spend(2 * len(alive), line.place)
        return sorted(alive), stage.number, False
    if line.kind == "prefer" or not stage.scores:  # With no scores, the line's IF did not hold.
        return sorted(alive), stage.number + 1, False
    if later or not stage.ranked:
        run.spend(2 * len(alive), line.place)
        alive.sort(key=stage.scores.__getitem__, reverse=line.kind == "lowest")
    return alive, stage.number, True


# For the trace


def record_skipped(run: Machine, entry: Narrowed, candidates: Candidates, alive: Positions) -> None:
    entry.skipped, entry.kept = True, _at(candidates, alive)
    run.recorder.close(entry)


def record_outside(entry: Narrowed, candidates: Candidates, alive: Positions, holds: Scores) -> None:
    entry.outside = _at(candidates, [at for at in alive if not holds[at]])


def record(
    run: Machine,
    entry: Narrowed,
    candidates: Candidates,
    everyone: Positions,
    kept: Positions,
    scores: Scores,
) -> None:
    weighed = [at for at in everyone if at in scores]
    shown, staying, type_ = [scores[at] for at in weighed], set(kept), entry.line.value.type
    if isinstance(type_, ChoiceType):
        shown = [type_.members[index] for index in shown]
    entry.scores = tuple(zip(_at(candidates, weighed), shown, strict=True))
    entry.kept = _at(candidates, kept)
    entry.dropped = _at(candidates, [at for at in everyone if at not in staying])
    run.recorder.close(entry)
    run.recorder.grow(len(everyone) // 4)


def _at(candidates: Candidates, positions: Positions) -> Candidates:
    return tuple(map(candidates.__getitem__, positions))
