"""The answers that a printed table of the normal law leads to: z to two places, and Φ to four."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

import sympy

from exactprob.core.derivation.answers import Answer
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.rounding import rounded
from exactprob.core.exact.values import digits, is_symbolic, normal
from exactprob.topics.variables.engine.trees import Formula

_MOST_LOOKUPS = 4


def answers(key: Answer) -> Iterator[Fraction]:
    """What a student may get in place of a key that holds Φ or its inverse."""
    formula: Formula = key
    lookups = _lookups(key) if is_symbolic(key) and not key.free_symbols else []
    for readings in product(*map(_readings, lookups)) if 0 < len(lookups) <= _MOST_LOOKUPS else ():
        with suppress(*REFUSALS):
            if value := _near(formula.xreplace(dict(zip(lookups, readings, strict=True)))):
                yield value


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
