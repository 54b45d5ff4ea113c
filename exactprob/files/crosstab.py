"""Cross tables with ROWS/COLUMNS in the corner. Pasted margins are checked, not counted."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.rounding import readable_text
from exactprob.core.settings import text
from exactprob.files.cells import split_cells
from exactprob.files.data import Column, cell_number
from exactprob.files.header import is_margin
from exactprob.files.spelling import unified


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
    counts = {}
    # All cells are read as one column, so that one 0,25 settles what the comma means in all of them.
    (typed,) = unified([Column.of("", (cell for row in cells.rows for cell in row[1:]))], (), source)
    numbers = iter(typed.cells)
    for line, row in zip(cells.lines, rows, strict=True):
        for column in columns:
            with located(f"{source} line {line}, column {column}"):
                cell = next(numbers)
                if cell is None and not (is_margin(row) and is_margin(column)):
                    raise InputError("the cell is empty. Write its count, or 0.")
                if cell is not None:
                    counts[row, column] = cell_number(cell)
                    if counts[row, column] < 0:
                        raise InputError(f"{cell} is negative. Write 0 or more.")
    inner_rows, inner_columns = _counted(rows), _counted(columns)
    inner = {(row, column): counts[row, column] for row in inner_rows for column in inner_columns}
    for row, column in (cell for cell in counts if cell not in inner):
        down = [row] if row in inner_rows else inner_rows
        across = [column] if column in inner_columns else inner_columns
        stated, actual = counts[row, column], sum((inner[r, c] for r in down for c in across), Fraction(0))
        if stated != actual:
            raise InputError(
                f"the margin is {readable_text(stated)}, but its cells add up to {readable_text(actual)}. "
                "Correct one of them.",
                f"{source} line {cells.lines[rows.index(row)]}, column {column}",
            )
    return CrossTable(names[0], names[1], tuple(inner_rows), tuple(inner_columns), inner)


def _counted(labels: list[str]) -> list[str]:
    return [label for label in labels if not is_margin(label)]
