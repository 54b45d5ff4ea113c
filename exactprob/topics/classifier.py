"""What [evaluation] needs from a classifier."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence

from exactprob.files.data import Data
from exactprob.topics.topic import Topic

# Every class that ties for the win, in the order of the target's labels; none when no class can win.
Winners = tuple[str, ...]


class Classifier(Topic, ABC):
    target: str
    rows: Data | None  # the training rows, each with a class; None for a model from counts or facts

    @abstractmethod
    def predict(self, rows: Data) -> list[Winners]:
        """Trained on everything, classify other rows. Columns that are not features are passed over."""

    @abstractmethod
    def predict_held_out(self, folds: Sequence[Sequence[int]]) -> list[Winners]:
        """For each of `rows`, the prediction of the model trained without that row's fold.

        The folds part the row indices. A feature's values come from the whole table, and a class without
        training rows cannot win.
        """
