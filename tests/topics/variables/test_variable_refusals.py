"""Laws that are none, and questions beyond the method."""

import re

import pytest

import exactprob as ep


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("Normal(100, 15)", "Normal(mean = …, sd = …) or Normal(mean = …, variance = …)"),
        ("Exponential(3)", "Exponential(mean = …) or Exponential(rate = …)"),
        ("Normal(mean = 0, sd = -2)", "sd must be a number above 0"),
        ("Binomial(10, 1.2)", "p must be a probability"),
        ("Binomial(2.5, 0.5)", "n must be a whole number"),
        ("Binomial(10, 0,4)", "decimals with a point"),
        ("Binomial(n, 0.5)", 'symbols = ["n"]'),
        ("Poison(3)", 'Did you mean "Poisson"?'),
        ("Poisson(3) + 1", "a law stands alone"),
        ({"density": {"0 <= x <= 1": "3 * x"}}, "integrates to 3/2"),
        ({"density": {"0 <= x <= 2": "3/2 - x"}}, "the density is negative at x = 1."),
        ({"density": {"0 <= x <= 1": "1/2", "0.5 <= x <= 1.5": "1/2"}}, "two pieces overlap"),
        ({"density": {"x > 0": "1/x"}}, "infinite"),
        ({"density": {"0 < X < 1": "1"}}, "Write x for X"),
        ({"pmf": {"0": 0.5, "1": 0.6}}, "add up to 1.1"),
        ({"pmf": {"0": 1.5, "1": -0.5}}, "the probability of 1 is negative"),
        ({"cdf": {"0 <= x <= 1": "x/2"}}, "the cdf jumps at 1"),
        ({"cdf": {"0 <= x <= 2": "3 * x/2 - x^2/2"}}, "the cdf falls"),
        ({"mean": 1, "variance": -1}, "variance is negative"),
        ({"is": "Poisson(1)", "copies": 0}, "copies is 0"),
    ],
)
def test_a_law_that_is_none(entry, message):
    with pytest.raises(ep.InputError, match=f"^variable X.*{re.escape(message)}"):
        ep.Variables(X=entry)


@pytest.mark.parametrize(
    ("correlations", "message"),
    [({"X, Y": 1.2}, "outside −1 to 1"), ({"X, Y": 0.9, "X, W": 0.9, "W, Y": -0.9}, "together")],
)
def test_impossible_correlations(correlations, message):
    links = {pair: {"correlation": value} for pair, value in correlations.items()}
    with pytest.raises(ep.InputError, match=message):
        ep.Variables(**{name: {"mean": 0, "sd": 1} for name in "XYW"}, **links)


def test_a_parameter_that_is_a_variable_must_always_be_valid():
    with pytest.raises(ep.InputError, match="p must be a probability"):
        ep.Variables(U="Uniform(0, 2)", X="Binomial(5, U)")


def test_beside_another_model_the_section_takes_no_laws():
    with pytest.raises(ep.InputError, match="only names its terms"):
        ep.loads('[draw]\nitems = "d6"\n[variables]\nX = { mean = 1 }')


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("P(N <= 1001000)", "normal_approx"),
        ("median(N)", "normal_approx"),
        ("P(B = 50000)", "normal_approx"),
        ("P(X + Y + W > 1)", "more than two variables"),
        ("P(X > 400)", "standard deviations"),
        ("P(W > 1/2 | W + Y = 1)", "given one value"),
        ("density(max(W, 1/2))", "has no density"),
        ("expectation(W^W)", "closed form"),
        ("P(sqrt(X) > 1)", "negative number"),
    ],
)
def test_a_question_beyond_the_method(query, message):
    laws = {"N": "Poisson(1000000)", "B": "Binomial(100000, 0.5)", "X": "Normal(0, 1)", "W": "Uniform(0, 1)"}
    with pytest.raises(ep.InputError, match=message):
        ep.Variables(**laws, Y="Exponential(rate = 1)").solve(query)
