"""The type of exact values, and reading and writing them. Nothing here passes through a float."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, TypeAlias

from exactprob.core import limits
from exactprob.core.errors import InputError, quoted


class Symbolic(Protocol):
    """A sympy expression: a closed form such as √2, or a formula in symbols. sympy ships no type to name.

    Pass the result of arithmetic through `values.normal`, and use `values.compare` for order.
    """

    @property
    def free_symbols(self) -> Set[object]: ...
    def __add__(self, other: Value | int, /) -> Symbolic: ...
    def __radd__(self, other: Value | int, /) -> Symbolic: ...
    def __sub__(self, other: Value | int, /) -> Symbolic: ...
    def __rsub__(self, other: Value | int, /) -> Symbolic: ...
    def __mul__(self, other: Value | int, /) -> Symbolic: ...
    def __rmul__(self, other: Value | int, /) -> Symbolic: ...
    def __truediv__(self, other: Value | int, /) -> Symbolic: ...
    def __rtruediv__(self, other: Value | int, /) -> Symbolic: ...
    def __pow__(self, exponent: int, /) -> Symbolic: ...
    def __neg__(self) -> Symbolic: ...
    def __hash__(self) -> int: ...


Value: TypeAlias = Fraction | Symbolic
Values: TypeAlias = tuple[Value, ...]  # a vector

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
    scale = 100 if percent else 1
    divisor = _decimal(bottom) if bottom else scale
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
