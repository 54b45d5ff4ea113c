"""The number of an event's outcomes, with or without regard to order."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.events import Prob, both, variables_in
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.topics.draws.arguments.argument import Case
from exactprob.topics.draws.arguments.cases import Counts, Kind, every_case, kinds_in
from exactprob.topics.draws.arguments.symmetry import as_aggregates
from exactprob.topics.draws.engine.compiled import names_a_draw
from exactprob.topics.draws.world import DrawWorld

MOST_CASES = 20_000
_MOST_KINDS = 200


@dataclass(frozen=True)
class Ways(World):
    """The draws as a World in which |A| is what the question counts."""

    draws: DrawWorld
    is_ordered: bool

    @property
    def has_repeats(self) -> bool:
        """Whether these are selections with repetition, which are not equally likely."""
        return not self.is_ordered and self.draws.replace and self.draws.times > 1

    def probability(self, event: Expr) -> Value:
        return self.draws.probability(event)

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, Ask) and node.name in ("selections", "arrangements"):
            return Ways(self.draws, node.name == "arrangements").size(both(*node.args))
        return super().leaf(node)

    def size(self, event: Expr) -> Fraction:
        draws = self.draws
        if self.is_ordered:
            return draws.size(event)
        event = self.without_order(event)
        if not self.has_repeats:
            return draws.size(event) / math.factorial(draws.times)
        if not variables_in(event):
            return draws.probability(event) * math.comb(draws.urn.total + draws.times - 1, draws.times)
        kinds, cases = self.cases(event)
        return Fraction(sum(_with_repeats(kinds, counts) for counts, occurs in cases if occurs))

    def without_order(self, event: Expr) -> Expr:
        """The event in terms of counts, sums and the like. Refuses one that needs an order."""
        if not names_a_draw(event):
            return event
        if names_a_draw(same := as_aggregates(self.draws, event)):
            raise InputError(
                "a selection has no first or second draw. Use count(…) in the event, or ask for arrangements."
            )
        return same

    def cases(self, event: Expr) -> tuple[list[Kind], list[tuple[Counts, bool]]]:
        """For selections with repetition: how many of each kind there may be, and whether the event occurs."""
        case = Case(self.draws, Prob(event))
        kinds = kinds_in(case)
        if (
            not kinds
            or len(kinds) > _MOST_KINDS
            or math.comb(len(kinds) + case.times - 1, case.times) > MOST_CASES
        ):
            raise InputError(
                f"selections with replacement are counted for up to {MOST_CASES:,} cases and {_MOST_KINDS} "
                "kinds of item, and sum or compare one attribute. Use fewer draws or values."
            )
        return kinds, list(every_case(case, kinds))


def _with_repeats(kinds: list[Kind], counts: Counts) -> int:
    return math.prod(math.comb(kind.weight + k - 1, k) for kind, k in zip(kinds, counts, strict=True))
