"""Putting a classifier's scores in certified order, and printing them so that they differ."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cmp_to_key
from itertools import groupby

from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, compare, digits, has_symbols
from exactprob.core.expr.nodes import Expr, Rounded

_EASY_DENOMINATOR = 60
_MOST_DIGITS = 12


def ascending(scores: Iterable[Value]) -> list[list[Value]]:
    """The different scores from the lowest up. Equal values that are written differently share a list."""
    distinct = dict.fromkeys(scores)
    if any(map(has_symbols, distinct)):
        raise InputError("the order of the scores depends on a symbol. Give it a number.")
    rough = {score: _rough(score) for score in distinct}
    exactly = cmp_to_key(compare)
    return [
        list(alike)
        for _, near in groupby(sorted(rough, key=rough.__getitem__), rough.__getitem__)
        for _, alike in groupby(sorted(near, key=exactly), exactly)
    ]


def _rough(score: Value) -> tuple[int, int, int]:
    """Certified rounding keeps the order, so only scores with the same digits need the slow comparison."""
    mantissa, exponent, _ = digits(score, _MOST_DIGITS)
    sign = (mantissa > 0) - (mantissa < 0)
    return sign, sign * exponent, mantissa


def told_apart(scores: Sequence[Value]) -> list[Expr]:
    """The scores as fractions that are easy to compare, or else with as many digits as it takes to tell them apart."""
    denominators = [score.denominator for score in scores if isinstance(score, Fraction)]
    if len(denominators) == len(scores) and math.lcm(*denominators) <= _EASY_DENOMINATOR:
        return list(map(as_expr, scores))
    enough = (n for n in range(3, _MOST_DIGITS) if len({digits(s, n)[:2] for s in scores}) == len(scores))
    wanted = next(enough, _MOST_DIGITS)
    return [Rounded(score, wanted) for score in scores]
