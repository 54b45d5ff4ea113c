"""Arguments that rest on no draw, or no value, being special."""

from __future__ import annotations

from collections import Counter

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import Aggregate, Is, Prob, Var, unnamed, variables_in
from exactprob.core.expr.nodes import Add, Call, Expr, Num, Relation, number, product, ratio, rewrite
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.argument import Argument, Case, choose, continued, factorial
from exactprob.topics.draws.arguments.counts import one_count
from exactprob.topics.draws.engine.compiled import aggregates_in
from exactprob.topics.draws.engine.plan import at_draw, is_label_comparison, only_draw
from exactprob.topics.draws.world import DrawWorld


def as_aggregates(world: DrawWorld, event: Expr) -> Expr:
    """pips[1] + pips[2] + pips[3] as sum(pips), when those are all the draws; min and max likewise."""

    def replacement(node: Expr) -> Expr | None:
        if not isinstance(node, Add) and not (isinstance(node, Call) and node.name in ("min", "max")):
            return None
        members = node.terms if isinstance(node, Add) else node.args
        alike = {at_draw(member, None) for member in members}
        if len(alike) > 1 or Counter(map(only_draw, members)) != Counter(range(1, world.times + 1)):
            return None
        return Aggregate("sum" if isinstance(node, Add) else node.name, alike.pop())

    return rewrite(unnamed(event), replacement)


def one_of_those_counted(world: DrawWorld, term: Prob) -> Argument | None:
    """Given that k of the n draws are of a kind, any one of them is with probability k/n."""
    match unnamed(term.given or term.event):
        case Relation((Aggregate("count", each), Num(k)), ("=",)) if only_draw(term.event):
            if at_draw(unnamed(term.event), None) == each and k.denominator == 1:
                share = ratio(int(k), world.times)
                return Argument(
                    Chain(term).then(share, say("draws.equally_placed", count=int(k), times=world.times))
                )
    return None


def like_one_draw(world: DrawWorld, term: Prob) -> Argument | None:
    """count(day = day[1]), when all days are equally common, is as likely whichever day came first."""
    match aggregates_in(term), [var for var in variables_in(term) if var.index]:
        case (Aggregate("count", Relation((Var() as one, Var() as other), ("=",)) as same) as count,), [
            named
        ]:
            weights = world.urn.split(named.name)
            is_uniform = len(set(weights.values())) == 1 and is_label_comparison(same)
            if not is_uniform or {one, other} != {named, Var.of(named.domain)} or term.given is not None:
                return None
            first = Is(named, str(next(iter(weights))[0]))
            fixed: dict[Expr, Expr] = {count: Aggregate("count", at_draw(first, None))}
            event = rewrite(unnamed(term.event), fixed.get)
            if named in variables_in(event) or not (rest := one_count(Case(world, Prob(event, first)))):
                return None
            return continued(
                Chain(term).then(Prob(event, first), say("draws.any_value", draw=named), by_model=True), rest
            )
    return None


def in_order(world: DrawWorld, term: Prob) -> Argument | None:
    """Rising or falling draws: each set of different values comes in just one such order."""
    event, urn = unnamed(term.event), world.urn
    if term.given is not None or not isinstance(event, Relation) or set(event.signs) not in ({"<"}, {">"}):
        return None
    named, k = variables_in(event), len(event.terms)
    if named != event.terms or len({var.name for var in named}) > 1:
        return None
    weights = urn.split(at_draw(named[0], None))
    values, sizes = len(weights), set(weights.values())
    if len(sizes) > 1:
        return None
    if world.replace:
        formula, reason = choose(values, k) / number(values) ** k, say("draws.one_order_each", times=k)
    elif (size := sizes.pop()) == 1:
        formula, reason = 1 / factorial(k), say("draws.orders_alike", times=k)
    else:
        formula = (
            choose(values, k) * number(size) ** k / product(number(urn.total - gone) for gone in range(k))
        )
        reason = say("draws.one_order_each", times=k)
    return Argument(Chain(term).then(formula, reason))
