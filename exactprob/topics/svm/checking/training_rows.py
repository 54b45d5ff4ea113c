"""The problem as it was read, with the tested machine for all its rows or for some."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import NotChecked, VerificationError
from exactprob.core.exact.numbers import Value
from exactprob.files.tables.data import Data
from exactprob.topics.svm.certificates import Overlap, Prover
from exactprob.topics.svm.checking.kernel_sums import InFractions, KernelSums, Number
from exactprob.topics.svm.checking.kkt import CheckedOptimum, require_overlap
from exactprob.topics.svm.kernels import Kernel


@dataclass
class TrainingRows:
    """`positive` is the class with y = +1, and `C` is None for a hard margin."""

    data: Data
    target: str
    positive: str
    kernel: Kernel
    C: Fraction | None
    prover: Prover

    def __reduce__(self) -> tuple[type[TrainingRows], tuple[object, ...]]:
        """Pickle it without its caches, since intervals cannot be pickled."""
        return TrainingRows, (self.data, self.target, self.positive, self.kernel, self.C, self.prover)

    @cached_property
    def features(self) -> list[str]:
        return [name for name in self.data.columns if name != self.target]

    @cached_property
    def signs(self) -> dict[int, int]:
        classes = self.data.column(self.target).cells
        return {row: 1 if name == self.positive else -1 for row, name in enumerate(classes)}

    @cached_property
    def sums(self) -> KernelSums:
        if self.kernel.name != "rbf":
            return InFractions(self.data, self.features, self.kernel)
        from exactprob.topics.svm.checking.in_intervals import InIntervals

        return InIntervals(self.data, self.features, self.kernel)

    @property
    def optimum(self) -> CheckedOptimum:
        """The machine for all rows. Raises ZeroDivisionError, which says "no value", if there is none."""
        return _usable(self._whole)

    @cached_property
    def other_alphas(self) -> Mapping[int, Value]:
        """The α of a second optimum."""
        first, alphas = self.optimum.proposed, self.prover.other_alphas()
        if alphas is None or alphas == first.alphas:
            raise VerificationError("there is no second optimum")
        return _usable(
            CheckedOptimum(self.sums, self.signs, self.C, replace(first, alphas=alphas))
        ).proposed.alphas

    def decisions(self, rows: Data) -> list[Number]:
        """f at each of some other rows."""
        columns = ([number or Fraction(0) for number in rows.numbers(name)] for name in self.features)
        return self.optimum.decisions(map(self.sums.scale, zip(*columns, strict=True)))

    def held_out(self, folds: Sequence[Sequence[int]]) -> list[Number]:
        """f at each row, for the machine without its fold. Where one class is left, that class's y."""
        found: dict[int, Number] = {}
        for fold in folds:
            found.update(zip(fold, self._without(fold), strict=True))
        return [found[row] for row in self.signs]

    def _without(self, fold: Sequence[int]) -> list[Number]:
        left_out, whole = frozenset(fold), self._whole
        # The conditions of the other rows stay as they were, and a free one among them still fixes b.
        if whole and whole.rows["free"] and left_out.isdisjoint(whole.proposed.alphas):
            return list(map(_usable(whole).decision_of, fold))
        signs = {row: y for row, y in self.signs.items() if row not in left_out}
        if len(classes := set(signs.values())) == 1:
            return [self.sums.number(Fraction(*classes))] * len(fold)
        return _usable(self._tested(signs, left_out)).decisions(self.sums.scaled[row] for row in fold)

    @cached_property
    def _whole(self) -> CheckedOptimum | None:
        return self._tested(self.signs, frozenset())

    def _tested(self, signs: Mapping[int, int], left_out: frozenset[int]) -> CheckedOptimum | None:
        proposed = self.prover.certificate(left_out)
        if isinstance(proposed, Overlap):
            require_overlap(self.sums, signs, self.C, proposed)
            return None
        return CheckedOptimum(self.sums, signs, self.C, proposed)


def _usable(optimum: CheckedOptimum | None) -> CheckedOptimum:
    if optimum is None:
        raise ZeroDivisionError
    if not optimum.is_sharp:
        raise NotChecked("an RBF machine whose sums cancel too many digits")
    return optimum
