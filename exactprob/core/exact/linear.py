"""Gaussian elimination, for each kind of number that a machine is solved in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any


class Singular(Exception):
    """The matrix sends `vector` to 0."""

    def __init__(self, vector: list[Any]) -> None:
        self.vector = vector


def bordered(matrix: Sequence[Sequence[Any]], one: Any) -> list[list[Any]]:
    """The matrix with a last column for b and a last row for Σ αy."""
    return [*([*row, one] for row in matrix), [*[one] * len(matrix), one - one]]


def solve_integers(augmented: list[list[int]]) -> tuple[list[list[int]], int]:
    """Bareiss's method. For each right side the solution's numerators, and their one denominator."""
    rows, size, previous = list(augmented), len(augmented), 1
    for step in range(size):
        found = next((index for index in range(step, size) if rows[index][step]), None)
        if found is None:
            known = [Fraction(-top, previous) for top in _numerators(rows[:step], step, previous)]
            raise Singular([*known, Fraction(1), *[Fraction(0)] * (size - step - 1)])
        rows[step], rows[found] = rows[found], rows[step]
        pivot, tail = rows[step][step], rows[step][step + 1 :]
        for index in range(step + 1, size):
            factor, pairs = rows[index][step], zip(rows[index][step + 1 :], tail, strict=True)
            rows[index] = [0] * (step + 1) + [
                (pivot * own - factor * other) // previous for own, other in pairs
            ]
        previous = pivot
    return [_numerators(rows, column, previous) for column in range(size, len(rows[0]))], previous


def _numerators(rows: list[list[int]], column: int, determinant: int) -> list[int]:
    found = [0] * len(rows)
    for index, row in reversed(list(enumerate(rows))):
        rest = sum(row[later] * found[later] for later in range(index + 1, len(rows)))
        found[index] = (determinant * row[column] - rest) // row[index]
    return found


def solve_pivoted(augmented: list[list[Any]], size_of: Callable[[Any], Any], negligible: Any) -> list[Any]:
    """For decimals and intervals, with one right side. A pivot's size must be more than `negligible`."""
    rows, size = list(augmented), len(augmented)
    for step in range(size):
        sizes = [size_of(row[step]) for row in rows[step:]]
        if max(sizes) <= negligible:
            raise Singular([*(-value for value in _back(rows[:step], step)), 1, *[0] * (size - step - 1)])
        found = step + sizes.index(max(sizes))
        rows[step], rows[found] = rows[found], rows[step]
        pivot, tail = rows[step][step], rows[step][step + 1 :]
        for index in range(step + 1, size):
            factor, pairs = rows[index][step] / pivot, zip(rows[index][step + 1 :], tail, strict=True)
            rows[index] = [0] * (step + 1) + [own - factor * other for own, other in pairs]
    return _back(rows, size)


def _back(rows: list[list[Any]], column: int) -> list[Any]:
    found: list[Any] = [0] * len(rows)
    for index, row in reversed(list(enumerate(rows))):
        rest = sum(row[later] * found[later] for later in range(index + 1, len(rows)))
        found[index] = (row[column] - rest) / row[index]
    return found


def pivot_on(rows: list[list[Fraction]], index: int, column: int) -> None:
    """Make the column a unit vector with its 1 in that row."""
    lead = rows[index][column]
    rows[index] = [entry / lead for entry in rows[index]]
    for other, row in enumerate(rows):
        if other != index and (factor := row[column]):
            rows[other] = [
                own - factor * entry if entry else own for own, entry in zip(row, rows[index], strict=True)
            ]
