"""The values that the facts determine, by linear algebra on the joint table and never by a chain of laws."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue, quoted
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, normal, same
from exactprob.core.expr.events import CERTAIN
from exactprob.core.expr.nodes import Expr, Sym
from exactprob.core.expr.outcomes import Taken, as_quantity
from exactprob.core.expr.walking import walk
from exactprob.topics.given.solving.conflicts import contradiction
from exactprob.topics.given.solving.equations import Weights, are_rational
from exactprob.topics.given.solving.families import families_of
from exactprob.topics.given.solving.family import Bound, Family
from exactprob.topics.given.solving.space import Space
from exactprob.topics.shared.facts import Facts


class FactsWorld(World):
    """Gives what all families agree on, and raises NoValue for the rest.

    `symbols` have been solved for. An `undecided` one has another value in each family.
    """

    def __init__(self, families: Sequence[Family]) -> None:
        self.space, self.families = families[0].space, families
        first = families[0].symbols
        self.symbols = first if all(family.symbols == first for family in families) else {}
        self.undecided = {name for name in first if name not in self.symbols}
        self._chances: dict[tuple[int, int], Value | None] = {}

    @property
    def is_numeric(self) -> bool:
        return all(family.is_numeric for family in self.families)

    def is_undecided_in(self, expr: Expr) -> bool:
        return any(isinstance(node, Sym) and node.name in self.undecided for node in walk(expr))

    def mean(self, weights: Weights, given: int) -> Value | None:
        """The mean, or None if it is open. Raises ZeroDivisionError when the condition is impossible."""
        found = [family.mean(weights, given) for family in self.families if family.reduced(given)]
        if not found:
            raise ZeroDivisionError
        first, *others = found
        agree = first is not None and all(other is not None and same(other, first) for other in others)
        return first if agree else None

    def chance(self, event: int, given: int) -> Value | None:
        """P(event | given), or None if it is open or its condition is impossible."""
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
        """The lowest and the highest mean."""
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
        return [(as_quantity(term, taken) ** order, mask) for taken, mask in self.space.levels(term).items()]

    def probability(self, event: Expr) -> Value:
        return self.conditional(event, None)

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        return _determined(self.mean([(Fraction(1), self.space.mask(event))], self.space.mask(given)), event)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        within = self.space.mask(given)
        found = {v: self.mean([(Fraction(1), mask)], within) for v, mask in self.space.levels(term).items()}
        return {value: _determined(chance, term) for value, chance in found.items() if chance != 0}

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        weights, within = self.weights(term, order), self.space.mask(given)
        if are_rational(weights):
            return _determined(self.mean(weights, within), term)
        return added(
            normal(weight * _determined(self.chance(mask, within), term)) for weight, mask in weights
        )

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, Sym) and node.name in self.symbols:
            return self.symbols[node.name]
        return super().leaf(node)


class SolvedFacts(FactsWorld):
    """The world of a problem. It refuses facts that contradict each other."""

    def __init__(self, facts: Facts) -> None:
        space = Space(facts.scope.variables.values())
        families = families_of(space, facts.every)
        if not families:
            raise contradiction(space, facts.every)
        super().__init__(families)
        self._facts = facts

    def __reduce__(self) -> tuple[type[SolvedFacts], tuple[Facts]]:
        """Pickle the facts alone, since sympy's fields cannot be."""
        return SolvedFacts, (self._facts,)


class WorldWithin(World):
    """Every probability is taken under one condition, whose own probability may be open."""

    def __init__(self, world: FactsWorld, condition: Expr) -> None:
        self._world, self._condition = world, condition

    def probability(self, event: Expr) -> Value:
        return self._world.conditional(event, self._condition)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        return self._world.distribution(term, given)

    def leaf(self, node: Expr) -> Value | Values:
        return self._world.leaf(node)


def _determined(value: Value | None, node: Expr) -> Value:
    if value is None:
        raise NoValue(node)
    return value


def beyond_method(family: Family) -> InputError:
    """The refusal of a query that is neither known to be determined nor known to be open."""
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
