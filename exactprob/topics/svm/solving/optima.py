"""Every α that is optimal.

w is unique, so optimal α differ only on rows that lie on the margin, in ways that keep Σ αy φ(x) and Σ αy.
That is a polytope, and the simplex method walks its corners.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, cmp_to_key

from exactprob.core.exact.linear import pivot_on, reduced_echelon
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, normal

ROWS_ORDERED = 60  # with more on the margin, the walk to the first corner takes too long
Alphas = dict[int, Value]  # without the zeros
Goal = Mapping[int, int]  # rows in order of importance: +1 to raise that α, −1 to lower it
Coordinates = Callable[[Sequence[int]], Sequence[Sequence[int]]]


class Optima:
    """`corner` is one optimal α. `coordinates` gives a matrix with a column for each of some rows, whose
    columns are linearly dependent in just the ways that the rows' (φ(x), 1) are."""

    def __init__(
        self,
        corner: Alphas,
        on_margin: Sequence[int],
        signs: Sequence[int],
        C: Fraction | None,
        coordinates: Coordinates,
    ) -> None:
        self.corner, self.on_margin, self.C = corner, list(on_margin), C
        self._tableau: list[list[Fraction]] = []
        self._basis: list[int] = []
        self._columns = sorted(on_margin, key=lambda row: corner.get(row, 0) in (0, C))
        if self._columns and corner.get(self._columns[-1], 0) in (0, C):
            self._tableau, self._basis = reduced_echelon(
                [
                    [entry * signs[row] for entry, row in zip(line, self._columns, strict=True)]
                    for line in coordinates(self._columns)
                ]
            )
        else:
            self._columns = []  # the free rows of a corner are independent

    @property
    def is_ordered(self) -> bool:
        """Whether `shown` is the optimum with as much weight as possible on the first rows."""
        return len(self.on_margin) <= ROWS_ORDERED

    @cached_property
    def shown(self) -> Alphas:
        return self._best(dict.fromkeys(self.on_margin, 1)) if self.is_ordered else self.corner

    @cached_property
    def another(self) -> Alphas | None:
        """An optimum other than `shown`, if there is one."""
        goals = (dict.fromkeys(self.on_margin, way) for way in (-1, 1))
        return next((found for goal in goals for found in self._walk(goal) if found != self.shown), None)

    def range_of(self, row: int) -> tuple[Value, Value]:
        low, high = (self._best({row: way}).get(row, Fraction(0)) for way in (-1, 1))
        return low, high

    def is_support(self, rows: Collection[int]) -> bool:
        """Whether some optimum has α > 0 in just these rows."""
        outside = {row: -1 for row in self.on_margin if row not in rows}
        reached = set(self._best(outside))
        for row in rows:
            if row not in reached and row in self.on_margin:
                reached.update(self._best({**outside, row: 1}))
        return reached == set(rows)

    def _best(self, goal: Goal) -> Alphas:
        *_, last = self._walk(goal)
        return last

    def _walk(self, goal: Goal) -> Iterator[Alphas]:
        """Ever better corners. Taking the first column that will do, in and out, is Bland's rule."""
        tableau, basis, alphas = list(self._tableau), list(self._basis), self.corner
        rank = {row: place for place, row in enumerate(goal)}
        while True:
            yield alphas
            for column, row in enumerate(self._columns):
                if column in basis:
                    continue
                way = -1 if row in alphas else 1
                edge = {
                    held: -way * line[column]
                    for held, line in zip(basis, tableau, strict=True)
                    if line[column]
                }
                edge[column] = Fraction(way)
                changes = {self._columns[held]: change for held, change in edge.items()}
                decisive = min(changes.keys() & rank, key=rank.__getitem__, default=None)
                if decisive is not None and changes[decisive] * goal[decisive] > 0:
                    break
            else:
                return
            alphas, leaving = self._along(alphas, edge)
            if leaving != column:
                pivot_on(tableau, basis.index(leaving), column)
                basis[basis.index(leaving)] = column

    def _along(self, alphas: Alphas, edge: Mapping[int, Fraction]) -> tuple[Alphas, int]:
        """The far end of an edge, and the column that reaches a bound there."""
        old = {column: alphas.get(self._columns[column], Fraction(0)) for column in sorted(edge)}
        bounds = {column: Fraction(0) if edge[column] < 0 else self.C for column in old}
        lengths = {c: normal((bound - old[c]) / edge[c]) for c, bound in bounds.items() if bound is not None}
        by_size = cmp_to_key(compare)
        leaving = min(lengths, key=lambda column: by_size(lengths[column]))
        moved = {self._columns[c]: normal(old[c] + lengths[leaving] * edge[c]) for c in old}
        return {row: alpha for row, alpha in {**alphas, **moved}.items() if alpha != 0}, leaving
