"""Published exercises, and how their solutions read."""

import json
from fractions import Fraction as F

import pytest
import sympy
from support import lines, printed, solved

import exactprob as ep
from exactprob.core.expr.nodes import number
from exactprob.topics.shared.named_laws import named_law

TRIANGLE = {"X, Y": {"density": {"x >= 0, y >= 0, x + y < 1": "3 * x + 1"}}}
LADDER = {"X, Y": {"pmf": {"x >= 0, y >= 0, abs(x - y) <= 1": "1 / (6 * 2^min(x, y))"}}}
RACE = {name: f"Exponential(rate = {rate})" for rate, name in enumerate("ABC", 1)}
UNIFORMS = {"X": "Uniform(0, 1)", "Y": "Uniform(0, 1)"}


@pytest.mark.parametrize(
    ("variables", "query", "answer"),
    [
        # Pishro-Nik, Introduction to Probability: 5.2.5 (1), 5.1.6 (4), 5.3.3 (4), 1.3.6 (6), 3.2.5 (4)
        (TRIANGLE, "P(Y < 2 * X^2)", "53/96"),
        (LADDER, "P(X = Y)", "1/3"),
        (LADDER, "P(X = Y | X < 2)", "3/8"),
        (LADDER, "P(1 <= X^2 + Y^2 <= 5)", "7/12"),
        (LADDER, "variance(X | Y = 2)", "11/16"),
        (UNIFORMS, "covariance(max(X, Y), min(X, Y))", "1/36"),
        (UNIFORMS, "P(min(X, Y) < 1/2, max(X, Y) > 1/2, abs(X - Y) < 1/2)", "1/4"),
        ({"G": "Geometric(p)", "symbols": "p"}, "expectation(1 / 2^G)", "p/(p + 1)"),
        # OpenIntro Statistics: 4.33, 4.37, 4.13
        ({"X": "Poisson(6.5)"}, "P(X <= 2)", "229*exp(-13/2)/8"),
        ({"X": "Binomial(2500, 0.7)"}, "normal_approx(X > 1786)", "1/2 - erf(73*sqrt(42)/420)/2"),
        ({"X": "Geometric(0.125)"}, "sd(X)", "2*sqrt(14)"),
        # Standard results
        (RACE, "P(A < min(B, C))", "1/6"),
        (RACE, "P(C = min(A, B, C))", "1/2"),
        (RACE, "P(A < B < C)", "1/15"),
        ({"U": {"is": "Beta(2, 2)", "copies": 3}}, "P(U[1] < U[2] > U[3])", "1/3"),
        ({"X": "Gamma(shape = 1/2, scale = 2)"}, "P(X < 2)", "erf(1)"),
        ({"X": {"cdf": {"x >= 0": "1 - e^(-(x/10)^3)"}}}, "expectation(X)", "10*gamma(4/3)"),
        ({"X": {"density": "1 / (pi * (1 + x^2))"}}, "quantile(X, 0.75)", "1"),
        ({"X": {"density": {"x > 1": "1.1 / x^2.1"}}}, "expectation(X)", "11"),
        ({"X": {"density": {"x >= 1": "a / x^(a + 1)"}}, "symbols": "a"}, "expectation(X)", "a/(a - 1)"),
        ({"X": "Normal(0, 1)", "Y": "Normal(0, 1)"}, "expectation(max(X, Y))", "1/sqrt(pi)"),
        ({"M": "Normal(mean = 0, sd = 2)", "X": "Normal(mean = M, sd = 1)"}, "variance(X)", "5"),
        ({"X": "Normal(mean = m, sd = s)", "symbols": ["m", "s"]}, "expectation(X^3)", "m**3 + 3*m*s**2"),
        (
            {"X": "Binomial(n, p)", "symbols": ["n", "p", "t"]},
            "expectation(e^(t * X))",
            "(p*exp(t) + 1 - p)**n",
        ),
        (
            {"X": {"is": "Uniform(0, t)", "copies": "n"}, "symbols": ["n", "t"]},
            "expectation(max(X))",
            "n*t/(n + 1)",
        ),
        (
            {"X": {"is": "Uniform(1..6)", "copies": 5}},
            "expectation(max(X))",
            "6 - 4425/6**5",
        ),
        ({"X": "Poisson(3)"}, "P(X mod 2 = 0)", "(1 + exp(-6))/2"),
        ({"N": "Poisson(10)", "X": "Binomial(N, 0.3)"}, "expectation(N | X = 2)", "9"),
        ({"X": "Binomial(6, 0.3)", "Y": "Binomial(4, 0.3)"}, "expectation(X | X + Y = 5)", "3"),
        ({"X": "Geometric(1/2)", "Y": "Geometric(1/3)"}, "expectation(min(X, Y))", "3/2"),
        ({"X, Y": {"density": {"x > 0, y > 0": "e^(-x/y) * e^(-y) / y"}}}, "P(X > 1 | Y = 2)", "exp(-1/2)"),
        ({"X": "Poisson(2)", "Y": "Poisson(6)"}, "expectation(X | X + Y = 8)", "2"),
        ({"P": "Uniform(0, 1)", "H": "Binomial(9, P)"}, "P(H = 4)", "1/10"),
        ({"Z": "Normal(0, 1)"}, "expectation(exp(Z))", "exp(1/2)"),
        ({"Z": "Normal(0, 1)"}, "variance(Z | Z > 0)", "1 - 2/pi"),
        ({"T": "Exponential(rate = 2)"}, "P(T > expectation(T))", "exp(-1)"),
        ({"T": {"is": "Exponential(mean = 6)", "copies": 3}}, "expectation(max(T))", "11"),
        ({"G": "Geometric(1/6)"}, "P(G mod 2 = 1)", "6/11"),
        ({"X": {"density": {"0 < x < 1": "1/2", "2 < x < 3": "1/2"}}}, "median(X)", "1"),
        ({"X": "Binomial(n, 0.1)", "symbols": "n"}, "smallest(n, P(X >= 1) >= 0.95)", "29"),
    ],
)
def test_an_answer(variables, query, answer):
    solution = ep.Variables(**variables).solve(query)
    assert sympy.simplify(sympy.sympify(solution.value) - sympy.sympify(answer)) == 0
    assert solution.verify()


@pytest.mark.parametrize(
    ("variable", "query"),
    [
        ({"mean": 19, "variance": 10}, "P(X > 20)"),
        ({"mean": 19, "variance": 10}, "expectation(X^3)"),
        ({"density": {"x > 1": "2 / x^3"}}, "variance(X)"),
        ({"density": "1 / (pi * (1 + x^2))"}, "expectation(X)"),
        ("Geometric(1/2)", "expectation(2^X)"),
        ("Uniform(0, 1)", "P(X > 1/2 | X > 1)"),
    ],
)
def test_what_has_no_value_is_undefined(variable, query):
    solution = ep.Variables(X=variable).solve(query)
    assert solution.value is None and solution.verify()


@pytest.mark.parametrize(
    ("variables", "query", "expected"),
    [
        (
            {"F": "Normal(mean = 77, sd = 5)"},
            "P(70 < F <= 82)",
            [
                "P(70 < F ≤ 82) = P((70 − 77) / 5 < Z ≤ (82 − 77) / 5) standardise, Z ∼ N(0, 1)",
                "= Φ(1) − Φ(−1.4) ≈ 0.8413 − 0.0808 ≈ 0.761",
            ],
        ),
        (
            {"X": "Geometric(1/4)"},
            "P(X > 7 | X > 5)",
            [
                "P(X > 7 | X > 5) = P(X > 2) memorylessness",
                "= (3/4)² P(X > k) = (1 − p)^k",
                "= 9/16 = 0.5625",
            ],
        ),
        (
            {"X": "Binomial(n, p)", "symbols": ["n", "p", "k"]},
            "P(X = k)",
            ["Suppose that 0 ≤ k ≤ n.", "P(X = k) = C(n, k) × p^k × (1 − p)^(n − k) binomial"],
        ),
    ],
)
def test_the_lines_of_a_solution(variables, query, expected):
    assert lines(ep.Variables(**variables).solve(query)) == expected


def test_rounded_terms_add_up_to_the_printed_result():
    assert "≈ 0.00150 + 0.00977 + 0.03176 ≈ 0.0430" in str(ep.Variables(X="Poisson(6.5)").solve("P(X <= 2)"))


def test_dependence_is_not_shown_at_a_point_of_the_border():
    solution = ep.Variables(**TRIANGLE).solve("independent(X, Y)")
    assert solution.value is False and "f(1/2, 1/2)" not in str(solution)


def test_a_function_is_a_piecewise_in_json():
    text = '[variables]\nU = "Uniform(0, 1)"\nY = "-ln(U) / 2"\n[questions]\na = "density(Y)"'
    density = sympy.sympify(json.loads(printed(text, form="json"))["questions"][0]["answer"]["exact"])
    assert [density.subs("y", y) for y in (-1, 3)] == [0, 2 * sympy.exp(-6)]


def test_a_question_may_replace_a_law():
    text = '[variables]\nX = "Poisson(1)"\nY = "2 * X"\n[questions]\n'
    text += 'a = { ask = "variance(Y)", with = { X = "Poisson(3)" } }'
    assert solved(text)["a"].value == 12
    assert "For this part only: X ∼ Poisson(3)." in printed(text)


def test_a_law_needs_no_text():
    model = ep.Variables(X=named_law("Binomial", number(4), p=number(F(1, 2))))
    assert ep.P(model["X"] >= 3).value == F(5, 16)


def test_a_question_with_other_copies_prints_its_own_number():
    text = "[variables]\nX = { mean = 1, sd = 3, copies = 9 }\n[questions]\n"
    text += 'a = { ask = "variance(sum(X))", with = { X = { mean = 1, sd = 3, copies = 40 } } }'
    assert "Var(X₁ + … + X₄₀) = 40 × Var(X₁)" in printed(text)


def test_a_density_is_derived_once_in_a_document():
    text = '[variables]\nX = { is = "Uniform(0, 2)", copies = 3 }\n[questions]\n'
    assert printed(text + 'a = "density(max(X))"\nb = "expectation(max(X))"').count("derivative") == 1


def test_uncorrelated_variables_may_be_dependent():
    solution = ep.Variables(X="Uniform(-1, 1)", Y="X^2").solve("independent(X, Y)")
    assert solution.value is False and solution.verify()


@pytest.mark.parametrize(
    ("variables", "query", "formula"),
    [
        ({"X, Y": {"density": {"x > 0, y > 0": "x * e^(-x * (1 + y))"}}}, "cdf(X * Y)", "1 - exp(-z)"),
        ({"L": "Gamma(shape = 2, rate = 1)", "N": "Poisson(L)"}, "distribution(N)", "(k + 1) / 2**(k + 2)"),
        ({"X": "Normal(0, 1)"}, "density(X^2)", "exp(-z/2) / sqrt(2*pi*z)"),
    ],
)
def test_a_function(variables, query, formula):
    solution = ep.Variables(**variables).solve(query)
    expected = sympy.sympify(formula)
    (letter,) = expected.free_symbols
    assert [solution.value.subs(letter, x) for x in (-1, 2)] == [0, expected.subs(letter, 2)]
    assert solution.verify()


def test_a_normal_density_is_printed_as_in_a_book():
    solution = ep.Variables(X="Normal(mean = 3, variance = 9)").solve("density(2 * X + 1)")
    assert lines(solution)[-1] == "f(z) = 1 / (6√(2π)) × e^(−(z − 7)² / (2 × 36))"


def test_an_antiderivative_has_phi_and_no_erf():
    solution = ep.Variables(X="Normal(mean = 3, sd = 5)").solve("expectation(abs(X))")
    assert "Φ((x − 3) / 5)" in str(solution) and "erf" not in str(solution)
    assert format(solution, ".4f") == "4.6867" and solution.verify()


def test_json_has_the_range_of_a_formula():
    text = 'symbols = ["x"]\n[variables]\n"X, Y" = { density = { "x^2 + y^2 <= 1" = "1/pi" } }\n[questions]\n'
    text += 'a = "density(X = x)"\nb = "P(X > 0)"'
    formula, number = (each["answer"] for each in json.loads(printed(text, form="json"))["questions"])
    assert formula["conditions"] == ["-1 < x", "x < 1"] and "conditions" not in number
