"""An answer that is a set."""

from __future__ import annotations

import re
from functools import cached_property

from exactprob.core.derivation.answers import Answer, Items, Stated, cell_text
from exactprob.marking import limits
from exactprob.marking.judging.compound import ROW_ENDS, spelling, without_brackets
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable, Unusable
from exactprob.marking.reading.detex import BREAK
from exactprob.marking.reading.prose import FILLERS
from exactprob.marking.reading.splitting import masked, split_outside
from exactprob.marking.reading.typed_numbers import Fit

_REASON = re.compile(r",? (?:because|since|as they|weil|da|denn) .*", re.DOTALL)
_RANGE = re.compile(r"(?<![\d.])(\d{1,6})(?:\s*(?:-|−|\.\.|…|to|bis)\s*|[,;] ?…[,;] ?)(\d{1,6})(?![\d.])")
_BEFORE_ROWS = FILLERS | {"row", "rows", "point", "points", "support", "vectors", "zeile", "zeilen", "punkte"}
_EMPTY = ("", "∅", "ø", "none", "empty", "empty set", "the empty set", "keine", "leer", "leere menge")


class Members(Response):
    """A set, in any order."""

    def __init__(self, text: str, key: Key, answer: Items) -> None:
        self._key = key
        expected = self._spellings(answer)
        self._other_names = {spelling(name, key): item for name, item in key.worked.derivation.other_names()}
        text = _REASON.sub("", text)
        listing = re.split(r"[=:]", masked(text))[-1]
        listing = text[len(text) - len(listing) :].strip().removesuffix(".")
        while (word := re.match(r"([^\W\d]+) ", listing)) and word[1].casefold() in _BEFORE_ROWS - expected:
            listing = listing[word.end() :]
        if not (
            listing.startswith("(") and any(item.startswith("(") for item in (*expected, *self._other_names))
        ):
            listing = without_brackets(listing)
        if all(item.isdigit() for item in expected):
            if (
                sum(abs(int(last) - int(first)) for first, last in _RANGE.findall(listing))
                > limits.SET_MEMBERS
            ):
                raise Unusable("too_large")
            listing = re.sub(r"(?<!\w)[xX#]_?(?=\d)", "", _RANGE.sub(_spelled_out, listing))
        readings = [
            {self._member(item) for item in split_outside(listing, separator)}
            for separator in (rf"{ROW_ENDS}|,|\b(?:and|und)\b", rf"[,;\s{BREAK}]|\b(?:and|und)\b")
        ]
        self._items = (
            set() if listing.casefold() in _EMPTY else max(readings, key=lambda r: len(r & expected))
        )
        if not set(map(self._shape, self._items)) <= set(map(self._shape, expected or self._items)):
            self._items = readings[1]
            if not set(map(self._shape, self._items)) <= set(map(self._shape, expected)):
                raise Unreadable("no_set")
        if not expected and not all(re.search(r"\d|\(", self._shape(item)) for item in self._items):
            raise Unreadable("no_set")

    def _member(self, text: str) -> str:
        """Our spelling of a member. ♦7, 7D and "7 of diamonds" are all 7♦."""
        item = spelling(re.sub(r" (?:of|von) ", " ", text), self._key)
        if item in self._other_names:
            return self._other_names[item]
        return self._two_valued.get(item, item)

    @cached_property
    def _two_valued(self) -> dict[str, str]:
        """Where an outcome is one value of each of two variables: either order, and a synonym's initial."""
        variables = list(self._key.worked.scope.variables.values())
        if len(variables) != 2 or not all(0 < len(each.values or ()) <= 20 for each in variables):
            return {}
        first, second = variables
        initials = {word[0].casefold(): value for word, value in second.synonyms.items() if word.isalpha()}
        spelled = {value.casefold(): value for value in second.values or ()}
        spelled |= initials if len(set(initials.values())) == len(spelled) else {}
        pairs = [
            (one.casefold(), word, value) for one in first.values or () for word, value in spelled.items()
        ]
        return {
            text: f"{one}{value.casefold()}"
            for order in (-1, 1)
            for one, word, value in pairs
            if (text := "".join((one, word)[::order]))
        }

    def reading(self) -> str:
        return f"{{{', '.join(sorted(self._items, key=lambda item: (len(item), item)))}}}"

    def _spellings(self, answer: Items) -> set[str]:
        return {spelling(cell_text(item), self._key) for item in answer.items}

    def _shape(self, item: str) -> str:
        """The item with each value as a 0: one of another shape was misread, rather than wrong."""
        values = sorted({value.casefold() for value in self._key.worked.scope.owners}, key=len, reverse=True)
        return re.sub("(?:" + "|".join([*map(re.escape, values[:200]), r"\d"]) + ")+", "0", item)

    def fit(self, answer: Answer) -> Fit:
        is_same = isinstance(answer, Items) and not answer.ordered and self._spellings(answer) == self._items
        return Fit.EXACT if is_same else Fit.NONE

    def values(self) -> tuple[Stated, ...]:
        return (tuple(sorted(self._items, key=lambda item: (len(item), item))),)

    def difference(self) -> str | None:
        expected = self._spellings(self._key.answer)  # type: ignore[arg-type]
        missing, extra = len(expected - self._items), len(self._items - expected)
        parts = [
            self._key.sentence(name, count=count)
            for name, count in (("missing", missing), ("extra", extra))
            if count
        ]
        return " ".join(parts)


def _spelled_out(match: re.Match[str]) -> str:
    first, last = int(match[1]), int(match[2])
    return ", ".join(map(str, range(first, last + 1))) if first < last else match[0]
