"""What a student answered, in a form that can be held against the key, a mistake or a convention."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from exactprob.core.derivation.answers import Answer, Stated
from exactprob.core.phrase import Words
from exactprob.marking.judging.argument import Argument
from exactprob.marking.reading.typed_numbers import Fit


class Caveat(NamedTuple):
    """Why a value earns nothing by itself. `suggested` replaces the verdict that the value would get."""

    sentence: str
    suggested: str | None = None
    is_certain: bool = False  # the answer is then wrong, and needs no review


class Response(ABC):
    arguments: Sequence[Argument] = ()
    caveat: Caveat | None = None  # it stands between a right value and its points

    @abstractmethod
    def fit(self, answer: Answer) -> Fit: ...

    @abstractmethod
    def reading(self) -> str:
        """What was taken as the answer."""

    def doubt(self) -> str | None:
        """A sentence on why a person should look, if the answer is not right as read."""
        return None

    def convention(self) -> Words | None:
        """The convention under which what it says is the key, such as an sd in the place of a variance."""
        return None

    def imprecision(self) -> str | None:
        """The phrase for a way in which the answer is nearly the key, besides its own digits."""
        return None

    def shortfall(self, found: Fit) -> str:
        """The phrase for what is amiss with its digits, where they fit the key only so far."""
        return "truncated" if found is Fit.TRUNCATED else "few_digits"

    def faulty_form(self) -> str | None:
        """The phrase for what keeps a right value from being a right answer."""
        return None

    def values(self) -> tuple[Stated, ...]:
        """What the student may have gone on with: the value as last stated, then as it stood before rounding."""
        return ()

    def difference(self) -> str | None:
        """A sentence on where a set, vector or table departs from the key."""
        return None
