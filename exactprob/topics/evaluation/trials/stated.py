"""Predictions that a problem states itself: as a confusion matrix, or as columns."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial

from exactprob.core.derivation.blocks import Block, Note
from exactprob.core.errors import InputError, listed, quoted
from exactprob.core.exact.numbers import read_number
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.nodes import Expr, as_written, decimal
from exactprob.core.phrase import say
from exactprob.files.tables.crosstab import CrossTable, read_crosstab
from exactprob.files.tables.data import Column, Data
from exactprob.files.tables.spelling import spelled_like
from exactprob.topics import SECTIONS, loaded
from exactprob.topics.evaluation.trials.confusion import Confusion, Pairs, counted
from exactprob.topics.evaluation.trials.trial import Ranking, Trial, class_variable, ranked
from exactprob.topics.shared.model import topic_of
from exactprob.topics.shared.topic import Topic, rows_block

_ACTUAL = ("actual", "true", "truth", "gold", "reference", "observed", "tatsächlich", "wahr")
_PREDICTED = ("predicted", "prediction", "system", "vorhergesagt", "vorhersage")


class StatedMatrix(Trial):
    """A pasted confusion matrix, either way round."""

    def __init__(self, pasted: str) -> None:
        table = read_crosstab(pasted, "confusion")
        self.predicted_down = _has_predicted_down(table)
        columns = _columns_spelled_like_rows(table)
        self.pairs: Pairs = {
            (columns[column], row) if self.predicted_down else (row, columns[column]): count
            for (row, column), count in table.counts.items()
        }
        if not any(self.pairs.values()):
            raise InputError("all counts are 0. Give at least one cell a count.", "confusion")
        self.names = (table.row_name, table.column_name)[:: -1 if self.predicted_down else 1]
        labels = table.rows if len(table.rows) >= len(columns) else tuple(columns.values())
        self.variables = tuple(class_variable(name, labels) for name in self.names)
        self.classes = self.variables[0]

    @cached_property
    def confusion(self) -> Confusion:
        return Confusion(self.classes.values or (), self.pairs, self.predicted_down)

    @cached_property
    def beside(self) -> Topic:
        labels = self.classes.values or ()
        rows = [(one, other, self.pairs.get((one, other), 0)) for one in labels for other in labels]
        return _table([dict(zip((*self.names, "count"), row, strict=True)) for row in rows], weight="count")

    def statement(self) -> tuple[Block, ...]:
        return (self.confusion.block(),)


def _has_predicted_down(table: CrossTable) -> bool:
    down, across = (name.casefold().split()[0] for name in (table.row_name, table.column_name))
    if down in _PREDICTED and across in _ACTUAL:
        return True
    if down in _ACTUAL and across in _PREDICTED:
        return False
    raise InputError(
        f"the corner is {quoted(f'{table.row_name}/{table.column_name}')}. Write actual/predicted "
        "if each row is an actual class, or predicted/actual if each column is.",
        "confusion",
    )


def _columns_spelled_like_rows(table: CrossTable) -> dict[str, str]:
    """The class of each column. One side may lack some classes of the other."""
    spelled = spelled_like(Column.of("", table.columns), Column.of("", table.rows))
    rows, columns = set(table.rows), set(spelled.labels)
    if len(columns) < len(table.columns) or not (rows <= columns or columns <= rows):
        raise InputError(
            f"the rows are {listed(table.rows)}, but the columns are {listed(table.columns)}. "
            "Name the classes alike on both sides.",
            "confusion",
        )
    return dict(zip(table.columns, map(str, spelled.cells), strict=True))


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
        self.shown, size = rows_block(rows), len(rows)
        rows, _, lacking = rows.complete(names)
        left_out = say("common.rows_left_out", count=size - len(rows), variables=lacking)
        self.notes = (Note(left_out, once=True),) if lacking else ()

        self.weight, self.weights = weight, None if weight is None else rows.weights(weight)
        if self.weights and not any(self.weights):
            raise InputError("all weights are 0. Give some row a weight.", rows.source)

        self.columns = {name: rows.column(name) for name in names}
        labels = self.columns[actual].labels
        if predicted is not None:
            self.columns[predicted] = _predictions(rows.column(predicted), rows.column(actual))
            labels = tuple(dict.fromkeys((*labels, *self.columns[predicted].labels)))
        self.classes = class_variable(actual, labels)
        self.variables = tuple(
            Variable(name, self.columns[name].labels if name == scores else labels) for name in names
        )
        self.actual = list(map(str, self.columns[actual].cells))
        self.predicted = None if predicted is None else list(map(str, self.columns[predicted].cells))

        self.positive = None if positive is None else self.classes.value(positive)
        self.score_name, self.scaled = scores, None if scores is None else rows.scaled(scores)
        self.threshold = None if threshold is None else read_number(threshold)
        self._written_threshold = None if threshold is None else as_written(threshold)
        if threshold is not None and len(labels) != 2:
            raise InputError(
                f"a threshold parts two classes, but {actual} has {listed(labels)}. Use predicted."
            )
        self.has_scores = scores is not None
        self.has_predictions = predicted is not None or threshold is not None

    @cached_property
    def beside(self) -> Topic:
        columns = {name: column.cells for name, column in self.columns.items()}
        weights = {self.weight: self.weights} if self.weight else {}
        return _table({**columns, **weights}, self.weight)

    def statement(self) -> tuple[Block, ...]:
        weighted = [Note(say("shared.weighted_rows", column=self.weight), once=True)] if self.weight else []
        return (self.shown, *weighted, *self._rule())

    def _rule(self) -> list[Note]:
        if (least := self._written_threshold) is None:
            return []
        words = say("evaluation.rule", label=self.positive or "", score=self.score_name or "", least=least)
        return [Note(words, once=True)]

    def background(self) -> tuple[Block, ...]:
        return (*self.notes, *self._rule())

    @cached_property
    def confusion(self) -> Confusion:
        return self._counted(self.predicted or self._by_threshold())

    @cached_property
    def class_sizes(self) -> Confusion:
        return self.confusion if self.has_predictions else self._counted(self.actual)

    def _counted(self, predicted: Sequence[str]) -> Confusion:
        pairs = counted(zip(self.actual, predicted, strict=True), self.weights)
        return Confusion(self.classes.values or (), pairs)

    def _by_threshold(self) -> list[str]:
        if self.threshold is None or self.scaled is None:
            raise InputError(
                "scores alone give only auc, roc and baseline. Add threshold = 0.5, or name a column predicted."
            )
        scores, denominator = self.scaled
        least = self.threshold * denominator
        negative, positive = sorted(self.classes.values or (), key=lambda name: name == self.positive)
        return [positive if score >= least else negative for score in scores]

    def ranking_background(self, positive: str) -> tuple[Block, ...]:
        return self.notes if self.scaled else super().ranking_background(positive)

    def ranking(self, positive: str) -> Ranking:
        if self.scaled is None:
            return super().ranking(positive)
        if positive != self.positive:
            raise InputError(f"the scores speak for {self.positive}. Ask for that class, or change positive.")
        scores, denominator = self.scaled
        return ranked(scores, self.actual, positive, partial(_unscaled, denominator), self.weights)


def _predictions(predicted: Column, actual: Column) -> Column:
    """The column of predictions, with its classes spelled like the actual ones."""
    spelled = spelled_like(predicted, actual)
    if len(actual.labels) > 1 and set(actual.labels).isdisjoint(spelled.labels):
        raise InputError(
            f"{actual.name} has {listed(actual.labels)}, but {predicted.name} has {listed(spelled.labels)}. "
            "Name the classes alike in both, or use scores = for a column of scores."
        )
    return spelled


def _unscaled(denominator: int, score: int) -> Expr:
    return decimal(Fraction(score, denominator))


def _table(data: object, weight: str | None) -> Topic:
    """The rows as a [table] section, which answers P(…) about them."""
    return topic_of(loaded(SECTIONS["table"])(data=data, weight=weight))
