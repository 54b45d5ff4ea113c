"""The three kernels, and exact sums of the two rational ones."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from operator import mul

from exactprob.topics.svm.sample import Points, over_one_denominator


@dataclass(frozen=True)
class Kernel:
    """(γ x·z + coef0)^degree, which the defaults make the linear kernel; or exp(−γ‖x − z‖²) for "rbf"."""

    name: str = "linear"
    gamma: Fraction = Fraction(1)
    coef0: Fraction = Fraction(0)
    degree: int = 1

    @property
    def is_linear(self) -> bool:
        return self.name == "linear"

    def dimension(self, features: int) -> int | None:
        """The length of φ(x); None where it is infinite."""
        if self.name == "rbf":
            return None
        return math.comb(features + self.degree - (0 if self.coef0 else 1), self.degree)

    def monomials(self, features: int) -> Iterator[tuple[Fraction, Counter[int]]]:
        """The terms of the kernel multiplied out: a coefficient, and the power of each feature's x·z."""
        for order in range(0 if self.coef0 else self.degree, self.degree + 1):
            rest = self.degree - order
            for chosen in combinations_with_replacement(range(features), order):
                powers = Counter(chosen)
                ways = math.factorial(self.degree) // math.prod(map(math.factorial, (rest, *powers.values())))
                yield ways * self.gamma**order * self.coef0**rest, powers

    def table(self, left: Points, right: Points) -> tuple[list[list[int]], int]:
        """A rational kernel on every pair, as integers over one denominator."""
        slope, shift, below = self._in_integers(left, right)
        rows = [
            [(slope * sum(map(mul, x, z)) + shift) ** self.degree for z in right.integers]
            for x in left.integers
        ]
        return rows, below**self.degree

    def sums(self, weights: Mapping[int, Fraction], points: Points, at: Points) -> list[Fraction]:
        """Σ weights[j] K(points[j], z) for each z of `at`, for a rational kernel."""
        if not weights:
            return [Fraction(0)] * len(at)
        factors, denominator = over_one_denominator(list(weights.values()))
        used = points.take(list(weights))
        if self.is_linear:
            w = [sum(map(mul, factors, column)) for column in zip(*used.integers, strict=True)]
            denominator *= points.denominator * at.denominator
            return [Fraction(sum(map(mul, w, z)), denominator) for z in at.integers]
        rows, below = self.table(at, used)
        return [Fraction(sum(map(mul, factors, row)), denominator * below) for row in rows]

    def _in_integers(self, left: Points, right: Points) -> tuple[int, int, int]:
        slope = self.gamma / (left.denominator * right.denominator)
        (top, shift), below = over_one_denominator([slope, self.coef0])
        return top, shift, below
