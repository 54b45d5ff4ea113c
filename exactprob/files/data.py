"""A table of labels, stored by column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import InputError, located, unknown
from exactprob.core.numbers import read_number

MISSING = ("", "?")


@dataclass(frozen=True, eq=False)
class Column:
    """`codes` holds each row's index into `labels`, or -1 where the value is missing.

    Labels are in order of first appearance, or as an ARFF header declares them.
    """

    name: str
    labels: tuple[str, ...]
    codes: Sequence[int]

    @staticmethod
    def of(name: str, cells: Iterable[str]) -> Column:
        index = dict.fromkeys(MISSING, -1)
        codes = [index.setdefault(cell, len(index) - len(MISSING)) for cell in cells]
        return Column(name, tuple(index)[len(MISSING) :], codes)

    @cached_property
    def cells(self) -> list[str | None]:
        lookup = (*self.labels, None)
        return [lookup[code] for code in self.codes]


@dataclass(frozen=True, eq=False)
class Data:
    """`source` and `lines` say where each row came from, for messages."""

    columns: dict[str, Column]
    source: str
    lines: Sequence[int]

    def __len__(self) -> int:
        return len(self.lines)

    def column(self, name: str) -> Column:
        if name not in self.columns:
            raise unknown("column", name, self.columns)
        return self.columns[name]

    def without(self, names: Iterable[str]) -> Data:
        dropped = {self.column(name).name for name in names}
        return replace(self, columns={name: c for name, c in self.columns.items() if name not in dropped})

    def rows(self) -> Iterator[tuple[str | None, ...]]:
        return zip(*(column.cells for column in self.columns.values()), strict=True)

    def place(self, row: int, column: str) -> str:
        return f"{self.source} line {self.lines[row]}, column {column}"

    def numbers(self, name: str) -> list[Fraction | None]:
        column = self.column(name)
        values: list[Fraction | None] = []
        for code, text in enumerate(column.labels):
            try:
                values.append(read_number(text))
            except InputError:
                with located(self.place(list(column.codes).index(code), name)):
                    raise
        values.append(None)
        return [values[code] for code in column.codes]

    def weights(self, name: str) -> list[Fraction]:
        weights = []
        for row, weight in enumerate(self.numbers(name)):
            if weight is None or weight < 0:
                problem = "is missing" if weight is None else f"{self.columns[name].cells[row]} is negative"
                raise InputError(f"the weight {problem}. Write 0 or more.", self.place(row, name))
            weights.append(weight)
        return weights
