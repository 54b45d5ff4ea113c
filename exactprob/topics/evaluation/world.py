"""Each metric by a route other than its derivation's: as a probability over the rows, or from ranks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.world import World
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.topics.evaluation.confusion import Pairs
from exactprob.topics.evaluation.queries import AVERAGES, QUERIES, beta_of, normalised, of_class, text_of
from exactprob.topics.evaluation.trial import Ranking, Trial

_ZERO = Fraction(0)


@dataclass(frozen=True)
class Outcomes:
    """Rows as (actual, predicted). A metric without a value raises ZeroDivisionError."""

    pairs: Pairs

    def _size(self, holds: Callable[[str, str], bool]) -> Fraction:
        return sum((count for pair, count in self.pairs.items() if holds(*pair)), _ZERO)

    @cached_property
    def _shares(self) -> tuple[dict[str, Fraction], dict[str, Fraction]]:
        """P(actual = c) and P(predicted = c), for each class that occurs."""
        whole = sum(self.pairs.values())
        classes = dict.fromkeys((name for pair, n in self.pairs.items() if n for name in pair), _ZERO)
        actual, predicted = dict(classes), dict(classes)
        for (one, other), count in self.pairs.items():
            if count:
                actual[one] += count / whole
                predicted[other] += count / whole
        return actual, predicted

    @cached_property
    def _whole(self) -> Fraction:
        return self._size(lambda *_: True)

    def chance_agreement(self) -> Fraction:
        actual, predicted = self._shares
        return 1 - sum((share * (1 - predicted[name]) for name, share in actual.items()), _ZERO)

    def value(self, metric: Ask) -> Fraction:
        if metric.name in AVERAGES:
            assert isinstance(metric.args[0], Ask)
            return self._average(metric.name, metric.args[0])
        if metric.args:
            return self._of_class(metric, text_of(metric.args[0]))
        errors = self._size(str.__ne__) / self._whole
        if metric.name == "kappa":
            return 1 - errors / (1 - self.chance_agreement())
        return {"accuracy": 1 - errors, "error_rate": errors, "baseline": max(self._shares[0].values())}[
            metric.name
        ]

    def _of_class(self, metric: Ask, name: str) -> Fraction:
        actual, predicted = (shares.get(name, _ZERO) for shares in self._shares)
        both = self.pairs.get((name, name), _ZERO) / self._whole
        if metric.name == "specificity":
            return 1 - (predicted - both) / (1 - actual)
        square = beta_of(metric) ** 2
        weight = {"precision": _ZERO, "recall": Fraction(1)}.get(metric.name, square / (1 + square))
        return both / (weight * actual + (1 - weight) * predicted)

    def _average(self, kind: str, metric: Ask) -> Fraction:
        actual, _ = self._shares
        if kind == "micro":
            errors = self.value(Ask("error_rate"))
            return 1 - errors / (len(actual) - 1 if metric.name == "specificity" else 1)
        weights = actual if kind == "weighted" else dict.fromkeys(actual, Fraction(1, len(actual)))
        return sum((w * self.value(of_class(metric, name)) for name, w in weights.items() if w), _ZERO)


def by_rank_sum(ranking: Ranking) -> Fraction:
    """The area under the ROC curve as Mann and Whitney's U, over the number of pairs."""
    seen = doubled_ranks = positives = _ZERO
    for _, positive, negative in reversed(ranking):
        doubled_ranks += positive * (2 * seen + positive + negative + 1)
        seen += positive + negative
        positives += positive
    return (doubled_ranks - positives * (positives + 1)) / (2 * positives * (seen - positives))


def mean_over(folds: Sequence[Mapping[tuple[str, str], Fraction]], metric: Ask) -> Fraction:
    alike = Counter(frozenset(pairs.items()) for pairs in folds)
    return sum((n * Outcomes(dict(pairs)).value(metric) for pairs, n in alike.items()), _ZERO) / len(folds)


class Metrics(World):
    """The metrics of a trial, and all else as the model beside it has it."""

    def __init__(self, trial: Trial, positive: str | None, beside: Callable[[], World]) -> None:
        self.trial, self.positive, self.beside = trial, positive, beside

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.trial.confusion.pairs)

    def probability(self, event: Expr) -> Value:
        return self.beside().probability(event)

    def leaf(self, node: Expr) -> Value:
        if not (isinstance(node, Ask) and node.name in QUERIES):
            return self.beside().leaf(node)
        match metric := normalised(node, self.trial.classes, self.positive):
            case Ask("auc", (positive,)):
                return by_rank_sum(self.trial.ranking(text_of(positive)))
            case Ask("fold_mean", (Ask() as inner,)):
                return mean_over([fold.pairs for fold in self.trial.by_fold], inner)
            case Ask("confusion" | "fold" | "roc"):
                raise NoValue(node)
        return self.outcomes.value(metric)
