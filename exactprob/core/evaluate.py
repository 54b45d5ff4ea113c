"""The exact value of an expression. Whatever is not arithmetic is handed to a `leaf` function."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from exactprob.core import limits
from exactprob.core.errors import InputError, NoValue
from exactprob.core.expr import (
    Add,
    Big,
    Boxed,
    Call,
    Div,
    Expr,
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
from exactprob.core.numbers import Value, exact_sum
from exactprob.core.values import compare, has_symbols, normal, same

Leaf = Callable[[Expr], Value]
_HUGE_BITS = 5000
_ORDERS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


def no_model(node: Expr) -> Value:
    """The leaf function of plain arithmetic: a symbol stands for itself, and nothing else has a value."""
    if isinstance(node, Sym):
        from exactprob.core import symbolic

        return symbolic.symbol(node.name)
    raise NoValue(node)


def evaluate(node: Expr, leaf: Leaf = no_model) -> Value:
    """A Fraction, a sympy expression, or a tuple of them for a vector. May raise ZeroDivisionError."""
    match node:
        case Num() | Rounded() | Known():
            return node.value
        case Label(rank=int(rank)):
            return Fraction(rank)
        case Add(terms):
            return _sum([evaluate(term, leaf) for term in spelled_out(terms)])
        case Neg(operand):
            return _product([Fraction(-1), evaluate(operand, leaf)])
        case Mul(factors):
            return _product([evaluate(factor, leaf) for factor in spelled_out(factors)])
        case Div(top, bottom):
            above, below = evaluate(top, leaf), evaluate(bottom, leaf)
            return (
                above / below
                if type(above) is type(below) is Fraction
                else _product([above, normal(1 / below)])
            )
        case Pow(base, exponent):
            return power(evaluate(base, leaf), evaluate(exponent, leaf))
        case Call(name, args):
            return _call(name, [evaluate(argument, leaf) for argument in spelled_out(args)])
        case Vector(items):
            return tuple(evaluate(item, leaf) for item in spelled_out(items))
        case Big(meaning=Expr() as inner) | Boxed(inner):
            return evaluate(inner, leaf)
    return leaf(node)


def equal(left: Value, right: Value) -> bool:
    """`same`, for vectors too."""
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(same, left, right))
    return not isinstance(left, tuple) and not isinstance(right, tuple) and same(left, right)


def related(left: Value, sign: str, right: Value) -> bool:
    return compare(left, right) in _ORDERS[sign] if sign in _ORDERS else equal(left, right) == (sign == "=")


def is_true(claim: Relation, leaf: Leaf = no_model) -> bool:
    links = zip(claim.signs, pairwise(evaluate(term, leaf) for term in claim.terms), strict=True)
    return all(related(left, sign, right) for sign, (left, right) in links)


def power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, Fraction) and base not in (0, 1, -1):
        rational = isinstance(base, Fraction)
        bits = max(base.numerator.bit_length(), base.denominator.bit_length()) if rational else 1000
        if bits * abs(exponent) > limits.RESULT_BITS:
            raise InputError("a power has over a million digits, which is the limit. Use a smaller exponent.")
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        return base**exponent.numerator
    if isinstance(exponent, Fraction) and has_symbols(base) and abs(exponent) > limits.SYMBOL_POWER:
        raise InputError(
            f"a symbol's exponent is past the limit of {limits.SYMBOL_POWER}. Give the symbol a value."
        )
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator > limits.ROOT:
        raise InputError(f"a power is a root of degree over {limits.ROOT:,}, the limit. Round its exponent.")
    return _in_sympy("power", [base, exponent])


def _sum(terms: Sequence[Value]) -> Value:
    if any(isinstance(term, tuple) for term in terms):
        return tuple(_sum(column) for column in zip(*terms, strict=True))
    if all(isinstance(term, Fraction) for term in terms):
        return exact_sum(terms)
    return _in_sympy("sum", terms)


def _product(factors: Sequence[Value]) -> Value:
    if all(isinstance(factor, Fraction) for factor in factors):
        if any(factor.denominator.bit_length() > _HUGE_BITS for factor in factors):
            return math.prod(sorted(factors, key=lambda factor: factor.denominator))  # avoids one huge gcd
        return Fraction(math.prod(f.numerator for f in factors), math.prod(f.denominator for f in factors))
    scalars = [factor for factor in factors if not isinstance(factor, tuple)]
    if len(scalars) < len(factors):
        (vector,) = (factor for factor in factors if isinstance(factor, tuple))
        return tuple(_product([*scalars, item]) for item in vector)
    return _in_sympy("product", factors)


def _call(name: str, arguments: Sequence[Value]) -> Value:
    if name == "dot":
        return _sum([_product(pair) for pair in zip(*arguments, strict=True)])
    if name == "norm":
        return _call("sqrt", [_call("dot", [arguments[0], arguments[0]])])
    if all(isinstance(argument, Fraction) for argument in arguments):
        if name in ("factorial", "binomial", "multinomial"):
            return Fraction(_count(name, arguments))
        if name in ("min", "max"):
            return min(arguments) if name == "min" else max(arguments)
        if name == "abs":
            return abs(arguments[0])
        if name == "sqrt" and arguments[0] >= 0:
            root = Fraction(math.isqrt(arguments[0].numerator), math.isqrt(arguments[0].denominator))
            if root * root == arguments[0]:
                return root
    elif name in ("factorial", "binomial", "multinomial"):
        raise InputError(f"a {name} needs whole numbers. Check its arguments.")
    return _in_sympy(name, arguments)


def _count(name: str, arguments: Sequence[Fraction]) -> int:
    if any(argument.denominator != 1 or argument < 0 for argument in arguments):
        raise InputError(f"a {name} needs whole numbers that are not negative. Check its arguments.")
    n, *parts = map(int, arguments)
    size = min(parts[0], abs(n - parts[0])) if name == "binomial" else n
    if size > limits.FACTORIAL or size * n.bit_length() > limits.RESULT_BITS:
        raise InputError(
            f"a {name} of over {limits.FACTORIAL:,} factors is past the limit. Use smaller numbers."
        )
    if name == "binomial":
        return math.comb(n, parts[0])
    return math.factorial(n) // math.prod(map(math.factorial, parts))


def _in_sympy(name: str, arguments: Sequence[Value]) -> Value:
    from exactprob.core import symbolic

    return symbolic.call(name, arguments)
