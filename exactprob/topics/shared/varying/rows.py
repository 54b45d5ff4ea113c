"""A table's rows, or their weights, drawn anew."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.core.exact.rounding import readable_text
from exactprob.files.tables.reading import read_data
from exactprob.topics.shared.topic import ROWS_SHOWN
from exactprob.topics.shared.varying import columns, counts
from exactprob.topics.shared.varying.columns import Columns
from exactprob.topics.shared.varying.resampling import Drawn, Keys, Original, Resampler, pasted_text
from exactprob.topics.shared.varying.seeded import SeededRandom

SAMPLE_ROWS = 15
_SOURCES = ("data", "file", "ignore")


def _with_rows(keys: Keys, table: Columns, ordered: bool = False, ids: Sequence[str] = ()) -> Drawn:
    lines = list(zip(*table.values(), strict=True))
    content = list(zip(*(cells for name, cells in table.items() if name not in ids), strict=True))
    kept = {key: value for key, value in keys.items() if key not in _SOURCES}
    identity = pasted_text(content if ordered else sorted(content))
    return Drawn({**kept, "data": pasted_text([list(table), *lines])}, identity)


class _Weights(Resampler):
    sources = _SOURCES
    keeps_labels = True

    def __init__(self, original: Original, table: Columns, name: str, weights: list[Fraction]) -> None:
        self.table, self.name, self.weights = table, name, weights
        self.keeps_size = sum(weights) in original.mentioned
        others = [cells for column, cells in table.items() if column != name]
        margins = [group for cells in others for group in columns.by_class(cells).values()]
        self.moving = {*weights, *(sum((weights[row] for row in group), Fraction(0)) for group in margins)}
        self.steady = {sum(weights, Fraction(0)), *(Fraction(len(set(cells))) for cells in others)}

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        weights = counts.varied(self.weights, random, self._growth(spare, random))
        return _with_rows(keys, {**self.table, self.name: list(map(readable_text, weights))})


class Rows(Resampler):
    """Draws rows of labels afresh, class by class. A topic's subclass says how its other columns are drawn.

    With such columns, or names, or where the order matters, each row keeps its place and its class.
    """

    sources = _SOURCES
    class_key = "target"  # names the column of classes, which is otherwise the last
    verbatim_key = ""  # names the columns whose cells are running text

    @classmethod
    def of(cls, original: Original) -> Resampler | None:
        """The resampler for the section's rows or their weights. None if it has no rows."""
        keys = original.keys
        if "data" not in keys and "file" not in keys:
            return None
        file = original.folder / keys["file"] if "file" in keys else None
        verbatim = settings.texts(cls.verbatim_key, keys.get(cls.verbatim_key))
        data = read_data(keys.get("data"), file, verbatim, keys.get("encoding"))
        data = data.without(settings.texts("ignore", keys.get("ignore")))
        table = {
            name: [cell or columns.MISSING for cell in column.cells] for name, column in data.columns.items()
        }
        if "weight" in keys:
            weight = settings.text("weight", keys["weight"])
            return _Weights(original, table, weight, data.weights(weight))
        return cls(original, table)

    def __init__(self, original: Original, table: Columns) -> None:
        self.original, self.table = original, table
        self.target = settings.text(self.class_key, original.keys.get(self.class_key, list(table)[-1]))
        self.unlabelled = self._unlabelled()
        plain = [name for name in table if name != self.target and name not in self.unlabelled]
        prefixes = {name: columns.numbering(table[name]) for name in plain}
        self.counters = {name: prefix for name, prefix in prefixes.items() if prefix is not None}
        self.row_names = [
            name for name in plain if name not in self.counters and columns.names_rows(table[name])
        ]
        self.in_place = bool(self.unlabelled or self.row_names or original.keeps_order)
        count = len(table[self.target])
        self._choose_sizes(count, original.size)
        self._note_counts(count)

    def _unlabelled(self) -> Sequence[str]:
        """The columns that hold something other than labels. `_unlabelled_column` draws them."""
        return ()

    def _unlabelled_column(self, name: str, random: SeededRandom) -> list[str]:
        return columns.measurements(self.table[name], random)

    def _classes(self, features: Columns, size: int, random: SeededRandom) -> list[str]:
        return columns.new_classes(features, self.target, size, random)

    def _gist(self, table: Columns) -> Hashable:
        return None

    def _choose_sizes(self, count: int, wanted: range | None) -> None:
        is_large = count > ROWS_SHOWN
        if wanted and (self.in_place or is_large) and wanted[-1] > count:
            raise InputError(f"rows is past the {count} rows of this data, which cannot grow. Lower it.")
        self.keeps_size = count in self.original.mentioned
        self.grows = not (self.keeps_size or wanted or self.in_place or is_large)
        if wanted:
            self.size = wanted
        elif is_large:
            self.size = range(SAMPLE_ROWS, SAMPLE_ROWS + 1)
        else:
            more = min(4, count // 2, ROWS_SHOWN - count) if self.grows else 0
            self.size = range(count, count + more + 1)
        self.is_sample = is_large or (self.in_place and self.size[0] < count)

    def _note_counts(self, count: int) -> None:
        classes = self.table[self.target]
        labelled = [cells for name, cells in self.table.items() if name not in self.unlabelled]
        tallies = [Counter(c) for cells in labelled for c in (cells, zip(cells, classes, strict=True))]
        self.moving = {Fraction(n) for tally in tallies for n in (*tally.values(), count)}
        steady = [len(self.table), len(self.table) - 1, *(len(set(cells)) for cells in labelled)]
        if list(self.size) == [count] and not self.grows:
            steady += [count, *(Counter(classes).values() if self.in_place else ())]
        self.steady = set(map(Fraction, steady))

    def draw(self, keys: Keys, random: SeededRandom, spare: int) -> Drawn:
        size = random.choice(self.size)
        if self.is_sample:
            return _with_rows(keys, columns.sampled(self.table, self.target, size, random))
        size = min(ROWS_SHOWN, size + random.between(0, spare if self.grows else 0))
        table = self._table(size, random, spare)
        drawn = _with_rows(keys, table, self.original.keeps_order, (*self.counters, *self.row_names))
        return drawn._replace(gist=self._gist(table))

    def _table(self, size: int, random: SeededRandom, spare: int) -> Columns:
        features = {name: cells for name, cells in self.table.items() if name not in self.counters}
        classes = self.table[self.target] if self.in_place else self._classes(features, size, random)
        return {
            name: classes if name == self.target else self._column(name, classes, random)
            for name in self.table
        }

    def _column(self, name: str, classes: Sequence[str], random: SeededRandom) -> list[str]:
        if name in self.counters:
            return columns.numbered(self.counters[name], len(classes))
        if name in self.row_names:
            return list(self.table[name])
        if name in self.unlabelled:
            return self._unlabelled_column(name, random)
        return columns.redrawn(self.table[name], self.table[self.target], classes, columns.labels(random))
