"""Telling a table's header from the title and remarks above it."""

from __future__ import annotations

import re
from collections.abc import Sequence

Row = tuple[int, list[str]]  # the line it starts on, and its cells
MOST_TITLE_ROWS = 10
_NUMBER = r"[-+−]?[0-9.,]*[0-9]\s*%?"


def reach(cells: Sequence[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((count for count in range(len(cells), 0, -1) if cells[count - 1]), 0)


def header_index(rows: Sequence[Row]) -> int:
    """Which of the rows, none of them empty, is the header: the first with only titles above, else row 0."""
    widest = max((reach(cells) for _, cells in rows[: 2 * MOST_TITLE_ROWS]), default=0)
    for index in range(min(MOST_TITLE_ROWS + 1, len(rows) - 1)):
        if reach(rows[index][1]) == widest:
            return index if has_only_titles_above(rows, index) else 0
        if sum(map(bool, rows[index][1])) > 1 and index and has_only_titles_above(rows, index):
            return index
    return 0


def has_only_titles_above(rows: Sequence[Row], index: int) -> bool:
    """Whether all that stands above this row is titles.

    A title is a lone cell, a # comment, or a row that is narrower than the header and set off from it.
    """
    line, header = rows[index]
    filled = [position for position, cell in enumerate(header) if cell]
    if index and (len(filled) < 2 or re.fullmatch(_NUMBER, header[filled[0]])):
        return False
    is_set_off = index > 0 and line > rows[index - 1][0] + 1
    return all(
        reach(cells) <= filled[0] + 1
        or cells[0].startswith("# ")
        or (is_set_off and reach(cells) <= filled[-1])
        for _, cells in rows[:index]
    )
