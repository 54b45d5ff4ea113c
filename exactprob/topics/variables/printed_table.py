"""The answers that a printed table of the normal law leads to: z to two places, and Φ to four."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product

import sympy

from exactprob.core.derivation.answers import Answer, Stated, is_number
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.rounding import round_significant, rounded
from exactprob.core.exact.values import digits, normal
from exactprob.topics.variables.engine.trees import Formula

_MOST_LOOKUPS = 4


def accepting(answer: Answer) -> Callable[[Stated], bool] | None:
    """A test for such answers, if the key needs the table."""
    if not is_number(answer) or isinstance(answer, Fraction) or answer.free_symbols or not _lookups(answer):
        return None
    return partial(_is_from_table, answer)


def _lookups(value: Formula) -> list[Formula]:
    return sorted(value.atoms(sympy.erf, sympy.erfinv), key=str)


def _near(value: Formula) -> Fraction:
    return digits(normal(value), 30).value


def _readings(lookup: Formula) -> set[Formula]:
    """What a careful student has in its place. Halfway between two rows, she may take either."""
    if isinstance(lookup, sympy.erfinv):
        z = _near(lookup * sympy.sqrt(2))
        scores = {rounded(z, -2).value, rounded(z, -3).value, rounded(rounded(z, -3).value, -2).value}
        return {sympy.Rational(score) / sympy.sqrt(2) for score in scores}
    z = _near(lookup.args[0] * sympy.sqrt(2))
    scores = {rounded(z + shift, -2).value for shift in (Fraction(1, 10**9), -Fraction(1, 10**9))}
    chances = (_near((1 + sympy.erf(sympy.Rational(score) / sympy.sqrt(2))) / 2) for score in scores)
    return {2 * sympy.Rational(rounded(chance, -4).value) - 1 for chance in chances}


@lru_cache(maxsize=64)
def _answers(key: Formula) -> list[Fraction]:
    lookups, found = _lookups(key), []
    for readings in product(*map(_readings, lookups)) if len(lookups) <= _MOST_LOOKUPS else ():
        with suppress(*REFUSALS):
            found.append(_near(key.xreplace(dict(zip(lookups, readings, strict=True)))))
    return found


def _is_from_table(key: Value, stated: Stated) -> bool:
    """Whether it is one of those answers, in full or rounded to at least three digits."""
    return isinstance(stated, Fraction) and any(
        stated == round_significant(answer, kept).value
        for answer in _answers(key)
        if answer
        for kept in range(3, 12)
    )
