"""Where the predictions come from. This module has those that a problem states itself."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NoReturn

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.errors import InputError, listed, quoted
from exactprob.core.exact.numbers import read_number
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Ask, Expr, Known, as_written, decimal
from exactprob.core.phrase import Words, say
from exactprob.files.crosstab import read_crosstab
from exactprob.files.data import Column, Data
from exactprob.files.spelling import spelled_like
from exactprob.topics.evaluation import metrics
from exactprob.topics.evaluation.confusion import Confusion, Pairs, counted
from exactprob.topics.shared.model import topic_of
from exactprob.topics.shared.topic import ROWS_SHOWN, Topic, rows_block
from exactprob.topics.tables.model import Table

# Each score from the highest down, with the numbers of positive and of negative rows that have it.
Ranking = Sequence[tuple[Words, Fraction | int, Fraction | int]]
MOST_CLASSES = 1_000
_ACTUAL = ("actual", "true", "truth", "gold", "reference", "observed", "tatsächlich", "wahr")
_PREDICTED = ("predicted", "prediction", "system", "vorhergesagt", "vorhersage")


class Trial:
    """Actual classes beside predictions or scores. Nothing is classified until a question needs it."""

    classes: Variable
    variables: tuple[Variable, ...] = ()  # what P(…) can name, where there is no classifier
    has_scores = False

    @cached_property
    def beside(self) -> Topic:
        """The topic that answers everything but the metrics."""
        raise NotImplementedError

    @cached_property
    def confusion(self) -> Confusion:
        raise NotImplementedError

    def statement(self) -> tuple[Block, ...]:
        raise NotImplementedError

    def background(self) -> tuple[Block, ...]:
        """How the predictions came about."""
        return ()

    def up_to_matrix(self) -> tuple[Block, ...]:
        pooled = [Note(say("evaluation.pooled"), once=True)] * self.has_folds
        return (*self.background(), *pooled, self.confusion.block())

    def ranking_background(self, positive: str) -> tuple[Block, ...]:
        return (*self.up_to_matrix(), Note(say("evaluation.one_point"), once=True))

    def ranking(self, positive: str) -> Ranking:
        """Without scores, the rows that are predicted positive rank above the others."""
        counts = self.confusion.against_rest(positive)
        return [("", counts["TP"], counts["FP"]), ("", counts["FN"], counts["TN"])]

    @property
    def broke_tie(self) -> bool:
        """Whether some row's prediction comes from the rule for ties."""
        return False

    def training_majority(self) -> str | None:
        return None

    @cached_property
    def by_fold(self) -> list[Confusion]:
        _no_folds()

    def fold(self, number: str) -> Derivation:
        _no_folds()

    @property
    def has_folds(self) -> bool:
        return False


def _no_folds() -> NoReturn:
    raise InputError("there are no folds. Add folds = 5 to [evaluation], beside a classifier.")


def class_variable(name: str, labels: Sequence[str]) -> Variable:
    if len(labels) > MOST_CLASSES:
        raise InputError(
            f"there are over {MOST_CLASSES:,} classes, which is the limit. Name columns of class labels."
        )
    return Variable(name, tuple(labels))


class StatedMatrix(Trial):
    def __init__(self, pasted: str) -> None:
        table = read_crosstab(pasted, "confusion")
        down, across = (name.casefold().split()[0] for name in (table.row_name, table.column_name))
        self.predicted_down = down in _PREDICTED and across in _ACTUAL
        if not self.predicted_down and not (down in _ACTUAL and across in _PREDICTED):
            raise InputError(
                f"the corner is {quoted(f'{table.row_name}/{table.column_name}')}. Write actual/predicted "
                "if each row is an actual class, or predicted/actual if each column is.",
                "confusion",
            )
        spelled = spelled_like(Column.of("", table.columns), Column.of("", table.rows))
        columns = dict(zip(table.columns, map(str, spelled.cells), strict=True))
        rows, others = set(table.rows), set(spelled.labels)
        if len(others) < len(columns) or not (rows <= others or others <= rows):
            raise InputError(
                f"the rows are {listed(table.rows)}, but the columns are {listed(table.columns)}. "
                "Name the classes alike on both sides.",
                "confusion",
            )
        self.pairs: Pairs = {
            (columns[column], row) if self.predicted_down else (row, columns[column]): count
            for (row, column), count in table.counts.items()
        }
        if not any(self.pairs.values()):
            raise InputError("all counts are 0. Give at least one cell a count.", "confusion")
        self.names = (table.row_name, table.column_name)[:: -1 if self.predicted_down else 1]
        labels = table.rows if others <= rows else spelled.labels
        self.variables = tuple(class_variable(name, labels) for name in self.names)
        self.classes = self.variables[0]

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion(self.classes.values or (), self.pairs, self.predicted_down)

    @cached_property
    def beside(self) -> Topic:
        labels = self.classes.values or ()
        rows = [(one, other, self.confusion.count(one, other)) for one in labels for other in labels]
        data = [dict(zip((*self.names, "/"), row, strict=True)) for row in rows]
        return topic_of(Table(data=data, weight="/"))

    def statement(self) -> tuple[Block, ...]:
        return (self.confusion.block(),)


class StatedRows(Trial):
    """A column of actual classes, with one of predictions, one of scores, or both."""

    def __init__(
        self,
        rows: Data,
        actual: str,
        predicted: str | None,
        scores: str | None,
        positive: str | None,
        threshold: object,
        weight: str | None,
    ) -> None:
        names = [name for name in (actual, predicted, scores) if name is not None]
        if len(set(names)) < len(names):
            raise InputError("actual, predicted and scores name the same column. Give each its own.")
        self.shown, self.notes = rows_block(rows), []
        size, (rows, _, lacking) = len(rows), rows.complete(names)
        if lacking:
            self.notes.append(
                Note(say("common.rows_left_out", count=size - len(rows), variables=lacking), once=True)
            )
        self.weight, self.weights = weight, None if weight is None else rows.weights(weight)
        if self.weights and not any(self.weights):
            raise InputError("all weights are 0. Give some row a weight.", rows.source)
        self.columns = {name: rows.column(name) for name in names}
        labels = self.columns[actual].labels
        if predicted is not None:
            guesses = self.columns[predicted] = spelled_like(rows.column(predicted), rows.column(actual))
            if len(labels) > 1 and not set(labels) & set(guesses.labels):
                raise InputError(
                    f"{actual} has {listed(labels)}, but {predicted} has {listed(guesses.labels)}. "
                    "Name the classes alike in both, or use scores = for a column of scores."
                )
            labels = tuple(dict.fromkeys((*labels, *guesses.labels)))
        self.classes = class_variable(actual, labels)
        self.variables = tuple(
            Variable(name, self.columns[name].labels if name == scores else labels) for name in names
        )
        self.actual, self.predicted, self.scores = (
            list(map(str, self.columns[actual].cells)),
            predicted,
            scores,
        )
        self.has_scores = scores is not None
        self.positive = None if positive is None else self.classes.value(positive)
        self.scaled = None if scores is None else rows.scaled(scores)
        self.threshold = None if threshold is None else (read_number(threshold), as_written(threshold))
        if self.threshold and len(labels) != 2:
            raise InputError(
                f"a threshold parts two classes, but {actual} has {listed(labels)}. Use predicted."
            )

    @cached_property
    def beside(self) -> Topic:
        columns = {name: column.cells for name, column in self.columns.items()}
        weights = {self.weight: self.weights} if self.weight else {}
        return topic_of(Table(data={**columns, **weights}, weight=self.weight))

    def statement(self) -> tuple[Block, ...]:
        weighted = [Note(say("naive_bayes.weights", column=self.weight), once=True)] if self.weight else []
        return (self.shown, *weighted, *self._rule())

    def _rule(self) -> list[Note]:
        if not self.threshold:
            return []
        words = say(
            "evaluation.rule", label=self.positive or "", score=self.scores or "", least=self.threshold[1]
        )
        return [Note(words, once=True)]

    def background(self) -> tuple[Block, ...]:
        return (*self.notes, *self._rule())

    @cached_property
    def confusion(self) -> Confusion:
        labels = self.classes.values or ()
        pairs: Pairs
        if self.predicted is not None:
            pairs = counted(
                zip(self.actual, map(str, self.columns[self.predicted].cells), strict=True), self.weights
            )
        elif self.threshold and self.scaled:
            scores, denominator = self.scaled
            least, by_truth = (
                self.threshold[0] * denominator,
                sorted(labels, key=lambda c: c == self.positive),
            )
            pairs = counted(
                zip(self.actual, (by_truth[score >= least] for score in scores), strict=True), self.weights
            )
        else:
            raise InputError(
                "scores alone give only auc, roc and baseline. Add threshold = 0.5, or name a column predicted."
            )
        return Confusion(labels, pairs)

    def baseline(self) -> Derivation:
        """From the actual classes alone, for rows that have no predictions."""
        pairs = counted(zip(self.actual, self.actual, strict=True), self.weights)
        chain = metrics.worked(Confusion(self.classes.values or (), pairs), Ask("baseline")).chain
        return Derivation(
            (*self.notes, replace(chain, start=Known(chain.start, evaluate(chain.last))).answer())
        )

    def ranking_background(self, positive: str) -> tuple[Block, ...]:
        return tuple(self.notes) if self.scaled else super().ranking_background(positive)

    def ranking(self, positive: str) -> Ranking:
        if self.scaled is None:
            return super().ranking(positive)
        if positive != self.positive:
            raise InputError(f"the scores speak for {self.positive}. Ask for that class, or change positive.")
        scores, denominator = self.scaled
        return ranked(
            scores, self.actual, positive, lambda score: decimal(Fraction(score, denominator)), self.weights
        )


def ranked(
    scores: Sequence[int],
    actual: Sequence[str],
    positive: str,
    shown: Callable[[int], Expr],
    weights: Sequence[Fraction] | None = None,
) -> Ranking:
    """`shown` is called only for a ranking that is short enough to print."""
    keys = zip(scores, (name == positive for name in actual), strict=True)
    counts: Mapping[tuple[int, bool], Fraction | int] = counted(keys, weights) if weights else Counter(keys)
    distinct = sorted(set(scores), reverse=True)
    is_short = len(distinct) <= ROWS_SHOWN
    return [
        (shown(s) if is_short else "", counts.get((s, True), 0), counts.get((s, False), 0)) for s in distinct
    ]
