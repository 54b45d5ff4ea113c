"""Draws from interchangeable groups, such as 365 days: each joins a group that came up before, or opens one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from exactprob.topics.draws.engine.budget import Budget
from exactprob.topics.draws.engine.tallies import Sizes


@dataclass(frozen=True)
class Family:
    """`groups` groups of `weight` items. Both methods give their counts for 0, 1, …, `draws` draws."""

    groups: int
    weight: int
    replace: bool
    draws: int
    budget: Budget

    def by_distinct(self, most: int) -> Iterator[list[int]]:
        """At place d, the count for d different groups, up to `most`."""
        most, weight = max(0, min(most, self.groups, self.draws)), self.weight
        self.budget.spend(self.draws * most * self.budget.per_sum // 4)
        ways = [1]
        yield ways
        for drawn in range(self.draws):
            gone = 0 if self.replace else drawn
            pairs = enumerate(zip([*ways, 0][: most + 1], [0, *ways], strict=False))
            ways = [
                same * (d * weight - gone) + fewer * ((self.groups - d + 1) * weight)
                for d, (same, fewer) in pairs
            ]
            ways = ways if self.replace else [count // (drawn + 1) for count in ways]
            yield ways

    def by_sizes(
        self, is_viable: Callable[[Sizes, int], bool], is_pruned: bool
    ) -> Iterator[dict[Sizes, int]]:
        """The count for each pattern that `is_viable` after so many draws."""
        states: dict[Sizes, int] = {(): 1}
        yield states
        for drawn in range(1, self.draws + 1):
            cost = len(states) * (10 + self.budget.per_sum * 4)
            self.budget.spend(cost, 0 if is_pruned else cost * (self.draws - drawn))
            extended: dict[Sizes, int] = defaultdict(int)
            for sizes, ways in states.items():
                for after, choices in self._next(sizes):
                    if choices > 0:
                        extended[after] += ways * choices
            orders = 1 if self.replace else drawn
            states = {sizes: ways // orders for sizes, ways in extended.items() if is_viable(sizes, drawn)}
            yield states

    def _next(self, sizes: Sizes) -> Iterator[tuple[Sizes, int]]:
        yield (*sizes, 1), (self.groups - len(sizes)) * self.weight
        for size in set(sizes):
            at, left = sizes.index(size), self.weight - (0 if self.replace else size)
            yield (*sizes[:at], size + 1, *sizes[at + 1 :]), sizes.count(size) * left
