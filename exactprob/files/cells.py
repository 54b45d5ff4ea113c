"""Files and pasted text as lines of cells. Every table that exactprob reads comes through here."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from exactprob.core.errors import InputError

FilePath = str | PathLike[str]
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*)"(?=\s|$)|(\S+)')
_MARKDOWN_RULE = re.compile(r":?-+:?")


@dataclass(frozen=True)
class Cells:
    """The header and the rows, all of one length and all as text, with the line each row starts on."""

    source: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]


def read_bytes(path: FilePath) -> bytes:
    try:
        return Path(path).read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot be read: {str(cause).lower()}. Check the path.", str(path)) from None


def read_text(path: FilePath) -> str:
    try:
        return unicodedata.normalize("NFC", read_bytes(path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text. Save it as UTF-8.", str(path)) from None


def read_cells(path: FilePath) -> Cells:
    return split_cells(read_text(path), Path(path).name)


def split_cells(text: str, source: str) -> Cells:
    """The header line alone decides the separator: the first of bar, tab, semicolon, comma and spaces in it."""
    header = next((line.strip() for line in text.splitlines() if line.strip()), "")
    separator = next((sign for sign in "|\t;," if sign in re.sub(r'"[^"]*"', "", header)), None)
    numbered = [(line, row) for line, row in _split(text, separator, source) if any(row)]
    if separator == "|":
        numbered = [
            (line, row) for line, row in numbered if not all(map(_MARKDOWN_RULE.fullmatch, filter(None, row)))
        ]
        if header.startswith("|") and header.endswith("|"):
            numbered = [(line, row[1:-1]) for line, row in numbered]
    if not numbered:
        raise InputError("the table is empty. Give it a header line and rows.", source)
    (_, names), *body = numbered
    for line, row in body:
        if len(row) != len(names):
            raise InputError(
                f"this row has {len(row)} cells, but the header has {len(names)}. "
                "Write ? for a missing value, and put values that hold the separator in quotes.",
                f"{source} line {line}",
            )
    return Cells(source, names, [row for _, row in body], [line for line, _ in body])


def _split(text: str, separator: str | None, source: str) -> list[tuple[int, list[str]]]:
    if separator is None:
        return [
            (number, [plain or inside.replace('""', '"') for inside, plain in _SPACED_CELL.findall(line)])
            for number, line in enumerate(text.splitlines(), 1)
        ]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        return [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise InputError(f"{error}. Check the quotes.", f"{source} line {reader.line_num}") from None
