"""What this topic needs of sympy: rational functions of the symbols, and the roots of polynomials."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

import sympy
from sympy.polys.fields import sfield

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import from_sympy, substituted, to_sympy
from exactprob.core.exact.values import added, compare, normal
from exactprob.topics.given.coefficients import Field

_STEP = Fraction(7, 997)  # past a root: small, to leave room for other symbols, and no author's number


def rational_functions(values: Iterable[Value]) -> Field:
    """A field that holds these values. A closed form such as exp(-2) counts as one more symbol."""
    field, _ = sfield([to_sympy(value) for value in values], domain=sympy.QQ)

    def lower(element: Any) -> Value:
        return from_sympy(element.as_expr())

    def lift(value: Value) -> Any:
        # Numerator and denominator apart, as the field was made: (9/10)^n is 9^n / 10^n there.
        top, bottom = sympy.expand(to_sympy(value)).as_numer_denom()
        return field.from_expr(sympy.expand(top)) / field.from_expr(sympy.expand(bottom))

    return Field(lift, lower)


class SignsAt:
    """The signs of rational functions where the symbols have these values. `seen` has each polynomial asked."""

    def __init__(self, point: Mapping[str, Fraction]) -> None:
        self.point = point
        self.seen: dict[Any, int] = {}
        self._generators: list[Value] = []

    def __call__(self, element: Any) -> int:
        """Raises ZeroDivisionError where the point happens to be a root or a pole."""
        return self.of_polynomial(element.numer) * self.of_polynomial(element.denom) if element else 0

    def of_polynomial(self, polynomial: Any) -> int:
        if polynomial not in self.seen:
            self.seen[polynomial] = compare(self._value(polynomial), Fraction(0))
        if not self.seen[polynomial] and polynomial.as_expr() != 0:
            raise ZeroDivisionError
        return self.seen[polynomial] or 1  # the field does not know that √2 × √2 − 2 is 0

    def _value(self, polynomial: Any) -> Value:
        if not self._generators:
            at = self.point
            self._generators = [
                at[g.name] if g.is_Symbol else substituted(g, at) for g in polynomial.ring.symbols
            ]
        terms = []
        for powers, factor in polynomial.items():
            factors = (value**power for value, power in zip(self._generators, powers, strict=True) if power)
            terms.append(normal(math.prod(factors, start=Fraction(factor.numerator, factor.denominator))))
        return added(terms)


def between_roots(polynomials: Iterable[Any], point: Mapping[str, Fraction], name: str) -> list[Fraction]:
    """A value of one symbol for each stretch in which no polynomial changes sign. The others stay put."""
    symbol, others = sympy.Symbol(name), {other: value for other, value in point.items() if other != name}
    along = set()
    for polynomial in polynomials:
        formula = to_sympy(substituted(polynomial.as_expr(), others))
        if formula.has(symbol) and formula.is_polynomial(symbol):
            # Rounding only moves a value that is proposed, and then tried exactly.
            factors = sympy.Poly(formula, symbol).all_coeffs()
            rational = (f if f.is_Rational else sympy.Rational(str(f.evalf(30))) for f in factors)
            along.add(sympy.Poly(rational, symbol, domain=sympy.QQ).monic())
    roots = sympy.intervals(list(along), eps=sympy.Rational(1, 10**9), strict=True) if along else []
    cuts = sorted((Fraction(low.p, low.q), Fraction(high.p, high.q)) for (low, high), _ in roots)
    if not cuts:
        return []
    inside = (low + (high - low) * _STEP for (_, low), (high, _) in pairwise(cuts))
    return [*inside, cuts[-1][1] + _STEP, cuts[0][0] - _STEP]


def new_unknown() -> Value:
    return from_sympy(sympy.Dummy())


def only_symbol(values: Iterable[Value]) -> Value | None:
    """The symbol, if the values are rational functions of just one."""
    field, _ = sfield([to_sympy(value) for value in values], domain=sympy.QQ)
    return from_sympy(field.symbols[0]) if len(field.symbols) == 1 and field.symbols[0].is_Symbol else None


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
    return not to_sympy(root).has(sympy.CRootOf)


def field_at(symbol: Value, root: Value) -> Field:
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

    def lower(element: Any) -> Value:
        return from_sympy(sympy.expand(field.to_sympy(element)))

    return Field(lift, lower, lambda element: int(sympy.sign(field.to_sympy(element))) if element else 0)


def at(value: Value, symbol: Value, number: Value) -> Value:
    """The value with that number in place of the symbol."""
    return from_sympy(to_sympy(value).xreplace({symbol: to_sympy(number)}))


def is_probability(value: Value) -> bool:
    """False if it is known to lie outside [0, 1]."""
    exact = to_sympy(value)
    return not ((exact < 0) is sympy.true or (exact > 1) is sympy.true)


def coefficients(value: Value, symbol: Value) -> tuple[list[Value], list[Value]]:
    """The coefficients of the numerator and the denominator, highest power first. A polynomial is over [1]."""
    top, bottom = sympy.fraction(sympy.cancel(to_sympy(value)))
    if not bottom.has(symbol):
        top, bottom = top / bottom, sympy.S.One
    above, below = ([from_sympy(c) for c in sympy.Poly(part, symbol).all_coeffs()] for part in (top, bottom))
    return above, below


def rational_roots(highest_first: Iterable[Value]) -> list[Fraction] | None:
    """The real roots of a polynomial, or None if one is irrational."""
    roots = sympy.Poly([to_sympy(c) for c in highest_first], sympy.Dummy()).real_roots()
    return (
        sorted({Fraction(root.p, root.q) for root in roots})
        if all(root.is_Rational for root in roots)
        else None
    )
