"""The values of the metrics, for the marker and for mistakes."""

from __future__ import annotations

from functools import cached_property

from exactprob.core.derivation.world import World
from exactprob.core.errors import NoValue
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.nodes import Ask, Expr
from exactprob.topics.evaluation.arguments import normalised, text_of
from exactprob.topics.evaluation.derivations import fold_mean, metrics
from exactprob.topics.evaluation.derivations.roc import Curve
from exactprob.topics.evaluation.names import NAMES
from exactprob.topics.evaluation.trials.trial import Trial
from exactprob.topics.shared.topic import Topic


class MetricWorld(World):
    """The metrics of a trial, and all else as the model beside it has it for the query in `focus`."""

    def __init__(self, trial: Trial, positive: str | None, focus: Expr | None) -> None:
        self.trial, self._positive, self.focus = trial, positive, focus

    @cached_property
    def beside(self) -> Topic:
        return self.trial.beside if self.focus is None else self.trial.beside.focused(self.focus)

    def probability(self, event: Expr) -> Value:
        return self.beside.world.probability(event)

    def leaf(self, node: Expr) -> Value | Values:
        if not (isinstance(node, Ask) and node.name in NAMES):
            return self.beside.world.leaf(node)
        trial = self.trial
        match metric := normalised(node, trial.classes, self._positive):
            case Ask("auc", (positive,)):
                return Curve(trial, text_of(positive)).area()
            case Ask("fold_mean", (Ask() as inner,)):
                return fold_mean.value_of(trial.by_fold, inner)
            case Ask("baseline"):
                return metrics.value_of(trial.class_sizes, metric)
            case Ask("confusion" | "fold" | "roc"):
                raise NoValue(node)
        return metrics.value_of(trial.confusion, metric)
