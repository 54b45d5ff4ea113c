"""Names for what tables and sentences print, so that the verifier can ask the checker for each."""

from __future__ import annotations

from exactprob.core.expr.nodes import Ask, Expr, Label, Sym, number


class Term(Ask):
    """A name that no user can type, and that the model beside the evaluation does not know."""


ALL_ROWS = Term("all_rows")
LARGEST_CLASS = Term("largest_class")
TIED_ROWS = Term("tied_rows")
ROWS_WITHOUT_WINNER = Term("rows_without_winner")
OBSERVED_AGREEMENT, CHANCE_AGREEMENT = Sym("p_o"), Sym("p_e")


def cell(actual: str, predicted: str) -> Term:
    return Term("cell", (Label(actual), Label(predicted)))


def actually(name: str) -> Term:
    """How many rows have this class."""
    return Term("actually", (Label(name),))


def predicted_as(name: str) -> Term:
    return Term("predicted_as", (Label(name),))


def against_rest(count: str, name: str) -> Term:
    """TP, FP, FN or TN, with this class as the positive one."""
    return Term("against_rest", (Label(count), Label(name)))


def why_no_value(metric: Ask) -> Term:
    """The text "0/0", if that is what the metric comes to."""
    return Term("why_no_value", (metric,))


def class_of_row(row: int) -> Term:
    """Rows are counted from 0, among those that are tested."""
    return Term("class_of_row", (number(row),))


def prediction(row: int, by_tie_rule: bool) -> Term:
    return Term("tie_winner" if by_tie_rule else "sole_winner", (number(row),))


def row_score(row: int, name: str, heading: Expr) -> Term:
    """The row's score for a class, by the model that is tested on it. It prints as the `heading`."""
    return Term("row_score", (number(row), Label(name), heading))


def in_fold(fold: int, term: Expr) -> Term:
    """The value of a count or a metric among the rows of one fold. Folds are counted from 1."""
    return Term("in_fold", (number(fold), term))


def some_rows_of(fold: int) -> Term:
    """Any row numbers that lie in the fold, written like "2, 4–9"."""
    return Term("some_rows_of", (number(fold),))


def on_curve(what: str, positive: str, step: int = 0) -> Term:
    """A number of the ROC curve for this class.

    At a `step`, which is 1 for the highest score: "threshold", "FPR" or "TPR".
    Of the whole curve: "points", "pairs_in_order" or "pairs_tied".
    """
    return Term("on_curve", (Label(what), Label(positive), number(step)))
