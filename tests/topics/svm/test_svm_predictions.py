"""Predictions and [evaluation], against scikit-learn."""

from fractions import Fraction

import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold, cross_val_predict
from sklearn.svm import SVC

import exactprob as ep

IRIS = load_iris()
POINTS, CLASSES = IRIS.data[50:], IRIS.target_names[IRIS.target[50:]]
COLUMNS = {name: list(POINTS[:, k]) for k, name in enumerate("abcd")}


def iris(**keys):
    return ep.SVM(data={**COLUMNS, "y": list(CLASSES)}, target="y", positive="virginica", C=1, **keys)


@pytest.mark.parametrize(
    ("keys", "peer"),
    [
        ({}, SVC(kernel="linear", tol=1e-8)),
        ({"kernel": "polynomial", "gamma": 0.1}, SVC(kernel="poly", degree=2, coef0=1, gamma=0.1, tol=1e-8)),
        ({"kernel": "rbf"}, SVC(gamma=1, tol=1e-8)),
    ],
)
def test_iris_agrees_with_svc(keys, peer):
    model, peer = iris(**keys), peer.fit(POINTS, CLASSES)
    assert model.predict(COLUMNS) == list(peer.predict(POINTS))
    assert set(model.solve("support_vectors").value) == {str(row + 1) for row in peer.support_}
    decision = model.solve("decision(a = 6, b = 3, c = 5, d = 1.65)")
    assert decision.verify()
    assert float(decision.value) == pytest.approx(peer.decision_function([[6, 3, 5, 1.65]])[0], abs=1e-4)


def test_predict_gives_both_classes_on_the_boundary():
    model = ep.SVM(data="x y\n0 no\n2 yes", target="y")
    assert model.predict([{"x": 0.5}, {"x": 1}, {"x": 3}]) == ["no", ("no", "yes"), "yes"]
    assert model.predict([]) == []


@pytest.mark.parametrize(
    ("keys", "splitter"),
    [
        ({"folds": 2}, KFold(2)),
        ({"folds": 5, "stratified": True}, StratifiedKFold(5)),
        ({"folds": "leave-one-out"}, LeaveOneOut()),
    ],
)
def test_cross_validation(keys, splitter):
    accuracy = ep.Evaluation(classifier=iris(), **keys).solve("accuracy").value
    if keys["folds"] == 2:
        assert accuracy == 0  # each fold trains on the other class alone
    else:
        predicted = cross_val_predict(SVC(kernel="linear", tol=1e-8), POINTS, CLASSES, cv=splitter)
        assert accuracy == Fraction(int((predicted == CLASSES).sum()), 100)


def test_auc_ranks_by_the_decision_value():
    peer = SVC(kernel="linear", tol=1e-8)
    scores = cross_val_predict(peer, POINTS, CLASSES, cv=StratifiedKFold(5), method="decision_function")
    auc = ep.Evaluation(classifier=iris(), folds=5, stratified=True, positive="virginica").solve("auc")
    assert float(auc.value) == pytest.approx(roc_auc_score(CLASSES == "virginica", scores))


def test_a_hard_margin_without_a_solution_predicts_nothing():
    with pytest.raises(ep.InputError, match="Set C"):
        ep.SVM(data="x y\n0 1\n1 -1\n2 1", target="y").predict([{"x": 0}])
