"""Shows that bounds are tight: a dual certificate for each case, and a table that comes as close as is said."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Expr
from exactprob.topics.given.checking.means import Mean
from exactprob.topics.given.checking.system import System
from exactprob.topics.given.checking.table import Table
from exactprob.topics.given.coefficients import RATIONALS

UNRESOLVED = "what follows from an independence of events whose probabilities are all open"


def extreme(cases: Sequence[System], term: Expr, sign: int, witnesses: Iterable[Table]) -> Fraction:
    """The highest (sign 1) or lowest (−1) value of a term. The `witnesses` are known to fit the facts."""
    mean = _mean(cases, term).changed(lambda value: sign * value)
    found = [(*case.highest(mean), case) for case in _where_defined(cases, mean)]
    best = max(value for value, _, _ in found)
    for value, corner, case in found:
        if value == best and not case.unresolved:
            return sign * best  # mixing in a little of a table that fits keeps it as near as one likes
        tables = chain(witnesses, filter(case.fits, [corner]), _reaching(case, mean, best))
        if any(table.mass(mean.condition) and table.value(term) == sign * best for table in tables):
            return sign * best
    raise NotChecked(UNRESOLVED)


def is_reached(cases: Sequence[System], term: Expr, value: Value) -> bool:
    """Whether the term has this value in some table that fits the facts."""
    mean = _mean(cases, term)
    return any(not _face(case, mean, value).is_contradictory for case in _where_defined(cases, mean))


def _mean(cases: Sequence[System], term: Expr) -> Mean:
    mean = Mean.of(cases[0].demands.outcomes, term)
    if not mean.is_rational or any(case.field is not RATIONALS for case in cases):
        raise NoValue(term)
    return mean


def _where_defined(cases: Sequence[System], mean: Mean) -> list[System]:
    return [case for case in cases if case.generic[0].mass(mean.condition)]


def _face(case: System, mean: Mean, value: Value) -> System:
    return System(case.demands.with_zero(mean.minus(value)), symbols=case.symbols)


def _reaching(case: System, mean: Mean, value: Value) -> Iterator[Table]:
    face = _face(case, mean, value)
    if not face.is_contradictory:
        yield from face.fitting()
