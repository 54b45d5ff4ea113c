"""Variable elimination on whole numbers, with one denominator per factor."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import add, mul
from typing import NamedTuple

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.topics.networks.net import Case, Net, strides_of
from exactprob.topics.networks.ordering import elimination_order


class Factor(NamedTuple):
    """`source` is the variable whose table this is, or the number of the step that made it.
    A case's cell is at `offset` plus, for each variable, its stride times the place of its value."""

    source: str | int
    strides: Mapping[str, int]
    offset: int
    cells: Sequence[Value]
    denominator: int

    def values(self) -> list[Value]:
        """Of a factor that a step made: one for each case, the last variable changing fastest."""
        whole = self.denominator
        return [
            Fraction(cell, whole) if isinstance(cell, int) else normal(cell / whole) for cell in self.cells
        ]


class Step(NamedTuple):
    hidden: str
    factors: Sequence[Factor]
    result: Factor


class Elimination:
    """P(kept, fixed) for each case of the kept variables, as the factor `result`."""

    def __init__(self, net: Net, fixed: Case, kept: Sequence[str]) -> None:
        names = net.ancestry((*fixed, *kept))
        self.sizes = {name: net.sizes[name] for name in names if name not in fixed}
        factors = [_table(net, name, fixed) for name in names]
        self.steps: list[Step] = []
        for hidden in elimination_order([factor.strides for factor in factors], self.sizes, kept):
            used = [factor for factor in factors if hidden in factor.strides]
            scope = {name: None for factor in used for name in factor.strides if name != hidden}
            result = self._product(used, list(scope), hidden)
            factors = [factor for factor in factors if hidden not in factor.strides] + [result]
            self.steps.append(Step(hidden, used, result))
        self.left = factors
        self.result = self._product(factors, kept, None)

    def _product(self, factors: Sequence[Factor], scope: Sequence[str], hidden: str | None) -> Factor:
        names = scope[::-1] if hidden is None else [*scope[::-1], hidden]
        cells: Iterable[Value] | None = None
        denominator = 1
        for factor in factors:
            places = [factor.offset]
            for name in names:
                if stride := factor.strides.get(name):
                    places = [
                        at + step for step in range(0, stride * self.sizes[name], stride) for at in places
                    ]
                else:
                    places *= self.sizes[name]
            own = map(factor.cells.__getitem__, places)
            cells = own if cells is None else map(mul, cells, own)
            denominator *= factor.denominator
        strides, length = strides_of(scope, self.sizes)
        products = [1] if cells is None else list(cells)
        summed = products[:length]
        for start in range(length, len(products), length):
            summed = list(map(add, summed, products[start : start + length]))
        return Factor(len(self.steps) + 1, strides, 0, summed, denominator)


def _table(net: Net, name: str, fixed: Case) -> Factor:
    node, strides, offset = net.nodes[name], dict(net.strides[name]), 0
    for each in strides.keys() & fixed.keys():
        offset += strides.pop(each) * net.nodes[each].values.index(fixed[each])
    return Factor(name, strides, offset, node.cells, node.denominator)
