"""Sums Σ c tᵉ with t = exp(−unit), as dicts from e to c.

t is transcendental (Lindemann), so such a sum is 0 only if it has no terms: equality is decided exactly.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

import sympy

from exactprob.core.exact import symbolic
from exactprob.core.exact.linear import solve_integers
from exactprob.core.exact.numbers import Value
from exactprob.topics.svm.solving.active_set import bordered

Terms: TypeAlias = dict[Any, Any]  # exponents and coefficients are integers or fractions

_INVERSION_COST = 3 * 10**12  # size³ × bits², about a second
_DEGREE_CANCELLED = 400
_DEGREE_FACTORED = 40


def added(parts: Iterable[Terms]) -> Terms:
    found: Terms = {}
    for part in parts:
        for exponent, coefficient in part.items():
            found[exponent] = found.get(exponent, 0) + coefficient
    return {exponent: coefficient for exponent, coefficient in found.items() if coefficient}


def times(terms: Terms, factor: Fraction | int, shift: Fraction | int = 0) -> Terms:
    """The sum times factor · t^shift."""
    return {exponent + shift: coefficient * factor for exponent, coefficient in terms.items() if factor}


def multiplied(left: Terms, right: Terms) -> Terms:
    return added(times(left, coefficient, exponent) for exponent, coefficient in right.items())


def inverse(exponents: Sequence[Sequence[int]]) -> tuple[list[list[Terms]], Terms] | None:
    """The inverse of the bordered matrix of the tᵉ, as numerators and their denominator; None if too large.

    Kronecker's substitution: for t a large power of 2, the digits of an integer are a polynomial's coefficients.
    """
    size = len(exponents) + 1
    step = math.gcd(*(exponent for row in exponents for exponent in row)) or 1
    width = math.factorial(size).bit_length() + 2
    bits = width * sum(map(max, exponents)) // step
    if size**3 * bits**2 > _INVERSION_COST:
        return None
    matrix = bordered([[1 << (width * exponent // step) for exponent in row] for row in exponents], 1)
    columns, determinant = solve_integers(
        [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    )
    return [[_digits(entry, width, step) for entry in column] for column in columns], _digits(
        determinant, width, step
    )


def _digits(integer: int, width: int, step: int) -> Terms:
    terms, place, half = {}, 0, 1 << (width - 1)
    while integer:
        zeros = ((integer & -integer).bit_length() - 1) // width
        integer, place = integer >> (zeros * width), place + zeros
        terms[place * step] = digit = ((integer + half) & (2 * half - 1)) - half
        integer -= digit
    return terms


def closed_form(top: Terms, bottom: Terms, unit: Fraction, most_terms: int) -> Value | None:
    """top/bottom in exp, cancelled where that is quick; None where it stays longer than `most_terms`."""
    lead = next(iter(bottom))
    constant: Fraction = Fraction(top.get(lead, 0)) / bottom[lead]
    if top == times(bottom, constant):
        return constant
    exponents = [Fraction(exponent) for exponent in (*top, *bottom)]
    step = Fraction(
        math.gcd(*(e.numerator for e in exponents)), math.lcm(*(e.denominator for e in exponents))
    )
    parts = [
        {int(exponent / step): coefficient for exponent, coefficient in part.items()}
        for part in (top, bottom)
    ]
    factors = [(parts[0], 1), (parts[1], -1)]
    if max(exponents) / step <= _DEGREE_CANCELLED:
        factors = _cancelled(*parts)
    if sum(len(terms) for terms, _ in factors) > most_terms:
        return None
    scale, shift, brackets = Fraction(1), 0, []
    for terms, power in factors:
        lowest = min(terms)
        content = _content(terms.values()) * (1 if terms[lowest] > 0 else -1)
        scale, shift = scale * content**power, shift + lowest * power
        brackets.append(_in_exp(times(terms, 1 / content, -lowest), unit * step) ** power)
    return symbolic.from_sympy(sympy.Mul(_in_exp({shift: scale}, unit * step), *brackets))


def _content(coefficients: Iterable[Any]) -> Fraction:
    values = list(coefficients)
    return Fraction(math.gcd(*(c.numerator for c in values)), math.lcm(*(c.denominator for c in values)))


def _cancelled(top: Terms, bottom: Terms) -> list[tuple[Terms, int]]:
    """The quotient as factors with their powers. A short denominator is factored."""
    t = sympy.Dummy()
    above, below = (
        sympy.Poly.from_dict({(e,): symbolic.to_sympy(c) for e, c in part.items()}, t, domain="QQ")
        for part in (top, bottom)
    )
    _, above, below = above.cofactors(below)
    factors = [(above, 1), (below, -1)]
    if below.degree() <= _DEGREE_FACTORED:
        constant, found = below.sqf_list()
        factors = [(above.quo_ground(constant), 1), *((factor, -power) for factor, power in found)]
    return [({e: symbolic.from_sympy(c) for (e,), c in factor.terms()}, power) for factor, power in factors]


def _in_exp(terms: Terms, unit: Fraction) -> Any:
    return sympy.Add(
        *(symbolic.to_sympy(c) * sympy.exp(symbolic.to_sympy(-unit * e)) for e, c in terms.items())
    )
