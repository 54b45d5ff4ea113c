"""Rounding exact numbers to decimal digits. All rounding goes through `rounded`, and none through a float."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from exactprob.core.exact.numbers import fraction_text, integer_text


class Digits(NamedTuple):
    """The decimal `mantissa` × 10^`exponent`, and whether it is the value itself or a rounding of it."""

    mantissa: int
    exponent: int
    exact: bool

    @property
    def value(self) -> Fraction:
        return self.mantissa * Fraction(10) ** self.exponent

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
        sign, digits = "-" if self.mantissa < 0 else "", integer_text(abs(self.mantissa))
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


def rounded(value: Fraction, exponent: int, *, cut: bool = False) -> Digits:
    """The value as a multiple of 10^exponent: rounded half away from zero, or `cut` off towards it."""
    top, bottom = abs(value.numerator), value.denominator
    if exponent < 0:
        top *= 10**-exponent
    else:
        bottom *= 10**exponent
    units, rest = divmod(top, bottom)
    if not cut and 2 * rest >= bottom:
        units += 1
    return Digits(units if value.numerator > 0 else -units, exponent, rest == 0)


def round_significant(value: Fraction, significant: int, *, cut: bool = False) -> Digits:
    """The value `rounded` to that many significant digits."""
    if not value:
        return Digits(0, 0, True)
    digits = rounded(value, magnitude(value) - significant + 1, cut=cut)
    if abs(digits.mantissa) == 10**significant:  # 9.99 became 10.0, which has a digit too many
        return Digits(digits.mantissa // 10, digits.exponent + 1, digits.exact)
    return digits


def terminating(value: Fraction, significant: int = 12) -> str | None:
    """The value as an exact decimal of at most that many significant digits, if it is one."""
    digits = round_significant(value, significant)
    return digits.trimmed().positional() if digits.exact else None


def readable_text(value: Fraction) -> str:
    """A decimal where that is exact and short, else a fraction."""
    return terminating(value) or fraction_text(value)
