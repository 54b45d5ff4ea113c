"""What this topic needs of sympy: rational functions of the symbols, and the roots of polynomials."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import sympy
from sympy.polys.fields import sfield

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import as_tree, from_sympy, to_sympy
from exactprob.core.expr.nodes import Expr
from exactprob.topics.given.knowledge import Numbers


def rational_functions(values: Iterable[Value]) -> Numbers:
    """A field that holds these values. A closed form such as exp(-2) counts as one more symbol."""
    field, _ = sfield([to_sympy(value) for value in values], domain=sympy.QQ)
    return Numbers(
        lambda value: field.from_expr(sympy.expand(to_sympy(value))),
        lambda element: from_sympy(element.as_expr()),
    )


def new_unknown() -> Value:
    return sympy.Dummy()


def only_symbol(values: Iterable[Value]) -> Value | None:
    """The symbol, if the values are rational functions of just one."""
    field, _ = sfield([to_sympy(value) for value in values], domain=sympy.QQ)
    return field.symbols[0] if len(field.symbols) == 1 and field.symbols[0].is_Symbol else None


def special_values(divisors: Iterable[Any], symbol: Value) -> list[Value]:
    """Where one of these rational functions is 0 or has no value, in radicals where that is easy."""
    polynomials = {part.as_expr() for divisor in set(divisors) for part in (divisor.numer, divisor.denom)}
    factors = {
        f.monic() for p in polynomials if p.has(symbol) for f, _ in sympy.Poly(p, symbol).factor_list()[1]
    }
    return [from_sympy(root) for root in sorted({root for factor in factors for root in _real_roots(factor)})]


def _real_roots(irreducible: Any) -> list[Any]:
    """Quadratics, and (x − a)ⁿ = b as it comes from n like components, are solved in radicals."""
    degree = irreducible.degree()
    centre = -irreducible.nth(degree - 1) / degree
    _, *middle, constant = irreducible.shift(centre).all_coeffs()
    if degree == 1 or any(middle):
        return list(irreducible.real_roots())
    radius = sympy.root(abs(constant), degree)
    if degree % 2:
        return [centre - sympy.sign(constant) * radius]
    return [centre - radius, centre + radius] if constant < 0 else []


def has_closed_form(root: Value) -> bool:
    return not root.has(sympy.CRootOf)


def numbers_at(symbol: Value, root: Value) -> Numbers:
    """The field in which the symbol is this irrational root. Raises ZeroDivisionError at a pole."""
    field = sympy.QQ.algebraic_field(root)
    generator = field.from_sympy(root)

    def polynomial(expression: Any) -> Any:
        found = field.zero
        for coefficient in sympy.Poly(expression, symbol).all_coeffs():
            found = found * generator + field.from_sympy(coefficient)
        return found

    def lift(value: Value) -> Any:
        top, bottom = map(polynomial, sympy.fraction(sympy.cancel(to_sympy(value))))
        if not bottom:
            raise ZeroDivisionError
        return top / bottom

    return Numbers(lift, lambda element: from_sympy(sympy.expand(field.to_sympy(element))))


def forms(value: Value) -> list[Expr]:
    """Ways to write a formula or a closed form, for a caller to pick the shortest."""
    top, bottom = sympy.fraction(sympy.cancel(value))
    return [as_tree(form) for form in (sympy.factor(value), sympy.expand(value), top / bottom)]


def at(value: Value, symbol: Value, number: Value) -> Value:
    return from_sympy(to_sympy(value).xreplace({symbol: to_sympy(number)}))


def is_probability(value: Value) -> bool:
    exact = to_sympy(value)
    return not ((exact < 0) is sympy.true or (exact > 1) is sympy.true)


def coefficients(value: Value, symbol: Value) -> tuple[list[Value], list[Value]]:
    """Those of the numerator and the denominator, highest power first. The latter is [1] for a polynomial."""
    top, bottom = sympy.fraction(sympy.cancel(to_sympy(value)))
    if not bottom.has(symbol):
        top, bottom = top / bottom, sympy.S.One
    above, below = ([from_sympy(c) for c in sympy.Poly(part, symbol).all_coeffs()] for part in (top, bottom))
    return above, below


def rational_roots(highest_first: list[Value]) -> list[Fraction] | None:
    """The real roots of a polynomial, or None if one is irrational."""
    roots = sympy.Poly([to_sympy(c) for c in highest_first], sympy.Dummy()).real_roots()
    return sorted(set(map(from_sympy, roots))) if all(root.is_Rational for root in roots) else None
