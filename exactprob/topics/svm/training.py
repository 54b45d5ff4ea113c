"""Solving a task with whichever arithmetic its kernel needs, and predicting without a derivation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exactprob.core.errors import InputError, located
from exactprob.core.exact.numbers import Value
from exactprob.topics.svm import rational
from exactprob.topics.svm.machine import Machine, Overlap, Task
from exactprob.topics.svm.sample import Points


def train(task: Task) -> Machine | Overlap:
    if task.C is None and (twins := _in_both_classes(task)):
        return Overlap(dict.fromkeys(twins, Fraction(1)))
    if task.kernel.name == "rbf":
        from exactprob.topics.svm import rbf

        return rbf.train(task)
    return rational.train(task)


def _in_both_classes(task: Task) -> tuple[int, int] | None:
    first: dict[tuple[int, ...], int] = {}
    for row, point in enumerate(task.sample.points.integers):
        if task.sample.signs[first.setdefault(point, row)] != task.sample.signs[row]:
            return first[point], row
    return None


def decisions(trained: Machine | Overlap, points: Points) -> list[Value]:
    if isinstance(trained, Overlap):
        raise InputError(
            "no boundary separates the classes, so a hard margin predicts nothing. Set C, as in C = 1."
        )
    return trained.decisions(points)


def held_out(task: Task, whole: Machine | Overlap, folds: Sequence[Sequence[int]]) -> list[Value | None]:
    """f at each row, for the machine trained without that row's fold; None where that leaves one class."""
    found: list[Value | None] = [None] * len(task.sample)
    for number, fold in enumerate(folds, 1):
        left_out = set(fold)
        rest = task.sample.take([row for row in range(len(found)) if row not in left_out])
        if len(set(rest.signs)) < 2:
            continue
        # Without support vectors in the fold the same α is still optimal, and a free row still fixes b.
        is_same = isinstance(whole, Machine) and whole.free and left_out.isdisjoint(whole.support)
        with located(f"fold {number}"):
            values = decisions(
                whole if is_same else train(replace(task, sample=rest)), task.sample.points.take(fold)
            )
        for row, value in zip(fold, values, strict=True):
            found[row] = value
    return found
