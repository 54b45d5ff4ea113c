"""Finding totals and subtotals by their sums, so that they are not counted as data.

A line of numbers may be the sum of those before it by chance. Its label can settle that. Otherwise it is taken
as a margin only if such a chance is remote, and is kept, with a warning, if it is not.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.errors import InputError, listed
from exactprob.core.exact.numbers import as_number
from exactprob.files.notices import warn
from exactprob.files.tables.data import Data

_WORDS = ("σ", "∑", "sum", "total", "totals", "grand total", "summe", "gesamt")
# The odds against chance from which sums are believed: along one side, and along both at once.
_REMOTE, _REMOTE_BOTH_WAYS = 1_000, 200
_WORTH_A_WARNING = 12
_MOST_ROWS = 500  # a longer table has at most one row of totals, at its end

Line = Sequence[Fraction | None]  # None is an empty cell, which fits any sum


class Sum(NamedTuple):
    """The line at `place` adds up the lines at `parts`, against `odds` to 1."""

    place: int
    parts: tuple[int, ...]
    odds: Fraction


def is_margin(label: str) -> bool:
    """Whether the label says, and says only, that this is a total."""
    return label.casefold().removesuffix(":") in _WORDS


def _hints_at_margin(label: str) -> bool:
    return any(word in label.casefold() for word in _WORDS)


def sums_among(labels: Sequence[str], lines: Sequence[Line]) -> list[Sum]:
    """The lines that add up all data before them, or the group since the last such line."""
    found: list[Sum] = []
    data: list[int] = []
    group: list[int] = []
    for place, (label, line) in enumerate(zip(labels, lines, strict=True)):
        least = 1 if _hints_at_margin(label) else 2
        is_word = as_number(label) is None
        parts = next(
            (way for way in (data, group) if is_word and len(way) >= least and _adds_up(line, lines, way)),
            None,
        )
        if parts:
            found.append(Sum(place, tuple(parts), _odds(line, [lines[part] for part in parts])))
            group = []
        else:
            data.append(place)
            group.append(place)
    last = len(lines) - 1
    if found and found[-1].place != last and _adds_up(lines[last], lines, range(last)):
        # What looked like a subtotal counts towards the grand total, so it is data.
        return [Sum(last, tuple(range(last)), _odds(lines[last], lines[:last]))]
    return found


def _adds_up(line: Line, lines: Sequence[Line], parts: Sequence[int]) -> bool:
    return any(line) and all(
        stated is None or stated == sum(lines[part][position] or 0 for part in parts)
        for position, stated in enumerate(line)
    )


def _odds(line: Line, parts: Sequence[Line]) -> Fraction:
    """Roughly how unlikely the sums are by chance: more so for numbers that are less round, and more parts."""
    numbers = [number for part in parts for number in part if number]
    unit = Fraction(math.gcd(*(n.numerator for n in numbers)), math.lcm(*(n.denominator for n in numbers)))
    odds = Fraction(1)
    for position, stated in enumerate(line):
        if stated:
            largest = max(abs(part[position] or Fraction(0)) for part in parts)
            odds *= abs(stated) / unit * max(abs(stated) / largest / 2, Fraction(1)) ** 4
    return odds


def believed(sums: Sequence[tuple[str, Sum]], source: str, both_ways: bool = False) -> bool:
    """Whether these lines, each with its label, are margins. Unless their labels say so, the user is told."""
    names = listed(dict.fromkeys(label for label, _ in sums))
    if all(_hints_at_margin(label) for label, _ in sums):
        return True
    odds = math.prod(found.odds for _, found in sums)
    if odds >= (_REMOTE_BOTH_WAYS if both_ways else _REMOTE) or _hints_at_margin(sums[-1][0]):
        warn(
            f"{source}: {names} holds sums of the other cells, and is left out as a total. "
            "If it is data, put it first."
        )
        return True
    if odds >= _WORTH_A_WARNING or both_ways:
        warn(
            f"{source}: is {names} a total? It holds sums of the other cells, but counts as data. "
            "If it is, call it Total."
        )
    return False


def rows_of_totals(table: Data, labels: Sequence[str], label_column: str) -> set[int]:
    """The rows of a table that hold totals or subtotals. `labels` are the cells of its first column."""
    last = len(table) - 1
    others = [column for column in table.columns.values() if column.name != label_column]
    if last < 2 or not others:
        return set()
    if is_margin(labels[last]) and not any(map(_hints_at_margin, labels[:last])):
        return {last} if _ends_in_totals(table, label_column) else set()
    if last > _MOST_ROWS or not (names := list(_numeric_columns(table, label_column))):
        return set()
    lines = list(
        zip(*([as_number(cell or "0") for cell in table.columns[name].cells] for name in names), strict=True)
    )
    words = [column for column in others if column.name not in names]
    sums = [
        (labels[found.place], found)
        for found in sums_among(labels, lines)
        # A total says nothing in the columns of words, or says that it is one.
        if all(
            column.codes[found.place] < 0 or _hints_at_margin(column.cells[found.place] or "")
            for column in words
        )
    ]
    is_all_there_is = len(names) == 1 and sum(filter(None, (line[0] for line in lines))) == 1
    ends_there = bool(sums) and (sums[-1][1].place == last or _hints_at_margin(sums[-1][0]))
    if not ends_there or is_all_there_is or not believed(sums, table.source):
        return set()
    return {found.place for _, found in sums}


def _numeric_columns(table: Data, label_column: str) -> Iterator[str]:
    for name, column in table.columns.items():
        if (
            name != label_column
            and column.labels
            and all(as_number(text) is not None for text in column.labels)
        ):
            yield name


def _ends_in_totals(table: Data, label_column: str) -> bool:
    """Whether the last row holds only sums. They are checked, so that a wrong one is not passed over."""
    filled = [c for c in table.columns.values() if c.name != label_column and c.codes[-1] >= 0]
    numbers = {c.name: [as_number(cell or "0") for cell in c.cells] for c in filled}
    if any(values[-1] is None for values in numbers.values()):
        return False
    for name, (*above, stated) in numbers.items():
        if None not in above and sum(filter(None, above)) != stated:
            raise InputError(
                "the last row is called a total, but the cells above add up to another number. Correct it; "
                "or, if that is the name of a value, move the row up.",
                table.place(len(table) - 1, name),
            )
    return True
