"""A problem's data drawn anew, in whichever form its section holds it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.course.variants import counts, rows
from exactprob.course.variants.chance import Chance
from exactprob.files.crosstab import read_crosstab
from exactprob.files.tables import read_data
from exactprob.topics.shared.topic import ROWS_SHOWN

SAMPLE_ROWS = 15
_SECTIONS = ("table", "naive_bayes", "svm", "evaluation")
_ROW_SOURCES = ("data", "file", "ignore")
_TABLE_SOURCES = ("crosstab", "confusion", "counts")
DATA_KEYS = (*_ROW_SOURCES, *_TABLE_SOURCES)
Keys = dict[str, Any]


class Drawn(NamedTuple):
    """A section's new keys. `identity` is the same for the same data in any order of rows.

    Draws with the same `gist` are likely to have the same answers. It only says which draws to try first.
    """

    keys: Keys
    identity: str
    gist: Hashable = None


class Resampler(ABC):
    """`moving` holds the counts that differ between variants, and `steady` those that describe the layout."""

    section: str
    moving: set[Fraction]
    steady: set[Fraction]
    keeps_size: bool  # because the prose states it
    is_sample = False

    @abstractmethod
    def draw(self, keys: Keys, chance: Chance, spare: int) -> Drawn:
        """Where the size is free, the data may grow by up to `spare` rows."""

    def _growth(self, spare: int, chance: Chance) -> int:
        return 0 if self.keeps_size else chance.between(0, spare)


def resampler(
    keys: Keys, folder: Path, size: range | None, mentioned: set[Fraction], asked: Collection[tuple[str, str]]
) -> Resampler | None:
    """None for a problem without data. `mentioned` holds the numbers in its prose, and `asked` the columns
    and values that its questions name."""
    section = next((name for name in _SECTIONS if name in keys), "")
    own = keys.get(section, {})
    if pasted := next((key for key in _TABLE_SOURCES if own.get(key)), None):
        return _CrossTables(section, pasted, own[pasted], mentioned)
    if "data" not in own and "file" not in own:
        return None
    file = folder / own["file"] if "file" in own else None
    data = read_data(own.get("data"), file, verbatim=settings.texts("words", own.get("words")))
    data = data.without(settings.texts("ignore", own.get("ignore")))
    columns = {name: [cell or rows.MISSING for cell in column.cells] for name, column in data.columns.items()}
    if "weight" in own:
        weight = settings.text("weight", own["weight"])
        return _Weights(section, columns, weight, data.weights(weight), mentioned)
    has_folds = section != "evaluation" and "folds" in keys.get("evaluation", {})
    return _Rows(section, own, columns, size, has_folds, asked, keeps_size=len(data) in mentioned)


def pasted_text(lines: Iterable[Sequence[str]]) -> str:
    """Cells as a table to paste: aligned where spaces can part them, else as CSV."""
    table = [list(line) for line in lines]
    if len(table[0]) > 1 and not re.search(r'[\s|;,"&#\\]', "".join(map("".join, table))):
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "".join("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in table)

    def quoted(cell: str) -> str:
        return (
            '"' + cell.replace('"', '""') + '"'
            if re.search(r"[^\w .+/%?-]", cell) or len(table[0]) == 1
            else cell
        )

    return "".join(",".join(map(quoted, line)) + "\n" for line in table)


def _with_rows(keys: Keys, columns: rows.Columns, ordered: bool = False, ids: Sequence[str] = ()) -> Drawn:
    lines = list(zip(*columns.values(), strict=True))
    content = list(zip(*(cells for name, cells in columns.items() if name not in ids), strict=True))
    kept = {key: value for key, value in keys.items() if key not in _ROW_SOURCES}
    identity = pasted_text(content if ordered else sorted(content))
    return Drawn({**kept, "data": pasted_text([list(columns), *lines])}, identity)


class _CrossTables(Resampler):
    def __init__(self, section: str, key: str, pasted: object, mentioned: set[Fraction]) -> None:
        self.section, self.key = section, key
        self.tables = [read_crosstab(text, key) for text in settings.texts(key, pasted)]
        self.cells = [
            [[t.counts[row, column] for column in t.columns] for row in t.rows] for t in self.tables
        ]
        lines = [line for table in self.cells for line in (*table, *zip(*table, strict=True))]
        self.moving = {number for line in lines for number in (*line, sum(line, Fraction(0)))}
        sizes = (len(self.tables), *(len(part) for t in self.tables for part in (t.rows, t.columns)))
        self.steady = set(map(Fraction, sizes))
        total = sum(self.tables[0].counts.values(), Fraction(0))
        moves = key != "counts" and total != 1 and counts.is_independent(self.cells[0])
        (self.moving if moves else self.steady).add(total)
        self.keeps_size = total in mentioned
        self.sizes = counts.column_totals(self.cells[0])
        self.keeps_classes = key == "counts" and not mentioned.isdisjoint(self.sizes)
        self.steady.update(self.sizes if self.keeps_classes else ())

    def draw(self, keys: Keys, chance: Chance, spare: int) -> Drawn:
        if self.key == "counts":
            first = self.tables[0]
            sizes = (
                self.sizes
                if self.keeps_classes
                else counts.varied(self.sizes, chance, self._growth(spare, chance))
            )
            classes = dict(zip(first.columns, sizes, strict=True))
            drawn = [
                counts.with_column_totals(cells, [classes[name] for name in table.columns], chance)
                for table, cells in zip(self.tables, self.cells, strict=True)
            ]
        else:
            drawn = [counts.varied_table(self.cells[0], chance, self._growth(spare, chance))]
        texts = [
            pasted_text(
                [
                    [f"{table.row_name}/{table.column_name}", *table.columns],
                    *(
                        [row, *map(counts.count_text, line)]
                        for row, line in zip(table.rows, cells, strict=True)
                    ),
                ]
            )
            for table, cells in zip(self.tables, drawn, strict=True)
        ]
        return Drawn({**keys, self.key: texts if self.key == "counts" else texts[0]}, "".join(texts))


class _Weights(Resampler):
    def __init__(
        self,
        section: str,
        columns: rows.Columns,
        name: str,
        weights: list[Fraction],
        mentioned: set[Fraction],
    ) -> None:
        self.section, self.columns, self.name, self.weights = section, columns, name, weights
        self.keeps_size = sum(weights) in mentioned
        others = [cells for column, cells in columns.items() if column != name]
        margins = [group for cells in others for group in rows.by_class(cells).values()]
        self.moving = {*weights, *(sum((weights[row] for row in group), Fraction(0)) for group in margins)}
        self.steady = {sum(weights, Fraction(0)), *(Fraction(len(set(cells))) for cells in others)}

    def draw(self, keys: Keys, chance: Chance, spare: int) -> Drawn:
        weights = list(
            map(counts.count_text, counts.varied(self.weights, chance, self._growth(spare, chance)))
        )
        return _with_rows(keys, {**self.columns, self.name: weights})


class _Rows(Resampler):
    """Rows of labels are drawn afresh. With numbers, documents, names or folds, a row keeps its place and class."""

    def __init__(
        self,
        section: str,
        keys: Mapping[str, Any],
        columns: rows.Columns,
        size: range | None,
        has_folds: bool,
        asked: Collection[tuple[str, str]],
        keeps_size: bool,
    ) -> None:
        self.section, self.columns, self.has_folds = section, columns, has_folds
        self.target = settings.text("target", keys.get("target", keys.get("actual", list(columns)[-1])))
        self.measured = settings.texts("gaussian", keys.get("gaussian", keys.get("scores")))
        self.words = settings.texts("words", keys.get("words"))
        plain = [
            name
            for name in columns
            if name not in (self.target, *self.measured, *self.words) and section != "svm"
        ]
        self.counters = {name: p for name in plain if (p := rows.numbering(columns[name])) is not None}
        self.row_names = [
            name for name in plain if name not in self.counters and rows.names_rows(columns[name])
        ]
        self.in_place = bool(self.measured or self.words or self.row_names or has_folds or section == "svm")
        # Naive Bayes sees only how often each class has each value.
        self.asked = asked if section == "naive_bayes" and not self.in_place else ()
        count = len(columns[self.target])
        self.is_sample = count > ROWS_SHOWN
        if size and (self.in_place or self.is_sample) and size[-1] > count:
            raise InputError(f"rows is past the {count} rows of this data, which cannot grow. Lower it.")
        self.keeps_size = keeps_size
        self.grows = not (keeps_size or size or self.in_place or self.is_sample)
        more = min(4, count // 2, ROWS_SHOWN - count) if self.grows else 0
        self.size = size or (
            range(SAMPLE_ROWS, SAMPLE_ROWS + 1) if self.is_sample else range(count, count + more + 1)
        )
        self.is_sample = self.is_sample or (self.in_place and self.size[0] < count)
        self._note_counts(count)

    def _note_counts(self, count: int) -> None:
        classes = self.columns[self.target]
        labelled = [
            cells for name, cells in self.columns.items() if name not in (*self.measured, *self.words)
        ]
        tallies = [Counter(c) for cells in labelled for c in (cells, zip(cells, classes, strict=True))]
        self.moving = {Fraction(n) for tally in tallies for n in (*tally.values(), count)}
        steady = [len(self.columns), len(self.columns) - 1, *(len(set(cells)) for cells in labelled)]
        if list(self.size) == [count] and not self.grows:
            steady += [count, *(Counter(classes).values() if self.in_place else ())]
        self.steady = set(map(Fraction, steady))

    def draw(self, keys: Keys, chance: Chance, spare: int) -> Drawn:
        size, old = chance.choice(self.size), self.columns[self.target]
        if self.is_sample:
            return _with_rows(keys, rows.sampled(self.columns, self.target, size, chance))
        size = min(ROWS_SHOWN, size + chance.between(0, spare * self.grows))
        features = {name: cells for name, cells in self.columns.items() if name not in self.counters}
        draw_classes = rows.uneven_classes if self.section == "naive_bayes" else rows.new_classes
        new = old if self.in_place else draw_classes(features, self.target, size, chance)
        columns = {
            name: new if name == self.target else self._column(name, new, chance) for name in self.columns
        }
        drawn = _with_rows(keys, columns, self.has_folds, (*self.counters, *self.row_names))
        return drawn._replace(gist=self._asked_counts(columns)) if self.asked else drawn

    def _asked_counts(self, columns: rows.Columns) -> Hashable:
        classes = columns[self.target]
        pairs = (
            (name, cell, label)
            for name, cells in columns.items()
            for cell, label in zip(cells, classes, strict=True)
            if name == self.target or (name, cell) in self.asked
        )
        return frozenset(Counter(pairs).items())

    def _column(self, name: str, classes: Sequence[str], chance: Chance) -> list[str]:
        cells = self.columns[name]
        if name in self.counters:
            return rows.numbered(self.counters[name], len(classes))
        if name in self.row_names:
            return list(cells)
        if self.section == "svm":
            return rows.coordinates(cells, chance)
        if name in self.measured:
            return rows.measurements(cells, chance, are_scores=self.section == "evaluation")
        redraw = rows.documents(chance) if name in self.words else rows.labels(chance)
        return rows.redrawn(cells, self.columns[self.target], classes, redraw)
