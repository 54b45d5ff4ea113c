"""Printed formulas, integrals and infinite sums as numbers. Only checks and pictures use them, never a result."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import add, eq, ge, gt, le, lt, mul, ne
from typing import Any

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
from exactprob.core.expr.walking import bound_letter, children, walk
from exactprob.core.verification.rules import COARSE as COARSE
from exactprob.core.verification.rules import FINE as FINE
from exactprob.core.verification.rules import Rule, calculated

Point = Mapping[Expr, Any]
Compiled = Callable[[Point], Any]

_SIGNS = {"=": eq, "≠": ne, "<": lt, "≤": le, ">": gt, "≥": ge}
_BITS = intervals.context(200)
_MOST_BITS = 4_000_000  # of a fraction; anything smaller counts as about 0


def enclosed(number: Any, slack: Any) -> Value:
    """A computed number as a value that agrees with everything within the slack."""
    if number and FINE.mag(number) < -_MOST_BITS:
        number, slack = 0, FINE.ldexp(1, -4_000)
    middle, radius = (Fraction(*map(int, to_rational(FINE.mpf(part)._mpf_))) for part in (number, slack))
    return Enclosed(middle - radius, middle + radius) if radius else middle


def as_number(value: Value, ctx: Any) -> Any:
    if isinstance(value, Fraction):
        return _within(ctx, FINE.mpf(value.numerator) / value.denominator)
    return _within(ctx, FINE.mpf(intervals.enclosure(value, _BITS).mid._mpi_[0]))


def _within(ctx: Any, number: Any) -> Any:
    return number if ctx is FINE else float(number)


def compiled(node: Expr, ctx: Any, snap: float = 0, rule: Rule | None = None) -> Compiled:
    """The number that an expression has, or the truth of an event, at a point. The point gives each name.

    Numbers that differ by less than `snap` count as equal, as 0.1 + 0.2 and 0.3 must in a sum over atoms.
    An integral or a sum needs a `rule`.
    """
    if isinstance(node, ex.Num | ex.Rounded | ex.Known):
        return _constant(as_number(evaluate(node), ctx))
    if isinstance(node, ex.Infinite) or node == ex.Sym("pi"):
        return _constant(ctx.inf if isinstance(node, ex.Infinite) else +ctx.pi)
    if rule and isinstance(node, ex.Integral | ex.Big):
        return _over_a_range(node, rule)
    if not isinstance(node, (*ex.ARITHMETIC, ex.Relation, And, Or, Not, Alias)):
        return lambda point: point[node]
    parts = [compiled(part, ctx, snap, rule) for part in ex.spelled_out(children(node))]
    function = _of_parts(node, parts, ctx, snap)
    with suppress(KeyError, ArithmeticError, ValueError):  # what needs no point is worked out once
        return _constant(function({}))
    return function


def _constant(number: Any) -> Compiled:
    return lambda point: number


def _of_parts(node: Expr, parts: list[Compiled], ctx: Any, snap: float) -> Compiled:
    match node:
        case ex.Add():
            return lambda point: reduce(add, [part(point) for part in parts])
        case ex.Mul():
            return lambda point: reduce(mul, [part(point) for part in parts])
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
            if not snap:
                return lambda point: all(holds(left(point), right(point)) for holds, (left, right) in links)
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
    is_nested = any(type(part) in (ex.Integral, ex.Big) for part in walk(node.body))
    try:
        number, share = calculated(lambda rule: _over_a_range(node, rule)({}), is_nested)
    except KeyError:
        raise NotChecked("an integral or sum in symbols") from None
    return enclosed(number, share * (1 + abs(number)))


def _over_a_range(node: ex.Integral | ex.Big, rule: Rule) -> Compiled:
    letter = bound_letter(node)
    body = compiled(node.body, FINE if isinstance(node, ex.Bracket) else rule.ctx, rule=rule)
    if isinstance(node, ex.Integral):
        ends = node.low, node.high
    elif isinstance(node.below, ex.Relation) and node.above is not None:
        ends = node.below.terms[1], node.above
    else:
        raise NoValue(node)
    low, high = (compiled(end, rule.ctx) for end in ends)

    def value(point: Point) -> Any:
        def at(x: Any) -> Any:
            return body({**point, letter or node: x})

        if isinstance(node, ex.Bracket):
            return _within(rule.ctx, _limit(at, high(point), -1) - _limit(at, low(point), 1))
        if isinstance(node, ex.Big):
            return rule.series(at, low(point), high(point))
        return rule.integral(at, (low(point), high(point)))

    return value


def _limit(function: Callable[[Any], Any], end: Any, inward: int) -> Any:
    """The value at an end of a range, or very near it where the function has none there."""
    if abs(end) == FINE.inf:
        return function(-inward * FINE.mpf(10) ** 600)
    try:
        if FINE.isfinite(value := function(FINE.mpf(end))):
            return value.real
    except ZeroDivisionError:
        pass
    return function(end + inward * (abs(end) * 1e-38 or FINE.mpf(10) ** -600)).real
