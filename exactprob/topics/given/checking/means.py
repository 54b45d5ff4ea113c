"""Facts and open queries as means of random variables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.laws import probabilities_in
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.evaluate import evaluate, no_model
from exactprob.core.expr.events import both
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.outcomes import as_quantity
from exactprob.topics.given.checking.outcomes import Event, Outcomes, cut


@dataclass(frozen=True)
class Mean:
    """The mean, under a condition, of what takes these values on these pieces of the condition."""

    values: tuple[tuple[Value, Event], ...]
    condition: Event

    @staticmethod
    def of(outcomes: Outcomes, expr: Expr) -> Mean:
        """An expectation, or a sum of multiples of probabilities, which is read in one outcome at a time."""
        if isinstance(expr, Ask):
            (term,), condition = expr.args, outcomes.where(both(*expr.given))
            levels = outcomes.levels(term).items()
            return Mean(tuple((as_quantity(term, taken), at & condition) for taken, at in levels), condition)
        terms = probabilities_in(expr)
        condition = outcomes.where(terms[0].given)
        events: dict[Expr, Event] = {term: outcomes.where(term.event) for term in terms}
        pieces = [condition]
        for event in events.values():
            pieces = cut(pieces, (event, condition - event))
        values = ((evaluate(expr, partial(_in_piece, events, piece)), piece) for piece in pieces)
        return Mean(tuple(values), condition)

    @property
    def is_rational(self) -> bool:
        return all(isinstance(value, Fraction) for value, _ in self.values)

    def changed(self, change: Callable[[Value], Value]) -> Mean:
        return Mean(tuple((change(value), piece) for value, piece in self.values), self.condition)

    def minus(self, constant: Value) -> Mean:
        return self.changed(lambda value: normal(value - constant))


def _in_piece(events: dict[Expr, Event], piece: Event, node: Expr) -> Value:
    return Fraction(piece <= events[node]) if node in events else no_model(node)
