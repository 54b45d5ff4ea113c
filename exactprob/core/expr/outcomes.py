"""What an event or a term says about one outcome: a row of a table, or one item for each index."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from exactprob.core.errors import InputError, NoValue, UndefinedValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import in_order, normal
from exactprob.core.expr.evaluate import no_model, occurs, value_or_vector
from exactprob.core.expr.events import Aggregate, Alias, And, In, Is, Not, Or, Var
from exactprob.core.expr.nodes import Expr, Relation, spelled_out

Outcome = Sequence[Mapping[str, str]]
# A value that a random term takes: a label for a plain variable, else a number or a list of group sizes.
Taken = str | Value | Values


def holds(event: Expr, outcome: Outcome, at: int = 0) -> bool:
    """Whether the event occurs. A variable without an index is read `at` that place of the outcome."""
    match event:
        case Is(var, value):
            return label_of(var, outcome, at) == value
        case In(var, values):
            return label_of(var, outcome, at) in values
        case Not(inner):
            return not holds(inner, outcome, at)
        case And(parts):
            return all(holds(part, outcome, at) for part in spelled_out(parts))
        case Or(parts):
            return any(holds(part, outcome, at) for part in spelled_out(parts))
        case Alias(_, inner):
            return holds(inner, outcome, at)
        case Relation(terms, signs):
            links = zip(signs, pairwise(terms), strict=True)
            return all(_related(left, sign, right, outcome, at) for sign, (left, right) in links)
    raise NoValue(event)


def label_of(var: Var, outcome: Outcome, at: int = 0) -> str:
    return outcome[at if var.index is None else var.place][var.name]


def taken_by(term: Expr, outcome: Outcome, at: int = 0) -> Taken:
    """The label that a plain variable takes, or the value of any other term."""
    return label_of(term, outcome, at) if isinstance(term, Var) else term_value(term, outcome, at)


def as_quantity(term: Expr, taken: Taken) -> Value:
    """The number that a value of the term counts as in a mean."""
    if isinstance(taken, str) and isinstance(term, Var):
        return term.domain.number(taken)
    if isinstance(taken, str | tuple):
        raise NoValue(term)
    return taken


def term_value(term: Expr, outcome: Outcome, at: int = 0) -> Value | Values:
    """The number that a term takes, or the tuple of group sizes for a pattern."""

    def leaf(node: Expr) -> Value | Values:
        if isinstance(node, Var):
            return node.domain.number(label_of(node, outcome, at))
        return _aggregate(node, outcome) if isinstance(node, Aggregate) else no_model(node)

    try:
        return value_or_vector(term, leaf)
    except ZeroDivisionError as error:
        raise undefined_term(error) from None


def undefined_term(error: ZeroDivisionError) -> InputError:
    """The message for a term that has no value in some outcome."""
    if UndefinedValue.cause_of(error) == "logarithm_of_zero":
        return InputError("the query takes the logarithm of a variable that can be 0. Add a condition.")
    return InputError("the query divides by a variable that can be 0. Multiply it out instead.")


def _related(left: Expr, sign: str, right: Expr, outcome: Outcome, at: int) -> bool:
    if sign in "=≠" and isinstance(left, Var) and isinstance(right, Var):
        return (label_of(left, outcome, at) == label_of(right, outcome, at)) == (sign == "=")
    return occurs(term_value(left, outcome, at), sign, term_value(right, outcome, at))


def _aggregate(node: Aggregate, outcome: Outcome) -> Value | Values:
    places, argument = range(len(outcome)), node.argument
    if node.name == "count":
        return Fraction(sum(holds(argument, outcome, at) for at in places))
    taken = [taken_by(argument, outcome, at) for at in places]
    if node.name == "distinct":
        return Fraction(len(set(taken)))
    if node.name == "pattern":
        return tuple(map(Fraction, sorted(Counter(taken).values(), reverse=True)))
    numbers = [as_quantity(argument, each) for each in taken]
    if node.name == "sum":
        return normal(sum(numbers, Fraction(0)))
    return in_order(numbers)[0 if node.name == "min" else -1]
