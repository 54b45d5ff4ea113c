"""distribution, expectation and variance, as far as the facts determine them."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, Var, both, prob, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Sym,
    product,
    relation,
    rewrite,
    total,
    walk,
)
from exactprob.core.expr.reader import require_numbers
from exactprob.core.phrase import Words, say
from exactprob.topics.given import joint
from exactprob.topics.given.knowledge import Knowledge, Weights
from exactprob.topics.given.openness import not_determined, open_mean, require_open
from exactprob.topics.given.working import Working
from exactprob.topics.given.world import WorldWithin, beyond_method
from exactprob.topics.given.writing import finished, is_symbolic
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.topic import Topic

_MOST_WORKED = 8  # probabilities of a distribution that get a working each


def derive(topic: Topic, working: Working, query: Ask) -> Derivation:
    (term,), given = query.args, both(*query.given)
    world, within = working.known.world, working.known.space.mask(given)
    if not world.is_possible(within):
        return topic.impossible(given)
    if query.name != "distribution":
        require_numbers(term)
    if (
        query.name == "expectation"
        and len(variables_in(term)) > 1
        and (found := _by_linearity(topic, working, query))
    ):
        return found
    try:
        world.distribution(_summed_over(query), given)
    except NoValue:
        return _without_distribution(working, query)
    return _with_distribution(topic, working, query)


def _summed_over(query: Ask) -> Expr:
    named = variables_in(query.args[0])
    return named[0] if len(named) == 1 and query.name != "distribution" else query.args[0]


def _levels(working: Working, term: Expr, given: Expr) -> Iterator[tuple[Expr, Prob]]:
    for value in working.known.space.levels(term):
        shown = random_variables.value_expr(term, value)
        event = (
            working.known.scope.equals(term, value) if isinstance(term, Var) else relation(term, "=", shown)
        )
        yield shown, prob(event, given)


def _with_distribution(topic: Topic, working: Working, query: Ask) -> Derivation:
    terms = [term for _, term in _levels(working, _summed_over(query), both(*query.given))]
    unseen = [term for term in terms if (q := working.quantity(term)).hit and q not in working.shown]
    if len(unseen) > _MOST_WORKED:
        working.blocks.append(Note(say("given.distribution_computed")))
    else:
        for term in unseen:
            working.value_of(term)
    within = copy(topic)
    within.world = WorldWithin(working.world, both(*query.given))
    general = random_variables.derive(within, query)
    blocks = [_in_numerals(block, working) if isinstance(block, Chain) else block for block in general.blocks]
    return replace(general, blocks=(*working.blocks, *blocks), world=working.world)


def _in_numerals(chain: Chain, working: Working) -> Chain:
    """The fractions that the general derivation arrives at, as decimals where the facts are decimals."""

    def numeral(node: Expr) -> Expr | None:
        is_fraction = isinstance(node, Div) and isinstance(node.top, Num) and isinstance(node.bottom, Num)
        return working.numerals(evaluate(node)) if is_fraction else node if isinstance(node, Ask) else None

    if is_symbolic(chain.last) and len(chain.steps) > 1:
        before = replace(chain, steps=chain.steps[:-1])
        return (
            chain
            if any(isinstance(n, Ask) for n in walk(before.last))
            else finished(before, working.numerals)
        )
    if not working.numerals.decimals:
        return chain
    return replace(chain, steps=tuple(replace(s, expr=rewrite(s.expr, numeral)) for s in chain.steps))


def _linear(term: Expr, given: tuple[Expr, ...]) -> Expr:
    """The expectation of a term, moved inside its sums and past its constant factors."""
    if not variables_in(term):
        return term
    match term:
        case Add(terms):
            return total(_linear(member, given) for member in terms)
        case Neg(inner):
            return Neg(_linear(inner, given))
        case Mul(factors) if sum(bool(variables_in(factor)) for factor in factors) == 1:
            return product(_linear(factor, given) for factor in factors)
        case Div(top, bottom) if not variables_in(bottom):
            return _linear(top, given) / bottom
    return Ask("expectation", (term,), given)


def _by_linearity(topic: Topic, working: Working, query: Ask) -> Derivation | None:
    line = _linear(query.args[0], query.given)
    parts = list(dict.fromkeys(node for node in walk(line, stop=(Ask,)) if isinstance(node, Ask)))
    try:
        for part in parts:
            working.known.world.distribution(_summed_over(part), both(*query.given))
    except NoValue:
        return None
    if line == query:
        return None
    means: dict[Expr, Expr] = {}
    for part in parts:
        inner = _with_distribution(topic, working, part)
        working.blocks, means[part] = list(inner.as_working()), working.numerals(inner.answer)
    chain = Chain(query).then(line, say("given.linearity")).then(rewrite(line, means.get))
    return Derivation(
        (*working.blocks, replace(finished(chain, working.numerals), is_answer=True)), working.world
    )


def _without_distribution(working: Working, query: Ask) -> Derivation:
    known, numerals, (term,) = working.known, working.numerals, query.args
    world, within = known.world, known.space.mask(both(*query.given))
    if query.name == "distribution":
        return _open_distribution(working, query)
    weights = world.weights(term)
    if not all(isinstance(weight, Fraction) for weight, _ in weights):
        raise InputError("with a distribution that the facts leave open, the term may hold fractions only.")
    needed = [weights] if query.name == "expectation" else [weights, world.weights(term, 2)]
    if left_open := next((moment for moment in needed if world.mean(moment, within) is None), None):
        if query.name == "expectation":
            return open_mean(working, query)
        if any(family.pending for family in world.families):
            raise beyond_method(next(family for family in world.families if family.pending))
        if (
            len({_variance(family, needed, within) for family in world.families} - {None})
            == 1
            < len(world.families)
        ):
            raise InputError(
                "the facts have several solutions, which puts this beyond the method. Add a fact."
            )
        # Where the mean varies, the variance is strictly concave in it, so it cannot be constant.
        require_open(working, left_open, within)
        return not_determined(working, query, joint.in_symbols(known, numerals, query))
    chain = finished(Chain(query).then(numerals(world.value(query)), say("given.computed")), numerals)
    blocks = (*joint.in_symbols(known, numerals, query), Note(say("given.same_for_all", term=query)))
    return Derivation((*working.blocks, *blocks, replace(chain, is_answer=True)), working.world)


def _variance(family: Knowledge, moments: list[Weights], within: int) -> Value:
    mean, square = (family.mean(weights, within) if family.reduced(within) else None for weights in moments)
    return None if mean is None or square is None else square - mean**2


def _open_distribution(working: Working, query: Ask) -> Derivation:
    world, numerals, (term,) = working.known.world, working.numerals, query.args
    condition = say("common.given", condition=query.given) if query.given else ""
    subject = say("given.distribution_of", term=term, given=condition)
    rows: list[tuple[Words, ...]] = []
    for value, chance in _levels(working, term, both(*query.given)):
        goal = working.quantity(chance)
        weights = [(Fraction(1), goal.hit)]
        if not world.families[0].is_numeric and not working.known.is_determined(goal):
            require_open(working, weights, goal.within)
            return not_determined(working, subject, joint.in_symbols(working.known, numerals, query))
        if working.known.is_determined(goal):
            rows.append((value, numerals(world.chance(*goal.meaning))))
        else:
            low, high = world.bounds(weights, goal.within)
            rows.append((value, say("given.from_to", low=numerals(low.value), high=numerals(high.value))))
    heading = prob(relation(term, "=", Sym("k")), *query.given)
    return not_determined(working, subject, [Grid((Sym("k"), heading), tuple(rows))])
