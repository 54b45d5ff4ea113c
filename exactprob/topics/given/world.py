"""The values that the facts determine, by linear algebra on the joint table and never by a chain of laws."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal, same
from exactprob.core.expr.events import CERTAIN, Var
from exactprob.core.expr.nodes import Expr, Sym
from exactprob.topics.given.knowledge import Bound, Knowledge, Weights
from exactprob.topics.given.space import Space


class FactsWorld(World):
    """Raises NoValue for whatever the facts leave open. `symbols` holds those that have been solved for."""

    def __init__(self, space: Space, families: Sequence[Knowledge]) -> None:
        self.space, self.families = space, families
        first = families[0].symbols
        self.symbols = first if all(family.symbols == first for family in families) else {}

        self._chances: dict[tuple[int, int], Value | None] = {}

    def mean(self, weights: Weights, given: int) -> Value | None:
        """None if it is open. Raises ZeroDivisionError when the condition is impossible."""
        found = [family.mean(weights, given) for family in self.families if family.reduced(given)]
        if not found:
            raise ZeroDivisionError
        return found[0] if None not in found and all(same(value, found[0]) for value in found[1:]) else None

    def chance(self, event: int, given: int) -> Value | None:
        """None if it is open or its condition is impossible."""
        key = (event & given, given)
        if key not in self._chances:
            self._chances[key] = None
            with suppress(ZeroDivisionError):
                self._chances[key] = self.mean([(Fraction(1), event)], given)
        return self._chances[key]

    def known_chance(self, event: int, given: int) -> Value:
        return _determined(self.chance(event, given), CERTAIN)

    def is_possible(self, event: int) -> bool:
        return any(family.reduced(event) for family in self.families)

    def bounds(self, weights: Weights, given: int) -> tuple[Bound, Bound]:
        ends = []
        for family in (family for family in self.families if family.reduced(given)):
            low, high = family.bound(weights, given, -1), family.bound(weights, given, 1)
            if low is None or high is None:
                raise beyond_method(family)
            ends.append((low, high))
        return (
            min((low for low, _ in ends), key=lambda end: (end.value, end.table is None)),
            max((high for _, high in ends), key=lambda end: (end.value, end.table is not None)),
        )

    def weights(self, term: Expr, order: int = 1) -> Weights:
        levels = self.space.levels(term).items()
        return [((term.domain.number(v) if isinstance(term, Var) else v) ** order, m) for v, m in levels]

    def probability(self, event: Expr) -> Value:
        return self.conditional(event, None)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        return _determined(self.mean([(Fraction(1), self.space.mask(event))], self.space.mask(given)), event)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Value, Value]:
        within = self.space.mask(given)
        found = {v: self.mean([(Fraction(1), mask)], within) for v, mask in self.space.levels(term).items()}
        return {value: _determined(chance, term) for value, chance in found.items() if chance != 0}

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        weights, within = self.weights(term, order), self.space.mask(given)
        if all(isinstance(weight, Fraction) for weight, _ in weights):
            return _determined(self.mean(weights, within), term)
        return normal(sum(weight * _determined(self.chance(mask, within), term) for weight, mask in weights))

    def leaf(self, node: Expr) -> Value:
        if isinstance(node, Sym) and node.name in self.symbols:
            return self.symbols[node.name]
        return super().leaf(node)


class WorldWithin(FactsWorld):
    """Every probability is taken under one condition, whose own probability may be open."""

    def __init__(self, world: FactsWorld, condition: Expr) -> None:
        super().__init__(world.space, world.families)
        self._condition = condition

    def probability(self, event: Expr) -> Value:
        return self.conditional(event, self._condition)


def _determined(value: Value | None, node: Expr) -> Value:
    if value is None:
        raise NoValue(node)
    return value


def beyond_method(family: Knowledge) -> InputError:
    if not family.pending:
        return InputError(
            "whether the facts determine this is beyond the method when they hold symbols or irrational "
            "numbers. Give fractions or decimals, or add a fact."
        )
    return InputError(
        f"{quoted(family.pending[0].fact.text)} puts this beyond the method: it multiplies probabilities "
        "that are not known, so neither a value nor exact bounds were found. Add the probability of one "
        "of its parts."
    )
