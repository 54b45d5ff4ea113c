"""The one number style: how a result is written, and how a chain ends in it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import (
    Div,
    Expr,
    Num,
    Rounded,
    Vector,
    decimal,
    node_count,
    number,
    ratio,
    walk,
)

_LONG_DENOMINATOR = 10**9  # from here on, digits tell a reader more than the fraction does
_LONGEST_CLOSED_FORM = 24  # nodes


def is_short(value: Value) -> bool:
    """Whether the exact value can be taken in at a glance. A formula in symbols has no other form."""
    if isinstance(value, Fraction):
        return value.denominator < _LONG_DENOMINATOR
    return has_symbols(value) or node_count(as_expr(value)) <= _LONGEST_CLOSED_FORM


@dataclass(frozen=True)
class NumberStyle:
    """With `decimals`, a result is a decimal where that is exact and short. Otherwise it is a fraction."""

    decimals: bool = False

    @staticmethod
    def of(written: Iterable[Expr]) -> NumberStyle:
        """The style of an author who wrote these numbers: decimals, unless most of them are fractions."""
        nodes = [node for expr in written for node in walk(expr, stop=(Prob,))]
        decimals = sum(isinstance(node, Num) and node.value.denominator > 1 for node in nodes)
        fractions = sum(isinstance(node, Div) for node in nodes)
        return NumberStyle(decimals > 0 and 2 * decimals >= fractions)

    def exact(self, value: Value) -> Expr:
        """The value in full."""
        if not isinstance(value, Fraction):
            return as_expr(value)
        return decimal(value) if self.decimals else number(value)

    def carried(self, value: Value | Values, digits: int | None = None) -> Expr:
        """The value as it enters a later line: in full where that is short, else by its first digits."""
        if isinstance(value, tuple):
            return Vector(tuple(self.carried(item, digits) for item in value))
        if not is_short(value):
            return Rounded(value, digits)
        return self.exact(value)

    def alike(self, values: Sequence[Value]) -> list[Expr]:
        """Values that are compared or added: as fractions, over one denominator where that is short."""
        fractions = [value for value in values if isinstance(value, Fraction)]
        common = math.lcm(*(value.denominator for value in fractions))
        if self.decimals or len(fractions) < len(values) or not 1 < common < _LONG_DENOMINATOR:
            return list(map(self.exact, values))
        return [ratio(int(value * common), common) for value in fractions]

    def closed(self, chain: Chain, world: World | None = None) -> Chain:
        """The chain, taken from its last line to its result. The printer adds the result's decimal.

        The `world` is needed only where the last line is not plain arithmetic.
        """
        if not (isinstance(chain.last, Num) and chain.steps):
            chain = chain.then(self._result((world or World()).value_or_vector(chain.last)))
        return replace(chain, with_decimal=True)

    def _result(self, value: Value | Values) -> Expr:
        if isinstance(value, tuple):
            return Vector(tuple(map(self._result, value)))
        return self.exact(value) if isinstance(value, Fraction) else self.carried(value)


FRACTIONS = NumberStyle()
