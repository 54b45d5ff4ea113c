"""Events and terms as plain functions of a few quantities, for testing many combinations of them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias, cast

from exactprob.core.errors import InputError
from exactprob.core.expr.evaluate import no_model, occurs, value_or_vector
from exactprob.core.expr.events import Aggregate, Alias, And, Not, Or, conjuncts, variables_in
from exactprob.core.expr.nodes import Add, Expr, Neg, Relation, spelled_out
from exactprob.core.expr.walking import walk
from exactprob.topics.draws.urn import Rational, Reading, exact, plain

Quantities: TypeAlias = Sequence[Reading] | Mapping[int, Reading]
Function: TypeAlias = Callable[[Quantities], Reading]
_EXACT = (int, Fraction, tuple, str)
_SIGNS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


def aggregates_in(*nodes: Expr | None) -> tuple[Aggregate, ...]:
    parts = (part for node in nodes if node is not None for part in walk(node, stop=(Aggregate,)))
    return tuple(dict.fromkeys(part for part in parts if isinstance(part, Aggregate)))


def names_a_draw(node: Expr) -> bool:
    return any(var.index for var in variables_in(node))


def conditions_on(aggregate: Aggregate, event: Expr) -> tuple[Expr, ...]:
    """The parts of the event that must hold and speak of this aggregate alone."""
    return tuple(
        part
        for part in conjuncts(event)
        if aggregates_in(part) == (aggregate,)
        and not any(variables_in(node) for node in _outside_aggregates(part))
    )


def _outside_aggregates(node: Expr) -> list[Expr]:
    return [part for part in walk(node, stop=(Aggregate,)) if not aggregates_in(part)]


def compiled(node: Expr, places: Mapping[Expr, int]) -> Function:
    """The node as a function of `values`, where values[places[quantity]] is that quantity."""
    if node in places:
        return operator.itemgetter(places[node])
    match node:
        case Alias(_, inner):
            return compiled(inner, places)
        case Not(inner):
            opposite = compiled(inner, places)
            return lambda values: not opposite(values)
        case And(parts) | Or(parts):
            tests = [compiled(part, places) for part in spelled_out(parts)]
            gather = all if isinstance(node, And) else any
            return tests[0] if len(tests) == 1 else lambda values: gather(test(values) for test in tests)
        case Relation((left, right), (sign,)):
            return _comparison(compiled(left, places), sign, compiled(right, places))
        case Relation():
            return compiled(And(links(node)), places)
    if not any(part in places for part in walk(node)):
        constant = _evaluated(node, {}, ())
        return lambda _: constant
    if isinstance(node, Add | Neg):
        members = [
            compiled(part, places) for part in (node.terms if isinstance(node, Add) else (node.operand,))
        ]
        factor = 1 if isinstance(node, Add) else -1
        summands = cast(list[Callable[[Quantities], Rational]], members)  # roots and symbols add up likewise
        return lambda values: factor * sum(summand(values) for summand in summands)
    return lambda values: _evaluated(node, places, values)


def links(chained: Relation) -> tuple[Expr, ...]:
    """a < b < c as a < b and b < c."""
    pairs = zip(pairwise(chained.terms), chained.signs, strict=True)
    return tuple(Relation(pair, (sign,)) for pair, sign in pairs)


def _comparison(left: Function, sign: str, right: Function) -> Function:
    holds = cast(Callable[[Reading, Reading], bool], _SIGNS[sign])

    def test(values: Quantities) -> bool:
        one, other = left(values), right(values)
        if type(one) in _EXACT and type(other) in _EXACT:
            return holds(one, other)
        return occurs(exact(one), sign, exact(other))

    return test


def _evaluated(node: Expr, places: Mapping[Expr, int], values: Quantities) -> Reading:
    try:
        return plain(
            value_or_vector(node, lambda at: exact(values[places[at]]) if at in places else no_model(at))
        )
    except ZeroDivisionError:
        raise InputError("the query divides by something that can be 0. Multiply it out instead.") from None
