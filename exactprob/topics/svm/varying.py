"""Variants of an SVM: the points move, and the same ones stay the support vectors."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.exact.numbers import read_number
from exactprob.files.parameters import last_digit
from exactprob.topics.shared.varying.columns import (
    written_in_units,
)
from exactprob.topics.shared.varying.resampling import Varying
from exactprob.topics.shared.varying.rows import Rows
from exactprob.topics.shared.varying.seeded import SeededRandom


class _Points(Rows):
    def _unlabelled(self) -> Sequence[str]:
        return [name for name in self.table if name != self.target]

    def _unlabelled_column(self, name: str, random: SeededRandom) -> list[str]:
        return _coordinates(self.table[name], random)


def _coordinates(cells: Sequence[str], random: SeededRandom) -> list[str]:
    """Points on their own grid: all shifted together, and a few of them by one more step."""
    unit, shift = min(map(last_digit, cells)), random.between(-3, 3)
    steps = (random.choice((-1, 1)) if random.below(max(3, len(cells))) == 0 else 0 for _ in cells)
    return [
        written_in_units(read_number(c) + (shift + step) * unit, unit)
        for c, step in zip(cells, steps, strict=True)
    ]


VARYING = Varying(_Points.of, steady_queries={"support_vectors": "the same rows must be the support vectors"})
