"""Refusing a computation before it starts, when its numbers would be too large."""

from __future__ import annotations

import math
from fractions import Fraction

from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Add, Call, Expr, Known, Mul, Neg, Num, Pow, Sym
from exactprob.core.expr.walking import children, walk
from exactprob.marking import limits
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.typed_numbers import near

_SYMBOL_BITS = 70  # a formula is compared at points of this size
_CLOSED_FORM_BITS = 500
_STANDARD_SCORE = 50
_LOGARITHMS = ("ln", "log2", "log10")


class Budget:
    """What one answer may still spend."""

    def __init__(self) -> None:
        self._bits, self._functions, self._nodes = limits.BITS, limits.FUNCTIONS, limits.WRITTEN_OUT

    def spend(self, expr: Expr) -> None:
        """Charge the cost of evaluating `expr`, which is arithmetic on numbers, symbols and Known values."""
        self._bits -= self._size(expr)

    def count_nodes(self, expr: Expr) -> None:
        """Charge for what a pasted call was written out as, before the next one is."""
        self._nodes -= sum(1 for _ in walk(expr))
        _require(self._nodes >= 0)

    def _size(self, node: Expr) -> int:
        """An upper bound on the bits of the value. Parts are sized before anything evaluates them."""
        if isinstance(node, Num | Known):
            value = node.value
            size = _CLOSED_FORM_BITS
            if isinstance(value, Fraction):
                size = value.numerator.bit_length() + value.denominator.bit_length()
        elif isinstance(node, Sym):
            size = _SYMBOL_BITS
        else:
            sizes = [self._size(child) for child in children(node)]
            if isinstance(node, Pow):
                size = self._power(node, sizes[0])
            else:
                size = self._call(node, sizes) if isinstance(node, Call) else sum(sizes) + 1
        _require(size <= self._bits)
        return size

    def _power(self, node: Pow, base: int) -> int:
        exponent = evaluate(node.exponent)
        if has_symbols(exponent):
            self._count_function()
            return max(base - 1, 1) * (_largest(node.exponent) + 1)
        if not isinstance(exponent, Fraction):
            raise Unusable("too_large")
        if exponent.denominator > 1:
            self._count_function()
            _require(base * exponent.denominator <= 20 * limits.ROOT_BITS and base <= limits.ROOT_BITS)
        return max(base - 1, 1) * (int(abs(exponent)) + 1)

    def _call(self, node: Call, sizes: list[int]) -> int:
        if node.name in ("factorial", "binomial", "multinomial"):
            if any(has_symbols(evaluate(argument)) for argument in node.args):
                self._count_function()
                return sum(sizes) * sum(map(_largest, node.args)).bit_length()
            n, *parts = map(_count, node.args)
            factors = min(parts[0], abs(n - parts[0])) if node.name == "binomial" else max(n, sum(parts))
            return (factors + 1) * n.bit_length()
        if node.name in ("sqrt", "exp", *_LOGARITHMS):
            self._count_function()
        if node.name == "Phi":
            self._count_function()
            _require(abs(near(evaluate(node.args[0])) or Fraction(0)) <= _STANDARD_SCORE)
        if node.name == "sqrt":
            _require(sizes[0] <= limits.ROOT_BITS)
        if node.name == "exp":
            # sympy turns exp(c ln 9) into a power at once, whatever c is.
            _require(not any(isinstance(part, Call) and part.name in _LOGARITHMS for part in walk(node)))
            argument = evaluate(node.args[0])
            _require(has_symbols(argument) or abs(near(argument) or Fraction(0)) <= limits.EXP_ARGUMENT)
        return sum(sizes) + 1

    def _count_function(self) -> None:
        self._functions -= 1
        _require(self._functions >= 0)


def _count(argument: Expr) -> int:
    count = evaluate(argument)
    if not (isinstance(count, Fraction) and count.denominator == 1 and count >= 0):
        raise Unreadable
    return count.numerator


def _largest(argument: Expr) -> int:
    """A bound on what is left of a sum such as 20 − k once its symbols cancel against those of another."""
    if isinstance(argument, Sym):
        return 1
    if isinstance(argument, Num):
        return math.ceil(abs(argument.value))
    if not isinstance(argument, Add | Neg | Mul):
        raise Unreadable
    parts = map(_largest, children(argument))
    return math.prod(parts) if isinstance(argument, Mul) else sum(parts)


def _require(condition: bool) -> None:
    if not condition:
        raise Unusable("too_large")
