"""What the checker catches beyond the contract, and what it says when it gives way."""

from dataclasses import replace
from fractions import Fraction

import pytest
from support import lines

import exactprob as ep
from exactprob.core.verification.verify import verify
from exactprob.topics.evaluation.trials.confusion import Confusion
from exactprob.topics.naive_bayes import checker
from exactprob.topics.naive_bayes.topic import NaiveBayesTopic

ROWS = "x y\nu P\nu Q\nv Q\nv P\nu P\nv Q"


def unchecked(solution):
    return verify(solution._worked.query, solution._worked.derivation)


def in_folds(**keys):
    return ep.Evaluation(classifier=ep.NaiveBayes(data=ROWS, target="y", **keys), folds=3)


@pytest.mark.parametrize("name", ["predict", "predict_held_out"])
def test_a_wrong_prediction_is_caught_where_no_table_lists_it(name, monkeypatch, tmp_path):
    rows = "x,y\n" + "u,P\nv,Q\n" * 20
    (tmp_path / "test.csv").write_text(rows)
    keys = {"test": tmp_path / "test.csv"} if name == "predict" else {"folds": 2}
    predict = getattr(NaiveBayesTopic, name)
    monkeypatch.setattr(NaiveBayesTopic, name, lambda *arguments: [("Q",), *predict(*arguments)[1:]])
    solution = ep.Evaluation(classifier=ep.NaiveBayes(data=rows, target="y"), **keys).solve("accuracy")
    assert solution.value == Fraction(39, 40)
    with pytest.raises(ep.VerificationError):
        solution.verify()


def test_a_matrix_with_two_cells_exchanged_is_caught():
    worked = ep.Evaluation(confusion="actual/predicted a b\na 8 2\nb 4 36").solve("accuracy")._worked
    grid, *rest = worked.derivation.blocks
    first, second = map(list, grid.rows)
    misses, false_alarms = first[2], second[1]
    first[2], second[1] = replace(misses, shown=false_alarms.shown), replace(false_alarms, shown=misses.shown)
    rows = (tuple(first), tuple(second))
    with pytest.raises(ep.VerificationError, match="block 1"):
        verify(worked.query, replace(worked.derivation, blocks=(replace(grid, rows=rows), *rest)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("accuracy", ("the classifier's predictions",)),
        ("1 - auc(P)", ("the classifier's scores",)),
        ("fold(1)", ()),
    ],
)
def test_past_its_limit_the_checker_says_what_it_took_on_trust(query, expected, monkeypatch):
    assert unchecked(in_folds().solve(query)) == ()
    monkeypatch.setattr(checker, "MOST_SCORED", 1)
    assert unchecked(in_folds().solve(query)) == expected


def test_past_that_limit_the_metrics_are_still_checked(monkeypatch):
    monkeypatch.setattr(checker, "MOST_SCORED", 1)
    count = Confusion.count
    monkeypatch.setattr(Confusion, "count", lambda *arguments: count(*arguments) + 1)
    with pytest.raises(ep.VerificationError):
        in_folds().solve("accuracy").verify()


def test_a_tie_goes_where_the_solution_says_although_the_classes_are_declared_in_another_order():
    solution = in_folds(values={"y": ["Q", "P"]}).solve("confusion")
    assert "A tie goes to the first class in the order P, Q." in " ".join(lines(solution))
    # Rows 5 and 6, a P and a Q, are the ties. Of the others, one of each class is predicted as P.
    assert solution.value[1:] == (("P", 2, 1), ("Q", 2, 1))
    assert solution.verify()


def test_a_symbol_may_be_named_like_an_agreement():
    model = ep.Evaluation(confusion="actual/predicted a b\na 8 2\nb 4 36", symbols=["p_e"])
    assert model.solve("p_e * kappa").verify()


def test_an_inner_metric_keeps_its_symbol():
    latex = (
        ep.Evaluation(confusion="actual/predicted a b\na 8 2\nb 4 36").solve("1 - macro(fbeta(2))").latex()
    )
    assert "fbeta" not in latex
    assert r"\text{macro F" in latex
