"""What the stated independences say about one probability."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from exactprob.core.expr.events import variables_in
from exactprob.topics.given.search.quantities import Part, Parts, Quantities, Quantity, without
from exactprob.topics.shared.facts import Independence


class StatedIndependence:
    """One independence of the facts, which splits probabilities into factors."""

    def __init__(self, fact: Independence, quantities: Quantities) -> None:
        space = quantities.space
        self.quantities = quantities
        self.names = [frozenset(var.name for var in variables_in(part)) for part in fact.parts]
        self.blocks = [space.partition(part) for part in fact.parts]
        self.is_variable = [quantities.is_variable(part) for part in fact.parts]
        self.condition_names = frozenset(var.name for var in variables_in(*fact.given))
        self.contexts = set(space.contexts(fact.given))

    def factors(self, quantity: Quantity) -> list[Quantity] | None:
        """Probabilities whose product it is, each with only the conditions that matter to it."""
        context = tuple(part for part in quantity.given if part.names <= self.condition_names)
        if self.quantities.mask(context) not in self.contexts:
            return None
        others = without(quantity.given, context)
        groups = self._groups((*quantity.event, *others))
        if groups is None or len(groups) < 2:
            return None
        found = []
        for members, indices in groups:
            event = tuple(part for part in quantity.event if part in members)
            given = tuple(part for part in others if part in members)
            if not (self._speaks_of(event, indices) and self._speaks_of(given, indices)):
                return None
            if event:
                found.append(self.quantities.of(event, (*context, *given)))
        return sorted(found, key=lambda factor: quantity.event.index(factor.event[0]))

    def _groups(self, parts: Parts) -> list[tuple[set[Part], set[int]]] | None:
        """The parts in groups that share no side of the independence, each with the sides it touches."""
        groups: list[tuple[set[Part], set[int]]] = []
        for part in parts:
            indices = {index for index, blocks in enumerate(self.blocks) if part.mask in blocks}
            if not indices:
                indices = {index for index, names in enumerate(self.names) if names & part.names}
            if not part.names <= {name for index in indices for name in self.names[index]}:
                return None
            members = {part}
            for other in [group for group in groups if group[1] & indices]:
                groups.remove(other)
                members, indices = members | other[0], indices | other[1]
            groups.append((members, indices))
        return groups

    def _speaks_of(self, parts: Parts, indices: set[int]) -> bool:
        if not parts or all(self.is_variable[index] for index in indices):
            return True
        mask = self.quantities.mask(parts)
        return any(all(block & mask in (0, block) for block in self.blocks[index]) for index in indices)


def factorings(independences: Sequence[StatedIndependence], quantity: Quantity) -> Iterator[list[Quantity]]:
    return (found for stated in independences if (found := stated.factors(quantity)))
