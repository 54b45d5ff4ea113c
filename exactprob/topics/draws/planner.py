"""Choosing the argument for a probability on draws, as a teacher would."""

from __future__ import annotations

from dataclasses import dataclass

from exactprob.core.derivation import laws
from exactprob.core.derivation.blocks import Chain
from exactprob.core.errors import InputError
from exactprob.core.expr.events import Not, Or, Prob, both, conjuncts, unnamed, variables_in
from exactprob.core.expr.nodes import Expr, total
from exactprob.core.phrase import say
from exactprob.topics.draws import sets
from exactprob.topics.draws.arguments.argument import Argument, Case, continued, from_above, no_laws, trivial
from exactprob.topics.draws.arguments.cases import by_cases
from exactprob.topics.draws.arguments.counts import given_all_different, like_one_draw, one_count
from exactprob.topics.draws.arguments.extremes import by_extreme
from exactprob.topics.draws.arguments.groups import by_distinct, by_pattern
from exactprob.topics.draws.arguments.hands import values_then_suits
from exactprob.topics.draws.arguments.matches import by_matches
from exactprob.topics.draws.arguments.multiples import by_multiples
from exactprob.topics.draws.arguments.sieves import each_at_least_once
from exactprob.topics.draws.arguments.sums import dice_sum
from exactprob.topics.draws.arguments.symmetry import (
    as_aggregates,
    given_named_items,
    in_order,
    named_items,
    one_of_those_counted,
)
from exactprob.topics.draws.computed import computed
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.stepwise import Stepwise
from exactprob.topics.draws.world import DrawWorld

_ARGUMENTS = (named_items, one_count, each_at_least_once, by_distinct, by_pattern, by_extreme)
_FEW_DICE = 5  # so few are listed case by case, as Galileo did
_MOST_ADDED = 4
_FOUR_COINS = 16
_TWO_DICE = 144  # outcomes; so few are simply looked at


def explained(world: DrawWorld, term: Prob, method: str | None = None) -> Argument:
    """The best argument for the term, or a computed count. Its condition, if any, must be possible."""
    if argument := argued(world, term, method):
        return argument
    if method == "laws" and world.urn.is_counted and world.conditional(term.event, term.given) not in (0, 1):
        raise no_laws(world.urn)
    return computed(world, term)


def argued(world: DrawWorld, term: Prob, method: str | None = None) -> Argument | None:
    """The same, with None where the outcomes can only be counted by computer."""
    if method == "counting" and not world.urn.is_counted:
        raise InputError('counting needs equally likely items. Give counts, or write method = "laws".')
    if not variables_in(term.event):  # Ω, or its complement
        return trivial(Case(world, term), is_certain=world.probability(term.event) == 1)
    if method != "laws" and (multiples := by_multiples(world, term)):
        return multiples
    if method == "counting" and (not aggregates_in(term) or sets.is_short(world, term.given or term.event)):
        return sets.by_sets(world, term)
    if method != "laws" and _is_plain_count(world, term):
        return sets.by_sets(world, term)
    return _Planner(world, method).argued(term)


def counted_directly(world: DrawWorld, term: Prob) -> Argument:
    """An argument that does not rest on the independence of the draws, where that is what is tested."""
    if not aggregates_in(term):
        return Argument(Stepwise(world, term).counted())
    return explained(world, term)


def _is_plain_count(world: DrawWorld, term: Prob) -> bool:
    """Whether a teacher would simply look at the outcomes."""
    if not world.urn.is_counted or len(world.draws_in(term)) < world.times:
        return False
    if aggregates_in(term):
        return _has_evident_aggregates(world, term)
    if not Stepwise(world, term).is_plain_count():
        return False
    if world.times == 1:
        return world.urn.total == len(world.urn.items)
    if _can_list(world, _TWO_DICE):
        return True
    return in_order(world, term) is None and sets.is_short(world, term.given or term.event)


def _has_evident_aggregates(world: DrawWorld, term: Prob) -> bool:
    if world.times == 1 or (_can_list(world, _FOUR_COINS) and (term.given or names_a_draw(term))):
        return True
    if world.times > 2 or not _can_list(world, _TWO_DICE):
        return False
    given = both(term.given)
    is_restricted = names_a_draw(given) and len(world.draws_in(given)) > 1
    return is_restricted or any(each.name != "count" for each in aggregates_in(term))


def _can_list(world: DrawWorld, most: int) -> bool:
    return sets.can_list(world) and sets.has_few_outcomes(world, most)


@dataclass(frozen=True)
class _Planner:
    """Takes a probability apart by the laws until the textbook has an argument for each part."""

    world: DrawWorld
    method: str | None

    def argued(self, term: Prob) -> Argument | None:
        world = self.world
        if self.method == "laws" and _is_plain_count(world, term) and sets.can_list(world):
            return self._by_definition(term) if term.given else sets.outcome_by_outcome(world, term)
        same = as_aggregates(world, term.event)
        if term.given is None and world.times > 2 and same != unnamed(term.event):
            inner = self.argued(Prob(same))
            return inner and continued(
                Chain(term).then(Prob(same), say("draws.same_event"), by_model=True), inner
            )
        if not aggregates_in(term):
            return self._of_single_draws(term)
        if world.times == 1:
            return None
        case = Case(world, term, self.method)
        if term.given is not None:
            by_symmetry = None if self.method else one_of_those_counted(world, term)
            shorter = by_symmetry or named_items(case) or given_named_items(case) or given_all_different(case)
            return shorter or self._conditional(case)
        return textbook(case) or like_one_draw(case) or self._by_laws(term)

    def _of_single_draws(self, term: Prob) -> Argument | None:
        world = self.world
        if self.method == "counting":
            return sets.by_sets(world, term)
        if (chain := Stepwise(world, term, self.method).chain()) is None:
            return by_matches(world, term) or (None if self.method else in_order(world, term))
        if world.times > 1 or world.game.kind not in ("die", "number"):
            return Argument(chain)
        parts = laws.probabilities_in(chain.steps[-2].expr) if len(chain.steps) > 1 else []
        return Argument(chain, tuple(block for part in parts for block in sets.listing(world, part.event)))

    def _by_laws(self, term: Prob) -> Argument | None:
        event = unnamed(term.event)
        if isinstance(event, Not):
            inner = self.argued(Prob(event.event))
            return inner and continued(_by_law(term, laws.complement(Prob(event))), inner)
        if isinstance(event, Or):
            return self._union(term, event)
        return self._named_draws_first(term, event)

    def _union(self, term: Prob, event: Or) -> Argument | None:
        if len(event.parts) > _MOST_ADDED:
            return None
        if sum(map(self.world.probability, event.parts)) == self.world.probability(event):
            return self._disjoint(term, event.parts)
        if len(event.parts) > 2:
            return None
        return self._joined(_by_law(term, laws.addition_rule(*event.parts)))

    def _named_draws_first(self, term: Prob, event: Expr) -> Argument | None:
        """The chain rule: what the event says of single draws, then its count given those."""
        first = both(*(part for part in conjuncts(event) if not aggregates_in(part)))
        rest = both(*(part for part in conjuncts(event) if aggregates_in(part)))
        if not names_a_draw(first) or names_a_draw(rest) or not self.world.probability(first):
            return None
        later = one_count(Case(self.world, Prob(rest, first), self.method))
        earlier = later and self.argued(Prob(first))
        if not later or not earlier:
            return None
        return from_above(self.world, _by_law(term, laws.chain_rule((first, rest))), (earlier, later))

    def _disjoint(self, term: Prob, parts: tuple[Expr, ...]) -> Argument | None:
        first, *others = (self.argued(Prob(part)) for part in parts)
        if first and all(other and _numbers(other) == _numbers(first) for other in others):
            alike = Chain(term).then(len(parts) * Prob(parts[0]), say("draws.cases_alike"), by_model=True)
            return from_above(self.world, alike, (first,))
        return self._joined(Chain(term).then(total(map(Prob, parts)), say("laws.disjoint"), by_model=True))

    def _conditional(self, case: Case) -> Argument | None:
        term = case.term
        if not aggregates_in(term.given) and not names_a_draw(term.event) and (rest := one_count(case)):
            return rest
        return self._by_definition(term)

    def _by_definition(self, term: Prob) -> Argument | None:
        world, given = self.world, both(term.given)
        if world.conditional(term.event, given) in (0, 1):
            return None
        if world.joint(term.event, given) != term.event:
            return self._joined(_by_law(term, laws.definition(term)))
        line = Prob(term.event) / Prob(given)
        return self._joined(Chain(term).then(line, say("draws.implies"), by_model=True))

    def _joined(self, chain: Chain) -> Argument | None:
        """Argue for each probability in the chain's last line; None if one of them can only be computed."""
        parts = []
        for term in laws.probabilities_in(chain.last):
            if (part := self.argued(term)) is None:
                return None
            parts.append(part)
        return from_above(self.world, chain, parts)


def textbook(case: Case) -> Argument | None:
    """The first of the textbook's formulas that fits an event on counts, sums and the like."""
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


def _by_law(term: Prob, law: laws.Rewrite) -> Chain:
    return Chain(term).then(law.expr, law.reason)


def _numbers(argument: Argument) -> list[Expr]:
    return [step.expr for step in argument.chain.steps if not laws.probabilities_in(step.expr)]
