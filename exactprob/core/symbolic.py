"""The border with sympy. Import this module only where a value is irrational or symbolic: it costs 0.3 s.

Rationals never cross as sympy objects, because equal Fraction and Rational values hash differently.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from exactprob.core.errors import InputError
from exactprob.core.expr import Call, Div, Expr, Mul, Neg, Pow, Rounded, Sym, number, total
from exactprob.core.numbers import Value, fraction_text

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": sympy.sqrt,
    "exp": sympy.exp,
    "ln": sympy.log,
    "log2": lambda x: sympy.log(x, 2),
    "log10": lambda x: sympy.log(x, 10),
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "power": sympy.Pow,
}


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


def to_sympy(value: Value) -> Any:
    return sympy.Rational(value.numerator, value.denominator) if isinstance(value, Fraction | int) else value


def from_sympy(expression: Any) -> Value:
    if expression.is_Rational:
        return Fraction(int(expression.p), int(expression.q))
    if expression.has(sympy.zoo, sympy.nan, sympy.oo, -sympy.oo):
        raise ZeroDivisionError
    if expression.has(sympy.I):
        raise InputError("this takes a root or logarithm of a negative number. Check the signs.")
    return expression


def symbol(name: str) -> Value:
    return sympy.pi if name == "pi" else sympy.Symbol(name)


def call(name: str, arguments: Iterable[Value]) -> Value:
    """One of sympy's functions, or "power", "sum" or "product", on exact values."""
    function = {"sum": sympy.Add, "product": sympy.Mul}.get(name) or _FUNCTIONS[name]
    return from_sympy(function(*map(to_sympy, arguments)))


def substituted(value: Value, values: dict[str, Value]) -> Value:
    if isinstance(value, Fraction):
        return value
    return from_sympy(value.xreplace({symbol(name): to_sympy(new) for name, new in values.items()}))


def tidied(value: Value) -> Value:
    """A formula in symbols as one factored fraction. Closed forms stay as they are."""
    if isinstance(value, Fraction) or not value.free_symbols:
        return value
    return from_sympy(sympy.factor(value))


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


def as_tree(value: Value) -> Expr:
    """A value as a printable expression."""
    value = to_sympy(value)
    if value.is_Rational:
        return number(from_sympy(value))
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
    name = type(value).__name__.lower()
    return Call("ln" if name == "log" else name, tuple(map(as_tree, value.args)))


def _quotient(value: Any) -> Expr:
    coefficient, factors = value.as_coeff_mul()
    flipped = next((f for f in factors if coefficient < 0 and f.is_Add and (-f).as_coeff_Add()[0] > 0), None)
    if flipped is not None:  # 1 − p reads better than −(p − 1)
        coefficient, factors = -coefficient, [-f if f is flipped else f for f in factors]
    above, below = [number(abs(int(coefficient.p)))], [number(int(coefficient.q))]
    for factor in sorted(factors, key=lambda factor: (factor.is_Add, factor.sort_key())):
        if factor.is_Pow and factor.exp.is_negative:
            below.append(as_tree(factor.base**-factor.exp))
        else:
            above.append(as_tree(factor))
    top, bottom = _tight(above), _tight(below)
    size = top if bottom == number(1) else Div(top, bottom)
    return Neg(size) if coefficient < 0 else size


def _tight(factors: list[Expr]) -> Expr:
    shown = [factor for factor in factors if factor != number(1)] or [number(1)]
    return shown[0] if len(shown) == 1 else Mul(tuple(shown), tight=True)
