"""The keys of [table]."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.files.tables.crosstab import read_crosstab
from exactprob.files.tables.data import Column, Data
from exactprob.files.tables.python_data import as_crosstab
from exactprob.files.tables.reading import read_data
from exactprob.files.text import FilePath
from exactprob.topics.shared.model import Events, Model, Symbols
from exactprob.topics.shared.topic import rows_block
from exactprob.topics.tables.topic import Rows


class Table(Model):
    """Rows of data, optionally weighted, or a cross table."""

    def __init__(
        self,
        *,
        data: object = None,
        file: FilePath | None = None,
        encoding: str | None = None,
        crosstab: object = None,
        weight: str | None = None,
        ignore: Sequence[str] = (),
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if crosstab is None:
            topic = _from_rows(
                read_data(data, file, encoding=encoding).without(settings.texts("ignore", ignore)), weight
            )
        elif any(key is not None for key in (data, file, weight)) or ignore:
            raise InputError(
                "a crosstab stands alone. Remove data, file, weight and ignore, or the crosstab."
            )
        else:
            topic = _from_crosstab(as_crosstab(crosstab, "X/Y"))
        super().__init__(topic, symbols, events)


def _from_rows(rows: Data, weight: object) -> Rows:
    shown, weights, in_fractions = rows_block(rows), None, False
    if weight is not None:
        name = settings.text("weight", weight)
        weights, in_fractions = rows.weights(name), any("/" in text for text in rows.column(name).labels)
        rows = rows.without([name])
    if not rows.columns:
        raise InputError("no column is left to ask about. Add one, or ignore fewer.")
    table = Rows(rows, weights, shown, in_fractions)
    table.counted = None if weight is None else str(weight)
    return table


def _from_crosstab(pasted: str) -> Rows:
    table = read_crosstab(pasted, "crosstab")
    cells = [(row, column) for row in table.rows for column in table.columns]
    names = (table.row_name, table.column_name)
    columns = {name: Column.of(name, (cell[axis] for cell in cells)) for axis, name in enumerate(names)}
    in_fractions = "/" in pasted.strip().partition("\n")[2]
    return Rows(
        Data(columns, "crosstab", range(len(cells))),
        [table.counts[cell] for cell in cells],
        None,
        in_fractions,
    )
