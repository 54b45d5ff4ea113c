"""A classifier that is tried on each fold of its own rows, after training on the others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from exactprob.core.derivation.answers import Items
from exactprob.core.derivation.blocks import Block, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Expr, label, number, ratio
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.core.settings import whole
from exactprob.topics.evaluation import terms
from exactprob.topics.evaluation.names import named
from exactprob.topics.evaluation.pictures import Folds
from exactprob.topics.evaluation.trials.confusion import Confusion
from exactprob.topics.evaluation.trials.folds import assigned
from exactprob.topics.evaluation.trials.held_out import CLASSES_SHOWN, HeldOut, refuse_weights, repeats
from exactprob.topics.evaluation.trials.trial import class_variable
from exactprob.topics.shared.classifier import Classifier, Winners
from exactprob.topics.shared.topic import ROWS_SHOWN

_ROWS_DRAWN = 300
_RUNS_SHOWN = 60
_RUNS_IN_A_CELL = 3
_ROWS_SEARCHED_FOR_RUNS = 10_000


class CrossValidation(HeldOut):
    """Without a number of `folds`, one row is left out at a time."""

    has_folds = True

    def __init__(self, classifier: Classifier, folds: object, stratified: bool, seed: int | None) -> None:
        if classifier.rows is None and classifier.weight:
            refuse_weights(classifier.weight)
        if classifier.rows is None:
            raise InputError(
                "folds part the training rows, and this classifier has none. Give it data or a file."
            )
        self.rows = classifier.rows
        column = self.rows.column(classifier.target)
        self.classifier, self.actual = classifier, list(map(str, column.cells))
        self.classes = class_variable(column.name, column.labels)
        size = len(self.actual)
        if size < 2:
            raise InputError("one row cannot be parted into folds. Add more.")
        self.count = size if folds is None else whole("folds", folds, 2, size)
        self.stratified, self.seed = stratified, seed
        self.fold_of_row = assigned(self.actual, self.count, stratified, seed)
        self.members: list[list[int]] = [[] for _ in range(self.count)]
        for row, fold in enumerate(self.fold_of_row):
            self.members[fold].append(row)

    @property
    def _leaves_one_out(self) -> bool:
        return self.count == len(self.actual)

    @cached_property
    def winners(self) -> list[Winners]:
        return self.classifier.predict_held_out(self.members)

    @cached_property
    def _confined(self) -> dict[str, int]:
        """Each class whose rows all lie in one fold, with that fold."""
        pairs = dict.fromkeys(zip(self.actual, self.fold_of_row, strict=True))
        spread = Counter(name for name, _ in pairs)
        return {name: fold for name, fold in pairs if spread[name] == 1}

    @cached_property
    def _seen(self) -> list[str]:
        return list(filter(set(self.actual).__contains__, self.classes.values or ()))

    def _first_trained(self, row: int) -> str:
        return next(name for name in self._seen if self._confined.get(name) != self.fold_of_row[row])

    @cached_property
    def by_fold(self) -> list[Confusion]:
        """Each fold's matrix. Folds with the same counts share one, so that leaving one out makes only a few."""
        made: dict[frozenset[tuple[tuple[str, str], int]], Confusion] = {}
        found = []
        for rows in self.members:
            key = frozenset(Counter([(self.actual[row], self.predicted[row]) for row in rows]).items())
            if key not in made:
                made[key] = Confusion(self.classes.values or (), {pair: Fraction(n) for pair, n in key})
            found.append(made[key])
        return found

    def _procedure(self) -> Note:
        if self._leaves_one_out:
            return Note(say("evaluation.leave_one_out", count=self.count), once=True)
        kind = say("evaluation.stratified" if self.stratified else "evaluation.plain", count=self.count)
        order = (
            say("evaluation.in_order") if self.seed is None else say("evaluation.shuffled", seed=self.seed)
        )
        return Note(say("evaluation.folds", rows=len(self.actual), kind=kind, order=order), once=True)

    def statement(self) -> tuple[Block, ...]:
        return (
            *self.classifier.statement(),
            *repeats(self.classifier.weight),
            self._procedure(),
            *self._membership(),
            *self._for_working_by_hand(),
        )

    def _confidence(self, positive: str) -> list[Value]:
        return self.classifier.confidence(positive, self.rows, self.members)

    def _setting(self) -> tuple[Block, ...]:
        return (*self.classifier.background(), *repeats(self.classifier.weight), self._procedure())

    def _membership(self) -> Iterator[Note]:
        """What a student needs to find the same folds, where she could work them by hand."""
        if len(self.actual) > ROWS_SHOWN or self._leaves_one_out:
            return
        if self.seed is not None:  # nobody can repeat a shuffle
            yield from (Note(self._rows_of(fold)) for fold in range(1, self.count + 1))
        elif self.stratified:
            yield Note(say("evaluation.stratified_rule"))
        elif larger := len(self.actual) % self.count:
            yield Note(say("evaluation.larger_folds", count=larger))

    def _rows_of(self, fold: int) -> Phrase:
        runs = [Claim(terms.some_rows_of(fold), run) for run in _runs(self.members[fold - 1])]
        shown: tuple[Words, ...] = tuple(runs)
        if len(runs) > _RUNS_SHOWN:
            shown = (*runs[: _RUNS_SHOWN // 2], "…", runs[-1])
        return say("evaluation.fold_rows", fold=fold, count=len(self.members[fold - 1]), rows=shown)

    def _figure(self) -> Iterator[Figure]:
        if len(self.actual) <= _ROWS_DRAWN and self.count <= ROWS_SHOWN and not self._leaves_one_out:
            yield Figure(Folds(tuple(self.fold_of_row), tuple(self.actual)))

    @cached_property
    def _predicted_rows(self) -> tuple[Block, ...]:
        return tuple(self._predictions(range(1, len(self.actual) + 1), self.members))

    def background(self) -> tuple[Block, ...]:
        blocks = list(self._setting())
        if self._confined:
            words = "evaluation.alone" if self.stratified or self._leaves_one_out else "evaluation.confined"
            blocks.append(Note(say(words, classes=tuple(self._confined)[:ROWS_SHOWN]), once=True))
        blocks += [*self._ties(), *self._figure(), *self._predicted_rows]
        if self.count <= ROWS_SHOWN and not self._leaves_one_out:
            blocks += [Note(say("evaluation.fold_table"), once=True), self._fold_table()]
        return tuple(blocks)

    def _fold_table(self) -> Grid:
        """Each fold's class shares and accuracy, and its rows where they lie in a few runs."""
        header: list[Words] = [say("evaluation.fold")]
        lines: list[list[Words]] = [[number(fold)] for fold in range(1, self.count + 1)]
        footer: list[Words] = [say("evaluation.all")]
        if spans := self._spans():
            header.append(say("evaluation.rows"))
            footer.append("")
            for fold, span in enumerate(spans, 1):
                lines[fold - 1].append(Claim(terms.some_rows_of(fold), span))
        labels, classes = len(header), self._seen if len(self._seen) <= CLASSES_SHOWN else []
        header += [*map(label, classes), say("evaluation.accuracy")]
        for fold, matrix in enumerate(self.by_fold, 1):
            lines[fold - 1] += (Claim(terms.in_fold(fold, t), share) for t, share in _shares(matrix, classes))
        footer += (Claim(term, share) for term, share in _shares(self.confusion, classes))
        return Grid(tuple(header), tuple(map(tuple, lines)), tuple(footer), labels=labels, once=True)

    def _spans(self) -> list[str]:
        """Each fold's rows as text, or nothing if they do not fit a cell."""
        if len(self.actual) > _ROWS_SEARCHED_FOR_RUNS:
            return []
        runs = [_runs(rows) for rows in self.members]
        return list(map(", ".join, runs)) if max(map(len, runs)) <= _RUNS_IN_A_CELL else []

    def fold(self, number: str) -> Derivation:
        fold = whole("the fold", number, 1, self.count)
        has_shares = self.stratified and len(self._seen) <= CLASSES_SHOWN
        shares = [Note(self._shares_taken_by(fold))] if has_shares else []
        blocks: tuple[Block, ...] = (self._procedure(), *shares, Note(self._rows_of(fold)), *self._figure())
        return Derivation(blocks, result=Items(tuple(str(row + 1) for row in self.members[fold - 1])))

    def _shares_taken_by(self, fold: int) -> Phrase:
        own, every = Counter(self.actual[row] for row in self.members[fold - 1]), Counter(self.actual)
        shares = tuple(
            say(
                "evaluation.share",
                own=Claim(terms.in_fold(fold, terms.actually(name)), own[name]),
                every=Claim(terms.actually(name), every[name]),
                label=name,
            )
            for name in self._seen
        )
        return say("evaluation.fold_shares", fold=fold, shares=shares)


def _shares(matrix: Confusion, classes: Sequence[str]) -> Iterator[tuple[Expr, Expr]]:
    """The share of each class and then the accuracy, each as a term and as its unreduced fraction."""
    size = int(matrix.total)
    for name in classes:
        yield terms.actually(name) / terms.ALL_ROWS, ratio(int(matrix.actual[name]), size)
    yield named("accuracy"), ratio(sum(int(matrix.count(name, name)) for name in matrix.classes), size)


def _runs(rows: Sequence[int]) -> list[str]:
    """Row numbers from 1, with three or more in a row as 4–9."""
    found: list[str] = []
    for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        numbers = [row + 1 for _, row in run]
        found += [f"{numbers[0]}–{numbers[-1]}"] if len(numbers) > 2 else map(str, numbers)
    return found
