"""Ruling out classes in floats never changes a prediction, and the checker reaches the same ones."""

from fractions import Fraction
from random import Random

import pytest
import sympy

from exactprob import InputError, NaiveBayes
from exactprob.topics.naive_bayes.predicting.cases import Cases
from exactprob.topics.naive_bayes.predicting.clear_winners import clear_winners
from exactprob.topics.naive_bayes.predicting.predictions import exact_winners
from exactprob.topics.shared.model import topic_of


def tie_heavy(seed):
    """A few values, missing cells and every kind of feature and convention."""
    random = Random(seed)
    size = random.choice((9, 12, 18))
    data = {"y": [*"aabbaabb", *random.choices("abc"[: random.choice((2, 3))], k=size - 8)]}
    keys = {"smoothing": random.choice((0, 0, 1, "1/3", {"m": 2}, {"m": 1, "p": "0.3"}))}
    keys |= random.choice(({}, {"prior_smoothing": 1}))
    for index in range(random.randint(0, 2)):
        data[f"f{index}"] = [*random.choices("uv", k=8), *random.choices("uvw?", k=size - 8)]
    if random.random() < 0.4:
        data["x"] = [*random.choices(("0.1", "0.3"), k=8), *random.choices(("0.2", "?"), k=size - 8)]
        keys |= {
            "gaussian": ["x"],
            "variance_floor": "0.01",
            "variance": random.choice(("sample", "population")),
        }
    if random.random() < 0.6 or len(data) == 1:
        data["text"] = [" ".join(random.choices("pqrs", k=random.randint(row < 8, 3))) for row in range(size)]
        keys |= {
            "words": "text",
            "word_model": random.choice(("multinomial", "binary", "bernoulli")),
            "unknown_words": random.choice(("drop", "keep", "token")),
            **random.choice(({}, {}, {"values": {"text": ["p", "q", "t"]}})),
        }
    return topic_of(NaiveBayes(data=data, target="y", **keys)), size


def one_by_one(model, cases, folds):
    return [winners for _, winners in sorted(exact_winners(model, cases, range(len(cases.rows)), folds))]


def test_three_routes_give_the_same_predictions():
    ties = clear = 0
    for seed in range(60):
        topic, size = tie_heavy(seed)
        model, rows = topic.model, topic.rows
        cases = Cases(model.roles, model.domains, rows)
        for folds in (None, [[row] for row in range(size)], [range(start, size, 3) for start in range(3)]):
            try:
                exact = one_by_one(model, cases, folds)
            except InputError:
                continue
            assert (topic.predict_held_out(folds) if folds else topic.predict(rows)) == exact, seed
            assert topic.checker.winners(rows, folds) == exact, seed
            ties += sum(len(winners) > 1 for winners in exact)
            clear += sum(winners is not None for winners in clear_winners(model, cases, folds))
    assert ties > 50
    assert clear > 1_000


def test_a_held_out_row_gets_the_prediction_of_a_model_fitted_without_it():
    random = Random(1)
    rows = [{"u": random.choice("ab"), "x": random.randint(0, 9), "y": "pq"[n % 2]} for n in range(12)]
    keys = {"target": "y", "gaussian": ["x"], "smoothing": 1}
    found = topic_of(NaiveBayes(data=rows, **keys)).predict_held_out([[n] for n in range(12)])
    refitted = [
        NaiveBayes(data=rows[:n] + rows[n + 1 :], **keys).predict([row]) for n, row in enumerate(rows)
    ]
    assert [list(winners) for winners in found] == refitted


def test_a_lead_that_floats_cannot_see_still_wins():
    model = NaiveBayes(data={"x": [-1, -3, 1, 3], "y": ["a", "a", "b", "b"]}, target="y", gaussian=["x"])
    assert model.predict({"x": ["1e-40", "-1e-40", "0", "1e9", "-1e90"]}) == ["b", "a", ("a", "b"), "b", "a"]


def test_unequal_variances_are_compared_beyond_float_precision():
    # N(0, 1) and N(0, 4) cross at x = √(8 ln 2 / 3).
    data = {"x": [-1, 1, -2, 2], "y": ["a", "a", "b", "b"]}
    model = NaiveBayes(data=data, target="y", gaussian=["x"], variance="population")
    crossing = Fraction(str(sympy.sqrt(8 * sympy.log(2) / 3).evalf(60)))
    assert model.predict({"x": [crossing - Fraction(1, 10**50), crossing + Fraction(1, 10**50)]}) == [
        "a",
        "b",
    ]


def test_ties_and_rows_without_a_winner_are_not_hidden():
    model = NaiveBayes(data="u v y\np r a\nq s b", target="y")
    rows = [{"u": "p", "v": "r"}, {"u": "p", "v": "s"}, {"u": None, "v": "?"}]
    assert model.predict(rows) == ["a", None, ("a", "b")]
    half = Fraction(1, 2)
    assert model.predict_proba(rows) == [{"a": 1, "b": 0}, None, {"a": half, "b": half}]
    assert model.predict([]) == model.predict_proba([]) == []


def test_an_unseen_category_names_the_feature_and_its_values():
    model = NaiveBayes(data="colour y\nred a\nblue b", target="y")
    with pytest.raises(
        InputError, match=r'line 2, column colour: colour has no value "pink".*red, blue.*values'
    ):
        model.predict([{"colour": "red"}, {"colour": "pink"}])
    with pytest.raises(InputError, match=r'no column "colour". Did you mean "color"'):
        model.predict([{"color": "red"}])


def test_a_class_without_training_rows_cannot_win():
    topic = topic_of(NaiveBayes(data="u y\np a\nq b\nq b", target="y", smoothing=1, prior={"a": 0.99}))
    assert topic.predict_held_out([[0], [1, 2]]) == [("b",), ("a",), ("a",)]


def test_facts_and_weights_predict_too():
    facts = ["P(Spam) = 0.2", "P(Free | Spam) = 0.8", "P(Free | not Spam) = 0.1"]
    assert NaiveBayes(target="Spam", facts=facts).predict({"Free": [True, False]}) == ["true", "false"]
    weighted = NaiveBayes(data="u y n\np a 0.1\nq a 0.2\np b 0.3\nq b 0.2", target="y", weight="n")
    assert weighted.predict({"u": ["p", "q"]}) == ["b", ("a", "b")]
