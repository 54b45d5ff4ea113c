"""A number as it was typed, and how a value fits it at those digits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from random import Random

from exactprob.core.derivation.answers import Answer
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import digits, has_symbols, is_symbolic
from exactprob.core.expr.nodes import Expr, Neg, Num
from exactprob.core.expr.walking import walk
from exactprob.marking import limits
from exactprob.marking.limits import Unusable

_NEAR = Fraction(1, 50)
_IRRATIONAL_DIGITS = 60
# A program prints 15 to 17 digits of a float, as in 0.15000000000000002, and the last few are noise.
_FLOAT_MANTISSAS = range(10**14, 10**17)
_FLOAT_NOISE = 10**13


class Fit(IntEnum):
    NONE = 0
    TRUNCATED = 1
    FEW_DIGITS = 2
    ROUNDED = 3
    EXACT = 4


@dataclass(frozen=True)
class Typed(Num):
    """mantissa × 10^exponent. A whole number has no point, per cent sign or exponent; 0.78… `goes_on`."""

    mantissa: int = 0
    exponent: int = 0
    is_whole: bool = False
    goes_on: bool = False

    @property
    def significant(self) -> int:
        return len(str(abs(self.mantissa))) if self.mantissa else 0

    @property
    def unit(self) -> Fraction:
        return Fraction(10) ** self.exponent

    @property
    def is_percentage(self) -> bool:
        return "%" in (self.written or "")

    def shifted(self, places: int, written: str | None = None) -> Typed:
        return typed(self.mantissa, self.exponent + places, written or self.written, goes_on=self.goes_on)

    def without_zeros(self) -> Typed:
        """The number with its trailing zeros not counted as digits, so that 1200 has two."""
        zeros = self.significant - len(str(abs(self.mantissa)).rstrip("0"))
        return typed(self.mantissa // 10**zeros, self.exponent + zeros, self.written)


def typed(
    mantissa: int, exponent: int, written: str | None, is_whole: bool = False, goes_on: bool = False
) -> Typed:
    if abs(exponent) > limits.DECIMAL_EXPONENT:
        raise Unusable("too_large")
    value = Fraction(mantissa, 10**-exponent) if exponent < 0 else Fraction(mantissa * 10**exponent)
    return Typed(value, written, mantissa, exponent, is_whole, goes_on)


def lone_number(expr: Expr | None) -> Typed | None:
    """The number, if the expression is nothing else. A fraction is not one: it claims to be exact."""
    if isinstance(expr, Neg) and isinstance(size := expr.operand, Typed):
        return replace(size, value=-size.value, mantissa=-size.mantissa, written=f"-{size.written}")
    return expr if isinstance(expr, Typed) else None


def near(value: Answer | Values | None) -> Fraction | None:
    """The value itself, or 60 certified digits of a closed form. None for a formula, and for what is no number."""
    if isinstance(value, Fraction):
        return value
    return _leading_digits(value) if is_symbolic(value) and not has_symbols(value) else None


def is_near(stated: Fraction | None, right: Fraction) -> bool:
    """Whether a calculation in decimals may be the right one, with its numbers rounded."""
    return stated is not None and abs(stated - right) <= _NEAR * abs(right)


def holds_decimals(tree: Expr) -> bool:
    return any(isinstance(node, Typed) and not node.is_whole for node in walk(tree))


def stand_in(value: Answer | Values) -> Fraction | None:
    """A number by which to recognise the value. For a formula, that is its value at one seeded point."""
    if not (is_symbolic(value) and has_symbols(value)):
        return near(value)
    from exactprob.core.exact import symbolic

    point = {str(s): Fraction(Random(str(s)).randrange(1, 10**9), 10**10 + 19) for s in value.free_symbols}
    return near(symbolic.substituted(value, point))


@lru_cache(maxsize=4096)
def _leading_digits(value: Value) -> Fraction:
    shown = digits(value, _IRRATIONAL_DIGITS)
    # Nothing typed reaches beyond the limit, and exp(-10^9) would not fit into memory.
    farthest = limits.DECIMAL_EXPONENT + limits.NUMBER_DIGITS
    return shown.mantissa * Fraction(10) ** max(-farthest, min(shown.exponent, farthest))


def fit(value: Fraction, number: Typed) -> Fit:
    """Whether the value is the number, rounds to it (at a tie, either way), or is cut off to it."""
    top, unit, exponent, mantissa = value.numerator, value.denominator, number.exponent, number.mantissa
    if exponent < 0:
        top *= 10**-exponent
    else:
        unit *= 10**exponent
    excess = top - mantissa * unit
    if (
        excess
        and abs(mantissa) in _FLOAT_MANTISSAS
        and not number.is_whole
        and abs(excess) * _FLOAT_NOISE < abs(top)
    ):
        return Fit.ROUNDED
    if abs(excess) >= unit:
        return Fit.NONE
    if not excess:
        return Fit.EXACT
    if 2 * abs(excess) <= unit:
        return Fit.ROUNDED
    if excess * mantissa < 0:
        return Fit.NONE
    return Fit.ROUNDED if number.goes_on else Fit.TRUNCATED


def fit_as_answer(value: Fraction, number: Typed, required: int) -> Fit:
    """`fit` under the rules for a final answer: enough digits, and 0 and 1 only where they are exact."""
    found = fit(value, number)
    if found is Fit.EXACT or (found is Fit.NONE and not number.is_whole):
        return found
    if not number.mantissa or (number.is_whole and abs(number.mantissa) == 1):
        return Fit.NONE
    if number.is_whole and found is not Fit.ROUNDED and number.mantissa % 10 == 0:
        shorter = number.without_zeros()
        if shorter.significant > 1 and fit(value, shorter) is Fit.ROUNDED:
            # A count is expected whole, so 1330 for 1326 is not taken as deliberate rounding.
            is_enough = shorter.significant >= required and value.denominator > 1
            return Fit.ROUNDED if is_enough else Fit.FEW_DIGITS
    return Fit.FEW_DIGITS if found is Fit.ROUNDED and number.significant < required else found
