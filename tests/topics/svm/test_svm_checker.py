"""The second route: it rejects false certificates, confirms predictions, and says what it leaves out."""

from fractions import Fraction
from types import SimpleNamespace

import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

import exactprob as ep
from exactprob.core.errors import NotChecked
from exactprob.core.verification.verify import verify
from exactprob.files.tables.reading import read_data
from exactprob.topics.shared.model import topic_of
from exactprob.topics.svm.certificates import Optimum, Overlap
from exactprob.topics.svm.checking.training_rows import TrainingRows
from exactprob.topics.svm.kernels import Kernel
from exactprob.topics.svm.solving import training

THREE_POINTS = "x1 x2 y\n3 3 1\n4 3 1\n1 1 -1"  # Li Hang, example 7.1: α₁ = α₃ = 1/4 and b = −2
IRIS = load_iris()
POINTS, CLASSES = IRIS.data[50::3], IRIS.target_names[IRIS.target[50::3]]
FOLDS = [range(start, len(POINTS), 3) for start in range(3)]


def optimum(alphas, bias):
    bias = Fraction(bias)
    return Optimum({row: Fraction(alpha) for row, alpha in alphas.items()}, bias, (bias, bias))


def checked(certificate, C=None):
    prover = SimpleNamespace(certificate=lambda left_out: certificate)
    return TrainingRows(read_data(THREE_POINTS), "y", "1", Kernel(), C, prover).optimum


def unchecked(solution):
    return verify(solution._worked.query, solution._worked.derivation)


def iris(**keys):
    columns = {name: list(POINTS[:, k]) for k, name in enumerate("abcd")}
    return ep.SVM(data={**columns, "y": list(CLASSES)}, target="y", positive="virginica", C=1, **keys)


def test_the_textbook_certificate_gives_the_textbook_weights():
    assert checked(optimum({0: "1/4", 2: "1/4"}, -2)).weights == (Fraction(1, 2), Fraction(1, 2))


@pytest.mark.parametrize(
    ("certificate", "C", "complaint"),
    [
        (optimum({0: "1/4", 2: "1/2"}, -2), None, "balance"),
        (optimum({0: "3/2", 1: -1, 2: "1/2"}, -2), None, "bounds"),
        (optimum({0: "1/4", 2: "1/4"}, -2), Fraction(1, 5), "bounds"),
        (optimum({1: "2/13", 2: "2/13"}, "-23/13"), None, "no b meets"),
        (optimum({0: "1/4", 2: "1/4"}, -1), None, "middle"),
        (Overlap({0: Fraction(1), 2: Fraction(1)}), None, "differ"),
        (Overlap({0: Fraction(1), 2: Fraction(3)}), None, "no means"),
        (Overlap({0: Fraction(1), 2: Fraction(1)}), Fraction(1), "soft margin"),
    ],
)
def test_a_false_certificate_is_rejected(certificate, C, complaint):
    with pytest.raises(ep.VerificationError, match=complaint):
        checked(certificate, C)


@pytest.mark.parametrize(
    ("keys", "peer"),
    [
        ({}, SVC(kernel="linear", tol=1e-8)),
        ({"kernel": "polynomial", "gamma": 0.1}, SVC(kernel="poly", degree=2, coef0=1, gamma=0.1, tol=1e-8)),
        ({"kernel": "rbf"}, SVC(gamma=1, tol=1e-8)),
    ],
)
def test_held_out_predictions_and_scores_agree_with_svc(keys, peer):
    topic, split = topic_of(iris(**keys)), PredefinedSplit([row % 3 for row in range(len(POINTS))])
    predicted = cross_val_predict(peer, POINTS, CLASSES, cv=split)
    scores = cross_val_predict(peer, POINTS, CLASSES, cv=split, method="decision_function")
    assert topic.checker.winners(topic.rows, FOLDS) == [(name,) for name in predicted]
    own = topic.checker.confidence("versicolor", topic.rows, FOLDS)
    assert list(map(float, own)) == pytest.approx(-scores, abs=1e-3)
    assert topic.checker.winners(topic.rows, None) == [
        (name,) for name in peer.fit(POINTS, CLASSES).predict(POINTS)
    ]


def test_a_fold_that_is_not_left_out_is_caught(monkeypatch):
    topic = topic_of(iris())
    whole = training.Training(topic.task).certificate(frozenset())
    monkeypatch.setattr(training.Training, "certificate", lambda self, left_out: whole)
    with pytest.raises(ep.VerificationError, match="wrong rows"):
        topic.checker.winners(topic.rows, FOLDS)


def test_an_authors_symbol_is_not_taken_for_the_bias():
    solution = ep.SVM(data=THREE_POINTS, target="y", C=1, symbols=["b", "C"]).solve("b * bias + C")
    assert unchecked(solution) == ()
    assert solution.value.subs({"b": 5, "C": 3}) == -7


def test_a_long_sum_over_pairs_is_reported_as_unchecked():
    rows = [{"x": x / 2, "y": (-1) ** x} for x in range(22)]
    (reason,) = unchecked(ep.SVM(data=rows, target="y", kernel="polynomial", C=1).solve("objective"))
    assert "body of a sum" in reason


def test_intervals_do_not_confirm_a_tie_among_predictions():
    topic = topic_of(ep.SVM(data="x y\n0 -1\n2 1", target="y", kernel="rbf"))
    with pytest.raises(NotChecked, match="very near"):
        topic.checker.winners(read_data("x\n1"), None)


@pytest.mark.parametrize("x", [1, 900])
def test_a_division_by_zero_or_by_almost_zero_is_not_rejected(x):
    solution = ep.SVM(data="x y\n0 -1\n2 1", target="y", kernel="rbf").solve(f"1 / decision(x = {x})")
    (reason,) = unchecked(solution)
    assert "0 or very near" in reason
