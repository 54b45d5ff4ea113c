"""The one exact linear algebra.

Dense systems: `solve`, `null_space` and `reduced_echelon` rest on one elimination in whole numbers, and
`solve_pivoted` is for decimals and intervals.

Sparse equations that arrive one at a time: `Elimination` keeps them solved, and `Span` says how a row
follows from them.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from heapq import heapify, heappop, heappush
from operator import mul
from typing import Any, TypeAlias

# A coefficient of a sparse row. An element of one of sympy's fields will do too, but has no type to name.
Scalar: TypeAlias = Fraction
Row: TypeAlias = dict[int, Scalar]  # coefficients by unknown, without zeros
Spend: TypeAlias = Callable[[int], None]  # is told of work, in operations on fractions, and may raise


class Singular(Exception):
    """The matrix sends `vector` to 0."""

    def __init__(self, vector: list[Any]) -> None:
        self.vector = vector


def solve(matrix: Sequence[Sequence[Fraction]], right: Sequence[Fraction]) -> list[Fraction]:
    """The x with matrix · x = right, for a square matrix. Raises Singular unless there is exactly one."""
    if not matrix:
        return []
    scales = _column_scales(matrix)
    augmented = [
        _whole_numbers([*map(mul, row, scales), entry]) for row, entry in zip(matrix, right, strict=True)
    ]
    try:
        (numerators,), denominator = solve_integers(augmented)
    except Singular:
        raise Singular(null_space(matrix)[0]) from None
    return [Fraction(top * scale, denominator) for top, scale in zip(numerators, scales, strict=True)]


def solve_values(matrix: Sequence[Sequence[Any]], right: Sequence[Any]) -> list[Any]:
    """Like `solve`, where entries may be formulas in symbols. The solution holds wherever it has a value."""
    if all(isinstance(entry, Fraction) for row in (*matrix, right) for entry in row):
        return solve(matrix, right)
    import sympy

    entries = [entry for row, last in zip(matrix, right, strict=True) for entry in (*row, -last)]
    field, lifted = sympy.sfield(list(map(sympy.sympify, entries)))
    size, equations = len(matrix), Elimination(field.one)
    for start in range(0, len(lifted), size + 1):
        row = equations.reduce(
            {k: entry for k, entry in enumerate(lifted[start : start + size + 1]) if entry}
        )
        if min(row, default=size) == size:
            raise Singular([])
        equations.solve_for(min(row), row)
    return [field.to_domain().to_sympy(equations.solved[k].get(size, field.zero)) for k in range(size)]


def null_space(matrix: Sequence[Sequence[Fraction]]) -> list[list[Fraction]]:
    """A basis of the x with matrix · x = 0. Each has a 1 in one free column, and 0 in the other free ones."""
    width, scales = len(matrix[0]), _column_scales(matrix)
    rows, pivots, determinant = _echelon(
        [_whole_numbers(list(map(mul, row, scales))) for row in matrix], width
    )
    basis = []
    for free in (column for column in range(width) if column not in pivots):
        vector = _null_vector(rows, pivots, determinant, free, width)
        basis.append([entry * scale / scales[free] for entry, scale in zip(vector, scales, strict=True)])
    return basis


def reduced_echelon(matrix: Sequence[Sequence[int]]) -> tuple[list[list[Fraction]], list[int]]:
    """The reduced row echelon form without its zero rows, and the column of each row's leading 1."""
    width = len(matrix[0])
    rows, pivots, determinant = _echelon(list(map(list, matrix)), width)
    columns = [_numerators(rows, pivots, column, determinant) for column in range(width)]
    return [[Fraction(top, determinant) for top in row] for row in zip(*columns, strict=True)], pivots


def solve_integers(augmented: list[list[int]]) -> tuple[list[list[int]], int]:
    """Solve a square system. For each right side the solution's numerators, and their one denominator."""
    size = len(augmented)
    rows, pivots, determinant = _echelon(augmented, size)
    if len(pivots) < size:
        free = next(column for column in range(size) if column not in pivots)
        raise Singular(_null_vector(rows, pivots, determinant, free, size))
    sides = range(size, len(rows[0]))
    return [_numerators(rows, pivots, column, determinant) for column in sides], determinant


def _column_scales(matrix: Sequence[Sequence[Fraction]]) -> list[int]:
    """Each column's common denominator, or 1s if the rows' are smaller. A transposed chain needs the former."""
    of_rows, of_columns = (
        [math.lcm(*(entry.denominator for entry in line)) for line in lines]
        for lines in (matrix, zip(*matrix, strict=True))
    )
    return of_columns if math.prod(of_columns) < math.prod(of_rows) else [1] * len(of_columns)


def _whole_numbers(row: Sequence[Fraction]) -> list[int]:
    scale = math.lcm(*(entry.denominator for entry in row))
    return [entry.numerator * (scale // entry.denominator) for entry in row]


def _echelon(matrix: list[list[int]], width: int) -> tuple[list[list[int]], list[int], int]:
    """Bareiss's method on the first `width` columns: the rows, their pivot columns, and the last pivot."""
    rows, pivots, previous = list(matrix), list[int](), 1
    for column in range(width):
        step = len(pivots)
        found = next((index for index in range(step, len(rows)) if rows[index][column]), None)
        if found is None:
            continue
        rows[step], rows[found] = rows[found], rows[step]
        pivot, tail = rows[step][column], rows[step][column + 1 :]
        for index in range(step + 1, len(rows)):
            factor, pairs = rows[index][column], zip(rows[index][column + 1 :], tail, strict=True)
            rows[index] = [0] * (column + 1) + [
                (pivot * own - factor * other) // previous for own, other in pairs
            ]
        pivots.append(column)
        previous = pivot
    return rows, pivots, previous


def _numerators(rows: list[list[int]], pivots: list[int], column: int, determinant: int) -> list[int]:
    """The multiples of the pivot columns that make up this column, times the determinant."""
    found = [0] * len(pivots)
    for index in reversed(range(len(pivots))):
        row = rows[index]
        rest = sum(row[pivots[later]] * found[later] for later in range(index + 1, len(pivots)))
        found[index] = (determinant * row[column] - rest) // row[pivots[index]]
    return found


def _null_vector(
    rows: list[list[int]], pivots: list[int], determinant: int, free: int, width: int
) -> list[Fraction]:
    vector = [Fraction(0)] * width
    vector[free] = Fraction(1)
    for pivot, top in zip(pivots, _numerators(rows, pivots, free, determinant), strict=True):
        vector[pivot] = Fraction(-top, determinant)
    return vector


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


def combined(*terms: tuple[Scalar | int, Row]) -> Row:
    """The sum of sparse rows, each times a factor."""
    found: Row = {}
    for factor, row in terms:
        for unknown, coefficient in row.items():
            share = factor * coefficient
            found[unknown] = found[unknown] + share if unknown in found else share
    return {unknown: coefficient for unknown, coefficient in found.items() if coefficient}


def _cost(coefficient: Any) -> int:
    """About how many operations on fractions one on this coefficient costs."""
    if isinstance(coefficient, Fraction):
        return 1
    if not hasattr(coefficient, "numer") or (coefficient.numer.is_ground and coefficient.denom.is_ground):
        return 10
    return 20 * (len(coefficient.numer) + len(coefficient.denom))


def _plainest_unknown(row: Row) -> int:
    return min(row, key=lambda unknown: (_cost(row[unknown]), unknown))


def _free_of_charge(operations: int) -> None:
    """The `Spend` of work that has no limit."""


class Elimination:
    """Equations row = 0, kept solved: `solved` gives some unknowns in terms of the others, which are free.

    `one` is the 1 of the coefficients' field. With symbols, the solution holds where no `divisors` is 0.
    """

    def __init__(self, one: Scalar = Fraction(1), spend: Spend = _free_of_charge) -> None:
        self.one, self.spend = one, spend
        self.solved: dict[int, Row] = {}
        self.divisors: list[Scalar] = []
        self.users: defaultdict[int, set[int]] = defaultdict(set)  # the solved unknowns that name a free one

    def reduce(self, row: Row) -> Row:
        """The same combination in free unknowns."""
        free = {unknown: factor for unknown, factor in row.items() if unknown not in self.solved}
        others = ((factor, self.solved[unknown]) for unknown, factor in row.items() if unknown not in free)
        return combined((self.one, free), *others)

    def require(self, row: Row) -> None:
        """Add the equation row = 0."""
        self.spend(len(row) * _cost(self.one))
        if reduced := self.reduce(row):
            self.solve_for(_plainest_unknown(reduced), reduced)

    def solve_for(self, pivot: int, row: Row) -> None:
        """Add an equation in free unknowns, solved for that one."""
        divisor = -row[pivot]
        if not isinstance(divisor, Fraction):
            self.divisors.append(divisor)
        solution = {free: factor / divisor for free, factor in row.items() if free != pivot}
        cost = sum(map(_cost, solution.values())) + 1
        for user in self.users.pop(pivot, ()):
            target = self.solved[user]
            share = target.pop(pivot)
            self.spend(cost * _cost(share) // _cost(self.one))
            for free, factor in solution.items():
                target[free] = target[free] + share * factor if free in target else share * factor
                if target[free]:
                    self.users[free].add(user)
                else:
                    del target[free]
                    self.users[free].discard(user)
        self.solved[pivot] = solution
        for free in solution:
            self.users[free].add(pivot)

    def exchange(self, leaving: int, entering: int) -> None:
        """Set a solved unknown free, and solve its equation for one that was."""
        row = self.solved.pop(leaving)
        for free in row:
            self.users[free].discard(leaving)
        self.solve_for(entering, {**row, leaving: -self.one})


class Span:
    """Sparse `rows`, and the way to write another row as a sum of multiples of them: an LU decomposition."""

    def __init__(self, rows: Iterable[Row] = (), spend: Spend = _free_of_charge) -> None:
        self.rows: list[Row] = []
        self._spend = spend
        self._pivots: dict[int, int] = {}  # for an unknown, the number of the row that eliminates it
        self._upper: dict[int, Row] = {}  # what is left of each row that does not follow from earlier ones
        self._lower: dict[int, Row] = {}  # the multiples of earlier remainders that were taken off it
        for row in rows:
            self.add(row)

    @property
    def pivots(self) -> Mapping[int, int]:
        """Keyed by the unknowns that the equations row = 0 are solved for."""
        return self._pivots

    @property
    def divisors(self) -> list[Scalar]:
        """With symbols, all answers hold where none of these is 0."""
        return [self._upper[number][pivot] for pivot, number in self._pivots.items()]

    def add(self, row: Row) -> None:
        rest, taken = self._divided(row)
        if rest:
            number = self._pivots[_plainest_unknown(rest)] = len(self.rows)
            self._upper[number], self._lower[number] = rest, taken
        self.rows.append(row)

    def remainder(self, row: Row) -> Row:
        """What is left in unknowns that are no `pivots`. It is empty if the row follows from `rows`."""
        return self._divided(row)[0]

    def multipliers(self, row: Row) -> Row | None:
        """For the number of each of `rows`, its multiple in a sum that gives this row, if there is one."""
        rest, shares = self._divided(row)
        if rest:
            return None
        for number in reversed(self._lower):
            if share := shares.get(number):
                self._spend(len(self._lower[number]) * _cost(share))
                _take_off(shares, share, self._lower[number])
        return shares

    def solution(self, free: Row) -> Row:
        """The solution of the equations row = 0 with these values of the unknowns that are no `pivots`."""
        values = dict(free)
        for pivot, number in reversed(self._pivots.items()):
            row = self._upper[number]
            self._spend(len(row) * _cost(row[pivot]))
            terms = [factor * values[unknown] for unknown, factor in row.items() if unknown in values]
            if terms and (rest := sum(terms[1:], terms[0])):
                values[pivot] = -rest / row[pivot]
        return values

    def _divided(self, row: Row) -> tuple[Row, Row]:
        """The remainder, and the multiple of each earlier remainder that was taken off."""
        rest, taken = dict(row), dict[int, Scalar]()
        waiting = [(self._pivots[unknown], unknown) for unknown in rest if unknown in self._pivots]
        heapify(waiting)
        while waiting:
            number, pivot = heappop(waiting)
            if pivot not in rest:
                continue
            other = self._upper[number]
            share = taken[number] = rest[pivot] / other[pivot]
            self._spend(len(other) * _cost(share))
            for unknown in other:
                if unknown not in rest and unknown in self._pivots:
                    heappush(waiting, (self._pivots[unknown], unknown))
            _take_off(rest, share, other)
        return rest, taken


def _take_off(target: Row, share: Scalar, row: Row) -> None:
    for unknown, factor in row.items():
        if left := (target[unknown] - share * factor if unknown in target else -share * factor):
            target[unknown] = left
        else:
            del target[unknown]
