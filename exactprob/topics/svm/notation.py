"""The symbols of the subject, and values as they are printed. Rows count from 0 here and from 1 on the page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, compare, digits, normal
from exactprob.core.expr.nodes import (
    Ask,
    Big,
    Call,
    Expr,
    Mul,
    Neg,
    Num,
    Relation,
    Rounded,
    Sub,
    Sym,
    Vector,
    decimal,
    number,
    ratio,
    relation,
    total,
    walk,
)
from exactprob.topics.svm.kernels import Kernel

W, X, Z = (Sym(name, bold=True) for name in "wxz")
B, CAP, ROW, OTHER_ROW = Sym("b"), Sym("C"), Sym("i"), Sym("j")
ZERO, ONE = number(0), number(1)
NORM = Call("norm", (W,))
WORKING_DIGITS = 4  # a value that needs longer integers prints as a decimal
ANSWER_DIGITS = 10
_STATED_DIGITS = 7
_DECIMALS_IN_WORKING = 5
_NODES_PER_DIGIT = 3  # the same measure for the length of a closed form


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


def summed(*factors: Expr, over: Expr = ROW) -> Expr:
    return Big("sum", over, tight(*factors))


def margin_of(row: int | Expr) -> Expr:
    return tight(indexed("y", row), f_of(x_of(row)))


def expansion(kernel: Kernel, point: Expr) -> Expr:
    """f(point) in terms of α."""
    j = OTHER_ROW
    return summed(indexed("alpha", j), indexed("y", j), kernel_of(kernel, x_of(j), point), over=j) + B


def over_pairs(kernel: Kernel) -> Expr:
    """‖w‖² in terms of α."""
    factors = [indexed(name, row) for name in ("alpha", "y") for row in (ROW, OTHER_ROW)]
    return Big("sum", ROW, summed(*factors, kernel_of(kernel, x_of(ROW), x_of(OTHER_ROW)), over=OTHER_ROW))


def objective(is_soft: bool) -> Expr:
    half = tight(ratio(1, 2), NORM**2)
    return half + tight(CAP, summed(indexed("xi", ROW))) if is_soft else half


def constraint(is_soft: bool) -> Expr:
    left = tight(indexed("y", ROW), dot(W, x_of(ROW)) + B)
    return relation(left, "≥", 1 - indexed("xi", ROW) if is_soft else ONE)


def vector(point: Iterable[Fraction]) -> Expr:
    """A point. With one feature it is a plain number."""
    items = tuple(map(decimal, point))
    return Vector(items) if len(items) > 1 else items[0]


def unpacked(point: tuple[Fraction, ...]) -> Value:
    """The value of that `vector`."""
    return point if len(point) > 1 else point[0]


def shown(value: Value, most: int = WORKING_DIGITS) -> Expr:
    """Exact where that is short, else as a decimal. Working keeps more digits than the answer that follows."""
    kept = _DECIMALS_IN_WORKING if most == WORKING_DIGITS else None
    if isinstance(value, tuple):
        items = [shown(item, most) for item in value]
        return Vector(tuple([Rounded(v, kept) for v in value] if any(map(is_rounded, items)) else items))
    if isinstance(value, Fraction):
        return number(value) if value.denominator < 10**most else Rounded(value, kept)
    tree = as_expr(value)
    nodes = list(walk(tree))
    largest = max((abs(node.value) for node in nodes if isinstance(node, Num)), default=0)
    is_short = not is_rounded(tree) and len(nodes) <= _NODES_PER_DIGIT * most and largest < 10**most
    return tree if is_short else Rounded(value, kept)


def is_rounded(expr: Expr) -> bool:
    return any(isinstance(node, Rounded) for node in walk(expr))


def equation(names: Sequence[Expr], value: Value) -> Relation:
    """name = name = value, for a sentence. A closed form is followed by its digits."""
    terms, signs = [*names, shown(value)], ["="] * len(names)
    if not isinstance(value, Fraction) and not is_rounded(longer := shown(value, _STATED_DIGITS)):
        terms[-1] = longer
    if is_rounded(terms[-1]):
        signs[-1] = "=" if digits(value, _DECIMALS_IN_WORKING).exact else "≈"
    elif not isinstance(value, Fraction):
        terms, signs = [*terms, Rounded(value)], [*signs, "≈"]
    return Relation(tuple(terms), tuple(signs))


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
