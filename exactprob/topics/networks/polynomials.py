"""Writes a long polynomial in powers of a difference such as p − q, where that makes it much shorter.

A chain of 40 links with P(next | X) = p and P(next | ¬X) = q has 820 terms in p and q, but 41 in p − q and q.
"""

from __future__ import annotations

from itertools import combinations
from typing import Any

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal

_LONG = 60  # terms
_MOST_VARIABLES = 4  # each pair of them is tried


def shortest_form(polynomial: Any) -> Value:
    """An element of one of sympy's rings, which have no type to name, as a formula."""
    ring = polynomial.ring
    used = [place for place, degree in enumerate(polynomial.degrees()) if degree > 1]
    is_plain = all(variable.is_Symbol for variable in ring.symbols)
    worth_trying = is_plain and len(polynomial) > _LONG and len(used) <= _MOST_VARIABLES
    for place, other in combinations(used if worth_trying else (), 2):
        for offset in (ring.gens[other], 1 - ring.gens[other]):
            shifted = _shifted(polynomial, place, offset)
            if 2 * len(shifted) < len(polynomial):
                variables = list(ring.symbols)
                variables[place] -= offset.as_expr()
                formula = shifted.as_expr(*variables)
                # Both routes to a probability end here, so sympy must multiply it out to the same polynomial.
                if ring(formula) == polynomial:
                    return normal(formula)
    return normal(polynomial.as_expr())


def _shifted(polynomial: Any, place: int, offset: Any) -> Any:
    """The polynomial with x + offset for its variable x at that place, by Horner's rule."""
    variable, found = polynomial.ring.gens[place], polynomial.ring.zero
    for degree in reversed(range(polynomial.degree(place) + 1)):
        found = found * (variable + offset) + polynomial.coeff_wrt(place, degree)
    return found
