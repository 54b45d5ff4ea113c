"""The matching problem: that at least one of several draws hits its own target, or that none does."""

from __future__ import annotations

from exactprob.core.derivation.blocks import Chain, Note
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Expr, Sym, number
from exactprob.core.phrase import say
from exactprob.topics.draws.arguments.argument import (
    Argument,
    alternating,
    choose,
    factorial,
    signed,
    summation,
)
from exactprob.topics.draws.engine.permutations import Matches
from exactprob.topics.draws.world import DrawWorld

_WRITTEN_OUT = 7


def by_matches(world: DrawWorld, term: Prob) -> Argument | None:
    """The alternating sum, if the event is a matching problem."""
    matches = None if world.replace or term.given is not None else Matches.of(world.urn, term.event)
    if matches is None:
        return None
    count, total = matches.draws, world.urn.total

    def body(j: Expr) -> Expr:
        if count == total:
            return number(-1) ** j / factorial(j)
        return number(-1) ** j * choose(count, j) * (factorial(total - j) / factorial(total))

    none = summation(Sym("j"), range(count + 1), body)
    line = signed([none], from_one=matches.is_hit)
    j = Sym("j")
    note = say(
        "draws.matches", count=count, sets=choose(count, j), chance=factorial(total - j) / factorial(total)
    )
    chain = Chain(term).then(line, say("draws.inclusion_exclusion"))
    if count <= _WRITTEN_OUT:
        sizes = [number(abs(as_fraction(body(number(each))))) for each in range(count + 1)]
        chain = chain.then(alternating(sizes[1:] if matches.is_hit else sizes))
    return Argument(chain, (Note(note),))
