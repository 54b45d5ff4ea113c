"""Rows with counts give what the written-out rows give, and rows with gaps are left out."""

from fractions import Fraction

import pytest
from sklearn import metrics

import exactprob as ep

COUNTED = {"x": list("aabbc"), "c": list("pqpqq"), "n": [4, 1, 2, 3, 2]}
WRITTEN_OUT = {
    name: [cell for cell, n in zip(COUNTED[name], COUNTED["n"], strict=True) for _ in range(n)]
    for name in "xc"
}


@pytest.mark.parametrize("folds", [3, "leave-one-out"])
@pytest.mark.parametrize("query", ["accuracy", "auc(p)"])
def test_folds_part_the_copies_of_counted_rows(folds, query):
    counted = ep.NaiveBayes(data=COUNTED, target="c", weight="n", smoothing=1)
    plain = ep.NaiveBayes(data=WRITTEN_OUT, target="c", smoothing=1)
    solution = ep.Evaluation(classifier=counted, folds=folds).solve(query)
    assert solution.value == ep.Evaluation(classifier=plain, folds=folds).solve(query).value
    assert "written out as often as n says" in str(solution)


def test_a_test_file_has_counts_too(tmp_path):
    (tmp_path / "t.csv").write_text("x,c,n\na,p,3\nc,p,1\n")
    model = ep.NaiveBayes(data=COUNTED, target="c", weight="n")
    assert ep.Evaluation(classifier=model, test=tmp_path / "t.csv").solve("accuracy").value == Fraction(3, 4)


def test_half_a_row_cannot_be_held_out():
    model = ep.NaiveBayes(data={**COUNTED, "n": [1, 1, 1, 1, 0.5]}, target="c", weight="n")
    with pytest.raises(ep.InputError, match="whole numbers"):
        ep.Evaluation(classifier=model, folds=2)


def test_stated_rows_with_weights_agree_with_scikit_learn():
    actual, scores, weights = [1, 1, 0, 0, 1], [0.9, 0.4, 0.4, 0.7, 0.2], [3, 0.5, 2, 1, 4]
    model = ep.Evaluation(
        data={"actual": actual, "s": scores, "n": weights}, scores="s", weight="n", positive=1, threshold=0.5
    )
    expected = {
        "auc": metrics.roc_auc_score(actual, scores, sample_weight=weights),
        "f1": metrics.f1_score(actual, [s >= 0.5 for s in scores], sample_weight=weights),
        "P(actual = 1)": 7.5 / 10.5,
    }
    for query, value in expected.items():
        solution = model.solve(query)
        solution.verify()
        assert float(solution.value) == pytest.approx(value)


def test_the_baseline_needs_no_predictions():
    solution = ep.Evaluation(data="actual s\np 0.9\nn 0.8\nn 0.1", scores="s", positive="p").solve("baseline")
    solution.verify()
    assert solution.value == Fraction(2, 3)
    assert solution.check("2/3").verdict == "correct"


def test_an_svm_leaves_out_rows_with_a_gap(tmp_path):
    machine = ep.SVM(data="x y\n0 -1\n? -1\n2 1\n1 ?", target="y")
    assert machine.solve("bias").value == -1
    assert "2 rows lack a value for x or y" in str(machine.solve("bias"))
    (tmp_path / "t.csv").write_text("x,y\n3,1\n?,1\n0,1\n")
    tested = ep.Evaluation(classifier=machine, test=tmp_path / "t.csv").solve("accuracy")
    assert tested.value == Fraction(1, 2)
    assert "1 row lacks a value for x" in " ".join(str(tested).split())


def test_weights_below_one_need_not_add_up_to_one():
    rows = {"actual": list("aab"), "predicted": list("aba"), "n": [1, 0.5, 0.5]}
    solution = ep.Evaluation(data=rows, weight="n").solve("recall(a)")
    assert solution.verify() and solution.value == Fraction(2, 3)
