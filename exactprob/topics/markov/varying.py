"""Variants of a chain: other probabilities, with the same moves possible."""

from __future__ import annotations

import math
from fractions import Fraction

from exactprob.core.exact.numbers import as_number, fraction_text
from exactprob.core.exact.rounding import readable_text
from exactprob.topics.markov.reading import CORNERS, GAP, read_table
from exactprob.topics.shared.varying.counts import shared_out
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, Varying, pasted_text
from exactprob.topics.shared.varying.seeded import SeededRandom

_FEWEST_PARTS = 10


class Tables(Resampler):
    """Each row of numbers is drawn anew. A 0 stays 0 and a ? stays a ?, so the classes and periods stay too."""

    keeps_labels = True
    keeps_size = False

    def __init__(self, original: Original) -> None:
        given = (key for key in CORNERS if original.keys.get(key) is not None)
        self.tables = {key: read_table(original.keys[key], key) for key in given}
        self.sources = tuple(self.tables)
        numbers = (as_number(text) for table in self.tables.values() for text, _ in table.cells.values())
        self.moving = {number for number in numbers if number is not None and 0 < number < 1}
        self.steady = {Fraction(len(table.columns)) for table in self.tables.values()}

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        texts = {}
        for key, table in self.tables.items():
            rows = ([table.cells[row, column][0] for column in table.columns] for row in table.rows)
            body = ([name, *_varied(row, random, spare)] for name, row in zip(table.rows, rows, strict=True))
            texts[key] = pasted_text([[CORNERS[key], *table.columns], *body])
        return Drawn({**keys, **texts}, "".join(texts.values()))


def _varied(row: list[str], random: SeededRandom, spare: int) -> list[str]:
    """The row in tenths or other small parts, and in finer ones once those run out. One with symbols stays."""
    numbers = [as_number(text) for text in row if text != GAP]
    if None in numbers or row.count(GAP) > 1:
        return row
    rest = 1 - sum(filter(None, numbers), Fraction(0))
    chances = [rest if text == GAP else as_number(text) or Fraction(0) for text in row]
    parts = math.lcm(*(chance.denominator for chance in chances))
    is_in_fractions = any("/" in text for text in row)
    if is_in_fractions:
        parts *= math.ceil(_FEWEST_PARTS / parts) + spare
    else:
        parts = math.lcm(parts, (10, 20, 100)[min(spare, 2)])
    shares = shared_out([int(chance * parts) for chance in chances], parts, random)
    written = fraction_text if is_in_fractions else readable_text
    return [
        text if text == GAP else written(Fraction(share, parts))
        for text, share in zip(row, shares, strict=True)
    ]


def _resampler(original: Original) -> Resampler | None:
    tables = Tables(original)
    return tables if tables.moving else None


VARYING = Varying(_resampler)
