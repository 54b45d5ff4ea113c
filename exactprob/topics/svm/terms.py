"""The machine's own terms. A derivation says what it prints in these, and the checker gives them values.

Besides these it knows αᵢ, yᵢ, xᵢ, ξᵢ and wᵢ for a numbered i, and f, K and φ at given points.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from exactprob.core.expr.nodes import Ask, Expr, Sym

# The three cases of the KKT conditions: α = 0, 0 < α < C, and α = C.
Case = Literal["zero", "free", "capped"]
Position = Literal["outside", "on", "inside", "on_boundary", "misclassified"]


@dataclass(frozen=True)
class Own(Sym):
    """A symbol that has a value in the machine, unlike an author's symbol of the same name."""


B, CAP = Own("b"), Own("C")
OPTIMAL_W = Own("w", bold=True)  # with one feature, a plain number
OTHER_ALPHA = Own("alpha")  # with a row as its index: in the second optimum


@dataclass(frozen=True)
class OnBoundary(Sym):
    """A feature in the equation of the boundary. The checker picks a point there."""

    feature: int = 0


@dataclass(frozen=True)
class InSpan(Ask):
    """φ(x), by its dot products with the φ of these `rows`. Within their span, those fix a vector."""

    rows: tuple[int, ...] = ()


@dataclass(frozen=True)
class Cell(Expr):
    """A number of the data."""

    row: int
    column: str


@dataclass(frozen=True)
class RowCount(Expr):
    case: Case


@dataclass(frozen=True)
class NthRow(Expr):
    """The printed number of the row at that place among those of the case."""

    case: Case
    place: int


@dataclass(frozen=True)
class Tightest(Expr):
    """Of the rows of this case, the y f(x) that is nearest to 1."""

    case: Case


@dataclass(frozen=True)
class Lies(Expr):
    """The statement that the row has this position."""

    row: int
    position: Position
