"""Sums of independent draws, as the coefficients of a power of a polynomial."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Mapping
from fractions import Fraction

from exactprob.topics.draws.urn import Rational, plain, rational


class Power:
    """(Σ weight · x^value)^times."""

    def __init__(self, weights: Mapping[Rational, int], times: int) -> None:
        self._times, self._lowest = times, min(weights)
        scale = math.lcm(*(value.denominator for value in weights))
        gap = math.gcd(*(int((value - self._lowest) * scale) for value in weights)) or 1
        self._step = rational(plain(Fraction(gap, scale)))
        self._weights = {(value - self._lowest) // self._step: weight for value, weight in weights.items()}
        self._degree = max(self._weights)
        self.length = self._degree * times + 1

    def __iter__(self) -> Iterator[tuple[Rational, int]]:
        """Each sum with its number of ways. For Q = Pⁿ, P·Q′ = n·P′·Q gives a coefficient from those before."""
        times, first = self._times, self._weights[0]
        others = [(power, weight) for power, weight in self._weights.items() if power]
        recent = deque([0] * self._degree + [first**times], maxlen=self._degree + 1)
        for k in range(self.length):
            if k:
                terms = (((times + 1) * power - k) * weight * recent[-power] for power, weight in others)
                recent.append(sum(terms) // (k * first))
            if recent[-1]:
                yield self._lowest * times + self._step * k, recent[-1]
