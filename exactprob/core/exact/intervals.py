"""Certified signs and digits of closed forms, by interval arithmetic at rising precision."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add, mul
from typing import Any

from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import to_rational

from exactprob.core.errors import InputError
from exactprob.core.exact import symbolic
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.rounding import Digits, round_significant
from exactprob.core.expr.functions import FUNCTIONS, exp_enclosure, ln_enclosure, of_sympy_class

_PRECISIONS = (128, 512, 2048, 8192)


def context(bits: int) -> Any:
    """Interval arithmetic of our own, so that mpmath's global precision is left alone."""
    arithmetic = MPIntervalContext()
    arithmetic.prec = bits
    return arithmetic


_CONTEXTS = {bits: context(bits) for bits in _PRECISIONS}


def enclosure(value: Value, iv: Any, at: Mapping[str, Fraction] | None = None) -> Any:
    """An interval of the context `iv` that holds the value, with its symbols `at` a point."""
    node = symbolic.to_sympy(value)
    if node.is_Symbol and at:
        return enclosure(at[node.name], iv)
    if node.is_Rational:
        return iv.mpf(int(node.p)) / iv.mpf(int(node.q))
    return _of_parts(node, iv, at) if at else _of_a_number(node, iv)


@lru_cache(maxsize=256)  # the terms of a line are asked for again at each rounding
def _of_a_number(node: Any, iv: Any) -> Any:
    return _of_parts(node, iv, None)


def _of_parts(node: Any, iv: Any, at: Mapping[str, Fraction] | None) -> Any:
    parts = [enclosure(argument, iv, at) for argument in node.args]
    match type(node).__name__:
        case "Add":
            return reduce(add, parts)
        case "Mul":
            return reduce(mul, parts)
        case "Pow" if node.exp.is_Integer:
            return parts[0] ** int(node.exp)
        case "Pow":
            return exp_enclosure(iv, ln_enclosure(iv, parts[0]) * parts[1])
        case "Enclosed":
            return iv.mpf([enclosure(node.low, iv).a, enclosure(node.high, iv).b])
        case "Pi":
            return +iv.pi
        case "Exp1":
            return +iv.e
    name = of_sympy_class(type(node).__name__)
    if name and (enclose := FUNCTIONS[name].enclosure):
        return enclose(iv, *parts)
    raise InputError(f"the digits of {symbolic.closed_form(node)[:60]} cannot be certified. Simplify it.")


def ends(interval: Any) -> tuple[Fraction, Fraction]:
    low, high = (Fraction(*map(int, to_rational(end))) for end in interval._mpi_)
    return low, high


def enclosed(interval: Any) -> Value:
    """The number that lies in the interval, as a value without a closed form."""
    return symbolic.from_sympy(symbolic.Enclosed(*ends(interval)))


def sign(value: Value) -> int:
    for iv in _CONTEXTS.values():
        interval = enclosure(value, iv)
        if 0 not in interval:
            return 1 if interval.a > 0 else -1
    plain = symbolic.simplified(value)
    if isinstance(plain, Fraction):
        return (plain > 0) - (plain < 0)
    raise InputError(
        "two values agree to 2,400 digits, and their order cannot be certified. Change the numbers."
    )


def agree(left: Value, right: Value, at: Mapping[str, Fraction] | None = None) -> bool:
    """Whether two closed forms cannot be told apart at 150 digits. A check of steps, not a proof."""
    iv = _CONTEXTS[512]
    difference = enclosure(left, iv, at) - enclosure(right, iv, at)
    return left == right if iv.isinf(difference.delta) else 0 in difference


def digits(value: Value, significant: int, at: Mapping[str, Fraction] | None = None) -> Digits:
    for iv in _CONTEXTS.values():
        interval = enclosure(value, iv, at)
        if 0 in interval or iv.isinf(interval.delta):
            continue
        # Scale first: the ends of exp(-10^9) would not fit into memory as fractions.
        is_extreme = any(abs(exponent) > 2 * iv.prec for _, _, exponent, _ in interval._mpi_)
        shift = int(iv.log10(abs(interval)).a) if is_extreme else 0
        scaled = interval / iv.mpf(10) ** shift if shift else interval
        low, high = (round_significant(end, significant) for end in ends(scaled))
        if low[:2] == high[:2]:
            return Digits(low.mantissa, low.exponent + shift, False)
    plain = symbolic.simplified(value)
    if isinstance(plain, Fraction):
        return round_significant(plain, significant)
    raise InputError("a value lies too near a rounding boundary to certify. Ask for other digits.")
