"""Table entries in a form that multiplies quickly: whole numbers or polynomials, over one denominator."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol, TypeAlias

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal

MOST_TERMS = 20_000  # in all the polynomials of one table together


class Polynomial(Protocol):
    """An element of one of sympy's rings. It collects like terms, which a sympy expression does not."""

    def __add__(self, other: Weight, /) -> Polynomial: ...
    def __radd__(self, other: Weight, /) -> Polynomial: ...
    def __mul__(self, other: Weight, /) -> Polynomial: ...
    def __rmul__(self, other: Weight, /) -> Polynomial: ...
    def __len__(self) -> int: ...


Weight: TypeAlias = int | Polynomial


class Scaled(NamedTuple):
    weights: Sequence[Weight]
    denominator: int


def scaled(tables: Mapping[str, Sequence[Value]]) -> dict[str, Scaled]:
    """Each table's entries as weights. The polynomials of all tables lie in one ring."""
    formulas = {value for values in tables.values() for value in values if not isinstance(value, Fraction)}
    in_ring = _in_one_ring(list(formulas)) if formulas else {}
    found = {}
    for name, values in tables.items():
        common = math.lcm(*{value.denominator for value in values if isinstance(value, Fraction)})
        weights = [
            value.numerator * (common // value.denominator)
            if isinstance(value, Fraction)
            else in_ring[value] * common
            for value in values
        ]
        found[name] = Scaled(weights, common)
    return found


def value_of(weight: Weight, denominator: int) -> Value:
    if isinstance(weight, int):
        return Fraction(weight, denominator)
    from exactprob.topics.networks import polynomials

    return normal(polynomials.shortest_form(weight) / denominator)


def are_too_long(weights: Sequence[Weight]) -> bool:
    """Whether their polynomials have more terms than the limit."""
    return sum(len(weight) for weight in weights if not isinstance(weight, int)) > MOST_TERMS


def _in_one_ring(formulas: Sequence[Value]) -> dict[Value, Polynomial]:
    """A part such as exp(−k) or 1/(1 + k) counts as one more variable."""
    import sympy

    return dict(zip(formulas, sympy.sring(formulas)[1], strict=True))
