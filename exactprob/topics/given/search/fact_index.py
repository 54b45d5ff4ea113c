"""The facts, indexed so that the search can ask what they say about a probability."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, product
from math import prod

from exactprob.core.expr.events import Alias, Prob
from exactprob.core.expr.nodes import Expr
from exactprob.topics.given.search.quantities import Part, Parts, Quantities, Quantity, names_in, without
from exactprob.topics.given.search.rule import terms_of
from exactprob.topics.given.search.stated_independence import StatedIndependence, factorings
from exactprob.topics.given.solving.space import union
from exactprob.topics.given.solving.world import FactsWorld
from exactprob.topics.shared.facts import Chance, Facts

_MOST_CASES = 12


class FactIndex(Quantities):
    """What is `stated`, and what is `linked` to other probabilities by an equation.

    `possible` is the mask of the cells that no single fact rules out. `totals` are the probabilities that
    are 1 because they cover every value of a variable.
    """

    def __init__(self, facts: Facts, world: FactsWorld) -> None:
        super().__init__(facts.scope, world.space)
        self.facts, self.world = facts, world
        self.stated: dict[Quantity, Chance] = {self.read(fact.term): fact for fact in facts.chances}
        for quantity, fact in self.stated.items():
            quantity.term = fact.term
        self.independences = [StatedIndependence(fact, self) for fact in facts.independences]
        self.products = [(f, factors) for f in self.stated for factors in factorings(self.independences, f)]
        self.in_question: set[Part] = set()  # not to be split off: their independence is what is asked
        self.linked: dict[Quantity, list[tuple[tuple[Quantity, ...], Expr]]] = {}
        for link in facts.links:
            for one, other in ((link.left, link.right), (link.right, link.left)):
                if isinstance(one, Prob):
                    needs = tuple(map(self.read, terms_of(other)))
                    self.linked.setdefault(self.read(one), []).append((needs, other))
        self.totals = [
            self.of(self.any_value(name)) for name, v in self.scope.variables.items() if not v.is_event
        ]
        ruled_out = (
            q.hit if fact.value == 0 else q.within ^ q.hit
            for q, fact in self.stated.items()
            if fact.value in (0, 1)
        )
        self.possible = self.space.everything ^ union(ruled_out)
        self._by_meaning: dict[tuple[int, int], list[Quantity]] = {}
        for quantity in self.stated:
            self._by_meaning.setdefault(quantity.meaning, []).append(quantity)

    def is_determined(self, quantity: Quantity) -> bool:
        return self.world.chance(*quantity.meaning) is not None

    def stated_within(self, condition: int) -> list[Quantity]:
        return [fact for fact in self.stated if fact.within == condition]

    def stated_as(self, hit: int, within: int) -> list[Quantity]:
        return self._by_meaning.get((hit, within), [])

    def has_named(self, quantity: Quantity) -> bool:
        """Whether a fact speaks of one of its named events, so that the name may be worth keeping."""
        named = {part for part in quantity.event if isinstance(part.expr, Alias)}
        spoken = {p for fact in self.stated for p in (*fact.event, *fact.given)}
        apart = {block for stated in self.independences for blocks in stated.blocks for block in blocks}
        return any(p in spoken or self.opposite((p,))[0] in spoken or p.mask in apart for p in named)

    def related(self, quantity: Quantity) -> set[str]:
        """The variables whose cases may help: those that facts condition on or name beside its own."""
        own = names_in(quantity.event)
        beside = (names for fact in self.stated if len(names := names_in(fact.event)) > 1 and names & own)
        return set().union(*beside, *(names_in(fact.given) for fact in self.stated))

    def twins(self, quantity: Quantity) -> list[Quantity]:
        """The probability, and those that are stated to equal it."""
        found = [quantity]
        for twin in found:
            found += [
                needs[0]
                for needs, side in self.linked.get(twin, ())
                if isinstance(side, Prob) and needs[0] not in found
            ]
        return found

    def needed(self, parts: Parts, within: int) -> Parts:
        """The parts, without those that the others imply."""
        for part in reversed(parts):
            if self.mask(without(parts, [part])) & within & ~part.mask == 0:
                parts = without(parts, [part])
        return parts

    def cases(self, names: frozenset[str], most: int) -> list[Parts]:
        """Every way to give these variables values, or nothing if there are too many."""
        variables = [variable for name, variable in self.scope.variables.items() if name in names]
        if prod(len(variable.values or ()) for variable in variables) > most:
            return []
        return list(product(*(self.values(variable.name) for variable in variables)))

    @cached_property
    def partitions(self) -> list[tuple[list[Parts], bool]]:
        """Cases worth distinguishing, and whether only the facts make them exclusive and exhaustive."""
        found: dict[frozenset[int], tuple[list[Parts], bool]] = {}
        for cases in self._candidates():
            masks = list(map(self.mask, cases))
            flaws = union(a & b for a, b in combinations(masks, 2)) | self.space.everything ^ union(masks)
            if 1 < len(cases) <= _MOST_CASES and not (flaws and self.world.is_possible(flaws)):
                found.setdefault(frozenset(masks), (cases, bool(flaws)))
        return list(found.values())

    def _candidates(self) -> Iterator[list[Parts]]:
        conditions: dict[frozenset[object], list[Parts]] = {}
        for fact in self.stated:
            if fact.given:
                conditions.setdefault(frozenset(fact.event), []).append(fact.given)
        yield from conditions.values()
        for fact in self.stated:
            if fact.given:
                yield self.cases(names_in(fact.given), _MOST_CASES)
                yield [fact.given, self.opposite(fact.given)]
        for name in self.scope.variables:
            yield self.cases(frozenset((name,)), _MOST_CASES)
