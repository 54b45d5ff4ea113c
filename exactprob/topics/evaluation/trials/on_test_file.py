"""A classifier that is tried on the rows of a second file."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cached_property

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.errors import InputError, listed
from exactprob.core.exact.numbers import Value
from exactprob.core.phrase import Claim, say
from exactprob.files.tables.data import Data
from exactprob.files.tables.reading import read_data
from exactprob.files.tables.spelling import spelled_like
from exactprob.files.text import FilePath
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.trials.held_out import HeldOut, refuse_weights, repeats
from exactprob.topics.evaluation.trials.trial import class_variable
from exactprob.topics.shared.classifier import Classifier, Winners
from exactprob.topics.shared.topic import rows_block


class OnTestFile(HeldOut):
    def __init__(self, classifier: Classifier, path: FilePath, encoding: str | None) -> None:
        self.classifier, target, training = classifier, classifier.target, classifier.rows
        rows = _read_like_training_rows(path, classifier, encoding)
        self.shown = rows_block(rows)
        self.weight = classifier.weight if classifier.weight in rows.columns else None
        if self.weight:
            rows = rows.repeated(self.weight) or refuse_weights(self.weight)
        self.rows, kept, self.lacking = rows.complete([target, *classifier.required])
        self.numbers, self.left_out = [row + 1 for row in kept], len(rows) - len(kept)
        self.actual = list(map(str, self.rows.column(target).cells))
        trained = (
            classifier.scope.variables[target].values if training is None else training.column(target).labels
        )
        if not set(trained or ()).intersection(self.actual):
            raise InputError(
                f"no test row has one of the classes {listed(trained or ())}. Check {target}.", rows.source
            )
        self.classes = class_variable(target, tuple(dict.fromkeys([*(trained or ()), *self.actual])))

    @cached_property
    def winners(self) -> list[Winners]:
        return self.classifier.predict(self.rows)

    @cached_property
    def _training(self) -> Counter[str | None]:
        rows = self.classifier.rows
        return Counter(rows.column(self.classifier.target).cells if rows else ())

    def _first_trained(self, row: int) -> str:
        return next(name for name in self.classes.values or () if self._training[name] or not self._training)

    def training_majority(self) -> str | None:
        return max(self._training, key=self._training.__getitem__, default=None)

    def statement(self) -> tuple[Block, ...]:
        return (
            *self.classifier.statement(),
            Note(say("evaluation.test_rows"), once=True),
            self.shown,
            *self._for_working_by_hand(),
        )

    def _confidence(self, positive: str) -> list[Value]:
        return self.classifier.confidence(positive, self.rows)

    def background(self) -> tuple[Block, ...]:
        return (*self._setting(), *self._ties(), *self._predictions(self.numbers))

    def _setting(self) -> tuple[Block, ...]:
        left_out = say("common.rows_left_out", count=self.left_out, variables=self.lacking)
        return (
            *self.classifier.background(),
            *([Note(left_out, once=True)] if self.left_out else []),
            *repeats(self.weight),
            Note(say("evaluation.tested", count=Claim(terms.ALL_ROWS, len(self.actual))), once=True),
        )


def _read_like_training_rows(path: FilePath, classifier: Classifier, encoding: str | None) -> Data:
    """The test rows, with the columns and the spellings that the classifier knows."""
    training, verbatim = classifier.rows, classifier.verbatim
    rows = read_data(file=path, verbatim=verbatim, encoding=encoding)
    needed = training.columns if training else dict.fromkeys((classifier.target, *classifier.scope.variables))
    if lacking := [name for name in needed if name not in rows.columns]:
        raise InputError(
            f"the test rows have no column {listed(lacking)}. Add it, with ? where it is unknown.",
            rows.source,
        )
    if training is None:
        return rows
    shared = (name for name in training.columns if name not in verbatim)
    respelled = {name: spelled_like(rows.column(name), training.column(name)) for name in shared}
    return replace(rows, columns={**rows.columns, **respelled})
