"""The covariance of sums and counts, by bilinearity."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.blocks import Chain
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Prob, both
from exactprob.core.expr.nodes import Add, Ask, Div, Expr, Mul, Neg, Sym, number, product, total
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.phrase import say
from exactprob.topics.draws.engine.compiled import names_a_draw
from exactprob.topics.draws.engine.plan import only_draw
from exactprob.topics.draws.moments import correction, from_parts, is_random
from exactprob.topics.draws.turns import moved
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared import summaries

_MOST_PAIRS = 9
_DRAWS_WRITTEN_OUT = 3

Multiples = list[tuple[Fraction, Expr]]


def covariance(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """By the rules where they apply, and else as E[XY] − E[X] E[Y]."""
    one, other = summaries.pair_of(query)
    require_numbers(one)
    require_numbers(other)
    can_argue = not query.given and topic.world.times > 1 and method != "counting"
    found = _of_pieces(topic, query, one, other) or _bilinear(topic, query, one, other) if can_argue else None
    if found is None:
        return summaries.covariance(topic, query, method)
    return replace(found, mistakes=partial(summaries.covariance_mistakes, topic.world, query))


def _of_pieces(topic: DrawTopic, query: Ask, one: Expr, other: Expr) -> Derivation | None:
    """For two terms that are each one draw's, or a sum or count over all."""
    world, chain = topic.world, Chain(query)
    if one == other:
        return from_parts(topic, chain.then(_covariance(one, other), say("laws.definition")))
    if _are_independent(world, one, other):
        return topic.blackboard().answered(chain.then(number(0), say("laws.independence")))
    match one, other:
        case Aggregate("count", first), Aggregate("count", second) if not names_a_draw(query):
            return _of_counts(topic, query, moved(first, 1), moved(second, 1))
        case Aggregate("sum", first), Aggregate("sum", second) if not names_a_draw(query):
            line = product(
                (number(world.times), _covariance(moved(first, 1), moved(second, 1)), *correction(world))
            )
            return from_parts(
                topic, chain.then(line, say("draws.same_draw_only" if world.replace else "draws.corrected"))
            )
    for single, whole in ((one, other), (other, one)):
        is_sum = isinstance(whole, Aggregate) and whole.name == "sum" and not names_a_draw(whole)
        if world.replace and world.times > _DRAWS_WRITTEN_OUT and is_sum and (draw := only_draw(single)):
            assert isinstance(whole, Aggregate)
            line = _covariance(single, moved(whole.argument, draw))
            return from_parts(topic, chain.then(line, say("draws.same_draw_only")))
    return None


def _of_counts(topic: DrawTopic, query: Ask, first: Expr, second: Expr) -> Derivation:
    world = topic.world
    n, together = number(world.times), both(first, second)
    shares = [
        world.urn.share(weight) if (weight := world.weight(e)) else number(0)
        for e in (together, first, second)
    ]
    if not world.weight(together):
        size, draws, p, q = map(Sym, "Nnpq")
        law = Neg(product((draws, p, q, *[(size - draws) / (size - 1)] * (not world.replace))))
        line = Neg(product((n, *shares[1:], *correction(world))))
        return topic.blackboard().answered(Chain(query).then(line, say("draws.never_both", law=law)))
    why = say("draws.indicators" if world.replace else "draws.indicators_corrected")
    chain = Chain(query).then(
        product((n, Prob(together) - Prob(first) * Prob(second), *correction(world))), why
    )
    return topic.blackboard().answered(
        chain.then(product((n, shares[0] - shares[1] * shares[2], *correction(world))))
    )


def _bilinear(topic: DrawTopic, query: Ask, one: Expr, other: Expr) -> Derivation | None:
    world = topic.world
    is_written_out = world.replace and world.times <= _DRAWS_WRITTEN_OUT and names_a_draw(query)
    left, right = (_multiples(term, world.times if is_written_out else 0) for term in (one, other))
    pairs = [(a * b, first, second) for a, first in left for b, second in right]
    if pairs == [(Fraction(1), one, other)] or not 0 < len(pairs) <= _MOST_PAIRS:
        return None
    expanded = _added([(factor, Ask("covariance", (first, second))) for factor, first, second in pairs])
    gathered: dict[Expr, Fraction] = defaultdict(Fraction)
    for factor, first, second in pairs:
        if not _are_independent(world, first, second):
            mirrored = _covariance(second, first)
            gathered[mirrored if mirrored in gathered else _covariance(first, second)] += factor
    drops_some = any(_are_independent(world, first, second) for _, first, second in pairs)
    line = _added([(factor, part) for part, factor in gathered.items() if factor])
    chain = Chain(query).then(expanded, say("draws.bilinearity"))
    return from_parts(topic, chain.then(line, say("draws.independent_drop_out") if drops_some else None))


def _multiples(term: Expr, draws: int) -> Multiples:
    """The term as multiples of simpler ones, without its constant. A sum is written out over so many `draws`."""
    match term:
        case _ if not is_random(term):
            return []
        case Add(members):
            return [pair for member in members for pair in _multiples(member, draws)]
        case Neg(inner):
            return [(-factor, part) for factor, part in _multiples(inner, draws)]
        case Aggregate("sum", each) if draws and not names_a_draw(each):
            return [(Fraction(1), moved(each, draw + 1)) for draw in range(draws)]
        case Div(top, bottom) if not is_random(bottom):
            return _scaled(term, top, 1 / bottom, draws)
        case Mul(factors) if sum(map(is_random, factors)) == 1:
            constants = product(factor for factor in factors if not is_random(factor))
            return _scaled(term, next(filter(is_random, factors)), constants, draws)
    return [(Fraction(1), term)]


def _scaled(term: Expr, inner: Expr, constant: Expr, draws: int) -> Multiples:
    with suppress(ZeroDivisionError):  # the table of the term then says what is wrong
        if isinstance(scale := evaluate(constant), Fraction):
            return [(scale * factor, part) for factor, part in _multiples(inner, draws)]
    return [(Fraction(1), term)]


def _added(multiples: Multiples) -> Expr:
    sizes = ((factor, part if abs(factor) == 1 else number(abs(factor)) * part) for factor, part in multiples)
    return total(Neg(size) if factor < 0 else size for factor, size in sizes)


def _covariance(one: Expr, other: Expr) -> Ask:
    return Ask("variance", (one,)) if one == other else Ask("covariance", (one, other))


def _are_independent(world: DrawWorld, one: Expr, other: Expr) -> bool:
    return world.replace and set(world.draws_in(one)).isdisjoint(world.draws_in(other))
