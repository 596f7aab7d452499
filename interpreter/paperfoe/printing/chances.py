"""The chance of each row of a dice table."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from paperfoe.analysis.outcomes import percent
from paperfoe.engine.runtime.table_index import Column, bits
from paperfoe.files.allowance import Work
from paperfoe.files.limits import limits
from paperfoe.language import tr, tr_in, tr_number
from paperfoe.meaning import bodies
from paperfoe.meaning.program import Program
from paperfoe.meaning.types import ChoiceType
from paperfoe.meaning.values import Value
from paperfoe.printing.rolls import Dice, Rolls
from paperfoe.problems import Error, Place, Problem, problem
from paperfoe.problems.english import counted, quoted_names

Tests = Sequence[bodies.Test | None]
STEPS_PER_CASE = 100
ROWS_PER_STEP = 16
"""A case holds a bit for each row."""


class Figures(NamedTuple):
    each: list[str]
    is_modified: bool
    """Whether they take a modifier that depends on the game to be 0."""

    @property
    def heading(self) -> str:
        return self.assumed(tr_in("a column", "chance"))

    def assumed(self, chance: str) -> str:
        return tr("{chance} at +0", chance=chance) if self.is_modified else chance


class LeftOut(Exception):
    pass


class Chances:
    """For all the tables of a sheet. They have a count of their own, so that a sheet is made without them."""

    def __init__(self, program: Program) -> None:
        self._rolls = Rolls(program)
        self._left = limits().work
        self._left_out: defaultdict[str, dict[str, Place | None]] = defaultdict(dict)
        """The tables' names and places, by the limit that each met."""

    def of(
        self, table: bodies.Table, name: str, place: Place | None
    ) -> tuple[Figures | None, Figures | None]:
        """Those of its rows, and of a grid's columns. Raises `LeftOut` at a limit."""
        share = self._left // 2  # One hard table must not take all from the easy ones after it.
        job = Work(share)
        try:
            rows, columns = [row.tests for row in table.rows], [(test,) for test in table.columns]
            down = [self._rolls.dice_of(subject, job) for subject in table.inputs]
            across = [self._rolls.dice_of(table.across, job)] if table.across else []
            return _figures(rows, down, job, table.mode == "first"), _figures(columns, across, job, True)
        except Error as error:
            self._left_out[str(error.problems[0].values.get("name", "data_values"))].setdefault(name, place)
            raise LeftOut from None
        finally:
            self._left -= share - max(job.left, 0)

    def warnings(self) -> list[Problem]:
        return [
            problem(
                "printing.chances_left_out",
                next(iter(tables.values())),
                tables=quoted_names(tables),
                count=counted(len(tables), "table"),
                name=name,
                limit=getattr(limits(), name),
            )
            for name, tables in self._left_out.items()
        ]


def _figures(
    rows: Sequence[Tests], dice: Sequence[Dice | None], job: Work, first_only: bool
) -> Figures | None:
    if not any(dice):
        return None
    return Figures(_row_chances(rows, dice, job, first_only), any(each and each.modified for each in dice))


def _row_chances(
    rows: Sequence[Tests], dice: Sequence[Dice | None], job: Work, first_only: bool
) -> list[str]:
    """Each row's chance when its other tests hold. Where an earlier row may get in the way, a range."""
    per_case = STEPS_PER_CASE + len(rows) // ROWS_PER_STEP
    job.spend(len(rows) * len(dice) * per_case)
    # A column gives its first row the highest bit, and here that of row 0 is the lowest.
    columns = [Column([tests[index] for tests in reversed(rows)]) for index in range(len(dice))]
    everything = (1 << len(rows)) - 1
    throws = {everything: Fraction(1)}
    situations = {everything}
    for index, (column, rolled) in enumerate(zip(columns, dice, strict=True)):
        if rolled:
            job.spend(len(throws) * len(rolled.totals) * per_case)
            throws = _both(throws, [(column[total], chance) for total, chance in rolled.totals])
        else:
            passing = {column[value] for value in _telling_values([tests[index] for tests in rows])}
            job.spend(len(situations) * len(passing) * per_case)
            situations = {one & other for one in situations for other in passing}
    found: list[set[Fraction]] = [set() for _ in rows]
    for situation in situations:
        job.spend((situation.bit_count() + len(throws)) * per_case // 2)
        chances = dict.fromkeys(bits(situation), Fraction(0))
        for throw, chance in throws.items():
            job.spend(0 if first_only else (throw & situation).bit_count() * per_case // 2)
            for row in islice(bits(throw & situation), 1 if first_only else None):
                chances[row] += chance
        for row, chance in chances.items():
            found[row].add(chance)
    return [_in_words(sorted(chances - {0})) for chances in found]


def _in_words(chances: list[Fraction]) -> str:
    low, high = map(_percent, (chances[0], chances[-1]) if chances else (Fraction(0), Fraction(0)))
    return low if low == high else tr("{low} to {high}", low=low, high=high)


def _percent(chance: Fraction) -> str:
    figure = percent(chance).removesuffix("%").removesuffix(".0")
    digits = figure.lstrip("<>")
    return figure.removesuffix(digits) + tr("{number}%", number=tr_number(digits))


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
