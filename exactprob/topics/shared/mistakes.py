"""The mistakes that any probability or variance invites, computed in the problem's own model."""

from __future__ import annotations

from collections.abc import Iterator

from exactprob.core.derivation.mistakes import Alternative, computing, other_quantity
from exactprob.core.derivation.world import World
from exactprob.core.expr.events import And, Or, Prob, both, negated, unnamed
from exactprob.core.expr.nodes import Ask, Call, Expr, product, total
from exactprob.core.phrase import say


def probability_mistakes(world: World, query: Prob) -> Iterator[Alternative]:
    yield from _of_events(world, query)
    yield from _of_conditions(world, query)
    if query.given is not None:
        yield from _of_bayes(world, query, query.given)


def variance_mistakes(world: World, query: Ask) -> Iterator[Alternative]:
    """What is given in place of a variance."""
    yield from other_quantity(world, "sd-for-variance", Call("sqrt", (query,)), query)
    square = Ask("expectation", (query.args[0] ** 2,), query.given)
    yield from other_quantity(world, "mean-not-subtracted", square, query)


def _of_events(world: World, query: Prob) -> Iterator[Alternative]:
    event = unnamed(query.event)
    yield from computing(world, "complement", 1 - query, say("mistakes.complement"))
    if not isinstance(event, And | Or) or not event.parts:
        return
    each = [Prob(part, query.given) for part in event.parts]
    assumed = say("mistakes.independence", product=product(each))
    if isinstance(event, And):
        yield from computing(world, "independence-assumed", product(each), assumed)
        return
    yield from computing(
        world, "overlap-counted-twice", total(each), say("mistakes.overlap", sum=total(each))
    )
    if len(each) == 2:
        yield from computing(world, "independence-assumed", total(each) - product(each), assumed)


def _of_conditions(world: World, query: Prob) -> Iterator[Alternative]:
    event, given = query.event, query.given
    if given is not None:
        yield from other_quantity(world, "swapped-conditional", Prob(given, event), query)
        yield from other_quantity(world, "joint-for-conditional", Prob(both(event, given)), query)
        yield from other_quantity(world, "condition-ignored", Prob(event), query)
    elif isinstance(inner := unnamed(event), And) and len(inner.parts) == 2:
        for one, other in (inner.parts, inner.parts[::-1]):
            yield from other_quantity(world, "conditional-for-joint", Prob(one, other), query)


def _of_bayes(world: World, query: Prob, evidence: Expr) -> Iterator[Alternative]:
    cause = query.event
    prior, hit, false_alarm = Prob(cause), Prob(evidence, cause), Prob(evidence, negated(cause))
    without_prior = hit / (hit + false_alarm)
    yield from computing(world, "base-rate-neglected", without_prior, say("mistakes.base_rate", prior=prior))
    yield from other_quantity(world, "evidence-only", Prob(evidence), query)
    yield from computing(world, "odds-for-probability", query / (1 - query), say("mistakes.odds"))
    specificity = Prob(negated(evidence), negated(cause))
    yield from computing(
        world,
        "specificity-for-false-alarm",
        prior * hit / (prior * hit + (1 - prior) * specificity),
        say("mistakes.true_negative_rate", used=specificity, needed=false_alarm),
    )
