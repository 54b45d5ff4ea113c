"""Reading, rounding and writing exact numbers. Nothing here passes through a float."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from exactprob.core import limits
from exactprob.core.errors import InputError, quoted

# A Fraction, or a sympy expression when irrational or symbolic. sympy ships no types to name here.
Value: TypeAlias = Any

UNSIGNED = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER = re.compile(rf"([-+]?)\s*({UNSIGNED})\s*(?:/\s*({UNSIGNED})|(%))?")


def _decimal(text: str) -> Fraction:
    digits, _, exponent = text.lower().partition("e")
    if len(digits) > limits.NUMBER_DIGITS:
        raise InputError(
            f"{quoted(text, 20)} has over {limits.NUMBER_DIGITS:,} digits. Write a shorter number."
        )
    if len(exponent) > 8 or abs(int(exponent or 0)) > limits.DECIMAL_EXPONENT:
        raise InputError(
            f"the exponent of {quoted(text, 20)} is past the limit of ±{limits.DECIMAL_EXPONENT:,}. "
            "Rescale the number."
        )
    whole, _, places = digits.partition(".")
    shift = int(exponent or 0) - len(places)
    return Fraction(int(whole + places) * 10 ** max(shift, 0), 10 ** max(-shift, 0))


@lru_cache(maxsize=4096)
def as_number(text: str) -> Fraction | None:
    """The value of "0.1", "1/3" or "15%"; None for any other text."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-"))
    if not match:
        return None
    sign, top, bottom, percent = match.groups()
    divisor = _decimal(bottom) if bottom else 100 if percent else 1
    if not divisor:
        return None
    size = _decimal(top) if divisor == 1 else _decimal(top) / divisor
    return -size if sign == "-" else size


def as_text(value: object) -> str:
    """A setting or a cell as the text its author wrote. A float goes through its shortest form."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return integer_text(value)
    return str(value)


def read_number(value: object) -> Fraction:
    if isinstance(value, Fraction):
        return value
    number = as_number(as_text(value))
    if number is None:
        raise InputError(f'{quoted(as_text(value))} is not a number. Write it like 3, 0.25, "1/3" or "15%".')
    return number


def exact_sum(terms: Iterable[Fraction]) -> Fraction:
    """Adds numerators per denominator, which spares a gcd for each term."""
    tops: dict[int, int] = {}
    for term in terms:
        tops[term.denominator] = tops.get(term.denominator, 0) + term.numerator
    return sum((Fraction(top, bottom) for bottom, top in tops.items()), Fraction(0))


def integer_text(integer: int) -> str:
    # str() refuses integers of over 4,300 digits; Decimal does not.
    return str(integer) if integer.bit_length() < 10_000 else str(Decimal(integer))


def fraction_text(value: Fraction) -> str:
    top = integer_text(value.numerator)
    return top if value.denominator == 1 else f"{top}/{integer_text(value.denominator)}"


class Digits(NamedTuple):
    """The decimal `mantissa` × 10^`exponent`, and whether it is the value itself or a rounding of it."""

    mantissa: int
    exponent: int
    exact: bool

    @property
    def magnitude(self) -> int:
        """The power of ten of the first digit."""
        return len(integer_text(abs(self.mantissa))) - 1 + self.exponent

    def trimmed(self) -> Digits:
        """Without trailing zeros, which only a rounded number needs."""
        mantissa, exponent = self.mantissa, self.exponent
        while self.exact and mantissa and mantissa % 10 == 0:
            mantissa, exponent = mantissa // 10, exponent + 1
        return Digits(mantissa, exponent, self.exact)

    def positional(self) -> str:
        sign, digits = "-" * (self.mantissa < 0), integer_text(abs(self.mantissa))
        if self.exponent >= 0:
            return sign + digits + "0" * self.exponent
        digits = digits.rjust(1 - self.exponent, "0")
        return f"{sign}{digits[: self.exponent]}.{digits[self.exponent :]}"

    def leading(self) -> str:
        """The part before "× 10^magnitude" in scientific notation."""
        return Digits(self.mantissa, self.exponent - self.magnitude, self.exact).positional()

    def plain(self) -> str:
        """As a program would read it: 0.25 or 1.5e-40."""
        return self.positional() if -7 <= self.magnitude <= 20 else f"{self.leading()}e{self.magnitude}"


def magnitude(value: Fraction) -> int:
    """The largest k with 10^k ≤ |value|."""
    size = abs(value)
    power = (size.numerator.bit_length() - size.denominator.bit_length()) * 30103 // 100000
    while Fraction(10) ** power > size:
        power -= 1
    while Fraction(10) ** (power + 1) <= size:
        power += 1
    return power


def round_significant(value: Fraction, significant: int) -> Digits:
    """Round half up (away from zero) to that many significant digits."""
    if not value:
        return Digits(0, 0, True)
    exponent = magnitude(value) - significant + 1
    top, bottom = abs(value.numerator), value.denominator
    top, bottom = (top * 10**-exponent, bottom) if exponent < 0 else (top, bottom * 10**exponent)
    mantissa = (2 * top + bottom) // (2 * bottom)
    if mantissa == 10**significant:
        mantissa, exponent = mantissa // 10, exponent + 1
    return Digits(mantissa if value > 0 else -mantissa, exponent, top % bottom == 0)


def terminating(value: Fraction, significant: int = 12) -> str | None:
    """The value as an exact decimal of at most that many significant digits, if it is one."""
    digits = round_significant(value, significant)
    return digits.trimmed().positional() if digits.exact else None


def readable_text(value: Fraction) -> str:
    """A decimal where that is exact and short, else a fraction."""
    return terminating(value) or fraction_text(value)
