"""The exact simplex method, for unknowns that cannot be negative under equations of the form row = 0."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.errors import InputError
from exactprob.core.exact.linear import Elimination, Row, Scalar
from exactprob.topics.given.coefficients import Sign, sign_of_fraction

MOST_OPERATIONS = 500_000
_UNIT, _OBJECTIVE = -1, -2  # two more unknowns: the denominator of a ratio, and its numerator


class TooLarge(InputError):
    """The work is past a limit."""


class _Budget:
    def __init__(self) -> None:
        self._left = MOST_OPERATIONS

    def spend(self, operations: int) -> None:
        self._left -= operations
        if self._left < 0:
            raise TooLarge(
                f"solving these facts takes over {MOST_OPERATIONS:,} exact operations, which is the limit. "
                "Use fewer events or symbols, or a [network] section."
            )


class Simplex(Elimination):
    """The solved equations are its tableau."""

    def __init__(self, one: Scalar = Fraction(1)) -> None:
        super().__init__(one, _Budget().spend)

    def copy(self) -> Simplex:
        twin = Simplex(self.one)
        twin.solved = {unknown: dict(row) for unknown, row in self.solved.items()}
        twin.users.update({unknown: set(users) for unknown, users in self.users.items()})
        return twin

    @property
    def zeros(self) -> list[int]:
        return [unknown for unknown, row in self.solved.items() if not row]

    def settle(self, sign: Sign = sign_of_fraction) -> list[Row]:
        """Solve for every unknown that the signs force to 0, and return why, in order.

        Each reason is a sum of positive multiples of unknowns, which is 0. After this the equations say all
        there is to know, and `inner_point` is positive in every other unknown.
        """
        reasons: list[Row] = []
        while True:
            sums = self._with_free_ones()
            self.spend(sum(map(len, self.solved.values())) // 2)
            if all(sign(total) > 0 for total in sums.values()):
                return reasons
            stuck = [unknown for unknown in sums if all(sign(f) < 0 for f in self.solved[unknown].values())]
            reasons += ({u: self.one, **{free: -f for free, f in self.solved[u].items()}} for u in stuck)
            for free in {free for unknown in stuck for free in self.solved[unknown]}:
                self.solve_for(free, {free: self.one})
            if not stuck:  # Bland's rule, towards a point at which every unknown is at least 1
                self._raise(min(u for u, total in sums.items() if sign(total - self.one) < 0), sign)

    def inner_point(self, count: int) -> Row:
        """The first `count` unknowns where each free one is 1."""
        sums = self._with_free_ones()
        return {u: sums.get(u, self.one) for u in range(count) if u in sums or u not in self.solved}

    def highest(self, top: Row, bottom: Row) -> tuple[Fraction, Row, Row]:
        """The maximum of top / bottom, which must be bounded, a corner that reaches it, and the slack.

        The slack is the dual solution: it equals maximum × bottom − top, and has no negative coefficient.
        """
        tableau = self.copy()
        scale = tableau.reduce(bottom)
        tableau.solve_for(max(scale, key=scale.__getitem__), {**scale, _UNIT: -self.one})
        while negative := [unknown for unknown, row in tableau.solved.items() if row.get(_UNIT, 0) < 0]:
            tableau._raise(min(negative), sign_of_fraction)
        tableau.solve_for(_OBJECTIVE, {**tableau.reduce(top), _OBJECTIVE: -self.one})
        objective = tableau.solved[_OBJECTIVE]
        tableau._climb(objective)
        corner = {u: row[_UNIT] for u, row in tableau.solved.items() if u >= 0 and _UNIT in row}
        slack = {free: -gain for free, gain in objective.items() if free >= 0}
        return objective.get(_UNIT, Fraction(0)), corner, slack

    def _climb(self, objective: Row) -> None:
        """Go from corner to corner until no free unknown raises the objective."""
        is_stalled = False
        while gains := [free for free, gain in objective.items() if gain > 0 and free >= 0]:
            # The steepest edge is quick, and the lowest index cannot cycle.
            entering = min(gains) if is_stalled else max(gains, key=objective.__getitem__)
            room, leaving = min(
                (row.get(_UNIT, 0) / -row[entering], unknown)
                for unknown in self.users[entering]
                if (row := self.solved[unknown])[entering] < 0
            )
            is_stalled = room == 0
            self.exchange(leaving, entering)

    def _with_free_ones(self) -> Row:
        zero = self.one - self.one
        return {unknown: sum(row.values(), zero) for unknown, row in self.solved.items() if row}

    def _raise(self, unknown: int, sign: Sign) -> None:
        helpful = (free for free, factor in self.solved[unknown].items() if free >= 0 and sign(factor) > 0)
        self.exchange(unknown, min(helpful))
