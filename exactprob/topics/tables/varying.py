"""Variants of a table: other rows, weights or counts."""

from __future__ import annotations

from exactprob.topics.shared.varying.cross_tables import CrossTables
from exactprob.topics.shared.varying.resampling import Original, Resampler, Varying
from exactprob.topics.shared.varying.rows import Rows


def _resampler(original: Original) -> Resampler | None:
    return CrossTables(original, "crosstab") if original.keys.get("crosstab") else Rows.of(original)


VARYING = Varying(_resampler)
