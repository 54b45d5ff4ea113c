"""Cross tables with ROWS/COLUMNS in the corner. Pasted margins are checked, not counted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.rounding import readable_text
from exactprob.core.settings import text
from exactprob.files.tables.cells import Cells, split_cells
from exactprob.files.tables.data import Column, cell_number
from exactprob.files.tables.margins import Line, Sum, believed, is_margin, sums_among
from exactprob.files.tables.spelling import unified


@dataclass(frozen=True)
class CrossTable:
    row_name: str
    column_name: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    counts: dict[tuple[str, str], Fraction]


@dataclass(frozen=True)
class Entries:
    """A cross table whose cells are left as text, since they may be formulas. Each comes with its place."""

    row_name: str
    column_name: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: dict[tuple[str, str], tuple[str, str]]


def read_crosstab(pasted: object, source: str) -> CrossTable:
    cells = split_cells(text(source, pasted), source)
    names, column_labels = _names(cells), cells.header[1:]
    row_labels, numbers = [row[0] for row in cells.rows], _numbers(cells)
    rows, columns = _data_lines(row_labels, column_labels, numbers, source)
    labels = _labels(cells, rows, columns)
    _check_cells(cells, numbers, rows, columns)
    counts = {(row_labels[r], column_labels[c]): numbers[r][c] or Fraction(0) for r in rows for c in columns}
    return CrossTable(*names, *labels, counts)


def read_entries(pasted: object, source: str) -> Entries:
    """The cells with one spelling for their numbers, and without the lines that are called totals."""
    cells = split_cells(text(source, pasted), source)
    names, typed, width = _names(cells), _typed(cells).cells, len(cells.header) - 1
    rows = [place for place, row in enumerate(cells.rows) if not is_margin(row[0])]
    columns = [place for place, label in enumerate(cells.header[1:]) if not is_margin(label)]
    entries = {
        (cells.rows[r][0], cells.header[c + 1]): (
            typed[r * width + c] or cells.rows[r][c + 1],
            _place(cells, r, c),
        )
        for r in rows
        for c in columns
    }
    return Entries(*names, *_labels(cells, rows, columns), entries)


def _names(cells: Cells) -> tuple[str, str]:
    corner = cells.header[0]
    names = [name.strip() for name in re.split(r"[/\\]", corner)]
    if len(names) != 2 or not all(names) or names[0] == names[1]:
        raise InputError(
            f"the corner is {quoted(corner)}. Name both variables there, as in ROWS/COLUMNS.", cells.source
        )
    return names[0], names[1]


def _labels(
    cells: Cells, rows: Sequence[int], columns: Sequence[int]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    labels = tuple(cells.rows[row][0] for row in rows), tuple(cells.header[column + 1] for column in columns)
    if any(not side or not all(side) or len(set(side)) < len(side) for side in labels):
        raise InputError("each row and column needs a label of its own. Add or rename one.", cells.source)
    return labels


def _place(cells: Cells, row: int, column: int) -> str:
    return f"{cells.source} line {cells.lines[row]}, column {cells.header[column + 1]}"


def _typed(cells: Cells) -> Column:
    # All cells are read as one column, so that one 0,25 settles what the comma means in all of them.
    (typed,) = unified([Column.of("", (cell for row in cells.rows for cell in row[1:]))], (), cells.source)
    return typed


def _numbers(cells: Cells) -> list[Line]:
    typed = _typed(cells)
    with located(cells.source):
        typed.require_plain_counts()
    width = len(cells.header) - 1
    found: list[Fraction | None] = []
    for position, cell in enumerate(typed.cells):
        with located(_place(cells, *divmod(position, width))):
            found.append(None if cell is None else _count(cell))
    return [found[row * width : (row + 1) * width] for row in range(len(cells.rows))]


def _count(cell: str) -> Fraction:
    if (count := cell_number(cell)) < 0:
        raise InputError(f"{cell} is negative. Write 0 or more.")
    return count


def _data_lines(
    row_labels: Sequence[str], column_labels: Sequence[str], numbers: Sequence[Line], source: str
) -> tuple[list[int], list[int]]:
    """The rows and the columns that are no margins, by their labels or by their sums."""
    rows, columns = (
        [place for place, label in enumerate(labels) if not is_margin(label)]
        for labels in (row_labels, column_labels)
    )
    inner = [[numbers[row][column] for column in columns] for row in rows]
    is_whole = sum(number or 0 for line in inner for number in line) == 1
    if is_whole or not rows or not columns or _has_fitting_margin(numbers, rows, columns):
        return rows, columns
    down = _labelled_sums(row_labels, rows, inner)
    across = _labelled_sums(column_labels, columns, list(zip(*inner, strict=True)))
    if not (down or across) or not believed([*down, *across], source, both_ways=bool(down and across)):
        return rows, columns
    return _without(rows, down), _without(columns, across)


def _has_fitting_margin(numbers: Sequence[Line], rows: Sequence[int], columns: Sequence[int]) -> bool:
    """Whether a line that is called a total adds up all others, and so shows that they are data."""
    whole = sum(numbers[row][column] or 0 for row in rows for column in columns)
    below = (sum(line[c] or 0 for c in columns) for row, line in enumerate(numbers) if row not in rows)
    beside = (
        sum(numbers[r][column] or 0 for r in rows)
        for column in range(len(numbers[0]))
        if column not in columns
    )
    return whole in below and whole in beside


def _labelled_sums(
    labels: Sequence[str], places: Sequence[int], lines: Sequence[Line]
) -> list[tuple[str, Sum]]:
    kept = [labels[place] for place in places]
    has_grand_total = len(places) < len(labels)
    found = sums_among(kept, lines)
    is_complete = has_grand_total or (found and found[-1].place == len(lines) - 1)
    return [(kept[each.place], each) for each in found] if is_complete else []


def _without(places: Sequence[int], sums: Sequence[tuple[str, Sum]]) -> list[int]:
    dropped = {found.place for _, found in sums}
    return [place for position, place in enumerate(places) if position not in dropped]


def _check_cells(cells: Cells, numbers: Sequence[Line], rows: Sequence[int], columns: Sequence[int]) -> None:
    """Refuse an empty cell, other than where margins cross, and a wrong line that is called a total."""
    for row, line in enumerate(numbers):
        for column, stated in enumerate(line):
            if stated is None and (row in rows or column in columns):
                raise InputError("the cell is empty. Write its count, or 0.", _place(cells, row, column))
    for row, line in enumerate(numbers):
        for column, stated in enumerate(line):
            down = _added(row, rows, cells.rows[row][0])
            across = _added(column, columns, cells.header[column + 1])
            actual = sum((numbers[r][c] or Fraction(0) for r in down for c in across), Fraction(0))
            if down and across and stated not in (None, actual):
                raise InputError(
                    f"the margin is {readable_text(stated or Fraction(0))}, but its cells add up to "
                    f"{readable_text(actual)}. Correct one of them; or, if it is no total, rename it.",
                    _place(cells, row, column),
                )


def _added(place: int, data: Sequence[int], label: str) -> Sequence[int]:
    """The lines of data that this line stands for. A margin that was found by its sums needs no check."""
    if place in data:
        return [place]
    return data if is_margin(label) else ()
