"""Reading the rows that are to be classified."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import InputError, listed, quoted, suggestion
from exactprob.files.tables.data import Column, Data
from exactprob.topics.naive_bayes.evidence import Observed
from exactprob.topics.naive_bayes.options import Roles


class Cases:
    """Rows to classify: the features that they have, with categories coded as the model codes them."""

    def __init__(self, roles: Roles, domains: Mapping[str, tuple[str, ...]], rows: Data) -> None:
        self.domains, self.rows = domains, rows
        self.gaussian = [name for name in roles.gaussian if name in rows.columns]
        self.words = rows.columns.get(roles.words or "")
        self.categories = {
            name: self._positions(rows.columns[name], values)
            for name, values in domains.items()
            if name in rows.columns and name != roles.words
        }

    def _positions(self, column: Column, values: tuple[str, ...]) -> list[int]:
        """For each of the column's labels, its place among the model's values."""
        places = {value: place for place, value in enumerate(values)}
        # Each table unifies yes and YES on its own, so two tables may have chosen different spellings.
        folded = {value.casefold(): place for value, place in places.items()}
        folded = folded if len(folded) == len(places) else {}
        folded = {**{f"{value}.0": place for value, place in places.items()}, **folded}  # as pandas has them
        positions = [places.get(text, folded.get(text.casefold(), -1)) for text in column.labels]
        for code in (code for code, position in enumerate(positions) if position < 0):
            row = next((row for row, found in enumerate(column.codes) if found == code), None)
            if row is not None:
                text = column.labels[code]
                raise InputError(
                    f"{column.name} has no value {quoted(text)}.{suggestion(text, values)} "
                    f"It has {listed(values)}. To allow another, declare it under values.",
                    self.rows.place(row, column.name),
                )
        return positions

    @cached_property
    def _numbers(self) -> dict[str, tuple[Sequence[int], int, set[int]]]:
        rows = self.rows
        return {name: (*rows.scaled(name), set(rows.columns[name].missing)) for name in self.gaussian}

    def observed(self, row: int) -> Observed:
        found: dict[str, str | Fraction] = {}
        for name, positions in self.categories.items():
            if (code := self.rows.columns[name].codes[row]) >= 0:
                found[name] = self.domains[name][positions[code]]
        for name, (integers, denominator, missing) in self._numbers.items():
            if row not in missing:
                found[name] = Fraction(int(integers[row]), denominator)
        if self.words and (code := self.words.codes[row]) >= 0:
            found[self.words.name] = self.words.labels[code]
        return found
