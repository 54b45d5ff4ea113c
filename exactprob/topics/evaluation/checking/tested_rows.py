"""Each tested row's class, prediction and score, found again from a trial as it was read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from exactprob.core.errors import NotChecked
from exactprob.core.exact.numbers import Value
from exactprob.topics.evaluation.checking.fold_sizes import plain_folds, stratified_folds
from exactprob.topics.evaluation.checking.outcomes import Outcomes
from exactprob.topics.evaluation.checking.ranks import Ranks, Weight
from exactprob.topics.evaluation.trials.cross_validation import CrossValidation
from exactprob.topics.evaluation.trials.held_out import HeldOut
from exactprob.topics.evaluation.trials.score_order import ascending
from exactprob.topics.evaluation.trials.stated import StatedMatrix, StatedRows
from exactprob.topics.evaluation.trials.trial import Trial
from exactprob.topics.shared.classifier import ClassifierChecker, Winners


class TestedRows:
    """The rows of a trial. Nothing is worked out until the checker asks for it."""

    predicted_down = False

    def __init__(self, trial: Trial, actual: Sequence[str], weights: Sequence[Weight] | None) -> None:
        self.trial, self.actual, self._weights = trial, actual, weights
        # Why the "predictions" or the "scores" had to be taken from the first route, if they were.
        self.unchecked: dict[str, str] = {}
        self._ranks: dict[str, Ranks] = {}

    @cached_property
    def predicted(self) -> Sequence[str]:
        raise NotImplementedError

    @cached_property
    def winners(self) -> Sequence[Winners]:
        return [(name,) for name in self.predicted]

    @cached_property
    def scores(self) -> Sequence[Mapping[str, Value]]:
        raise NotImplementedError

    @cached_property
    def folds(self) -> list[list[int]] | None:
        return None

    @cached_property
    def outcomes(self) -> Outcomes:
        return self._weighed(zip(self.actual, self.predicted, strict=True))

    @cached_property
    def without_predictions(self) -> Outcomes:
        """The rows as if each were predicted rightly, for what depends on the actual classes alone."""
        return self._weighed(zip(self.actual, self.actual, strict=True))

    def in_fold(self, fold: int, with_predictions: bool = True) -> Outcomes:
        """The outcomes of one fold, counted from 1."""
        predicted = self.predicted if with_predictions else self.actual
        return Outcomes(Counter((self.actual[row], predicted[row]) for row in self.rows_of(fold)))

    def rows_of(self, fold: int) -> list[int]:
        assert self.folds is not None
        return self.folds[fold - 1]

    def different_folds(self) -> list[tuple[Outcomes, int]]:
        """The outcomes of the folds, each with the number of folds that have them."""
        pairs = list(zip(self.actual, self.predicted, strict=True))
        alike = Counter(tuple(sorted(pairs[row] for row in rows)) for rows in self.folds or ())
        return [(Outcomes(Counter(rows)), times) for rows, times in alike.items()]

    def ranks(self, positive: str) -> Ranks:
        if positive not in self._ranks:
            levels, ranks = self._ranked(positive)
            truths = [name == positive for name in self.actual]
            self._ranks[positive] = Ranks(levels, ranks, truths, self._weights or [1] * len(ranks))
        return self._ranks[positive]

    def _ranked(self, positive: str) -> tuple[Sequence[Value], list[int]]:
        """The different scores from the lowest up, and each row's place there. A prediction scores 0 or 1."""
        return [Fraction(0), Fraction(1)], [int(name == positive) for name in self.predicted]

    def _weighed(self, pairs: Iterable[tuple[str, str]]) -> Outcomes:
        if self._weights is None:
            return Outcomes(Counter(pairs))
        weights: dict[tuple[str, str], Weight] = {}
        for pair, weight in zip(pairs, self._weights, strict=True):
            weights[pair] = weights.get(pair, 0) + weight
        return Outcomes(weights)


class _CellsAsRows(TestedRows):
    """Each cell of a stated matrix is one row, which weighs as much as its count."""

    def __init__(self, trial: StatedMatrix) -> None:
        super().__init__(trial, [actual for actual, _ in trial.pairs], list(trial.pairs.values()))
        self.predicted = [predicted for _, predicted in trial.pairs]
        self.predicted_down = trial.predicted_down


class _Columns(TestedRows):
    trial: StatedRows

    @cached_property
    def predicted(self) -> Sequence[str]:
        trial = self.trial
        if trial.predicted is not None:
            return trial.predicted
        assert trial.threshold is not None and trial.positive is not None
        levels, ranks = self._stated_scores
        (negative,) = set(trial.classes.values or ()) - {trial.positive}
        verdicts = [negative if score < trial.threshold else trial.positive for score in levels]
        return [verdicts[rank] for rank in ranks]

    def _ranked(self, positive: str) -> tuple[Sequence[Value], list[int]]:
        return self._stated_scores if self.trial.has_scores else super()._ranked(positive)

    @cached_property
    def _stated_scores(self) -> tuple[list[Fraction], list[int]]:
        assert self.trial.scaled is not None
        scores, denominator = self.trial.scaled
        place = {score: rank for rank, score in enumerate(sorted(set(scores)))}
        return [Fraction(int(score), denominator) for score in place], [place[score] for score in scores]


class _Classified(TestedRows):
    """Rows that the classifier's own checker classifies again."""

    trial: HeldOut

    @cached_property
    def folds(self) -> list[list[int]] | None:
        if not isinstance(trial := self.trial, CrossValidation):
            return None
        if trial.stratified:
            return stratified_folds(self.actual, trial.count, trial.seed)
        return plain_folds(len(self.actual), trial.count, trial.seed)

    @cached_property
    def _classifier(self) -> ClassifierChecker:
        checker = self.trial.classifier.checker
        return checker if isinstance(checker, ClassifierChecker) else ClassifierChecker()

    @cached_property
    def winners(self) -> Sequence[Winners]:
        try:
            return self._classifier.winners(self.trial.rows, self.folds)
        except NotChecked as skipped:
            self.unchecked["predictions"] = str(skipped)
            return self.trial.winners

    @cached_property
    def predicted(self) -> Sequence[str]:
        """Of each row's winners, or else of the classes that were trained on, the one that is listed first."""
        candidates = list(self.winners)
        if () in candidates:
            for fold in self.folds or [list(range(len(candidates)))]:
                if without_winner := [row for row in fold if not candidates[row]]:
                    trained = self._trained_without(fold if self.folds else ())
                    for row in without_winner:
                        candidates[row] = trained
        order = self.trial.classes.values or ()
        first = {names: next(name for name in order if name in names) for names in set(candidates)}
        return list(map(first.__getitem__, candidates))

    @cached_property
    def scores(self) -> Sequence[Mapping[str, Value]]:
        return self._classifier.scores(self.trial.rows, self.folds)

    def _trained_without(self, fold: Iterable[int]) -> Winners:
        held_out = Counter(self.actual[row] for row in fold)
        return tuple(name for name, size in self._training_sizes.items() if size > held_out[name])

    @cached_property
    def _training_sizes(self) -> Counter[str]:
        classifier = self.trial.classifier
        if classifier.rows is None:
            return Counter(self.trial.classes.values or ())
        return Counter(map(str, classifier.rows.column(classifier.target).cells))

    def _ranked(self, positive: str) -> tuple[Sequence[Value], list[int]]:
        try:
            scores = self._classifier.confidence(positive, self.trial.rows, self.folds)
        except NotChecked as skipped:
            self.unchecked["scores"] = str(skipped)
            scores = self.trial.scores(positive)
        levels = ascending(scores)
        place = {score: rank for rank, alike in enumerate(levels) for score in alike}
        return [alike[0] for alike in levels], [place[score] for score in scores]


def tested_rows(trial: Trial) -> TestedRows:
    if isinstance(trial, StatedMatrix):
        return _CellsAsRows(trial)
    if isinstance(trial, StatedRows):
        return _Columns(trial, trial.actual, trial.weights)
    assert isinstance(trial, HeldOut)
    return _Classified(trial, trial.actual, None)
