"""Text whose cells are parted by a bar, tab, semicolon, comma or spaces."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from sys import intern

from exactprob.core.errors import InputError
from exactprob.files import limits
from exactprob.files.tables.header import MOST_TITLE_ROWS, Row, has_only_titles_above, header_index, reach

SPACES = " "
_SEPARATORS = "|\t;,"
_DECLARED = r'(?i)"?sep=([^"\w])"?[,;\t ]*'
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*+)"(?=\s|$)|(\S+)')
_ROWS_SAMPLED = 30
_PADDING = 16_384  # the empty cells that a spreadsheet may add to a line


def delimited_rows(
    lines: list[str], source: str, pasted: bool, ragged: bool
) -> tuple[str | None, Iterator[Row]]:
    """The separator (None for a single column), and the rows from the header on, without the empty ones."""
    filled = list(islice((index for index, line in enumerate(lines) if line.strip()), MOST_TITLE_ROWS + 1))
    if not filled:
        return None, iter(())
    separator: str | None
    if declared := "=" in lines[filled[0]] and re.fullmatch(_DECLARED, lines[filled[0]].lstrip()):
        lines, separator = [*lines[: filled[0]], "", *lines[filled[0] + 1 :]], declared[1]
        skipped = header_index(_sample(lines, separator))
    else:
        separator, skipped = _layout(lines, filled, pasted)
        if separator == SPACES and ragged:
            separator, skipped = None, 0
    return separator, islice(_rows(lines, separator, source, ragged), skipped, None)


def _signs(line: str) -> list[str]:
    outside_quotes = re.sub(r'"[^"]*"', '""', line)
    return [
        sign for sign in _SEPARATORS if sign in (outside_quotes.strip() if sign == "\t" else outside_quotes)
    ]


def _layout(lines: list[str], filled: list[int], pasted: bool) -> tuple[str | None, int]:
    """The separator, and how many rows of titles stand above the header."""
    first = _signs(lines[filled[0]])
    spaced = _sample(lines, SPACES)
    if pasted and not first and len(spaced) > 1 and _fits(spaced, 0) and spaced[1][1][0][-1:] not in ",;|":
        return SPACES, 0
    if found := _first_fitting(lines, filled, pasted):
        return found
    if first:
        counts = {sign: sum(sign in lines[index] for index in filled) for sign in first}
        return first[0] if pasted else max(counts, key=counts.__getitem__), 0
    return _without_signs(spaced, len(filled))


def _first_fitting(lines: list[str], filled: list[int], pasted: bool) -> tuple[str, int] | None:
    """The first separator under which a line can be the header, and the number of rows above that line."""
    for index in filled:
        signs = _signs(lines[index])
        for sign in signs[:1] if pasted else signs:
            rows = _sample(lines, sign)
            start = next((n for n, (line, _) in enumerate(rows) if line == index + 1), None)
            if start is not None and _fits(rows, start) and not (start and _is_list_of_names(lines, filled)):
                return sign, max(start, header_index(rows))
    return None


def _without_signs(spaced: list[Row], lines_tried: int) -> tuple[str | None, int]:
    """The layout of text that has no separator sign: one column, or columns parted by spaces."""
    start = next((n for n in range(min(lines_tried, len(spaced))) if _fits(spaced, n)), 0)
    follows_empty_line = start > 0 and spaced[start][0] > spaced[start - 1][0] + 1
    if spaced and len(spaced[0][1]) == 1 and not follows_empty_line:
        return None, 0
    return SPACES, start


def _fits(rows: Sequence[Row], start: int) -> bool:
    """Whether that row can be the header: it has two cells or more, and so do most rows below it."""
    header, body = rows[start][1], [cells for _, cells in rows[start + 1 :]]
    agreeing = sum(reach(header) <= len(cells) and reach(cells) <= len(header) for cells in body)
    enough = 2 * agreeing > len(body) if body or start else True
    return reach(header) > 1 and enough and has_only_titles_above(rows, start)


def _is_list_of_names(lines: list[str], filled: list[int]) -> bool:
    """One word, and right below it lines like "Doe, Jane": a single column, not a title above two."""
    head, *rest = (lines[index] for index in filled)
    return (
        filled[1] == filled[0] + 1
        and re.fullmatch(r"\s*\w+\s*", head) is not None
        and all(line.count(",") == line.count(", ") == 1 for line in rest)
    )


def _sample(lines: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # reported when the rows are read in earnest
        rows.extend(islice(_rows(lines, separator, ""), _ROWS_SAMPLED))
    return rows


def _rows(lines: list[str], separator: str | None, source: str, ragged: bool = False) -> Iterator[Row]:
    if separator not in (None, SPACES):
        yield from _csv_rows(lines, separator or "", source, ragged)
        return
    for number, line in enumerate(map(str.strip, lines), 1):
        if separator is None and not _SPACED_CELL.fullmatch(line):
            cells = [line]
        else:
            if '"' not in line:
                limits.check_size(0, len(line.split(None, limits.COLUMNS)), source)
            cells = [plain or inside.replace('""', '"') for inside, plain in _SPACED_CELL.findall(line)]
        if any(cells):
            yield number, cells


def _csv_rows(lines: list[str], separator: str, source: str, ragged: bool) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.FILE_BYTES))  # a cell may be a whole document
    index = width = 0
    while index < len(lines):
        line, taken = lines[index], 1
        if len(line) > limits.COLUMNS * 20:
            limits.check_size(0, re.sub(r'"[^"]*"', "", line).count(separator) - _PADDING, source)
        if '"' not in line:
            cells = line.split(separator)
        else:
            cells, taken = _quoted_row(lines, index, separator) or ([], 0)
            is_whole = [each.count(separator) + 1 >= width > 1 for each in lines[index : index + taken]]
            if ragged and taken > 1 and is_whole[0] and any(is_whole[1:]):
                taken = 0  # two stray quotes, each in a whole row
            if taken > 1 and not ragged:
                _refuse_ditto_marks(lines[index : index + taken], separator, f"{source} line {index + 1}")
            if not taken:
                if not ragged and separator not in "\t|":  # programs that write these seldom quote
                    raise InputError(
                        "a quote is not closed at the end of its cell. "
                        'Close it, write "" for a quote inside quotes, and write out what a ditto mark means.',
                        f"{source} line {index + 1}",
                    )
                cells, taken = line.split(separator), 1
        width = width if width > 1 else reach(cells)
        # Equal cells share one string, which keeps a large table small.
        cells = list(map(intern, map(str.strip, cells)))
        if any(cells):
            yield index + 1, cells
        index += taken


def _refuse_ditto_marks(lines: list[str], separator: str, place: str) -> None:
    """Two cells that hold just a quote would make one cell of everything between them."""
    alone = [[cell.strip() == '"' for cell in line.split(separator)] for line in (lines[0], lines[-1])]
    if any(alone[0]) and any(alone[1]) and len(alone[0]) == len(alone[1]) > 1:
        raise InputError("a cell holds just a quote. If it is a ditto mark, write the value out.", place)


def _quoted_row(lines: list[str], index: int, separator: str) -> tuple[list[str], int] | None:
    """The cells of the row that starts there, and the number of lines that it takes. None for a stray quote."""
    for tidied in (False, True):
        following = (lines[later] + "\n" for later in range(index, len(lines)))
        if tidied:
            following = (re.sub(rf'" +(?=[{re.escape(separator)}\n])', '"', line) for line in following)
        reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            return next(reader), reader.line_num
    return None
