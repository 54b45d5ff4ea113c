"""Variables, and the values that each can take."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from exactprob.core.errors import InputError, listed, quoted, suggestion
from exactprob.core.exact.numbers import as_number

TRUE, FALSE = "true", "false"
_NUMBERS_KEPT = 10_000  # a column of measurements has too many to keep
_TRUE_FALSE = ((TRUE, FALSE), ("t", "f"), ("wahr", "falsch"))
_YES_NO = (("yes", "no"), ("1", "0"), ("ja", "nein"), *_TRUE_FALSE)


@dataclass(frozen=True, eq=False)
class Variable:
    """A name and what it can take: the listed `values`, the numbers of a `line`, or, with neither, any text."""

    name: str
    values: tuple[str, ...] | None
    synonyms: Mapping[str, str] = field(default_factory=dict)
    ranks: Mapping[str, int] = field(default_factory=dict)
    is_event: bool = False
    line: Literal["integers", "reals"] | None = None
    first_index: int = 1  # 0 where the index is a time
    names_rows: bool = False  # like Day with D1, D2, …, it only tells a table's rows apart

    @staticmethod
    def event(name: str) -> Variable:
        """A name that is true or false, and prints as A or ¬A."""
        return Variable(name, (TRUE, FALSE), is_event=True)

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {**self.synonyms, **{value: value for value in self.values or ()}}

    @cached_property
    def is_numeric(self) -> bool:
        return all(as_number(value) is not None for value in self.values or ())

    @cached_property
    def true_value(self) -> str | None:
        """The value that the name alone stands for, if this is a yes/no variable."""
        if not self.values or len(self.values) > 2:
            return None
        folded = {value.casefold(): value for value in self.values}
        return next((folded.get(pair[0]) for pair in _YES_NO if set(folded) <= set(pair)), None)

    @cached_property
    def is_true_or_false(self) -> bool:
        """Whether its two listed values are truth values, so that a textbook writes it as an event."""
        if self.is_event or len(self.values or ()) != 2:
            return False
        return {value.casefold() for value in self.values or ()} in map(set, _TRUE_FALSE)

    def value(self, text: str) -> str:
        """The label that `text` spells."""
        if self.line:
            return self._on_line(text)
        if self.values is None:
            return text
        if text not in self.spellings:
            raise InputError(
                f"{self.name} has no value {quoted(text)}.{suggestion(text, self.spellings)} "
                f"It has {listed(self.values)}."
            )
        return self.spellings[text]

    def _on_line(self, text: str) -> str:
        number = as_number(text)
        if number is None or (self.line == "integers" and number.denominator > 1):
            kind = "whole numbers" if self.line == "integers" else "numbers"
            raise InputError(f"{self.name} has no value {quoted(text)}. It takes {kind}.")
        return text

    def number(self, value: str) -> Fraction:
        if value in self._numbers:
            return self._numbers[value]
        number = Fraction(self.ranks[value]) if value in self.ranks else as_number(value)
        if number is None:
            raise InputError(
                f"{self.name} has the value {quoted(value)}, which is not a number. Use = or in."
            )
        if len(self._numbers) < _NUMBERS_KEPT:
            self._numbers[value] = number
        return number

    @cached_property
    def _numbers(self) -> dict[str, Fraction]:
        return {}
