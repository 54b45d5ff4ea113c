"""The order in which to sum variables out, and the limit on what that may cost."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations

from exactprob.core.errors import InputError

MOST_CELLS = 1_000_000  # in all the products of one elimination together

Neighbours = dict[str, set[str]]


def elimination_order(
    scopes: Sequence[Collection[str]], sizes: Mapping[str, int], kept: Collection[str] = ()
) -> list[str]:
    """Greedily the smallest product first; if that costs too much, the one that links the fewest variables."""

    def cells(name: str, neighbours: Neighbours) -> int:
        return math.prod(map(sizes.__getitem__, neighbours[name]), start=sizes[name])

    def new_links(name: str, neighbours: Neighbours) -> int:
        pairs = combinations(neighbours[name], 2)
        return sum(sizes[one] * sizes[other] for one, other in pairs if other not in neighbours[one])

    for score in (cells, new_links):
        neighbours: Neighbours = {name: set() for name in sizes}
        for scope in scopes:
            for name in scope:
                neighbours[name].update(scope)
        for name, around in neighbours.items():
            around.discard(name)
        order = _greedy(neighbours, kept, score, cells, MOST_CELLS - math.prod(sizes[name] for name in kept))
        if order is not None:
            return order
    raise InputError(
        f"summing out the hidden variables takes tables of over {MOST_CELLS:,} cells, which is the limit. "
        "Ask about fewer variables, or use a network with fewer loops."
    )


def _greedy(
    neighbours: Neighbours,
    kept: Collection[str],
    score: Callable[[str, Neighbours], int],
    cells: Callable[[str, Neighbours], int],
    budget: int,
) -> list[str] | None:
    scores = {name: score(name, neighbours) for name in neighbours if name not in kept}
    order = []
    while scores and budget >= 0:
        name = min(scores, key=scores.__getitem__)
        budget -= cells(name, neighbours)
        order.append(name)
        del scores[name]
        around = neighbours.pop(name)
        for other in around:
            neighbours[other] |= around
            neighbours[other] -= {name, other}
        for other in around & scores.keys():
            scores[other] = score(other, neighbours)
    return order if budget >= 0 else None
