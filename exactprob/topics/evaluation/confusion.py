"""A confusion matrix, and the four counts of one class against the rest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from exactprob.core.derivation.answers import Matrix
from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.expr.nodes import Sym, decimal, label
from exactprob.core.phrase import say
from exactprob.topics.shared.topic import COLUMNS_SHOWN

Key = TypeVar("Key")
Pairs = Mapping[tuple[str, str], Fraction]  # counts by (actual, predicted)


def counted(keys: Iterable[Key], weights: Iterable[Fraction] | None = None) -> dict[Key, Fraction]:
    if weights is None:
        return {key: Fraction(count) for key, count in Counter(keys).items()}
    sums: dict[Key, Fraction] = {}
    for key, weight in zip(keys, weights, strict=True):
        sums[key] = sums.get(key, 0) + weight
    return sums


@dataclass(frozen=True, eq=False)
class Confusion:
    """`predicted_down` shows the predicted classes as rows, where the problem has it that way round."""

    classes: tuple[str, ...]
    pairs: Pairs
    predicted_down: bool = False

    def count(self, actual: str, predicted: str) -> Fraction:
        return self.pairs.get((actual, predicted), Fraction(0))

    def _margin(self, side: int) -> dict[str, Fraction]:
        sums = dict.fromkeys(self.classes, Fraction(0))
        for pair, count in self.pairs.items():
            sums[pair[side]] += count
        return sums

    @cached_property
    def actual(self) -> dict[str, Fraction]:
        return self._margin(0)

    @cached_property
    def predicted(self) -> dict[str, Fraction]:
        return self._margin(1)

    @cached_property
    def total(self) -> Fraction:
        return sum(self.actual.values(), Fraction(0))

    @cached_property
    def present(self) -> tuple[str, ...]:
        """The classes that occur at all. Averages run over these."""
        return tuple(name for name in self.classes if self.actual[name] or self.predicted[name])

    def against_rest(self, name: str) -> dict[str, Fraction]:
        hits = self.count(name, name)
        false_alarms, misses = self.predicted[name] - hits, self.actual[name] - hits
        return {"TP": hits, "FP": false_alarms, "FN": misses, "TN": self.total - hits - false_alarms - misses}

    @property
    def is_shown(self) -> bool:
        return len(self.classes) <= COLUMNS_SHOWN + 1

    def _lines(self) -> list[list[Fraction]]:
        step = -1 if self.predicted_down else 1
        return [[self.count(*(row, column)[::step]) for column in self.classes] for row in self.classes]

    def matrix(self) -> Matrix:
        corner = "predicted/actual" if self.predicted_down else "actual/predicted"
        body = ((name, *line) for name, line in zip(self.classes, self._lines(), strict=True))
        return Matrix(((corner, *self.classes), *body))

    def block(self) -> Block:
        if not self.is_shown:
            return Note(say("evaluation.matrix_not_shown", count=len(self.classes)), once=True)
        sides = [say("evaluation.actual"), say("evaluation.predicted")][:: -1 if self.predicted_down else 1]
        down, across = (self.predicted, self.actual) if self.predicted_down else (self.actual, self.predicted)
        return Grid(
            (say("common.corner", rows=sides[0], columns=sides[1]), *map(label, self.classes), Sym("Sigma")),
            tuple(
                (label(name), *map(decimal, line), decimal(down[name]))
                for name, line in zip(self.classes, self._lines(), strict=True)
            ),
            (Sym("Sigma"), *map(decimal, across.values()), decimal(self.total)),
            once=True,
        )
