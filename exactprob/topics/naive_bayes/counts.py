"""Counting, apart from smoothing: how often each class, and each value within it, was seen."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.errors import InputError
from exactprob.files.crosstab import read_crosstab
from exactprob.files.data import Data


@dataclass(frozen=True)
class Frequencies:
    """One feature's table. A row that lacks the feature is in none of its cells."""

    values: tuple[str, ...]
    cells: dict[tuple[str, str], Fraction]

    def count(self, value: str, label: str) -> Fraction:
        return self.cells.get((value, label), Fraction(0))

    def total(self, label: str) -> Fraction:
        return sum((self.count(value, label) for value in self.values), Fraction(0))


@dataclass(frozen=True)
class Counts:
    classes: dict[str, Fraction]
    features: dict[str, Frequencies]


def count_rows(rows: Data, target: str) -> Counts:
    labels = rows.column(target).cells
    seen = Counter(labels)
    features = {}
    for column in rows.without([target]).columns.values():
        pairs = Counter(zip(column.cells, labels, strict=True))
        cells = {(value, label): Fraction(n) for (value, label), n in pairs.items() if value and label}
        features[column.name] = Frequencies(column.labels, cells)
    return Counts({label: Fraction(seen[label]) for label in rows.column(target).labels}, features)


def count_tables(pasted: tuple[str, ...], target: str) -> Counts:
    classes: dict[str, Fraction] = {}
    features = {}
    for number, text in enumerate(pasted, 1):
        source = f"counts table {number}"
        table = read_crosstab(text, source)
        if table.column_name != target or table.row_name in features:
            raise InputError(
                f"each table needs a feature of its own, with the corner FEATURE/{target}.", source
            )
        features[table.row_name] = frequencies = Frequencies(table.rows, table.counts)
        totals = {label: frequencies.total(label) for label in table.columns}
        if classes and totals != classes:
            raise InputError(
                "its class totals differ from those of the first table. Correct one of them.", source
            )
        classes = classes or totals
    return Counts(classes, features)
