"""The active-set method for the dual problem, in any arithmetic.

With β = αy the problem is: minimise ½ βᵀKβ − yᵀβ, subject to Σβ = 0 and 0 ≤ α ≤ C. The rows of the `basis`
are held on the margin and the others keep their β. Each round steps to the best such point or to the first
bound in the way, and then admits a row that breaks its KKT condition. A guess only shortens the walk.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from exactprob.core.exact.linear import Singular
from exactprob.topics.svm import limits
from exactprob.topics.svm.solving.machine import Task


class Arithmetic(ABC):
    """The kernel matrix of one sample. `negligible` is 0 where nothing is rounded."""

    negligible: Any = 0

    @abstractmethod
    def number(self, value: Fraction) -> Any: ...

    @abstractmethod
    def sums(self, beta: Mapping[int, Any], rows: Sequence[int]) -> list[Any]:
        """Those entries of Kβ."""

    @abstractmethod
    def step(self, basis: Sequence[int], errors: Sequence[Any]) -> list[Any]:
        """The changes p of the basis rows and then b, with Kp + b = errors and Σp = 0. Raises Singular."""


def bordered(matrix: Sequence[Sequence[Any]], one: Any) -> list[list[Any]]:
    """The matrix with a last column for b and a last row for Σ αy."""
    return [*([*row, one] for row in matrix), [*[one] * len(matrix), one - one]]


class Unbounded(Exception):
    """Hard margin only: β can grow along `direction` for ever, so nothing separates the classes."""

    def __init__(self, direction: dict[int, Any]) -> None:
        self.direction = direction


class Search:
    """`guess` holds α by row. `beta` leaves out the rows with β = 0."""

    def __init__(self, arithmetic: Arithmetic, task: Task, guess: Mapping[int, Fraction]) -> None:
        self.arithmetic, self.signs, C = arithmetic, task.sample.signs, task.C
        self.cap: Any = None if C is None else arithmetic.number(C)
        start = _balanced(guess, self.signs, C)
        self.beta = {row: arithmetic.number(alpha * self.signs[row]) for row, alpha in start.items()}
        free = [row for row, alpha in start.items() if alpha != C]
        distinct = list({task.sample.points.integers[row]: row for row in free}.values())
        dimension = task.kernel.dimension(len(task.sample.features))
        self.basis = distinct[: None if dimension is None else dimension + 1] or [0]
        self.waiting = sorted(set(free) - set(self.basis))
        self.stalled = False

    def run(self) -> dict[int, Any]:
        while True:
            bias = self._advance()
            if bias is None:
                continue
            entering = self.waiting.pop() if self.waiting else self._violator(bias)
            if entering is None:
                return self.beta
            self.basis.append(entering)

    def _advance(self) -> Any:
        """Take one step. Returns b if the basis is now on the margin, or None if a bound was in the way."""
        limits.check_free_vectors(len(self.basis))
        sums = self.arithmetic.sums(self.beta, self.basis)
        errors = [self.signs[row] - value for row, value in zip(self.basis, sums, strict=True)]
        try:
            *changes, bias = self.arithmetic.step(self.basis, errors)
        except Singular as flat:
            # w stays the same along this line, so follow it, not uphill, to a bound.
            changes, bias = flat.vector[:-1], None
            if sum(self.signs[row] * change for row, change in zip(self.basis, changes, strict=True)) < 0:
                changes = [-change for change in changes]
        pairs = zip(self.basis, changes, strict=True)
        direction = {row: change for row, change in pairs if abs(change) > self.arithmetic.negligible}
        length, blocked, bound = self._first_bound(direction) or (None, None, None)
        if bias is not None and (length is None or length >= 1):
            self._move(direction, 1)
            return bias
        if blocked is None:
            raise Unbounded(direction)
        self._move(direction, length)
        self._set(blocked, bound)
        self.basis.remove(blocked)
        return None

    def _first_bound(self, direction: Mapping[int, Any]) -> tuple[Any, int, Any] | None:
        reached = []
        for row, change in direction.items():
            grows = change * self.signs[row] > 0
            if not grows or self.cap is not None:
                bound = self.cap * self.signs[row] if grows else 0
                reached.append(((bound - self.beta.get(row, 0)) / change, row, bound))
        return min(reached, default=None)

    def _move(self, direction: Mapping[int, Any], length: Any) -> None:
        if direction:
            self.stalled = length <= self.arithmetic.negligible
        for row, change in direction.items():
            self._set(row, self.beta.get(row, 0) + length * change)

    def _set(self, row: int, value: Any) -> None:
        if abs(value) <= self.arithmetic.negligible:
            self.beta.pop(row, None)
        elif self.cap is not None and self.cap - abs(value) <= self.arithmetic.negligible:
            self.beta[row] = self.cap * self.signs[row]
        else:
            self.beta[row] = value

    def _violator(self, bias: Any) -> int | None:
        """The row furthest from its condition. After a step of length 0, the first one: Bland's rule."""
        held, targets = set(self.basis), {1: 1 - bias, -1: -1 - bias}
        violations = {}
        for row, value in enumerate(self.arithmetic.sums(self.beta, range(len(self.signs)))):
            target, must_exceed = targets[self.signs[row]], (self.signs[row] > 0) != (row in self.beta)
            if row not in held and (value < target if must_exceed else value > target):
                violations[row] = abs(value - target)
        rows = [row for row, size in violations.items() if size > self.arithmetic.negligible]
        return None if not rows else rows[0] if self.stalled else max(rows, key=violations.__getitem__)


def _balanced(guess: Mapping[int, Fraction], signs: Sequence[int], C: Fraction | None) -> dict[int, Fraction]:
    """The guess with Σ αy = 0: the heavier class gives way, its free rows first."""
    alphas = dict(guess)
    excess = sum((alpha * signs[row] for row, alpha in alphas.items()), Fraction(0))
    for row in sorted(alphas, key=lambda row: alphas[row] == C):
        if excess * signs[row] > 0:
            cut = min(alphas[row], abs(excess))
            alphas[row] -= cut
            excess -= cut * signs[row]
    return {row: alpha for row, alpha in alphas.items() if alpha}
