"""Which digits of a number are printed."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from exactprob.core.exact.numbers import integer_text
from exactprob.core.exact.rounding import Digits, magnitude
from exactprob.core.exact.values import digits
from exactprob.core.expr.nodes import Div, Expr, Neg, Num, Rounded
from exactprob.core.settings import Notation

LONGEST_INTEGER = 24  # digits; longer ones print with their middle left out


@lru_cache(maxsize=1024)
def shown_digits(node: Rounded, notation: Notation) -> Digits:
    """A short exact decimal in full, anything else rounded; whole-number digits are never cut."""
    wanted = node.digits or notation.digits
    if node.digits is None and (longer := digits(node.value, wanted + 2)).exact:
        return longer.trimmed()
    rounded = digits(node.value, wanted)
    return (
        digits(node.value, rounded.magnitude + 1) if wanted <= rounded.magnitude < 9 else rounded
    ).trimmed()


def is_scientific(shown: Digits) -> bool:
    return not -4 <= shown.magnitude < 9


def is_unwieldy(number: Expr) -> bool:
    """Whether an integer or a fraction is too long to be printed whole."""
    if isinstance(number, Neg):
        return is_unwieldy(number.operand)
    parts = (number.top, number.bottom) if isinstance(number, Div) else (number,)
    integers = [abs(part.value.numerator) for part in parts if isinstance(part, Num) and not part.written]
    return len(integers) == len(parts) and max(integers) >= 10**LONGEST_INTEGER


def abbreviated(integer: int) -> str:
    size = abs(integer)
    if size < 10**LONGEST_INTEGER:
        return integer_text(integer)
    first = size // 10 ** (magnitude(Fraction(size)) - 5)
    return f"{'-' if integer < 0 else ''}{first}…{size % 10**6:06}"
