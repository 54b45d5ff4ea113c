"""Arguments that rest on no draw, or no value, being special."""

from __future__ import annotations

from collections import Counter

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.events import Aggregate, Prob, both, conjuncts, negated, unnamed, variables_in
from exactprob.core.expr.nodes import Add, Call, Expr, Num, Relation, number, product, ratio
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import Words, say
from exactprob.topics.draws.arguments.argument import (
    Argument,
    Case,
    choose,
    factorial,
    taken_in_turn,
    with_formula,
)
from exactprob.topics.draws.arguments.counts import Trials, after_known_draws
from exactprob.topics.draws.engine.compiled import aggregates_in, compiled, names_a_draw
from exactprob.topics.draws.engine.plan import at_draw, only_draw
from exactprob.topics.draws.wording import DrawWording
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


def named_items(case: Case) -> Argument | None:
    """Certain items are all drawn, perhaps given that others are: each is as likely in one place as in another."""
    world, term = case.world, case.term
    if world.replace:
        return None
    known = set() if term.given is None else _all_drawn(case, term.given)
    wanted, is_missed = _all_drawn(case, term.event), False
    if wanted is None and (missed := _all_drawn(case, negated(term.event))) and len(missed) == 1:
        wanted, is_missed = missed, True
    if known is None or wanted is None or not (new := len(wanted - known)):
        return None
    places, total = case.times - len(known), case.urn.total - len(known)
    if new > places:
        return None
    if case.method == "counting":
        ways = choose(total - 1, places) if is_missed else choose(total - new, places - new)
        return Argument(with_formula(case, Chain(term), [ways / choose(total, places)], False, case.over_all))
    noun = world.game.drawn
    words: dict[str, Words] = {"total": total, "places": places, "thing": noun.one, "things": noun.many}
    if new == 1:
        share = total - places if is_missed else places
        note = say("draws.other_places" if known else "draws.places", **words)
        return Argument(Chain(term).then(ratio(share, total), say("draws.by_symmetry")), (Note(note),))
    note = say("draws.places_in_turn", **words)
    chain = Chain(term).then(taken_in_turn([(places, new)], total), say("laws.chain_rule"))
    return Argument(chain, (Note(note),))


def given_named_items(case: Case) -> Argument | None:
    """Given that certain items are drawn, a count goes on among the other draws and the other items."""
    count, urn = case.only("count"), case.urn
    if case.world.replace or count is None or names_a_draw(case.term):
        return None
    if not (known := _all_drawn(case, both(case.term.given))):
        return None
    hits = sum(bool(urn.column(count.argument)[item]) for item in known)
    good = urn.weight(count.argument) - hits
    bad = urn.total - len(known) - good
    return after_known_draws(case, Trials(urn, False, case.times - len(known), good, bad, hits, case.method))


def _all_drawn(case: Case, event: Expr) -> set[int] | None:
    """The items, of which there is one each, if the event says just that they are all drawn."""
    urn, items = case.urn, set[int]()
    for part in conjuncts(event):
        counts = aggregates_in(part)
        if len(counts) != 1 or counts[0].name != "count" or names_a_draw(part):
            return None
        each, test = counts[0].argument, compiled(part, {counts[0]: 0})
        own = [item for item, meets in enumerate(urn.column(each)) if meets]
        # Four aces are a kind, which a textbook counts, and not four named cards.
        is_kind = len(own) > 1 and DrawWording(case.world.game).among(part) is None and case.method != "laws"
        if (
            is_kind
            or len(own) != urn.weight(each)
            or [k for k in range(len(own) + 1) if test((k,))] != [len(own)]
        ):
            return None
        items.update(own)
    return items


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
