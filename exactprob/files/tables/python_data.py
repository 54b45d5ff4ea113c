"""Data frames, arrays and lists, in the shapes that our readers take. Neither pandas nor numpy is imported."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import as_text


def is_list(thing: object) -> bool:
    """Whether this is a list, tuple, range, array or series, as opposed to one value or a table of keys."""
    return (
        isinstance(thing, Iterable) and not isinstance(thing, str | bytes | Mapping) and not _is_frame(thing)
    )


def _is_frame(thing: object) -> bool:
    return hasattr(thing, "columns") and not isinstance(thing, Mapping)


def by_column(data: Any, names: Sequence[str] | None = None) -> Any:
    """The data as a dict of columns. Anything that is no table is left as it is.

    Rows that have no names of their own take the `names`. Without these, a list of lists starts with its
    header, and the columns of an array are x1, x2, ….
    """
    if isinstance(data, Mapping):
        return {name: _cells(column) for name, column in data.items()}
    if _is_frame(data):
        if len(set(data.columns)) < len(data.columns):
            raise InputError("two columns have the same name. Rename one.", "data")
        return {name: _cells(data[name]) for name in data.columns}
    if fields := getattr(getattr(data, "dtype", None), "names", None):
        return {name: data[name] for name in fields}
    if not is_list(data):
        return data
    rows = list(data)
    if all(isinstance(row, Mapping) for row in rows):
        keys = dict.fromkeys(name for row in rows for name in row)
        return {name: [row.get(name) for row in rows] for name in keys}
    if not all(map(is_list, rows)):
        return rows
    if names is None and not hasattr(data, "dtype") and all(isinstance(cell, str) for cell in rows[0]):
        names, rows = list(rows[0]), rows[1:]
    return _columns([list(row) for row in rows], names)


def _cells(column: Any) -> Any:
    """A column's values: those of to_dict() without its index, and a float32 as that type prints."""
    if isinstance(column, Mapping):
        return list(column.values())
    return column.to_numpy() if str(getattr(column, "dtype", "")) in ("float32", "float16") else column


def _columns(rows: list[list[Any]], names: Sequence[str] | None) -> dict[str, list[Any]]:
    names = names or _numbered(len(rows[0]))
    if len(set(names)) < len(names):
        raise InputError(
            "the first row is the header, and names a column twice. Start with a header.", "data"
        )
    if odd := [len(row) for row in rows if len(row) != len(names)]:
        raise InputError(
            f"a row has {odd[0]} values, but there are {len(names)} columns. Correct it.", "data"
        )
    return {name: [row[place] for row in rows] for place, name in enumerate(names)}


def _numbered(count: int) -> list[str]:
    return [f"x{number}" for number in range(1, count + 1)]


def with_target(data: Any, target: Any) -> tuple[Any, Any]:
    """Where the classes come as a list of their own: the data with that column, and the column's name."""
    if not is_list(target) or data is None or isinstance(data, str):
        return data, target
    rows = list(data) if is_list(data) and not hasattr(data, "dtype") else []
    columns = by_column(data, _numbered(len(rows[0])) if rows and is_list(rows[0]) else None)
    name = as_text(getattr(target, "name", None) or "y")
    if not isinstance(columns, Mapping) or name in columns:
        raise InputError(
            f"beside a list of classes, data must be a table without a column {name}. Correct it."
        )
    return {**columns, name: target}, name


def as_crosstab(table: Any, corner: str) -> Any:
    """A data frame or a matrix as a pasted cross table. `corner` names the variables where it does not."""
    if _is_frame(table):
        if table.index.nlevels > 1 or table.columns.nlevels > 1:
            raise InputError(
                "a cross table has one variable down and one across. Give the rows as data instead."
            )
        down, across = (list(map(as_text, labels)) for labels in (table.index, table.columns))
        if down[-1:] == across[-1:] == ["All"]:  # the margins of pandas.crosstab
            down[-1] = across[-1] = "Total"
        names = table.index.name, table.columns.name
        is_named = all(names) and names != ("row_0", "col_0")
        corner, rows = "/".join(map(as_text, names)) if is_named else corner, list(table.to_numpy())
    elif is_list(table) and (rows := list(table)) and all(map(is_list, rows)):
        down, across = ([str(place) for place in range(count)] for count in (len(rows), len(rows[0])))
    else:
        return table
    text = io.StringIO()
    lines = [[corner, *across], *([label, *map(as_text, row)] for label, row in zip(down, rows, strict=True))]
    csv.writer(text, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(lines)
    return text.getvalue()
