"""A classifier tried on rows that it was not trained on: a test file, or folds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NoReturn

from exactprob.core.derivation.answers import Items
from exactprob.core.derivation.blocks import Block, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, listed
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.nodes import Expr, label, number, ratio
from exactprob.core.phrase import Phrase, Words, say
from exactprob.core.settings import whole
from exactprob.files import limits
from exactprob.files.cells import FilePath
from exactprob.files.spelling import spelled_like
from exactprob.files.tables import read_data
from exactprob.topics.evaluation.confusion import Confusion, counted
from exactprob.topics.evaluation.folds import assigned
from exactprob.topics.evaluation.order import ascending, told_apart
from exactprob.topics.evaluation.pictures import Folds
from exactprob.topics.evaluation.trial import Ranking, Trial, class_variable, ranked
from exactprob.topics.shared.classifier import Classifier, Winners
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic, rows_block

_ROWS_DRAWN = 300
_CLASSES_SHOWN = 6
_RUNS_SHOWN = 60


class _HeldOut(Trial):
    has_scores = True
    classifier: Classifier
    actual: list[str]

    @cached_property
    def beside(self) -> Topic:
        return self.classifier

    @cached_property
    def winners(self) -> list[Winners]:
        raise NotImplementedError

    def _first_trained(self, row: int) -> str:
        """The first class that the model for this row has seen."""
        raise NotImplementedError

    @cached_property
    def predicted(self) -> list[str]:
        return [tied[0] if tied else self._first_trained(row) for row, tied in enumerate(self.winners)]

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion(self.classes.values or (), counted(zip(self.actual, self.predicted, strict=True)))

    @property
    def broke_tie(self) -> bool:
        return set(map(len, self.winners)) != {1}

    def _confidence(self, positive: str) -> list[Value]:
        raise NotImplementedError

    def _setting(self) -> tuple[Block, ...]:
        """What the model is, and what it is tried on."""
        raise NotImplementedError

    def ranking(self, positive: str) -> Ranking:
        if positive not in self._rankings:
            scores = self._confidence(positive)
            ordered = ascending(scores)
            ranks = {score: rank for rank, alike in enumerate(ordered) for score in alike}
            shown = told_apart([alike[0] for alike in ordered]) if len(ordered) <= ROWS_SHOWN else []
            self._rankings[positive] = ranked(
                [ranks[s] for s in scores], self.actual, positive, shown.__getitem__
            )
        return self._rankings[positive]

    @cached_property
    def _rankings(self) -> dict[str, Ranking]:
        return {}

    def ranking_background(self, positive: str) -> tuple[Block, ...]:
        words = say(f"evaluation.by_{self.classifier.scores_by}", label=positive)
        return (*self._setting(), Note(words, once=True))

    def _ties(self) -> Iterator[Note]:
        sizes = Counter(map(len, self.winners))
        if tied := sum(count for size, count in sizes.items() if size > 1):
            yield Note(say("evaluation.ties", count=tied), once=True)
        if sizes[0]:
            yield Note(say("evaluation.all_zero", count=sizes[0]), once=True)
        yield from self._tie_rule()

    def _tie_rule(self) -> Iterator[Note]:
        if self.broke_tie:
            order = self.classes.values or ()
            shown = order if len(order) <= _CLASSES_SHOWN else (*order[:3], "…", order[-1])
            yield Note(say("evaluation.tie_rule", order=", ".join(shown)), once=True)

    def _for_working_by_hand(self) -> list[Note]:
        """A student who classifies the rows herself needs the rule for ties, if there are any."""
        with suppress(InputError):  # the question that needs the predictions reports it
            return list(self._tie_rule()) if len(self.actual) <= ROWS_SHOWN else []
        return []

    def _predictions(self, numbers: Sequence[int]) -> Iterator[Grid]:
        if len(self.actual) > ROWS_SHOWN:
            return
        header = (say("evaluation.row"), say("evaluation.actual"), say("evaluation.predicted"))
        rows = (
            (
                number(row),
                label(actual),
                label(guess) if len(tied) == 1 else say("evaluation.tied", label=guess),
            )
            for row, actual, guess, tied in zip(
                numbers, self.actual, self.predicted, self.winners, strict=True
            )
        )
        yield Grid(header, tuple(rows), labels=3, once=True)


class OnTestFile(_HeldOut):
    def __init__(self, classifier: Classifier, path: FilePath) -> None:
        self.classifier, target, training = classifier, classifier.target, classifier.rows
        verbatim = classifier.verbatim
        rows = read_data(file=path, verbatim=verbatim)
        needed = {target, *classifier.scope.variables}
        if lacking := [
            name for name in (training.columns if training else needed) if name not in rows.columns
        ]:
            raise InputError(
                f"the test rows have no column {listed(lacking)}. Add it, with ? where it is unknown.",
                rows.source,
            )
        if training is not None:
            shared = (name for name in training.columns if name not in verbatim)
            respelled = {name: spelled_like(rows.column(name), training.column(name)) for name in shared}
            rows = replace(rows, columns={**rows.columns, **respelled})
        self.shown = rows_block(rows)
        self.weight = classifier.weight if classifier.weight in rows.columns else None
        if self.weight:
            rows = rows.repeated(self.weight) or _refuse_weights(self.weight)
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
            *[Note(left_out, once=True)] * bool(self.left_out),
            *_repeats(self.weight),
            Note(say("evaluation.tested", count=len(self.actual)), once=True),
        )


class CrossValidation(_HeldOut):
    def __init__(self, classifier: Classifier, folds: object, stratified: bool, seed: int | None) -> None:
        if classifier.rows is None and classifier.weight:
            _refuse_weights(classifier.weight)
        if classifier.rows is None:
            raise InputError(
                "folds part the training rows, and this classifier has none. Give it data or a file."
            )
        column = classifier.rows.column(classifier.target)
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
    def has_folds(self) -> bool:
        return True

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
        """Folds with the same counts share one matrix, so that leaving one out makes only a few."""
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
            *_repeats(self.classifier.weight),
            self._procedure(),
            *self._membership(),
            *self._for_working_by_hand(),
        )

    def _confidence(self, positive: str) -> list[Value]:
        assert self.classifier.rows is not None
        return self.classifier.confidence(positive, self.classifier.rows, self.members)

    def _setting(self) -> tuple[Block, ...]:
        return (*self.classifier.background(), *_repeats(self.classifier.weight), self._procedure())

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
        runs = _runs(self.members[fold - 1])
        shown = tuple(runs if len(runs) <= _RUNS_SHOWN else (*runs[: _RUNS_SHOWN // 2], "…", runs[-1]))
        return say("evaluation.fold_rows", fold=fold, count=len(self.members[fold - 1]), rows=shown)

    def _figure(self) -> Iterator[Figure]:
        if len(self.actual) <= _ROWS_DRAWN and self.count <= ROWS_SHOWN and not self._leaves_one_out:
            yield Figure(Folds(tuple(self.fold_of_row), tuple(self.actual)))

    def background(self) -> tuple[Block, ...]:
        blocks = list(self._setting())
        if self._confined:
            words = "evaluation.alone" if self.stratified or self._leaves_one_out else "evaluation.confined"
            blocks.append(Note(say(words, classes=tuple(self._confined)[:ROWS_SHOWN]), once=True))
        blocks += [*self._ties(), *self._figure(), *self._predictions(range(1, len(self.actual) + 1))]
        if self.count <= ROWS_SHOWN and not self._leaves_one_out:
            blocks += [Note(say("evaluation.fold_table"), once=True), self._fold_table()]
        return tuple(blocks)

    def _fold_table(self) -> Grid:
        classes = self._seen if len(self._seen) <= _CLASSES_SHOWN else []
        runs = [_runs(rows) for rows in self.members] if len(self.actual) <= 10**4 else None
        spans = [", ".join(each) for each in runs] if runs and max(map(len, runs)) <= 3 else None

        def line(fold: Confusion) -> list[Expr]:
            right = sum(int(fold.count(name, name)) for name in fold.classes)
            return [
                *(ratio(int(fold.actual[name]), int(fold.total)) for name in classes),
                ratio(right, int(fold.total)),
            ]

        def span(words: Words) -> list[Words]:
            return [words] * (spans is not None)

        return Grid(
            (
                say("evaluation.fold"),
                *span(say("evaluation.rows")),
                *map(label, classes),
                say("evaluation.accuracy"),
            ),
            tuple(
                (number(index + 1), *span(spans[index] if spans else ""), *line(fold))
                for index, fold in enumerate(self.by_fold)
            ),
            (say("evaluation.all"), *span(""), *line(self.confusion)),
            labels=1 + (spans is not None),
            once=True,
        )

    def fold(self, number: str) -> Derivation:
        index = whole("the fold", number, 1, self.count)
        rows = self.members[index - 1]
        notes: list[Phrase] = []
        if self.stratified and len(self._seen) <= _CLASSES_SHOWN:
            own, every = Counter(self.actual[row] for row in rows), Counter(self.actual)
            shares = tuple(say("evaluation.share", own=own[c], every=every[c], label=c) for c in self._seen)
            notes.append(say("evaluation.fold_shares", fold=index, shares=shares))
        notes.append(self._rows_of(index))
        blocks: tuple[Block, ...] = (self._procedure(), *map(Note, notes), *self._figure())
        return Derivation(blocks, result=Items(tuple(str(row + 1) for row in rows)))


def _repeats(weight: str | None) -> list[Note]:
    return [Note(say("evaluation.repeated", column=weight), once=True)] if weight else []


def _refuse_weights(column: str) -> NoReturn:
    raise InputError(
        f"to be tested, a row is repeated as often as {column} says. "
        f"Write whole numbers there that add up to at most {limits.ROWS:,}."
    )


def _runs(rows: Sequence[int]) -> list[str]:
    """Row numbers from 1, with three or more in a row as 4–9."""
    found: list[str] = []
    for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        numbers = [row + 1 for _, row in run]
        found += [f"{numbers[0]}–{numbers[-1]}"] if len(numbers) > 2 else map(str, numbers)
    return found
