"""Choosing the argument for a probability on draws, as a teacher would."""

from __future__ import annotations

from exactprob.core.derivation import laws
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Not, Or, Prob, both, conjuncts, unnamed
from exactprob.core.expr.nodes import Expr, total
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.argument import Argument, Case, continued, from_above
from exactprob.topics.draws.arguments.cases import by_cases
from exactprob.topics.draws.arguments.counts import each_at_least_once, one_count
from exactprob.topics.draws.arguments.extremes import by_extreme
from exactprob.topics.draws.arguments.groups import by_distinct, by_pattern
from exactprob.topics.draws.arguments.hands import values_then_suits
from exactprob.topics.draws.arguments.matches import by_matches
from exactprob.topics.draws.arguments.sums import dice_sum
from exactprob.topics.draws.arguments.symmetry import (
    as_aggregates,
    in_order,
    like_one_draw,
    one_of_those_counted,
)
from exactprob.topics.draws.computed import computed
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.stepwise import Stepwise
from exactprob.topics.draws.world import DrawWorld

_ARGUMENTS = (one_count, each_at_least_once, by_distinct, by_pattern, by_extreme)
_FEW_DICE = 5  # so few are listed case by case, as Galileo did
_MOST_ADDED = 4


def explained(world: DrawWorld, term: Prob) -> Argument:
    """The best argument for the term, or a computed count. Its condition, if any, must be possible."""
    return _argued(world, term) or computed(world, term)


def _argued(world: DrawWorld, term: Prob) -> Argument | None:
    if (
        term.given is None
        and world.times > 2
        and (same := as_aggregates(world, term.event)) != unnamed(term.event)
    ):
        inner = _argued(world, Prob(same))
        return inner and continued(
            Chain(term).then(Prob(same), say("draws.same_event"), by_model=True), inner
        )
    if not aggregates_in(term):
        chain = Stepwise(world, term).chain()
        return Argument(chain) if chain else by_matches(world, term) or in_order(world, term)
    if world.times == 1:
        return None
    if term.given is not None:
        return one_of_those_counted(world, term) or _conditional(world, term)
    return _textbook(Case(world, term)) or like_one_draw(world, term) or _by_laws(world, term)


def _textbook(case: Case) -> Argument | None:
    if names_a_draw(case.term):
        return None
    closing = (by_cases, dice_sum) if case.times <= _FEW_DICE else (dice_sum, by_cases)
    # Counts alone, as in an ace and a ten, are told as so many of each kind.
    by_counts = all(aggregate.name == "count" for aggregate in case.aggregates)
    rest = (*closing, values_then_suits) if by_counts else (values_then_suits, *closing)
    for attempt in (*_ARGUMENTS, *rest):
        if argument := attempt(case):
            return argument
    return None


def _by_laws(world: DrawWorld, term: Prob) -> Argument | None:
    event = unnamed(term.event)
    if isinstance(event, Not):
        inner = _argued(world, Prob(event.event))
        return inner and continued(_by_law(term, laws.complement(Prob(event))), inner)
    if isinstance(event, Or):
        return _union(world, term, event)
    return _named_draws_first(world, term, event)


def _by_law(term: Prob, law: laws.Rewrite) -> Chain:
    return Chain(term).then(law.expr, law.reason)


def _union(world: DrawWorld, term: Prob, event: Or) -> Argument | None:
    if len(event.parts) > _MOST_ADDED:
        return None
    if sum(map(world.probability, event.parts)) == world.probability(event):
        return _disjoint(world, term, event.parts)
    if len(event.parts) > 2:
        return None
    return _joined(world, _by_law(term, laws.addition_rule(*event.parts)))


def _named_draws_first(world: DrawWorld, term: Prob, event: Expr) -> Argument | None:
    """The chain rule: what the event says of single draws, then its count given those."""
    first = both(*(part for part in conjuncts(event) if not aggregates_in(part)))
    rest = both(*(part for part in conjuncts(event) if aggregates_in(part)))
    if not names_a_draw(first) or names_a_draw(rest) or not world.probability(first):
        return None
    later = one_count(Case(world, Prob(rest, first)))
    earlier = later and _argued(world, Prob(first))
    if not later or not earlier:
        return None
    return from_above(world, _by_law(term, laws.chain_rule((first, rest))), (earlier, later))


def _disjoint(world: DrawWorld, term: Prob, parts: tuple[Expr, ...]) -> Argument | None:
    first, *others = (_argued(world, Prob(part)) for part in parts)
    if first and all(other and _numbers(other) == _numbers(first) for other in others):
        alike = Chain(term).then(len(parts) * Prob(parts[0]), say("draws.cases_alike"), by_model=True)
        return from_above(world, alike, (first,))
    return _joined(world, Chain(term).then(total(map(Prob, parts)), say("laws.disjoint"), by_model=True))


def _numbers(argument: Argument) -> list[Expr]:
    return [step.expr for step in argument.chain.steps if not laws.probabilities_in(step.expr)]


def _conditional(world: DrawWorld, term: Prob) -> Argument | None:
    given = both(term.given)
    if not aggregates_in(given) and not names_a_draw(term.event) and (rest := one_count(Case(world, term))):
        return rest
    joint = both(term.event, given)
    if not world.probability(joint) or world.probability(joint) == world.probability(given):
        return None
    chain = _by_law(term, laws.definition(term))
    if world.probability(joint) == world.probability(term.event):
        chain = chain.then(Prob(term.event) / Prob(given), say("draws.implies"), by_model=True)
    return _joined(world, chain)


def _joined(world: DrawWorld, chain: Chain) -> Argument | None:
    """Argue for each probability in the chain's last line; None if one of them can only be computed."""
    parts = []
    for term in laws.probabilities_in(chain.last):
        if (part := _argued(world, term)) is None:
            return None
        parts.append(part)
    return from_above(world, chain, parts)
