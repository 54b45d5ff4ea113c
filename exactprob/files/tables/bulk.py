"""Large plain CSV files, read piece by piece with numpy and without a Python object per cell.

Plain means UTF-8, the header on the first line, and one row per line.
Anything else is left to `cells`, which gives the same table.

No light library does this within twice the time: `csv` takes over six times as long, and `numpy.loadtxt`
up to three times, and only for cells of a fixed width. pandas and pyarrow would outweigh the whole program.
"""

from __future__ import annotations

import math
import re
from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import as_number
from exactprob.files import limits
from exactprob.files.tables.cells import split_cells
from exactprob.files.tables.data import MISSING, Column, Scaled
from exactprob.files.tables.margins import is_margin
from exactprob.files.tables.spelling import unified
from exactprob.files.text import plain_text

Numbers: TypeAlias = "np.ndarray[Any, Any]"
PIECE_BYTES = 1 << 19
_WIDEST_PACKED = 32  # bytes; longer cells are sliced one by one
_FEW_LABELS = 64
_MASKS = np.array([b"\xff" * length for length in range(_WIDEST_PACKED + 1)]).view("<u8").reshape(-1, 4)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], "<u8")


class _NotPlain(Exception):
    pass


def read_plain(path: Path) -> tuple[list[Column], str, int] | None:
    """The columns, with cells as typed, the separator and the number of rows; None for a file that is not plain."""
    try:
        with path.open("rb") as file:
            names, separator = _header(file)
            readers = [_ColumnReader(name, may_be_numbers=separator != ";") for name in names]
            rows = 0
            for piece in _pieces(file):
                starts, lengths = _bounds(piece, separator, len(names))
                rows += starts.shape[1]
                limits.check_size(rows, len(names), path.name, limits.PLAIN_CELLS)
                padded = piece + bytes(_WIDEST_PACKED + 8)
                for reader, start, length in zip(readers, starts, lengths, strict=True):
                    reader.add(padded, start, length)
        columns = [reader.column() for reader in readers]
        return None if _needs_tidying(columns, rows) else (columns, separator, rows)
    except (_NotPlain, UnicodeDecodeError, OSError):
        return None


def _needs_tidying(columns: list[Column], rows: int) -> bool:
    """Whether there may be empty rows, a footnote, a row of totals, a repeated header or decimal commas."""
    bare = set(columns[1].missing)
    for column in columns[2:]:
        bare = bare and bare.intersection(column.missing)
    worded = [column for column in columns if column.has_labels]
    has_commas = len(worded) < len(columns) and any(
        re.fullmatch(r"[-\d.]*\d,\d+\W*", label) for column in worded for label in column.labels[:_FEW_LABELS]
    )
    repeats_header = all(
        c.name.encode() in c.typed if isinstance(c, Numerals) else c.name in c.labels
        for c in columns
        if c.name
    )
    return bool(bare) or has_commas or repeats_header or is_margin(columns[0].take([rows - 1]).cells[0] or "")


def _header(file: BinaryIO) -> tuple[list[str], str]:
    lines = [file.readline(PIECE_BYTES) for _ in range(40)]
    file.seek(len(lines[0]))
    try:
        head = split_cells(b"".join(lines).decode("utf-8-sig"), "", pasted=False)
    except InputError:
        raise _NotPlain from None
    if head.separator not in ("\t", ";", ",") or head.lines[:1] != [2] or b"\0" in lines[0]:
        raise _NotPlain
    if lines[0].count(head.separator.encode()) != len(head.header) - 1 or len(head.header) < 2:
        raise _NotPlain
    return head.header, head.separator


def _pieces(file: BinaryIO) -> Iterator[bytes]:
    """Whole lines, each ending in \\n."""
    while piece := file.read(PIECE_BYTES) + file.readline():
        piece = piece.replace(b"\r\n", b"\n") if b"\r" in piece else piece
        if b"\r" in piece or b"\0" in piece or piece.endswith(b"\x1a"):
            raise _NotPlain
        if not piece.isascii():
            piece.decode()  # raises unless it is UTF-8
        if piece.endswith(b"\n\n") or not piece.endswith(b"\n"):
            if file.read(1):
                raise _NotPlain
            piece = piece.rstrip(b"\n") + b"\n"
        yield piece


def _bounds(piece: bytes, separator: str, width: int) -> tuple[Numbers, Numbers]:
    """Where each cell starts and how long it is, column by column."""
    text = np.frombuffer(piece, np.uint8)
    newlines = text == ord("\n")
    separators = text == ord(separator)
    if b'"' in piece and np.count_nonzero(separators) != np.count_nonzero(newlines) * (width - 1):
        separators &= ~_in_quotes(text, newlines, separator)
    ends = np.flatnonzero(newlines | separators)
    if len(ends) != np.count_nonzero(newlines) * width or not newlines[ends[width - 1 :: width]].all():
        raise _NotPlain
    starts = np.empty_like(ends)
    starts[0] = 0
    np.add(ends[:-1], 1, out=starts[1:])
    ends -= starts
    return starts.reshape(-1, width).T.copy(), ends.reshape(-1, width).T.copy()


def _in_quotes(text: Numbers, newlines: Numbers, separator: str) -> Numbers:
    """Which bytes lie in a quoted cell. A quote may open only at a cell's start, or double the one before."""
    quotes = text == ord('"')
    inside: Numbers = np.logical_xor.accumulate(quotes)
    before = text[np.flatnonzero(quotes & inside) - 1]  # before the first byte comes the last, a line end
    if (inside & newlines).any() or not np.isin(before, list(f'{separator}\n"'.encode())).all():
        raise _NotPlain
    return inside


def _packed(piece: bytes, starts: Numbers, lengths: Numbers, longest: int) -> Numbers:
    """Each cell as a row of 8-byte words, filled up with zeros."""
    count = max(1, -(-longest // 8))
    windows: Numbers = np.ndarray((len(piece) - 8 * count,), f"V{8 * count}", piece, strides=(1,))
    words: Numbers = windows[starts].view("<u8").reshape(-1, count)
    words &= _MASKS[:, :count].take(lengths, axis=0)
    return words


def _as_bytes(words: Numbers) -> Numbers:
    return words.view(f"S{8 * words.shape[1]}")[:, 0]


def _distinct(words: Numbers) -> tuple[list[bytes], Numbers]:
    """The different cells in order of first appearance, and each row's index among them."""
    keys = words[:, 0]
    for later, mixer in zip(words.T[1:], _MIXERS, strict=False):
        keys = keys + later * mixer
    known, first = np.unique(keys[: 4 * _FEW_LABELS], return_index=True)
    if len(known) <= 12:  # comparing with each beats a binary search, whose branches cannot be predicted
        small = np.zeros(len(keys), np.uint8)
        for key in known[1:]:
            small += (keys >= key).view(np.uint8)
        found = small.astype(np.intp)
    else:
        found = np.searchsorted(known[:-1], keys)
    if not (known[found] == keys).all():
        _, first, found = np.unique(keys, return_index=True, return_inverse=True)
    if words.shape[1] > 1 and not (words[first].take(found, axis=0) == words).all():
        raise _NotPlain  # two cells share a key
    order = np.argsort(first)
    return _as_bytes(words[first[order]]).tolist(), np.argsort(order)[found]


def _typed(raw: bytes) -> str:
    cell = plain_text(raw.decode()).strip()
    if not cell.startswith('"'):
        return cell
    if len(cell) < 2 or not cell.endswith('"') or '"' in cell[1:-1].replace('""', ""):
        raise _NotPlain
    return cell[1:-1].replace('""', '"').strip()


def _compact(values: Numbers) -> Sequence[int]:
    """Store integers compactly, in an array that gives them back as Python's own, which cannot overflow."""
    return array(values.dtype.char, values.tobytes())


class _ColumnReader:
    def __init__(self, name: str, may_be_numbers: bool) -> None:
        self.name, self.may_be_numbers = name, may_be_numbers
        self.index = dict.fromkeys(MISSING, -1)
        self.codes: list[Numbers] = []
        self.numerals: list[Numbers] = []

    def add(self, piece: bytes, starts: Numbers, lengths: Numbers) -> None:
        longest = int(lengths.max())
        if longest > _WIDEST_PACKED:
            self._drop_numerals()
            cells = [
                piece[at : at + size] for at, size in zip(starts.tolist(), lengths.tolist(), strict=True)
            ]
            self.codes.append(self._coded(cells))
            return
        words = _packed(piece, starts, lengths, longest)
        if (
            self.may_be_numbers
            and (self.numerals or _are_measurements(words))
            and b'"' not in words.tobytes()
        ):
            self.numerals.append(_as_bytes(words))
            return
        self._drop_numerals()
        cells, found = _distinct(words)
        self.codes.append(self._coded(cells)[found])

    def _drop_numerals(self) -> None:
        self.codes += [self._coded(numerals.tolist()) for numerals in self.numerals]
        self.numerals, self.may_be_numbers = [], False

    def _coded(self, cells: list[bytes]) -> Numbers:
        index = self.index
        codes = [index.setdefault(cell, len(index) - len(MISSING)) for cell in map(_typed, cells)]
        return np.array(codes, np.min_scalar_type(-len(index)))

    def column(self) -> Column:
        parts, self.codes, self.numerals, are_numerals = (
            self.numerals or self.codes,
            [],
            [],
            bool(self.numerals),
        )
        if are_numerals:
            return Numerals(self.name, np.concatenate(parts))
        return Column(self.name, tuple(self.index)[len(MISSING) :], _compact(np.concatenate(parts)))


def _are_measurements(words: Numbers) -> bool:
    sample = set(_as_bytes(words[: 4 * _FEW_LABELS]).tolist())
    return len(sample) > _FEW_LABELS and 2 * sum(not cell.strip(b"-.0123456789") for cell in sample) > len(
        sample
    )


class Numerals(Column):
    """A column of many different numbers, kept as typed. It makes labels only when they are asked for."""

    has_labels = False
    typed: Numbers

    def __init__(self, name: str, typed: Numbers) -> None:
        vars(self).update(name=name, typed=typed, kind=None, synonyms={})

    @cached_property
    def _labelled(self) -> Column:
        return unified([Column.of(self.name, map(_typed, self.typed.tolist()))], (), "data")[0]

    @property
    def labels(self) -> tuple[str, ...]:
        return self._labelled.labels

    @property
    def codes(self) -> Sequence[int]:
        return self._labelled.codes

    @cached_property
    def missing(self) -> Sequence[int]:
        first = self.typed.view(np.uint8)[:: self.typed.itemsize]
        suspects = np.flatnonzero((first < ord("+")) | (first > ord("9"))).tolist()
        return [row for row in suspects if _typed(self.typed[row]) in MISSING]

    def take(self, rows: Sequence[int]) -> Column:
        return Numerals(self.name, self.typed[np.asarray(rows, np.intp)])

    def scaled(self) -> Scaled | None:
        mantissas, places, irregular = _decimals(self.typed)
        others = {}
        for row, raw in zip(irregular.tolist(), self.typed[irregular].tolist(), strict=True):
            if (text := _typed(raw)) not in MISSING:
                try:
                    number = as_number(text)
                except InputError:
                    number = None
                if number is None:
                    return None  # by way of the labels, which name the cell
                others[row] = number
        most = int(places.max(initial=0))
        denominator = math.lcm(10**most, *{number.denominator for number in others.values()})
        factors = [denominator // 10**count for count in range(most + 1)]
        integers = {row: int(number * denominator) for row, number in others.items()}
        largest = max(
            [int(np.abs(mantissas[places == n]).max(initial=1)) * factor for n, factor in enumerate(factors)]
            + list(map(abs, integers.values()))
        )
        fits = largest < 2**63
        values = mantissas * np.array(factors, np.int64 if fits else object)[places]
        values[list(integers)] = np.array(list(integers.values()), values.dtype)
        return _compact(values) if fits else values.tolist(), denominator


def _decimals(typed: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """For cells like -12.50, the digits as one integer and the number of decimal places; then the other rows."""
    by_position = typed.view(np.uint8).reshape(len(typed), typed.itemsize).T
    mantissas = np.zeros(len(typed), np.int64)
    digits, places, points = (np.zeros(len(typed), np.uint8) for _ in range(3))
    negative = by_position[0] == ord("-")
    regular = np.ones(len(typed), bool)
    for position, characters in enumerate(map(np.ascontiguousarray, by_position)):
        if not characters.any():
            break
        digit = characters - np.uint8(ord("0"))
        is_digit, is_point = digit < 10, characters == ord(".")
        regular &= is_digit | is_point | (characters == 0 if position else negative)
        if position >= 18:
            regular &= ~is_digit | (mantissas < 10**17)
        step = is_digit.view(np.uint8)
        mantissas *= step * np.uint8(9) + np.uint8(1)
        mantissas += digit * step
        digits += step
        places += step * (points > 0)
        points += is_point
    regular &= (digits > 0) & (points <= 1)
    mantissas *= (1 - 2 * negative.view(np.int8)) * regular
    return mantissas, places * regular, np.flatnonzero(~regular)
