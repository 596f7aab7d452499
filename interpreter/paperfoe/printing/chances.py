"""The chance of each row of a dice table."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from paperfoe.analysis.odds import odds_of
from paperfoe.analysis.outcomes import percent
from paperfoe.analysis.parts import rolls
from paperfoe.engine.index import Column, bits
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.program import Block, Program, Supplied
from paperfoe.meaning.types import WHOLE, ChoiceType, without_maybe
from paperfoe.meaning.values import Value
from paperfoe.problems import Error
from paperfoe.problems.node import walk

Tests = Sequence[bodies.Test | None]
MOST_CASES = 20_000
"""Past this many kinds of throw and situation, the chances are left out."""


class Dice(NamedTuple):
    """What an input rolls once any modifier that depends on the game is left off."""

    totals: list[tuple[Value, Fraction]]
    modified: bool


def dice_of(value: Expression, program: Program) -> Dice | None:
    if not rolls(value):
        return None
    if totals := _totals(value, program):
        return Dice(totals, modified=False)
    if totals := _totals(_without_modifiers(value), program):
        return Dice(totals, modified=True)
    return None


def row_chances(rows: Sequence[Tests], dice: Sequence[Dice | None], *, first_only: bool) -> list[str] | None:
    """Each row's chance when its other tests hold. Where an earlier row may get in the way, a range."""
    # A column gives its first row the highest bit, and here that of row 0 is the lowest.
    columns = [Column([tests[index] for tests in reversed(rows)]) for index in range(len(dice))]
    everything = (1 << len(rows)) - 1
    throws = {everything: Fraction(1)}
    situations = {everything}
    for index, (column, rolled) in enumerate(zip(columns, dice, strict=True)):
        if rolled:
            throws = _both(throws, [(column[total], chance) for total, chance in rolled.totals])
        else:
            passing = {column[value] for value in _telling_values([tests[index] for tests in rows])}
            situations = {one & other for one in situations for other in passing}
        if len(throws) * len(situations) > MOST_CASES:
            return None
    found: list[set[Fraction]] = [set() for _ in rows]
    for situation in situations:
        chances = dict.fromkeys(bits(situation), Fraction(0))
        for throw, chance in throws.items():
            for row in islice(bits(throw & situation), 1 if first_only else None):
                chances[row] += chance
        for row, chance in chances.items():
            found[row].add(chance)
    return [_in_words(sorted(chances - {0})) for chances in found]


def _in_words(chances: list[Fraction]) -> str:
    ends = dict.fromkeys(percent(chance).replace(".0%", "%") for chance in (*chances[:1], *chances[-1:]))
    return " to ".join(ends) or "0%"


def _both(throws: dict[int, Fraction], more: list[tuple[int, Fraction]]) -> dict[int, Fraction]:
    found: dict[int, Fraction] = {}
    for passing, chance in more:
        for before, so_far in throws.items():
            found[before & passing] = found.get(before & passing, Fraction(0)) + so_far * chance
    return found


def _telling_values(tests: Tests) -> list[Value]:
    """A value from each stretch that these tests tell apart."""
    named = [value for test in tests if test for value in test.values]
    named += (
        end
        for test in tests
        if test
        for span in test.intervals
        for end in (span.low, span.high)
        if end is not None
    )
    found: list[Value] = [] if named else [None]
    for value in dict.fromkeys(named):
        if isinstance(choice := getattr(value, "type", None), ChoiceType):
            found += choice.members
        elif isinstance(value, bool):
            found += (True, False)
        elif isinstance(value, int | float):
            step = 1 if isinstance(value, int) else 1e-6
            found += (value - step, value, value + step)
        else:
            found += (value, f"not {value}") if isinstance(value, str) else (value,)
    return found


def _without_modifiers(value: Expression) -> Expression:
    if isinstance(value, code.Arithmetic) and value.operator in ("+", "-"):
        left, right = _without_modifiers(value.left), _without_modifiers(value.right)
        return code.Arithmetic(value.place, value.type, value.operator, left, right)
    return value if isinstance(value, Constant) or rolls(value) else Constant(value.place, WHOLE, 0)


def _totals(value: Expression, program: Program) -> list[tuple[Value, Fraction]] | None:
    if any(isinstance(part, code.Local | code.ReadFact) for part in walk(value, code.Code)):
        return None
    block = Block("", value.place, "", "define", (), gives=value.type, rolls=True)
    block.body = value
    try:
        odds = odds_of(program, block, Supplied())
    except Error:
        return None
    kind = without_maybe(value.type)
    members = {member.name: member for member in kind.members} if isinstance(kind, ChoiceType) else {}
    if odds.failures or any(isinstance(outcome.value, list | dict) for outcome, _ in odds.outcomes):
        return None
    return [(members.get(outcome.value, outcome.value), chance) for outcome, chance in odds.outcomes]
