"""The second route for [evaluation]: classifies the rows again, and takes each metric as a probability."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, partial

from exactprob.core.derivation.answers import Answer, Items, Labels, Matrix
from exactprob.core.errors import NotChecked, NoValue
from exactprob.core.exact.numbers import Value, Values, exact_sum, read_number
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Expr, Label, Sym
from exactprob.core.expr.walking import walk
from exactprob.core.verification.checker import Checker
from exactprob.topics.evaluation.arguments import normalised, text_of
from exactprob.topics.evaluation.checking.outcomes import Outcomes
from exactprob.topics.evaluation.checking.tested_rows import TestedRows
from exactprob.topics.evaluation.names import NAMES, PER_CLASS, RANKING, named, names_in
from exactprob.topics.evaluation.terms import CHANCE_AGREEMENT, OBSERVED_AGREEMENT, Term

_OF_ACTUAL_CLASSES = ("all_rows", "actually", "baseline")  # what needs no predictions


class MetricChecker(Checker):
    """Whatever is no metric or count goes to the checker of the model beside, for the query in `focus`."""

    def __init__(self, rows: TestedRows, positive: str | None, focus: Expr | None) -> None:
        self._rows, self._classes, self._positive, self._focus = rows, rows.trial.classes, positive, focus
        # A problem's own symbol may have one of these names.
        self._agreements = {OBSERVED_AGREEMENT, CHANCE_AGREEMENT}.difference(walk(focus) if focus else ())

    @cached_property
    def _beside(self) -> Checker:
        topic = self._rows.trial.beside
        return (topic if self._focus is None else topic.focused(self._focus)).checker or Checker()

    def _is_ours(self, node: Expr) -> bool:
        return (
            isinstance(node, Term)
            or (isinstance(node, Ask) and node.name in NAMES)
            or node in self._agreements
        )

    def probability(self, event: Expr) -> Value:
        return self._beside.probability(event)

    def is_density(self, term: Prob) -> bool:
        return self._beside.is_density(term)

    def symbol_values(self) -> Mapping[str, Fraction]:
        return self._beside.symbol_values()

    def defines(self, name: Expr) -> bool:
        if isinstance(name, Ask) and name.name in PER_CLASS and not name.args:
            return False  # inside a formula, it stands for whichever class is being worked out
        if isinstance(name, Sym) and self._rows.trial.variables:
            return self._is_ours(name)  # stated rows have no symbols, and need not be made a table to ask
        return self._is_ours(name) or self._beside.defines(name)

    def leaf(self, node: Expr) -> Value | Values:
        if not self._is_ours(node):
            return self._beside.leaf(node)
        rows = self._rows
        match node := self._normalised(node):
            case Term("tied_rows"):
                return Fraction(sum(len(winners) > 1 for winners in rows.winners))
            case Term("rows_without_winner"):
                return Fraction(rows.winners.count(()))
            case Term("class_of_row" | "sole_winner", (row,)):  # a class that is a number
                if (name := self._class_in_row(node.name, _whole(row))) is None:
                    raise NoValue(node)
                return read_number(name)
            case Term("row_score", (row, Label(name), _)):
                return rows.scores[_whole(row)].get(name, Fraction(0))
            case Term("in_fold", (fold, term)):
                outcomes = rows.in_fold(_whole(fold), _needs_predictions(term))
                return evaluate(term, partial(_among, outcomes))
            case Term("on_curve", (Label(what), Label(positive), step)):
                return rows.ranks(positive).number(what, _whole(step))
            case Ask("auc", (positive,)):
                return rows.ranks(text_of(positive)).area()
            case Ask("fold_mean", (Ask() as metric,)):
                folds = rows.different_folds()
                return exact_sum(times * fold.value(metric) for fold, times in folds) / len(rows.folds or ())
            case Ask("confusion" | "fold" | "roc"):
                raise NoValue(node)
        return _among(rows.outcomes if _needs_predictions(node) else rows.without_predictions, node)

    def answer(self, query: Expr) -> Answer:
        match self._normalised(query):
            case Ask("confusion"):
                return self._confusion()
            case Ask("roc", (positive,)):
                return Matrix((("FPR", "TPR"), *self._rows.ranks(text_of(positive)).points()))
            case Ask("fold", (fold,)):
                rows = self._rows.rows_of(int(read_number(text_of(fold))))
                return Items(tuple(str(row + 1) for row in rows))
            case Term("class_of_row" | "sole_winner" | "tie_winner" as what, (row,)):
                name = self._class_in_row(what, _whole(row))
                return Labels(() if name is None else (name,), ())
            case Term("why_no_value", (metric,)):
                return Labels(("0/0",) if self._lacks_value(metric) else (), ())
        return super().answer(query)

    def confirms(self, query: Expr, answer: Answer) -> bool:
        match query, answer:
            case Term("largest_class"), Labels((name,)):
                shares = self._rows.without_predictions.actual
                return shares.get(name) == max(shares.values())
            case Term("some_rows_of", (fold,)), Labels((text,)):
                return _are_among(text, self._rows.rows_of(_whole(fold)))
        if not any(map(self._is_ours, walk(query))):
            return self._beside.confirms(query, answer)
        if not super().confirms(query, answer):
            return False
        self._report_what_was_taken_on_trust(query)
        return True

    def _report_what_was_taken_on_trust(self, query: Expr) -> None:
        """Past a classifier's limit, an answer is checked only from its predictions or scores onwards."""
        for name in sorted(names_in(query) - {"fold"}):
            if reason := self._rows.unchecked.get("scores" if name in RANKING else "predictions"):
                raise NotChecked(reason)

    def _normalised(self, node: Expr) -> Expr:
        if isinstance(node, Ask) and node.name in NAMES:
            return normalised(node, self._classes, self._positive)
        return node

    def _class_in_row(self, what: str, row: int) -> str | None:
        """The row's actual class, or its prediction if that came about in the way that `what` says."""
        if what == "class_of_row":
            return self._rows.actual[row]
        is_tied = len(self._rows.winners[row]) != 1
        return self._rows.predicted[row] if is_tied == (what == "tie_winner") else None

    def _lacks_value(self, metric: Expr) -> bool:
        try:
            self.leaf(metric)
        except ZeroDivisionError:
            return True
        return False

    def _confusion(self) -> Matrix:
        classes, weights = self._classes.values or (), self._rows.outcomes.weights
        corner = "actual/predicted"
        if self._rows.predicted_down:
            corner, weights = "predicted/actual", {(other, one): n for (one, other), n in weights.items()}
        rows: list[tuple[str | Fraction, ...]] = [(corner, *classes)]
        for row in classes:
            rows.append((row, *(weights.get((row, column), Fraction(0)) for column in classes)))
        return Matrix(tuple(rows))


def _among(outcomes: Outcomes, node: Expr) -> Fraction:
    """The value of a count or a metric among these rows."""
    match node:
        case Term("all_rows"):
            return outcomes.whole
        case Term("cell", (Label(actual), Label(predicted))):
            return outcomes.weights.get((actual, predicted), Fraction(0))
        case Term("actually", (Label(name),)):
            return outcomes.whole * outcomes.actual.get(name, 0)
        case Term("predicted_as", (Label(name),)):
            return outcomes.whole * outcomes.predicted.get(name, 0)
        case Term("against_rest", (Label(count), Label(name))):
            return outcomes.whole * outcomes.chance_of(count, name)
        case Ask(name) if name in NAMES:
            return outcomes.value(node)
    if node == OBSERVED_AGREEMENT:
        return outcomes.value(named("accuracy"))
    if node == CHANCE_AGREEMENT:
        return outcomes.chance_agreement()
    raise NoValue(node)


def _needs_predictions(term: Expr) -> bool:
    return not (isinstance(term, Ask) and term.name in _OF_ACTUAL_CLASSES)


def _whole(number: Expr) -> int:
    return int(as_fraction(number))


def _are_among(text: str, rows: list[int]) -> bool:
    """Whether each row of a list such as "2, 4–9", which counts from 1, is one of these."""
    members = set(rows)
    for run in text.split(", "):
        first, _, last = run.partition("–")
        if not first.isdigit() or not members.issuperset(range(int(first) - 1, int(last or first))):
            return False
    return True
