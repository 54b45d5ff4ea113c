"""The draws as a World: every probability is counted by the engine, never taken from a formula."""

from __future__ import annotations

import math
from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.events import Aggregate, both, variables_in
from exactprob.core.expr.nodes import Add, Div, Expr, Mul, Neg, Num, Pow
from exactprob.core.expr.outcomes import Taken
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.engine.ordered import Count
from exactprob.topics.draws.engine.permutations import Matches, reduced_to_order
from exactprob.topics.draws.engine.plan import at_draw
from exactprob.topics.draws.game import Game
from exactprob.topics.draws.urn import Urn, exact
from exactprob.topics.shared.topic import Topic

_HIGHEST_DEGREE = 4


class DrawWorld(World):
    """Gives derivations and the marker their values, and remembers each count."""

    def __init__(self, urn: Urn, times: int, replace: bool) -> None:
        self.urn, self.times, self.replace = urn, times, replace
        self.game = Game(urn, times, replace)
        self._known: dict[Expr, Fraction] = {}
        self._distributions: dict[tuple[Expr, Expr | None], dict[Taken, Value]] = {}

    def draws_in(self, *nodes: Expr | None) -> tuple[int, ...]:
        """The draws that the nodes speak of, from 1."""
        if aggregates_in(*nodes):
            return tuple(range(1, self.times + 1))
        return tuple(sorted({var.index or 1 for var in variables_in(*nodes)}))

    def weight(self, event: Expr) -> int:
        """The weight of the items that meet an event on one draw."""
        return self.urn.weight(at_draw(event, None))

    def overlap(self, one: Expr, other: Expr) -> int:
        return self.weight(both(one, other))

    def joint(self, event: Expr, given: Expr | None) -> Expr:
        """That both occur, without a part that the other implies."""
        together = both(event, given)
        simpler = (part for part in (event, given) if part is not None)
        return next(
            (part for part in simpler if self.probability(part) == self.probability(together)), together
        )

    def sequences(self, draws: int) -> int:
        return int(self.urn.total**draws) if self.replace else math.perm(self.urn.total, draws)

    def size(self, event: Expr) -> Fraction:
        return self.probability(event) * self.sequences(self.times)

    def probability(self, event: Expr) -> Fraction:
        if event not in self._known:
            self._known[event] = self._counted(event)
        return self._known[event]

    def _counted(self, event: Expr) -> Fraction:
        if not self.replace and (matches := Matches.of(self.urn, event)):
            return matches.chance(self.urn.total)
        urn = self.urn if self.replace else reduced_to_order(self.urn, event)
        count = Count(urn, self.times, self.replace, event, None)
        return Fraction(sum(count.found.values()), count.whole)

    def chances(self, term: Expr, event: Expr, steps: int) -> dict[Taken, Fraction]:
        """P(term = value, event) for each value that can occur, if it takes no more `steps`."""
        count = Count(self.urn, self.times, self.replace, event, term, steps)
        return _shares(count, count.whole)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        if (term, given) not in self._distributions:
            count = Count(self.urn, self.times, self.replace, both(given), term)
            if not count.found:
                raise ZeroDivisionError
            self._distributions[term, given] = {**_shares(count, sum(count.found.values()))}
        return self._distributions[term, given]

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        degree = _degree(term)
        if (
            given is not None
            or degree is None
            or not degree * order < min(self.times - 1, _HIGHEST_DEGREE + 1)
        ):
            return super().moment(term, given, order)
        # A moment of sums and counts is a polynomial in the number of draws, so a few draws fix it.
        few = range(1, degree * order + 2)
        terms = (
            DrawWorld(self.urn, times, self.replace).moment(term, None, order)
            * math.prod(Fraction(self.times - other, times - other) for other in few if other != times)
            for times in few
        )
        return normal(sum(terms, Fraction(0)))


class DrawTopic(Topic):
    """A topic whose World is one of draws: all that the derivations of its queries need to know of it."""

    world: DrawWorld


def _shares(count: Count, whole: int) -> dict[Taken, Fraction]:
    shares: dict[Taken, Fraction] = {}
    for found, ways in count.found.items():
        value = found if isinstance(found, str) else exact(found)
        shares[value] = shares.get(value, 0) + Fraction(ways, whole)
    return shares


def _degree(term: Expr) -> int | None:
    """The term's degree as a polynomial in sums and counts over all draws, if it is one."""
    match term:
        case Aggregate(name):
            return 1 if name in ("sum", "count") and not names_a_draw(term) else None
        case _ if not variables_in(term) and not aggregates_in(term):
            return 0
        case Add(members) | Mul(members):
            degrees = [degree for degree in map(_degree, members) if degree is not None]
            if len(degrees) == len(members):
                return max(degrees) if isinstance(term, Add) else sum(degrees)
        case Neg(inner):
            return _degree(inner)
        case Div(top, bottom) if _degree(bottom) == 0:
            return _degree(top)
        case Pow(base, Num(power)) if power.denominator == 1 and power >= 0:
            degree = _degree(base)
            return None if degree is None else degree * int(power)
    return None
