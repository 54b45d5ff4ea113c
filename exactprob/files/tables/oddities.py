"""Warnings about a table that was read, but perhaps not as it was meant."""

from __future__ import annotations

from collections.abc import Collection

from exactprob.core.errors import quoted
from exactprob.core.exact.numbers import as_number
from exactprob.files.notices import warn
from exactprob.files.tables.data import Column, Data

_DITTO_MARKS = {'"', "''", "〃", "”", "“", "„", "″", '-"-'}
_FEWEST_ROWS = 4


def warn_of_oddities(table: Data, verbatim: Collection[str]) -> None:
    columns = [column for column in table.columns.values() if column.name not in verbatim]
    for column in columns:
        if mark := next((label for label in column.labels if label in _DITTO_MARKS), None):
            place = table.place(column.cells.index(mark), column.name)
            warn(f"{place}: {mark} counts as a value of its own. If it is a ditto mark, write the value out.")
    if len(columns) > 1 and len(table) >= _FEWEST_ROWS and _has_second_header(columns):
        names = ", ".join(quoted(name) for name in table.columns)
        warn(
            f"{table.source} line {table.lines[0]} looks like the header, but the columns are named {names}. "
            "If the line above it is a title, delete that."
        )


def _has_second_header(columns: list[Column]) -> bool:
    """Whether the first row holds words that occur nowhere else, above numbers or values that all recur."""
    if not all(map(_starts_with_name, columns)):
        return False
    return any(map(_is_numbers_below, columns)) or all(2 * len(c.labels) <= len(c.codes) for c in columns)


def _starts_with_name(column: Column) -> bool:
    first = column.cells[0]
    return first is not None and as_number(first) is None and column.cells.count(first) == 1


def _is_numbers_below(column: Column) -> bool:
    below = [label for label in column.labels if label != column.cells[0]]
    return bool(below) and all(as_number(label) is not None for label in below)
