"""The mistakes that random variables invite, and answers from a printed table."""

import re

import pytest
from support import run

import exactprob as ep

IQ, BINOMIAL = {"X": "Normal(mean = 100, sd = 15)"}, {"X": "Binomial(20, 0.4)"}
WAIT, PAIR = (
    {"T": "Exponential(mean = 5)"},
    {"X": {"mean": 1, "variance": 4}, "Y": {"mean": 1, "variance": 9}},
)


@pytest.mark.parametrize(
    ("variables", "query", "typed", "mistake"),
    [
        (IQ, "P(X > 125)", "0.456", "variance-for-sd"),
        (IQ, "quantile(X, 0.9)", "80.8", "wrong-tail"),
        (BINOMIAL, "P(X < 8)", "0.596", "bound-off-by-one"),
        (BINOMIAL, "P(X = 8)", "0.596", "cumulative-for-point"),
        (BINOMIAL, "normal_approx(X <= 10)", "0.819", "no-continuity-correction"),
        (WAIT, "P(T > 2)", "e^-10", "rate-for-mean"),
        (WAIT, "median(T)", "5", "mean-for-median"),
        ({"G": "Geometric(1/4)"}, "expectation(G)", "3", "trials-for-failures"),
        (PAIR, "variance(2 * X - Y + 3)", "7", "variances-subtracted"),
        (PAIR, "variance(2 * X - Y + 3)", "17", "factor-not-squared"),
        (PAIR, "variance(2 * X - Y + 3)", "28", "constant-added"),
        (PAIR, "sd(X + Y)", "5", "sds-added"),
        (PAIR, "variance(X + Y)", "sqrt(13)", "sd-for-variance"),
    ],
)
def test_a_mistake_is_named(variables, query, typed, mistake):
    mark = ep.Variables(**variables).solve(query).check(typed)
    assert mark.verdict == "wrong" and mistake in mark.mistakes


@pytest.mark.parametrize(
    ("variables", "query", "typed"),
    [
        (IQ, "P(X > 125)", "0.0475"),
        (IQ, "P(X > 125)", "P(X > 125) = P(Z > 1.67) = 1 - 0.9525 = 0.0475"),
        (IQ, "P(X > 125)", "z = (125 - 100)/15 = 1.67\nP(X > 125) = 1 - Φ(1.67) = 0.0475"),
        (IQ, "P(X > 125)", "1 - pnorm(125, 100, 15)"),
        (IQ, "P(90 < X < 110)", "0.7486 - 0.2514 = 0.4972"),
        (IQ, "quantile(X, 0.95)", "100 + 1.65 * 15 = 124.75"),
        (BINOMIAL, "normal_approx(X <= 10)", "P(X <= 10) ≈ P(Z < 1.14) = 0.8729"),
        (WAIT, "cdf(T)", "F(t) = 1 - exp(-0.2t), t > 0; 0 otherwise"),
        (WAIT, "cdf(T)", "1 - e^(-x/5) for x >= 0"),
        ({"N": "Poisson(5)"}, "distribution(N)", "e^(-5) 5^k / k! for k = 0, 1, 2, ..."),
    ],
)
def test_a_right_answer_is_right(variables, query, typed):
    assert ep.Variables(**variables).solve(query).check(typed).verdict == "correct"


@pytest.mark.parametrize(
    ("variables", "query", "typed"),
    [(IQ, "P(X > 125)", "0.0465"), (WAIT, "cdf(T)", "1 - e^(-5t) for t >= 0")],
)
def test_a_near_miss_is_not(variables, query, typed):
    assert ep.Variables(**variables).solve(query).check(typed).verdict in ("wrong", "imprecise")


def test_a_quiz_takes_the_value_from_a_table_too(tmp_path):
    problem = (
        '[variables]\nX = "Normal(mean = 100, sd = 15)"\n[questions]\na = "P(X > 125)"\n[marking]\ndigits = 3'
    )
    (tmp_path / "iq.toml").write_text(problem)
    assert run("export", "iq.toml", "--to", "moodle", "-o", "iq.xml", cwd=tmp_path).returncode == 0
    quiz = (tmp_path / "iq.xml").read_text("utf-8")
    assert {"0.0478", "0.0475"} <= {
        f"{float(value):.4f}" for value in re.findall(r'fraction="100".*?(0\.\d+)', quiz, re.DOTALL)
    }


def test_a_median_between_two_values_is_another_convention():
    assert ep.Variables(X="Uniform(1..6)").solve("median(X)").check("3.5").verdict == "other-convention"
