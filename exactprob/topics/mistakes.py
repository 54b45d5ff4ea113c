"""The mistakes that any probability invites, computed in the problem's own model."""

from __future__ import annotations

from collections.abc import Iterator

from exactprob.core.derivation import Alternative
from exactprob.core.errors import InputError, NoValue
from exactprob.core.events import And, Or, Prob, both, negated, unnamed
from exactprob.core.expr import Expr, product, total
from exactprob.core.phrase import Phrase, say
from exactprob.core.world import World

Mistake = tuple[str, Expr, Phrase]


def probability_mistakes(world: World, query: Prob) -> Iterator[Alternative]:
    for id, computed, words in (*_of_events(query), *_of_conditions(query), *_of_bayes(query)):
        try:
            yield Alternative(id, world.value(computed), words)
        except (ZeroDivisionError, NoValue, InputError):
            continue  # the model gives this mistake no value, so nobody can have made it


def _instead(id: str, computed: Expr, query: Prob) -> Mistake:
    return id, computed, say("mistakes.other_quantity", computed=computed, asked=query)


def _of_events(query: Prob) -> Iterator[Mistake]:
    event = unnamed(query.event)
    yield "complement", 1 - query, say("mistakes.complement")
    if isinstance(event, And) and event.parts:
        apart = product(Prob(part, query.given) for part in event.parts)
        yield "independence-assumed", apart, say("mistakes.independence", product=apart)
    if isinstance(event, Or):
        added = total(Prob(part, query.given) for part in event.parts)
        yield "overlap-counted-twice", added, say("mistakes.overlap", sum=added)
        if len(event.parts) == 2:
            overlap = product(Prob(part, query.given) for part in event.parts)
            yield "independence-assumed", added - overlap, say("mistakes.independence", product=overlap)


def _of_conditions(query: Prob) -> Iterator[Mistake]:
    event, given = query.event, query.given
    if given is not None:
        yield _instead("swapped-conditional", Prob(given, event), query)
        yield _instead("joint-for-conditional", Prob(both(event, given)), query)
        yield _instead("condition-ignored", Prob(event), query)
    elif isinstance(inner := unnamed(event), And) and len(inner.parts) == 2:
        for one, other in (inner.parts, inner.parts[::-1]):
            yield _instead("conditional-for-joint", Prob(one, other), query)


def _of_bayes(query: Prob) -> Iterator[Mistake]:
    cause, evidence = query.event, query.given
    if evidence is None:
        return
    prior, hit, false_alarm = Prob(cause), Prob(evidence, cause), Prob(evidence, negated(cause))
    yield "base-rate-neglected", hit / (hit + false_alarm), say("mistakes.base_rate", prior=prior)
    yield _instead("evidence-only", Prob(evidence), query)
    yield "odds-for-probability", query / (1 - query), say("mistakes.odds")
    specificity = Prob(negated(evidence), negated(cause))
    yield (
        "specificity-for-false-alarm",
        prior * hit / (prior * hit + (1 - prior) * specificity),
        say("mistakes.specificity", used=specificity, needed=false_alarm),
    )
