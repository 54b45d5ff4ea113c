"""Answers that the facts leave open."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.events import Prob, both, variables_in
from exactprob.core.expr.nodes import Ask, Boxed, Expr
from exactprob.core.phrase import Words, say
from exactprob.topics.given import joint
from exactprob.topics.given.knowledge import Bound, Weights
from exactprob.topics.given.solutions import at_sample_points
from exactprob.topics.given.working import Working
from exactprob.topics.given.world import FactsWorld, beyond_method


def not_determined(working: Working, term: Words, blocks: Sequence[Block] = ()) -> Derivation:
    reason = say("given.not_determined", term=term)
    return Derivation(
        (*working.blocks, *blocks, Note(say("given.open", term=term))), working.known.world, Undefined(reason)
    )


def require_open(working: Working, weights: Weights, given: int) -> None:
    """Refuse unless tables that fit the facts are known to differ in this mean."""
    known = working.known
    families = known.world.families
    if not families[0].is_numeric:
        samples = [
            s for s in at_sample_points(known.space, known.facts.every) if s.reduced(given) and not s.pending
        ]
        if not any(sample.mean(weights, given) is None for sample in samples):
            raise beyond_method(families[0])
    elif any(family.pending for family in families):
        known.world.bounds(weights, given)


def open_mean(working: Working, query: Prob | Ask) -> Derivation:
    """A probability or an expectation, with its exact bounds where the facts are numbers."""
    known, numerals = working.known, working.numerals
    world: FactsWorld = known.world
    if isinstance(query, Prob):
        weights, given = [(Fraction(1), known.space.mask(query.event))], known.space.mask(query.given)
    else:
        weights, given = list(world.weights(query.args[0])), known.space.mask(both(*query.given))
    if not world.families[0].is_numeric:
        require_open(working, weights, given)
        return not_determined(working, query, joint.in_symbols(known, numerals, query))
    low, high = world.bounds(weights, given)
    if isinstance(query, Prob) and len(world.families) > 1:
        values = working.each_case(working.quantity(query))
        if None not in values:
            choices = tuple(Boxed(numerals(value)) for value in sorted(set(values)))
            closing = Note(say("given.one_of", term=query, values=choices))
            return Derivation((*working.blocks, closing), working.world, _between(query, low, high))
    return bounded(working, query, low, high)


def bounded(working: Working, query: Expr, low: Bound, high: Bound) -> Derivation:
    known, numerals = working.known, working.numerals
    if isinstance(query, Prob):
        evidence = joint.why_open(known, numerals, working.quantity(query), low, high)
    else:
        names = frozenset(var.name for var in variables_in(query))
        evidence = joint.witnesses(known, numerals, names, query, low, high)
    closing = Note(say("given.bounded", term=query, bounds=Boxed(joint.between(query, low, high, numerals))))
    return Derivation((*working.blocks, *evidence, closing), working.world, _between(query, low, high))


def _between(query: Expr, low: Bound, high: Bound) -> Undefined:
    return Undefined(say("given.not_determined", term=query), (low.value, high.value))
