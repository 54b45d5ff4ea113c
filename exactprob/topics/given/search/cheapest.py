"""The cheapest chain of laws from what is known to what is asked."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.quantities import Quantity
from exactprob.topics.given.search.rewrites import ways
from exactprob.topics.given.search.rule import Rule

MOST_EXPANDED = 300
_LOOKED_FURTHER = 48  # probabilities, after a first chain is found, in the hope of a shorter one
_PLAIN_COMPLEMENT = 1
_UNKNOWN_TERM = 3  # the least that a term costs when it is not a fact

# The rule for each probability that can be reached, with the cost of its whole derivation.
Plan = dict[Quantity, tuple[int, Rule]]


class Search:
    """Grows a graph of rewrites from the roots, the most promising probability first."""

    def __init__(self, known: FactIndex, roots: Sequence[Quantity]) -> None:
        self.known = known
        self.edges: list[tuple[Quantity, Rule]] = []
        self._premises: list[int] = []
        self._costs: list[int] = []
        self.expanded: set[Quantity] = set()
        self._users: defaultdict[Quantity, list[int]] = defaultdict(list)
        self._order = count()
        self._frontier = [(0, next(self._order), root) for root in roots]

    def stages(self, most: int = MOST_EXPANDED) -> Iterator[int]:
        """Grow by steps, yielding the least that a derivation through what is still unexplored would cost."""
        while True:
            self.grow(min(most, max(12, 2 * len(self.expanded))))
            yield self._frontier[0][0] if self._frontier else 0
            if not self._frontier or len(self.expanded) >= most:
                return

    def grow(self, size: int) -> None:
        known = self.known
        while self._frontier and len(self.expanded) < size:
            distance, _, quantity = heappop(self._frontier)
            if quantity in self.expanded or not known.is_determined(quantity):
                continue
            self.expanded.add(quantity)
            for rule in ways(known, quantity):
                if quantity in rule.needs or not all(map(known.is_determined, rule.needs)):
                    continue
                for need in dict.fromkeys(rule.needs):
                    self._users[need].append(len(self.edges))
                self.edges.append((quantity, rule))
                self._premises.append(len(set(rule.needs)))
                self._costs.append(rule.cost)
                unknown = [need for need in rule.needs if need not in known.stated]
                further = distance + rule.cost + _UNKNOWN_TERM * (len(unknown) - 1)
                for need in unknown:
                    heappush(self._frontier, (further, next(self._order), need))

    def cheapest(self, leaves: Collection[Quantity]) -> Plan:
        """Knuth's generalisation of Dijkstra's algorithm to rules with several premises."""
        waiting, costs = list(self._premises), list(self._costs)
        ready = sorted((costs[index], index) for index, left in enumerate(waiting) if not left)
        plan: Plan = {}

        def reach(quantity: Quantity, cost: int) -> None:
            is_leaf = quantity in leaves
            for index in self._users.get(quantity, ()):
                waiting[index] -= 1
                is_free = is_leaf and self.edges[index][1].is_complement  # it takes no line
                costs[index] = _PLAIN_COMPLEMENT if is_free else costs[index] + cost
                if not waiting[index] and self.edges[index][0] not in plan:
                    heappush(ready, (costs[index], index))

        for leaf in leaves:
            reach(leaf, 0)
        while ready:
            cost, index = heappop(ready)
            quantity, rule = self.edges[index]
            if quantity in plan or quantity in leaves:
                continue
            if rule.divisor is None or self.known.world.chance(*rule.divisor.meaning) != 0:
                plan[quantity] = (cost, rule)
                reach(quantity, cost)
        return plan


def find(known: FactIndex, goal: Quantity, leaves: Collection[Quantity]) -> Plan | None:
    """A plan that reaches the goal from the probabilities whose values are known, if the search finds one."""
    if goal in leaves:
        return {}
    search = Search(known, [goal])
    for least in search.stages():
        if goal in (plan := search.cheapest(leaves)):
            if plan[goal][0] > least:
                search.grow(len(search.expanded) + _LOOKED_FURTHER)
            return _reusing(search, goal, leaves)
    return None


def _reusing(search: Search, goal: Quantity, leaves: Collection[Quantity]) -> Plan:
    """Settle one probability at a time, so that the later ones can build on it at no cost."""
    settled: Plan = {}
    while goal not in settled:
        plan = search.cheapest({*leaves, *settled})
        first = goal
        while needs := [
            q for q in uses(plan, first) if q is not first and q in plan and _takes_lines(plan[q][1])
        ]:
            first = needs[0]
        settled.update({q: plan[q] for q in uses(plan, first) if q in plan})
    return settled


def _takes_lines(rule: Rule) -> bool:
    return not (rule.inline or rule.is_complement)


def uses(plan: Plan, goal: Quantity) -> Counter[Quantity]:
    """How often the goal's derivation needs each probability."""
    found: Counter[Quantity] = Counter()
    waiting = [goal]
    while waiting:
        quantity = waiting.pop()
        found[quantity] += 1
        if found[quantity] == 1 and quantity in plan:
            waiting += reversed(plan[quantity][1].needs)
    return found


def reachable(known: FactIndex, goals: Sequence[Quantity], leaves: Collection[Quantity]) -> set[Quantity]:
    """Those of the goals that a short chain of laws reaches."""
    search = Search(known, goals)
    search.grow(_LOOKED_FURTHER * 2)
    return {*search.cheapest(leaves), *leaves} & set(goals)
