"""The `data` and `file` keys: rows from pasted text, a file, or Python objects."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from os.path import getsize, isfile
from pathlib import Path
from typing import Any

from exactprob.core.errors import InputError, quoted
from exactprob.core.exact.numbers import as_text
from exactprob.files import limits
from exactprob.files.notices import warn
from exactprob.files.tables.cells import Cells, read_table, split_cells
from exactprob.files.tables.data import Column, Data
from exactprob.files.tables.margins import rows_of_totals
from exactprob.files.tables.oddities import warn_of_oddities
from exactprob.files.tables.python_data import by_column
from exactprob.files.tables.spelling import Origin, unified
from exactprob.files.text import FilePath, plain_text

LARGE_BYTES = 250_000  # from here on, loading numpy pays
_INDEX_NAMES = ("", "Unnamed: 0")  # the row index that R and pandas write


def read_data(
    data: object = None,
    file: FilePath | None = None,
    verbatim: Collection[str] = (),
    encoding: str | None = None,
) -> Data:
    """Read rows from `data` or from `file`.

    `data` is pasted text, a list of dicts, a dict of columns or a data frame.

    `verbatim` names columns of free text, whose spelling is left alone.
    """
    if (data is None) == (file is None):
        raise InputError("the rows come from either data or file. Give exactly one of the two.")
    if file is not None:
        if not isinstance(file, str | PathLike):
            raise InputError('file must be a path. Write it like file = "films.csv".')
        large = _from_large_file(Path(file), verbatim) if encoding is None else None
        table = large or _from_file(Path(file), verbatim, encoding)
    elif isinstance(data, str):
        table = _from_arff(data, "data") or _from_cells(split_cells(data, "data"), verbatim)
    else:
        table = _from_python(data, verbatim)
    return _with_rows(table)


def _with_rows(table: Data) -> Data:
    if not len(table):
        raise InputError("the table has a header but no rows. Add at least one.", table.source)
    return table


def _from_file(path: Path, verbatim: Collection[str], encoding: str | None) -> Data:
    table = read_table(path, encoding=encoding)
    if isinstance(table, Cells):
        return _from_cells(table, verbatim, "values")
    if arff := _from_arff(table, path.name):
        return arff
    cells = split_cells(table, path.name, pasted=False)
    return _from_cells(cells, verbatim, _origin(cells.separator))


def _from_arff(text: str, source: str) -> Data | None:
    if "@" not in text or not re.match(r"(?:\s|%[^\n]*+)*+@relation\b", text, re.IGNORECASE):
        return None
    from exactprob.files.tables.arff import read_arff

    return _with_rows(read_arff(text, source))


def _origin(separator: str | None) -> Origin:
    return "semicolons" if separator == ";" else "text"


def _from_large_file(path: Path, verbatim: Collection[str]) -> Data | None:
    if not isfile(path) or not LARGE_BYTES <= getsize(path) <= limits.PLAIN_BYTES or path.suffix == ".arff":
        return None
    from exactprob.files.tables.bulk import read_plain

    if (plain := read_plain(path)) is None:
        return None
    columns, separator, size = plain
    return _checked(
        unified(_without_index(columns), verbatim, path.name, _origin(separator)),
        path.name,
        range(2, size + 2),
    )


def _from_cells(cells: Cells, verbatim: Collection[str], origin: Origin = "text") -> Data:
    cells = _without_footnotes(_without_repeated_header(cells))
    table = _as_data(cells, verbatim, origin)
    if totals := rows_of_totals(table, [row[0] for row in cells.rows], cells.header[0]):
        table = _as_data(
            _keeping(cells, [row for row in range(len(table)) if row not in totals]), verbatim, origin
        )
    warn_of_oddities(table, verbatim)
    return table


def _as_data(cells: Cells, verbatim: Collection[str], origin: Origin) -> Data:
    columns = [Column.of(name, [row[index] for row in cells.rows]) for index, name in enumerate(cells.header)]
    return _checked(
        unified(_without_index(columns), verbatim, cells.source, origin), cells.source, cells.lines
    )


def _keeping(cells: Cells, kept: Sequence[int]) -> Cells:
    return replace(cells, rows=[cells.rows[i] for i in kept], lines=[cells.lines[i] for i in kept])


def _without_index(columns: list[Column]) -> list[Column]:
    return columns[1:] if len(columns) > 1 and columns[0].name in _INDEX_NAMES else columns


def _without_repeated_header(cells: Cells) -> Cells:
    """Drop rows that repeat the header, as in joined files and tables that ran over a page."""
    if len(cells.header) < 2 or cells.header not in cells.rows:
        return cells
    kept = [index for index, row in enumerate(cells.rows) if row != cells.header]
    warn(
        f"{cells.source} line {cells.lines[cells.rows.index(cells.header)]} repeats the header and is left out."
    )
    return _keeping(cells, kept)


def _without_footnotes(cells: Cells) -> Cells:
    """Drop lone cells below the table that an empty line sets off from it."""
    end = len(cells.rows)
    while len(cells.header) > 1 and end > 1 and not any(cells.rows[end - 1][1:]):
        end -= 1
        if cells.lines[end] > cells.lines[end - 1] + 1 and any(cells.rows[end - 1][1:]):
            warn(f"{cells.source} line {cells.lines[end]}: taken as a note below the table, and left out.")
            return replace(cells, rows=cells.rows[:end], lines=cells.lines[:end])
    return cells


def _from_python(data: Any, verbatim: Collection[str]) -> Data:
    data = by_column(data)
    if not isinstance(data, Mapping) or any(
        isinstance(c, str) or not isinstance(c, Iterable) for c in data.values()
    ):
        raise InputError(
            "data must be pasted text, a list of dicts, a dict of columns, a data frame or an array."
        )
    columns = [_python_column(name, cells) for name, cells in data.items()]
    lengths = {len(column.codes) for column in columns}
    if len(lengths) > 1:
        raise InputError(
            f"the columns have {min(lengths)} to {max(lengths)} values. Give all the same number.", "data"
        )
    return _checked(
        unified(columns, verbatim, "data", "values"), "data", range(1, max(lengths, default=0) + 1)
    )


def _python_column(name: object, cells: Iterable[object]) -> Column:
    """Turn Python values into a column of labels.

    pandas turns whole numbers into floats when one is missing, which must not turn the label 1 into 1.0.
    """
    values = list(cells)
    column = Column.of(cell_text(name), map(cell_text, values))
    if (
        column.missing
        and all(isinstance(value, float) for value in values)
        and all(label.endswith(".0") for label in column.labels)
    ):
        synonyms = {label: label.removesuffix(".0") for label in column.labels}
        return replace(column.relabelled(list(synonyms.values())), synonyms=synonyms)
    return column


def cell_text(value: object) -> str:
    """A Python value as a label. None, NaN and pandas' NA are missing."""
    if isinstance(value, str):
        return plain_text(value).strip()
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else as_text(value)


def _checked(columns: Sequence[Column], source: str, lines: Sequence[int]) -> Data:
    by_name: dict[str, Column] = {}
    for position, column in enumerate(columns, 1):
        if not column.name:
            raise InputError(f"column {position} has no name. Name it in the header.", source)
        if by_name.setdefault(column.name, column) is not column:
            raise InputError(f"two columns are called {quoted(column.name)}. Rename one.", source)
    return Data(by_name, source, lines)
