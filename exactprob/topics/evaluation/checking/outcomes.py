"""Each metric as a probability over the rows, where a derivation works it from TP, FP, FN and TN."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from exactprob.core.exact.numbers import exact_sum
from exactprob.core.expr.nodes import Ask
from exactprob.topics.evaluation.arguments import beta_of, inner_metric, of_class, text_of
from exactprob.topics.evaluation.names import AVERAGES, COUNTED, PER_CLASS, named

_ZERO = Fraction(0)
_WEIGHTS = {"precision": _ZERO, "recall": Fraction(1), "sensitivity": Fraction(1)}
_COMPLEMENTS = {"fpr": "specificity", "fnr": "recall"}


class Outcomes:
    """How much the rows of each (actual, predicted) weigh. A metric without a value raises ZeroDivisionError."""

    def __init__(self, weights: Mapping[tuple[str, str], Fraction | int]) -> None:
        self.weights = {pair: Fraction(weight) for pair, weight in weights.items() if weight}
        self.whole = exact_sum(self.weights.values())
        classes = dict.fromkeys((name for pair in self.weights for name in pair), _ZERO)
        # P(actual = c) and P(predicted = c), for each class that occurs.
        self.actual, self.predicted = dict(classes), dict(classes)
        for (one, other), weight in self.weights.items():
            self.actual[one] += weight / self.whole
            self.predicted[other] += weight / self.whole

    def chance_of(self, count: str, name: str) -> Fraction:
        """The probability that a row is a TP, an FP, an FN or a TN of the class."""
        actual, predicted = self.actual.get(name, _ZERO), self.predicted.get(name, _ZERO)
        both = self.weights.get((name, name), _ZERO) / self.whole
        either = actual + predicted - both
        return {"TP": both, "FP": either - actual, "FN": either - predicted, "TN": 1 - either}[count]

    def chance_agreement(self) -> Fraction:
        return 1 - exact_sum(share * (1 - self.predicted[name]) for name, share in self.actual.items())

    def value(self, metric: Ask) -> Fraction:
        if metric.name in AVERAGES:
            return self._average(metric.name, inner_metric(metric))
        if metric.name in PER_CLASS:
            return self._of_class(metric, text_of(metric.args[0]))
        if metric.name in COUNTED:
            return self.whole * self.chance_of(metric.name.upper(), text_of(metric.args[0]))
        if metric.name == "baseline":
            return max(self.actual.values())
        errors = exact_sum(n for (one, other), n in self.weights.items() if one != other) / self.whole
        if metric.name == "kappa":
            return 1 - errors / (1 - self.chance_agreement())
        return errors if metric.name == "error_rate" else 1 - errors

    def _of_class(self, metric: Ask, name: str) -> Fraction:
        actual, predicted = self.actual.get(name, _ZERO), self.predicted.get(name, _ZERO)
        if metric.name in _COMPLEMENTS:
            return 1 - self._of_class(named(_COMPLEMENTS[metric.name]), name)
        if metric.name == "specificity":
            return 1 - self.chance_of("FP", name) / (1 - actual)
        if metric.name == "npv":
            return 1 - self.chance_of("FN", name) / (1 - predicted)
        # Precision, recall and each F score divide P(both) by a mixture of P(actual) and P(predicted).
        square = beta_of(metric) ** 2
        weight = _WEIGHTS.get(metric.name, square / (1 + square))
        return self.chance_of("TP", name) / (weight * actual + (1 - weight) * predicted)

    def _average(self, kind: str, metric: Ask) -> Fraction:
        classes = len(self.actual)
        if kind == "micro" and metric.name in _COMPLEMENTS:
            return 1 - self._average(kind, named(_COMPLEMENTS[metric.name]))
        if kind == "micro":
            # Each error is one FP and one FN, and each row is negative for all classes but its own.
            errors = self.value(named("error_rate"))
            return 1 - errors / (classes - 1 if metric.name in ("specificity", "npv") else 1)
        weights = self.actual if kind == "weighted" else dict.fromkeys(self.actual, Fraction(1, classes))
        return exact_sum(w * self.value(of_class(metric, name)) for name, w in weights.items() if w)
