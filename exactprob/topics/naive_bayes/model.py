"""The keys of [naive_bayes]."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core import settings
from exactprob.core.errors import InputError
from exactprob.core.expr import decimal
from exactprob.files.cells import FilePath
from exactprob.files.tables import read_data
from exactprob.topics.model import Events, Model, Symbols
from exactprob.topics.naive_bayes.counts import count_rows, count_tables
from exactprob.topics.naive_bayes.topic import NaiveBayesTopic
from exactprob.topics.topic import rows_block


class NaiveBayes(Model):
    """A Naive Bayes classifier from rows or from tables of counts."""

    def __init__(
        self,
        *,
        target: str | None = None,
        data: object = None,
        file: FilePath | None = None,
        counts: Sequence[str] = (),
        ignore: Sequence[str] = (),
        smoothing: object = 0,
        prior_smoothing: object = 0,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if target is None:
            raise InputError('the class to predict is not named. Add target = "…".')
        name, shown = settings.text("target", target), None
        if counts:
            counted = count_tables(settings.texts("counts", counts), name)
        else:
            rows = read_data(data, file).without(settings.texts("ignore", ignore))
            counted, shown = count_rows(rows, name), rows_block(rows)
        alpha = decimal(settings.amount("smoothing", smoothing))
        prior_alpha = decimal(settings.amount("prior_smoothing", prior_smoothing))
        super().__init__(NaiveBayesTopic(name, counted, alpha, prior_alpha, shown), symbols, events)
