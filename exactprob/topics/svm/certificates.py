"""What the solver hands to the checker: a proof that is easier to test than to find. Rows count from 0."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from exactprob.core.exact.numbers import Value


@dataclass(frozen=True)
class Optimum:
    """The α that are not 0, and b, which is the middle of the least and the greatest optimal one."""

    alphas: Mapping[int, Value]
    bias: Value
    bias_range: tuple[Value, Value]


@dataclass(frozen=True)
class Overlap:
    """Why a hard margin has no optimum: weights that add up to 1 in each class, and give one point in both."""

    weights: Mapping[int, Fraction]


class Prover(Protocol):
    def certificate(self, left_out: frozenset[int]) -> Optimum | Overlap:
        """For the machine that is trained without those rows."""

    def other_alphas(self) -> Mapping[int, Value] | None:
        """A second optimal α for all the rows, if there is one."""
