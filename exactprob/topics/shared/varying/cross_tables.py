"""Pasted cross tables, drawn anew."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core import settings
from exactprob.core.exact.rounding import readable_text
from exactprob.files.tables.crosstab import read_crosstab
from exactprob.topics.shared.varying import counts
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, pasted_text
from exactprob.topics.shared.varying.seeded import SeededRandom


class CrossTables(Resampler):
    """New counts for the cross table under `key`. A subclass may draw several that belong together."""

    keeps_labels = True

    def __init__(self, original: Original, key: str) -> None:
        self.key, self.sources = key, (key,)
        self.tables = [read_crosstab(text, key) for text in settings.texts(key, original.keys[key])]
        self.cells = [
            [[table.counts[row, column] for column in table.columns] for row in table.rows]
            for table in self.tables
        ]
        lines = [line for table in self.cells for line in (*table, *zip(*table, strict=True))]
        self.moving = {number for line in lines for number in (*line, sum(line, Fraction(0)))}
        sides = (len(side) for table in self.tables for side in (table.rows, table.columns))
        self.steady = set(map(Fraction, (len(self.tables), *sides)))
        total = sum(self.tables[0].counts.values(), Fraction(0))
        (self.moving if self._moves_total(total) else self.steady).add(total)
        self.keeps_size = total in original.mentioned

    def _moves_total(self, total: Fraction) -> bool:
        return total != 1 and counts.is_independent(self.cells[0])

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        (text,) = self._texts([counts.varied_table(self.cells[0], random, self._growth(spare, random))])
        return Drawn({**keys, self.key: text}, text)

    def _texts(self, drawn: list[counts.Matrix]) -> list[str]:
        texts = []
        for table, cells in zip(self.tables, drawn, strict=True):
            header = [f"{table.row_name}/{table.column_name}", *table.columns]
            body = ([row, *map(readable_text, line)] for row, line in zip(table.rows, cells, strict=True))
            texts.append(pasted_text([header, *body]))
        return texts
