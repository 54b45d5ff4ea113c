"""Solving a task with whichever arithmetic its kernel needs, and predicting without a derivation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exactprob.core.errors import InputError, located
from exactprob.core.values import compare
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


def sides(trained: Machine | Overlap, points: Points) -> list[int]:
    """The sign of f at each point."""
    if isinstance(trained, Overlap):
        raise InputError(
            "no boundary separates the classes, so a hard margin predicts nothing. Set C, as in C = 1."
        )
    return [compare(value, Fraction(0)) for value in trained.decisions(points)]


def held_out_sides(task: Task, whole: Machine | Overlap, folds: Sequence[Sequence[int]]) -> list[int]:
    """The sign of f at each row, for the machine trained without that row's fold."""
    found = [0] * len(task.sample)
    for number, fold in enumerate(folds, 1):
        left_out, points = set(fold), task.sample.points.take(fold)
        rest = task.sample.take([row for row in range(len(found)) if row not in left_out])
        with located(f"fold {number}"):
            if len(set(rest.signs)) == 1:
                signs = [rest.signs[0]] * len(fold)
            elif isinstance(whole, Machine) and whole.free and left_out.isdisjoint(whole.support):
                signs = sides(whole, points)  # the same α is still optimal, and a free row still fixes b
            else:
                signs = sides(train(replace(task, sample=rest)), points)
        for row, sign in zip(fold, signs, strict=True):
            found[row] = sign
    return found
