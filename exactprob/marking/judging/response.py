"""What a student answered, in a form that can be held against the key, a mistake or a convention."""

from __future__ import annotations

from abc import ABC, abstractmethod

from exactprob.core.derivation.answers import Answer, Stated
from exactprob.marking.judging.student_working import StudentWorking
from exactprob.marking.reading.typed_numbers import Fit


class Response(ABC):
    working: StudentWorking | None = None
    doubt: str | None = None  # why a person should look, if the answer is not right as read

    @abstractmethod
    def fit(self, answer: Answer) -> Fit: ...

    def imprecision(self) -> str | None:
        """The phrase for a way in which the answer is nearly the key, besides its own digits."""
        return None

    def faulty_form(self) -> str | None:
        """The phrase for what keeps a right value from being a right answer."""
        return None

    def values(self) -> tuple[Stated, ...]:
        """What the student may have gone on with: the value as last stated, then as it stood before rounding."""
        return ()

    def difference(self) -> str | None:
        """A sentence on where a set, vector or table departs from the key."""
        return None
