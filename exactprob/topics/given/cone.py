"""Unknowns that cannot be negative, under homogeneous linear equations: exact elimination and simplex."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction
from typing import Any

from exactprob.core.errors import InputError

MOST_OPERATIONS = 500_000

# Coefficients by unknown, without zeros. They are Fractions, algebraic numbers or rational functions.
Row = dict[int, Any]
_UNIT, _OBJECTIVE = -1, -2


class TooLarge(InputError):
    """The work is past MOST_OPERATIONS."""


def combined(*terms: tuple[Any, Row]) -> Row:
    """The sum of rows, each times a factor."""
    found: Row = {}
    for factor, row in terms:
        for unknown, coefficient in row.items():
            share = factor * coefficient
            found[unknown] = found[unknown] + share if unknown in found else share
    return {unknown: coefficient for unknown, coefficient in found.items() if coefficient}


def _weight(coefficient: Any) -> int:
    """About how many operations on fractions one on this coefficient costs."""
    if isinstance(coefficient, Fraction):
        return 1
    if not hasattr(coefficient, "numer") or coefficient.numer.is_ground and coefficient.denom.is_ground:
        return 10
    return 20 * (len(coefficient.numer) + len(coefficient.denom))


class Cone:
    """`solved` gives some unknowns as combinations of the others, which are free."""

    def __init__(self, one: Any = Fraction(1)) -> None:
        self.one = one
        self.solved: dict[int, Row] = {}
        self.divisors: list[Any] = []  # the solution holds for all values of the symbols that zero none
        self._users: defaultdict[int, set[int]] = defaultdict(set)
        self._operations = 0

    def copy(self) -> Cone:
        twin = Cone(self.one)
        twin.solved = {unknown: dict(row) for unknown, row in self.solved.items()}
        twin._users.update({unknown: set(users) for unknown, users in self._users.items()})
        return twin

    def reduce(self, row: Row) -> Row:
        """The same combination in free unknowns."""
        free = {unknown: factor for unknown, factor in row.items() if unknown not in self.solved}
        others = ((factor, self.solved[unknown]) for unknown, factor in row.items() if unknown not in free)
        return combined((self.one, free), *others)

    def require(self, row: Row) -> None:
        """Add the equation row = 0."""
        self._spend(len(row) * _weight(self.one))
        if reduced := self.reduce(row):
            self._solve(min(reduced, key=lambda unknown: (_weight(reduced[unknown]), unknown)), reduced)

    @property
    def zeros(self) -> list[int]:
        return [unknown for unknown, row in self.solved.items() if not row]

    def settle(self) -> None:
        """Solve for every unknown that the signs force to 0. After this, the equations say all there is to
        know, and setting each free unknown to 1 makes every other unknown positive."""
        while True:
            sums = {unknown: sum(row.values()) for unknown, row in self.solved.items() if row}
            self._spend(sum(map(len, self.solved.values())) // 2)
            if all(total > 0 for total in sums.values()):
                return
            forced = {free for row in self.solved.values() if row and max(row.values()) < 0 for free in row}
            for free in forced:
                self._solve(free, {free: self.one})
            if not forced:  # Bland's rule, towards a point at which every unknown is at least 1
                self._raise(min(unknown for unknown, total in sums.items() if total < 1))

    def inner_point(self, count: int) -> Row:
        return {u: sum(self.solved[u].values()) if u in self.solved else self.one for u in range(count)}

    def highest(self, top: Row, bottom: Row) -> tuple[Fraction, Row]:
        """The maximum of top / bottom, which must be bounded, and a corner that reaches it."""
        cone = self.copy()
        scale = cone.reduce(bottom)
        cone._solve(max(scale, key=scale.__getitem__), {**scale, _UNIT: -self.one})
        while negative := [unknown for unknown, row in cone.solved.items() if row.get(_UNIT, 0) < 0]:
            cone._raise(min(negative))
        cone._solve(_OBJECTIVE, {**cone.reduce(top), _OBJECTIVE: -self.one})
        objective, stalled = cone.solved[_OBJECTIVE], False
        while gains := [free for free, gain in objective.items() if gain > 0 and free >= 0]:
            # The steepest edge is quick, and the lowest index cannot cycle.
            entering = min(gains) if stalled else max(gains, key=objective.__getitem__)
            room, leaving = min(
                (row.get(_UNIT, 0) / -row[entering], unknown)
                for unknown in cone._users[entering]
                if (row := cone.solved[unknown])[entering] < 0
            )
            stalled = room == 0
            cone._exchange(leaving, entering)
        corner = {u: row[_UNIT] for u, row in cone.solved.items() if u >= 0 and _UNIT in row}
        return objective.get(_UNIT, Fraction(0)), corner

    def _raise(self, unknown: int) -> None:
        self._exchange(unknown, min(f for f, factor in self.solved[unknown].items() if factor > 0 and f >= 0))

    def _exchange(self, leaving: int, entering: int) -> None:
        row = self.solved.pop(leaving)
        for free in row:
            self._users[free].discard(leaving)
        self._solve(entering, {**row, leaving: -self.one})

    def _solve(self, pivot: int, row: Row) -> None:
        divisor = -row[pivot]
        if not isinstance(divisor, Fraction):
            self.divisors.append(divisor)
        solution = {free: factor / divisor for free, factor in row.items() if free != pivot}
        cost = sum(map(_weight, solution.values())) + 1
        for user in self._users.pop(pivot, ()):
            target = self.solved[user]
            share = target.pop(pivot)
            self._spend(cost * _weight(share) // _weight(self.one))
            for free, factor in solution.items():
                target[free] = target[free] + share * factor if free in target else share * factor
                if target[free]:
                    self._users[free].add(user)
                else:
                    del target[free]
                    self._users[free].discard(user)
        self.solved[pivot] = solution
        for free in solution:
            self._users[free].add(pivot)

    def _spend(self, operations: int) -> None:
        self._operations += operations
        if self._operations > MOST_OPERATIONS:
            raise TooLarge(
                f"solving these facts takes over {MOST_OPERATIONS:,} exact operations, which is the limit. "
                "Use fewer events or symbols, or a [network] section."
            )
