"""Parting rows into folds, exactly as scikit-learn's KFold and StratifiedKFold do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence


def assigned(classes: Sequence[str], count: int, stratified: bool, seed: int | None) -> list[int]:
    """For each row, the fold (from 0) that tests it."""
    shuffled = shuffler(seed)
    if stratified:
        return _stratified(classes, count, shuffled)
    order = shuffled(list(range(len(classes))))
    folds = [0] * len(classes)
    for row, fold in zip(order, _dealt(range(len(classes)), count), strict=True):
        folds[row] = fold
    return folds


def _dealt(positions: range, count: int) -> list[int]:
    """The folds that these positions get when dealt out in turn, sorted so that each fold is one block."""
    return sorted([position % count for position in positions])


def _stratified(classes: Sequence[str], count: int, shuffled: Callable[[list[int]], list[int]]) -> list[int]:
    queues, start = {}, 0
    for label, size in Counter(classes).items():
        queues[label] = iter(shuffled(_dealt(range(start, start + size), count)))
        start += size
    return [next(queues[label]) for label in classes]


def shuffler(seed: int | None) -> Callable[[list[int]], list[int]]:
    """A function that shuffles lists, one after the other, by this seed. Without one it only copies them."""
    if seed is None:
        return list
    # numpy has frozen this generator's stream for good, and scikit-learn's random_state uses it.
    from numpy.random import RandomState

    generator = RandomState(seed)
    return lambda items: list(generator.permutation(items).tolist())
