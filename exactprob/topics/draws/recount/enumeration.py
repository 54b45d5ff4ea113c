"""Counting by going through every outcome."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.outcomes import Taken, holds, taken_by
from exactprob.topics.draws.recount.experiment import Kind
from exactprob.topics.draws.urn import Item


def outcomes(kinds: Sequence[Kind], draws: int, replace: bool) -> Iterator[tuple[list[Item], int]]:
    """Each sequence of kinds that can be drawn, and in how many ways."""
    for places in product(range(len(kinds)), repeat=draws):
        ways = 1
        for draw, place in enumerate(places):
            gone = 0 if replace else places[:draw].count(place)
            ways *= kinds[place].weight - gone
        if ways:
            yield [kinds[place].item for place in places], ways


def enumerated(kinds: Sequence[Kind], draws: int, replace: bool, event: Expr, term: Expr) -> Counter[Taken]:
    """The sequences within the event, by the value of the term."""
    found: Counter[Taken] = Counter()
    for outcome, ways in outcomes(kinds, draws, replace):
        if holds(event, outcome):
            found[taken_by(term, outcome)] += ways
    return found
