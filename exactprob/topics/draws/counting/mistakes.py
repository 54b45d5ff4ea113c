"""The mistakes that counting invites."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.mistakes import Alternative, attempted, computing
from exactprob.core.expr.events import CERTAIN, Aggregate, Prob, negated, unnamed
from exactprob.core.expr.nodes import Call, Expr, Mul, Num, Relation, total
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.counting.ways import Ways
from exactprob.topics.draws.mistakes import group_orders, nearby_events, other_way_of_drawing
from exactprob.topics.draws.wording import DrawWording


def counting_mistakes(ways: Ways, event: Expr, formula: Expr) -> Iterator[Alternative]:
    """`formula` is the one that the solution gives."""
    world = ways.draws
    other_order = Ways(world, not ways.is_ordered)
    if ways.is_ordered:
        yield from _counting("order-ignored", other_order, event, say("draws.without_order"))
    else:
        yield from _counting("order-counted", other_order, event, say("draws.with_order"))
    if other := other_way_of_drawing(world):
        yield from _counting("replacement-confused", Ways(other[0], ways.is_ordered), event, other[1])
    if unnamed(event) == CERTAIN:
        return
    yield from computing(ways, "probability-for-count", Prob(event), say("draws.chance_for_count"))
    yield from _counting("complement", ways, negated(event), say("draws.opposite_counted"))
    for id, nearby in nearby_events(event):
        words = say("draws.other_event_counted", event=DrawWording(world.game).clause(nearby))
        yield from _counting(id, ways, nearby, words)
    if isinstance(formula, Mul) and all(isinstance(factor, Call) for factor in formula.factors):
        yield from computing(ways, "choices-added", total(formula.factors), say("draws.choices_added"))
    if (orders := group_orders(event)) > 1:
        yield Alternative("groups-counted-in-order", ways.size(event) * orders, say("draws.groups_in_order"))
    yield from _required_ones_first(ways, event)


def _counting(id: str, ways: Ways, event: Expr, words: Phrase) -> Iterator[Alternative]:
    return attempted(id, partial(ways.size, event), words)


def _required_ones_first(ways: Ways, event: Expr) -> Iterator[Alternative]:
    """ "At least two women" as two women and then anybody, which counts some selections several times."""
    world = ways.draws
    match unnamed(event):
        case Relation((Aggregate("count", each), Num(bound, None)), ("≥" | ">" as sign,)):
            least, good = int(bound) + (sign == ">"), world.urn.weight(each)
            if not ways.is_ordered and not world.replace and 0 < least <= min(good, world.times):
                count = math.comb(good, least) * math.comb(world.urn.total - least, world.times - least)
                yield Alternative("overlap-counted-twice", Fraction(count), say("draws.required_first"))
