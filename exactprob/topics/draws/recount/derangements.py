"""Counting the matching problem by the recurrence for derangements, with no inclusion–exclusion."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core.expr.events import And, Not, Or, unnamed
from exactprob.core.expr.nodes import Expr, spelled_out
from exactprob.core.expr.outcomes import holds
from exactprob.topics.draws.recount.experiment import Experiment, Steps, aggregates_of, named_draws


def of_matching_problem(experiment: Experiment, event: Expr, steps: Steps) -> int | None:
    """The sequences of the named draws in which each misses an item of its own, or not each does.

    None for any other event.
    """
    if experiment.replace or aggregates_of(event):
        return None
    items, draws = sum(experiment.urn.weights), len(named_draws(event))
    whole = experiment.sequences(items, draws)
    match unnamed(event):
        case Not(inner):
            others = of_matching_problem(experiment, inner, steps)
            return None if others is None else whole - others
        case And(misses) if _have_own_targets(experiment, list(map(Not, spelled_out(misses))), steps):
            return _derangements(draws, items - draws)
        case Or(hits) if _have_own_targets(experiment, list(spelled_out(hits)), steps):
            return whole - _derangements(draws, items - draws)
    return None


def _have_own_targets(experiment: Experiment, hits: Sequence[Expr], steps: Steps) -> bool:
    """Whether each of these events asks a different draw for a different single item."""
    if any(len(named_draws(hit)) != 1 for hit in hits) or len(named_draws(*hits)) < len(hits):
        return False
    urn, targets = experiment.urn, set()
    for hit in hits:
        steps.spend(len(urn.items))
        (draw,) = named_draws(hit)
        places = [place for place, item in enumerate(urn.items) if holds(hit, [item] * draw)]
        if len(places) != 1 or urn.weights[places[0]] != 1:
            return False
        targets.add(places[0])
    return len(targets) == len(hits)


def _derangements(draws: int, spare: int) -> int:
    """D(k) = (spare + k − 1) D(k − 1) + (k − 1) D(k − 2), where `spare` items are nobody's target."""
    before, ways = 0, 1
    for k in range(1, draws + 1):
        before, ways = ways, (spare + k - 1) * ways + (k - 1) * before
    return ways
