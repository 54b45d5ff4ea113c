"""Variants of an evaluation: another confusion matrix, or other predictions and scores."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core import settings
from exactprob.topics.shared.varying.columns import (
    measurements,
)
from exactprob.topics.shared.varying.cross_tables import CrossTables
from exactprob.topics.shared.varying.resampling import Original, Resampler, Varying
from exactprob.topics.shared.varying.rows import Rows
from exactprob.topics.shared.varying.seeded import SeededRandom


class _Predictions(Rows):
    class_key = "actual"

    def _unlabelled(self) -> Sequence[str]:
        return settings.texts("scores", self.original.keys.get("scores"))

    def _unlabelled_column(self, name: str, random: SeededRandom) -> list[str]:
        # Scores must be able to pass each other and the threshold, or every variant has the same answers.
        return measurements(self.table[name], random, move_far=True)


def _resampler(original: Original) -> Resampler | None:
    return CrossTables(original, "confusion") if original.keys.get("confusion") else _Predictions.of(original)


VARYING = Varying(_resampler, positional_keys=("folds",))
