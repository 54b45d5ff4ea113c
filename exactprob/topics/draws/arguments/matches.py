"""The matching problem: that at least one of several draws hits its own target, or that none does."""

from __future__ import annotations

from exactprob.core.blocks import Chain, Note
from exactprob.core.events import And, Not, Or, Prob, negated, unnamed
from exactprob.core.expr import Expr, Sym, number
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.working import Working, choose, factorial, signed, summation
from exactprob.topics.draws.engine.plan import at_draw, only_draw
from exactprob.topics.draws.world import DrawWorld


def by_matches(world: DrawWorld, term: Prob) -> Working | None:
    event = unnamed(term.event)
    is_negated = isinstance(event, Not)
    event = unnamed(event.event) if isinstance(event, Not) else event
    if world.replace or term.given is not None or not isinstance(event, And | Or):
        return None
    hits = list(event.parts if isinstance(event, Or) else map(negated, event.parts))
    draws = {only_draw(hit) for hit in hits}
    if None in draws or len(draws) < len(hits) or any(world.weight(hit) != 1 for hit in hits):
        return None
    count, total = len(hits), world.urn.total
    if world.urn.weight(Or(tuple(at_draw(hit, None) for hit in hits))) < count:
        return None

    def body(j: Expr) -> Expr:
        if count == total:
            return number(-1) ** j / factorial(j)
        return number(-1) ** j * choose(count, j) * (factorial(total - j) / factorial(total))

    none = summation(Sym("j"), range(count + 1), body)
    line = signed([none], from_one=isinstance(event, Or) != is_negated)
    j = Sym("j")
    note = say(
        "draws.matches", count=count, sets=choose(count, j), chance=factorial(total - j) / factorial(total)
    )
    return Working(Chain(term).then(line, say("draws.inclusion_exclusion")), (Note(note),))
