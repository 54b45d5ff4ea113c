"""Variants of a table: other rows, weights or counts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from exactprob.topics.shared.varying.columns import Columns, by_class, labels, redrawn
from exactprob.topics.shared.varying.cross_tables import CrossTables
from exactprob.topics.shared.varying.resampling import Original, Resampler, Varying
from exactprob.topics.shared.varying.rows import Rows
from exactprob.topics.shared.varying.seeded import SeededRandom

_TILT = 6  # how much likelier a class's typical value is in the favoured column


class _RowsToSplit(Rows):
    """Each draw favours one column at random, so that each of them is the best split of some variants."""

    def _table(self, size: int, random: SeededRandom, spare: int) -> Columns:
        others = (self.target, *self.counters, *self.row_names)
        self._favoured = random.choice([name for name in self.table if name not in others] or [self.target])
        return super()._table(size, random, spare)

    def _column(self, name: str, classes: Sequence[str], random: SeededRandom) -> list[str]:
        if name != self._favoured:
            return super()._column(name, classes, random)
        cells, old = self.table[name], self.table[self.target]
        typical = {label: _most_telling(cells, rows) for label, rows in by_class(old).items()}
        tilted = labels(random, lambda label, cell: _TILT if cell == typical[label] else 1)
        return redrawn(cells, old, classes, tilted)


def _most_telling(cells: Sequence[str], rows: Sequence[int]) -> str:
    """The value that has the greatest share of its occurrences in these rows."""
    everywhere, own = Counter(cells), Counter(cells[row] for row in rows)
    return max(own, key=lambda cell: Fraction(own[cell], everywhere[cell]))


def _resampler(original: Original) -> Resampler | None:
    if original.keys.get("crosstab"):
        return CrossTables(original, "crosstab")
    return (_RowsToSplit if original.picks_class else Rows).of(original)


VARYING = Varying(_resampler)
