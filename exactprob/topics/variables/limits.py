"""Limits of this topic, and its two ways to give no number. docs/random-variables.md states them."""

from __future__ import annotations

from exactprob.core.errors import InputError
from exactprob.core.phrase import Phrase

VARIABLES = 60
PIECES = 400  # of one pmf or density
TERMS_ADDED = 2_500
TRIALS_ADDED = 10_000  # the n of a binomial whose terms are added
OUTCOMES = 20_000
CASES = 400  # of a total probability
COPIES = 1_000_000
CUTS = 40  # of a line, by one event
STANDARD_SCORE = 50
SYMPY_CALLS = 2_500_000  # one or two seconds, for each search


class Beyond(InputError):
    """The question is well posed, but has no argument or closed form here."""


class NoAnswer(ZeroDivisionError):
    """The answer is undefined, for this `reason`."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class Diverges(NoAnswer):
    """A sum or an integral has no finite value."""
