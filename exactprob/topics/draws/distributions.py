"""The table of a term's values, after the working that shows where its probabilities come from."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.derivation.derivation import Derivation, without_repeats
from exactprob.core.errors import InputError
from exactprob.core.expr.events import Aggregate, Is, Prob, Var, both, prob, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Relation, Sym, label, number, relation
from exactprob.core.expr.outcomes import taken_by
from exactprob.core.expr.walking import holds_a, rewrite
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.draws import planner
from exactprob.topics.draws.arguments.counts import Trials, law_of
from exactprob.topics.draws.engine.compiled import aggregates_in, names_a_draw
from exactprob.topics.draws.world import DrawTopic, DrawWorld
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.query import Derive
from exactprob.topics.shared.random_variables import in_order, value_event, value_expr

_CASES_OF_A_LAW = 6  # values of k, spread over its range
_WIDEST_GRID = 8


def derive(topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """A distribution, or a moment that is taken from its table. A `method` is for the value that is worked."""
    found = random_variables.derive(topic, query)
    if not any(isinstance(block, Grid) for block in found.blocks):
        return found
    if query.name != "distribution" and method is None and (alike := _uniform(topic.world, query)):
        return replace(found, blocks=tuple(alike if isinstance(b, Grid) else b for b in found.blocks))
    working = _working(topic, query, method)
    if query.name != "distribution":  # then the table is printed once, and so is what leads up to it
        working = _once(working)
    return replace(found, blocks=(*without_repeats(working), *found.blocks))


def cumulated(shared: Derive, topic: DrawTopic, query: Ask, method: str | None = None) -> Derivation:
    """A cdf or a quantile by the `shared` argument, after the working for the probabilities that it adds up."""
    found = shared(topic, query, method)
    if not any(isinstance(block, Grid) for block in found.blocks):
        return found
    working = _working(topic, Ask("distribution", query.args[:1], query.given), None)
    return replace(found, blocks=(*_once(working), *found.blocks))


def _once(blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(replace(b, once=True) if isinstance(b, Chain | Formula | Grid | Note) else b for b in blocks)


def _uniform(world: DrawWorld, query: Ask) -> Note | None:
    """A sentence in place of the table of one draw, if its values are equally likely."""
    named = variables_in(query)
    if query.given or len(named) != 1 or aggregates_in(query):
        return None
    weights = world.urn.split(named[0].name)
    if len(set(weights.values())) > 1:
        return None
    (value,), weight = next(iter(weights.items()))
    chance = Claim(Prob(Is(named[0], str(value))), world.urn.share(weight))
    return Note(say("draws.each_value", term=named[0], chance=chance), once=True)


def _working(topic: DrawTopic, query: Ask, method: str | None) -> tuple[Block, ...]:
    world, term = topic.world, query.args[0]
    named = variables_in(term)
    if query.name != "distribution" and len(named) == 1 and not aggregates_in(term):
        term = named[0]  # the table is that of the variable itself
    if isinstance(term, Var) and not query.given and method is None:
        is_uniform = len(set(world.urn.split(term.name).values())) == 1
        alike = Note(say("draws.values_alike", term=term), once=True)
        return (alike,) if is_uniform and query.name == "distribution" else ()
    given = both(*query.given) if query.given else None
    values = in_order(term, world.distribution(term, given))
    example = prob(value_event(topic, term, values[len(values) // 2]), given)
    argument = planner.explained(world, example, method) if method else None
    if method is None and not holds_a(term, Sym):
        with suppress(InputError):  # the example only illustrates a table that is already known
            argument = planner.argued(world, example)
    if argument is None:
        return (Note(say("draws.computed_distribution"), once=True),)
    chain = topic.numbers.closed(argument.chain, world)
    closing = Note(say("draws.other_values", term=term))
    if method is None and given is None and (grid := _grid(world, term)):
        return Note(say("draws.grid_of_values", term=term, count=world.sequences(2))), grid, chain, closing
    return *(() if method else _formula(world, query)), *argument.before, chain, closing


def _grid(world: DrawWorld, term: Expr) -> Grid | None:
    """The term's value for each throw of two dice."""
    urn = world.urn
    is_two_dice = world.times == 2 and world.replace and world.game.kind in ("die", "number")
    if not is_two_dice or len(urn.items) > _WIDEST_GRID or len(world.draws_in(term)) < 2:
        return None
    if any(each.name in ("count", "pattern") for each in aggregates_in(term)):
        return None
    down, across = (Var.of(urn.variables[0], draw) for draw in (1, 2))

    def cell(one: dict[str, str], two: dict[str, str]) -> Words:
        throw = (Is(down, urn.name(one)), Is(across, urn.name(two)))
        return Claim(Ask("expectation", (term,), throw), value_expr(term, taken_by(term, (one, two))))

    corner = say("common.corner", rows=say("draws.first_draw"), columns=say("draws.second_draw"))
    rows = ((label(urn.name(one)), *(cell(one, two) for two in urn.items)) for one in urn.items)
    return Grid((corner, *(label(urn.name(item)) for item in urn.items)), tuple(rows))


def _formula(world: DrawWorld, query: Ask) -> tuple[Block, ...]:
    """The binomial or hypergeometric formula, if the query is about a plain count."""
    (term,) = query.args
    if not isinstance(term, Aggregate) or term.name != "count" or query.given or names_a_draw(term):
        return ()
    trials, k = Trials.of(world, term), Sym("k")
    if trials is None:
        return ()
    sides = Prob(relation(term, "=", k)), trials.general(k)
    # The reason carries the formula's cases unprinted, so that the verifier checks them.
    tried = trials.possible[:: max(1, len(trials.possible) // _CASES_OF_A_LAW)]
    numbers: list[dict[Expr, Expr]] = [{k: number(count)} for count in tried]
    cases = tuple(Claim(rewrite(sides[0], each.get), rewrite(sides[1], each.get)) for each in numbers)
    reason = trials.reason(world.game.things)
    checked = replace(reason, arguments=(*reason.arguments, ("cases", cases)))
    return law_of(world, term), Formula(Relation(sides, ("=",)), checked, stated=True)
