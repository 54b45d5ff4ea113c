"""Variable elimination on whole numbers, with one denominator per factor."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import add, mul
from typing import NamedTuple

from exactprob.core.numbers import Value
from exactprob.core.values import normal
from exactprob.topics.networks.net import Case, Net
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
        self.sizes = {name: len(net.nodes[name].values) for name in names if name not in fixed}
        factors = [_table(net, name, fixed) for name in names]
        self.steps: list[Step] = []
        for hidden in elimination_order([factor.strides for factor in factors], self.sizes, kept):
            used = [factor for factor in factors if hidden in factor.strides]
            scope = {name: None for factor in used for name in factor.strides if name != hidden}
            result = self._product(used, list(scope), hidden)
            factors = [*(factor for factor in factors if hidden not in factor.strides), result]
            self.steps.append(Step(hidden, used, result))
        self.left = factors
        self.result = self._product(factors, kept, None)

    def _product(self, factors: Sequence[Factor], scope: Sequence[str], hidden: str | None) -> Factor:
        names = [*scope] if hidden is None else [hidden, *scope]
        cells: list[Value] = []
        for factor in factors:
            places = [factor.offset]
            for name in reversed(names):
                stride, size = factor.strides.get(name), self.sizes[name]
                places = (
                    [at + step for step in range(0, stride * size, stride) for at in places]
                    if stride
                    else places * size
                )
            own = map(factor.cells.__getitem__, places)
            cells = list(map(mul, cells, own) if cells else own)
        strides, length = _strides(scope, [self.sizes[name] for name in scope])
        summed = cells[:length]
        for start in range(length, len(cells), length):
            summed = list(map(add, summed, cells[start : start + length]))
        return Factor(
            len(self.steps) + 1, strides, 0, summed, math.prod(factor.denominator for factor in factors)
        )


def _strides(names: Sequence[str], sizes: Sequence[int]) -> tuple[dict[str, int], int]:
    length = stride = math.prod(sizes)
    strides = {}
    for name, size in zip(names, sizes, strict=True):
        strides[name] = stride = stride // size
    return strides, length


def _table(net: Net, name: str, fixed: Case) -> Factor:
    family = (*net.nodes[name].parents, name)
    strides, _ = _strides(family, [len(net.nodes[each].values) for each in family])
    offset = sum(
        strides.pop(each) * net.nodes[each].values.index(fixed[each]) for each in family if each in fixed
    )
    return Factor(name, strides, offset, *net.nodes[name].cells)
