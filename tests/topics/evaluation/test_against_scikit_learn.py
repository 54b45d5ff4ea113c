import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn import metrics, model_selection
from sklearn.datasets import load_iris
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from support import ROOT, quick

import exactprob as ep
from exactprob.files.tables.reading import read_data
from exactprob.topics.evaluation.trials.folds import assigned

pytestmark = pytest.mark.filterwarnings("ignore")
few = settings(quick, max_examples=15)
classes = st.sampled_from("abc")


def value(model, query):
    solution = model.solve(query)
    assert solution.verify()
    return solution.value


def agrees(ours, theirs):
    return math.isnan(theirs) if ours is None else float(ours) == pytest.approx(theirs, abs=1e-12)


@few
@given(st.lists(st.tuples(classes, classes), min_size=1, max_size=12))
def test_metrics(pairs):
    actual, predicted = map(list, zip(*pairs, strict=True))
    assume(set(actual) & set(predicted))
    model, labels = (
        ep.Evaluation(data={"actual": actual, "predicted": predicted}),
        sorted({*actual, *predicted}),
    )
    assert agrees(value(model, "accuracy"), metrics.accuracy_score(actual, predicted))
    assert agrees(value(model, "error_rate"), metrics.zero_one_loss(actual, predicted))
    assert agrees(value(model, "kappa"), metrics.cohen_kappa_score(actual, predicted))
    assert value(model, "baseline") == Fraction(max(map(actual.count, labels)), len(actual))
    for label, ((tn, fp), (fn, tp)) in zip(
        labels, metrics.multilabel_confusion_matrix(actual, predicted), strict=True
    ):
        assert agrees(value(model, f"specificity({label})"), tn / (tn + fp))
        assert [value(model, f"{name}({label})") for name in ("tp", "fp", "fn", "tn")] == [tp, fp, fn, tn]
        for name, (own, other) in {
            "sensitivity": (tp, fn),
            "npv": (tn, fn),
            "fpr": (fp, tn),
            "fnr": (fn, tp),
        }.items():
            assert agrees(value(model, f"{name}({label})"), own / (own + other))
    (tn, fp), (fn, tp) = metrics.multilabel_confusion_matrix(actual, predicted).sum(axis=0)
    for name, (own, other) in {"npv": (tn, fn), "fpr": (fp, tn), "fnr": (fn, tp)}.items():
        assert agrees(value(model, f"micro({name})"), own / (own + other))

    def theirs(beta, average):
        return metrics.precision_recall_fscore_support(
            actual, predicted, beta=beta, average=average, zero_division=np.nan
        )

    precision, recall, f1, support = theirs(1, None)
    for name, beta, expected in [
        ("precision", "", precision),
        ("recall", "", recall),
        ("f1", "", f1),
        ("fbeta", "0.5", theirs(0.5, None)[2]),
    ]:
        for label, one in zip(labels, expected, strict=True):
            assert agrees(value(model, f"{name}({label}{beta and ', '}{beta})"), one)
        # scikit-learn leaves an undefined class out of an average; here the average is undefined too.
        assert agrees(value(model, f"macro({name}({beta}))"), expected.mean())
        assert agrees(
            value(model, f"weighted({name}({beta}))"), (expected * support)[support > 0].sum() / len(actual)
        )
    for name, expected in zip(("precision", "recall", "f1"), theirs(1, "micro"), strict=False):
        assert agrees(value(model, f"micro({name})"), expected)


@few
@given(st.lists(st.tuples(st.booleans(), st.integers(-4, 4)), min_size=2, max_size=14), st.booleans())
def test_roc_and_auc_with_tied_scores(rows, is_long):
    rows = rows + [(n % 3 == 0, n) for n in range(40)] * is_long
    actual, scores = [int(one) for one, _ in rows], [score / 10 for _, score in rows]
    assume(len(set(actual)) == 2)
    model = ep.Evaluation(data={"y": actual, "s": scores}, actual="y", scores="s", positive=1, threshold=0.1)
    assert agrees(value(model, "auc"), metrics.roc_auc_score(actual, scores))
    assert agrees(value(model, "recall"), metrics.recall_score(actual, [int(s >= 0.1) for s in scores]))
    false, true, _ = metrics.roc_curve(actual, scores, drop_intermediate=False)
    assert np.allclose(np.array(value(model, "roc")[1:], float), np.c_[false, true])


@quick
@given(
    st.lists(classes, min_size=2, max_size=40),
    st.integers(2, 7),
    st.booleans(),
    st.none() | st.integers(0, 2**32 - 1),
)
def test_folds(labels, count, stratified, seed):
    assume(count <= (max(map(labels.count, labels)) if stratified else len(labels)))
    splitter = model_selection.StratifiedKFold if stratified else model_selection.KFold
    splits = splitter(count, shuffle=seed is not None, random_state=seed).split(labels, labels)
    ours = np.array(assigned(labels, count, stratified, seed))
    assert [list(np.flatnonzero(ours == fold)) for fold in range(count)] == [list(test) for _, test in splits]


@pytest.mark.parametrize(("folds", "seed"), [(4, 0), (5, 1), ("leave-one-out", 2)])
def test_cross_validated_naive_bayes(folds, seed):
    random = np.random.RandomState(seed)
    y = np.r_[0, random.randint(2, size=40)]
    x = (random.randint(3, size=(41, 4)) + y[:, None] * random.randint(2, size=(41, 4))) % 3
    bayes = ep.NaiveBayes(data={"y": y, **{f"x{i}": x[:, i] for i in range(4)}}, target="y", smoothing=1)
    model = ep.Evaluation(classifier=bayes, folds=folds, positive=1)
    peer, cv = CategoricalNB(min_categories=3), model_selection.KFold(41 if seed == 2 else folds)
    chances = model_selection.cross_val_predict(peer, x, y, cv=cv, method="predict_proba")[:, 1].round(12)
    assert agrees(value(model, "f1"), metrics.f1_score(y, chances > 0.5))
    assert agrees(value(model, "auc"), metrics.roc_auc_score(y, chances))
    for ours, theirs in [("accuracy", "accuracy"), ("macro(f1)", "f1_macro")]:
        expected = model_selection.cross_val_score(peer, x, y, cv=cv, scoring=theirs).mean()
        assert agrees(value(model, f"fold_mean({ours})"), expected)


@pytest.mark.parametrize(
    ("name", "splitter", "expected"),
    [("sorted", model_selection.KFold, 0), ("stratified", model_selection.StratifiedKFold, Fraction(47, 50))],
)
def test_the_iris_examples(name, splitter, expected):
    x, y = load_iris(return_X_y=True)
    rows = read_data(file=ROOT / "worked_examples" / "iris.csv")
    assert [[float(cell) for cell in row[:4]] for row in rows.rows()] == x.tolist()
    assert ep.load(ROOT / "worked_examples" / f"iris_{name}_folds.toml").solve()["a"].value == expected
    assert agrees(expected, model_selection.cross_val_score(GaussianNB(), x, y, cv=splitter(3)).mean())


def test_the_area_from_gaussian_posteriors():
    x, y = (part[50::5] for part in load_iris(return_X_y=True))
    bayes = ep.NaiveBayes(
        data={"u": x[:, 0], "v": x[:, 1], "y": y}, target="y", gaussian=["u", "v"], variance="population"
    )
    chances = model_selection.cross_val_predict(
        GaussianNB(var_smoothing=0), x[:, :2], y, cv=2, method="predict_proba"
    )
    model = ep.Evaluation(classifier=bayes, folds=2, stratified=True)
    assert agrees(value(model, "auc(2)"), metrics.roc_auc_score(y, chances[:, 1]))
