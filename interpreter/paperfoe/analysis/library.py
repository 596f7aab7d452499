"""`paperfoe.odds` and `paperfoe.simulate`"""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any

from paperfoe.analysis.odds import odds_of
from paperfoe.analysis.simulation.jobs import batches, seeds_of
from paperfoe.analysis.simulation.pace import USUAL_GAMES, USUAL_TURNS
from paperfoe.analysis.simulation.playing import Simulator
from paperfoe.analysis.simulation.summary import failures_of, summary_of
from paperfoe.analysis.simulation.tally import Tally
from paperfoe.checker.request import request
from paperfoe.game.bot import Bot, read_facts, seed_or_fresh
from paperfoe.problems import fail


def odds(bot: Bot, what: str, facts: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """What `paperfoe odds --json` prints, with each chance as a `Fraction`."""
    program = bot._program
    return odds_of(program, request(program, what), read_facts(program, facts)).to_plain()


def simulate(
    bot: Bot,
    what: str | None = None,
    facts: Mapping[str, Any] | None = None,
    *,
    games: int | None = None,
    turns: int = USUAL_TURNS,
    seed: int | None = None,
    executor: Executor | None = None,
    jobs: int = 32,
) -> dict[str, Any]:
    """What `paperfoe simulate --json` prints.

    With an `executor` the games are played there, with at most `jobs` jobs handed to it at a time.
    With no number of `games` it plays the usual thousand, and raises `Error` if they are too much work.
    """
    paced, games = games is None, USUAL_GAMES if games is None else games
    for name, number in {"games": games, "turns": turns, "jobs": jobs}.items():
        if not isinstance(number, int) or number < 1:
            fail("odds.not_a_count", None, name=name, value=number)
    seed = seed_or_fresh(seed)
    table, tally = Simulator(bot._program, what, read_facts(bot._program, facts), turns), Tally()
    for batch in batches([table], seeds_of(seed, games), executor, jobs if executor else 1, paced=paced):
        tally.add(batch.tallies[0])
    return summary_of(table, tally, failures_of(table, tally), seed)
