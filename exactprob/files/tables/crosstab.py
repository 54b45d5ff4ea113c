"""Cross tables with ROWS/COLUMNS in the corner. Pasted margins are checked, not counted."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.rounding import readable_text
from exactprob.core.settings import text
from exactprob.files.tables.cells import Cells, split_cells
from exactprob.files.tables.data import Column, cell_number
from exactprob.files.tables.header import is_margin
from exactprob.files.tables.spelling import unified


@dataclass(frozen=True)
class CrossTable:
    row_name: str
    column_name: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    counts: dict[tuple[str, str], Fraction]


def read_crosstab(pasted: object, source: str) -> CrossTable:
    cells = split_cells(text(source, pasted), source)
    corner, *columns = cells.header
    names = [name.strip() for name in re.split(r"[/\\]", corner)]
    if len(names) != 2 or not all(names) or names[0] == names[1]:
        raise InputError(
            f"the corner is {quoted(corner)}. Name both variables there, as in ROWS/COLUMNS.", source
        )
    rows = [row[0] for row in cells.rows]
    for labels in (rows, columns):
        if not _counted(labels) or not all(labels) or len(set(labels)) < len(labels):
            raise InputError("each row and column needs a label of its own. Add or rename one.", source)
    stated = _numbers(cells)
    inner_rows, inner_columns = _counted(rows), _counted(columns)
    inner = {(row, column): stated[row, column] for row in inner_rows for column in inner_columns}
    table = CrossTable(names[0], names[1], tuple(inner_rows), tuple(inner_columns), inner)
    for (row, column), number in stated.items():
        if (row, column) not in inner:
            with located(f"{source} line {cells.lines[rows.index(row)]}, column {column}"):
                _check_margin(table, row, column, number)
    return table


def _numbers(cells: Cells) -> dict[tuple[str, str], Fraction]:
    """The number in each cell, by its row and column. Only the grand total may be left empty."""
    # All cells are read as one column, so that one 0,25 settles what the comma means in all of them.
    (typed,) = unified([Column.of("", (cell for row in cells.rows for cell in row[1:]))], (), cells.source)
    texts = iter(typed.cells)
    found = {}
    for line, (row, *_) in zip(cells.lines, cells.rows, strict=True):
        for column in cells.header[1:]:
            with located(f"{cells.source} line {line}, column {column}"):
                if (cell := next(texts)) is not None:
                    found[row, column] = _count(cell)
                elif not (is_margin(row) and is_margin(column)):
                    raise InputError("the cell is empty. Write its count, or 0.")
    return found


def _count(cell: str) -> Fraction:
    if (count := cell_number(cell)) < 0:
        raise InputError(f"{cell} is negative. Write 0 or more.")
    return count


def _check_margin(table: CrossTable, row: str, column: str, stated: Fraction) -> None:
    down = [row] if row in table.rows else table.rows
    across = [column] if column in table.columns else table.columns
    actual = sum((table.counts[r, c] for r in down for c in across), Fraction(0))
    if stated != actual:
        raise InputError(
            f"the margin is {readable_text(stated)}, but its cells add up to {readable_text(actual)}. "
            "Correct one of them."
        )


def _counted(labels: list[str]) -> list[str]:
    return [label for label in labels if not is_margin(label)]
