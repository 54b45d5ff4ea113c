"""What a student gets by a typical slip, or by another textbook's convention."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Undefined
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.expr.nodes import Ask, Expr, Num, label, rewrite
from exactprob.core.phrase import Phrase, say
from exactprob.topics.evaluation.queries import AVERAGES, PER_CLASS, beta_of, of_class, text_of
from exactprob.topics.evaluation.world import Metrics, Outcomes, mean_over

# The id, how to compute the value, and the words. A candidate without a value is passed over.
Candidate = tuple[str, Callable[[], Answer], Phrase]


def mistakes(world: Metrics, query: Ask) -> Iterator[Alternative]:
    return _with_values(_slips(world, query))


def conventions(world: Metrics, query: Ask) -> Iterator[Alternative]:
    return _with_values(_conventions(world, query))


def _with_values(candidates: Iterator[Candidate]) -> Iterator[Alternative]:
    for id, compute, words in candidates:
        with suppress(ZeroDivisionError):
            yield Alternative(id, compute(), words)


def _slips(world: Metrics, query: Ask) -> Iterator[Candidate]:
    def instead(id: str, other: Expr) -> Candidate:
        return id, lambda: world.value(other), say("mistakes.other_quantity", computed=other, asked=query)

    name, classes = query.name, world.trial.confusion.present
    swapped = rewrite(query, _swapped)
    if swapped != query:
        yield instead("precision-recall-swapped", swapped)
    if name in ("accuracy", "error_rate"):
        yield instead("complement", Ask("error_rate" if name == "accuracy" else "accuracy"))
    if name in (*PER_CLASS, "kappa", "baseline"):
        yield instead("accuracy-for-metric", Ask("accuracy"))
    if name in PER_CLASS:
        own, *rest = query.args
        if len(classes) == 2:
            for other in (each for each in classes if each != text_of(own)):
                yield instead("positive-class-swapped", Ask(name, (label(other), *rest)))
        precision, recall = Ask("precision", (own,)), Ask("recall", (own,))
        if name in ("f1", "fbeta"):
            yield (
                "arithmetic-for-harmonic",
                lambda: world.value((precision + recall) / 2),
                say("evaluation.arithmetic"),
            )
        else:
            yield instead("complement", 1 - query)
        if name == "f1":
            yield "factor-two-omitted", lambda: world.value(query) / 2, say("evaluation.without_two")
        if name == "fbeta":
            beta = rest[0]
            yield instead("beta-not-squared", (1 + beta) * precision * recall / (beta * precision + recall))
    if name in AVERAGES:
        yield from (
            instead("average-confused", Ask(other, query.args)) for other in AVERAGES if other != name
        )
    if name == "baseline":
        yield "uniform-baseline", lambda: Fraction(1, len(classes)), say("evaluation.guessing")
    if name == "kappa":
        chance = world.outcomes.chance_agreement()
        yield "not-normalised", lambda: world.value(query) * (1 - chance), say("evaluation.not_divided")
    if name == "fold_mean":
        yield instead("average-confused", query.args[0])


def _swapped(node: Expr) -> Expr | None:
    if isinstance(node, Ask) and node.name in ("precision", "recall"):
        return Ask("recall" if node.name == "precision" else "precision", node.args)
    if isinstance(node, Ask) and node.name == "fbeta":
        inverse = 1 / beta_of(node)
        return Ask("fbeta", (*node.args[:-1], Num(inverse, str(inverse))))
    return None


def _conventions(world: Metrics, query: Ask) -> Iterator[Candidate]:
    name, trial, outcomes = query.name, world.trial, world.outcomes
    matrix, metric = trial.confusion, query.args[0] if query.args else None
    if trial.has_folds and name != "fold_mean" and len(trial.by_fold) < matrix.total:
        folds = [fold.pairs for fold in trial.by_fold]
        yield "fold-mean", lambda: mean_over(folds, query), say("evaluation.mean_of_folds")
    if name == "baseline" and (majority := trial.training_majority()):
        share = matrix.actual[majority] / matrix.total
        yield "training-majority", lambda: share, say("evaluation.training_majority", label=majority)
    if name in ("f1", "fbeta") and metric and not matrix.against_rest(text_of(metric))["TP"]:
        words = say("evaluation.harmonic_only")
        yield "harmonic-mean", lambda: Undefined(words), words
    if name in PER_CLASS and not _has_value(outcomes, query):
        yield "zero-division", lambda: Fraction(0), say("evaluation.as_zero")
    if name in ("macro", "weighted") and isinstance(metric, Ask):
        if not _has_value(outcomes, query):
            weights = matrix.actual if name == "weighted" else dict.fromkeys(matrix.present, Fraction(1))
            parts = {of_class(metric, each): weight for each, weight in weights.items()}
            added = sum(w * outcomes.value(part) for part, w in parts.items() if _has_value(outcomes, part))
            yield "zero-division", lambda: Fraction(added) / sum(weights.values()), say("evaluation.as_zero")
        if metric.name == "f1":
            precision, recall = (Ask(name, (Ask(part),)) for part in ("precision", "recall"))
            harmonic = 2 * precision * recall / (precision + recall)
            words = say("evaluation.f_of_means", precision=precision, recall=recall)
            yield "f-of-averages", lambda: world.value(harmonic), words


def _has_value(outcomes: Outcomes, metric: Ask) -> bool:
    try:
        outcomes.value(metric)
    except ZeroDivisionError:
        return False
    return True
