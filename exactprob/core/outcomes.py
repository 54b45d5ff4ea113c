"""What an event or a term says about one outcome: a row of a table, or one item per draw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from exactprob.core.errors import InputError, NoValue
from exactprob.core.evaluate import evaluate, no_model, related
from exactprob.core.events import Aggregate, Alias, And, In, Is, Not, Or, Var
from exactprob.core.expr import Expr, Relation, spelled_out
from exactprob.core.numbers import Value

Outcome = Sequence[Mapping[str, str]]


def holds(event: Expr, outcome: Outcome, draw: int = 0) -> bool:
    """Whether the event occurs. A variable without an index is read at `draw`, counted from 0."""
    match event:
        case Is(var, value):
            return label_of(var, outcome, draw) == value
        case In(var, values):
            return label_of(var, outcome, draw) in values
        case Not(inner):
            return not holds(inner, outcome, draw)
        case And(parts):
            return all(holds(part, outcome, draw) for part in spelled_out(parts))
        case Or(parts):
            return any(holds(part, outcome, draw) for part in spelled_out(parts))
        case Alias(_, inner):
            return holds(inner, outcome, draw)
        case Relation(terms, signs):
            links = zip(signs, pairwise(terms), strict=True)
            return all(_related(left, sign, right, outcome, draw) for sign, (left, right) in links)
    raise NoValue(event)


def label_of(var: Var, outcome: Outcome, draw: int = 0) -> str:
    return outcome[draw if var.index is None else var.index - 1][var.name]


def term_value(term: Expr, outcome: Outcome, draw: int = 0) -> Value:
    """The number that a term takes, or the tuple of group sizes for a pattern."""

    def leaf(node: Expr) -> Value:
        if isinstance(node, Var):
            return node.domain.number(label_of(node, outcome, draw))
        return _aggregate(node, outcome) if isinstance(node, Aggregate) else no_model(node)

    try:
        return evaluate(term, leaf)
    except ZeroDivisionError:
        raise InputError("the query divides by a variable that can be 0. Multiply it out instead.") from None


def _related(left: Expr, sign: str, right: Expr, outcome: Outcome, draw: int) -> bool:
    if sign in "=≠" and isinstance(left, Var) and isinstance(right, Var):
        return (label_of(left, outcome, draw) == label_of(right, outcome, draw)) == (sign == "=")
    return related(term_value(left, outcome, draw), sign, term_value(right, outcome, draw))


def _aggregate(node: Aggregate, outcome: Outcome) -> Value:
    draws, argument = range(len(outcome)), node.argument
    if node.name == "count":
        return Fraction(sum(holds(argument, outcome, draw) for draw in draws))
    if node.name in ("distinct", "pattern"):
        groups = Counter(
            label_of(argument, outcome, draw)
            if isinstance(argument, Var)
            else term_value(argument, outcome, draw)
            for draw in draws
        )
        sizes = tuple(map(Fraction, sorted(groups.values(), reverse=True)))
        return Fraction(len(sizes)) if node.name == "distinct" else sizes
    values = [term_value(argument, outcome, draw) for draw in draws]
    return (
        sum(values, Fraction(0)) if node.name == "sum" else min(values) if node.name == "min" else max(values)
    )
