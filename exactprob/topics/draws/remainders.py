"""Events on remainders, such as N mod 5 = 0."""

from __future__ import annotations

from typing import NamedTuple

from exactprob.core.expr.events import unnamed
from exactprob.core.expr.nodes import Call, Expr, Num, Relation


class Remainder(NamedTuple):
    """The event `term` mod `divisor` = `rest`."""

    term: Expr
    divisor: int
    rest: int


def as_remainder(event: Expr) -> Remainder | None:
    match unnamed(event):
        case Relation((Call("mod", (term, Num(divisor, None))), Num(rest, None)), ("=",)) if (
            0 <= rest < divisor
        ):
            return Remainder(term, int(divisor), int(rest))
    return None
