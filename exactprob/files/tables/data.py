"""A table of labels, stored by column."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from exactprob.core.errors import InputError, listed, located, quoted, unknown
from exactprob.core.exact.numbers import as_number
from exactprob.files import limits

MISSING = ("", "?")

# A column of numbers as integers over one denominator, with 0 where the value is missing.
Scaled = tuple[Sequence[int], int]


@dataclass(frozen=True, eq=False)
class Column:
    """One column of labels.

    `codes` holds each row's index into `labels`, or -1 where the value is missing.

    Labels are in order of first appearance, or as an ARFF header declares them. A large file's codes are
    an `array`, which numpy takes without a copy. `kind` is "numeric" or "string" where ARFF declares so.
    `synonyms` are the file's other spellings of a label, such as YES for Yes.
    """

    name: str
    labels: tuple[str, ...]
    codes: Sequence[int]
    kind: str | None = None
    synonyms: Mapping[str, str] = field(default_factory=dict)
    doubtful: str | None = None  # a number such as 1.200, whose point may part the thousands
    has_labels: ClassVar[bool] = True  # False for many different numbers, whose labels are slow to make

    @staticmethod
    def of(name: str, cells: Iterable[str]) -> Column:
        index = dict.fromkeys(MISSING, -1)
        codes = [index.setdefault(cell, len(index) - len(MISSING)) for cell in cells]
        return Column(name, tuple(index)[len(MISSING) :], codes)

    @cached_property
    def cells(self) -> list[str | None]:
        lookup = (*self.labels, None)
        return [lookup[code] for code in self.codes]

    @cached_property
    def missing(self) -> Sequence[int]:
        """The rows without a value."""
        codes = self.codes
        if isinstance(codes, list | tuple):
            return [row for row, code in enumerate(codes) if code < 0] if -1 in codes else []
        import numpy

        rows: list[int] = numpy.flatnonzero(numpy.asarray(codes) < 0).tolist()
        return rows

    def take(self, rows: Sequence[int]) -> Column:
        codes = self.codes
        return replace(self, codes=[codes[row] for row in rows])

    def relabelled(self, labels: Sequence[str]) -> Column:
        """The column with a new text for each label. Labels that become equal are merged."""
        renamed = Column.of(self.name, labels)
        if len(renamed.labels) == len(self.labels):
            return Column(self.name, renamed.labels, self.codes, self.kind, self.synonyms)
        lookup = (*renamed.codes, -1)
        return Column(
            self.name, renamed.labels, [lookup[code] for code in self.codes], self.kind, self.synonyms
        )

    def require_plain_counts(self) -> None:
        """Refuse counts that can be read in two ways."""
        if self.doubtful:
            raise InputError(
                f"{quoted(self.doubtful)} could be {self.doubtful.replace('.', '')} or a decimal. "
                f"Write {self.doubtful.replace('.', '')}, or {self.doubtful}0 for the decimal."
            )

    def scaled(self) -> Scaled | None:
        """The numbers, where the column can give them without making a label of each."""
        return None


@dataclass(frozen=True, eq=False)
class Data:
    """Named columns of equal length. `source` and `lines` say where each row came from, for messages."""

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

    def take(self, rows: Sequence[int]) -> Data:
        """The table of just those rows. Each column keeps all its labels."""
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        return Data(columns, self.source, [self.lines[row] for row in rows])

    def complete(self, names: Iterable[str]) -> tuple[Data, list[int], tuple[str, ...]]:
        """The rows that have a value in each of these columns, their indices, and the columns with gaps."""
        lacking = tuple(name for name in names if len(self.column(name).missing))
        left_out = {row for name in lacking for row in self.column(name).missing}
        kept = [row for row in range(len(self)) if row not in left_out]
        if not kept:
            raise InputError(f"no row has a value for each of {listed(lacking)}. Fill some in.", self.source)
        return self.take(kept) if lacking else self, kept, lacking

    def repeated(self, name: str) -> Data | None:
        """Each row as often as that column says. None unless these are whole and within the limit of rows."""
        weights = self.weights(name)
        if any(weight.denominator > 1 for weight in weights) or not 0 < sum(weights) <= limits.ROWS:
            return None
        return self.without([name]).take([row for row, n in enumerate(weights) for _ in range(int(n))])

    def rows(self) -> Iterator[tuple[str | None, ...]]:
        return zip(*(column.cells for column in self.columns.values()), strict=True)

    def place(self, row: int, column: str) -> str:
        return f"{self.source} line {self.lines[row]}, column {column}"

    def numbers(self, name: str) -> list[Fraction | None]:
        values = (*self._label_values(name), None)
        return [values[code] for code in self.column(name).codes]

    def scaled(self, name: str) -> Scaled:
        """The cheap way to a large column of numbers. `Column.missing` tells a missing value from 0."""
        if found := self.column(name).scaled():
            return found
        values = self._label_values(name)
        denominator = math.lcm(*{value.denominator for value in values})
        integers = (*(value.numerator * (denominator // value.denominator) for value in values), 0)
        return [integers[code] for code in self.column(name).codes], denominator

    def weights(self, name: str) -> list[Fraction]:
        with located(f"{self.source}, column {name}"):
            self.column(name).require_plain_counts()
        weights = []
        for row, weight in enumerate(self.numbers(name)):
            if weight is None or weight < 0:
                problem = "is missing" if weight is None else f"{self.columns[name].cells[row]} is negative"
                raise InputError(f"the weight {problem}. Write 0 or more.", self.place(row, name))
            weights.append(weight)
        return weights

    def _label_values(self, name: str) -> list[Fraction]:
        column, values = self.column(name), []
        for code, text in enumerate(column.labels):
            try:
                values.append(cell_number(text))
            except InputError:
                row = next((row for row, found in enumerate(column.codes) if found == code), None)
                with located(f"{self.source}, column {name}" if row is None else self.place(row, name)):
                    raise
        return values


def cell_number(text: str) -> Fraction:
    if (number := as_number(text)) is not None:
        return number
    if re.fullmatch(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"{quoted(text)} could be {whole} or {decimal}. Write one of these.")
    if re.fullmatch(r"[-+−]?[0-9][0-9.,]*,[0-9]+", text):
        raise InputError(
            f"{quoted(text)} has a comma, but its column is not all numbers of that form. Write them all one way."
        )
    raise InputError(
        f"{quoted(text)} is not a number. Write it like 3, 0.25, 1/3 or 15%, or ? if it is missing."
    )
