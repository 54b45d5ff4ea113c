"""Variants of a sample: other values on the same grid, from about the same range."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from exactprob.core import settings
from exactprob.core.exact.numbers import read_number
from exactprob.files.parameters import last_digit
from exactprob.topics.shared.varying import counts
from exactprob.topics.shared.varying.columns import written_in_units
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, Varying
from exactprob.topics.shared.varying.seeded import SeededRandom

_MORE_VALUES = 3


class _Observations(Resampler):
    sources = ("sample",)

    def __init__(self, original: Original) -> None:
        texts = settings.texts("sample", original.keys["sample"])
        values = list(map(read_number, texts))
        self.size, self.unit = len(values), min(map(last_digit, texts))
        self.low, self.high = min(values), max(values)
        # All the same stays so where that is the point, as with successes alone. A lone count moves.
        if self.size == 1:
            self.low, self.high = sorted((self.low / 2, self.high * 3 / 2))
        self.keeps_size = self.size > 1 and self.size in original.mentioned
        self.moving, self.steady = (
            {*values, sum(values, Fraction(0))},
            {Fraction(self.size)} if self.size > 1 else set(),
        )

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        size = self.size + (self._growth(_MORE_VALUES + spare, random) if self.size > 1 else 0)
        first, last = ceil(self.low / self.unit), floor(self.high / self.unit)
        drawn = [written_in_units(random.between(first, last) * self.unit, self.unit) for _ in range(size)]
        return Drawn({**keys, "sample": drawn}, " ".join(sorted(drawn)))


class _Frequencies(Resampler):
    sources = ("sample",)

    def __init__(self, original: Original) -> None:
        self.table = {
            value: read_number(n) for value, n in settings.mapping("sample", original.keys["sample"]).items()
        }
        size = sum(self.table.values(), Fraction(0))
        self.keeps_size = size in original.mentioned
        self.moving, self.steady = set(self.table.values()), {size}

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        drawn = counts.varied(list(self.table.values()), random, self._growth(spare, random))
        return Drawn({**keys, "sample": dict(zip(self.table, map(int, drawn), strict=True))}, str(drawn))


def _resampler(original: Original) -> Resampler:
    return _Frequencies(original) if isinstance(original.keys["sample"], Mapping) else _Observations(original)


VARYING = Varying(_resampler)
