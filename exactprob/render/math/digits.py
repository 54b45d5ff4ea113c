"""Which digits of a number are printed."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from exactprob.core.exact.numbers import Value, integer_text
from exactprob.core.exact.rounding import Digits, magnitude
from exactprob.core.exact.values import digits
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Div, Expr, Neg, Num, Rounded, number
from exactprob.core.settings import Notation

LONGEST_INTEGER = 24  # digits; longer ones print with their middle left out
_DIGITS_OF_SIZE = 12
_LONG_DENOMINATOR = 10**6  # seven digits
_MOST_PLACES = 6  # of an exact decimal result, after its leading zeros


@lru_cache(maxsize=1024)
def shown_digits(node: Rounded, notation: Notation) -> Digits:
    """A short exact decimal in full, anything else rounded; whole-number digits are never cut."""
    wanted = node.digits or notation.digits
    if node.in_places:
        wanted += max(digits(node.value, _DIGITS_OF_SIZE).magnitude + 1, 0)
    if node.digits is None and (longer := digits(node.value, wanted + 2)).exact:
        return longer.trimmed()
    rounded = digits(node.value, wanted)
    return (
        digits(node.value, rounded.magnitude + 1) if wanted <= rounded.magnitude < 9 else rounded
    ).trimmed()


def prefers_decimal(value: Fraction, notation: Notation) -> bool:
    """Whether a reader wants this result by its digits rather than as a fraction."""
    if notation.numbers == "auto":
        return value.denominator >= _LONG_DENOMINATOR
    return notation.numbers == "decimals" and value.denominator > 1


def in_chosen_form(node: Num | Div, notation: Notation) -> Expr:
    """A worked-out number as a fraction or as a decimal, whichever the notation asks for."""
    match node:
        case Num(value, is_result=True) if notation.numbers == "fractions":
            return number(value)
        case Num(value, is_result=True) if value.denominator >= _LONG_DENOMINATOR or _has_many_digits(node):
            return Rounded(value)
        case Div(Num(top), Num(bottom), True) if prefers_decimal(top / bottom, notation):
            return Rounded(top / bottom)
    return node


def summed_alike(terms: tuple[Expr, ...], notation: Notation) -> tuple[Expr, ...]:
    """The terms of a sum. If one result among them must be a decimal, the other fractions become decimals too."""
    results = [term for term in terms if isinstance(term, Div) and term.is_result]
    if not any(isinstance(in_chosen_form(term, notation), Rounded) for term in results):
        return terms
    return tuple(Rounded(as_fraction(term)) if term in results else term for term in terms)


def _has_many_digits(decimal: Num) -> bool:
    places = (decimal.written or "").partition(".")[2]
    return len(places.lstrip("0")) > _MOST_PLACES


def is_scientific(shown: Digits) -> bool:
    return not -4 <= shown.magnitude < 9


def rounded_alike(values: Sequence[Value], wanted: int | None = None) -> list[Rounded]:
    """Numbers that are compared, as decimals. If one needs a power of ten, all but 0 get one."""
    scientific = any(is_scientific(digits(value, _DIGITS_OF_SIZE)) for value in values if value != 0)
    return [Rounded(value, wanted, scientific and value != 0) for value in values]


def is_unwieldy(shown: Expr) -> bool:
    """Whether an integer or a fraction is too long to be printed whole."""
    if isinstance(shown, Neg):
        return is_unwieldy(shown.operand)
    parts = (shown.top, shown.bottom) if isinstance(shown, Div) else (shown,)
    integers = [abs(part.value.numerator) for part in parts if isinstance(part, Num) and not part.written]
    return len(integers) == len(parts) and max(integers) >= 10**LONGEST_INTEGER


def abbreviated(integer: int) -> str:
    size = abs(integer)
    if size < 10**LONGEST_INTEGER:
        return integer_text(integer)
    first = size // 10 ** (magnitude(Fraction(size)) - 5)
    return f"{'-' if integer < 0 else ''}{first}…{size % 10**6:06}"
