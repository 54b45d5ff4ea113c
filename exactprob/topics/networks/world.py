"""The network as a World. It keeps its own sparse tables, so that it can check the derivation's arithmetic."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.boxes import boxes
from exactprob.core.expr.nodes import Expr
from exactprob.topics.networks.net import Net, fixed_by, names_in
from exactprob.topics.networks.ordering import elimination_order

# The variables, and the weight of each of their cases that can occur.
Table = tuple[tuple[str, ...], dict[tuple[str, ...], Value]]
_UNIT: Table = ((), {(): 1})


class NetWorld(World):
    def __init__(self, net: Net) -> None:
        self.net = net
        self._known: dict[Expr, Value] = {}

    def probability(self, event: Expr) -> Value:
        if event not in self._known:
            parts = ({names_in(key)[0]: values for key, values in box.items()} for box in boxes(event))
            self._known[event] = normal(sum(map(self._within, parts), Fraction(0)))
        return self._known[event]

    def conditional(self, event: Expr, given: Expr | None) -> Value:
        try:
            return super().conditional(event, given)
        except ZeroDivisionError:
            # A table has a row even for parents' values that never occur together.
            (own, others), (case, more) = fixed_by(event), fixed_by(given)
            for name, value in own.items() if len(own) == 1 and not others and not more else ():
                node = self.net.nodes[name]
                if set(case) == set(node.parents):
                    return node.row(case).chances[node.values.index(value)]
            raise

    def _within(self, allowed: Mapping[str, Collection[Hashable]]) -> Value:
        net, denominator = self.net, 1
        fixed = {name for name, values in allowed.items() if len(values) == 1}
        tables: list[Table] = []
        for name in net.ancestry(allowed):
            tables.append(self._table(name, allowed, fixed))
            denominator *= net.nodes[name].denominator
        sizes = {name: net.sizes[name] for name in net.ancestry(allowed) if name not in fixed}
        for name in elimination_order([scope for scope, _ in tables], sizes):
            joined = _UNIT
            for table in tables:
                joined = _joined(joined, table) if name in table[0] else joined
            tables = [*(table for table in tables if name not in table[0]), _without(name, joined)]
        weight = 1
        for _, weights in tables:
            weight *= weights.get((), 0)
        return normal(weight) / denominator

    def _table(self, name: str, allowed: Mapping[str, Collection[Hashable]], fixed: set[str]) -> Table:
        node = self.net.nodes[name]
        family = (*node.parents, name)
        free = [index for index, each in enumerate(family) if each not in fixed]
        tests = [(index, allowed[each]) for index, each in enumerate(family) if each in allowed]
        cases = ((*row, value) for row in node.rows for value in node.values)
        weights = {
            tuple(case[index] for index in free): weight
            for case, weight in zip(cases, node.cells, strict=True)
            if weight != 0 and all(case[index] in values for index, values in tests)
        }
        return tuple(family[index] for index in free), weights


def _joined(one: Table, other: Table) -> Table:
    shared = [(one[0].index(name), index) for index, name in enumerate(other[0]) if name in one[0]]
    new = [index for index, name in enumerate(other[0]) if name not in one[0]]
    matching = defaultdict(list)
    for case, weight in other[1].items():
        matching[tuple(case[index] for _, index in shared)].append(
            (tuple(case[index] for index in new), weight)
        )
    weights = {
        case + more: weight * factor
        for case, weight in one[1].items()
        for more, factor in matching.get(tuple(case[index] for index, _ in shared), ())
    }
    return (*one[0], *(other[0][index] for index in new)), weights


def _without(name: str, table: Table) -> Table:
    at = table[0].index(name)
    weights: dict[tuple[str, ...], Value] = defaultdict(int)
    for case, weight in table[1].items():
        weights[case[:at] + case[at + 1 :]] += weight
    return table[0][:at] + table[0][at + 1 :], weights
