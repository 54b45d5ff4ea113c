"""The kinds of number in which the facts are solved."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from exactprob.core.exact.linear import Scalar
from exactprob.core.exact.numbers import Value, exact_sum

Sign: TypeAlias = Callable[[Scalar], int]  # any integer that has the coefficient's sign


@dataclass(frozen=True)
class Field:
    """How a value becomes a coefficient, and back. A formula has no `sign` until its symbols have values."""

    lift: Callable[[Value], Scalar]
    lower: Callable[[Scalar], Value]
    sign: Sign | None = None

    @property
    def one(self) -> Scalar:
        return self.lift(Fraction(1))

    def sum(self, terms: Iterable[Scalar]) -> Scalar:
        return exact_sum(terms) if self is RATIONALS else sum(terms, self.lift(Fraction(0)))


def _rational(value: Value) -> Fraction:
    if not isinstance(value, Fraction):
        raise TypeError(f"{value!r:.200} is no fraction")
    return value


def sign_of_fraction(value: Fraction) -> int:
    return value.numerator


RATIONALS = Field(_rational, Fraction, sign_of_fraction)
