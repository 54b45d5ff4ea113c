"""What a student gets by a typical slip, or by another textbook's convention."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.mistakes import Alternative, attempted, computing, other_quantity
from exactprob.core.expr.nodes import Ask, Expr, Num, label
from exactprob.core.expr.walking import rewrite
from exactprob.core.phrase import say
from exactprob.topics.evaluation.arguments import beta_of, inner_metric, of_class, text_of
from exactprob.topics.evaluation.derivations import fold_mean, metrics
from exactprob.topics.evaluation.names import AVERAGES, COUNTED, PER_CLASS, SHARES, named
from exactprob.topics.evaluation.trials.confusion import Confusion
from exactprob.topics.evaluation.world import MetricWorld

# What each becomes when the matrix is read the wrong way round.
_TRANSPOSED = {"fp": "fn", "fn": "fp", "sensitivity": "precision", "specificity": "npv", "npv": "specificity"}


def mistakes(world: MetricWorld, query: Ask) -> Iterator[Alternative]:
    name, matrix = query.name, world.trial.confusion
    for id, other in _confused_with(query, matrix):
        yield from other_quantity(world, id, other, query)
    if name in ("f1", "fbeta"):
        yield from _of_f_score(world, query)
    if name == "baseline":
        yield Alternative("uniform-baseline", Fraction(1, len(matrix.present)), say("evaluation.guessing"))
    if name == "kappa":
        gain = named("accuracy") - metrics.chance_agreement(matrix)
        if _has_value(matrix, query):
            yield from computing(world, "not-normalised", gain, say("evaluation.not_divided"))


def _confused_with(query: Ask, matrix: Confusion) -> Iterator[tuple[str, Expr]]:
    """The quantities that students give in place of this one, each with the id of that mistake."""
    name = query.name
    if (swapped := rewrite(query, _swapped)) != query:
        yield "precision-recall-swapped", swapped
    if name in ("accuracy", "error_rate"):
        yield "complement", named("error_rate" if name == "accuracy" else "accuracy")
    if name in (*PER_CLASS, "kappa", "baseline"):
        yield "accuracy-for-metric", named("accuracy")
    if name in _TRANSPOSED:
        yield "actual-predicted-swapped", named(_TRANSPOSED[name], *query.args)
    if name in (*PER_CLASS, *COUNTED) and len(matrix.present) == 2:
        own, *beta = query.args
        others = (other for other in matrix.present if other != text_of(own))
        yield from (("positive-class-swapped", named(name, label(other), *beta)) for other in others)
    if name in SHARES:
        yield "complement", 1 - query
    if name in AVERAGES:
        yield from (("average-confused", named(other, *query.args)) for other in AVERAGES if other != name)
    if name == "fold_mean":
        yield "average-confused", query.args[0]


def _of_f_score(world: MetricWorld, query: Ask) -> Iterator[Alternative]:
    precision, recall = named("precision", query.args[0]), named("recall", query.args[0])
    arithmetic_mean = (precision + recall) / 2
    yield from computing(world, "arithmetic-for-harmonic", arithmetic_mean, say("evaluation.arithmetic"))
    if query.name == "f1":
        yield from computing(world, "factor-two-omitted", query / 2, say("evaluation.without_two"))
    else:
        beta = query.args[1]
        not_squared = (1 + beta) * precision * recall / (beta * precision + recall)
        yield from other_quantity(world, "beta-not-squared", not_squared, query)


def _swapped(node: Expr) -> Expr | None:
    """The metric with the roles of precision and recall exchanged."""
    if isinstance(node, Ask) and node.name in ("precision", "recall"):
        return named("recall" if node.name == "precision" else "precision", *node.args)
    if isinstance(node, Ask) and node.name == "fbeta":
        inverse = 1 / beta_of(node)
        return named("fbeta", *node.args[:-1], Num(inverse, str(inverse)))
    return None


def conventions(world: MetricWorld, query: Ask) -> Iterator[Alternative]:
    name, trial, matrix = query.name, world.trial, world.trial.confusion
    if trial.has_folds and name != "fold_mean" and len(trial.by_fold) < matrix.total:
        mean = partial(fold_mean.value_of, trial.by_fold, query)
        yield from attempted("fold-mean", mean, say("evaluation.mean_of_folds"))
    if name == "baseline" and (majority := trial.training_majority()):
        words = say("evaluation.training_majority", label=majority)
        yield Alternative("training-majority", matrix.actual[majority] / matrix.total, words)
    if name in ("f1", "fbeta") and not matrix.against_rest(text_of(query.args[0]))["TP"]:
        words = say("evaluation.harmonic_only")
        yield Alternative("harmonic-mean", Undefined(words), words)
    if name in (*PER_CLASS, "macro", "weighted") and not _has_value(matrix, query):
        yield Alternative("zero-division", _with_zero_for_no_value(matrix, query), say("evaluation.as_zero"))
    if name in ("macro", "weighted") and inner_metric(query).name == "f1":
        precision, recall = named(name, named("precision")), named(name, named("recall"))
        words = say("evaluation.f_of_means", precision=precision, recall=recall)
        yield from computing(world, "f-of-averages", metrics.harmonic_mean(precision, recall), words)


def _with_zero_for_no_value(matrix: Confusion, query: Ask) -> Fraction:
    """A metric or an average that is undefined, when each 0/0 counts as 0."""
    added = Fraction(0)
    if query.name in PER_CLASS:
        return added
    weights = matrix.actual if query.name == "weighted" else dict.fromkeys(matrix.present, Fraction(1))
    for name, weight in weights.items():
        with suppress(ZeroDivisionError):
            added += weight * metrics.value_of(matrix, of_class(inner_metric(query), name))
    return added / sum(weights.values())


def _has_value(matrix: Confusion, metric: Ask) -> bool:
    try:
        metrics.value_of(matrix, metric)
    except ZeroDivisionError:
        return False
    return True
