"""Rules for integrals and infinite sums by numbers. Only checks use them, never a result.

mpmath's own `quad` aims at an absolute error, loses digits at a pole or in a heavy tail, and cannot say that an
integral diverges. So the nodes are laid out here, and only the arithmetic is mpmath's.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import count, pairwise
from typing import Any

import mpmath
from mpmath.calculus.quadrature import GaussLegendre

from exactprob.core.errors import NotChecked

FINE: Any = mpmath.mp.clone()
FINE.dps = 40
COARSE: Any = mpmath.fp
Function = Callable[[Any], Any]
Node = Callable[[float], tuple[Any, Any]]  # x and dx/dt, at t

_TERMS_ADDED = 600  # of an infinite sum, before the rest is extrapolated
_QUIET_TERMS = 12  # negligible ones in a row, after which a sum ends
_MOST_TERMS = 30_000
_FIRST_STEP = 0.5
_NEAREST_STOP = 3.5  # the least t at which negligible terms end a side
_LAST_STOP = 100
_MOST_BITS = 4_000  # of the exponent of a node
_FAR_OUT = 1e80  # times the scale: terms that do not fall by then never will


class Divergent(ZeroDivisionError):
    """A sum or integral that does not settle, and so has no value."""


class _TooCostly(NotChecked):
    pass


class Rule:
    """The arithmetic, the digits that can be trusted, and the nodes that are left for one calculation."""

    def __init__(self, ctx: Any, digits: int, nodes: int, is_nested: bool) -> None:
        self.ctx, self.tolerance = ctx, 10.0**-digits
        self._aim, self._nodes_left, self._is_nested = ctx.mpf(self.tolerance / 100), nodes, is_nested

    def _at(self, function: Function, x: Any) -> Any:
        """0 at the outermost nodes, where rounding reaches a pole or leaves the range of a float."""
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise _TooCostly("a sum or integral that takes over 400,000 terms")
        try:
            value = function(x).real
        except Divergent:
            raise
        except (OverflowError, ValueError, ZeroDivisionError):
            return 0
        return value if value and not (self.ctx.isinf(value) or self.ctx.isnan(value)) else 0

    def integral(self, function: Function, points: Sequence[Any], scale: Any = 1) -> Any:
        """The integral from the first point to the last. The function must be smooth between neighbours.

        `scale` is about how far its bulk reaches towards an infinite end.
        """
        inf = self.ctx.inf
        points = (-inf, self.ctx.mpf(0), inf) if tuple(points) == (-inf, inf) else points
        return sum(self._between(function, low, high, scale) for low, high in pairwise(points))

    def _between(self, function: Function, low: Any, high: Any, scale: Any) -> Any:
        ctx, width = self.ctx, high - low
        if width == ctx.inf:
            return self._to_infinity(function, *((low, scale) if high == ctx.inf else (high, -scale)))
        if (value := self._by_gauss(function, low, width)) is not None:
            return value

        def inside(t: float) -> tuple[Any, Any]:
            offset, slope = _unit_range(ctx, abs(t))
            return low + width * offset if t < 0 else high - width * offset, width * slope

        return self._trapezoids(function, inside, (low, high), ctx.inf)

    def _to_infinity(self, function: Function, end: Any, reach: Any) -> Any:
        """From the end outwards, in the direction of `reach`."""
        near, middle, far = (end + reach * distance for distance in (1, 100, 10**9))
        negligible = self._aim * abs(self._at(function, near))
        is_heavy = all(abs(self._at(function, x) * (x - end) / reach) > negligible for x in (middle, far))

        def outwards(t: float) -> tuple[Any, Any]:
            offset, slope = _half_line(self.ctx, t, is_heavy)
            return end + reach * offset, abs(reach) * slope

        return self._trapezoids(function, outwards, (end,), abs(end) + _FAR_OUT * abs(reach))

    def over_a_bell(self, function: Function, mean: Any, sd: Any) -> Any:
        """The integral over the line of a smooth function times a normal density. Even steps suit that best."""
        stride = 3 * sd / 2
        return self._trapezoids(function, lambda t: (mean + stride * t, stride), (), self.ctx.inf)

    def _by_gauss(self, function: Function, low: Any, width: Any) -> Any:
        """With 6, 12 and 24 nodes, until two agree. None if they do not, as at a pole."""
        before = None
        for degree in (2, 3, 4):
            nodes = _gauss(self.ctx, degree)
            terms = [y * weight for x, weight in nodes if (y := self._at(function, low + width * x))]
            value, size = self.ctx.fsum(terms), self.ctx.fsum(terms, absolute=True)
            if before is not None and abs(value - before) <= self._aim * size:
                return (
                    value * width if abs(value) > 100 * self.ctx.eps * size else 0
                )  # not what rounding leaves
            if before is not None and abs(value - before) > self._aim**0.4 * size:
                break
            before = value
        return None

    def _trapezoids(self, function: Function, node: Node, ends: Sequence[Any], far: Any) -> Any:
        """The trapezoid rule in t, whose step is halved until the sum settles. Each halving doubles its digits."""

        def term(t: float) -> Any:
            x, slope = node(t)
            return 0 if x in ends else self._at(function, x) * slope

        terms = {0.0: term(0.0)}
        for side in (1, -1):
            self._walk_out(terms, term, node, side, ends, far)
        step, total = _FIRST_STEP, self.ctx.fsum(terms.values()) * _FIRST_STEP
        size = self.ctx.fsum(terms.values(), absolute=True) * step
        if not (felt := [t for t, value in terms.items() if abs(value) > self._aim * size]):
            return 0
        first, last = min(felt) - step, max(felt) + step
        for _ in range(5 if self._is_nested else 10):
            between = [term(first + step * (k + 0.5)) for k in range(round((last - first) / step))]
            before, step = total, step / 2
            total = total / 2 + self.ctx.fsum(between) * step
            size = size / 2 + self.ctx.fsum(between, absolute=True) * step
            if abs(total - before) <= self._aim**0.6 * size:
                break
        return total

    def _walk_out(
        self, terms: dict[float, Any], term: Function, node: Node, side: int, ends: Sequence[Any], far: Any
    ) -> None:
        """Add the terms of one side until they are negligible. Raises where they do not fall."""
        largest, before, is_falling = max(map(abs, terms.values())), 0, True
        for t in count(side * _FIRST_STEP, side * _FIRST_STEP):
            x = node(t)[0]
            is_last = x in ends or abs(t) > _LAST_STOP or (x != 0 and not abs(FINE.mag(x)) < _MOST_BITS)
            if (is_last or abs(x) > far) and not is_falling and abs(t) > _NEAREST_STOP:
                raise Divergent
            if (
                is_last
                and abs(t) > _NEAREST_STOP
                and not self._is_nested
                and before > 1e5 * self._aim * largest
            ):
                raise NotChecked("an integral with so strong a pole, or so heavy a tail")
            if is_last:
                return
            size = abs(terms.setdefault(t, term(t)))
            if abs(t) >= _NEAREST_STOP and max(before, size) <= self._aim * largest:  # one may be a zero
                return
            largest, is_falling, before = max(largest, size), not size > 0.999 * before > 0, size

    def series(self, term: Function, low: Any, high: Any, peak: Any = 0, period: int = 1) -> Any:
        """The sum over the whole numbers between the ends. It starts near the `peak`, and stops where terms vanish.

        With a `period`, only every so many terms may be other than 0.
        """
        if high - low <= 4 * _QUIET_TERMS:
            self._nodes_left -= int(high - low)
            return sum(term(self.ctx.mpf(k)) for k in range(_nearest(low), _nearest(high) + 1))
        start = _nearest(min(max(peak, low), high))
        return self._tail(term, start, high, 1, period) + self._tail(term, start - 1, low, -1, period)

    def _tail(self, term: Function, k: int, end: Any, step: int, period: int) -> Any:
        ctx, total, quiet, negligible = self.ctx, 0, 0, self._aim**1.5
        left = math.inf if ctx.isinf(end) else (_nearest(end) - k) * step
        for added in range(_MOST_TERMS):
            if added > left or quiet == _QUIET_TERMS * period:
                return total
            value = self._at(term, ctx.mpf(k))
            total, k = total + value, k + step
            quiet = quiet + 1 if abs(value) <= negligible * abs(total) else 0
            if added == _TERMS_ADDED and left == math.inf and ctx is FINE and period == 1:
                near, far = (abs(x * self._at(term, step * x)) for x in (ctx.mpf(1e12), ctx.mpf(1e18)))
                if far > 0.99 * near > 0:  # the tail is at least as heavy as that of 1/k
                    raise Divergent
                if abs(self._at(term, ctx.mpf(k + step * _MOST_TERMS // 2))) > negligible * abs(total):
                    return total + ctx.sumem(lambda j, k=k: self._at(term, k + step * j), (0, ctx.inf))
        raise NotChecked(f"a sum of over {_MOST_TERMS:,} terms")


def calculated(calculate: Callable[[Rule], Any], is_nested: bool) -> tuple[Any, float]:
    """The number, and the share of it by which it may be off.

    It is found in 40 digits, and trusted to 18, or to 15 if it is nested. Only one that would take
    seconds is found in double precision, and trusted to 8.
    """
    rule = Rule(FINE, 15, 40_000, True) if is_nested else Rule(FINE, 18, 200_000, False)
    try:
        return calculate(rule), rule.tolerance
    except _TooCostly:
        rule = Rule(COARSE, 10, 400_000, is_nested)
        return calculate(rule), 1e-8


def _nearest(x: Any) -> int:
    return int(x + (0.5 if x > 0 else -0.5))


@cache
def _gauss(ctx: Any, degree: int) -> list[tuple[Any, Any]]:
    """Nodes and weights on the range from 0 to 1."""
    nodes = GaussLegendre(FINE).calc_nodes(degree, FINE.prec)
    return [(ctx.mpf((1 + x) / 2), ctx.mpf(weight / 2)) for x, weight in nodes]


@lru_cache(maxsize=4096)
def _unit_range(ctx: Any, t: float) -> tuple[Any, Any]:
    """The tanh-sinh node, as its distance from the nearer end, and its slope."""
    offset = 1 / (1 + FINE.exp(FINE.pi * FINE.sinh(t)))
    return ctx.mpf(offset), ctx.mpf(FINE.pi * FINE.cosh(t) * offset * (1 - offset))


@lru_cache(maxsize=4096)
def _half_line(ctx: Any, t: float, is_heavy: bool) -> tuple[Any, Any]:
    """A node and its slope: exp(t − e⁻ᵗ) for a tail that falls exponentially, and exp(2 sinh t) for a power."""
    up, down = FINE.exp(t), FINE.exp(-t)
    offset = FINE.exp((up if is_heavy else t) - down)
    return ctx.mpf(offset), ctx.mpf(offset * ((up if is_heavy else 1) + down))
