"""Noticing a column that names the rows instead of describing them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from exactprob.core.errors import quoted
from exactprob.files.notices import warn
from exactprob.files.tables.data import Data

_ID_NAME = r"(?i:(?:.*[\W_])?(?:id|nr|no|index|idx|row|unnamed: 0)\.?|#)|.*[a-z]I[dD]"
_FEWEST_ROWS = 6  # below this, all values may well differ by chance


def warn_of_identifiers(rows: Data, categorical: Iterable[str], numeric: Iterable[str] = ()) -> None:
    """Warn of each feature whose value differs in every row. A numeric one must also count up or be named so."""
    size = len(rows)
    found = [
        name
        for name in categorical
        if len(rows.column(name).labels) >= size >= (3 if re.fullmatch(_ID_NAME, name) else _FEWEST_ROWS)
        and len(set(rows.column(name).codes)) == size
    ]
    for name in numeric:
        # The first rows settle it for nearly every real measurement.
        head = rows.column(name).take(range(min(size, 20))).cells
        is_named = re.fullmatch(_ID_NAME, name) is not None
        if size >= 3 and all(cell and cell.isdigit() for cell in head):
            values, _ = rows.scaled(name)
            counts_up = size >= 2 * _FEWEST_ROWS and values[0] in (0, 1)
            counts_up = counts_up and all(value == values[0] + row for row, value in enumerate(values))
            if counts_up or (is_named and len(set(values)) == size):
                found.append(name)
    for name in found:
        warn(
            f"{rows.source}, column {name}: every row has its own value, as with an id, but it is used as a "
            f"feature. To leave it out, add ignore = [{quoted(name)}]."
        )
