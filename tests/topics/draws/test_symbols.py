"""Symbols beside draws: a formula where there is one, and a refusal where the event depends on their value."""

import pytest
import sympy

import exactprob as ep
from exactprob.core.verification.verify import verify


def dice(times):
    return ep.Draw(items="d6", times=times, symbols=["k"])


@pytest.mark.parametrize("times", [1, 2, 3, 30])
@pytest.mark.parametrize("sign", ["=", "!=", "<="])
@pytest.mark.parametrize(
    "query",
    [
        "P(pips[1] ? k)",
        "P(k ? pips[1] + 1)",
        "P(count(pips = 6) ? k)",
        "P(count(pips ? k) >= 1)",
        "P(sum(pips) ? k)",
        "P(sum(pips) - k ? 3)",
        "P(max(pips) ? k)",
        "P(distinct(pips) ? k)",
        "P(pips[1] = 1 | sum(pips) ? k)",
        "P(pips[1] = 1, count(pips = 6) ? k)",
        "expectation(count(pips ? k))",
        "distribution(sum(pips) | pips[1] ? k)",
        "independent(pips[1] ? k, pips[1] = 2)",
    ],
)
def test_an_event_that_depends_on_a_symbol_is_refused(query, sign, times):
    with pytest.raises(ep.InputError, match="depends on k"):
        dice(times).solve(query.replace("?", sign))


def test_outcomes_that_depend_on_a_symbol_are_refused():
    with pytest.raises(ep.InputError, match="depends on k"):
        dice(1).solve("outcomes(pips = k)")


@pytest.mark.parametrize(
    ("query", "formula"),
    [
        ("expectation(k * sum(pips))", "7*k"),
        ("variance(k * sum(pips) + 1)", "35*k**2/6"),
        ("expectation(pips[1] - k)", "7/2 - k"),
        ("expectation(k * max(pips) | pips[1] = 5)", "31*k/6"),
        ("P(pips[1] + k = 3 + k)", "1/6"),
    ],
)
def test_a_symbol_in_a_term_gives_a_verified_formula(query, formula):
    solution = dice(2).solve(query)
    assert verify(solution._worked.query, solution._worked.derivation) == ()
    assert sympy.simplify(sympy.sympify(str(solution.value)) - sympy.sympify(formula)) == 0
