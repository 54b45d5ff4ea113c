"""Checks that a whole number is the least to meet a condition."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.answers import Answer
from exactprob.core.derivation.sweep import Sweep
from exactprob.core.expr.symbols import Least
from exactprob.core.verification.checker import Checker

_ALWAYS_TRIED = 30


def is_least(checker: Checker, query: Least, answer: Answer) -> bool:
    """Every smaller number must fail. Where the quantity is monotone, a few and the one before are enough."""
    if not isinstance(answer, Fraction) or answer.denominator != 1 or answer < 0:
        return False
    sweep, n = Sweep(checker, query), int(answer)
    if not sweep.holds(n):
        return False
    if n > _ALWAYS_TRIED and sweep.is_monotone(0, n - 1, n) and sweep.exists(n - 1):
        return not any(map(sweep.holds, (*range(_ALWAYS_TRIED), n - 1)))
    return not any(map(sweep.holds, range(n)))
