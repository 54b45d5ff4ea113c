"""Random data sets, against scikit-learn and NLTK."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from nltk.classify import NaiveBayesClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB

from exactprob import NaiveBayes
from exactprob.topics.shared.model import topic_of

SEEDS = range(6)
WORDS = ["aa", "bb", "cc", "dd", "ee", "ff", "gg", "hh", "ii", "jj", "kk", "ll"]


def classes(random, rows):
    names = "pqr"[: random.choice((2, 3))]
    return [*names * 4, *random.choices(names, k=rows - 4 * len(names))]


def columns(table):
    return {f"f{index}": list(column) for index, column in enumerate(zip(*table, strict=True))}


def evidence(row):
    return ", ".join(f"f{index} = {value}" for index, value in enumerate(row))


def assert_agree(model, peer, rows, encoded, query):
    """Posteriors for all rows, the predictions, and one verified derivation."""
    expected = peer.predict_proba(encoded)
    found = [[float(row[name]) for name in peer.classes_] for row in model.predict_proba(rows)]
    assert np.allclose(found, expected, rtol=1e-9, atol=0)
    for own, theirs in zip(model.predict(rows), peer.predict(encoded), strict=True):
        assert theirs in own
    solution = model.solve(f"P(y = {peer.classes_[0]} | {query})")
    assert solution.verify()
    assert float(solution.value) == pytest.approx(expected[0][0], rel=1e-9)


def assert_folds_agree(model, peer, encoded, labels, folds):
    splits = KFold(folds)
    found = topic_of(model).predict_held_out([test.tolist() for _, test in splits.split(encoded)])
    for own, theirs in zip(found, cross_val_predict(peer, encoded, labels, cv=splits), strict=True):
        assert theirs in own


@pytest.mark.parametrize("seed", SEEDS)
def test_categories_agree_with_scikit_learn(seed):
    random = Random(seed)
    alpha, labels = random.choice((1, 0.5, 2)), classes(random, 20)
    table = [[row % 3, *random.choices(range(3), k=2)] for row in range(20)]
    values = {f"f{index}": range(3) for index in range(3)}
    model = NaiveBayes(data={**columns(table), "y": labels}, target="y", smoothing=alpha, values=values)
    peer = CategoricalNB(alpha=alpha, min_categories=3).fit(table, labels)
    assert_agree(model, peer, columns(table), table, evidence(table[0]))
    assert_folds_agree(model, peer, table, labels, random.choice((4, 20)))


@pytest.mark.parametrize("seed", SEEDS)
def test_numbers_agree_with_scikit_learn(seed):
    random = Random(seed)
    labels = classes(random, 20)
    table = [[round(random.gauss(0, 3), 2) for _ in range(2)] for _ in labels]
    model = NaiveBayes(
        data={**columns(table), "y": labels}, target="y", gaussian=["f0", "f1"], convention="scikit-learn"
    )
    peer = GaussianNB(var_smoothing=0).fit(table, labels)
    assert_agree(model, peer, columns(table[:3]), table[:3], evidence(table[0]))
    assert_folds_agree(model, peer, table, labels, random.choice((5, 20)))


@pytest.mark.parametrize("word_model", ["multinomial", "binary", "bernoulli"])
@pytest.mark.parametrize("seed", SEEDS[:4])
def test_words_agree_with_scikit_learn(seed, word_model):
    random = Random(seed)
    labels = classes(random, 16)
    texts = [" ".join(random.choices(WORDS, k=random.randint(1, 5))) for _ in labels]
    new = [" ".join(random.choices([*WORDS, "zz"], k=4)) for _ in range(5)]
    model = NaiveBayes(
        data={"text": texts, "y": labels},
        target="y",
        words="text",
        word_model=word_model,
        convention="scikit-learn",
    )
    encoder = CountVectorizer(binary=word_model != "multinomial")
    counts = encoder.fit_transform(texts)
    peer = (BernoulliNB if word_model == "bernoulli" else MultinomialNB)().fit(counts, labels)
    assert_agree(model, peer, {"text": new}, encoder.transform(new), f'text = "{new[0]}"')
    assert_folds_agree(model, peer, counts, labels, (4, 16)[seed % 2])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_nltk_preset_agrees_with_nltk(seed):
    random = Random(seed)
    labels = classes(random, 15)
    rows = [{"u": random.choice("abc"), "v": random.choice("de")} for _ in labels]
    peer = NaiveBayesClassifier.train(list(zip(rows, labels, strict=True)))
    data = [{**row, "y": label} for row, label in zip(rows, labels, strict=True)]
    found = NaiveBayes(data=data, target="y", convention="nltk").predict_proba(rows)
    for row, posterior in zip(rows, found, strict=True):
        assert sum(posterior.values()) == Fraction(1)
        expected = {label: peer.prob_classify(row).prob(label) for label in posterior}
        assert {label: float(p) for label, p in posterior.items()} == pytest.approx(expected, rel=1e-9)


def test_many_rows_are_counted_as_scikit_learn_counts_them():
    random = np.random.default_rng(0)
    labels = random.integers(0, 2, 6_000)
    codes, numbers = random.integers(0, 4, 6_000), np.round(random.normal(labels, 1e5), 6)
    data = {"c": codes.tolist(), "x": numbers.tolist(), "y": labels.tolist()}
    model = NaiveBayes(data=data, target="y", gaussian=["x"], convention="scikit-learn")
    chance = np.exp(CategoricalNB().fit(codes[:, None], labels).feature_log_prob_[0][1][2])
    assert float(model.solve("P(c = 2 | y = 1)").value) == pytest.approx(chance, rel=1e-12)
    own = [Fraction(repr(x)) for x in numbers[labels == 1].tolist()]
    mean = sum(own) / len(own)
    variance = model.solve("variance(x | y = 1)")
    assert variance.verify()
    assert variance.value == sum((x - mean) ** 2 for x in own) / len(own)
