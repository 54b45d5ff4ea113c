"""Symbols at certain values, and the query for the least value that meets a condition."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Ask, Expr, Relation, Sym, number
from exactprob.core.expr.walking import with_values

Point: TypeAlias = Mapping[str, Fraction]


@dataclass(frozen=True)
class Least(Ask):
    """smallest(n, left < right). A value of n counts only if the `variables` then have a distribution."""

    variables: tuple[Variable, ...] = field(default=(), compare=False, repr=False)

    @property
    def unknown(self) -> Sym:
        assert isinstance(self.args[0], Sym)
        return self.args[0]

    @property
    def condition(self) -> Relation:
        assert isinstance(self.args[1], Relation)
        return self.args[1]


def with_numbers(node: Expr, point: Point) -> Expr:
    """The tree with numbers in place of these symbols."""
    return with_values(node, {Sym(name): number(value) for name, value in point.items()})
