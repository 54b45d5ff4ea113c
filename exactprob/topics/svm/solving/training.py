"""Trains a machine on all rows or without a fold, in whichever arithmetic its kernel needs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import InputError, located
from exactprob.core.exact.numbers import Value
from exactprob.topics.svm.certificates import Optimum, Overlap
from exactprob.topics.svm.sample import Points
from exactprob.topics.svm.solving import rational
from exactprob.topics.svm.solving.machine import Machine, Task


class Training:
    """Keeps the certificate of each machine that it trains, for the checker."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self._certificates: dict[frozenset[int], Optimum | Overlap] = {}

    @cached_property
    def whole(self) -> Machine | Overlap:
        return _train(self.task)

    def decisions(self, points: Points) -> list[Value]:
        return _decisions(self.whole, points)

    def held_out(self, folds: Sequence[Sequence[int]]) -> dict[int, Value]:
        """f at each row, for the machine without that row's fold. A fold that leaves one class has none."""
        found: dict[int, Value] = {}
        for number, fold in enumerate(folds, 1):
            with located(f"fold {number}"):
                if machine := self._without(frozenset(fold)):
                    values = _decisions(machine, self.task.sample.points.take(fold))
                    found.update(zip(fold, values, strict=True))
        return found

    def machines(self, folds: Sequence[Sequence[int]]) -> dict[int, Machine | Overlap]:
        """For each row, the machine without its fold, where there is one."""
        trained = ((fold, self._without(frozenset(fold))) for fold in folds)
        return {row: machine for fold, machine in trained if machine for row in fold}

    def certificate(self, left_out: frozenset[int]) -> Optimum | Overlap:
        if not left_out:
            whole = self.whole
            return (
                whole
                if isinstance(whole, Overlap)
                else Optimum(whole.optima.shown, whole.bias, whole.bias_range)
            )
        if left_out not in self._certificates:
            self._train_without(left_out)
        return self._certificates[left_out]

    def other_alphas(self) -> Mapping[int, Value] | None:
        return None if isinstance(self.whole, Overlap) else self.whole.optima.another

    def _without(self, left_out: frozenset[int]) -> Machine | Overlap | None:
        whole, signs = self.whole, self.task.sample.signs
        # Without support vectors in the fold the same α is still optimal, and a free row still fixes b.
        if isinstance(whole, Machine) and whole.free and left_out.isdisjoint(whole.support):
            return whole
        classes = {sign for row, sign in enumerate(signs) if row not in left_out}
        return self._train_without(left_out) if len(classes) == 2 else None

    def _train_without(self, left_out: frozenset[int]) -> Machine | Overlap:
        rows = [row for row in range(len(self.task.sample)) if row not in left_out]
        trained = _train(replace(self.task, sample=self.task.sample.take(rows)))
        if isinstance(trained, Overlap):
            self._certificates[left_out] = Overlap({rows[at]: share for at, share in trained.weights.items()})
        else:
            alphas = {rows[at]: alpha for at, alpha in trained.optima.corner.items()}
            self._certificates[left_out] = Optimum(alphas, trained.bias, trained.bias_range)
        return trained


def _train(task: Task) -> Machine | Overlap:
    if task.C is None and (twins := _in_both_classes(task)):
        return Overlap(dict.fromkeys(twins, Fraction(1)))
    if task.kernel.name == "rbf":
        from exactprob.topics.svm.solving import rbf

        return rbf.train(task)
    return rational.train(task)


def _in_both_classes(task: Task) -> tuple[int, int] | None:
    first: dict[tuple[int, ...], int] = {}
    for row, point in enumerate(task.sample.points.integers):
        if task.sample.signs[first.setdefault(point, row)] != task.sample.signs[row]:
            return first[point], row
    return None


def _decisions(trained: Machine | Overlap, points: Points) -> list[Value]:
    if isinstance(trained, Overlap):
        raise InputError(
            "no boundary separates the classes, so a hard margin predicts nothing. Set C, as in C = 1."
        )
    return trained.decisions(points)
