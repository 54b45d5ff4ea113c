"""Data frames, arrays and lists, wherever a person would try them."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import exactprob as ep

FRAME = pd.DataFrame({"Sky": ["sun", "sun", "rain", "rain", "sun"], "Walk": ["y", "y", "n", "y", "n"]})
ROWS = FRAME.to_numpy().tolist()


@pytest.mark.parametrize(
    "keys",
    [
        {"data": FRAME.to_dict()},
        {"data": [["Sky", "Walk"], *ROWS]},
        {"data": FRAME.to_records(index=False)},
        {"crosstab": pd.crosstab(FRAME.Sky, FRAME.Walk)},
        {"crosstab": pd.crosstab(FRAME.Sky, FRAME.Walk, margins=True)},
        {"crosstab": pd.crosstab(FRAME.Sky, FRAME.Walk, normalize=True)},
    ],
)
def test_a_table_in_any_shape(keys):
    assert ep.Table(**keys).solve("P(Walk = y | Sky = sun)").value == F(2, 3)


def test_arrays_and_single_precision():
    assert ep.Table(data=np.array([[1, 2], [3, 4]])).solve("expectation(x1 * x2)").value == 7
    narrow = pd.DataFrame({"x": np.array([0.1, 0.2], dtype="float32")})
    assert ep.Table(data=narrow).solve("expectation(x)").value == F(3, 20)


def test_what_is_drawn_may_be_counts_or_a_list():
    assert ep.Draw(items={"Sky": FRAME.Sky.value_counts()}).solve("P(sun)").value == F(3, 5)
    assert ep.Draw(items={"Sky": FRAME.Sky}).solve("P(sun)").value == F(3, 5)
    assert ep.Draw(items=range(1, 11), times=2, replace=np.False_).solve("P(max(item) = 2)").value == F(1, 45)


def test_a_classifier_takes_features_and_classes_apart():
    points, classes = np.array([[0, 0], [2, 2], [3, 3]]), [-1, 1, 1]
    assert ep.SVM(data=points, target=classes).predict(np.array([[0, 1], [5, 0]])) == ["-1", "1"]
    for keys in (
        {"data": [row[:1] for row in ROWS], "target": FRAME.Walk},
        {"counts": [pd.crosstab(FRAME.Sky, FRAME.Walk)], "target": "Walk"},
    ):
        assert ep.NaiveBayes(**keys).predict_proba([["sun"]])[0]["y"] == F(2, 3)


def test_predictions_as_lists_or_as_a_matrix():
    actual, predicted = [1, 1, 1, 0, 0], np.array([1, 0, 0, 0, 1])
    matrix = confusion_matrix(actual, predicted)
    for keys in (
        {"actual": actual, "predicted": predicted},
        {"confusion": matrix},
        {"confusion": matrix.tolist()},
        {"confusion": pd.crosstab(actual, predicted)},
    ):
        assert ep.Evaluation(**keys, positive=1).solve("recall").value == F(1, 3)


def test_ragged_rows_are_refused():
    with pytest.raises(ep.InputError, match="a row has 1 values"):
        ep.Table(data=[["a", "b"], [1]])
