"""Whether two terms name one quantity, rather than two that happen to have one value."""

from __future__ import annotations

from exactprob.core.derivation.world import World
from exactprob.core.errors import REFUSALS
from exactprob.core.exact.values import same
from exactprob.core.expr.events import Prob, at_index, both, conjuncts, is_event, sole_index
from exactprob.core.expr.nodes import Ask, Expr, Known
from exactprob.core.expr.walking import rewrite


def in_symbols(expr: Expr) -> Expr:
    """The expression with its probabilities, rather than their values in this problem."""
    return rewrite(expr, lambda node: node.shown if isinstance(node, Known) else None)


def is_spelled_alike(one: Prob, other: Prob) -> bool:
    sides = ((one.event, other.event), (one.given, other.given))
    return all(set(conjuncts(first)) == set(conjuncts(second)) for first, second in sides)


def implies(one: Expr | None, other: Expr | None, world: World) -> bool:
    """Whether the second event occurs whenever the first does. None is the certain event."""
    if set(conjuncts(other)) <= set(conjuncts(one)):
        return True
    try:
        return same(world.value(Prob(both(one, other))), world.value(Prob(both(one))))
    except REFUSALS:  # A model may refuse a term that its own solution never asks for.
        return False


def is_same_event(one: Expr | None, other: Expr | None, world: World) -> bool:
    return implies(one, other, world) and implies(other, one, world)


def is_same_quantity(one: Expr, other: Expr, world: World) -> bool:
    """Whether two terms of equal value speak of the same thing, however they are worded."""
    one, other = in_symbols(one), in_symbols(other)
    if isinstance(one, Ask) and isinstance(other, Ask):
        is_alike = one.args == other.args or not (one.args and other.args)
        return one.name == other.name and is_alike and set(one.given) == set(other.given)
    return one == other or any(
        _is_same_probability(first, second, world)
        for first in _as_probabilities(one)
        for second in _as_probabilities(other)
    )


def _as_probabilities(term: Expr) -> list[Prob]:
    """A query on events, such as a class's score, may be a probability by another name."""
    if isinstance(term, Ask) and term.args and term.given and all(map(is_event, term.args)):
        return [Prob(both(*term.args, *term.given)), Prob(both(*term.args), both(*term.given))]
    return [term] if isinstance(term, Prob) else []


def _is_same_probability(one: Prob, other: Prob, world: World) -> bool:
    if is_spelled_alike(one, other):
        return True
    are_of_one_draw = all(term.given is None and sole_index(term) is not None for term in (one, other))
    if are_of_one_draw and is_same_event(one.event, at_index(other.event, sole_index(one)), world):
        return True  # by symmetry
    return is_same_event(one.given, other.given, world) and is_same_event(
        both(one.event, one.given), both(other.event, other.given), world
    )
