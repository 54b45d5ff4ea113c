"""The metrics of a confusion matrix, each worked from its counts."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import FROM_ABOVE, Chain, Note
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import (
    Ask,
    Expr,
    Known,
    Relation,
    Sym,
    decimal,
    relation,
    shortened,
    total,
)
from exactprob.core.phrase import Claim, say
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.arguments import beta_of, text_of
from exactprob.topics.evaluation.derivations import averages
from exactprob.topics.evaluation.derivations.formulas import (
    Counts,
    ZeroOverZero,
    added_up,
    formula,
    from_counts,
    require_value,
)
from exactprob.topics.evaluation.names import AVERAGES, COUNTED, PER_CLASS, SHARES, named
from exactprob.topics.evaluation.notation import class_words
from exactprob.topics.evaluation.trials.confusion import Confusion


def worked(board: Blackboard, matrix: Confusion, metric: Ask) -> Chain:
    """Write what leads up to a metric, and return its own chain as far as the numbers.

    Raises ZeroOverZero where it has no value.
    """
    if metric.name in AVERAGES:
        return averages.worked(board, matrix, metric)
    if metric.name in PER_CLASS:
        return _of_class(board, matrix, metric)
    if metric.name in COUNTED:
        return _count(matrix, metric)
    if metric.name == "kappa":
        return _kappa(board, matrix, metric)
    if metric.name == "baseline":
        return _baseline(matrix, metric)
    if metric.name == "error_rate":
        return Chain(metric).then(_share_wrong(matrix), say("evaluation.off_diagonal"))
    return Chain(metric, once=metric, recalled=True).then(_share_right(matrix), say("evaluation.diagonal"))


def value_of(matrix: Confusion, metric: Ask) -> Fraction:
    """The number that the metric's derivation ends in."""
    return as_fraction(worked(Blackboard(), matrix, metric).last)


def _share_right(matrix: Confusion) -> Expr:
    diagonal = (decimal(matrix.count(name, name)) for name in matrix.present)
    return total(shortened(diagonal)) / decimal(matrix.total)


def _share_wrong(matrix: Confusion) -> Expr:
    classes = matrix.present
    if matrix.is_shown:
        cells = (matrix.count(one, other) for one in classes for other in classes if one != other)
        wrong = [count for count in cells if count]
    else:
        wrong = [matrix.total - sum(matrix.count(name, name) for name in classes)]
    return total(shortened(map(decimal, wrong), 12)) / decimal(matrix.total)


def _baseline(matrix: Confusion, metric: Ask) -> Chain:
    most = max(matrix.actual.values())
    first, *tied = (name for name, count in matrix.actual.items() if count == most)
    words = "evaluation.always_tied" if tied else "evaluation.always"
    reason = say(words, label=Claim(terms.LARGEST_CLASS, class_words(first)))
    return Chain(metric).then(decimal(most) / decimal(matrix.total), reason)


def chance_agreement(matrix: Confusion) -> Expr:
    """How often the actual and the predicted class would agree, if they were independent."""
    margins = (decimal(matrix.actual[name]) * decimal(matrix.predicted[name]) for name in matrix.present)
    return total(shortened(margins)) / decimal(matrix.total) ** 2


def _kappa(board: Blackboard, matrix: Confusion, metric: Ask) -> Chain:
    right, by_chance = _share_right(matrix), chance_agreement(matrix)
    observed = Known(terms.OBSERVED_AGREEMENT, as_fraction(right))
    expected = Known(terms.CHANCE_AGREEMENT, as_fraction(by_chance))
    accuracy = named("accuracy")
    p_o = board.work_out(added_up(worked(board, matrix, accuracy)))
    is_accuracy = Chain(observed).then(Known(accuracy, observed.value), say("evaluation.observed"))
    board.write(is_accuracy.then(p_o, FROM_ABOVE))
    p_e = board.work_out(added_up(Chain(expected).then(by_chance, say("evaluation.by_chance"))))
    if expected.value == 1:
        raise ZeroOverZero(say("evaluation.no_kappa"))
    chain = Chain(metric).then((observed - expected) / (1 - expected), say("evaluation.kappa"))
    return chain.then((p_o - p_e) / (1 - p_e))


def _of_class(board: Blackboard, matrix: Confusion, metric: Ask) -> Chain:
    name = text_of(metric.args[0])
    counts = matrix.against_rest(name)
    board.write(_four_counts(matrix, name, with_negatives="TN" in SHARES.get(metric.name, ())))
    require_value(metric, counts, name)
    if metric.name not in ("f1", "fbeta"):
        return _ratio(metric, counts)
    if not counts["TP"]:
        # The harmonic mean would be 0/0 here, or lack a precision. The same formula in counts still holds.
        return from_counts(metric, formula(metric), counts, say("evaluation.in_counts"))
    return _f_score(board, metric, counts)


def _added_cells(matrix: Confusion, name: str) -> dict[str, list[Expr]]:
    """Each of TP, FP, FN and TN, after the sum that gives it. Of two classes, each is simply a cell."""
    counts, others = matrix.against_rest(name), [other for other in matrix.present if other != name]
    lines: dict[str, list[Expr]] = {key: [decimal(count)] for key, count in counts.items()}
    if len(others) > 1 and matrix.is_shown:
        hits, false_alarms, misses = (decimal(counts[key]) for key in ("TP", "FP", "FN"))
        lines["FP"].insert(0, total(shortened(decimal(matrix.count(other, name)) for other in others)))
        lines["FN"].insert(0, total(shortened(decimal(matrix.count(name, other)) for other in others)))
        lines["TN"].insert(0, decimal(matrix.total) - hits - false_alarms - misses)
    return lines


def _count(matrix: Confusion, query: Ask) -> Chain:
    name = text_of(query.args[0])
    first, *rest = _added_cells(matrix, name)[query.name.upper()]
    chain = Chain(query).then(first, say(f"evaluation.{query.name}", label=class_words(name)))
    return chain.then(rest[0]) if rest else chain


def _four_counts(matrix: Confusion, name: str, with_negatives: bool) -> Note:
    """The sentence that reads TP, FP, FN and TN off the matrix."""
    equations = tuple(
        Claim(terms.against_rest(key, name), Relation((Sym(key), *forms), ("=",) * len(forms)))
        for key, forms in _added_cells(matrix, name).items()
        if key != "TN" or with_negatives or len(forms) == 1
    )
    return Note(say("evaluation.four_counts", label=class_words(name), counts=equations), once=True)


def _ratio(metric: Ask, counts: Counts) -> Chain:
    reason = say(f"evaluation.{metric.name}", label=class_words(text_of(metric.args[0])))
    return replace(from_counts(metric, formula(metric), counts, reason), once=metric, recalled=True)


def _f_score(board: Blackboard, metric: Ask, counts: Counts) -> Chain:
    results = {
        part: board.work_out(added_up(_ratio(named(part, metric.args[0]), counts)))
        for part in ("precision", "recall")
    }
    names = (Known(named(part, metric.args[0]), as_fraction(result)) for part, result in results.items())
    if metric.name == "f1":
        chain = Chain(metric).then(harmonic_mean(*names), say("evaluation.harmonic"))
        return chain.then(harmonic_mean(*results.values()), FROM_ABOVE)
    symbol, beta = Sym("beta"), decimal(beta_of(metric))
    reason = say("evaluation.harmonic_beta", beta=relation(symbol, "=", beta))
    chain = Chain(metric).then(_weighted_harmonic_mean(Known(symbol, beta_of(metric)), *names), reason)
    return chain.then(_weighted_harmonic_mean(beta, *results.values()), FROM_ABOVE)


def harmonic_mean(precision: Expr, recall: Expr) -> Expr:
    return 2 * precision * recall / (precision + recall)


def _weighted_harmonic_mean(beta: Expr, precision: Expr, recall: Expr) -> Expr:
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)
