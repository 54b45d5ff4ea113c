"""What every route of the checker starts from: kinds of item, the numbers of outcomes, and a limit."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from exactprob.core.errors import NotChecked
from exactprob.core.expr.events import Aggregate, Var, is_event, variables_in
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.outcomes import Taken, holds, taken_by
from exactprob.core.expr.walking import holds_a, walk
from exactprob.topics.draws.urn import Item, Urn


class Kind(NamedTuple):
    """One item that stands for all that are like it, and their weight together."""

    item: Item
    weight: int


@dataclass(frozen=True)
class Experiment:
    """The problem as it was read: an urn, how often it is drawn from, and whether items go back."""

    urn: Urn
    times: int
    replace: bool

    def kinds(self, *nodes: Expr) -> list[Kind]:
        """The items, told apart only by the attributes that the nodes name."""
        names = {var.name for var in variables_in(*nodes)}
        every = map(Kind, self.urn.items, self.urn.weights)
        return merged(every, lambda item: tuple(item[name] for name in names))

    def sequences(self, weight: int, draws: int) -> int:
        """In how many orders that many draws can be made from that many items."""
        return int(weight**draws) if self.replace else math.perm(weight, draws)

    def selections(self, weight: int, draws: int) -> int:
        """The same, but without regard to order where nothing goes back."""
        return int(weight**draws) if self.replace else math.comb(weight, draws)


class Steps:
    """What one count may still cost. A step is about one update of a table of small numbers."""

    def __init__(self, allowed: int) -> None:
        self._left = allowed

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise NotChecked("probabilities whose second count would take too long")


def merged(kinds: Iterable[Kind], key: Callable[[Item], object]) -> list[Kind]:
    """One kind for each key."""
    found: dict[object, Kind] = {}
    for item, weight in kinds:
        first, so_far = found.get(own := key(item), (item, 0))
        found[own] = Kind(first, so_far + weight)
    return list(found.values())


def read_off(node: Expr, item: Item) -> Taken | bool:
    """The truth of an event, or the value of a term, that names no draw."""
    return holds(node, (item,)) if is_event(node) else taken_by(node, (item,))


def named_draws(*nodes: Expr) -> list[int]:
    return sorted({var.index for var in variables_in(*nodes) if var.index})


def is_constant(node: Expr) -> bool:
    return not holds_a(node, Var, Aggregate)


def aggregates_of(*nodes: Expr) -> tuple[Aggregate, ...]:
    parts = (part for node in nodes for part in walk(node, stop=(Aggregate,)))
    return tuple(dict.fromkeys(part for part in parts if isinstance(part, Aggregate)))


def by_values_used(within: list[int], values: int) -> list[int]:
    """At place j, the outcomes that use exactly j of so many interchangeable values.

    `within[j]` counts those that keep to j chosen values. Its j-th difference counts those that use all j.
    """
    found = []
    for used in range(len(within)):
        found.append(math.comb(values, used) * within[0])
        within = [more - fewer for fewer, more in pairwise(within)]
    return found
