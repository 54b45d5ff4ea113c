"""Selections with repetition, by going through them."""

from __future__ import annotations

import math
from collections import Counter
from itertools import accumulate, combinations_with_replacement

from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.outcomes import holds
from exactprob.topics.draws.recount.experiment import (
    Experiment,
    Steps,
    aggregates_of,
    merged,
    named_draws,
    read_off,
)


def selections_with_repeats(experiment: Experiment, event: Expr, steps: Steps) -> int:
    """How many unordered outcomes the event has when items go back."""
    times, kinds = experiment.times, experiment.kinds(event)
    if not named_draws(event):
        arguments = [aggregate.argument for aggregate in aggregates_of(event)]
        kinds = merged(kinds, lambda item: tuple(read_off(argument, item) for argument in arguments))
    steps.spend(times * (math.comb(len(kinds) + times - 1, times) + sum(experiment.urn.weights) // 10))
    within = [_by_size(kind.weight, times) for kind in kinds]
    return sum(
        math.prod(within[place][size] for place, size in Counter(places).items())
        for places in combinations_with_replacement(range(len(kinds)), times)
        if holds(event, [kinds[place].item for place in places])
    )


def _by_size(items: int, most: int) -> list[int]:
    """The selections of each size. One more item may be taken any number of times, so the counts add up."""
    counts = [1] + [0] * most
    for _ in range(items):
        counts = list(accumulate(counts))
    return counts
