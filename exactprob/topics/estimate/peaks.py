"""Where a kernel is greatest, by the sign of the derivative of its logarithm."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal

import sympy

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import from_sympy, to_sympy
from exactprob.core.exact.values import at_point, compare, in_order
from exactprob.core.expr.nodes import Sym
from exactprob.topics.estimate.kernel import Kernel, as_sympy
from exactprob.topics.estimate.sampling import Point, Sampling, between

_HIGHEST_DEGREE = 2


@dataclass(frozen=True)
class Peak:
    """The course of a kernel along one unknown, within the sympy interval `span`.

    The derivative is `top` / `bottom`, of which the second is positive. `place` is where the kernel is
    greatest, or else the end that it grows towards without a maximum.
    """

    unknown: Sym
    span: Any
    top: Any
    bottom: Any
    course: Literal["turns", "rises", "falls", "flat"]
    place: Any
    is_reached: bool

    @property
    def value(self) -> Value:
        """Raises ZeroDivisionError where no single value is best."""
        if not self.is_reached:
            raise ZeroDivisionError
        return from_sympy(self.place)


def peaks(kernel: Kernel, sampling: Sampling) -> list[Peak]:
    """The unknowns in turn, each with those before it at their best, up to the first that has no best value.

    This finds the joint maximum of a normal or uniform law, whose first unknown does best in one place
    whatever the second is.
    """
    found: list[Peak] = []
    for unknown in sampling.unknowns:
        found.append(_peak(kernel, sampling, unknown, {peak.unknown.name: peak.value for peak in found}))
        if not found[-1].is_reached:
            break
    return found


def _peak(kernel: Kernel, sampling: Sampling, unknown: Sym, settled: Point) -> Peak:
    symbol = sympy.Symbol(unknown.name)
    span = sampling.allowed(unknown, settled) if settled else sampling.ranges[unknown.name]
    inside = {**sampling.inside, **settled}
    slope = sympy.Add(*kernel.slopes(unknown)).xreplace(_in_sympy(settled))
    if not slope.is_rational_function(symbol):
        raise _no_closed_form(unknown)
    # A constant such as ln(0.216) waits behind a letter, since sympy would take it apart.
    letters = {constant: sympy.Dummy() for constant in slope.atoms(sympy.log)}
    constants = {letter: constant for constant, letter in letters.items()}
    top, bottom = sympy.fraction(sympy.cancel(sympy.together(slope.xreplace(letters))))
    bottom, scale = _positive_factors(bottom, inside)
    top = sympy.expand(top / scale)
    zeros = (root.xreplace(constants) for root in _roots(top, unknown))
    roots = [root for root in zeros if root.is_real and span.interior.contains(root) == sympy.true]
    top = top.xreplace(constants)
    if top == 0:
        return Peak(unknown, span, top, bottom, "flat", span.inf, False)
    cuts = (span.inf, *(to_sympy(root) for root in in_order(map(from_sympy, roots))), span.sup)
    points = ({**inside, unknown.name: between(low, high)} for low, high in pairwise(cuts))
    signs = [compare(at_point(from_sympy(top), point), Fraction(0)) for point in points]
    if signs == [1, -1]:
        return Peak(unknown, span, top, bottom, "turns", roots[0], True)
    if len(signs) > 1:
        raise InputError(
            f"the likelihood has no single peak in {unknown.name}. Put it into the law more simply."
        )
    end = span.sup if signs == [1] else span.inf
    is_reached = span.contains(end) == sympy.true and _is_finite(
        kernel, {**inside, unknown.name: from_sympy(end)}
    )
    return Peak(unknown, span, top, bottom, "rises" if signs == [1] else "falls", end, is_reached)


def _in_sympy(point: Point) -> dict[Any, Any]:
    return {sympy.Symbol(name): to_sympy(value) for name, value in point.items()}


def _positive_factors(polynomial: Any, point: Point) -> tuple[Any, Any]:
    """The polynomial as factors that are positive at the point, such as p(1 − p), and the number left over."""
    scale, factors = sympy.factor_list(polynomial)
    whole = sympy.S.One
    for factor, power in factors:
        sign = compare(at_point(from_sympy(factor), point), Fraction(0))
        whole, scale = whole * (sign * factor) ** power, scale * sign**power
    return whole, scale


def _roots(polynomial: Any, unknown: Sym) -> set[Any]:
    symbol = sympy.Symbol(unknown.name)
    factors = [factor for factor, _ in sympy.factor_list(polynomial, symbol)[1]]
    if any(sympy.degree(factor, symbol) > _HIGHEST_DEGREE for factor in factors):
        raise _no_closed_form(unknown)
    return {root for factor in factors for root in sympy.roots(factor, symbol)}


def _is_finite(kernel: Kernel, point: Point) -> bool:
    """Whether the kernel has a value there. A beta density may be infinite at 0."""
    at = _in_sympy(point)
    return all(
        as_sympy(base).xreplace(at) != 0 or as_sympy(exponent).xreplace(at) > 0
        for base, exponent in kernel.powers
    )


def _no_closed_form(unknown: Sym) -> InputError:
    return InputError(
        f"the best {unknown.name} has no closed form here. Ask for the likelihood, or give {unknown.name} a value."
    )
