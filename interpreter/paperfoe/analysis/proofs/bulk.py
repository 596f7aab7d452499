"""How large a number's term is once it is multiplied out.

z3 counts an operation as one, however long its numbers, and hardly counts its work on polynomials. So what
would be bulky is refused before z3 sees it.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from paperfoe.analysis.proofs.solver import TooHard

HIGHEST_DEGREE = 6
LARGEST = 10**100


class Bulk(NamedTuple):
    """At most `degree` unknowns are multiplied, and the coefficients add up to at most `top / bottom`."""

    degree: int = 1
    top: int = 1
    bottom: int = 1

    @classmethod
    def of(cls, constant: Fraction) -> Bulk:
        return cls(0, abs(constant.numerator), constant.denominator)._allowed()

    def plus(self, other: Bulk) -> Bulk:
        tops, bottom = self._over_one_bottom(other)
        return Bulk(max(self.degree, other.degree), sum(tops), bottom)._allowed()

    def either(self, other: Bulk) -> Bulk:
        tops, bottom = self._over_one_bottom(other)
        return Bulk(max(self.degree, other.degree), max(tops), bottom)._allowed()

    def times(self, other: Bulk) -> Bulk:
        return Bulk(self.degree + other.degree, self.top * other.top, self.bottom * other.bottom)._allowed()

    def over(self, divisor: Bulk) -> Bulk:
        """z3 takes a quotient for one more unknown, which it multiplies by the divisor."""
        return self._replace(degree=max(1, self.degree)).times(divisor)

    def _over_one_bottom(self, other: Bulk) -> tuple[list[int], int]:
        bottom = math.lcm(self.bottom, other.bottom)
        return [each.top * (bottom // each.bottom) for each in (self, other)], bottom

    def _allowed(self) -> Bulk:
        if self.degree > HIGHEST_DEGREE or max(self.top, self.bottom) > LARGEST:
            raise TooHard
        return self


ONE_UNKNOWN = Bulk()
