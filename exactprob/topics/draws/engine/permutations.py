"""Two kinds of event on draws that are not put back, where remembering every item drawn would cost too much."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import And, Not, Or, Var, negated, unnamed, variables_in
from exactprob.core.expr.nodes import Expr, Relation
from exactprob.topics.draws.engine.plan import at_draw, is_label_comparison, only_draw
from exactprob.topics.draws.urn import Urn


class Matches(NamedTuple):
    """The matching problem: each of so many `draws` has its own target, and one hits it, or none does."""

    draws: int
    is_hit: bool

    @staticmethod
    def of(urn: Urn, event: Expr) -> Matches | None:
        event = unnamed(event)
        inner = unnamed(event.event) if isinstance(event, Not) else event
        if not isinstance(inner, And | Or) or len(inner.parts) < 2:
            return None
        hits = list(inner.parts if isinstance(inner, Or) else map(negated, inner.parts))
        draws, targets = {only_draw(hit) for hit in hits}, tuple(at_draw(hit, None) for hit in hits)
        if None in draws or len(draws) < len(hits) or any(urn.weight(target) != 1 for target in targets):
            return None
        if len({urn.column(target).index(True) for target in targets}) < len(hits):
            return None
        return Matches(len(hits), isinstance(inner, Or) != isinstance(event, Not))

    def chance(self, total: int) -> Fraction:
        """The probability. Those that miss k targets are those that miss k − 1, less those that also hit the last."""
        misses = [math.perm(total - self.draws + free, free) for free in range(self.draws + 1)]
        whole = misses[-1]
        while len(misses) > 1:
            misses = [more - fewer for fewer, more in pairwise(misses)]
        return Fraction(whole - misses[0] if self.is_hit else misses[0], whole)


def reduced_to_order(urn: Urn, event: Expr) -> Urn:
    """If the event only compares draws with each other, and no two items tie, as many items as draws will do."""
    named, compared = variables_in(event), list(atoms(event))
    if len({var.name for var in named}) != 1 or not all(
        isinstance(atom, Relation) and all(isinstance(term, Var) for term in atom.terms) for atom in compared
    ):
        return urn
    feature = named[0].name if all(map(is_label_comparison, compared)) else at_draw(named[0], None)
    if len(urn.split(feature)) < urn.total:
        return urn
    return Urn(urn.kind, urn.variables, urn.items[: len(named)], (1,) * len(named), is_counted=True)
