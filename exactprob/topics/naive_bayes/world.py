"""The distribution that a Naive Bayes model stands for."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.boxes import Box, boxes
from exactprob.core.evaluate import evaluate
from exactprob.core.events import Var, both
from exactprob.core.expr import Ask, Expr, decimal
from exactprob.core.numbers import Value
from exactprob.core.world import World
from exactprob.topics.naive_bayes.counts import Counts
from exactprob.topics.naive_bayes.smoothing import smoothed


@dataclass(frozen=True)
class Estimates(World):
    target: Var
    counts: Counts
    alpha: Expr
    prior_alpha: Expr

    def prior(self, label: str) -> Expr:
        classes = self.counts.classes
        return smoothed(
            decimal(classes[label]),
            decimal(sum(classes.values(), Fraction(0))),
            len(classes),
            self.prior_alpha,
        )

    def likelihood(self, feature: str, value: str, label: str) -> Expr:
        table = self.counts.features[feature]
        return smoothed(
            decimal(table.count(value, label)), decimal(table.total(label)), len(table.values), self.alpha
        )

    def probability(self, event: Expr) -> Value:
        terms = (self._joint(box, label) for box in boxes(event) for label in self.counts.classes)
        return sum(terms, Fraction(0))

    def _joint(self, box: Box, label: str) -> Value:
        if label not in box.get(self.target, (label,)):
            return Fraction(0)
        likelihoods = (
            sum(evaluate(self.likelihood(var.name, str(value), label)) for value in values)
            for var, values in box.items()
            if isinstance(var, Var) and var != self.target
        )
        return math.prod(likelihoods, start=evaluate(self.prior(label)))

    def leaf(self, node: Expr) -> Value:
        if isinstance(node, Ask) and node.name == "score":
            return self.probability(both(*node.args, *node.given))
        return super().leaf(node)
