"""z3 under a counted budget, so that a slow machine reaches the same verdicts as a fast one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeAlias

import z3

Term: TypeAlias = Any
"""A z3 expression: a condition or a number."""
Solution: TypeAlias = Any

QUESTION = 100
"""The effort of putting one condition to z3, on top of what z3 counts."""


class Undecided(Exception):
    """The budget ran out before there was an answer."""


class Solver:
    """Answers the questions about one block. It shares nothing, so no block sways another's verdict."""

    def __init__(self, effort: int) -> None:
        self.context = z3.Context()
        self.yes = z3.BoolVal(True, self.context)
        self.no = z3.BoolVal(False, self.context)
        self._effort = effort
        self._solver = z3.SimpleSolver(ctx=self.context)
        # Half for any one question leaves something for the others.
        self._solver.set("rlimit", min(max(1, effort // 2), 2**32 - 1))
        self._spent = 0

    def spend(self, effort: int) -> None:
        """Count work done outside z3 against the same budget."""
        self._effort -= effort
        if self._spent > self._effort:
            raise Undecided

    def assume(self, *conditions: Term) -> None:
        for condition in conditions:
            z3.Z3_solver_assert(self.context.ref(), self._solver.solver, condition.ast)

    @contextmanager
    def supposing(self, *conditions: Term) -> Iterator[None]:
        """These conditions, and whatever is assumed meanwhile, hold only until the `with` ends."""
        self._solver.push()
        try:
            self.assume(*conditions)
            yield
        finally:
            self._solver.pop()

    def solve(self, *conditions: Term) -> Solution | None:
        """Values for which all the conditions hold, if there are any."""
        return self._check(conditions, want_solution=True)

    def solve_wishing(self, conditions: Sequence[Term], wishes: Iterable[Term]) -> Solution | None:
        """A solution that also grants each wish in turn, where it can."""
        best, granted = self.solve(*conditions), list(conditions)
        for wish in wishes if best is not None else ():
            try:
                better = best if holds(best, wish) else self.solve(*granted, wish)
            except Undecided:
                break
            if better is not None:
                best = better
                granted.append(wish)
        return best

    def possible(self, *conditions: Term) -> bool:
        return self._check(conditions, want_solution=False) is not None

    def culprits(self, given: Term, suspects: Sequence[Term]) -> list[int]:
        """The positions of some suspects that together rule `given` out, with none to spare."""

        def narrow(kept: list[Term], open_: list[int]) -> list[int]:
            # Halving asks few questions, and settles on the earliest suspects that will do.
            if not self.possible(*kept):
                return []
            if len(open_) <= 1:
                return open_
            early, late = open_[: len(open_) // 2], open_[len(open_) // 2 :]
            late = narrow(kept + [suspects[at] for at in early], late)
            return narrow(kept + [suspects[at] for at in late], early) + late

        return narrow([given], list(range(len(suspects))))

    def _check(self, conditions: Sequence[Term], want_solution: bool) -> Solution | None:
        self.spend(QUESTION * len(conditions))
        with self.supposing(*conditions):
            verdict = self._solver.check()
            self._spent = self._solver.statistics().get_key_value("rlimit count")
            if verdict == z3.unknown:
                raise Undecided
            if verdict == z3.unsat:
                return None
            return self._solver.model() if want_solution else True

    def all(self, conditions: Iterable[Term]) -> Term:
        needed = [condition for condition in conditions if condition is not self.yes]
        return (
            self.yes if not needed else needed[0] if len(needed) == 1 else self._joined(z3.Z3_mk_and, needed)
        )

    def any(self, conditions: Iterable[Term]) -> Term:
        needed = [condition for condition in conditions if condition is not self.no]
        return self.no if not needed else needed[0] if len(needed) == 1 else self._joined(z3.Z3_mk_or, needed)

    def negate(self, condition: Term) -> Term:
        if condition is self.yes or condition is self.no:
            return self.no if condition is self.yes else self.yes
        return z3.BoolRef(z3.Z3_mk_not(self.context.ref(), condition.ast), self.context)

    def _joined(self, join: Callable[..., Term], conditions: Sequence[Term]) -> Term:
        """`z3.And` and `z3.Or` spend most of their time on checks that we do not need."""
        asts = (z3.Ast * len(conditions))(*(condition.ast for condition in conditions))
        return z3.BoolRef(join(self.context.ref(), len(conditions), asts), self.context)

    def implies(self, condition: Term, consequence: Term) -> Term:
        if consequence is self.yes or condition is self.no:
            return self.yes
        return self.any([self.negate(condition), consequence])

    def number(self, value: int | Fraction) -> Term:
        if value.denominator == 1:
            return z3.IntVal(value.numerator, self.context)
        return z3.RealVal(str(value), self.context)


def holds(solution: Solution, condition: Term) -> bool:
    return bool(z3.is_true(solution.eval(condition, model_completion=True)))


def number_in(solution: Solution, term: Term) -> Fraction:
    value = solution.eval(term, model_completion=True)
    if z3.is_algebraic_value(value):
        value = value.approx(12)
    return Fraction(value.as_string())
