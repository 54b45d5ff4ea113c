"""What the presets for Weka and R do to the rows, beyond setting keys."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction

from exactprob.core.exact.numbers import as_number
from exactprob.files.tables.data import Data

_GAP_OF_ONE_VALUE = Fraction(1, 100)


def weka_floors(rows: Data, features: Iterable[str]) -> dict[str, Fraction]:
    """The least variances: Weka keeps an sd above a sixth of the mean gap between the distinct values."""
    floors = {}
    for name in features:
        values = {value for value in rows.numbers(name) if value is not None}
        gap = (max(values) - min(values)) / (len(values) - 1) if len(values) > 1 else _GAP_OF_ONE_VALUE
        floors[name] = (gap / 6) ** 2
    return floors


def as_r_reads(rows: Data, verbatim: Collection[str]) -> Data:
    """The rows with NA as a missing value, and with each column of numbers marked as numeric."""
    columns = dict(rows.columns)
    for name, column in columns.items():
        if name in verbatim:
            continue
        if column.has_labels and "NA" in column.labels:
            column = column.relabelled(["" if label == "NA" else label for label in column.labels])
        is_numeric = not column.has_labels or all(as_number(label) is not None for label in column.labels)
        columns[name] = replace(column, kind="numeric") if is_numeric and column.has_labels else column
    return replace(rows, columns=columns)
