"""The rows of each fold, found from how many rows of each class a fold takes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from exactprob.topics.evaluation.trials.folds import shuffler


def plain_folds(rows: int, count: int, seed: int | None) -> list[list[int]]:
    """Cut the rows into blocks, of which the first are one row longer."""
    order, (size, longer) = shuffler(seed)(list(range(rows))), divmod(rows, count)
    ends = [fold * size + min(fold, longer) for fold in range(count + 1)]
    return [sorted(order[ends[fold] : ends[fold + 1]]) for fold in range(count)]


def stratified_folds(classes: Sequence[str], count: int, seed: int | None) -> list[list[int]]:
    """With the rows sorted by class, a fold takes as many of each class as every `count`-th row has."""
    members: dict[str, list[int]] = {}
    for row, name in enumerate(classes):
        members.setdefault(name, []).append(row)
    in_order = [name for name, rows in members.items() for _ in rows]
    seats: dict[str, list[int]] = {name: [] for name in members}
    for fold in range(count):
        for name, taken in Counter(in_order[fold::count]).items():
            seats[name] += [fold] * taken
    folds: list[list[int]] = [[] for _ in range(count)]
    shuffled = shuffler(seed)
    for name, rows in members.items():
        for row, fold in zip(rows, shuffled(seats[name]), strict=True):
            folds[fold].append(row)
    return list(map(sorted, folds))
