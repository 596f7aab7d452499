"""How a `choose` narrows its candidates.

This decides what is to be worked out for whom; the block's compiled code does the working. Candidates are
known by their positions, and nothing is worked out twice for one of them.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from paperfoe.engine import answers, chance
from paperfoe.engine.numbers import APART, PLACES
from paperfoe.engine.trace import Chose, Narrowed
from paperfoe.engine.words import brief
from paperfoe.meaning.bodies import Choose, Let, Narrow
from paperfoe.meaning.code import Code, Expression, Local, Variable
from paperfoe.meaning.values import Value
from paperfoe.problems import fail
from paperfoe.problems.node import walk

if TYPE_CHECKING:
    from paperfoe.engine.run import Run

Job: TypeAlias = tuple[int, Sequence[int], dict[int, Value]]
"""The number of an expression, the candidates to work it out for, and where to put each result."""
Positions: TypeAlias = list[int]

ONCE = (0,)


class Plan:
    """What can be told about a `choose` before it runs."""

    def __init__(self, choose: Choose) -> None:
        self.choose = choose
        self.jobs: dict[tuple[Let | Narrow, str], int] = {}
        for line in choose.lines:
            for part in ("value", "when", "within", "because"):
                if getattr(line, part, None) is not None:
                    self.jobs[line, part] = len(self.jobs)
        self.always_needed: set[Variable] = set()
        """The `let`s that an ONLY IF reads, itself or through others."""
        for line in reversed(choose.lines):
            if isinstance(line, Narrow) and line.kind == "only":
                self.always_needed |= variables_in(line.value) | variables_in(line.when)
            elif isinstance(line, Let) and line.variable in self.always_needed:
                self.always_needed |= variables_in(line.value)


def variables_in(expression: Expression | None) -> set[Variable]:
    return {part.variable for part in walk(expression, Code) if isinstance(part, Local)}


class Passed(NamedTuple):
    """Those whom a PREFER passed over. They get their turn if all of its favourites are struck out."""

    line: int
    rest: Positions
    ranked: bool
    """Whether `rest` is in order of score, the best last."""
    within: bool


class Narrowing:
    def __init__(self, run: Run, plan: Plan, candidates: tuple[Value, ...], entry: Chose | bool) -> None:
        self.run, self.plan, self.choose, self.candidates = run, plan, plan.choose, candidates
        self.results: list[dict[int, Value]] = [{} for _ in plan.jobs]
        self.chosen: list[Value] = []
        self._entry = entry if isinstance(entry, Chose) else None
        if self._entry:
            self._entry.candidates = candidates
        run.spend(30 + len(plan.jobs) + len(candidates) // 2, plan.choose.place)

    def jobs(self) -> Iterator[Job]:
        """When it ends, `chosen` holds the result: empty, one candidate, or a list."""
        lines, passed = self.choose.lines, list[Passed]()
        alive, start, ranked = list(range(len(self.candidates))), 0, False
        while True:
            for at in range(start, len(lines)):
                if not alive:
                    break
                line = lines[at]
                self.run.spend(25, line.place)
                if isinstance(line, Let):
                    if len(alive) > 1 or line.variable in self.plan.always_needed:
                        yield from self._work(
                            line, "value", ONCE if line.variable in self.choose.shared else alive
                        )
                elif line.kind == "only" or len(alive) > 1:
                    alive, rest = yield from self._narrow(line, alive, ranked)
                    if line.kind != "only" and (rest or line.within):
                        passed.append(Passed(at, rest, ranked, line.within is not None))
                ranked = False
            if alive:
                self._settle(alive)
            if not passed or (alive and not self.choose.list_all):
                return
            alive, start, ranked = self._again(passed)

    def _again(self, passed: list[Passed]) -> tuple[Positions, int, bool]:
        """Go back to the last PREFER that passed anyone over, or to a WITHIN, whose best may now be gone."""
        back = next((at for at, stage in enumerate(passed) if stage.within), len(passed) - 1)
        stage, later = passed[back], [each for other in passed[back + 1 :] for each in other.rest]
        del passed[back:]
        line, alive = self.choose.lines[stage.line], stage.rest + later if later else stage.rest
        assert isinstance(line, Narrow)
        scores = self.results[self.plan.jobs[line, "value"]]
        if line.kind == "prefer" or not scores:
            return sorted(alive), stage.line + (line.kind == "prefer"), False
        if later or not stage.ranked:
            self.run.spend(2 * len(alive), line.place)
            alive.sort(key=scores.__getitem__, reverse=line.kind == "lowest")
        return alive, stage.line, True

    def _work(
        self, line: Let | Narrow, part: str, positions: Sequence[int]
    ) -> Generator[Job, None, dict[int, Value]]:
        job = self.plan.jobs[line, part]
        results = self.results[job]
        if results:
            self.run.steps -= len(positions) // 2
            positions = [at for at in positions if at not in results]
        if positions:
            yield job, positions, results
        return results

    def _narrow(
        self, line: Narrow, alive: Positions, ranked: bool
    ) -> Generator[Job, None, tuple[Positions, Positions]]:
        run, recorder = self.run, self.run.recorder
        entry = recorder.on and recorder.open(Narrowed(line))
        if line.when is not None and not (yield from self._work(line, "when", ONCE))[0]:
            if entry:
                entry.skipped, entry.kept = True, self._at(alive)
                recorder.close(entry)
            return alive, []
        scores = yield from self._work(line, "value", () if ranked else alive)
        if line.kind in ("only", "prefer"):
            kept, rest = [at for at in alive if scores[at]], [at for at in alive if not scores[at]]
            if line.kind == "prefer" and not kept:
                kept, rest = rest, kept
        else:
            within = (yield from self._work(line, "within", ONCE))[0] if line.within else 0
            kept, rest = self._best(line, alive, scores, within, ranked)
        if run.counts is not None:
            run.counts.update([line, (line, "dropped")] if rest else [line])
        if entry:
            if line.because is not None:
                about = (kept or rest)[0]
                entry.because = (yield from self._work(line, "because", (about,)))[about]
            entry.scores = tuple((self.candidates[at], scores[at]) for at in sorted(kept + rest))
            entry.kept, entry.dropped = self._at(kept), self._at(sorted(rest))
            recorder.close(entry)
            recorder.grow(len(entry.scores) // 4)
        return kept, rest

    def _best(
        self, line: Narrow, alive: Positions, scores: dict[int, Value], within: float, ranked: bool
    ) -> tuple[Positions, Positions]:
        if round(within, PLACES) < 0:
            fail("engine.negative_within", line.place, within=brief(within))
        sign = 1 if line.kind == "highest" else -1
        best = scores[alive[-1]] if ranked else (max if sign > 0 else min)(map(scores.__getitem__, alive))
        edge = best - sign * within
        reach = edge - sign * APART
        if ranked:
            near = []
            while alive and sign * (scores[alive[-1]] - reach) >= 0:
                near.append(alive.pop())
            rest = alive
        elif sign > 0:
            near, rest = (
                [at for at in alive if scores[at] >= reach],
                [at for at in alive if scores[at] < reach],
            )
        else:
            near, rest = (
                [at for at in alive if scores[at] <= reach],
                [at for at in alive if scores[at] > reach],
            )
        self.run.steps -= len(near) * (3 if ranked else 1)
        doubtful = [at for at in near if sign * (scores[at] - edge) < 0]
        if doubtful:
            self.run.steps -= 12 * len(doubtful)
            short = {at for at in doubtful if round(scores[at], PLACES) != round(edge, PLACES)}
            rest += [at for at in reversed(near) if at in short]
            near = [at for at in near if at not in short]
        return sorted(near) if ranked else near, rest

    def _settle(self, alive: Positions) -> None:
        choose, level = self.choose, list(self._at(alive))
        if self._entry and len(level) > 1 and not self.chosen:
            self._entry.tied = tuple(level)
        while len(level) > 1 and choose.tie in ("roll", "ask"):
            self.run.spend(len(level) // 8, choose.place)
            if choose.tie == "roll":
                at = chance.position_among(self.run, choose.place, tuple(level))
            else:
                at = answers.break_tie(self.run, choose.place, choose.candidate.type, tuple(level))
            self.chosen.append(level.pop(at))
            if not choose.list_all:
                return
        self.chosen += level

    def _at(self, positions: Positions) -> tuple[Value, ...]:
        return tuple(map(self.candidates.__getitem__, positions))
