"""Exact chances: the evaluator is run once for each way in which the dice and cards can fall."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from paperfoe.analysis.odds.order import blind_to_order
from paperfoe.analysis.odds.umpire import EnumeratingUmpire, TooMany
from paperfoe.analysis.outcomes import Outcome, in_natural_order, outcome_of
from paperfoe.engine.run import Run
from paperfoe.engine.umpire import NeedsFact
from paperfoe.files.limits import limits
from paperfoe.meaning.program import Block, Program, Supplied
from paperfoe.problems import Error, Place, Problem, fail

DEEPEST_FAILURE = 50
"""A run that meets a limit after more rolls than this is taken to be one that can roll for ever."""


class Odds(NamedTuple):
    """The chances of the outcomes and of the failures come to exactly 1."""

    outcomes: list[tuple[Outcome, Fraction]]
    failures: list[tuple[Problem, Fraction]]

    @property
    def average(self) -> Fraction | None:
        """If the result is always a number."""
        if self.failures or any(outcome.number is None for outcome, _ in self.outcomes):
            return None
        return sum((Fraction(outcome.written) * chance for outcome, chance in self.outcomes), Fraction(0))

    def to_plain(self) -> dict[str, Any]:
        outcomes = [{"value": outcome.value, "chance": chance} for outcome, chance in self.outcomes]
        failures = [
            {"value": None, "chance": chance, "error": found.to_json()} for found, chance in self.failures
        ]
        return {"outcomes": outcomes + failures, "average": self.average}


def odds_of(program: Program, block: Block, supplied: Supplied) -> Odds:
    """Raises `NeedsFact` if any branch reaches a question, and `Error` if there are too many branches."""
    try:
        umpire = EnumeratingUmpire(blind_to_order(program, block))
        odds = _enumerate(program, block, supplied, umpire)
        if odds is None:
            odds = _enumerate(program, block, supplied, EnumeratingUmpire(set[Place]()))
    except TooMany:
        fail("odds.too_many", None, limit=limits().odds_branches)
    assert odds is not None
    return odds


def _enumerate(program: Program, block: Block, supplied: Supplied, umpire: EnumeratingUmpire) -> Odds | None:
    """`None` if a branch failed that stood for several orders, since each may fail in its own way."""
    first = Run(program, umpire)
    first.supply(supplied)
    first.start_turn()
    chances: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    failures: dict[tuple[Place | None, str], tuple[Problem, Fraction]] = {}
    while umpire.next_branch():
        run = Run(program, umpire, first.state.copy())
        run.in_turn = True
        try:
            outcome = outcome_of(block, run.perform(block, undo=False))
            chances[outcome] += umpire.likelihood
            umpire.spend(len(outcome.written) // 100)
        except NeedsFact:
            raise
        except Error as error:
            found = error.problems[0]
            if found.code == "limit" and umpire.depth > DEEPEST_FAILURE:
                raise TooMany from None
            if umpire.merged_orders:
                return None
            _, before = failures.get((found.place, found.message), (found, Fraction(0)))
            failures[found.place, found.message] = found, before + umpire.likelihood
        umpire.count_steps(run)
    umpire.check_size([*chances.values(), *(chance for _, chance in failures.values())])
    return Odds(
        [(outcome, chances[outcome]) for outcome in in_natural_order(chances)], list(failures.values())
    )
