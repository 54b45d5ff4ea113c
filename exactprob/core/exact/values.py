"""Comparing and rounding values of either kind. Fractions never load sympy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cmp_to_key
from random import Random
from typing import TypeGuard

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Symbolic, Value, exact_sum, fraction_text
from exactprob.core.exact.rounding import Digits, round_significant
from exactprob.core.expr.nodes import Expr, number


def is_symbolic(thing: object) -> TypeGuard[Symbolic]:
    """Whether this is a sympy expression."""
    return hasattr(thing, "free_symbols")


def has_symbols(value: Value) -> TypeGuard[Symbolic]:
    """Whether this is a formula in symbols, as opposed to a number."""
    return not isinstance(value, Fraction | int) and bool(value.free_symbols)


def normal(value: Value | int) -> Value:
    """The result of arithmetic on mixed values, as a Fraction if it is rational."""
    if isinstance(value, Fraction | int):
        return value if type(value) is Fraction else Fraction(value)
    from exactprob.core.exact import symbolic

    return symbolic.from_sympy(value)


def same(left: Value, right: Value) -> bool:
    """Whether two values are equal: fractions exactly, formulas at seeded points, closed forms to 150 digits."""
    if isinstance(left, Fraction | int) and isinstance(right, Fraction | int):
        return left == right
    from exactprob.core.exact import intervals, symbolic

    names = sorted({str(s) for value in (left, right) if has_symbols(value) for s in value.free_symbols})
    if not names:
        return intervals.agree(left, right)
    random = Random(0)
    points = [{name: Fraction(random.randrange(1, 10**9), 10**10 + 19) for name in names} for _ in range(2)]
    if not all(symbolic.to_sympy(value).is_rational_function() for value in (left, right)):
        return all(intervals.agree(left, right, at) for at in points)
    return all(same(symbolic.substituted(left, at), symbolic.substituted(right, at)) for at in points)


def at_point(value: Value, point: Mapping[str, Value]) -> Value:
    """The value with numbers in place of these symbols."""
    if not point or not has_symbols(value):
        return value
    from exactprob.core.exact import symbolic

    return symbolic.substituted(value, point)


def compare(left: Value, right: Value) -> int:
    """The certified sign of left − right: -1, 0 or 1."""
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
    from exactprob.core.exact import intervals

    return intervals.sign(difference)


def in_order(values: Iterable[Value]) -> list[Value]:
    """The values from the least to the greatest."""
    every = list(values)
    fractions = [value for value in every if isinstance(value, Fraction)]
    return [*sorted(fractions)] if len(fractions) == len(every) else sorted(every, key=cmp_to_key(compare))


def digits(value: Value, significant: int) -> Digits:
    """Certified decimal digits, rounded half up."""
    if isinstance(value, Fraction):
        return round_significant(value, significant)
    from exactprob.core.exact import intervals

    return intervals.digits(value, significant)


def as_expr(value: Value | int) -> Expr:
    """A value in its tidiest printable form."""
    if isinstance(value, Fraction | int):
        return number(value)
    from exactprob.core.exact import symbolic

    return symbolic.as_tree(symbolic.tidied(value))


def exact_text(value: Value) -> str:
    """The whole value, as Fraction or sympy reads it."""
    if isinstance(value, Fraction):
        return fraction_text(value)
    from exactprob.core.exact import symbolic

    return symbolic.closed_form(value)


def added(terms: Iterable[Value]) -> Value:
    """The sum of any number of values, none of which is kept."""
    others: list[Value] = []

    def fractions() -> Iterator[Fraction]:
        for term in terms:
            if isinstance(term, Fraction):
                yield term
            else:
                others.append(term)

    rational = exact_sum(fractions())
    if not others:
        return rational
    from exactprob.core.exact import symbolic

    return symbolic.added((rational, *others))
