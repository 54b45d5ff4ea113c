"""Lets a result stand in for its value: in float(), format(), comparisons and arithmetic."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value, read_number
from exactprob.core.exact.rounding import rounded
from exactprob.core.exact.values import compare, digits, exact_text, has_symbols, is_symbolic, normal, same

_DIGITS = 80  # enough that a closed form rounds as its true value does
_PLACES = re.compile(r".*\.([0-9]{1,2})([fF%])")


class AsValue:
    """A float on the other side counts as it prints, so 0.1 is 1/10. No float decides a comparison."""

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def _number(self) -> Value:
        if not isinstance(self.value, Fraction) and not is_symbolic(self.value):
            raise InputError(f"the answer is {self.value!r:.60}, which is no number. Use its value.")
        number: Value = self.value
        return number

    def _near(self) -> Fraction:
        if has_symbols(number := self._number()):
            raise InputError(f"the answer {exact_text(number):.60} is a formula. Put numbers into its value.")
        return number if isinstance(number, Fraction) else digits(number, _DIGITS).value

    def __float__(self) -> float:
        return float(self._near())

    def __format__(self, spec: str) -> str:
        """With a spec such as .3f or .1%, the value, rounded half up. Without one, the same as str."""
        if not spec:
            return str(self)
        value = self._near()
        if places := _PLACES.fullmatch(spec):
            count = int(places[1]) + (2 if places[2] == "%" else 0)
            return format(Decimal(f"{rounded(value, -count).mantissa}e-{count}"), spec)
        return format(float(value), spec)

    def __eq__(self, other: object) -> bool:
        is_number = isinstance(self.value, Fraction) or is_symbolic(self.value)
        if is_number and (number := _operand(other)) is not None:
            difference = normal(self._number() - number)
            return same(self._number(), number) if has_symbols(difference) else self._compared(number) == 0
        return bool(self.value == (other.value if isinstance(other, AsValue) else other))

    def __hash__(self) -> int:
        return hash(self.value)

    def _compared(self, other: object) -> int:
        return compare(self._number(), _required(other))

    def __lt__(self, other: object) -> bool:
        return self._compared(other) < 0

    def __le__(self, other: object) -> bool:
        return self._compared(other) <= 0

    def __gt__(self, other: object) -> bool:
        return self._compared(other) > 0

    def __ge__(self, other: object) -> bool:
        return self._compared(other) >= 0

    def __add__(self, other: object) -> Any:
        return normal(self._number() + _required(other))

    def __sub__(self, other: object) -> Any:
        return normal(self._number() - _required(other))

    def __rsub__(self, other: object) -> Any:
        return normal(_required(other) - self._number())

    def __mul__(self, other: object) -> Any:
        return normal(self._number() * _required(other))

    def __truediv__(self, other: object) -> Any:
        return normal(self._number() / _required(other))

    def __rtruediv__(self, other: object) -> Any:
        return normal(_required(other) / self._number())

    def __pow__(self, exponent: int) -> Any:
        return normal(self._number() ** exponent)

    __radd__, __rmul__ = __add__, __mul__


def _operand(other: object) -> Value | None:
    other = other.value if isinstance(other, AsValue) else other
    if isinstance(other, Fraction) or is_symbolic(other):
        return normal(other)
    is_finite = isinstance(other, Real | Decimal) and other == other and abs(other) != float("inf")
    return read_number(other) if is_finite and not isinstance(other, bool) else None


def _required(other: object) -> Value:
    if (number := _operand(other)) is None:
        raise InputError(f"{other!r:.60} is no number. Compare or calculate with numbers only.")
    return number
