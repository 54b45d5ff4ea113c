"""Tests a certificate. The problem is convex, so any α and b that meet the KKT conditions are optimal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import NotChecked, VerificationError
from exactprob.topics.svm.certificates import Optimum, Overlap
from exactprob.topics.svm.checking.kernel_sums import KernelSums, Number, Scaled
from exactprob.topics.svm.terms import Case


class CheckedOptimum:
    """A proposed optimum that has met the conditions, and what follows from its α and b.

    `signs` holds the y of each row that it is trained on. With intervals, an equation is met where the two sides
    overlap, which means something only if the optimum `is_sharp`.
    """

    def __init__(
        self, kernel: KernelSums, signs: Mapping[int, int], C: Fraction | None, proposed: Optimum
    ) -> None:
        self.kernel, self.signs, self.C, self.proposed = kernel, signs, C, proposed
        _require(bool(proposed.alphas) and proposed.alphas.keys() <= signs.keys(), "α names the wrong rows")
        self.rows = self._by_case()
        self._alphas = {row: kernel.number(alpha) for row, alpha in proposed.alphas.items()}
        self._beta = {row: alpha if signs[row] > 0 else -alpha for row, alpha in self._alphas.items()}
        self._bias = kernel.number(proposed.bias)
        self._test_alphas()
        without_bias = kernel.sums(self._beta, (kernel.scaled[row] for row in signs))
        self._sums = dict(zip(signs, without_bias, strict=True))
        self._test_bias()
        self.is_sharp = all(map(kernel.is_sharp, (self._bias, *without_bias)))

    def decisions(self, points: Iterable[Scaled]) -> list[Number]:
        return [found + self._bias for found in self.kernel.sums(self._beta, points)]

    def decision_of(self, row: int) -> Number:
        return self._sums[row] + self._bias

    def margin_of(self, row: int) -> Number:
        """y f(x)."""
        return self.signs[row] * self.decision_of(row)

    def tightest(self, case: Case) -> Number:
        """Of the rows of this case, the y f(x) that is nearest to 1."""
        extreme = self.kernel.greatest if case == "capped" else self.kernel.least
        plus, minus = ([self._sums[row] for row in self.rows[case] if self.signs[row] == y] for y in (1, -1))
        opposite = self.kernel.least if case == "capped" else self.kernel.greatest
        of_classes = [extreme(plus) + self._bias] if plus else []
        of_classes += [-opposite(minus) - self._bias] if minus else []
        return extreme(of_classes)

    def slack(self, row: int) -> Number:
        """By the conditions, only a row with α = C can fall short of the margin."""
        is_capped = self.proposed.alphas.get(row, 0) == self.C
        return 1 - self.margin_of(row) if is_capped else self.kernel.number(Fraction(0))

    @cached_property
    def norm_squared(self) -> Number:
        return sum(factor * self._sums[row] for row, factor in self._beta.items())

    @cached_property
    def weights(self) -> tuple[Fraction, ...]:
        """w under the linear kernel: what f gains by a step along each axis."""
        axes = range(len(self.kernel.scaled[0]))
        steps = ([self.kernel.unit * int(axis == other) for other in axes] for axis in axes)
        return tuple(self.kernel.sums(self._beta, steps))

    def objective(self) -> Number:
        """½‖w‖² + C Σ ξ: the primal value, whereas the solver gives the dual one."""
        slacks = sum(map(self.slack, self.rows["capped"]))
        return self.norm_squared / 2 + self.kernel.number(self.C or Fraction(0)) * slacks

    def is_flat(self) -> bool:
        """Whether w = 0."""
        if 0 not in self.kernel.signs(self.norm_squared):
            return False
        alphas = self.proposed.alphas
        beta = {row: self.signs[row] * alpha for row, alpha in alphas.items() if isinstance(alpha, Fraction)}
        if len(beta) < len(alphas) or not self.kernel.vanishes(beta):
            raise NotChecked("the margin of an RBF machine whose w is too near to 0")
        return True

    def _by_case(self) -> dict[Case, list[int]]:
        rows: dict[Case, list[int]] = {"zero": [], "free": [], "capped": []}
        for row in self.signs:
            if row not in self.proposed.alphas:
                rows["zero"].append(row)
            else:
                rows["capped" if self.proposed.alphas[row] == self.C else "free"].append(row)
        return rows

    def _test_alphas(self) -> None:
        """0 ≤ α ≤ C and Σ αy = 0."""
        signs_of = self.kernel.signs
        for alpha in map(self._alphas.__getitem__, self.rows["free"]):
            is_below_cap = self.C is None or -1 in signs_of(alpha - self.kernel.number(self.C))
            _require(1 in signs_of(alpha) and is_below_cap, "a multiplier lies outside its bounds")
        _require(0 in signs_of(sum(self._beta.values())), "the multipliers do not balance")

    def _test_bias(self) -> None:
        """y f(x) ≥ 1 unless α = C, and y f(x) ≤ 1 unless α = 0. Each of these is a bound on b."""
        kernel, rows = self.kernel, self.rows
        at_least_one, at_most_one = rows["zero"] + rows["free"], rows["free"] + rows["capped"]
        below = self._offsets(at_least_one, 1, greatest=True) + self._offsets(at_most_one, -1, greatest=True)
        above = self._offsets(at_most_one, 1, greatest=False) + self._offsets(
            at_least_one, -1, greatest=False
        )
        low, high = kernel.greatest(below), kernel.least(above)
        _require(kernel.signs(high - low) != {-1}, "no b meets the KKT conditions")
        stated = map(kernel.number, (*self.proposed.bias_range, self.proposed.bias))
        for own, other in zip((low, high, (low + high) / 2), stated, strict=True):
            _require(0 in kernel.signs(own - other), "b is not the middle of what the KKT conditions allow")

    def _offsets(self, rows: Sequence[int], y: int, greatest: bool) -> list[Number]:
        """The greatest or least b that puts one of these rows of class y on the margin, if there is such a row."""
        sums = [self._sums[row] for row in rows if self.signs[row] == y]
        extreme = self.kernel.least if greatest else self.kernel.greatest
        return [y - extreme(sums)] if sums else []


def require_overlap(
    kernel: KernelSums, signs: Mapping[int, int], C: Fraction | None, proposed: Overlap
) -> None:
    """Raise unless the weights give a point in the convex hulls of both classes."""
    weights = proposed.weights
    _require(C is None, "a soft margin always has an optimum")
    _require(weights.keys() <= signs.keys(), "the weights name the wrong rows")
    totals = [sum(weight for row, weight in weights.items() if signs[row] == y) for y in (1, -1)]
    _require(totals == [1, 1] and min(weights.values()) >= 0, "the weights give no means")
    signed = {row: signs[row] * weight for row, weight in weights.items()}
    _require(kernel.vanishes(signed), "the means of the classes differ")


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise VerificationError(f"the machine's certificate fails: {complaint}")
