"""The symbols of the subject, and values as they are printed. Rows count from 0 here and from 1 on the page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from exactprob.core.derivation.number_style import exact_within
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import compare, digits, normal
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    Known,
    Mul,
    Neg,
    Relation,
    Rounded,
    Running,
    Sub,
    Sym,
    Vector,
    decimal,
    number,
    ratio,
    relation,
    total,
)
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Claim
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.terms import CAP, B

W, X, Z = (Sym(name, bold=True) for name in "wxz")
ROW, OTHER_ROW = Sym("i"), Sym("j")
ZERO, ONE = number(0), number(1)
NORM = Call("norm", (W,))
WORKING_DIGITS = 4  # a value that needs longer integers prints as a decimal
ANSWER_DIGITS = 10
_STATED_DIGITS = 7
_DECIMALS_IN_WORKING = 5


def indexed(name: str, row: int | Expr, bold: bool = False) -> Expr:
    return Sub(Sym(name, bold), (row if isinstance(row, Expr) else number(row + 1),))


def x_of(row: int | Expr) -> Expr:
    return indexed("x", row, bold=True)


def dot(left: Expr, right: Expr) -> Expr:
    return Call("dot", (left, right))


def f_of(point: Expr) -> Expr:
    return Ask("f", (point,))


def phi_of(point: Expr) -> Expr:
    return Ask("φ", (point,))


def kernel_of(kernel: Kernel, left: Expr, right: Expr) -> Expr:
    return dot(left, right) if kernel.is_linear else Ask("K", (left, right))


def tight(*factors: Expr) -> Expr:
    return Mul(factors, tight=True) if len(factors) > 1 else factors[0]


def summed(*factors: Expr, over: Expr = ROW, rows: Iterable[int] | None = None) -> Big:
    """Σ of a product. With `rows`, those whose terms are not 0, the verifier can write it out."""
    running = () if rows is None else (Running(over, tuple(number(row + 1) for row in rows)),)
    return Big("sum", over, tight(*factors), running=running)


def at(name: Expr, point: Sequence[Fraction]) -> Expr:
    """x or z, standing for this point."""
    return Known(name, unpacked(tuple(point)))


def any_point(features: int, seed: int) -> tuple[Fraction, ...]:
    """An unremarkable point, at which the verifier tests a line that holds for every x."""
    return tuple(Fraction(seed**k % 10_007, 101) for k in range(3, features + 3))


def margin_of(row: int | Expr) -> Expr:
    return tight(indexed("y", row), f_of(x_of(row)))


def expansion(kernel: Kernel, point: Expr, rows: Iterable[int] | None = None) -> Expr:
    """f(point) in terms of α."""
    j = OTHER_ROW
    factors = indexed("alpha", j), indexed("y", j), kernel_of(kernel, x_of(j), point)
    return summed(*factors, over=j, rows=rows) + B


def weighted(vector: Expr, rows: Iterable[int] | None = None) -> Expr:
    """Σ αᵢ yᵢ times the vector."""
    return summed(indexed("alpha", ROW), indexed("y", ROW), vector, rows=rows)


def over_pairs(kernel: Kernel, rows: Sequence[int] | None = None) -> Expr:
    """‖w‖² in terms of α."""
    factors = [indexed(name, row) for name in ("alpha", "y") for row in (ROW, OTHER_ROW)]
    inner = summed(*factors, kernel_of(kernel, x_of(ROW), x_of(OTHER_ROW)), over=OTHER_ROW, rows=rows)
    return summed(inner, rows=rows)


def objective(is_soft: bool, squared: Expr = NORM**2, rows: Iterable[int] | None = None) -> Expr:
    half = tight(ratio(1, 2), squared)
    return half + tight(CAP, summed(indexed("xi", ROW), rows=rows)) if is_soft else half


def constraint(is_soft: bool) -> Expr:
    left = tight(indexed("y", ROW), dot(W, x_of(ROW)) + B)
    return relation(left, "≥", 1 - indexed("xi", ROW) if is_soft else ONE)


def vector(point: Iterable[Fraction]) -> Expr:
    """A point. With one feature it is a plain number."""
    items = tuple(map(decimal, point))
    return Vector(items) if len(items) > 1 else items[0]


def unpacked(point: tuple[Fraction, ...]) -> Value | Values:
    """The value of that `vector`."""
    return point if len(point) > 1 else point[0]


def shown(value: Value | Values, most: int = WORKING_DIGITS) -> Expr:
    """The value in full where that is short, else as a decimal. A vector's items are all one or the other."""
    kept = _DECIMALS_IN_WORKING if most == WORKING_DIGITS else None  # more than the answer that follows
    if not isinstance(value, tuple):
        return exact_within(value, most) or Rounded(value, kept)
    items = tuple(shown(item, most) for item in value)
    return Vector(tuple(Rounded(item, kept) for item in value) if any(map(is_rounded, items)) else items)


def is_rounded(expr: Expr) -> bool:
    return holds_a(expr, Rounded)


def equation(names: Sequence[Expr], value: Value, term: Expr | None = None) -> Claim:
    """name = name = value, for a sentence. `term` says what it is the value of, if the first name does not."""
    forms: list[Expr]
    if isinstance(value, Fraction):
        forms = [shown(value)]
    else:
        closed_form = exact_within(value, _STATED_DIGITS)
        forms = [closed_form, Rounded(value)] if closed_form else [Rounded(value, _DECIMALS_IN_WORKING)]
    signs = ["="] * (len(names) + len(forms) - 1)
    if is_rounded(forms[-1]) and not digits(value, _DECIMALS_IN_WORKING).exact:
        signs[-1] = "≈"
    return Claim(term or names[0], Relation((*names, *forms), tuple(signs)))


def signed_sum(terms: Iterable[tuple[int, Expr]]) -> Expr:
    """a − b + c, without the terms whose sign is 0."""
    return total(term if sign > 0 else Neg(term) for sign, term in terms if sign)


def signed(value: Value) -> tuple[int, Expr]:
    sign = compare(value, Fraction(0))
    return sign, shown(normal(sign * value))


def scaled(sign: int, size: Expr, *symbols: Expr) -> tuple[int, Expr]:
    """A term of a `signed_sum` such as 3w, without a factor 1."""
    return sign, tight(*symbols) if size == ONE and symbols else tight(size, *symbols)


def coefficient(value: Fraction, *symbols: Expr) -> tuple[int, Expr]:
    return scaled((value > 0) - (value < 0), decimal(abs(value)), *symbols)


def products_added(weights: Sequence[Fraction], point: Sequence[Fraction], bias: Value) -> Expr:
    """w · x + b with each product worked out."""
    products = [signed(weight * entry) for weight, entry in zip(weights, point, strict=True)]
    return signed_sum([*((sign or 1, size) for sign, size in products), signed(bias)])
