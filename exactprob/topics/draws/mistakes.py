"""The mistakes that draws invite."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from exactprob.core.derivation.mistakes import Alternative, attempted, computing, other_quantity
from exactprob.core.expr.events import Aggregate, Prob, unnamed
from exactprob.core.expr.nodes import Ask, Expr, Num, Relation, relation
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.engine.compiled import names_a_draw
from exactprob.topics.draws.engine.tallies import feature_of, shape_of
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared.mistakes import variance_mistakes

_OTHER_BOUND = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}
_DICE_SUMMED = 10


def probability_mistakes(world: DrawWorld, query: Prob) -> Iterator[Alternative]:
    yield from _replacement(world, query)
    yield from _of_bounds(world, query)
    if query.given is None and not names_a_draw(query.event) and world.times > 1:
        yield from _of_counts(world, query)
        yield from _of_sums_and_groups(world, query)


def moment_mistakes(world: DrawWorld, query: Ask) -> Iterator[Alternative]:
    """What the known mistakes give for an expectation or a variance."""
    yield from _replacement(world, query)
    if query.name == "variance":
        yield from variance_mistakes(world, query)
        (term,) = query.args
        adds_up = isinstance(term, Aggregate) and term.name in ("sum", "count")
        if adds_up and world.replace and not query.given:
            yield from computing(world, "variance-scaled", world.times * query, say("draws.one_draw_scaled"))


def other_way_of_drawing(world: DrawWorld) -> tuple[DrawWorld, Phrase] | None:
    """The draws with replacement instead of without, or the reverse, and the words for that mistake."""
    urn, replace = world.urn, not world.replace
    can_keep = urn.is_counted and world.times <= urn.total
    if world.times > 1 and urn.kind in ("cards", "items") and (replace or can_keep):
        return DrawWorld(urn, world.times, replace), say(
            "draws.as_if_put_back" if replace else "draws.as_if_kept"
        )
    return None


def nearby_events(event: Expr) -> Iterator[tuple[str, Expr]]:
    """The events that a bound is misread as, each with the id of that mistake."""
    match unnamed(event):
        case Relation((left, right), (sign,)) if sign in _OTHER_BOUND:
            yield "bound-off-by-one", relation(left, _OTHER_BOUND[sign], right)
            if sign in "≤≥" and isinstance(left, Aggregate):
                yield "exactly-for-bound", relation(left, "=", right)
        case Relation((Aggregate("count") as left, right), ("=",)):
            yield "bound-for-exactly", relation(left, "≥", right)


def group_orders(event: Expr) -> int:
    """How often a pattern is counted by choosing its groups of equal size one after the other."""
    sizes = Counter(shape_of(unnamed(event)) or ())
    return math.prod(math.factorial(times) for size, times in sizes.items() if size > 1)


def _replacement(world: DrawWorld, query: Expr) -> Iterator[Alternative]:
    if other := other_way_of_drawing(world):
        yield from computing(other[0], "replacement-confused", query, other[1])


def _of_bounds(world: DrawWorld, query: Prob) -> Iterator[Alternative]:
    for id, event in nearby_events(query.event):
        yield from other_quantity(world, id, Prob(event, query.given), query)


def _of_counts(world: DrawWorld, query: Prob) -> Iterator[Alternative]:
    urn, n = world.urn, world.times
    match unnamed(query.event):
        case Relation((Aggregate("count", each), Num(k)), (sign,)):
            if k == {"≥": 1, ">": 0}.get(sign):
                added = Fraction(n * urn.weight(each), urn.total)
                yield Alternative("overlap-counted-twice", added, say("draws.chances_added"))
            if sign == "=" and k.denominator == 1 and 0 < k < n:
                one_order = query / math.comb(n, int(k))
                yield from computing(world, "order-ignored", one_order, say("draws.one_order"))


def _of_sums_and_groups(world: DrawWorld, query: Prob) -> Iterator[Alternative]:
    event, n = unnamed(query.event), world.times
    match event:
        case Relation((Aggregate("sum") as term, Num()), ("=",)) if n <= _DICE_SUMMED:
            yield from attempted(
                "outcomes-not-equally-likely",
                lambda: Fraction(1, len(world.distribution(term, None))),
                say("draws.sums_alike"),
            )
        case Relation((Aggregate("distinct") as term, Num(k)), (sign,)) if world.replace:
            miss = 1 - Fraction(1, len(world.urn.split(feature_of(term))))
            if k == {"<": n, "≠": n, "≤": n - 1}.get(sign):
                yield Alternative("one-match-for-any", 1 - miss ** (n - 1), say("draws.one_match"))
    if (orders := group_orders(event)) > 1:
        yield from computing(world, "groups-counted-in-order", query * orders, say("draws.groups_in_order"))
