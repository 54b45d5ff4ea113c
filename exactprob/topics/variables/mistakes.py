"""The mistakes that random variables invite, each computed as the student would have."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from exactprob.core.derivation.answers import Answer, is_number
from exactprob.core.derivation.mistakes import Alternative, attempted, computing, other_quantity
from exactprob.core.derivation.world import World
from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import as_expr, same
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Prob, Var, prob, variables_in
from exactprob.core.expr.nodes import Ask, Call, Expr, Mul, Relation, ratio, relation, total
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import say
from exactprob.topics.shared import summaries
from exactprob.topics.shared.mistakes import probability_mistakes, variance_mistakes
from exactprob.topics.shared.named_laws import NamedLaw, root
from exactprob.topics.variables import printed_table
from exactprob.topics.variables.derivations.solver import why
from exactprob.topics.variables.engine.terms import about_one_term, linear
from exactprob.topics.variables.engine.trees import replaced
from exactprob.topics.variables.reader import APPROXIMATIONS, UNCORRECTED
from exactprob.topics.variables.setting import Moments, is_named, variable

if TYPE_CHECKING:
    from exactprob.topics.variables.topic import RandomVariables

_OTHER_SIGN = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}
_SHARED = {
    "variance": variance_mistakes,
    "sd": summaries.sd_mistakes,
    "covariance": summaries.covariance_mistakes,
    "correlation": summaries.correlation_mistakes,
}


class Approximating(World):
    """For a question that asks for an approximation, a student's P(…) has no exact value to be held to."""

    def __init__(self, exact: World) -> None:
        self._exact = exact

    def leaf(self, node: Expr) -> Value | Values:
        if isinstance(node, Prob):
            raise NoValue(node)
        return self._exact.leaf(node)


def of(topic: RandomVariables, query: Expr) -> Iterator[Alternative]:
    """Each mistake with its exact value, and with those that a printed table of Φ leads to."""
    for mistake in _exactly(topic, query):
        yield mistake
        yield from _from_a_table(topic.world, mistake, query)
    if isinstance(query, Prob):  # every topic has these, with their exact values
        for mistake in probability_mistakes(topic.world, query):
            yield from _from_a_table(topic.world, mistake, query)


def _from_a_table(world: World, mistake: Alternative, query: Expr) -> list[Alternative]:
    """None where the mistake gives the key itself, since what the table then gives is right."""
    values = list(printed_table.answers(mistake.answer))
    if not values or _is_key(world, mistake, query):
        return []
    return [replace(mistake, answer=value) for value in values]


def _is_key(world: World, mistake: Alternative, query: Expr) -> bool:
    return is_number(mistake.answer) and same(mistake.answer, world.value(query))


def _exactly(topic: RandomVariables, query: Expr) -> Iterator[Alternative]:
    world, name = topic.world, query.name if isinstance(query, Ask) else ""
    if name in APPROXIMATIONS and isinstance(query, Ask):
        if query.name == "normal_approx" and UNCORRECTED not in query.args:
            plain = replace(query, args=(*query.args, UNCORRECTED))
            uncorrected = computing(world, "no-continuity-correction", plain, why("no_correction"))
            # A continuous term needs no correction.
            yield from (mistake for mistake in uncorrected if not _is_key(world, mistake, query))
        yield from computing(world, "wrong-tail", 1 - query, why("wrong_tail"))
    if name == "quantile" and isinstance(query, Ask):
        mirrored = replace(query, args=(query.args[0], 1 - query.args[1]))
        yield from computing(world, "wrong-tail", mirrored, why("wrong_tail"))
    if name == "median" and isinstance(query, Ask):
        yield from other_quantity(world, "mean-for-median", replace(query, name="expectation"), query)
    yield from _of_bounds(topic, query)
    for id, other in _misread(topic, query):
        yield from computing(other.world, id, query, why(id.replace("-", "_")))
    yield from _of_variance_rules(topic, query)
    if name in _SHARED and isinstance(query, Ask):
        yield from _SHARED[name](world, query)


def of_function(topic: RandomVariables, query: Ask) -> Iterator[Alternative]:
    """For a density, a cdf or a pmf: misread parameters, and wrong variances of a normal sum."""
    others, term = [(id, other, query) for id, other in _misread(topic, query)], query.args[0]
    named = topic.setting.needed_for(topic.setting.expanded(term))
    if not query.given and all(is_named(topic.setting.own_law(var), "normal") for var in named):
        whole = replace(query, args=(variable("_"),))
        others += ((id, other, whole) for id, other in _with_wrong_variances(topic, term, False))
    for id, other, asked in others:
        yield from attempted(id, partial(_function, other, asked), why(id.replace("-", "_")))


def _function(topic: RandomVariables, query: Ask) -> Answer:
    return topic.function(query).answer


def conventions(topic: RandomVariables, query: Expr) -> Iterator[Alternative]:
    is_quantile = isinstance(query, Ask) and query.name in ("median", "quantile")
    if (
        is_quantile
        and isinstance(query, Ask)
        and topic.setting.is_discrete(topic.setting.expanded(query.args[0]))
    ):
        yield from attempted(
            "midpoint", lambda: topic.world.value(_midpoint(topic.world, query)), say("shared.midpoint")
        )
    if isinstance(query, Ask) and query.name == "normal_approx" and UNCORRECTED in query.args:
        yield from computing(
            topic.world, "continuity-correction", replace(query, args=query.args[:1]), why("with_correction")
        )


def _midpoint(world: World, query: Ask) -> Expr:
    """Halfway between the quantile and the next value, if the cdf equals the level exactly there."""
    term, level = query.args[0], summaries.level_of(query)
    if world.value(prob(relation(term, "≤", as_expr(world.value(query))), *query.given)) != evaluate(level):
        return query
    return (query + Ask("quantile", (term, level + ratio(1, 10**30)), query.given)) / 2


def _of_bounds(topic: RandomVariables, query: Expr) -> Iterator[Alternative]:
    """< for ≤ and the like, and P(X ≤ k) for P(X = k)."""
    event = (
        query.event
        if isinstance(query, Prob)
        else query.args[0]
        if isinstance(query, Ask) and query.name in APPROXIMATIONS
        else None
    )
    if (
        not isinstance(event, Relation)
        or holds_a(event, Ask)
        or not topic.setting.is_discrete(topic.setting.expanded(event))
    ):
        return
    for place, sign in enumerate(event.signs):
        if sign != "≠":
            other = replace(
                event, signs=(*event.signs[:place], _OTHER_SIGN.get(sign, "≤"), *event.signs[place + 1 :])
            )
            id = "cumulative-for-point" if sign == "=" else "bound-off-by-one"
            yield from other_quantity(topic.world, id, replaced(query, event, other), query)


def _misread(topic: RandomVariables, query: Expr) -> Iterator[tuple[str, RandomVariables]]:
    """The problem with one parameter taken for another, after the mistake that this is."""
    setting = topic.setting
    for name in dict.fromkeys(var.name for var in setting.needed_for(setting.expanded(query))):
        law, misread = setting.laws[name], list[tuple[str, NamedLaw | Moments]]()
        if isinstance(law, Moments) and law.variance:
            misread = [(id, replace(law, variance=wrong)) for id, wrong in _misread_spreads(law.variance)]
        elif isinstance(law, NamedLaw) and law.name == "normal":
            misread = [
                (id, replace(law, parameters=(law.mean, wrong)))
                for id, wrong in _misread_spreads(law.variance)
            ]
        elif isinstance(law, NamedLaw) and law.name in ("exponential", "gamma"):
            misread = [
                ("rate-for-mean", replace(law, parameters=(*law.parameters[:-1], 1 / law.parameters[-1])))
            ]
        elif isinstance(law, NamedLaw) and law.name.startswith(("geometric", "negative_binomial")):
            other = (
                law.name.removesuffix("_failures")
                if law.name.endswith("_failures")
                else f"{law.name}_failures"
            )
            misread = [("trials-for-failures", replace(law, name=other))]
        yield from ((id, topic.with_laws(setting.with_law(name, wrong))) for id, wrong in misread)


def _misread_spreads(variance: Expr) -> list[tuple[str, Expr]]:
    return [("variance-for-sd", variance**2), ("sd-for-variance", root(variance))]


def _wrong_variances(topic: RandomVariables, term: Expr) -> Iterator[tuple[str, Expr]]:
    """Var(aX + bY + c), by each wrong rule."""
    form = linear(topic.setting.expanded(term))
    parts = [(as_expr(factor), Ask("variance", (part,))) for part, factor in form.parts.items()]
    if not all(isinstance(part, Var | Aggregate) for part in form.parts):
        return
    if len(parts) > 1:
        if not all(isinstance(factor, Fraction) and factor > 0 for factor in form.parts.values()):
            yield (
                "variances-subtracted",
                total(Mul((factor, Call("abs", (factor,)), own)) for factor, own in parts),
            )
        yield "sds-added", total(Call("abs", (factor,)) * Call("sqrt", (own,)) for factor, own in parts) ** 2
        yield "covariance-left-out", total(factor**2 * own for factor, own in parts)
    if any(factor not in (1, -1) for factor in form.parts.values()):
        yield "factor-not-squared", total(Call("abs", (factor,)) * own for factor, own in parts)
    if form.constant != 0:
        yield "constant-added", Ask("variance", (term,)) + as_expr(form.constant)


def _of_variance_rules(topic: RandomVariables, query: Expr) -> Iterator[Alternative]:
    """In a variance or an sd, or in the normal law of a sum."""
    whole = variable("_")
    match query:
        case Ask("variance" | "sd" as name, (term,), ()):
            for id, wrong in _wrong_variances(topic, term):
                computed = wrong if name == "variance" else Call("sqrt", (wrong,))
                for mistake in computing(topic.world, id, computed, why(id.replace("-", "_"))):
                    if id != "covariance-left-out" or not _is_key(topic.world, mistake, query):
                        yield mistake
            return
        case Prob(event, None) | Ask("normal_approx", (event, *_)) if not holds_a(event, Ask):
            about = about_one_term(topic.setting.expanded(event), whole)
        case _:
            return
    if not about or (isinstance(query, Prob) and not _is_normal(topic, about[0])):
        return
    term, event = about
    for id, other in _with_wrong_variances(topic, term, not isinstance(term, Var) or isinstance(query, Ask)):
        yield from computing(other.world, id, Prob(event), why(id.replace("-", "_")))


def _is_normal(topic: RandomVariables, term: Expr) -> bool:
    """Whether it is a sum of multiples of normal variables."""
    is_sum = all(
        isinstance(part, Var) or (isinstance(part, Aggregate) and part.name in ("sum", "mean"))
        for part in linear(term).parts
    )
    return is_sum and all(is_named(topic.setting.laws[var.name], "normal") for var in variables_in(term))


def _with_wrong_variances(
    topic: RandomVariables, term: Expr, is_standardised: bool
) -> Iterator[tuple[str, RandomVariables]]:
    """The problem with a normal variable "_" that has the term's mean and a wrong variance."""
    wrongs = list(_wrong_variances(topic, term))
    if is_standardised:
        wrongs.append(("variance-for-sd", Ask("variance", (term,)) ** 2))
    for id, wrong in wrongs:
        try:
            mean, variance = (topic.world.value(each) for each in (Ask("expectation", (term,)), wrong))
            if (
                not isinstance(variance, Fraction)
                or variance <= 0
                or variance == topic.world.value(Ask("variance", (term,)))
            ):
                continue
        except REFUSALS:
            continue
        law = NamedLaw("normal", (as_expr(mean), as_expr(variance)))
        yield id, topic.with_laws(topic.setting.with_law("_", law))
