"""Answers that arrange a variable's values: in a sequence, or in groups."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exactprob.core.derivation.answers import Answer, Items, cell_text, group_name
from exactprob.marking.judging.no_value import no_value_claim
from exactprob.marking.judging.response import Response
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.detex import BREAK
from exactprob.marking.reading.plain_text import from_latex, without_markup
from exactprob.marking.reading.typed_numbers import Fit

_LINK = rf"(?:[\s,;\-−–>→⇒'\"“”{BREAK}]|\b(?:then|and|dann|und)\b)"
_PLACE = r"(?<!\w)(?:(?:[^\W\d]_?|(?:day|time|step|tag|t) ?=? ?)[\[({]?(\d{1,4})[\])}]?\*? ?[=:])"
_DENIAL = re.compile(
    r"\b(?:not|nicht|no|kein\w*)\b(?! (?:closed|abgeschlossen|recurrent|rekurrent))|n['’]t\b|≠", re.I
)
_GROUP = re.compile(r"[{(\[]([^{}()\[\]]*)[})\]]")


def arrangement(text: str, key: Key, answer: Items) -> Response | None:
    """Read the text as a sequence or as groups, if the key is one of these."""
    items = [item for item in answer.items if isinstance(item, str)]
    for variable in key.worked.scope.variables.values() if items else ():
        values = variable.values or ()
        is_sequence = answer.ordered and set(items) <= set(values)
        if is_sequence or (values and all(_is_group(item, values) for item in items)):
            text = without_markup(from_latex(text))
            kind = _Ordered if is_sequence else _Groups
            return no_value_claim(text, key) or kind(text, key, answer, _Values(values))
    return None


def _is_group(item: str, values: Sequence[str]) -> bool:
    return item.startswith("{") and item not in values and set(item[1:-1].split(", ")) <= set(values)


class _Values:
    """The spellings of the values: in any case, and by their initials where those differ."""

    def __init__(self, values: Sequence[str]) -> None:
        self.values = values
        folded = {value.casefold(): value for value in values}
        self._fold = str.casefold if len(folded) == len(values) else str
        initials = {self._fold(value[0]): value for value in values}
        are_words = all(value[0].isalpha() or len(value) == 1 for value in values)
        self._initials = initials if are_words and len(initials) == len(values) else {}
        self._meant = self._initials | {self._fold(value): value for value in values}
        spellings = "|".join(map(re.escape, sorted(self._meant, key=len, reverse=True)))
        # The digits of 0.3 and 1/2 are no values.
        self.pattern = rf"(?<![\w./])(?{'i' * (self._fold is not str)}:{spellings})(?![\w/]|\.\d)"

    def named_in(self, text: str) -> tuple[str, ...]:
        found = (self._meant.get(self._fold(word)) for word in re.findall(self.pattern, text))
        return tuple(filter(None, found))

    def runs(self, text: str) -> list[tuple[str, ...]]:
        """Each stretch of the text that holds values alone."""
        return list(map(self.named_in, re.findall(rf"{self.pattern}(?:{_LINK}+{self.pattern})*", text)))

    def are_all(self, text: str) -> bool:
        """Whether the text holds nothing but values and what parts them."""
        return not re.sub(rf"{self.pattern}|{_LINK}|[.(){{}}\[\]|]", "", text)

    def parted(self, text: str, length: int) -> str:
        """The text with H H F for each HHF of that length."""

        def spaced(word: re.Match[str]) -> str:
            letters = self._fold(word[0])
            is_run = letters not in self._meant and set(letters) <= self._initials.keys()
            return " ".join(word[0]) if is_run else word[0]

        return re.sub(rf"(?<![\w./])\w{{{length}}}(?![\w/]|\.\d)", spaced, text)


class _Ordered(Response):
    """A sequence, alone or after its working. Several are right only if each of them is."""

    def __init__(self, text: str, key: Key, answer: Items, values: _Values) -> None:
        self._key, length = key, len(answer.items)
        text = values.parted(text, length)
        placed = re.findall(rf"{_PLACE} ?({values.pattern})", text, re.IGNORECASE)
        runs = values.runs(re.sub(_PLACE, " . ", text, flags=re.IGNORECASE))
        if len(dict(placed)) == len(set(placed)) == length:
            by_place = sorted(set(placed), key=lambda pair: int(pair[0]))
            runs.append(values.named_in(" ".join(word for _, word in by_place)))
        is_alone = len(runs) == 1 and values.are_all(text)
        whole = (run for run in runs if len(run) % length == 0)  # several may follow each other
        found = [run[start : start + length] for run in whole for start in range(0, len(run), length)]
        self._stated = list(dict.fromkeys(found or (runs if is_alone else ())))
        if not self._stated or _DENIAL.search(text):
            raise Unreadable("no_sequence", count=length)
        if len(self._stated) > 1 and any(map(self._is_right, self._stated)) and not self.fit(answer):
            raise Unreadable("several")

    def _is_right(self, sequence: tuple[str, ...]) -> bool:
        accepts = self._key.worked.derivation.accepts
        return Items(sequence, True) == self._key.answer or bool(accepts and accepts(sequence))

    def fit(self, answer: Answer) -> Fit:
        if answer == self._key.answer:
            return Fit.EXACT if all(map(self._is_right, self._stated)) else Fit.NONE
        return Fit.EXACT if isinstance(answer, Items) and answer.items in self._stated else Fit.NONE

    def reading(self) -> str:
        return "; ".join(" → ".join(sequence) for sequence in self._stated)


class _Groups(Response):
    """A set of sets: each in brackets, or parted by semicolons, bars or lines."""

    def __init__(self, text: str, key: Key, answer: Items, values: _Values) -> None:
        self._key = key
        inside = [group for group in _GROUP.findall(text) if values.are_all(group)]
        outside = _GROUP.sub(" ", text)
        self._is_plain = values.are_all(text)
        if inside:
            groups = [*map(values.named_in, inside)]
            groups += ((value,) for value in values.named_in(outside) if self._is_plain)
        else:
            groups = list(map(values.named_in, re.split(rf"[;|\n{BREAK}]", text))) if self._is_plain else []
            if len(groups) == 1 < len(answer.items):
                groups = []  # 1, 2, 3 may be one group or three
        self._names = {group_name(v for v in values.values if v in group) for group in groups if group}
        if not self._names:
            words = set(re.findall(r"\w+", text.casefold()))
            self._names = {name for word, name in key.worked.derivation.other_names() if word in words}
        if not self._names or _DENIAL.search(text):
            raise Unreadable("no_groups")
        self._is_plain &= not re.search(r"\w ?[-−–] ?\w", text)  # 1-3 may be a range

    def fit(self, answer: Answer) -> Fit:
        is_same = isinstance(answer, Items) and set(map(cell_text, answer.items)) == self._names
        return Fit.EXACT if is_same else Fit.NONE

    def doubt(self) -> str | None:
        """Words around the groups may name further ones, or say something else of some."""
        expected = set(self._key.answer.items) if isinstance(self._key.answer, Items) else set()
        return None if self._is_plain or self._names.isdisjoint(expected) else self._key.sentence("no_groups")

    def reading(self) -> str:
        return ", ".join(sorted(self._names))
