"""A model's counts, taken a second time from the rows or the cross tables of the problem."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from exactprob.files.tables.data import Data
from exactprob.topics.naive_bayes.options import Options, Roles

if TYPE_CHECKING:
    from exactprob.files.tables.crosstab import CrossTable

Item = TypeVar("Item")


class Recount(ABC):
    """The column of documents is a feature too. Its values are the words."""

    roles: Roles

    @property
    @abstractmethod
    def features(self) -> Sequence[str]:
        """All that are counted, which leaves out the Gaussian ones."""

    def values(self, name: str) -> Collection[str]:
        """A feature's values, or the target's classes."""
        return self.roles.values.get(name) or self._seen(name)

    @abstractmethod
    def _seen(self, name: str) -> Collection[str]: ...

    @abstractmethod
    def size(self, label: str) -> Fraction:
        """The number of rows in a class."""

    @abstractmethod
    def count(self, feature: str, value: str, label: str) -> Fraction | int: ...

    @abstractmethod
    def total(self, feature: str, label: str) -> Fraction | int:
        """What the feature's counts in the class are divided by, before smoothing."""

    def measurements(self, feature: str, label: str) -> tuple[Mapping[int, Fraction | int], int]:
        """How often the class has each number, as integers over one denominator."""
        return {}, 1


class TableRecount(Recount):
    def __init__(self, tables: Sequence[CrossTable], roles: Roles) -> None:
        self.roles, self._tables = roles, {table.row_name: table for table in tables}

    @property
    def features(self) -> Sequence[str]:
        return list(self._tables)

    def _seen(self, name: str) -> Collection[str]:
        return (
            self._tables[self.features[0]].columns if name == self.roles.target else self._tables[name].rows
        )

    def size(self, label: str) -> Fraction:
        """A table of words does not tell it."""
        totals = (self.total(name, label) for name in self.features if name != self.roles.words)
        return next(totals, Fraction(0))

    def count(self, feature: str, value: str, label: str) -> Fraction:
        return self._tables[feature].counts.get((value, label), Fraction(0))

    def total(self, feature: str, label: str) -> Fraction:
        return sum((self.count(feature, value, label) for value in self._tables[feature].rows), Fraction(0))


class RowRecount(Recount):
    """Lists the rows of each class, and goes through a list when one of its counts is first asked for."""

    def __init__(self, rows: Data, roles: Roles, options: Options) -> None:
        self.roles, self._rows, self._options = roles, rows, options
        self._tallies: dict[tuple[str, str], Mapping[str, Fraction | int]] = {}
        self._totals: dict[tuple[str, str], Fraction | int] = {}
        self._scaled: dict[str, tuple[list[int], int]] = {}

    @property
    def features(self) -> Sequence[str]:
        others = (self.roles.target, self.roles.weight, *self.roles.gaussian)
        return [name for name in self._rows.columns if name not in others]

    def _seen(self, name: str) -> Collection[str]:
        return self._words_seen if name == self.roles.words else self._rows.columns[name].labels

    def size(self, label: str) -> Fraction:
        return self._weight_of(self._members.get(label, ()))

    def count(self, feature: str, value: str, label: str) -> Fraction | int:
        return self._tally(feature, label).get(value, 0)

    def total(self, feature: str, label: str) -> Fraction | int:
        if (feature, label) not in self._totals:
            if feature == self.roles.words and not self._options.is_bernoulli:
                self._totals[feature, label] = sum(self._tally(feature, label).values())
            else:
                self._totals[feature, label] = self._weight_of(self._having(feature, label))
        return self._totals[feature, label]

    def measurements(self, feature: str, label: str) -> tuple[Mapping[int, Fraction | int], int]:
        if feature not in self._scaled:
            integers, denominator = self._rows.scaled(feature)
            self._scaled[feature] = list(map(int, integers)), denominator
        integers, denominator = self._scaled[feature]
        rows = self._having(feature, label)
        return self._counted(rows, ((integers[row],) for row in rows)), denominator

    def _trained(self) -> Iterable[int]:
        return range(len(self._rows))

    @cached_property
    def _members(self) -> dict[str | None, list[int]]:
        classes, members = self._rows.columns[self.roles.target].cells, dict[str | None, list[int]]()
        for row in self._trained():
            members.setdefault(classes[row], []).append(row)
        return members

    def _having(self, feature: str, label: str) -> list[int]:
        """The rows of the class in which the feature is not missing."""
        rows, missing = self._members.get(label, []), set(self._rows.columns[feature].missing)
        return [row for row in rows if row not in missing] if missing else rows

    @cached_property
    def _weights(self) -> list[Fraction] | None:
        name = self.roles.weight
        return self._rows.weights(name) if name and name in self._rows.columns else None

    def _weight_of(self, rows: Sequence[int]) -> Fraction:
        return Fraction(len(rows) if self._weights is None else sum(self._weights[row] for row in rows))

    def _counted(self, rows: Sequence[int], items: Iterable[Iterable[Item]]) -> Mapping[Item, Fraction | int]:
        """How much each item weighs, given the items of each of the rows."""
        if self._weights is None:
            return Counter(chain.from_iterable(items))
        sums: dict[Item, Fraction | int] = {}
        for row, own in zip(rows, items, strict=True):
            for item in own:
                sums[item] = sums.get(item, 0) + self._weights[row]
        return sums

    def _tally(self, feature: str, label: str) -> Mapping[str, Fraction | int]:
        if (feature, label) not in self._tallies:
            column, rows = self._rows.columns[feature], self._having(feature, label)
            cells = map(column.labels.__getitem__, map(column.codes.__getitem__, rows))
            items = map(self._counted_words, cells) if feature == self.roles.words else zip(cells)
            self._tallies[feature, label] = self._counted(rows, items)
        return self._tallies[feature, label]

    def _counted_words(self, text: str) -> Iterable[str]:
        words = self._options.tokeniser(text)
        if self._declared_words:
            words = list(filter(self._declared_words.__contains__, words))
        return words if self._options.word_model == "multinomial" else set(words)

    @cached_property
    def _declared_words(self) -> set[str]:
        return set(self.roles.values.get(self.roles.words or "", ()))

    @cached_property
    def _words_seen(self) -> set[str]:
        tallies = (self._tally(self.roles.words or "", label) for label in self.values(self.roles.target))
        return set(chain.from_iterable(tallies))


class FoldRecount(RowRecount):
    """The counts of the rows outside a fold. The classes, values and words stay those of the `whole` table."""

    def __init__(self, whole: Recount, rows: Data, fold: Sequence[int], options: Options) -> None:
        super().__init__(rows, whole.roles, options)
        self._whole, self._fold = whole, set(fold)

    def values(self, name: str) -> Collection[str]:
        return self._whole.values(name)

    def _trained(self) -> Iterable[int]:
        return (row for row in range(len(self._rows)) if row not in self._fold)
