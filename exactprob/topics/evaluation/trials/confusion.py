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
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.evaluation import terms
from exactprob.topics.shared.topic import COLUMNS_SHOWN

Key = TypeVar("Key")
Pairs = Mapping[tuple[str, str], Fraction]  # counts by (actual, predicted)


def counted(keys: Iterable[Key], weights: Iterable[Fraction] | None = None) -> dict[Key, Fraction]:
    """How often each key occurs, or how much it weighs."""
    if weights is None:
        return {key: Fraction(count) for key, count in Counter(keys).items()}
    sums: dict[Key, Fraction] = {}
    for key, weight in zip(keys, weights, strict=True):
        sums[key] = sums.get(key, 0) + weight
    return sums


@dataclass(frozen=True, eq=False)
class Confusion:
    """Counts by actual and predicted class. With `predicted_down`, the predicted classes print as its rows."""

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
        """TP, FP, FN and TN, with this class as the positive one."""
        hits = self.count(name, name)
        false_alarms, misses = self.predicted[name] - hits, self.actual[name] - hits
        return {"TP": hits, "FP": false_alarms, "FN": misses, "TN": self.total - hits - false_alarms - misses}

    @property
    def is_shown(self) -> bool:
        return len(self.classes) <= COLUMNS_SHOWN + 1

    def _pairs_in_row(self, row: str) -> list[tuple[str, str]]:
        """The actual and the predicted class of each cell in a printed row."""
        return [(column, row) if self.predicted_down else (row, column) for column in self.classes]

    def matrix(self) -> Matrix:
        """The matrix as an answer."""
        corner = "predicted/actual" if self.predicted_down else "actual/predicted"
        rows: list[tuple[str | Fraction, ...]] = [(corner, *self.classes)]
        for row in self.classes:
            rows.append((row, *(self.count(*pair) for pair in self._pairs_in_row(row))))
        return Matrix(tuple(rows))

    def with_counts(self, table: Matrix) -> Confusion:
        """The matrix with the counts of a table that is laid out like its own."""
        pairs = {
            pair: count
            for name, row in zip(self.classes, table.rows[1:], strict=True)
            for pair, count in zip(self._pairs_in_row(name), row[1:], strict=True)
            if isinstance(count, Fraction)
        }
        return Confusion(self.classes, pairs, self.predicted_down)

    def block(self) -> Block:
        """The matrix as a table with its margins, or a sentence where it is too large."""
        if not self.is_shown:
            words = say("evaluation.matrix_not_shown", count=len(self.classes))
            return Note(words, once=True, in_full=self._in_full)
        return self._grid()

    def _in_full(self) -> tuple[Block]:
        return (self._grid(),)

    def _grid(self) -> Grid:
        down, across = say("evaluation.actual"), say("evaluation.predicted")
        row_sums = [Claim(terms.actually(name), decimal(size)) for name, size in self.actual.items()]
        column_sums = [Claim(terms.predicted_as(name), decimal(n)) for name, n in self.predicted.items()]
        if self.predicted_down:
            down, across, row_sums, column_sums = across, down, column_sums, row_sums
        return Grid(
            (say("common.corner", rows=down, columns=across), *map(label, self.classes), Sym("Sigma")),
            tuple(map(self._printed_row, self.classes, row_sums)),
            (Sym("Sigma"), *column_sums, Claim(terms.ALL_ROWS, decimal(self.total))),
            once=True,
        )

    def _printed_row(self, row: str, margin: Claim) -> tuple[Words, ...]:
        cells = (Claim(terms.cell(*pair), decimal(self.count(*pair))) for pair in self._pairs_in_row(row))
        return (label(row), *cells, margin)
