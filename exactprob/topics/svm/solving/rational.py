"""Machines with a linear or polynomial kernel, in fractions."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from exactprob.core.exact.linear import solve_integers
from exactprob.core.exact.numbers import Value
from exactprob.topics.svm import limits
from exactprob.topics.svm.certificates import Overlap
from exactprob.topics.svm.sample import Points, over_one_denominator
from exactprob.topics.svm.solving.active_set import Arithmetic, Search, Unbounded, bordered
from exactprob.topics.svm.solving.machine import Machine, Task
from exactprob.topics.svm.solving.optima import Optima


def train(task: Task) -> Machine | Overlap:
    try:
        beta = Search(_Fractions(task), task, task.guess()).run()
    except Unbounded as ray:
        per_class = sum(map(abs, ray.direction.values())) / 2
        return Overlap({row: abs(change) / per_class for row, change in sorted(ray.direction.items())})
    return RationalMachine(task, beta)


class _Fractions(Arithmetic):
    def __init__(self, task: Task) -> None:
        self.kernel, self.points, self.budget = task.kernel, task.sample.points, limits.Budget()
        self.features = len(task.sample.features)

    def number(self, value: Fraction) -> Fraction:
        return value

    def sums(self, beta: Mapping[int, Fraction], rows: Sequence[int]) -> list[Fraction]:
        products = len(beta) + len(rows) if self.kernel.is_linear else len(beta) * len(rows)
        self.budget.spend(products * (self.features + 10) + 30 * len(rows))
        return self.kernel.sums(beta, self.points, self.points.take(rows))

    def step(self, basis: Sequence[int], errors: Sequence[Fraction]) -> list[Fraction]:
        held = self.points.take(basis)
        table, scale = self.kernel.table(held, held)
        self.budget.spend_on_system(len(basis), len(basis) * max(map(max, table)).bit_length())
        right, below = over_one_denominator([*errors, Fraction(0)])
        system = [[*row, entry] for row, entry in zip(bordered(table, 1), right, strict=True)]
        ((*changes, bias),), determinant = solve_integers(system)
        below *= determinant
        return [*(Fraction(change * scale, below) for change in changes), Fraction(bias, below)]


class RationalMachine(Machine):
    """Everything is computed from β = αy."""

    bias: Fraction
    margins: Sequence[Fraction]
    norm_squared: Fraction

    def __init__(self, task: Task, beta: Mapping[int, Fraction]) -> None:
        self.task, self._beta = task, beta
        points, signs = task.sample.points, task.sample.signs
        sums = task.kernel.sums(beta, points, points)
        alphas = {row: value * signs[row] for row, value in beta.items()}
        self.bias_range = low, high = _bias_range(task, alphas, sums)
        self.bias = (low + high) / 2
        self.margins = [
            value + self.bias if sign > 0 else -self.bias - value
            for sign, value in zip(signs, sums, strict=True)
        ]
        on_margin = [row for row, margin in enumerate(self.margins) if margin == 1]
        self.optima = Optima({**alphas}, on_margin, signs, task.C, self._coordinates)
        self.norm_squared = sum((value * sums[row] for row, value in beta.items()), Fraction(0))
        self.objective = sum(alphas.values()) - self.norm_squared / 2

    @cached_property
    def weights(self) -> tuple[Fraction, ...]:
        """w, for a linear kernel."""
        size = len(self.task.sample.features)
        axes = Points(tuple(tuple(int(i == j) for j in range(size)) for i in range(size)), 1)
        return tuple(self.task.kernel.sums(self._beta, self.task.sample.points, axes))

    def decisions(self, points: Points) -> list[Value]:
        return [
            value + self.bias for value in self.task.kernel.sums(self._beta, self.task.sample.points, points)
        ]

    def slack(self, row: int) -> Fraction:
        return max(1 - self.margins[row], Fraction(0))

    def _coordinates(self, rows: Sequence[int]) -> list[list[int]]:
        kernel, points, features = (
            self.task.kernel,
            self.task.sample.points.take(rows),
            self.task.sample.features,
        )
        if (kernel.dimension(len(features)) or 0) > len(rows):
            return [[entry + 1 for entry in line] for line in kernel.table(points, points)[0]]
        terms = [{}, *(powers for _, powers in kernel.monomials(len(features)))]
        return [
            [math.prod(x[k] ** power for k, power in term.items()) for x in points.integers] for term in terms
        ]


def _bias_range(
    task: Task, alphas: Mapping[int, Fraction], sums: Sequence[Fraction]
) -> tuple[Fraction, Fraction]:
    signs = task.sample.signs
    for row, alpha in alphas.items():
        if alpha != task.C:
            return signs[row] - sums[row], signs[row] - sums[row]
    bounds: dict[bool, list[Fraction]] = {True: [], False: []}
    for row, sign in enumerate(signs):
        bounds[(sign > 0) != (row in alphas)].append(sign - sums[row])
    return max(bounds[True]), min(bounds[False])
