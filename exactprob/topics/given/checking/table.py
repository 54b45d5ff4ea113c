"""One joint table, in which everything is worked out by adding entries."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from exactprob.core.derivation.answers import Answer, Matrix, value_name
from exactprob.core.exact.linear import Row, Scalar
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.events import both
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.expr.outcomes import Taken
from exactprob.core.verification.checker import Checker
from exactprob.topics.given.checking.outcomes import Event, Outcomes
from exactprob.topics.given.coefficients import Field


class Table(Checker):
    """The entries need not add up to 1. `symbols` are those that have a value in it."""

    def __init__(self, outcomes: Outcomes, entries: Row, field: Field, symbols: Mapping[str, Value]) -> None:
        self.entries, self._outcomes, self._field, self._symbols = entries, outcomes, field, symbols
        self._whole = field.sum(entries.values())

    def mass(self, event: Event) -> Scalar:
        if event is self._outcomes.all:
            return self._whole
        return self._field.sum(self.entries[outcome] for outcome in event if outcome in self.entries)

    def probability(self, event: Expr) -> Value:
        return self.conditional(event, None)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        (share,) = self._shares([self._outcomes.where(event)], self._outcomes.where(given))
        return self._field.lower(share)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        levels = self._outcomes.levels(term)
        shares = zip(levels, self._shares(list(levels.values()), self._outcomes.where(given)), strict=True)
        return {taken: self._field.lower(share) for taken, share in shares if share}

    def leaf(self, node: Expr) -> Value | Values:
        value = super().leaf(node)
        if self._symbols and not isinstance(value, tuple) and has_symbols(value):
            from exactprob.core.exact import symbolic

            return symbolic.substituted(value, self._symbols)
        return value

    def answer(self, query: Expr) -> Answer:
        match query:
            case Ask("independent", parts, given):
                if not any(map(self.mass, self._outcomes.contexts(given))):
                    raise ZeroDivisionError
                return self.are_independent(parts, given)
            case Ask("distribution", (term,), given):
                chances = self.distribution(term, both(*given)).items()
                return Matrix(tuple((value_name(term, taken), chance) for taken, chance in chances))
        return super().answer(query)

    def are_independent(self, parts: Sequence[Expr], given: Sequence[Expr]) -> bool:
        """By the definition: in each context that occurs, each joint probability is the product."""
        for context in filter(self.mass, self._outcomes.contexts(given)):
            products = [(context, self.mass(context))]
            for part in parts:
                blocks = self._outcomes.blocks(part, context)
                shares = list(zip(blocks, self._shares(blocks, context), strict=True))
                products = [
                    (e & block, mass * share) for e, mass in products for block, share in shares if share
                ]
                if any(self.mass(event) != product for event, product in products):
                    return False
        return True

    def _shares(self, events: Sequence[Event], condition: Event) -> list[Scalar]:
        whole = self.mass(condition)
        if not whole:
            raise ZeroDivisionError
        return [self.mass(event & condition) / whole for event in events]
