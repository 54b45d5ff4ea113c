"""The training rows as exact points with signs."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from exactprob.core.errors import InputError, listed, quoted
from exactprob.core.exact.numbers import as_number
from exactprob.core.expr.domains import Variable
from exactprob.files.tables.data import Data
from exactprob.topics.svm import limits

Point: TypeAlias = tuple[Fraction, ...]


@dataclass(frozen=True)
class Points:
    """Integer coordinates over one denominator, which keeps dot products fast."""

    integers: tuple[tuple[int, ...], ...]
    denominator: int

    @staticmethod
    def of(point: Point) -> Points:
        integers, denominator = over_one_denominator(point)
        return Points((tuple(integers),), denominator)

    def __len__(self) -> int:
        return len(self.integers)

    def point(self, row: int) -> Point:
        return tuple(Fraction(integer, self.denominator) for integer in self.integers[row])

    def take(self, rows: Sequence[int]) -> Points:
        return Points(tuple(self.integers[row] for row in rows), self.denominator)


@dataclass(frozen=True)
class Sample:
    """`signs` holds each row's y: +1 for the first of `classes`, −1 for the second."""

    features: tuple[str, ...]
    classes: tuple[str, str]
    points: Points
    signs: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.signs)

    def take(self, rows: Sequence[int]) -> Sample:
        return replace(self, points=self.points.take(rows), signs=tuple(self.signs[row] for row in rows))

    def winners(self, side: int, labels: Sequence[str]) -> tuple[str, ...]:
        """The class for that sign of f. On the boundary it is both, in the order of `labels`."""
        return (self.classes[side < 0],) if side else tuple(labels)


def over_one_denominator(values: Sequence[Fraction]) -> tuple[list[int], int]:
    denominator = math.lcm(*{value.denominator for value in values})
    return [value.numerator * (denominator // value.denominator) for value in values], denominator


def read_sample(rows: Data, target: str, positive: str | None) -> Sample:
    cells = rows.column(target).cells
    labels = tuple(dict.fromkeys(filter(None, cells)))
    if len(labels) != 2:
        found = (
            f"only the class {quoted(labels[0])}"
            if len(labels) == 1
            else f"{len(labels)} classes ({listed(labels)})"
        )
        remedy = (
            "Add rows of a second class." if len(labels) == 1 else "Keep the rows of two, or merge classes."
        )
        raise InputError(f"{target} has {found}, but an SVM separates two. {remedy}")
    features = tuple(name for name in rows.columns if name != target)
    if not features:
        raise InputError(f"there is no feature. Add a column of numbers beside {target}.")
    if len(features) > limits.FEATURES:
        raise InputError(
            f"{len(features)} features are past the limit of {limits.FEATURES}. List some under ignore."
        )
    chosen = _positive(Variable(target, labels), positive)
    classes = (chosen, labels[1] if chosen == labels[0] else labels[0])
    signs = tuple(1 if cell == chosen else -1 for cell in cells)
    return Sample(features, classes, read_points(rows, features), signs)


def read_points(rows: Data, features: Sequence[str]) -> Points:
    columns = [_numbers(rows, name) for name in features]
    denominator = math.lcm(*(below for _, below in columns))
    scaled = [[int(integer) * (denominator // below) for integer in column] for column, below in columns]
    if max(denominator, *(max(map(abs, column), default=0) for column in scaled)) >= 10**limits.DIGITS:
        raise InputError(
            f"over one denominator the values have more than {limits.DIGITS} digits, which is the limit. "
            "Round or rescale them.",
            rows.source,
        )
    return Points(tuple(zip(*scaled, strict=True)), denominator)


def _numbers(rows: Data, name: str) -> tuple[Sequence[int], int]:
    _require_complete(rows, name)
    try:
        return rows.scaled(name)
    except InputError as error:
        raise InputError(f"{error} An SVM's features are numbers; list other columns under ignore.") from None


def _require_complete(rows: Data, name: str) -> None:
    if len(missing := rows.column(name).missing):
        raise InputError(
            "the value is missing, and an SVM needs every one. Fill it in or delete the row.",
            rows.place(missing[0], name),
        )


def _positive(target: Variable, named: str | None) -> str:
    labels = list(target.spellings)
    if named is not None:
        equal = [label for label in labels if target.is_numeric and as_number(label) == as_number(named)]
        return equal[0] if len(equal) == 1 else target.value(named)  # TOML reads +1 as 1
    if target.is_numeric and as_number(labels[0]) != as_number(labels[1]):
        return max(labels, key=target.number)
    if target.true_value is None:
        raise InputError(
            f"it is not clear which class has y = +1. Add positive = {quoted(labels[0])} or {quoted(labels[1])}."
        )
    return target.true_value
