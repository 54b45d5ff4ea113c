"""What entropy, information gain and Gini impurity are, in any model with finitely many outcomes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from exactprob.core import limits
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.events import Prob, Whether, as_variable, both, is_event, negated, takes
from exactprob.core.expr.nodes import Ask, Expr

if TYPE_CHECKING:
    from exactprob.core.derivation.world import World

MEASURES = ("entropy", "information_gain", "gini")


def splits_and_condition(query: Ask) -> tuple[tuple[Expr, ...], Expr | None]:
    """What stands behind the bar: the variables that are averaged over, and the event that is known."""
    events = [part for part in query.given if is_event(part)]
    return tuple(part for part in query.given if not is_event(part)), both(*events) if events else None


def bits(chances: Iterable[Value]) -> Value:
    """−Σ p log₂ p, over the logarithms of primes, so that equal entropies are the same expression."""
    from exactprob.core.exact import symbolic

    return added(symbolic.times_log2(-count * chance, chance) for chance, count in Counter(chances).items())


def impurity(chances: Iterable[Value]) -> Value:
    """1 − Σ p²."""
    return normal(1 - added(normal(chance**2) for chance in chances))


def measured(world: World, query: Ask) -> Value:
    """The value of one of the MEASURES. A conditional entropy comes from the chain rule, unlike in a derivation."""
    splits, given = splits_and_condition(query)
    if query.name == "information_gain":
        target, split = query.args
        before = Ask("entropy", (target,), query.given)
        return normal(
            measured(world, before)
            - measured(world, Ask("entropy", (target,), (as_variable(split), *query.given)))
        )
    if query.name == "entropy":
        together, known = (_cases(world, terms, given) for terms in ((*splits, *query.args), splits))
        return normal(bits(together.values()) - bits(known.values()))
    return added(
        normal(weight * impurity(_cases(world, query.args, both(given, *case)).values()))
        for case, weight in _cases(world, splits, given).items()
    )


def _cases(world: World, terms: Sequence[Expr], given: Expr | None) -> dict[tuple[Expr, ...], Value]:
    """Each combination of values that can occur, as events, with its probability."""
    found: dict[tuple[Expr, ...], Value] = {(): Fraction(1)}
    for term in terms:
        found = {
            (*case, event): normal(weight * chance)
            for case, weight in found.items()
            for event, chance in _branches(world, term, both(given, *case) if case else given)
            if chance != 0
        }
        limit_cases(len(found))
    return found


def _branches(world: World, term: Expr, given: Expr | None) -> list[tuple[Expr, Value]]:
    term = term.event if isinstance(term, Whether) else term
    if is_event(term):
        chance = world.value(Prob(term, given))
        return [(term, chance), (negated(term), normal(1 - chance))]
    return [(takes(term, taken), chance) for taken, chance in world.distribution(term, given).items()]


def limit_cases(count: int) -> None:
    if count > limits.ENTROPY_CASES:
        raise InputError(
            f"these variables take over {limits.ENTROPY_CASES:,} values together, the limit. "
            "Group the values by a comparison, as in X <= 5."
        )
