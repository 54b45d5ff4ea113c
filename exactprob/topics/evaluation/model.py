"""The keys of [evaluation]."""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence

from exactprob.core import settings
from exactprob.core.errors import InputError, located, quoted
from exactprob.core.exact.numbers import as_number, as_text
from exactprob.files.tables.data import Data
from exactprob.files.tables.python_data import as_crosstab, is_list
from exactprob.files.tables.reading import read_data
from exactprob.files.text import FilePath
from exactprob.topics.evaluation.topic import EvaluationTopic
from exactprob.topics.evaluation.trials.cross_validation import CrossValidation
from exactprob.topics.evaluation.trials.on_test_file import OnTestFile
from exactprob.topics.evaluation.trials.stated import StatedMatrix, StatedRows
from exactprob.topics.evaluation.trials.trial import Trial
from exactprob.topics.shared.classifier import Classifier
from exactprob.topics.shared.model import Events, Model, Symbols, topic_of


class Evaluation(Model):
    """How good predictions are: from a confusion matrix, from columns, or from a `classifier` such as
    NaiveBayes, tried on a `test` file or on `folds`."""

    _judges_another = True

    def __init__(
        self,
        *,
        confusion: object = None,
        data: object = None,
        file: FilePath | None = None,
        encoding: str | None = None,
        ignore: Sequence[str] = (),
        weight: str | None = None,
        actual: object = None,
        predicted: object = None,
        scores: object = None,
        threshold: object = None,
        positive: object = None,
        classifier: Model | None = None,
        test: FilePath | None = None,
        folds: int | str | None = None,
        stratified: bool = False,
        shuffle: int | str | None = None,
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if is_list(actual) and data is None and file is None:
            lists = {"actual": actual, "predicted": predicted, "score": scores}
            data = {name: column for name, column in lists.items() if column is not None}
            actual, predicted, scores = (None if column is None else name for name, column in lists.items())
        of_rows = {
            "data": data,
            "file": file,
            "ignore": ignore or None,
            "weight": weight,
            "actual": actual,
            "predicted": predicted,
            "scores": scores,
            "threshold": threshold,
        }
        of_folds = {
            "folds": folds,
            "stratified": settings.flag("stratified", stratified) or None,
            "shuffle": None if shuffle is False else shuffle,
        }
        name = None if positive is None else settings.text("positive", positive)
        trial: Trial
        if classifier is not None:
            _refuse(
                {"confusion": confusion, **of_rows}, "states predictions, but the classifier makes its own"
            )
            trial = _held_out(classifier, test, of_folds, encoding)
        else:
            _refuse({"test": test, **of_folds}, "needs a classifier, such as a [naive_bayes] section")
            if confusion is not None:
                _refuse(of_rows, "is for rows, but confusion already gives the counts")
                trial = StatedMatrix(as_crosstab(confusion, "actual/predicted"))
            elif data is None and file is None:
                raise InputError(
                    "there is nothing to evaluate. Give confusion, rows in data or file, "
                    "or a classifier with test or folds."
                )
            else:
                rows = read_data(data, file, encoding=encoding).without(settings.texts("ignore", ignore))
                trial = _from_rows(rows, weight, actual, predicted, scores, name, threshold)
        with located("positive"):
            name = None if name is None else trial.classes.value(name)
        super().__init__(EvaluationTopic(trial, name), symbols, events)


def _refuse(keys: Mapping[str, object], why: str) -> None:
    for key, value in keys.items():
        if value is not None:
            raise InputError(f"{key} {why}. Remove it, or change the other keys.")


def _from_rows(
    rows: Data,
    weight: object,
    actual: object,
    predicted: object,
    scores: object,
    positive: str | None,
    threshold: object,
) -> Trial:
    if actual is None and "actual" in rows.columns:
        actual = "actual"
    if predicted is None and scores is None and "predicted" in rows.columns:
        predicted = "predicted"
    if actual is None or (predicted is None and scores is None):
        raise InputError('name the columns: actual = "…", and predicted = "…" or scores = "…".')
    if scores is not None and positive is None:
        raise InputError('scores need the class that a high score speaks for. Add positive = "…".')
    if scores is None or predicted is not None:
        _refuse(
            {"threshold": threshold},
            "makes predictions from scores, so it goes with scores and without predicted",
        )
    guesses, ranks, counts = (
        None if name is None else settings.text("a column", name) for name in (predicted, scores, weight)
    )
    return StatedRows(rows, settings.text("actual", actual), guesses, ranks, positive, threshold, counts)


def _held_out(model: Model, test: FilePath | None, keys: Mapping[str, object], encoding: str | None) -> Trial:
    classifier = topic_of(model) if isinstance(model, Model) else None
    if not isinstance(classifier, Classifier):
        raise InputError(
            "only a classifier can be evaluated. Use [naive_bayes] or [svm], or no other section."
        )
    if test is not None:
        _refuse(keys, "is for cross-validation, but test names the rows to test on")
        return OnTestFile(classifier, test, encoding)
    folds = keys["folds"]
    if folds is None:
        raise InputError(
            'nothing says what to test on. Add folds = 5, folds = "leave-one-out" or test = "FILE".'
        )
    if as_number(as_text(folds)) is not None:
        return CrossValidation(classifier, folds, bool(keys["stratified"]), _seed(keys["shuffle"]))
    if folds != "leave-one-out":
        raise InputError(f'folds is {quoted(folds)}. Write a number, or "leave-one-out".')
    _refuse({**keys, "folds": None}, "changes nothing when one row is left out at a time")
    return CrossValidation(classifier, None, False, None)


def _seed(shuffle: object) -> int | None:
    if shuffle is None:
        return None
    if shuffle is True:
        raise InputError(
            "shuffle takes a seed, so that every run has the same folds. Write it like shuffle = 1."
        )
    text = settings.text("shuffle", shuffle)
    return (
        zlib.crc32(text.encode())
        if as_number(text) is None
        else settings.whole("shuffle", text, 0, 2**32 - 1)
    )
