"""The second route must notice a fault far down in the digits, or at one value of a symbol only."""

import pytest
import sympy

import exactprob as ep
from exactprob.core.verification import rules
from exactprob.topics.variables.derivations import functions
from exactprob.topics.variables.engine import calculus

WAITS = {"X": "Exponential(rate = 1)", "Y": "Exponential(rate = 2)"}
OFF = 1 + sympy.Rational(1, 10**12)


def test_a_double_integral_that_is_off_in_its_twelfth_digit(monkeypatch):
    right = calculus.antiderivative
    monkeypatch.setattr(calculus, "antiderivative", lambda *arguments: OFF * right(*arguments))
    with pytest.raises(ep.VerificationError):
        ep.Variables(**WAITS).solve("P(X > 2 * Y)").verify()


def test_a_density_that_is_off_in_its_twelfth_digit(monkeypatch):
    monkeypatch.setattr(functions, "derivative", lambda formula, x: OFF * formula.diff(x))
    with pytest.raises(ep.VerificationError):
        ep.Variables(**WAITS).solve("density(X / Y)").verify()


def test_a_formula_that_is_right_at_the_first_point_only(monkeypatch):
    model, right = ep.Variables(X="Uniform(0, 1)", symbols="t"), calculus.antiderivative
    first = model.solve("expectation(e^(t * X))")._worked.derivation.checker.fixed_symbols()["t"]
    factor = sympy.Symbol("t") / sympy.Rational(first)
    monkeypatch.setattr(calculus, "antiderivative", lambda *arguments: factor * right(*arguments))
    with pytest.raises(ep.VerificationError):
        model.solve("expectation(e^(t * X))").verify()


FINE = rules.FINE


@pytest.mark.parametrize(
    ("function", "ends", "expected"),
    [
        (lambda x: x ** FINE.mpf("-0.9"), (0, 1), 10),
        (lambda x: x ** FINE.mpf("-1.1"), (1, FINE.inf), 10),
        (lambda x: FINE.exp(-x / 2000), (0, FINE.inf), 2000),
        (lambda x: FINE.npdf(x, 170, 20), (-FINE.inf, FINE.inf), 1),
        (lambda x: 1 / FINE.sqrt(1 - x**2), (-1, 1), +FINE.pi),
    ],
)
def test_poles_and_heavy_tails_keep_their_digits(function, ends, expected):
    value, share = rules.calculated(lambda rule: rule.integral(function, list(map(FINE.mpf, ends))), False)
    assert abs(value - expected) < share * expected <= 1e-18 * expected


@pytest.mark.parametrize("ends", [(0, 1), (1, FINE.inf)])
def test_an_integral_that_diverges_has_no_value(ends):
    with pytest.raises(rules.Divergent):
        rules.calculated(lambda rule: rule.integral(lambda x: 1 / x, list(map(FINE.mpf, ends))), False)
