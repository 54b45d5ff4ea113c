"""Sums of products of a network's tables, by joining dictionaries that hold only the cases that can occur."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from exactprob.core.errors import InputError, NotChecked
from exactprob.core.exact.numbers import Value
from exactprob.topics.networks import weights
from exactprob.topics.networks.net import Node
from exactprob.topics.networks.ordering import MOST_CELLS, elimination_order
from exactprob.topics.networks.weights import Weight

Allowed = Mapping[str, Collection[Hashable]]  # the values that count, for some variables
Key = tuple[str, ...]  # one value for each variable of a table


class Table(NamedTuple):
    names: tuple[str, ...]
    weights: dict[Key, Weight]


_UNIT = Table((), {(): 1})


class SparseTables:
    """The tables, from their rows as they were read."""

    def __init__(self, nodes: Mapping[str, Node]) -> None:
        self._nodes = nodes
        self._has_formulas = any(node.formulas for node in nodes.values())
        self._scaled = weights.scaled({name: node.chances for name, node in nodes.items()})
        self._starts = {
            name: {case: index * len(node.values) for index, case in enumerate(node.rows)}
            for name, node in nodes.items()
        }

    def summed(self, names: Collection[str], allowed: Allowed, kept: Sequence[str] = ()) -> dict[Key, Value]:
        """The product of those tables, summed over all but the `kept` variables. A case of value 0 may be absent."""
        tables = [self._table(name, allowed) for name in self._nodes if name in names]
        for hidden in self._order(tables, kept):
            joined = self._product([table for table in tables if hidden in table.names])
            tables = [*(table for table in tables if hidden not in table.names), _without(hidden, joined)]
        result, denominator = self._product(tables), 1
        for name in names:
            denominator *= self._scaled[name].denominator
        places = list(map(result.names.index, kept))
        return {
            tuple(case[place] for place in places): weights.value_of(weight, denominator)
            for case, weight in result.weights.items()
        }

    def _order(self, tables: Sequence[Table], kept: Sequence[str]) -> list[str]:
        """Any order gives the same sum, so the one that the derivation would take does no harm."""
        sizes = {name: len(self._nodes[name].values) for table in tables for name in table.names}
        sizes = {name: sizes[name] for name in self._nodes if name in sizes}
        try:
            return elimination_order([table.names for table in tables], sizes, kept)
        except InputError:
            raise NotChecked(f"a probability that takes tables of over {MOST_CELLS:,} cells") from None

    def _table(self, name: str, allowed: Allowed) -> Table:
        """The variable's table on the allowed values, without a column for a variable that has only one."""
        node, cells = self._nodes[name], self._scaled[name].weights
        family = (*node.parents, name)
        choices = [
            [value for value in self._nodes[each].values if each not in allowed or value in allowed[each]]
            for each in family
        ]
        free = [place for place, each in enumerate(family) if each not in allowed or len(allowed[each]) > 1]
        columns = [(value, node.values.index(value)) for value in choices[-1]]
        found = {}
        for row in product(*choices[:-1]):
            start = self._starts[name][row]
            for value, column in columns:
                if weight := cells[start + column]:
                    case = (*row, value)
                    found[tuple([case[place] for place in free])] = weight
        return Table(tuple(family[place] for place in free), found)

    def _product(self, tables: Sequence[Table]) -> Table:
        joined, *others = tables or [_UNIT]
        for table in others:
            joined = _joined(joined, table)
            if self._has_formulas and weights.are_too_long(list(joined.weights.values())):
                raise NotChecked(f"a probability that takes formulas of over {weights.MOST_TERMS:,} terms")
        return joined


def _joined(one: Table, other: Table) -> Table:
    shared = [(one.names.index(name), place) for place, name in enumerate(other.names) if name in one.names]
    new = [place for place, name in enumerate(other.names) if name not in one.names]
    matching = defaultdict(list)
    for case, weight in other.weights.items():
        matching[tuple([case[place] for _, place in shared])].append((tuple([case[p] for p in new]), weight))
    products = {
        case + more: weight * factor
        for case, weight in one.weights.items()
        for more, factor in matching.get(tuple([case[place] for place, _ in shared]), ())
    }
    return Table((*one.names, *(other.names[place] for place in new)), products)


def _without(name: str, table: Table) -> Table:
    at = table.names.index(name)
    sums: dict[Key, Weight] = defaultdict(int)
    for case, weight in table.weights.items():
        sums[case[:at] + case[at + 1 :]] += weight
    return Table(table.names[:at] + table.names[at + 1 :], sums)
