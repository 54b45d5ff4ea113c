"""How large a table may be. docs/limits.md states these for users."""

from __future__ import annotations

from exactprob.core.errors import InputError

ROWS = 2_000_000
COLUMNS = 5_000
PLAIN_BYTES = 500_000_000  # a plain CSV file, which is read piece by piece
PLAIN_CELLS = 50_000_000
FILE_BYTES = 200_000_000  # any other file, and a workbook once unpacked
CELLS = 5_000_000


def check_size(rows: int, columns: int, source: str, cells: int = CELLS) -> None:
    for count, most, things in ((rows, ROWS, "rows"), (columns, COLUMNS, "columns")):
        if count > most:
            raise InputError(f"the table has over {most:,} {things}, which is the limit. Use a part.", source)
    if rows * columns > cells:
        plain = ", or save it as plain UTF-8 CSV" if cells < PLAIN_CELLS else ""
        raise InputError(
            f"the table has over {cells:,} cells, which is the limit. Use a part{plain}.", source
        )
