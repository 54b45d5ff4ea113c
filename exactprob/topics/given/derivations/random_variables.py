"""distribution, expectation and variance, as far as the facts determine them."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from exactprob.core.derivation.blocks import Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.domains import FALSE, TRUE
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Is, Not, Prob, Var, both, prob, variables_in
from exactprob.core.expr.nodes import Ask, Div, Expr, Num, Sym, relation
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.expr.walking import holds_a, rewrite, walk
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.given.derivations import joint_table
from exactprob.topics.given.derivations.explanation import Explanation
from exactprob.topics.given.derivations.open_answers import as_mean, not_determined, open_mean, require_open
from exactprob.topics.given.solving.equations import Weights, are_rational
from exactprob.topics.given.solving.family import Family
from exactprob.topics.given.solving.world import WorldWithin, beyond_method
from exactprob.topics.given.terms import Extreme
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.linearity import mean_moved_inside
from exactprob.topics.shared.topic import Topic

_MOST_WORKED = 8  # probabilities of a distribution that get a working each


def derive(topic: Topic, board: Explanation, query: Ask) -> Derivation:
    (term,), given = query.args, both(*query.given)
    world, within = board.world, board.known.space.mask(given)
    if not world.is_possible(within):
        return topic.impossible(given)
    if query.name != "distribution":
        require_numbers(term)
    if world.is_undecided_in(term):
        raise InputError("the facts allow several values of the symbol in this term. Put one in its place.")
    is_mean_of_several = query.name == "expectation" and len(variables_in(term)) > 1
    if is_mean_of_several and (found := _by_linearity(topic, board, query)):
        return found
    if _has_distribution(board, query):
        return _with_distribution(topic, board, query)
    return _open_distribution(board, query) if query.name == "distribution" else _moment_alone(board, query)


def value_events(board: Explanation, term: Expr) -> dict[Expr, Expr]:
    """Each value of the term as it is printed, with the event that the term takes it."""
    events: dict[Expr, Expr] = {}
    for value in board.world.space.levels(term):
        shown = random_variables.value_expr(term, value)
        if isinstance(term, Var) and term.domain.is_event and value == FALSE:
            events[shown] = Not(Is(term, TRUE))  # as the laws spell it
        elif isinstance(term, Var):
            events[shown] = board.known.scope.equals(term, str(value))
        else:
            events[shown] = relation(term, "=", shown)
    return events


def _summed_over(query: Ask) -> Expr:
    named = variables_in(query.args[0])
    return named[0] if len(named) == 1 and query.name != "distribution" else query.args[0]


def _has_distribution(board: Explanation, query: Ask) -> bool:
    try:
        board.world.distribution(_summed_over(query), both(*query.given))
    except NoValue:
        return False
    return True


def _with_distribution(topic: Topic, board: Explanation, query: Ask) -> Derivation:
    terms = [prob(event, *query.given) for event in value_events(board, _summed_over(query)).values()]
    unseen = [term for term in terms if (q := board.quantity(term)).hit and q not in board.shown]
    if len(unseen) > _MOST_WORKED:
        board.write(Note(say("given.distribution_computed")))
    else:
        for term in unseen:
            board.value_of(term)
    within = copy(topic)
    within.world = WorldWithin(board.world, both(*query.given))
    general = random_variables.derive(within, query)
    blocks = [_restyled(block, board) if isinstance(block, Chain) else block for block in general.blocks]
    return replace(general, blocks=(*board.blocks, *blocks), world=board.world)


def _restyled(chain: Chain, board: Explanation) -> Chain:
    """The general derivation's chain, with a formula no longer than it was, and decimals where they are used."""

    def numeral(node: Expr) -> Expr | None:
        if isinstance(node, Div) and isinstance(node.top, Num) and isinstance(node.bottom, Num):
            return board.numbers.shortest(evaluate(node))
        return node if isinstance(node, Ask) else None

    if holds_a(chain.last, Sym) and len(chain.steps) > 1:
        before = replace(chain, steps=chain.steps[:-1])
        return chain if holds_a(before.last, Ask) else board.finished(before)
    if not board.numbers.decimals:
        return chain
    return replace(chain, steps=tuple(replace(s, expr=rewrite(s.expr, numeral)) for s in chain.steps))


def _by_linearity(topic: Topic, board: Explanation, query: Ask) -> Derivation | None:
    line = mean_moved_inside(query.args[0], query.given)
    parts = list(dict.fromkeys(node for node in walk(line, stop=(Ask,)) if isinstance(node, Ask)))
    if line == query or not all(_has_distribution(board, part) for part in parts):
        return None
    means: dict[Expr, Expr] = {}
    for part in parts:
        board.blocks = list(_with_distribution(topic, board, part).as_working())
        means[part] = board.numbers.shortest(board.world.value(part))
    chain = Chain(query).then(line, say("given.linearity")).then(rewrite(line, means.get))
    return board.ending_in(board.finished(chain))


def _moment_alone(board: Explanation, query: Ask) -> Derivation:
    """A mean or a variance, where the distribution is open."""
    world, (weights, within) = board.world, as_mean(board, query)
    if not are_rational(weights):
        raise InputError("with a distribution that the facts leave open, the term may hold fractions only.")
    moments = [weights] if query.name == "expectation" else [weights, world.weights(query.args[0], 2)]
    if left_open := next((moment for moment in moments if world.mean(moment, within) is None), None):
        if query.name == "expectation":
            return open_mean(board, query)
        _require_open_variance(board, moments, within)
        # Where the mean varies, the variance is strictly concave in it, so it cannot be constant.
        require_open(board, left_open, within)
        return not_determined(board, query, joint_table.with_free_entries(board, query))
    board.write(*joint_table.with_free_entries(board, query), Note(say("given.same_for_all", term=query)))
    value = board.numbers.shortest(world.value(query))
    return board.ending_in(board.finished(Chain(query).then(value, say("given.computed"))))


def _require_open_variance(board: Explanation, moments: list[Weights], within: int) -> None:
    """Refuse where the variance may be the same although the mean is not."""
    families = board.world.families
    if pending := next((family for family in families if family.pending), None):
        raise beyond_method(pending)
    if len(families) > 1 and len({_variance(family, moments, within) for family in families} - {None}) == 1:
        raise InputError("the facts have several solutions, which puts this beyond the method. Add a fact.")


def _variance(family: Family, moments: list[Weights], within: int) -> Value | None:
    mean, square = (family.mean(weights, within) if family.reduced(within) else None for weights in moments)
    return None if mean is None or square is None else square - mean**2


def _open_distribution(board: Explanation, query: Ask) -> Derivation:
    (term,) = query.args
    condition = say("common.given", condition=query.given) if query.given else ""
    subject = say("given.distribution_of", term=term, given=condition)
    chances = {value: prob(event, *query.given) for value, event in value_events(board, term).items()}
    if not board.world.is_numeric:
        first_open = next(p for p in chances.values() if not board.known.is_determined(board.quantity(p)))
        require_open(board, *as_mean(board, first_open))
        return not_determined(board, subject, joint_table.with_free_entries(board, query))
    rows = tuple((value, _value_or_range(board, chance)) for value, chance in chances.items())
    heading = prob(relation(term, "=", Sym("k")), *query.given)
    return not_determined(board, subject, [Grid((Sym("k"), heading), rows)])


def _value_or_range(board: Explanation, term: Prob) -> Words:
    shown, value = board.numbers.shortest, board.world.chance(*board.quantity(term).meaning)
    if value is not None:
        return Claim(term, shown(value))
    low, high = (shown(end.value) for end in board.world.bounds(*as_mean(board, term)))
    return say("given.from_to", low=Claim(Extreme(term, -1), low), high=Claim(Extreme(term, 1), high))
