"""Variable elimination on dense tables of weights, with one denominator per factor."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from operator import add, mul
from typing import NamedTuple

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.topics.networks import weights
from exactprob.topics.networks.net import Case, Net, strides_of
from exactprob.topics.networks.ordering import elimination_order
from exactprob.topics.networks.weights import Weight


class Factor(NamedTuple):
    """A table of weights. `source` is the variable that it belongs to, or the number of the step that made it.

    A case's cell is at `offset` plus, for each variable, its stride times the place of its value.
    """

    source: str | int
    strides: Mapping[str, int]
    offset: int
    cells: Sequence[Weight]
    denominator: int

    def values(self) -> list[Value]:
        """The values of a factor that a step made: one for each case, the last variable changing fastest."""
        return [weights.value_of(cell, self.denominator) for cell in self.cells]

    def value(self, place: int) -> Value:
        return weights.value_of(self.cells[place], self.denominator)


class Step(NamedTuple):
    """The product of the `factors`, summed over the `hidden` variable."""

    hidden: str
    factors: Sequence[Factor]
    result: Factor


class Elimination:
    """Works out P(kept, fixed) for each case of the kept variables, as the factor `result`.

    A variable of `limited` is summed only over the values that are listed for it.
    """

    def __init__(
        self,
        net: Net,
        fixed: Case,
        kept: Sequence[str] = (),
        limited: Mapping[str, Collection[Hashable]] | None = None,
    ) -> None:
        limited = limited or {}
        names = net.ancestry((*fixed, *kept, *limited))
        self._has_formulas = net.has_formulas
        self.sizes = {name: net.sizes[name] for name in names if name not in fixed}
        factors = [_table(net, name, fixed) for name in names]
        factors += (_indicator(net, name, values) for name, values in limited.items())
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
        cells: Iterable[Weight] | None = None
        denominator = 1
        for factor in factors:
            own = map(factor.cells.__getitem__, self._places(factor, names))
            cells = own if cells is None else map(mul, cells, own)
            if self._has_formulas:
                cells = _within_limit(list(cells))
            denominator *= factor.denominator
        strides, length = strides_of(scope, self.sizes)
        products: list[Weight] = [1] if cells is None else list(cells)
        summed = products[:length]
        for start in range(length, len(products), length):
            summed = list(map(add, summed, products[start : start + length]))
        return Factor(len(self.steps) + 1, strides, 0, summed, denominator)

    def _places(self, factor: Factor, names: Sequence[str]) -> list[int]:
        """Where the factor has its cell for each case of the variables, the first changing fastest."""
        places = [factor.offset]
        for name in names:
            if stride := factor.strides.get(name):
                places = [at + step for step in range(0, stride * self.sizes[name], stride) for at in places]
            else:
                places *= self.sizes[name]
        return places


def _table(net: Net, name: str, fixed: Case) -> Factor:
    strides, offset = dict(net.strides[name]), 0
    for each in strides.keys() & fixed.keys():
        offset += strides.pop(each) * net.nodes[each].values.index(fixed[each])
    return Factor(name, strides, offset, *net.weights[name])


def _indicator(net: Net, name: str, allowed: Collection[Hashable]) -> Factor:
    return Factor(name, {name: 1}, 0, [int(value in allowed) for value in net.nodes[name].values], 1)


def _within_limit(cells: list[Weight]) -> list[Weight]:
    if weights.are_too_long(cells):
        raise InputError(
            f"the formulas of one table have over {weights.MOST_TERMS:,} terms, which is the limit. "
            "Put numbers in place of some symbols."
        )
    return cells
