"""What students get wrong in an estimate, and where books differ."""

from __future__ import annotations

from collections.abc import Iterator

from exactprob.core.derivation.mistakes import Alternative, computing
from exactprob.core.expr.nodes import Ask, Call, Expr, number
from exactprob.core.phrase import say
from exactprob.topics.estimate import terms
from exactprob.topics.estimate.conjugates import as_answer
from exactprob.topics.estimate.world import Fit
from exactprob.topics.shared.named_laws import ONE, NamedLaw, root

Slip = tuple[str, Expr]  # an id, which also names its phrase, and what it computes


def conventions(fit: Fit, query: Ask) -> Iterator[Alternative]:
    if query.name.endswith("likelihood") and query.args == fit.sampling.unknowns:
        bare = fit.likelihood.bare
        formula = bare.shown if query.name == "likelihood" else bare.logarithm
        yield from computing(fit, "other-convention", formula, say("estimate.constant_dropped"))
        if fit.sampling.law.name == "bernoulli":
            ways = Call("binomial", (terms.SIZE, terms.TOTAL))
            formula = ways * query if query.name == "likelihood" else Call("ln", (ways,)) + query
            yield from computing(fit, "other-convention", formula, say("estimate.as_binomial"))


def mistakes(fit: Fit, query: Ask) -> Iterator[Alternative]:
    if query.name == "posterior":
        for id, parameters in _other_posteriors(fit):
            answer = as_answer(NamedLaw(fit.posterior.name, parameters), fit.sampling.unknowns[0])
            yield Alternative(id, answer, say(f"estimate.{id}"))
        return
    for id, computed in _slips(fit, query):
        yield from computing(fit, id, computed, say(f"estimate.{id}"))


def _slips(fit: Fit, query: Ask) -> Iterator[Slip]:
    def instead(name: str) -> Ask:
        return Ask(name, query.args)

    if query.name == "likelihood":
        yield "logarithm-for-likelihood", instead("log_likelihood")
    elif query.name == "log_likelihood":
        yield "logarithm-omitted", instead("likelihood")
    elif query.name == "mle":
        yield from _of_mle(fit, query)
        yield from (("prior-used", instead(name)) for name in ("map", "expectation"))
    elif query.name == "variance":
        yield "sd-for-variance", Call("sqrt", (query,))
        yield "sample-ignored", fit.prior.variance
    else:
        yield "prior-omitted", instead("mle")
        yield "sample-ignored", fit.prior.mean
        yield (
            ("mean-for-mode", instead("expectation"))
            if query.name == "map"
            else ("mode-for-mean", instead("map"))
        )


def _of_mle(fit: Fit, query: Ask) -> Iterator[Slip]:
    law, (term,), size = fit.sampling.law, query.args, fit.sampling.size
    if law.name == "normal" and term in (law.variance, root(law.variance)) and term != law.mean:
        is_variance = term == law.variance
        corrected = (
            query * size / (size - 1) if is_variance else query * Call("sqrt", (number(size) / (size - 1),))
        )
        yield "divided-by-n-minus-1", corrected
        yield ("sd-for-variance", Call("sqrt", (query,))) if is_variance else ("variance-for-sd", query**2)
    elif "uniform" in law.name:
        yield "moments-for-likelihood", 2 * terms.MEAN - (ONE if law.is_discrete else 0)
    else:
        yield "reciprocal", 1 / query
        yield "sum-for-mean", terms.TOTAL
        if "p" in law.family.parameters:
            yield "complement", 1 - query


def _other_posteriors(fit: Fit) -> Iterator[tuple[str, tuple[Expr, ...]]]:
    (a, b), (first, second) = fit.prior.parameters, fit.posterior.parameters
    yield "sample-ignored", (a, b)
    if fit.prior.name == "normal":
        yield "precision-for-variance", (first, 1 / second)
        yield (
            "prior-omitted",
            (number(fit.sampling.total / fit.sampling.size), fit.sampling.law.variance / fit.sampling.size),
        )
        return
    more, other = first - a, second - b
    yield "prior-omitted", (more + 1, other + 1 if fit.prior.name == "beta" else other)
    yield "prior-omitted", (more, other)
    yield "counts-swapped", (a + other, b + more)
    yield "exponents-for-parameters", (first - 1, second - 1 if fit.prior.name == "beta" else second)
    if fit.prior.name == "beta":
        yield "trials-for-failures", (first, second + more)
