"""Answers that the facts leave open."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Block
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import in_order
from exactprob.core.expr.events import Prob, both
from exactprob.core.expr.nodes import Ask, Boxed, Expr, Relation
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.given.derivations import joint_table
from exactprob.topics.given.derivations.explanation import Explanation
from exactprob.topics.given.solving.equations import Weights
from exactprob.topics.given.solving.families import at_sample_points
from exactprob.topics.given.solving.family import Bound
from exactprob.topics.given.solving.world import beyond_method
from exactprob.topics.given.terms import AtRoot


def not_determined(board: Explanation, term: Words, blocks: Sequence[Block] = ()) -> Derivation:
    board.write(*blocks)
    return board.concluding(say("given.open", term=term), _open(term))


def require_open(board: Explanation, weights: Weights, given: int) -> None:
    """Refuse unless tables that fit the facts are known to differ in this mean."""
    world = board.world
    if not world.is_numeric:
        samples = at_sample_points(world.space, board.known.facts.every)
        usable = (sample for sample in samples if sample.reduced(given) and not sample.pending)
        if not any(sample.mean(weights, given) is None for sample in usable):
            raise beyond_method(world.families[0])
    elif any(family.pending for family in world.families):
        world.bounds(weights, given)


def as_mean(board: Explanation, query: Prob | Ask, order: int = 1) -> tuple[Weights, int]:
    """The weights and the condition of a probability, or of a moment."""
    space = board.world.space
    if isinstance(query, Prob):
        return [(Fraction(1), space.mask(query.event))], space.mask(query.given)
    return board.world.weights(query.args[0], order), space.mask(both(*query.given))


def open_mean(board: Explanation, query: Prob | Ask) -> Derivation:
    """A probability or an expectation, with its exact bounds where the facts are numbers."""
    if not board.world.is_numeric:
        require_open(board, *as_mean(board, query))
        return not_determined(board, query, joint_table.with_free_entries(board, query))
    low, high = board.world.bounds(*as_mean(board, query))
    if isinstance(query, Prob) and len(board.world.families) > 1:
        board.write_cases(board.quantity(query))
        if values := board.in_each_case(board.quantity(query)):
            return one_of(board, query, values, (low.value, high.value))
    return bounded(board, query, low, high)


def one_of(
    board: Explanation, query: Expr, values: Sequence[Value], bounds: tuple[Value, Value] | None = None
) -> Derivation:
    """The query has one value for each root of an equation."""
    distinct = tuple(in_order(set(values)))
    choices = tuple(
        Claim(AtRoot(query, query, distinct, index), Boxed(board.numbers.shortest(value)))
        for index, value in enumerate(distinct)
    )
    return board.concluding(say("given.one_of", term=query, values=choices), _open(query, bounds))


def bounded(board: Explanation, query: Expr, low: Bound, high: Bound) -> Derivation:
    board.write(*joint_table.why_open(board, query, low, high))
    signs = tuple("<" if end.table is None else "≤" for end in (low, high))
    between = Relation((board.numbers.shortest(low.value), query, board.numbers.shortest(high.value)), signs)
    sentence = say("given.bounded", term=query, bounds=Claim(query, Boxed(between)))
    return board.concluding(sentence, _open(query, (low.value, high.value)))


def _open(term: Words, bounds: tuple[Value, Value] | None = None) -> Undefined:
    return Undefined(say("given.not_determined", term=term), bounds)
