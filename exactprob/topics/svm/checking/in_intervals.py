"""Sums over the RBF kernel, in interval arithmetic."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from exactprob.core.exact import intervals, symbolic
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Call, number
from exactprob.files.tables.data import Data
from exactprob.topics.svm.checking.kernel_sums import KernelSums, Number, Scaled
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.sample import Point

_ARITHMETIC = intervals.context(512)
_SHARP_DIGITS = 15
_FARTHEST = 10_000  # exp(−x) for a greater x is only bounded, since the ends of an enclosure become fractions


class InIntervals(KernelSums):
    is_exact = False

    def __init__(self, rows: Data, features: Sequence[str], kernel: Kernel) -> None:
        super().__init__(rows, features, kernel)
        self._by_distance: dict[Fraction | int, Number] = {}

    def entry(self, x: Point, z: Point) -> Value:
        return evaluate(Call("exp", (number(-self.kernel.gamma * _squared_distance(x, z)),)))

    def sums(self, beta: Mapping[int, Number], points: Iterable[Scaled]) -> list[Number]:
        return [
            sum(factor * self._at(_squared_distance(self.scaled[row], z)) for row, factor in beta.items())
            for z in points
        ]

    def vanishes(self, beta: Mapping[int, Fraction]) -> bool:
        """The φ of distinct points are linearly independent, so each point must cancel on its own."""
        by_point: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        for row, factor in beta.items():
            by_point[self.scaled[row]] += factor
        return not any(by_point.values())

    def number(self, value: Value) -> Number:
        if isinstance(value, Fraction):
            return _ARITHMETIC.mpf(value.numerator) / value.denominator
        return intervals.enclosure(value, _ARITHMETIC)

    def value(self, found: Number) -> Value:
        return _as_value(found)

    def signs(self, found: Number) -> set[int]:
        if found.a == found.b == 0:
            return {0}
        if 0 in found:
            return {-1, 0, 1}
        return {1 if found.a > 0 else -1}

    def greatest(self, numbers: Sequence[Number]) -> Number:
        return _ARITHMETIC.mpf([max(each.a for each in numbers), max(each.b for each in numbers)])

    def least(self, numbers: Sequence[Number]) -> Number:
        return -self.greatest([-each for each in numbers])

    def is_sharp(self, found: Number) -> bool:
        return bool((found.delta * 10**_SHARP_DIGITS).b < 1)

    def can_order(self, numbers: Sequence[Number]) -> bool:
        distinct = sorted(set(map(intervals.ends, numbers)))  # the same point gives the same interval
        return all(high < low for (_, high), (low, _) in pairwise(distinct))

    def _at(self, distance: Fraction | int) -> Number:
        """The kernel of two scaled points at this squared distance."""
        if distance not in self._by_distance:
            exponent = self.kernel.gamma * distance / self.unit**2
            found = _ARITHMETIC.exp(-self.number(min(exponent, Fraction(_FARTHEST))))
            self._by_distance[distance] = found if exponent <= _FARTHEST else _ARITHMETIC.mpf([0, found.b])
        return self._by_distance[distance]


def enclosed_width(norm_squared: Value) -> Value:
    return _as_value(2 / _ARITHMETIC.sqrt(intervals.enclosure(norm_squared, _ARITHMETIC)))


def _as_value(interval: Number) -> Value:
    low, high = intervals.ends(interval)
    return low if low == high else symbolic.from_sympy(symbolic.Enclosed(low, high))


def _squared_distance(x: Scaled, z: Scaled) -> Fraction | int:
    return sum((a - b) ** 2 for a, b in zip(x, z, strict=True))
