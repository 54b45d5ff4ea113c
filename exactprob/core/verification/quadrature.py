"""Integrals and infinite sums by numbers, with mpmath. Only checks and pictures use it, never a result.

A single integral is taken in 40 digits and trusted to 18. Nested ones would then take seconds each, so they
are taken in double precision and trusted to 8.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from operator import eq, ge, gt, le, lt, ne
from typing import Any

import mpmath
from mpmath.libmp import to_rational

from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact import intervals
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.symbolic import Enclosed
from exactprob.core.expr import nodes as ex
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Alias, And, Not, Or
from exactprob.core.expr.functions import FUNCTIONS
from exactprob.core.expr.nodes import Expr

FINE: Any = mpmath.mp.clone()
FINE.dps = 40
COARSE: Any = mpmath.fp
Point = Mapping[Expr, Any]
Compiled = Callable[[Point], Any]

_SIGNS = {"=": eq, "≠": ne, "<": lt, "≤": le, ">": gt, "≥": ge}
_BITS = intervals.context(200)
_TERMS_ADDED = 600  # of an infinite sum, before the rest is extrapolated
_QUIET_TERMS = 12  # negligible ones in a row, after which a sum ends
_MOST_TERMS = 30_000
_UNSETTLED = 1e-6  # an error of this share of the value says that there is none


def tolerance(ctx: Any) -> float:
    return 1e-18 if ctx is FINE else 1e-8


def enclosed(number: Any, slack: Any) -> Value:
    """A computed number as a value that agrees with everything within the slack."""
    middle, radius = (Fraction(*map(int, to_rational(FINE.mpf(part)._mpf_))) for part in (number, slack))
    return Enclosed(middle - radius, middle + radius) if radius else middle


def as_number(value: Value, ctx: Any) -> Any:
    if isinstance(value, Fraction):
        return _within(ctx, FINE.mpf(value.numerator) / value.denominator)
    return _within(ctx, FINE.mpf(intervals.enclosure(value, _BITS).mid._mpi_[0]))


def _within(ctx: Any, number: Any) -> Any:
    return number if ctx is FINE else float(number)


def compiled(node: Expr, ctx: Any, snap: float = 0) -> Compiled:
    """The number that an expression has, or the truth of an event, at a point. The point gives each name.

    Numbers that differ by less than `snap` count as equal, as 0.1 + 0.2 and 0.3 must in a sum over atoms.
    """
    if isinstance(node, ex.Num | ex.Rounded | ex.Known):
        number = as_number(evaluate(node), ctx)
        return lambda point: number
    if isinstance(node, ex.Infinite) or node == ex.Sym("pi"):
        return lambda point: ctx.inf if isinstance(node, ex.Infinite) else +ctx.pi
    if isinstance(node, ex.Integral | ex.Big):
        return _over_a_range(node, ctx)
    if not isinstance(node, (*ex.ARITHMETIC, ex.Relation, And, Or, Not, Alias)):
        return lambda point: point[node]
    parts = [compiled(part, ctx, snap) for part in ex.spelled_out(ex.children(node))]
    match node:
        case ex.Add():
            return lambda point: sum([part(point) for part in parts])
        case ex.Mul():
            return lambda point: math.prod([part(point) for part in parts])
        case ex.Neg():
            return lambda point: -parts[0](point)
        case ex.Div():
            return lambda point: parts[0](point) / parts[1](point)
        case ex.Pow():
            return lambda point: parts[0](point) ** parts[1](point)
        case ex.Call(name) if function := FUNCTIONS[name].approximate:
            return lambda point: function(ctx, *[part(point) for part in parts])
        case ex.Relation(_, signs):
            links = list(zip(map(_SIGNS.__getitem__, signs), pairwise(parts), strict=True))
            return lambda point: all(
                holds(gap if abs(gap := left(point) - right(point)) > snap else 0, 0)
                for holds, (left, right) in links
            )
        case And() | Alias():
            return lambda point: all(part(point) for part in parts)
        case Or():
            return lambda point: any(part(point) for part in parts)
        case Not():
            return lambda point: not parts[0](point)
    raise NoValue(node)


def value_of(node: ex.Integral | ex.Big) -> Value:
    """The value of an integral, a bracket or a sum, from what is printed of it."""
    inner = [part for part in ex.walk(node.body) if type(part) in (ex.Integral, ex.Big)]
    ctx = COARSE if inner else FINE
    try:
        number = compiled(node, ctx)({})
    except KeyError:
        raise NotChecked("an integral or sum in symbols") from None
    return enclosed(number, tolerance(ctx) * (1 + abs(number)))


def _over_a_range(node: ex.Integral | ex.Big, ctx: Any) -> Compiled:
    letter, body = ex.bound_letter(node), compiled(node.body, FINE if isinstance(node, ex.Bracket) else ctx)
    if isinstance(node, ex.Integral):
        ends = node.low, node.high
    elif isinstance(node.below, ex.Relation) and node.above is not None:
        ends = node.below.terms[1], node.above
    else:
        raise NoValue(node)
    low, high = (compiled(end, ctx) for end in ends)

    def value(point: Point) -> Any:
        def at(x: Any) -> Any:
            return body({**point, letter or node: x})

        if isinstance(node, ex.Bracket):
            return _within(ctx, _limit(at, high(point), -1) - _limit(at, low(point), 1))
        if isinstance(node, ex.Big):
            return series(at, low(point), high(point), ctx)
        return integral(at, (low(point), high(point)), ctx)

    return value


def _limit(function: Callable[[Any], Any], end: Any, inward: int) -> Any:
    """The value at an end of a range, or very near it where the function has none there."""
    if abs(end) == FINE.inf:
        return function(-inward * FINE.mpf(10) ** 200)
    try:
        if FINE.isfinite(value := function(FINE.mpf(end))):
            return value.real
    except ZeroDivisionError:
        pass
    return function(end + inward * (abs(end) * 1e-38 or FINE.mpf(10) ** -200)).real


def _guarded(function: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """0 at the outermost nodes, where rounding reaches a pole or leaves the range of a float."""

    def guarded(x: Any) -> Any:
        try:
            value = function(x).real
        except (OverflowError, ValueError, ZeroDivisionError) as error:
            if isinstance(error, Divergent):
                raise
            return 0
        return value if abs(value) < math.inf else 0

    return guarded


class Divergent(ZeroDivisionError):
    """A sum or integral that does not settle, and so has no value."""


def integral(function: Callable[[Any], Any], points: Sequence[Any], ctx: Any) -> Any:
    """The integral from the first point to the last. The function must be smooth between neighbours."""
    guarded = _guarded(function)
    for end in {points[0], points[-1]} & {ctx.inf, -ctx.inf}:
        _require_decay(guarded, 1 if end > 0 else -1, ctx)
    total, doubt = _in_parts(guarded, points, ctx)
    if ctx is FINE and 0 < (size := abs(total)) < 1e-12:  # mpmath aims at an absolute error
        total, doubt = (size * part for part in _in_parts(lambda x: guarded(x) / size, points, ctx))
    if ctx is FINE and doubt > _UNSETTLED * min(abs(total) + _UNSETTLED, 1000):
        raise Divergent
    return total


def _in_parts(function: Callable[[Any], Any], points: Sequence[Any], ctx: Any) -> tuple[Any, Any]:
    """The integral and its error. Gauss's rule is quicker, and tanh-sinh copes with poles and infinite ends."""
    total = doubt = 0
    for ends in pairwise(points):
        error = 1
        if ctx is FINE and ends[1] - ends[0] < ctx.inf:
            value, error = ctx.quad(function, ends, method="gauss-legendre", maxdegree=4, error=True)
        if error > 1e-28:
            is_easy = ctx is COARSE and ends[1] - ends[0] < ctx.inf  # more nodes would only add rounding
            value, error = ctx.quad(function, ends, error=True, maxdegree=4 if is_easy else None)
        total, doubt = total + value, doubt + error
    return total, doubt


def _require_decay(function: Callable[[Any], Any], direction: int, ctx: Any) -> None:
    """x f(x) must fall far out, or the tail is at least as heavy as that of 1/x."""
    if ctx is FINE:
        near, far = (abs(x * function(direction * x)) for x in (ctx.mpf(10) ** 12, ctx.mpf(10) ** 18))
        if far > 0.99 * near > 0:
            raise Divergent


def series(term: Callable[[Any], Any], low: Any, high: Any, ctx: Any, peak: Any = 0, period: int = 1) -> Any:
    """The sum over the whole numbers between the ends. It starts near the `peak`, and stops where terms vanish.

    With a `period`, only every so many terms may be other than 0.
    """
    if high - low <= 4 * _QUIET_TERMS:
        return sum(term(ctx.mpf(k)) for k in range(_nearest(low), _nearest(high) + 1))
    start = _nearest(min(max(peak, low), high))
    return _tail(term, start, high, 1, ctx, period) + _tail(term, start - 1, low, -1, ctx, period)


def _nearest(x: Any) -> int:
    return int(x + (0.5 if x > 0 else -0.5))


def _tail(term: Callable[[Any], Any], k: int, end: Any, step: int, ctx: Any, period: int) -> Any:
    total, quiet, guarded, negligible = 0, 0, _guarded(term), 1e-32 if ctx is FINE else 1e-14
    for count in range(_MOST_TERMS):
        if (k - end) * step > 0 or quiet == _QUIET_TERMS * period:
            return total
        value = guarded(ctx.mpf(k))
        total, k = total + value, k + step
        quiet = quiet + 1 if abs(value) <= negligible * abs(total) else 0
        if count == _TERMS_ADDED and abs(end) == ctx.inf and ctx is FINE and period == 1:
            _require_decay(guarded, step, ctx)
            if abs(guarded(ctx.mpf(k + step * _MOST_TERMS // 2))) > negligible * abs(total):
                return total + ctx.sumem(lambda j, first=k: guarded(first + step * j), (0, ctx.inf))
    raise NotChecked(f"a sum of over {_MOST_TERMS:,} terms")
