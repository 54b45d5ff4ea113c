"""The mistakes that draws invite."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction

from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.events import Aggregate, Prob, unnamed
from exactprob.core.expr.nodes import Ask, Expr, Num, Relation, relation
from exactprob.core.phrase import Phrase, say
from exactprob.topics.draws.engine.compiled import names_a_draw
from exactprob.topics.draws.engine.tallies import feature_of, shape_of
from exactprob.topics.draws.world import DrawWorld
from exactprob.topics.shared.mistakes import variance_mistakes
from exactprob.topics.shared.topic import Topic

_OTHER_BOUND = {"<": "≤", "≤": "<", ">": "≥", "≥": ">"}

Mistake = tuple[str, Callable[[], Value], Phrase]


def probability_mistakes(world: DrawWorld, query: Prob) -> Iterator[Alternative]:
    return _valued([*_replacement(world, query), *_of_bounds(world, query), *_of_counting(world, query)])


def moment_mistakes(topic: Topic, world: DrawWorld, query: Ask) -> Iterator[Alternative]:
    yield from _valued(list(_replacement(world, query)))
    if query.name == "variance":
        yield from variance_mistakes(topic.world, query)
        (term,) = query.args
        if (
            isinstance(term, Aggregate)
            and term.name in ("sum", "count")
            and world.replace
            and not query.given
        ):
            yield Alternative(
                "variance-scaled", world.times * world.value(query), say("draws.one_draw_scaled")
            )


def _valued(mistakes: list[Mistake]) -> Iterator[Alternative]:
    for id, value, words in mistakes:
        try:
            yield Alternative(id, value(), words)
        except (ZeroDivisionError, InputError):
            continue  # it has no value, or none within the limits


def _replacement(world: DrawWorld, query: Expr) -> Iterator[Mistake]:
    urn, replace = world.urn, not world.replace
    can_keep = urn.is_counted and world.times <= urn.total
    if world.times > 1 and urn.kind in ("cards", "items") and (replace or can_keep):
        words = say("draws.as_if_put_back" if replace else "draws.as_if_kept")
        yield "replacement-confused", lambda: DrawWorld(urn, world.times, replace).value(query), words


def _of_bounds(world: DrawWorld, query: Prob) -> Iterator[Mistake]:
    def instead(id: str, event: Expr) -> Mistake:
        other = Prob(event, query.given)
        return id, lambda: world.value(other), say("mistakes.other_quantity", computed=other, asked=query)

    match unnamed(query.event):
        case Relation((left, right), (sign,)) if sign in _OTHER_BOUND:
            yield instead("bound-off-by-one", relation(left, _OTHER_BOUND[sign], right))
            if sign in "≤≥" and isinstance(left, Aggregate):
                yield instead("exactly-for-bound", relation(left, "=", right))
        case Relation((Aggregate("count") as left, right), ("=",)):
            yield instead("bound-for-exactly", relation(left, "≥", right))


def _of_counting(world: DrawWorld, query: Prob) -> Iterator[Mistake]:
    event, urn, n = unnamed(query.event), world.urn, world.times
    if query.given is not None or names_a_draw(event) or n == 1:
        return
    match event:
        case Relation((Aggregate("count", each), Num(k)), (sign,)):
            if k == {"≥": 1, ">": 0}.get(sign):
                added = Fraction(n * urn.weight(each), urn.total)
                yield "overlap-counted-twice", lambda: added, say("draws.chances_added")
            if sign == "=" and k.denominator == 1 and 0 < k < n:
                yield (
                    "order-ignored",
                    lambda: world.value(query) / math.comb(n, int(k)),
                    say("draws.one_order"),
                )
        case Relation((Aggregate("sum") as term, Num()), ("=",)) if n <= 10:
            words = say("draws.sums_alike")
            yield (
                "outcomes-not-equally-likely",
                lambda: Fraction(1, len(world.distribution(term, None))),
                words,
            )
        case Relation((Aggregate("distinct") as term, Num(k)), (sign,)) if world.replace:
            miss = 1 - Fraction(1, len(urn.split(feature_of(term))))
            if k == {"<": n, "≠": n, "≤": n - 1}.get(sign):
                yield "one-match-for-any", lambda: 1 - miss ** (n - 1), say("draws.one_match")
    if shape := shape_of(event):
        orders = math.prod(math.factorial(times) for size, times in Counter(shape).items() if size > 1)
        if orders > 1:
            yield "groups-counted-in-order", lambda: world.value(query) * orders, say("draws.groups_in_order")
