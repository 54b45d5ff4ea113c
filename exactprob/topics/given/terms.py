"""Terms by which a derivation tells the checker what a letter or a printed number stands for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exactprob.core.exact.numbers import Values
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, Sym


@dataclass(frozen=True)
class _Definition:
    """Holds a term without making it a part of the tree."""

    term: Expr


@dataclass(frozen=True)
class Letter(Sym):
    """The x of "let x = P(B)". It prints and calculates as a symbol."""

    definition: _Definition = field(kw_only=True)

    @staticmethod
    def of(symbol: Sym, term: Expr) -> Letter:
        return Letter(symbol.name, definition=_Definition(term))


@dataclass(frozen=True)
class Supposed(Prob):
    """A probability as it would have to be for an independence. It has no value of its own."""


@dataclass(frozen=True)
class Extreme(Expr):
    """The highest (sign 1) or lowest (−1) value of a term over all tables that fit the facts."""

    term: Expr
    sign: int


@dataclass(frozen=True)
class AtRoot(Expr):
    """A term's value where the `unknown` takes one of its `roots`, which are all that the facts allow."""

    term: Expr
    unknown: Expr
    roots: Values
    index: int


@dataclass(frozen=True, eq=False)
class Witness:
    """A joint table that is said to fit the facts. An outcome lists the value of each variable."""

    entries: Mapping[tuple[str, ...], Fraction]


@dataclass(frozen=True)
class InTable(Expr):
    """A term's value in one joint table."""

    term: Expr
    table: Witness
