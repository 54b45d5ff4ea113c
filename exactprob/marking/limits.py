"""How much of a typed text is read, and the ways in which reading it can fail."""

from __future__ import annotations

from exactprob.core.phrase import Words, say

LENGTH = 20_000
NESTING = 40
TERMS = 500  # the sides of all steps in one answer
NUMBER_DIGITS = 4_000
DECIMAL_EXPONENT = 20_000
BITS = 400_000  # of all the numbers that one answer asks to be computed
ROOT_BITS = 2_000
EXP_ARGUMENT = 10**7
FUNCTIONS = 100  # roots, exponentials and logarithms in one answer
SET_MEMBERS = 10_000  # written as ranges, such as 1-50
SUMMANDS = 400  # of a pasted function such as pbinom
WRITTEN_OUT = 10_000  # nodes that all pasted functions of one answer stand for
MODEL_TERMS = 300
ROUNDED_NUMBERS = 80  # in one side of a step


class Unreadable(Exception):
    """The text has no single reading. `reason` names a phrase of the marking area."""

    def __init__(self, reason: str = "unreadable", **arguments: Words) -> None:
        super().__init__(reason)
        self.words = say(f"marking.{reason}", **arguments)


class Unusable(Unreadable):
    """The text can be read, but is past a limit or divides by zero. It is never passed over as a remark."""
