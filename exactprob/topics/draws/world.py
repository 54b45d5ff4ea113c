"""The probability of any event on the draws, by going through classes of interchangeable items."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import product

from exactprob.core.boxes import atoms
from exactprob.core.errors import InputError
from exactprob.core.events import Aggregate, Var, both, variables_in
from exactprob.core.expr import Expr, rewrite, walk
from exactprob.core.numbers import Value
from exactprob.core.outcomes import Outcome, holds, label_of, term_value
from exactprob.core.world import World
from exactprob.topics.draws.urn import Item, Urn

MOST_CASES = 200_000


def at_draw(event: Expr, draw: int | None) -> Expr:
    """The same event, said of another draw."""
    return rewrite(event, lambda node: Var.of(node.domain, draw) if isinstance(node, Var) else None)


class DrawWorld(World):
    def __init__(self, urn: Urn, times: int, replace: bool) -> None:
        self.urn, self.times, self.replace = urn, times, replace
        self._known: dict[Expr, Fraction] = {}

    def draws_in(self, *nodes: Expr | None) -> tuple[int, ...]:
        """The draws that the nodes speak of, from 1."""
        if any(isinstance(part, Aggregate) for node in nodes if node is not None for part in walk(node)):
            return tuple(range(1, self.times + 1))
        return tuple(sorted({var.index or 1 for var in variables_in(*nodes)}))

    def weight(self, event: Expr) -> Fraction:
        """The weight of the items that meet an event on one draw."""
        plain = at_draw(event, None)
        return sum((weight for item, weight in self.urn.items if holds(plain, (item,))), Fraction(0))

    def ways(self, draws: int) -> Fraction:
        return self.urn.total**draws if self.replace else Fraction(math.perm(int(self.urn.total), draws))

    def size(self, event: Expr) -> Fraction:
        return self.probability(event) * self.ways(self.times)

    def probability(self, event: Expr) -> Fraction:
        if event not in self._known:
            chances = (chance for outcome, chance in self._cases(event, None) if holds(event, outcome))
            self._known[event] = sum(chances, Fraction(0))
        return self._known[event]

    def distribution(self, term: Expr, given: Expr | None) -> dict[Value, Value]:
        found: dict[Value, Value] = {}
        condition = both(given)
        for outcome, chance in self._cases(condition, term):
            if holds(condition, outcome):
                value = label_of(term, outcome) if isinstance(term, Var) else term_value(term, outcome)
                found[value] = found.get(value, 0) + chance / self.probability(condition)
        return found

    def _cases(self, event: Expr, term: Expr | None) -> Iterator[tuple[Outcome, Fraction]]:
        # Draws are exchangeable, so those that the query does not name can be left out.
        draws, classes = self.draws_in(event, term), self._classes(event, term)
        if len(classes) ** len(draws) > MOST_CASES:
            raise InputError(f"this needs over {MOST_CASES:,} cases, which is the limit. Use fewer draws.")
        whole = self.ways(len(draws))
        for choice in product(range(len(classes)), repeat=len(draws)):
            outcome: list[Item] = [{}] * self.times
            ways = Fraction(1)
            for position, (draw, index) in enumerate(zip(draws, choice, strict=True)):
                outcome[draw - 1], weight = classes[index]
                ways *= weight if self.replace else weight - choice[:position].count(index)
            if ways:
                yield outcome, ways / whole

    def _classes(self, event: Expr, term: Expr | None) -> list[tuple[Item, Fraction]]:
        """One item for each group that the query cannot tell apart, with the group's weight."""
        tests: list[Expr] = []
        names: set[str] = set()
        for node in (*atoms(event), *([term] if term else [])):
            if (
                node is not term
                and len(self.draws_in(node)) == 1
                and not any(isinstance(n, Aggregate) for n in walk(node))
            ):
                tests.append(at_draw(node, None))
                continue
            for part in walk(node, stop=(Aggregate,)):
                if (
                    isinstance(part, Aggregate)
                    and part.name == "count"
                    and not any(v.index for v in variables_in(part))
                ):
                    tests.append(part.argument)
                elif isinstance(part, Aggregate | Var):
                    names.update(var.name for var in variables_in(part))
        groups: dict[Hashable, tuple[Item, Fraction]] = {}
        for item, weight in self.urn.items:
            key = (*(item[name] for name in names), *(holds(test, (item,)) for test in tests))
            first, so_far = groups.get(key, (item, Fraction(0)))
            groups[key] = first, so_far + weight
        return list(groups.values())
