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
        ({"X": "Beta(2, 1)"}, "density(X)", "2x, x in [0, 1]"),
        ({"X": "Beta(2, 5)"}, "density(X)", "Beta(b = 5, a = 2)"),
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


COUNTS, TRIALS = {"X": "Poisson(3)", "Y": "Poisson(2)"}, {"X": "Binomial(4, 0.3)", "Y": "Binomial(6, 0.3)"}
NORMALS = {"X": "Normal(mean = 5, sd = 4)", "Y": "Normal(mean = 2, sd = 3)"}
SAMPLE, LOGARITHM = (
    {"X": {"is": "Normal(mean = 70, sd = 10)", "copies": 3}},
    {"U": "Uniform(0, 1)", "Y": "-ln(U)/2"},
)
LIFE, CAUCHY = {"X": {"density": {"x > 100": "100 / x^2"}}}, {"X": {"density": "1 / (pi * (1 + x^2))"}}
VERDICTS = {
    "a Poisson sum": (
        (COUNTS, "distribution(X + Y)"),
        {
            "correct": [
                "Poisson(5)",
                r"$X+Y \sim \mathrm{Po}(3 + 2)$",
                "Poisson with mean 5",
                "Poisson, mean 5",
                "X + Y ~ Poisson(5), as X ~ Poisson(3) and Y ~ Poisson(2)",
                "e^-5*5^n/n! for n >= 0",
            ],
            "wrong": ["Poisson(6)", "N(5, 5)"],
            "review": [
                "Poisson(5) or Poisson(6)",
                "not Poisson(5)",
                "X + Y ~ Poisson(5), as X ~ Poisson(3) and Y ~ Poisson(2), so Poisson(6)",
                "Poisson(5) is tempting. It is Poisson(6)",
                "Poisson(5), so P(X+Y=k) = e^(-6) 6^k/k!",
            ],
        },
    ),
    "a table": (
        (TRIALS, "distribution(X + Y)"),
        {
            "correct": ["X+Y ~ Bin(10, 0.3)", "B(10; 0,3)", "C(10,k) 0.3^k 0.7^(10-k) for k = 0, 1, ..., 10"],
            "wrong": ["Bin(10, 0.6)", "Bin(11, 0.3)"],
        },
    ),
    "a normal sum": (
        (NORMALS, "distribution(X - Y)"),
        {
            "correct": [
                "N(3, 25)",
                "X − Y ∼ N(3, 5²)",
                "N(μ = 3, σ = 5)",
                "1/(5 sqrt(2 pi)) exp(-(x-3)^2/50)",
            ],
            "other-convention": ["N(3, 5)"],
            "wrong": ["N(3, σ² = 5)", "N(7, 25)"],
        },
    ),
    "a rounded parameter": (
        (SAMPLE, "distribution(mean(X))"),
        {"correct": ["N(70, 33.3)"], "wrong": ["N(70, 100)"]},
    ),
    "a density": (
        (LOGARITHM, "density(Y)"),
        {
            "correct": [
                "Exp(2)",
                "exponential with mean 0.5",
                "f(y) = 2e^(-2y) (y > 0)",
                "For y > 0, f(y) = 2e^(-2y)",
                "F(y) = P(Y <= y) = 1 - e^(-2y), so f(y) = 2e^(-2y) for y > 0",
                "2 e^(-2y) 1{y>0}",
                "2*exp(-2*y) if y>=0 else 0",
                "2e^-2y, y>0",
            ],
            "other-convention": ["Exp(1/2)"],
            "wrong": ["Exp(rate = 0.5)", "2e^(-2y) for 0 < y < 1"],
            "review": ["2e^(-2y)"],
        },
    ),
    "a cdf": (
        (LOGARITHM, "cdf(Y)"),
        {
            "correct": ["0 for y < 0, 1 - e^(-2y) for y >= 0"],
            "wrong": ["2e^(-2y), y > 0"],
            "review": ["Exp(2)"],
        },
    ),
    "an infinite mean": (
        (LIFE, "expectation(X)"),
        {
            "correct": ["∞", r"$\infty$", "infinite", "does not exist", "The integral diverges", "E[X] = +∞"],
            "wrong": ["-∞", "200"],
            "review": ["∞ or 200", "not infinite"],
        },
    ),
    "no mean at all": (
        (CAUCHY, "expectation(X)"),
        {"correct": ["does not exist"], "wrong": ["0"], "review": ["∞"]},
    ),
    "a finite mean": ((WAIT, "expectation(T)"), {"wrong": ["∞", "does not exist"]}),
}


@pytest.mark.parametrize(("question", "expected"), VERDICTS.values(), ids=VERDICTS)
def test_laws_functions_and_infinity(question, expected):
    solution = ep.Variables(**question[0]).solve(question[1])
    verdicts = {text: verdict for verdict, texts in expected.items() for text in texts}
    assert {text: solution.check(text).verdict for text in verdicts} == verdicts


@pytest.mark.parametrize(
    ("variables", "query", "typed", "mistake"),
    [
        (NORMALS, "distribution(X - Y)", "N(3, 7)", "variances-subtracted"),
        (WAIT, "cdf(T)", "1 - e^(-5t) for t >= 0", "rate-for-mean"),
        # With z to two places, as a printed table has it.
        (IQ, "P(X > 125)", "0.9525", "complement"),
        (NORMALS, "P(X - Y > 4)", "0.4443", "sds-added"),
        ({"X": "Binomial(80, 0.35)"}, "normal_approx(X >= 33)", "0.1210", "no-continuity-correction"),
    ],
)
def test_a_mistake_is_named_in_a_function_or_from_a_table(variables, query, typed, mistake):
    assert mistake in ep.Variables(**variables).solve(query).check(typed).mistakes


@pytest.mark.parametrize(
    ("law", "query"),
    [
        ('{ is = "Exponential(mean = {{m}})", copies = 40 }', "normal_approx(sum(X) > 260)"),
        ('"Normal(mean = {{m}}, sd = 1)"', "P(X > 7.237)"),  # where the sd and the variance are the same
    ],
)
def test_a_mistake_that_gives_the_key_fails_no_variant_by_its_table_value(tmp_path, law, query):
    (tmp_path / "p.toml").write_text(
        f'[variables]\nX = {law}\n[questions]\na = "{query}"\n'
        '[variants.parameters]\nm = { value = 6, range = "5..8", step = 0.1 }'
    )
    result = run("variants", tmp_path / "p.toml", "-n", "3", "--seed", "s", "-o", tmp_path / "exam")
    assert result.returncode == 0, result.stderr
    assert "continuity" not in result.stdout + result.stderr


@pytest.mark.parametrize("query", ["sd(X)", "variance(X + Y)", "variance(X - 2 * Y)"])
def test_variants_report_no_mistake_that_the_question_gives_no_occasion_for(tmp_path, query):
    (tmp_path / "p.toml").write_text(
        f'[variables]\nX = "Poisson({{{{m}}}})"\nY = "Poisson(3)"\n[questions]\na = "{query}"\n'
        '[variants.parameters]\nm = { value = 6, range = "5..20" }'
    )
    result = run("variants", tmp_path / "p.toml", "-n", "3", "--seed", "s", "-o", tmp_path / "exam")
    assert result.returncode == 0
    assert "mistakes" not in result.stdout
