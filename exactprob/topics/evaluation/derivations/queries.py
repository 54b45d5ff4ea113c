"""The function that derives each query."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from exactprob.core.derivation.answers import Answer, Matrix
from exactprob.core.derivation.blocks import Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.core.phrase import say
from exactprob.topics.evaluation import mistakes
from exactprob.topics.evaluation.arguments import text_of
from exactprob.topics.evaluation.derivations import fold_mean, metrics, roc
from exactprob.topics.evaluation.derivations.formulas import ZeroOverZero, added_up
from exactprob.topics.evaluation.names import names_in
from exactprob.topics.evaluation.world import MetricWorld

if TYPE_CHECKING:
    from exactprob.topics.evaluation.topic import EvaluationTopic


def derive_metric(topic: EvaluationTopic, query: Ask, method: str | None) -> Derivation:
    """A number that is worked from the confusion matrix, or from that of each fold."""
    query, trial, board = topic.normalised(query), topic.trial, topic.blackboard()
    if query.name == "baseline" and not trial.has_predictions:
        board.write(*trial.background())
        return board.answered(metrics.worked(board, trial.class_sizes, query))
    try:
        if query.name == "fold_mean":
            folds = trial.by_fold
            board.write(*trial.background())
            chain = fold_mean.worked(board, folds, query)
        else:
            board.write(*trial.up_to_matrix())
            chain = metrics.worked(board, trial.confusion, query)
        derivation = board.answered(added_up(chain))
    except ZeroOverZero as gap:
        derivation = board.undefined(gap.reason)
    return replace(
        derivation,
        mistakes=partial(mistakes.mistakes, topic.world, query),
        conventions=partial(mistakes.conventions, topic.world, query),
        carried_on=partial(_from_own_matrix, topic.world, query) if query.name != "fold_mean" else None,
        broke_tie=trial.broke_tie and "baseline" not in names_in(query),
    )


def _from_own_matrix(world: MetricWorld, query: Ask, own: Mapping[Expr, Answer]) -> Iterator[Answer]:
    """The metric of the confusion matrix that a student gave."""
    for asked, table in own.items():
        if isinstance(asked, Ask) and asked.name == "confusion" and isinstance(table, Matrix):
            with suppress(ZeroOverZero):
                yield metrics.value_of(world.trial.confusion.with_counts(table), query)


def derive_confusion(topic: EvaluationTopic, query: Ask, method: str | None) -> Derivation:
    topic.normalised(query)  # refuses arguments
    matrix, board = topic.trial.confusion, topic.blackboard()
    board.write(*topic.trial.up_to_matrix())
    if matrix.is_shown:
        board.write(
            Note(say("evaluation.predicted_down" if matrix.predicted_down else "evaluation.actual_down"))
        )
    return Derivation(tuple(board.blocks), topic.world, matrix.matrix(), broke_tie=topic.trial.broke_tie)


def derive_curve(topic: EvaluationTopic, query: Ask, method: str | None) -> Derivation:
    positive = text_of(topic.normalised(query).args[0])
    return roc.derive(topic.blackboard(), topic.trial, query, positive)


def derive_fold(topic: EvaluationTopic, query: Ask, method: str | None) -> Derivation:
    return topic.trial.fold(text_of(topic.normalised(query).args[0]))
