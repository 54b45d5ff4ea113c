"""Variants of a Naive Bayes problem: other training rows, documents or counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction

from exactprob.core import settings
from exactprob.topics.shared.varying import counts
from exactprob.topics.shared.varying.columns import (
    MISSING,
    Columns,
    Redraw,
    measurements,
    new_classes,
    redrawn,
)
from exactprob.topics.shared.varying.cross_tables import CrossTables
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, Varying
from exactprob.topics.shared.varying.rows import Rows
from exactprob.topics.shared.varying.seeded import SeededRandom

_TRIES = 8


class _TrainingRows(Rows):
    verbatim_key = "words"

    def _named_by(self, key: str) -> Sequence[str]:
        return settings.texts(key, self.original.keys.get(key))

    def _unlabelled(self) -> Sequence[str]:
        return (*self._named_by("gaussian"), *self._named_by("words"))

    def _unlabelled_column(self, name: str, random: SeededRandom) -> list[str]:
        if name in self._named_by("gaussian"):
            return measurements(self.table[name], random)
        classes = self.table[self.target]
        return redrawn(self.table[name], classes, classes, _documents(random))

    def _classes(self, features: Columns, size: int, random: SeededRandom) -> list[str]:
        """Classes no more even than before, if possible: even ones hide mistakes in priors and denominators."""
        wanted = max(_evenness(features[self.target]), Fraction(1, 2))
        for _ in range(_TRIES):
            classes = new_classes(features, self.target, size, random)
            if _evenness(classes) <= wanted:
                break
        return classes

    def _gist(self, table: Columns) -> Hashable:
        """How often each class has each value that is asked about. The classifier sees nothing else."""
        if self.in_place or not self.original.asked:
            return None
        pairs = (
            (name, cell, label)
            for name, cells in table.items()
            for cell, label in zip(cells, table[self.target], strict=True)
            if name == self.target or (name, cell) in self.original.asked
        )
        return frozenset(Counter(pairs).items())


def _evenness(classes: Sequence[str]) -> Fraction:
    sizes = Counter(classes).values()
    return Fraction(min(sizes), max(sizes))


def _documents(random: SeededRandom) -> Redraw:
    """Each document keeps its words, and may gain one or two more from its own class."""

    def redraw(cells: Sequence[str], count: int) -> list[str]:
        words = [word for cell in cells if cell != MISSING for word in cell.split()]
        return [
            cell
            if cell == MISSING
            else " ".join([cell, *(random.choice(words) for _ in range(random.below(3)))])
            for cell in cells
        ]

    return redraw


class _CountTables(CrossTables):
    """One table per feature. They all have the same number of rows in each class."""

    def __init__(self, original: Original) -> None:
        super().__init__(original, "counts")
        self.sizes = counts.column_totals(self.cells[0])
        self.keeps_classes = not original.mentioned.isdisjoint(self.sizes)
        self.steady.update(self.sizes if self.keeps_classes else ())

    def _moves_total(self, total: Fraction) -> bool:
        return False

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        sizes = self.sizes
        if not self.keeps_classes:
            sizes = counts.varied(sizes, random, self._growth(spare, random))
        by_class = dict(zip(self.tables[0].columns, sizes, strict=True))
        drawn = [
            counts.with_column_totals(cells, [by_class[name] for name in table.columns], random)
            for table, cells in zip(self.tables, self.cells, strict=True)
        ]
        texts = self._texts(drawn)
        return Drawn({**keys, self.key: texts}, "".join(texts))


def _resampler(original: Original) -> Resampler | None:
    return _CountTables(original) if original.keys.get("counts") else _TrainingRows.of(original)


VARYING = Varying(_resampler)
