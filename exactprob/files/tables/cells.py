"""Files and pasted text as lines of cells, each as it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from os.path import isfile
from pathlib import Path

from exactprob.core.errors import InputError
from exactprob.files import limits
from exactprob.files.tables.delimited import delimited_rows
from exactprob.files.tables.header import Row, header_index, reach
from exactprob.files.text import FilePath, decoded, plain_text, read_bytes, with_newlines

_WITH_SHEET = r"(?is)(.*?\.(?:xlsx|xlsm|xlsb|xls|ods))#(.+)"
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_NUMBERED = 20
_UNNAMED_COLUMNS = 50  # spreadsheets may pad each line to thousands


@dataclass(frozen=True)
class Cells:
    """The header and the rows, all of one length and all as text, with the line each row starts on."""

    source: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    separator: str | None = None


def without_sheet(path: FilePath) -> tuple[Path, str | None]:
    """The file and the sheet that "book.xlsx#Sheet2" names."""
    match = None if isfile(path) else re.fullmatch(_WITH_SHEET, str(Path(path)))
    return (Path(match[1]), match[2]) if match else (Path(path), None)


def read_table(
    path: FilePath, sheet: str | None = None, encoding: str | None = None, percents: bool = False
) -> Cells | str:
    """A workbook's sheet as cells, or any other file's text."""
    file, sheet = without_sheet(path) if sheet is None else (Path(path), sheet)
    raw = read_bytes(file)
    if not raw.startswith(_WORKBOOK_STARTS):
        if sheet is not None:
            raise InputError("this is not a workbook, so it has no sheets. Leave out the sheet.", str(file))
        return decoded(raw, str(file), encoding)
    from exactprob.files.tables.workbook import sheet_rows

    source = file.name if sheet is None else f"{file.name}#{sheet}"
    found = sheet_rows(raw, sheet, file.name, percents)
    rows = [(line, [plain_text(cell).strip() for cell in row]) for line, row in found]
    rows = [(line, row) for line, row in rows if any(row)]
    return _rectangle(rows[header_index(rows) :], source, None)


def read_cells(
    path: FilePath,
    sheet: str | None = None,
    ragged: bool = False,
    encoding: str | None = None,
    percents: bool = False,
) -> Cells:
    """Read a table file as cells.

    `ragged` is for files that people type into: spaces part nothing, a stray quote is text, a short row is
    filled up, and a long row stays long, for the caller to deal with. With `percents`, a workbook's 50% is
    read as that, not as 0.5.
    """
    table = read_table(path, sheet, encoding, percents)
    return table if isinstance(table, Cells) else split_cells(table, Path(path).name, False, ragged)


def split_cells(text: str, source: str, pasted: bool = True, ragged: bool = False) -> Cells:
    """Split text into a header and rows.

    In pasted text the header line alone decides the separator. In a file the rows must agree with it.
    """
    text = with_newlines(plain_text(text))
    limits.check_size(text.count("\n"), 1, source)
    lines = text.split("\n")
    if text.lstrip().startswith("```"):  # the fence of a Markdown code block
        lines = ["" if line.lstrip().startswith("```") else line for line in lines]
    if "|" in text or "\\" in text:
        from exactprob.files.tables.markup import markup_rows

        if (marked_up := markup_rows(lines)) is not None:
            return _rectangle(marked_up, source, None, ragged)
    separator, rows = delimited_rows(lines, source, pasted, ragged)
    head = list(islice(rows, 1))
    if head and separator and len(lines) + text.count(separator) > limits.CELLS:  # before the slow part
        limits.check_size(len(lines) - lines.count(""), reach(head[0][1]), source)
    return _rectangle(chain(head, rows), source, separator, ragged)


def _are_numbered(rows: list[Row], width: int) -> bool:
    """Whether each row starts with its number.

    R's write.table numbers the rows and gives that column no place in the header.
    """
    is_numbered = all(len(row) == width + 1 and row[0] == str(n) for n, (_, row) in enumerate(rows, 1))
    return is_numbered and len(rows) > 2 and any(row[-1] for _, row in rows)


def _rectangle(numbered: Iterable[Row], source: str, separator: str | None, ragged: bool = False) -> Cells:
    """Make rows of one length.

    The first row is the header. Columns that are empty from top to bottom, name and all, are dropped.
    """
    rest = iter(numbered)
    header = next(rest, (0, []))[1]
    if not header:
        raise InputError("the table is empty. Give it a header line and rows.", source)
    limits.check_size(0, reach(header), source)
    head = list(islice(rest, _ROWS_NUMBERED))
    if not ragged and _are_numbered(head, len(header)):
        header = ["", *header]
    rest, named = chain(head, rest), reach(header)
    header = header[: named + _UNNAMED_COLUMNS]
    width = len(header)
    most_rows = limits.CELLS // max(named, 1)
    rows: list[list[str]] = []
    lines = []
    for line, row in rest:
        if len(row) != width:
            if not ragged and (len(row) < named or reach(row) > width):
                raise InputError(
                    f"this row has {len(row)} cell{'s' if len(row) > 1 else ''}, but the header has {named}. "
                    "Write ? for a missing value, and put values that hold the separator in quotes.",
                    f"{source} line {line}",
                )
            limits.check_size(len(rows), width, source)
            row = (row + [""] * width)[: max(width, reach(row))]
        rows.append(row)
        lines.append(line)
        if len(rows) > most_rows:
            limits.check_size(len(rows), named, source)
    kept = [index for index, name in enumerate(header) if name or any(row[index] for row in rows)]
    if len(kept) < width:
        header, *rows = ([row[index] for index in kept] + row[width:] for row in (header, *rows))
    return Cells(source, header, rows, lines, separator)
