"""The mean of a metric over the folds."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Chain, Formula, Grid
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import Ask, Expr, Known, number, relation, shortened, total
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import Claim, say
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.arguments import inner_metric
from exactprob.topics.evaluation.derivations import metrics
from exactprob.topics.evaluation.derivations.formulas import (
    ZeroOverZero,
    added_up,
)
from exactprob.topics.evaluation.names import named
from exactprob.topics.evaluation.trials.confusion import Confusion
from exactprob.topics.shared.topic import ROWS_SHOWN


def worked(board: Blackboard, folds: Sequence[Confusion], query: Ask) -> Chain:
    """Write the metric of each fold, and return the chain of their mean as far as the numbers."""
    metric = inner_metric(query)
    chains = _chains(folds, metric)
    if metric.name == "accuracy":  # which the table of folds already gives, as counted
        values = {fold: added_up(chain).last for fold, chain in chains.items()}
    else:
        values = {fold: number(as_fraction(chain.last)) for fold, chain in chains.items()}
        if len(folds) <= ROWS_SHOWN:
            _write_fold_by_fold(board, metric, [chains[fold] for fold in folds])
    mean = total(shortened((values[fold] for fold in folds), 10)) / len(folds)
    return Chain(query).then(mean, say("evaluation.fold_mean"))


def value_of(folds: Sequence[Confusion], metric: Ask) -> Fraction:
    """The mean of the metric over these folds."""
    return as_fraction(worked(Blackboard(), folds, named("fold_mean", metric)).last)


def _chains(folds: Sequence[Confusion], metric: Ask) -> dict[Confusion, Chain]:
    """The metric's chain for each different matrix. What leads up to it is not printed."""
    chains: dict[Confusion, Chain] = {}
    for index, fold in enumerate(folds, 1):
        if fold not in chains:
            try:
                chains[fold] = metrics.worked(Blackboard(), fold, metric)
            except ZeroOverZero as gap:
                raise ZeroOverZero(say("evaluation.in_fold", fold=index, reason=gap.reason)) from None
    return chains


def _write_fold_by_fold(board: Blackboard, metric: Ask, chains: Sequence[Chain]) -> None:
    in_symbols = (chain.steps[0].expr for chain in chains if len(chain.steps) > 1)
    for form in dict.fromkeys(map(_without_values, in_symbols)):
        board.write(Formula(relation(metric, "=", form), stated=True))
    rows = []
    for fold, chain in enumerate(chains, 1):
        value = number(as_fraction(chain.last))
        shown = value if value == chain.last else relation(chain.last, "=", value)
        rows.append((number(fold), Claim(terms.in_fold(fold, metric), shown)))
    board.write(Grid((say("evaluation.fold"), metric), tuple(rows)))


def _without_values(line: Expr) -> Expr:
    return rewrite(line, lambda node: node.shown if isinstance(node, Known) else None)
