"""The exact value of an expression. Whatever is not arithmetic is handed to a `leaf` function."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeGuard

from exactprob.core import limits
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value, Values, exact_sum
from exactprob.core.exact.values import compare, has_symbols, normal, same
from exactprob.core.expr.functions import FUNCTIONS
from exactprob.core.expr.nodes import (
    Add,
    Big,
    Boxed,
    Call,
    Div,
    Expr,
    Integral,
    Known,
    Label,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Rounded,
    Sym,
    Vector,
    spelled_out,
)

Leaf = Callable[[Expr], Value | Values]
_HUGE_BITS = 5000
_ORDERS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


def no_model(node: Expr) -> Value:
    """The leaf function of plain arithmetic: a symbol stands for itself, and nothing else has a value."""
    if isinstance(node, Sym):
        from exactprob.core.exact import symbolic

        return symbolic.symbol(node.name)
    raise NoValue(node)


def evaluate(node: Expr, leaf: Leaf = no_model) -> Value:
    """The value of an expression that stands for one number. May raise ZeroDivisionError."""
    return _number(value_or_vector(node, leaf))


def as_fraction(node: Expr) -> Fraction:
    """The value of arithmetic that is known to be rational."""
    value = value_or_vector(node)
    if not isinstance(value, Fraction):
        raise TypeError(f"{node!r:.200} is no fraction")
    return value


def value_or_vector(node: Expr, leaf: Leaf = no_model) -> Value | Values:
    """The value of any expression: a number, or a tuple of them for a vector."""
    match node:
        case Num() | Rounded() | Known():
            return node.value
        case Label(rank=int(rank)):
            return Fraction(rank)
        case Add(terms):
            return _sum([value_or_vector(term, leaf) for term in spelled_out(terms)])
        case Neg(operand):
            return _product([Fraction(-1), value_or_vector(operand, leaf)])
        case Mul(factors):
            return _product([value_or_vector(factor, leaf) for factor in spelled_out(factors)])
        case Div(top, bottom):
            return _quotient(value_or_vector(top, leaf), _number(value_or_vector(bottom, leaf)))
        case Pow(base, exponent):
            return power(_number(value_or_vector(base, leaf)), _number(value_or_vector(exponent, leaf)))
        case Call(name, args):
            return _call(name, [value_or_vector(argument, leaf) for argument in spelled_out(args)])
        case Vector(items):
            return tuple(_number(value_or_vector(item, leaf)) for item in spelled_out(items))
        case Big(meaning=Expr() as inner) | Integral(meaning=Expr() as inner) | Boxed(inner):
            return value_or_vector(inner, leaf)
    return leaf(node)


def equal(left: Value | Values, right: Value | Values) -> bool:
    """Whether two numbers, or two vectors, are the same."""
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(same, left, right))
    return not isinstance(left, tuple) and not isinstance(right, tuple) and same(left, right)


def related(left: Value | Values, sign: str, right: Value | Values) -> bool:
    """Whether left `sign` right is true. Formulas in symbols are equal when they are the same formula."""
    if sign in _ORDERS:
        return compare(_number(left), _number(right)) in _ORDERS[sign]
    return equal(left, right) == (sign == "=")


def occurs(left: Value | Values, sign: str, right: Value | Values) -> bool:
    """Whether the event left `sign` right occurs. Refuses where that depends on a symbol, as 3 = k does."""
    if isinstance(left, tuple) or isinstance(right, tuple) or sign in _ORDERS:
        return related(left, sign, right)
    if same(left, right):
        return sign == "="
    if has_symbols(left) or has_symbols(right):
        _refuse_symbols(normal(left - right))
    return sign != "="


def _refuse_symbols(difference: Value) -> None:
    if has_symbols(difference):
        names = ", ".join(sorted(map(str, difference.free_symbols)))
        raise InputError(f"whether the two sides are equal depends on {names}. Put a number in its place.")


def is_true(claim: Relation, leaf: Leaf = no_model) -> bool:
    values = (value_or_vector(term, leaf) for term in claim.terms)
    links = zip(claim.signs, pairwise(values), strict=True)
    return all(related(left, sign, right) for sign, (left, right) in links)


def power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Fraction):
        _limit_power(base, exponent)
        if isinstance(base, Fraction) and exponent.denominator == 1:
            return base**exponent.numerator
    from exactprob.core.exact import symbolic

    return symbolic.power(base, exponent)


def _limit_power(base: Value, exponent: Fraction) -> None:
    bits = 1000
    if isinstance(base, Fraction):
        bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if base not in (0, 1, -1) and bits * abs(exponent) > limits.RESULT_BITS:
        raise InputError("a power has over a million digits, which is the limit. Use a smaller exponent.")
    if has_symbols(base) and abs(exponent) > limits.SYMBOL_POWER:
        raise InputError(
            f"a symbol's exponent is past the limit of {limits.SYMBOL_POWER}. Give the symbol a value."
        )
    if isinstance(base, Fraction) and exponent.denominator > limits.ROOT:
        raise InputError(f"a power is a root of degree over {limits.ROOT:,}, the limit. Round its exponent.")


def _number(value: Value | Values) -> Value:
    if isinstance(value, tuple):
        raise NoValue("a vector stands where one number is needed")
    return value


def _vectors(values: Sequence[Value | Values]) -> list[Values]:
    vectors = [value for value in values if isinstance(value, tuple)]
    if len(vectors) < len(values) or len(set(map(len, vectors))) > 1:
        raise NoValue("vectors of one length are needed")
    return vectors


def _are_fractions(values: Sequence[Value | Values]) -> TypeGuard[Sequence[Fraction]]:
    return all(isinstance(value, Fraction) for value in values)


def _sum(terms: Sequence[Value | Values]) -> Value | Values:
    if _are_fractions(terms):
        return exact_sum(terms)
    if any(isinstance(term, tuple) for term in terms):
        return tuple(_number(_sum(column)) for column in zip(*_vectors(terms), strict=True))
    from exactprob.core.exact import symbolic

    return symbolic.added(map(_number, terms))


def _product(factors: Sequence[Value | Values]) -> Value | Values:
    if _are_fractions(factors):
        return _product_of_fractions(factors)
    scalars = [factor for factor in factors if not isinstance(factor, tuple)]
    vectors = [factor for factor in factors if isinstance(factor, tuple)]
    if len(vectors) > 1:
        raise NoValue("two vectors are multiplied")
    if vectors:
        scale = _number(_product(scalars))
        return tuple(normal(scale * item) for item in vectors[0])
    from exactprob.core.exact import symbolic

    return symbolic.multiplied(scalars)


def _product_of_fractions(factors: Sequence[Fraction]) -> Fraction:
    if any(factor.denominator.bit_length() > _HUGE_BITS for factor in factors):
        smallest_first = sorted(factors, key=lambda factor: factor.denominator)  # avoids one huge gcd
        return math.prod(smallest_first, start=Fraction(1))
    return Fraction(math.prod(f.numerator for f in factors), math.prod(f.denominator for f in factors))


def _quotient(top: Value | Values, bottom: Value) -> Value | Values:
    if type(top) is Fraction and type(bottom) is Fraction:
        return top / bottom
    return _product([top, normal(1 / bottom)])


def _call(name: str, arguments: Sequence[Value | Values]) -> Value:
    if name == "dot":
        return _number(_sum([_product(pair) for pair in zip(*_vectors(arguments), strict=True)]))
    if name == "norm":
        return _call("sqrt", [_call("dot", [arguments[0], arguments[0]])])
    function = FUNCTIONS[name]
    if _are_fractions(arguments) and (value := function.rational(*arguments)) is not None:
        return value
    if function.symbolic is None:
        raise InputError(f"a {name} needs whole numbers. Check its arguments.")
    from exactprob.core.exact import symbolic

    return symbolic.applied(function.symbolic, map(_number, arguments))
