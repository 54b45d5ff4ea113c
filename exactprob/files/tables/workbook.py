"""One sheet of an Excel or OpenDocument workbook, with each cell as text."""

from __future__ import annotations

import datetime
import io
import re
import zipfile
import zlib
from decimal import Decimal

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from exactprob.core.errors import InputError, listed, located, quoted, unknown
from exactprob.files import limits
from exactprob.files.notices import warn
from exactprob.files.tables.formats import formatted
from exactprob.files.tables.header import Row

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*+(?<!/)>')
_WITHOUT_VALUE = re.compile(
    rb'<c r="(\w+)"(?:[^<>]*? t="e"|(?![^<>]*"str")[^<>]*+><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>)'
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_SPACES = re.compile(rb'text:c="([0-9]{1,18})')
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})')


def sheet_rows(raw: bytes, sheet: str | None, source: str, percents: bool = False) -> list[Row]:
    """The named sheet, or the first visible one that holds anything."""
    try:
        if raw.startswith(b"PK"):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(raw)), source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        chosen = book.get_sheet_by_name(
            _first_filled(book, source) if sheet is None else _named(book, sheet, source)
        )
        limits.check_size(chosen.height, chosen.width, source)
        top = chosen.start[0] if chosen.start else 0
        rows = [(line, list(map(_text, row))) for line, row in enumerate(chosen.to_python(), top + 1)]
        if raw.startswith(b"PK") and chosen.start:
            for row, column, show in formatted(raw, chosen.name, percents):
                cells = rows[row - top][1]
                cells[column - chosen.start[1]] = show(cells[column - chosen.start[1]])
        return rows
    except InputError:
        raise
    except OverflowError:
        raise InputError(
            "a cell is formatted as a date or time, but is too large for one. Correct it.", source
        ) from None
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OSError,
        LookupError,
        SyntaxError,
    ):
        raise InputError(
            "this is not a workbook that can be opened. Save it as xlsx, ods or CSV, without a password.",
            source,
        ) from None


def _named(book: CalamineWorkbook, sheet: str, source: str) -> str:
    for name in book.sheet_names:
        if name.strip().casefold() == sheet.strip().casefold():
            return name
    with located(source):
        raise unknown("sheet", sheet, book.sheet_names)


def _first_filled(book: CalamineWorkbook, source: str) -> str:
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sizes = {sheet.name: (sheet.height, sheet.width) for sheet in map(book.get_sheet_by_name, visible)}
    filled = [name for name, size in sizes.items() if size[0]]
    # A cover note is no table, but a list of names is.
    filled = [name for name in filled if sizes[name][0] > 1] or filled
    if not filled:
        raise InputError("the workbook is empty. Give it a header row and rows.", source)
    if len(filled) > 1:
        warn(
            f"{source}: of the sheets {listed(filled)}, the first is read. "
            f"Choose one by writing {quoted(f'{source}#{filled[1]}', 200)}."
        )
    return filled[0]


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        if value.is_integer() and abs(value) <= 2**53:
            return str(int(value))
        # A spreadsheet keeps 15 digits of what was typed, so 0.1 + 0.2 is 0.3 there.
        shown = Decimal(f"{value:.15g}")
        return f"{shown:f}" if abs(shown.adjusted()) < 20 else str(shown)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).replace("\r\n", "\n")


def _too_large(source: str) -> InputError:
    most = limits.FILE_BYTES // 10**6
    return InputError(
        f"unpacked, the workbook is past the limit of {most} MB. Save the sheet as CSV.", source
    )


def _check_unpacked(archive: zipfile.ZipFile, source: str) -> None:
    """Refuse a workbook that is too large, before the library holds its sheet as a full grid."""
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise _too_large(source)
    for name in archive.namelist():
        if name == "content.xml":
            _check_ods_extent(archive.read(name), source)
        elif "worksheets/" in name and name.endswith(".xml"):
            rows, letters, content = 0, b"", archive.read(name)
            if unread := _WITHOUT_VALUE.search(content):
                warn(
                    f"{source}: cell {unread[1].decode()} of a sheet holds an error, or a formula that was never "
                    "calculated. Such cells are read as empty."
                )
            for cell in _FILLED_CELL.finditer(content):
                rows, letters = max(rows, int(cell[2])), max(letters, cell[1].rjust(3, b"@"))
            columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
            limits.check_size(rows, columns, source)


def _check_ods_extent(content: bytes, source: str) -> None:
    if sum(map(int, _ODS_SPACES.findall(content))) > limits.FILE_BYTES:
        raise _too_large(source)
    row = column = widest = 0
    for tag in _ODS_TAG.finditer(content):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(tag[2])) else 1
        if tag[1] == b"table":
            row = widest = 0
        elif tag[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in tag[2]:
                widest = max(widest, column)
                limits.check_size(row, widest, source)
