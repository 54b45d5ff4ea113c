"""The whole numbers that a workbook shows with leading zeros, as an id 007. Our reader of workbooks has no formats."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

_XLSX_FORMAT = re.compile(rb'formatCode="00+"')
_ODS_FORMAT = re.compile(rb'min-integer-digits="(?:[2-9]|[1-9][0-9])"')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}%s"

Padded = tuple[int, int, int]  # row and column from 0, and the digits shown


def zero_padded(raw: bytes, sheet: str) -> Iterator[Padded]:
    """Each such cell of the sheet. A workbook without such a format is not read again."""
    archive = zipfile.ZipFile(io.BytesIO(raw))
    names = archive.namelist()
    if "xl/styles.xml" in names and _XLSX_FORMAT.search(archive.read("xl/styles.xml")):
        yield from _in_xlsx(raw, sheet)
    elif "content.xml" in names:
        styles = (archive.read(name) for name in ("content.xml", "styles.xml") if name in names)
        if any(map(_ODS_FORMAT.search, styles)):
            yield from _in_ods(archive.read("content.xml"), sheet)


def _in_xlsx(raw: bytes, sheet: str) -> Iterator[Padded]:
    from openpyxl import load_workbook

    cells = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)[sheet]
    cells.reset_dimensions()  # a file may state a wrong size
    for cell in (cell for row in cells.iter_rows() for cell in row):
        if type(cell.value) is int and cell.value >= 0 and re.fullmatch("00+", cell.number_format):
            yield cell.row - 1, cell.column - 1, len(cell.number_format)


def _in_ods(content: bytes, sheet: str) -> Iterator[Padded]:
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
            if cell.get(_ODS % ("office", "value-type")) == "float" and re.fullmatch("0[0-9]+", shown):
                yield from ((row + r, column + c, len(shown)) for r in range(height) for c in range(width))
            column += width
        row += height
