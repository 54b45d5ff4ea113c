"""The ROC curve from the ranks of the rows, where a derivation walks along it and adds up strips or pairs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from exactprob.core.exact.numbers import Value

Weight = Fraction | int


class _Group:
    """The positive or the negative rows, in the order of their ranks."""

    def __init__(self, rows: list[tuple[int, Weight]]) -> None:
        self.rows = sorted(rows)
        self._ranks = [rank for rank, _ in self.rows]
        self._below: list[Weight] = [0, *accumulate(weight for _, weight in self.rows)]
        self.size = self._below[-1]

    def below(self, rank: int) -> Weight:
        """How much the rows with a lower rank weigh."""
        return self._below[bisect_left(self._ranks, rank)]

    def share_from(self, rank: int) -> Fraction:
        return 1 - Fraction(self.below(rank)) / self.size


class Ranks:
    """`levels` are the different scores from the lowest up, and each row's rank is its place among them."""

    def __init__(
        self, levels: Sequence[Value], ranks: Sequence[int], truths: Sequence[bool], weights: Sequence[Weight]
    ) -> None:
        self._levels = levels
        rows = list(zip(ranks, weights, truths, strict=True))
        self._positive = _Group([(rank, weight) for rank, weight, is_positive in rows if is_positive])
        self._negative = _Group([(rank, weight) for rank, weight, is_positive in rows if not is_positive])

    def number(self, what: str, step: int) -> Value:
        """The value of `terms.on_curve`."""
        if what == "threshold":
            return self._levels[-step]
        if what in ("FPR", "TPR"):
            return self._point(step)[what == "TPR"]
        if what == "points":
            return Fraction(len(self.points()))
        beaten = self._pairs(with_ties=False)
        return beaten if what == "pairs_in_order" else self._pairs(with_ties=True) - beaten

    def points(self) -> list[tuple[Fraction, Fraction]]:
        return list(dict.fromkeys(map(self._point, range(len(self._levels) + 1))))

    def area(self) -> Fraction:
        """Mann and Whitney's U, over the number of pairs."""
        u = (self._pairs(with_ties=False) + self._pairs(with_ties=True)) / 2
        return u / (self._positive.size * self._negative.size)

    def _point(self, step: int) -> tuple[Fraction, Fraction]:
        least = len(self._levels) - step
        return self._negative.share_from(least), self._positive.share_from(least)

    def _pairs(self, with_ties: bool) -> Fraction:
        """For each positive row, the negative rows that it beats, all added up."""
        below, above = self._negative.below, 1 if with_ties else 0
        return Fraction(sum(weight * below(rank + above) for rank, weight in self._positive.rows))
