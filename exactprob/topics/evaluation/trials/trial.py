"""What every source of predictions provides."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, NoReturn

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import say
from exactprob.topics.evaluation.trials.confusion import Confusion, counted
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic

MOST_CLASSES = 1_000


class Level(NamedTuple):
    """The rows that share one score. The `score` is None where it is not printed."""

    score: Expr | None
    positives: Fraction | int
    negatives: Fraction | int


Ranking = Sequence[Level]  # from the highest score down


class Trial:
    """Actual classes beside predictions or scores. Nothing is classified until a question needs it."""

    classes: Variable
    variables: tuple[Variable, ...] = ()  # what P(…) can name, where there is no classifier
    has_scores = False
    has_folds = False
    has_predictions = True

    @cached_property
    def beside(self) -> Topic:
        """The topic that answers everything but the metrics."""
        raise NotImplementedError

    @cached_property
    def confusion(self) -> Confusion:
        raise NotImplementedError

    @cached_property
    def class_sizes(self) -> Confusion:
        """A matrix that has the right number of rows in each actual class, even where nothing is predicted."""
        return self.confusion

    def statement(self) -> tuple[Block, ...]:
        raise NotImplementedError

    def background(self) -> tuple[Block, ...]:
        """How the predictions came about."""
        return ()

    def up_to_matrix(self) -> tuple[Block, ...]:
        """The background, and then the confusion matrix."""
        pooled = [Note(say("evaluation.pooled"), once=True)] if self.has_folds else []
        return (*self.background(), *pooled, self.confusion.block())

    def ranking_background(self, positive: str) -> tuple[Block, ...]:
        return (*self.up_to_matrix(), Note(say("evaluation.one_point"), once=True))

    def ranking(self, positive: str) -> Ranking:
        """The rows by score. Without scores, those that are predicted positive rank above the others."""
        counts = self.confusion.against_rest(positive)
        return [Level(None, counts["TP"], counts["FP"]), Level(None, counts["FN"], counts["TN"])]

    @property
    def broke_tie(self) -> bool:
        """Whether some row's prediction comes from the rule for ties."""
        return False

    def training_majority(self) -> str | None:
        return None

    @cached_property
    def by_fold(self) -> list[Confusion]:
        _no_folds()

    def fold(self, number: str) -> Derivation:
        _no_folds()


def _no_folds() -> NoReturn:
    raise InputError("there are no folds. Add folds = 5 to [evaluation], beside a classifier.")


def class_variable(name: str, labels: Sequence[str]) -> Variable:
    if len(labels) > MOST_CLASSES:
        raise InputError(
            f"there are over {MOST_CLASSES:,} classes, which is the limit. Name columns of class labels."
        )
    return Variable(name, tuple(labels))


def ranked(
    scores: Sequence[int],
    actual: Sequence[str],
    positive: str,
    shown: Callable[[int], Expr],
    weights: Sequence[Fraction] | None = None,
) -> Ranking:
    """Count the positive and negative rows of each score. `shown` prints a score, if there are few enough."""
    keys = zip(scores, (name == positive for name in actual), strict=True)
    counts: Mapping[tuple[int, bool], Fraction | int] = counted(keys, weights) if weights else Counter(keys)
    distinct = sorted(set(scores), reverse=True)
    is_short = len(distinct) <= ROWS_SHOWN
    return [
        Level(shown(s) if is_short else None, counts.get((s, True), 0), counts.get((s, False), 0))
        for s in distinct
    ]
