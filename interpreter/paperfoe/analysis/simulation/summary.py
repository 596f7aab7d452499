"""A tally as the plain data that `simulate --json` prints and the library returns."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from paperfoe.analysis.outcomes import in_natural_order
from paperfoe.analysis.simulation.parts import parts_that_fire
from paperfoe.analysis.simulation.playing import Simulator
from paperfoe.analysis.simulation.tally import BILLION, Tally
from paperfoe.problems import Problem

Z = 1.959964
"""95% of a normal curve lies within this many standard deviations."""


class Failure(NamedTuple):
    problem: Problem
    games: int
    seed: int
    """Of the first game that failed so."""


def interval(count: int, games: int) -> list[float]:
    """Wilson's 95% interval, which holds up for rare outcomes and few games."""
    if not games:
        return [0.0, 1.0]
    middle = (count + Z * Z / 2) / (games + Z * Z)
    half = Z * math.sqrt(count * (games - count) / games + Z * Z / 4) / (games + Z * Z)
    return [round(max(0.0, middle - half), 9), round(min(1.0, middle + half), 9)]


def failures_of(table: Simulator, tally: Tally) -> list[Failure]:
    """Each is played again here, so its place is in the author's own files and its seed is seen to replay."""
    found = []
    for key, count in tally.failures.most_common():
        failure = table.play(tally.first_seeds[key]).failure
        assert failure is not None
        found.append(Failure(failure, count, tally.first_seeds[key]))
    return found


def summary_of(
    table: Simulator,
    tally: Tally,
    failures: list[Failure],
    seed: int,
    replay: Callable[[int], str] | None = None,
) -> dict[str, Any]:
    """`replay` gives the command for one game's seed."""
    counts = tally.outcomes
    return {
        "games": tally.games,
        "seed": seed,
        "failures": tally.failures.total(),
        "outcomes": [
            {
                "value": each.value,
                "words": each.words,
                "count": counts[each],
                "interval": interval(counts[each], tally.games),
            }
            for each in in_natural_order(counts)
        ],
        "other_outcomes": tally.others,
        "average": _average(tally),
        "turns": _spread(tally.lengths) if table.what is None else None,
        "questions_per_turn": _spread(tally.questions),
        "answered_at_random": [
            {"name": name, "type": type_, "count": count}
            for (name, type_), count in sorted(tally.guessed.items())
        ],
        "rules": [
            {
                "what": part.what,
                "words": part.words,
                "file": part.place.file,
                "line": part.place.line,
                "count": tally.fired[at],
                "games": tally.fired_in[at],
            }
            for at, part in enumerate(parts_that_fire(table))
        ],
        "problems": [
            found.problem.to_json()
            | {"count": found.games, "seed": found.seed}
            | ({"replay": replay(found.seed)} if replay else {})
            for found in failures
        ],
    }


def _average(tally: Tally) -> dict[str, Any] | None:
    """Of the games that gave a number."""
    if not (games := tally.numbers):
        return None
    mean = tally.total / games / BILLION
    scatter = (games * tally.squares - tally.total**2) / (games * games * max(1, games - 1))
    half = Z * math.sqrt(scatter) / BILLION
    return {"value": round(mean, 9), "interval": [round(mean - half, 9), round(mean + half, 9)]}


def _spread(counts: Counter[int]) -> dict[str, Any]:
    total = sum(number * count for number, count in counts.items())
    return {
        "average": round(total / max(1, counts.total()), 9),
        "most": max(counts, default=0),
        "counts": [{"value": number, "count": counts[number]} for number in sorted(counts)],
    }
