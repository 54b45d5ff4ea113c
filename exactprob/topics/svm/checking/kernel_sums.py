"""The points as they were read, and sums Σ β K(x, z) over them: in fractions, or for RBF in intervals."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import mul
from typing import Any, TypeAlias

from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Call, number
from exactprob.files.tables.data import Data
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.sample import Point

Number: TypeAlias = Any  # a Fraction, or one of mpmath's intervals, which have no type to name
Scaled: TypeAlias = Sequence[Fraction | int]  # a point times `unit`


class KernelSums(ABC):
    """`scaled` holds the points times `unit`, which makes them whole numbers."""

    is_exact: bool

    def __init__(self, rows: Data, features: Sequence[str], kernel: Kernel) -> None:
        columns = [rows.scaled(name) for name in features]
        self.kernel, self.unit = kernel, math.lcm(*(below for _, below in columns))
        whole = ([int(top) * (self.unit // below) for top in column] for column, below in columns)
        self.scaled: list[tuple[int, ...]] = list(zip(*whole, strict=True))

    def point(self, row: int) -> Point:
        return tuple(Fraction(entry, self.unit) for entry in self.scaled[row])

    def scale(self, point: Point) -> Scaled:
        entries = (entry * self.unit for entry in point)
        return [entry.numerator if entry.denominator == 1 else entry for entry in entries]

    @abstractmethod
    def entry(self, x: Point, z: Point) -> Value:
        """K(x, z), exactly."""

    @abstractmethod
    def sums(self, beta: Mapping[int, Number], points: Iterable[Scaled]) -> list[Number]:
        """Σ β K(x, z) over the rows of `beta`, for each of the points z."""

    @abstractmethod
    def vanishes(self, beta: Mapping[int, Fraction]) -> bool:
        """Whether Σ β φ(x) is exactly the zero vector."""

    @abstractmethod
    def number(self, value: Value) -> Number: ...

    @abstractmethod
    def value(self, found: Number) -> Value: ...

    @abstractmethod
    def signs(self, found: Number) -> set[int]:
        """The signs that the number may have: one, or for an interval around 0 all three."""

    @abstractmethod
    def greatest(self, numbers: Sequence[Number]) -> Number: ...

    @abstractmethod
    def least(self, numbers: Sequence[Number]) -> Number: ...

    @abstractmethod
    def is_sharp(self, found: Number) -> bool:
        """Whether it is known closely enough for a comparison with it to mean something."""

    @abstractmethod
    def can_order(self, numbers: Sequence[Number]) -> bool:
        """Whether any two of them can be compared."""


class InFractions(KernelSums):
    """For the linear and the polynomial kernel."""

    is_exact = True

    def entry(self, x: Point, z: Point) -> Value:
        inner: Fraction = self.kernel.gamma * sum(map(mul, x, z)) + self.kernel.coef0
        return inner**self.kernel.degree

    def sums(self, beta: Mapping[int, Fraction], points: Iterable[Scaled]) -> list[Fraction]:
        below = math.lcm(*{value.denominator for value in beta.values()})
        factors = [value.numerator * (below // value.denominator) for value in beta.values()]
        held = [self.scaled[row] for row in beta]
        if self.kernel.is_linear:
            w = [sum(map(mul, factors, column)) for column in zip(*held, strict=True)]
            return [Fraction(sum(map(mul, w, z)), below * self.unit**2) for z in points]
        # γ x·z + coef0 = (slope × dot + shift) / divisor, with the dot product of the scaled points.
        gamma, coef0, degree = self.kernel.gamma, self.kernel.coef0, self.kernel.degree
        divisor = gamma.denominator * coef0.denominator * self.unit**2
        slope, shift = gamma.numerator * coef0.denominator, int(coef0 * divisor)
        lines = ([(slope * sum(map(mul, x, z)) + shift) ** degree for x in held] for z in points)
        return [Fraction(sum(map(mul, factors, line)), below * divisor**degree) for line in lines]

    def vanishes(self, beta: Mapping[int, Fraction]) -> bool:
        return not any(self.sums(beta, (self.scaled[row] for row in beta)))

    def number(self, value: Value) -> Number:
        return value

    def value(self, found: Fraction) -> Value:
        return found

    def signs(self, found: Fraction) -> set[int]:
        return {(found.numerator > 0) - (found.numerator < 0)}

    def greatest(self, numbers: Sequence[Fraction]) -> Fraction:
        return max(numbers)

    def least(self, numbers: Sequence[Fraction]) -> Fraction:
        return min(numbers)

    def is_sharp(self, found: Fraction) -> bool:
        return True

    def can_order(self, numbers: Sequence[Fraction]) -> bool:
        return True


def feature_map(kernel: Kernel, point: Point) -> tuple[Value, ...]:
    """φ(point), by multiplying the kernel out one bracket at a time. Terms of lower degree come first."""
    terms: dict[tuple[int, ...], Fraction] = {(): Fraction(1)}  # by the features that are multiplied
    for _ in range(kernel.degree):
        longer: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        for features, factor in terms.items():
            longer[features] += factor * kernel.coef0
            for feature in range(len(point)):
                longer[tuple(sorted((*features, feature)))] += factor * kernel.gamma
        terms = {features: factor for features, factor in longer.items() if factor}
    return tuple(
        evaluate(Call("sqrt", (number(terms[features]),)) * number(math.prod(point[k] for k in features)))
        for features in sorted(terms, key=lambda features: (len(features), features))
    )


def margin_width(norm_squared: Value) -> Value:
    """2/‖w‖. If it is irrational it is only enclosed, since sympy is slow to find the factors of a long root."""
    if isinstance(norm_squared, Fraction):
        root = Fraction(math.isqrt(norm_squared.numerator), math.isqrt(norm_squared.denominator))
        if root**2 == norm_squared:
            return 2 / root
    from exactprob.topics.svm.checking.in_intervals import enclosed_width

    return enclosed_width(norm_squared)
