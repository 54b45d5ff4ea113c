"""Linearity of expectation, as one line of a derivation."""

from __future__ import annotations

from exactprob.core.expr.events import variables_in
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Mul, Neg, product, total


def mean_moved_inside(term: Expr, given: tuple[Expr, ...]) -> Expr:
    """The expectation of a term, moved inside its sums and past its constant factors."""
    if not variables_in(term):
        return term
    match term:
        case Add(terms):
            return total(mean_moved_inside(member, given) for member in terms)
        case Neg(inner):
            return Neg(mean_moved_inside(inner, given))
        case Mul(factors) if sum(bool(variables_in(factor)) for factor in factors) == 1:
            return product(mean_moved_inside(factor, given) for factor in factors)
        case Mul(factors) if constants := [factor for factor in factors if not variables_in(factor)]:
            random = Mul(tuple(filter(variables_in, factors)), tight=True)
            return product((*constants, Ask("expectation", (random,), given)))
        case Div(top, bottom) if not variables_in(bottom):
            return mean_moved_inside(top, given) / bottom
    return Ask("expectation", (term,), given)
