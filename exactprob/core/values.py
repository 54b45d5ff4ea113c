"""Comparing and rounding values of either kind. Fractions never load sympy."""

from __future__ import annotations

from fractions import Fraction
from random import Random

from exactprob.core.errors import InputError
from exactprob.core.expr import Expr, number
from exactprob.core.numbers import Digits, Value, fraction_text, round_significant


def has_symbols(value: Value) -> bool:
    return not isinstance(value, Fraction | int) and bool(value.free_symbols)


def normal(value: Value) -> Value:
    """The result of arithmetic on mixed values, as a Fraction if it is rational."""
    if isinstance(value, Fraction | int):
        return value if type(value) is Fraction else Fraction(value)
    from exactprob.core import symbolic

    return symbolic.from_sympy(value)


def same(left: Value, right: Value) -> bool:
    """Exact for fractions. Formulas are compared at seeded points, closed forms to 150 digits."""
    if isinstance(left, Fraction | int) and isinstance(right, Fraction | int):
        return left == right
    from exactprob.core import intervals, symbolic

    names = sorted({str(s) for value in (left, right) if has_symbols(value) for s in value.free_symbols})
    if not names:
        return intervals.agree(left, right)
    random = Random(0)
    points = [{name: Fraction(random.randrange(1, 10**9), 10**10 + 19) for name in names} for _ in range(2)]
    if not all(symbolic.to_sympy(value).is_rational_function() for value in (left, right)):
        return all(intervals.agree(left, right, at) for at in points)
    return all(same(symbolic.substituted(left, at), symbolic.substituted(right, at)) for at in points)


def compare(left: Value, right: Value) -> int:
    """-1, 0 or 1, certified."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return (left > right) - (left < right)
    difference = normal(left - right)
    if isinstance(difference, Fraction):
        return (difference > 0) - (difference < 0)
    if has_symbols(difference):
        if same(left, right):
            return 0
        names = ", ".join(sorted(map(str, difference.free_symbols)))
        raise InputError(f"which value is larger depends on {names}. Ask for each value, or give a number.")
    from exactprob.core import intervals

    return intervals.sign(difference)


def digits(value: Value, significant: int) -> Digits:
    """Certified decimal digits, rounded half up."""
    if isinstance(value, Fraction):
        return round_significant(value, significant)
    from exactprob.core import intervals

    return intervals.digits(value, significant)


def as_expr(value: Value) -> Expr:
    """A value in its tidiest printable form."""
    if isinstance(value, Fraction | int):
        return number(value)
    from exactprob.core import symbolic

    return symbolic.as_tree(symbolic.tidied(value))


def exact_text(value: Value) -> str:
    """The whole value, as Fraction or sympy reads it."""
    if isinstance(value, Fraction):
        return fraction_text(value)
    from exactprob.core import symbolic

    return symbolic.closed_form(value)
