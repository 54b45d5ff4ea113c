"""A function in pieces as an answer: a cdf, a density, or a probability for each whole number."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import (
    Boxed,
    Case,
    Cases,
    Elided,
    Expr,
    FunctionOf,
    Relation,
    SetOf,
    Sym,
    number,
    relation,
)

_FEW_WHOLE_NUMBERS = 4


@dataclass(frozen=True)
class Piece:
    """A formula between two ends. An end of None is infinite."""

    formula: Expr
    low: Expr | None
    high: Expr | None

    def inside(self, share: Fraction, is_whole: bool = False) -> Expr:
        """A point that lies about that `share` of the way from one end to the other."""
        step = Fraction(int(8 * share)) if is_whole else 3 * share
        if self.low is None:
            return as_expr(step - 1 if self.high is None else normal(evaluate(self.high) - step))
        low = evaluate(self.low)
        if self.high is None:
            return as_expr(normal(low + step))
        width = normal(evaluate(self.high) - low)
        if not is_whole:
            return as_expr(normal(low + share * width))
        return as_expr(normal(low + int(share * (width + 1)))) if isinstance(width, Fraction) else self.low


@dataclass(frozen=True)
class LawName:
    """A `sign` such as Beta(6, 3), which is the law of the letter once `given` is known."""

    given: Expr
    sign: FunctionOf
    name: str  # of its family, such as "beta"


@dataclass(frozen=True)
class Piecewise:
    """`head`, such as F(x), as formulas in `letter`. The pieces are in order.

    Those of a cumulative function cover the line, and each holds its lower end. The others are 0 outside
    their pieces, and those of a mass function hold both ends.
    """

    head: Expr
    letter: Sym
    pieces: tuple[Piece, ...]
    kind: Literal["cumulative", "density", "mass"]
    law: LawName | None = None  # for a density that is stated by its name

    def stated(self, is_boxed: bool = False) -> Relation:
        """F(x) = …, or p | x ∼ Beta(6, 3)."""
        right = self.law.sign if self.law else self.shown
        right = Boxed(right) if is_boxed else right
        if self.law:
            return Relation((self.letter, self.law.given, right), ("|", "∼"))
        return relation(self.head, "=", right)

    @property
    def shown(self) -> Expr:
        """The right side, as it is printed."""
        if len(self.pieces) == 1 and self.pieces[0].low is self.pieces[0].high is None:
            return self.pieces[0].formula
        lines = [Case(piece.formula, self.condition(piece)) for piece in self.pieces]
        covers = self.pieces[0].low is self.pieces[-1].high is None and all(
            map(self._goes_on, self.pieces[:-1])
        )
        return Cases(tuple(lines if covers else (*lines, Case(number(0)))))

    def condition(self, piece: Piece) -> Relation:
        """Where the piece holds, as it is printed."""
        if self.kind == "mass" and piece.low is not None:
            return self._whole_numbers(evaluate(piece.low), piece.high)
        return self.bounds(piece)

    def as_sympy(self) -> Any:
        import sympy

        from exactprob.core.exact.symbolic import to_sympy

        signs = {"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge}
        lines = []
        for piece in self.pieces:
            bounds = self.bounds(piece)
            sides = pairwise(to_sympy(evaluate(term)) for term in bounds.terms)
            links = (signs[sign](*pair) for sign, pair in zip(bounds.signs, sides, strict=True))
            lines.append((to_sympy(evaluate(piece.formula)), sympy.And(*links)))
        last = (lines.pop()[0] if self.kind == "cumulative" else 0, True)
        return sympy.Piecewise(*lines, last, evaluate=False)

    def _goes_on(self, piece: Piece) -> bool:
        return any(other.low == piece.high for other in self.pieces)

    def bounds(self, piece: Piece) -> Relation:
        """Where the piece holds, as inequalities."""
        above = "<" if self.kind == "density" else "≤"
        below = "≤" if self.kind == "mass" or (self.kind == "density" and self._goes_on(piece)) else "<"
        if piece.low is None:
            return (
                Relation((self.letter,), ())
                if piece.high is None
                else relation(self.letter, below, piece.high)
            )
        if piece.high is None:
            return relation(self.letter, ">" if above == "<" else "≥", piece.low)
        return Relation((piece.low, self.letter, piece.high), (above, below))

    def _whole_numbers(self, low: Value, high: Expr | None) -> Relation:
        width = None if high is None else normal(evaluate(high) - low)
        if width == 0:
            return relation(self.letter, "=", as_expr(low))
        are_few = isinstance(width, Fraction) and width < _FEW_WHOLE_NUMBERS
        count = int(width) + 1 if are_few and isinstance(width, Fraction) else 2
        first = tuple(as_expr(normal(low + step)) for step in range(count))
        rest = () if are_few else (Elided(()),) if high is None else (Elided(()), high)
        return relation(self.letter, "∈", SetOf((*first, *rest)))
