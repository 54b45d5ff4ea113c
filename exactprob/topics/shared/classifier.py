"""What [evaluation] needs from a classifier."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from exactprob.core.errors import InputError, NotChecked
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Expr
from exactprob.core.verification.checker import Checker
from exactprob.files.tables.data import Data
from exactprob.topics.shared.topic import Topic

# Every class that ties for the win, in the order of the target's labels; none when no class can win.
Winners = tuple[str, ...]
# Each fold's row indices. Together they hold every row once.
Folds = Sequence[Sequence[int]]


class RowScore(NamedTuple):
    """A number that decides one row's prediction: the class that it favours, its name, and its arithmetic."""

    label: str
    heading: Expr
    lines: tuple[Expr, ...]  # each equals the next, and the last is the result


class ClassifierChecker(Checker):
    """A classifier's second route to its predictions. With any other checker they are reported as unchecked.

    With `folds`, the rows are the classifier's own, and each is judged by a model trained without its fold.
    """

    def winners(self, rows: Data, folds: Folds | None) -> list[Winners]:
        """What `Classifier.predict` or `predict_held_out` must give."""
        raise NotChecked("the classifier's predictions")

    def confidence(self, label: str, rows: Data, folds: Folds | None) -> list[Value]:
        """What `Classifier.confidence` must give."""
        raise NotChecked("the classifier's scores")

    def scores(self, rows: Data, folds: Folds | None) -> list[dict[str, Value]]:
        """What the lines of `Classifier.worked_scores` must come to, for each row and label."""
        raise NotChecked("the classifier's scores")


class Classifier(Topic, ABC):
    target: str
    rows: Data | None  # the training rows, each with a class; None for a model from counts or facts
    verbatim: tuple[str, ...] = ()  # columns of free text, whose spelling a test file keeps
    required: tuple[str, ...] = ()  # features without which a row cannot be classified
    weight: str | None = None  # a column that says how often each row counts
    scores_by = "posterior"  # what `confidence` gives, or "decision"

    @abstractmethod
    def predict(self, rows: Data) -> list[Winners]:
        """Trained on everything, classify other rows. Columns that are not features are passed over."""

    @abstractmethod
    def predict_held_out(self, folds: Folds) -> list[Winners]:
        """For each of `rows`, the prediction of the model trained without that row's fold.

        The folds part the row indices. A feature's values come from the whole table, and a class without
        training rows cannot win.
        """

    def worked_scores(self, rows: Data, folds: Folds | None) -> list[list[RowScore]] | None:
        """For a few rows, the arithmetic behind each prediction. None where there is none to print."""
        return None

    def confidence(self, label: str, rows: Data, folds: Folds | None = None) -> list[Value]:
        """For each row, a number that grows with the model's belief in that class. With `folds`, the rows
        are the model's own, and each is judged without its fold."""
        raise InputError("this classifier gives no scores to rank the rows by. Ask for another metric.")
