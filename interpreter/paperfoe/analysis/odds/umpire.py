"""An umpire that, run after run, gives every combination of rolls and cards once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import comb
from typing import Any, TypeAlias

from paperfoe.engine.run import Run
from paperfoe.engine.umpire import Chance, Deal, Pick, Roll, Umpire
from paperfoe.files.limits import limits
from paperfoe.meaning.values import Card
from paperfoe.problems import Place

Ways: TypeAlias = Sequence[tuple[Any, int]]
"""Each option, with the number of equally likely ways to it."""

WORK_PER_BRANCH = 25
"""Rolls, cards and steps, on average. It ends a search whose branches are long rather than many."""
STEPS_PER_WORK = 80
LONGEST_FRACTION = 6_000
"""In bits."""


class TooMany(Exception):
    pass


@dataclass(slots=True)
class _Fork:
    options: Ways
    each_way: Fraction
    """The chance of reaching this fork and then going one of its equally likely ways."""
    taken: int = 0


class EnumeratingUmpire(Umpire):
    """Depth first: each run repeats the last one's choices up to the deepest fork with an option left.

    Dice and cards from the `blind` places are given in one order only, which stands for all.
    """

    def __init__(self, blind: set[Place]) -> None:
        self.blind = blind
        self.depth = 0
        self.merged_orders = False
        self._forks: list[_Fork] = []
        self._begun = False
        self._branches = limits().odds_branches - 1
        self._work = limits().odds_branches * WORK_PER_BRANCH

    def next_branch(self) -> bool:
        forks, first = self._forks, not self._begun
        while forks and forks[-1].taken + 1 == len(forks[-1].options):
            forks.pop()
        if forks:
            forks[-1].taken += 1
        self.depth, self.merged_orders, self._begun = 0, False, True
        return first or bool(forks)

    @property
    def likelihood(self) -> Fraction:
        """Of the choices made so far in this run."""
        if not self.depth:
            return Fraction(1)
        fork = self._forks[self.depth - 1]
        return fork.each_way * fork.options[fork.taken][1]

    def spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise TooMany

    def count_steps(self, run: Run) -> None:
        self.spend((run.limits.steps - run.steps) // STEPS_PER_WORK)

    def check_size(self, chances: Iterable[Fraction]) -> None:
        if any(chance.denominator.bit_length() > LONGEST_FRACTION for chance in chances):
            raise TooMany

    def _fork(self, make_options: Callable[[], Ways]) -> Any:
        self.spend(1)
        if self.depth == len(self._forks):
            options = [option for option in make_options() if option[1]]
            self._expect(len(options))
            self._branches -= len(options) - 1
            self._forks.append(_Fork(options, self.likelihood / sum(ways for _, ways in options)))
            self.check_size([self._forks[-1].each_way])
        fork = self._forks[self.depth]
        self.depth += 1
        return fork.options[fork.taken][0]

    def _expect(self, branches: int) -> None:
        """Give up now on what is bound to be too much. A repeated roll has been paid for."""
        if self.depth == len(self._forks) and branches - 1 > self._branches:
            raise TooMany

    def total(self, roll: Roll) -> int:
        def options() -> Ways:
            self._expect(roll.number * (roll.faces[-1] - roll.faces[0]) + 1)
            self.check_size([Fraction(1, len(roll.faces) ** roll.number)])
            if roll.sides != 66:
                return totals(roll.number, roll.sides)
            self.spend((5 * roll.number) ** 2)
            six = totals(roll.number, 6)
            return _grouped((10 * tens + units, many * more) for tens, many in six for units, more in six)

        return int(self._fork(options)) if roll.number else 0

    def faces(self, roll: Roll) -> tuple[int, ...]:
        sides = len(roll.faces)
        if roll.place not in self.blind or roll.number < 2:
            self._expect(sides**roll.number)
            return tuple(self._fork(lambda: [(face, 1) for face in roll.faces]) for _ in range(roll.number))
        self._expect(comb(roll.number + sides - 1, roll.number))
        self.merged_orders = True
        rolled: list[int] = []
        for higher, face in zip(range(sides - 1, -1, -1), roll.faces, strict=True):
            if left := roll.number - len(rolled):
                rolled += [face] * self._fork(partial(_dice_showing, left, higher))
        return tuple(rolled)

    def chance(self, chance: Chance) -> bool:
        def options() -> Ways:
            # `100 / 3` is meant as a third, though a float cannot quite say so.
            simple = Fraction(chance.percent).limit_denominator(10**4)
            percent = simple if abs(simple - chance.percent) < 1e-12 else round(Fraction(chance.percent), 9)
            share = min(max(percent / 100, Fraction(0)), Fraction(1))
            return [(True, share.numerator), (False, share.denominator - share.numerator)]

        return bool(self._fork(options))

    def pick(self, pick: Pick) -> int:
        def options() -> Ways:
            first: dict[object, int] = {}
            return _grouped((first.setdefault(option, at), 1) for at, option in enumerate(pick.options))

        return int(self._fork(options))

    def deal(self, deal: Deal) -> tuple[Card, ...]:
        pile, cards = deal.pile, list[Card]()
        if deal.place in self.blind and not pile.top and 2 <= deal.number <= len(pile.shuffled):
            self.merged_orders = True
            others = len(pile.shuffled)
            for card, copies in pile.chances().items():
                others -= copies
                if left := deal.number - len(cards):
                    cards += [card] * self._fork(partial(_copies_drawn, left, copies, others))
            return tuple(cards)
        for _ in range(deal.number):
            pile.candidates()  # It refills an empty pile, also in a run that repeats its choice.
            cards.append(self._fork(lambda: list(pile.chances().items())))
            pile.take(cards[-1])
        return tuple(cards)


def totals(count: int, sides: int) -> Ways:
    """The coefficients of (1 + x + ... + x^(sides-1))^count, each from three before it."""
    ways = [0] * sides + [1]
    for k in range(count * (sides - 1)):
        near = (k + count) * ways[-1] + (k + 1 - sides - count * sides) * ways[-sides]
        ways.append((near + (count * (sides - 1) - k + sides) * ways[-sides - 1]) // (k + 1))
    return list(enumerate(ways[sides:], count))


def _dice_showing(dice: int, other_faces: int) -> Ways:
    return [(some, comb(dice, some) * other_faces ** (dice - some)) for some in range(dice + 1)]


def _copies_drawn(drawn: int, copies: int, other_cards: int) -> Ways:
    return [
        (some, comb(copies, some) * comb(other_cards, drawn - some)) for some in range(min(drawn, copies) + 1)
    ]


def _grouped(options: Iterable[tuple[int, int]]) -> Ways:
    ways: dict[int, int] = {}
    for option, many in options:
        ways[option] = ways.get(option, 0) + many
    return list(ways.items())
