"""The `data` and `file` keys: rows from pasted text, a file, or Python objects."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from exactprob.core.errors import InputError, quoted
from exactprob.core.numbers import as_text
from exactprob.files.arff import is_arff, read_arff
from exactprob.files.cells import Cells, FilePath, read_text, split_cells
from exactprob.files.data import Column, Data


def read_data(data: object = None, file: FilePath | None = None, verbatim: Sequence[str] = ()) -> Data:
    """`data` is pasted text, a list of dicts, a dict of columns or a data frame."""
    if (data is None) == (file is None):
        raise InputError("the rows come from either data or file. Give exactly one of the two.")
    if file is not None:
        if not isinstance(file, str | PathLike):
            raise InputError('file must be a path. Write it like file = "films.csv".')
        table = _from_text(read_text(file), Path(file).name)
    else:
        table = _from_text(data, "data") if isinstance(data, str) else _from_python(data)
    if not len(table):
        raise InputError("the table has a header but no rows. Add at least one.", table.source)
    return table


def _from_text(text: str, source: str) -> Data:
    return read_arff(text, source) if is_arff(text) else _from_cells(split_cells(text, source))


def _from_cells(cells: Cells) -> Data:
    named = list(enumerate(cells.header))
    if len(named) > 1 and not cells.header[0]:
        del named[0]  # the row index that R and pandas write
    columns = [Column.of(name, (row[index] for row in cells.rows)) for index, name in named]
    return _checked(columns, cells.source, cells.lines)


def _from_python(data: Any) -> Data:
    if hasattr(data, "columns") and not isinstance(data, Mapping):
        data = {name: list(data[name]) for name in data.columns}
    if isinstance(data, Iterable) and not isinstance(data, Mapping):
        rows = list(data)
        if all(isinstance(row, Mapping) for row in rows):
            data = {
                name: [row.get(name) for row in rows] for name in dict.fromkeys(n for r in rows for n in r)
            }
    if not isinstance(data, Mapping) or any(
        isinstance(c, str) or not isinstance(c, Iterable) for c in data.values()
    ):
        raise InputError("data must be pasted text, a list of dicts, a dict of columns or a data frame.")
    columns = [Column.of(cell_text(name), map(cell_text, cells)) for name, cells in data.items()]
    lengths = {len(column.codes) for column in columns}
    if len(lengths) > 1:
        raise InputError(
            f"the columns have {min(lengths)} to {max(lengths)} values. Give all the same number.", "data"
        )
    return _checked(columns, "data", range(1, max(lengths, default=0) + 1))


def cell_text(value: object) -> str:
    """A Python value as a label. None, NaN and pandas' NA are missing."""
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value.strip())
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else as_text(value)


def _checked(columns: Sequence[Column], source: str, lines: Sequence[int]) -> Data:
    by_name: dict[str, Column] = {}
    for position, column in enumerate(columns, 1):
        if not column.name:
            raise InputError(f"column {position} has no name. Name it in the header.", source)
        if by_name.setdefault(column.name, column) is not column:
            raise InputError(f"two columns are called {quoted(column.name)}. Rename one.", source)
    return Data(by_name, source, lines)
