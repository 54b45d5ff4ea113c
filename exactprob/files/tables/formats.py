"""The numbers that a workbook shows otherwise than it stores them: an id 007, or 50%.

Our reader of workbooks has no formats.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from xml.etree import ElementTree

_XLSX_FORMAT = re.compile(rb'formatCode="00+"')
_ODS_FORMAT = re.compile(rb'min-integer-digits="(?:[2-9]|[1-9][0-9])"')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}%s"

Formatted = tuple[int, int, Callable[[str], str]]  # row and column from 0, and what shows the stored text


def formatted(raw: bytes, sheet: str, percents: bool) -> Iterator[Formatted]:
    """Each padded cell of the sheet, and each percentage if asked. A workbook with neither is not read again."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    names = archive.namelist()
    if "xl/styles.xml" in names and (percents or _XLSX_FORMAT.search(archive.read("xl/styles.xml"))):
        yield from _in_xlsx(raw, sheet, percents)
    elif "content.xml" in names:
        styles = (archive.read(name) for name in ("content.xml", "styles.xml") if name in names)
        if percents or any(map(_ODS_FORMAT.search, styles)):
            yield from _in_ods(archive.read("content.xml"), sheet, percents)


def _padded(digits: int, text: str) -> str:
    return text.zfill(digits)


def _in_percent(text: str) -> str:
    return f"{Decimal(text).scaleb(2):f}%"


def _in_xlsx(raw: bytes, sheet: str, percents: bool) -> Iterator[Formatted]:
    from openpyxl import load_workbook

    cells = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)[sheet]
    cells.reset_dimensions()  # a file may state a wrong size
    for cell in (cell for row in cells.iter_rows() for cell in row):
        if type(cell.value) is int and cell.value >= 0 and re.fullmatch("00+", cell.number_format):
            yield cell.row - 1, cell.column - 1, partial(_padded, len(cell.number_format))
        elif percents and type(cell.value) in (int, float) and cell.number_format.endswith("%"):
            yield cell.row - 1, cell.column - 1, _in_percent


def _in_ods(content: bytes, sheet: str, percents: bool) -> Iterator[Formatted]:
    tables = ElementTree.fromstring(content).iter(_ODS % ("table", "table"))
    row = 0
    for line in next(table for table in tables if table.get(_ODS % ("table", "name")) == sheet).iter(
        _ODS % ("table", "table-row")
    ):
        height, column = int(line.get(_ODS % ("table", "number-rows-repeated"), 1)), 0
        for cell in line:
            width, shown = (
                int(cell.get(_ODS % ("table", "number-columns-repeated"), 1)),
                "".join(cell.itertext()),
            )
            kind = cell.get(_ODS % ("office", "value-type"))
            is_padded = kind == "float" and re.fullmatch("0[0-9]+", shown)
            if is_padded or (percents and kind == "percentage"):
                show = partial(_padded, len(shown)) if is_padded else _in_percent
                yield from ((row + r, column + c, show) for r in range(height) for c in range(width))
            column += width
        row += height
