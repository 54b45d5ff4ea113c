"""The border with sympy. Import this module only where a value is irrational or symbolic: it costs 0.3 s.

Rationals never cross as sympy objects, because equal Fraction and Rational values hash differently.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

import sympy
from sympy.printing.str import StrPrinter

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value, fraction_text
from exactprob.core.expr.functions import NEGATIVE_ARGUMENT, of_sympy_class
from exactprob.core.expr.nodes import Call, Div, Expr, Mul, Neg, Pow, Rounded, Sym, number, total

_MOST_TERMS_FACTORED = 200  # sympy needs ten seconds for a polynomial of 800 terms
_SHORT_FORMULA = 24  # operations
_HIGHEST_FACTORED = 12
_LARGEST_TRIAL_DIVISOR = 10_000  # enough to factor any count of up to 10⁸ rows


class Enclosed(sympy.AtomicExpr):  # type: ignore[misc]
    """A number without a closed form, certified to lie between two close fractions."""

    is_number = is_real = is_finite = is_commutative = True
    __slots__ = ("high", "low")

    def __new__(cls, low: Fraction, high: Fraction) -> Any:
        made = super().__new__(cls)
        made.low, made.high = low, high
        return made

    def __getnewargs__(self) -> tuple[Fraction, Fraction]:
        return self.low, self.high

    _hashable_content = __getnewargs__

    def _eval_evalf(self, bits: int) -> Any:
        return to_sympy((self.low + self.high) / 2)._eval_evalf(bits)

    def _sympystr(self, printer: Any) -> str:
        return str(self.evalf(20))


def has_closed_form(value: Value) -> bool:
    return not to_sympy(value).has(Enclosed)


def to_sympy(value: Value | int) -> Any:
    return sympy.Rational(value.numerator, value.denominator) if isinstance(value, Fraction | int) else value


def from_sympy(expression: Any) -> Value:
    if expression.is_Rational:
        return Fraction(int(expression.p), int(expression.q))
    if expression.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
        raise ZeroDivisionError
    if expression.has(sympy.I):
        raise InputError(NEGATIVE_ARGUMENT)
    return cast(Value, expression)


def symbol(name: str) -> Value:
    return from_sympy(sympy.pi if name == "pi" else sympy.Symbol(name))


def applied(function: Callable[..., Any], arguments: Iterable[Value]) -> Value:
    """The value of a row of the table of functions."""
    return from_sympy(function(sympy, *map(to_sympy, arguments)))


def added(terms: Iterable[Value]) -> Value:
    return from_sympy(sympy.Add(*map(to_sympy, terms)))


def multiplied(factors: Iterable[Value]) -> Value:
    return from_sympy(sympy.Mul(*map(to_sympy, factors)))


def power(base: Value, exponent: Value) -> Value:
    return from_sympy(sympy.Pow(to_sympy(base), to_sympy(exponent)))


def times_log2(factor: Value, argument: Value) -> Value:
    """factor × log₂(argument). A fraction's logarithm is written with those of its primes, which is unique."""
    if not isinstance(argument, Fraction):
        return from_sympy(to_sympy(factor) * sympy.log(argument, 2))
    primes = sympy.factorrat(to_sympy(argument), limit=_LARGEST_TRIAL_DIVISOR, use_rho=False, use_pm1=False)
    return added(to_sympy(factor) * count * _log2(prime) for prime, count in primes.items())


@lru_cache(maxsize=4096)
def _log2(whole: int) -> Any:
    return sympy.log(whole) / sympy.log(2)


def substituted(value: Value, values: Mapping[str, Value]) -> Value:
    """The formula with those values in place of its symbols."""
    replacements = {symbol(name): to_sympy(new) for name, new in values.items()}
    return from_sympy(to_sympy(value).xreplace(replacements))


def tidied(value: Value) -> Value:
    """A formula in symbols as one factored fraction, or sorted by its logarithms.

    Closed forms and very long formulas stay as they are, and so do those that factoring would only obscure.
    """
    if isinstance(value, Fraction) or not value.free_symbols:
        return value
    formula = to_sympy(value)
    if logarithms := [each for each in formula.atoms(sympy.log) if each.free_symbols]:
        return from_sympy(_by_logarithms(formula, logarithms))
    if _is_as_in_a_book(formula):
        return value
    if _terms_multiplied_out(formula) > _MOST_TERMS_FACTORED:
        return from_sympy(sympy.Mul(*formula.as_content_primitive()))
    return from_sympy(sympy.factor(formula))


def _by_logarithms(formula: Any, logarithms: Sequence[Any]) -> Any:
    """A sum with one term for each logarithm, as in −p log₂ p − (1 − p) log₂(1 − p)."""
    terms = []
    for logarithm, weight in sympy.collect(sympy.expand_mul(formula), logarithms, evaluate=False).items():
        size, factors = sympy.factor(weight).as_coeff_mul()
        turned = [f for f in factors if f.is_Add and f.as_coeff_Add()[0].is_negative]  # p − 1
        factors = [-f if f in turned else f for f in factors]
        terms.append(sympy.Mul(size * (-1) ** len(turned), *factors, logarithm))
    return sympy.Add(*terms)


def _is_as_in_a_book(formula: Any) -> bool:
    """Whether it is like C(20, k) 0.3^k 0.7^(20 − k), or short and like 1 − (1 − p)⁵."""
    powers = formula.atoms(sympy.Pow)
    if formula.has(sympy.binomial, sympy.factorial) or any(power.exp.free_symbols for power in powers):
        return True
    # Factoring would also turn the (1 − p)² of a product into (p − 1)².
    squares = (factor for factor in sympy.Mul.make_args(formula) if factor.is_Pow and factor.exp == 2)
    has_high_power = any(power.base.is_Add and power.exp > 2 for power in powers) or any(
        (1 - square.base).is_Symbol for square in squares
    )
    if not has_high_power or (size := sympy.count_ops(formula)) > _SHORT_FORMULA:
        return False
    is_too_high = any(power.base.is_Add and abs(power.exp) > _HIGHEST_FACTORED for power in powers)
    return is_too_high or size <= sympy.count_ops(sympy.factor(formula))


def _terms_multiplied_out(formula: Any) -> int:
    """About how many terms its sums have, with each power of a sum in several symbols multiplied out."""
    powers = (
        math.comb(int(part.exp) + len(part.base.args) - 1, int(part.exp))
        for part in formula.atoms(sympy.Pow)
        if part.base.is_Add and part.exp.is_Integer and part.exp > 1 and len(part.base.free_symbols) > 1
    )
    return sum(len(part.args) for part in formula.atoms(sympy.Add)) + sum(powers)


def forms(value: Value) -> list[Expr]:
    """A formula or a closed form: factored, multiplied out, and as one fraction."""
    top, bottom = sympy.fraction(sympy.cancel(value))
    return [as_tree(form) for form in (sympy.factor(value), sympy.expand(value), top / bottom)]


def simplified(value: Value) -> Value:
    """sympy's full simplification: slow, and the last resort for showing that something is zero."""
    return from_sympy(sympy.simplify(to_sympy(value)))


class _WholeNumberPrinter(StrPrinter):  # type: ignore[misc]
    def _print_Rational(self, rational: Any) -> str:
        return fraction_text(Fraction(int(rational.p), int(rational.q)))

    _print_Integer = _print_Rational


def closed_form(value: Value) -> str:
    """Text that sympy reads back."""
    return str(_WholeNumberPrinter().doprint(to_sympy(value)))


def as_tree(exact: Value) -> Expr:
    """A value as a printable expression."""
    value = to_sympy(exact)
    if value.is_Rational:
        return number(Fraction(int(value.p), int(value.q)))
    if not has_closed_form(value):
        return Rounded(value)
    if value.is_Symbol or value is sympy.pi:
        return Sym(str(value))
    if value.is_Add:
        terms = sorted(value.as_ordered_terms(), key=lambda term: bool(term.could_extract_minus_sign()))
        return total(Neg(as_tree(-term)) if term.is_Integer and term < 0 else as_tree(term) for term in terms)
    if value is sympy.E or isinstance(value, sympy.exp):
        return Call("exp", (as_tree(value.args[0] if value.args else sympy.S.One),))
    if value.is_Mul or (value.is_Pow and value.exp.is_negative):
        return _quotient(value)
    if value.is_Pow:
        base = as_tree(value.base)
        return Call("sqrt", (base,)) if value.exp == sympy.S.Half else Pow(base, as_tree(value.exp))
    name = of_sympy_class(type(value).__name__)
    if name is None:
        raise TypeError(f"{type(value).__name__} is not in the table of functions")
    return Call(name, tuple(map(as_tree, value.args)))


def _quotient(value: Any) -> Expr:
    coefficient, factors = value.as_coeff_mul()
    factors, logarithm = _with_base(factors)
    flipped = next((f for f in factors if coefficient < 0 and f.is_Add and (-f).as_coeff_Add()[0] > 0), None)
    if flipped is not None:  # 1 − p reads better than −(p − 1)
        coefficient, factors = -coefficient, [-f if f is flipped else f for f in factors]
    above, below = [number(abs(int(coefficient.p)))], [number(int(coefficient.q))]
    for factor in sorted(factors, key=lambda factor: (factor.is_Add, factor.sort_key())):
        if factor.is_Pow and factor.exp.is_negative:
            below.append(as_tree(factor.base**-factor.exp))
        else:
            above.append(as_tree(factor))
    top, bottom = _tight([*above, *logarithm]), _tight(below)
    size = top if bottom == number(1) else Div(top, bottom)
    return Neg(size) if coefficient < 0 else size


def _with_base(factors: Sequence[Any]) -> tuple[Sequence[Any], list[Expr]]:
    """Take ln(x) / ln(2) out of the factors, as log₂(x). Likewise for base 10."""
    natural = [factor for factor in factors if isinstance(factor, sympy.log)]
    for base in (2, 10):
        divisor = 1 / sympy.log(base)
        if len(natural) == 1 and divisor in factors:
            rest = [factor for factor in factors if factor not in (natural[0], divisor)]
            return rest, [Call(f"log{base}", (as_tree(natural[0].args[0]),))]
    return factors, []


def _tight(factors: list[Expr]) -> Expr:
    shown = [factor for factor in factors if factor != number(1)] or [number(1)]
    return shown[0] if len(shown) == 1 else Mul(tuple(shown), tight=True)
