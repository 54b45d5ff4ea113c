"""Covariances on draws: the value of brute force, by the argument of a textbook."""

from fractions import Fraction as F
from itertools import permutations, product

import pytest
from support import printed

import exactprob as ep
from exactprob.core.verification.verify import verify

TERMS = {
    "x[1]": lambda x: x[0],
    "x[2]^2": lambda x: x[1] ** 2,
    "x[1] - 2 * x[2] + 3": lambda x: x[0] - 2 * x[1] + 3,
    "sum(x)": sum,
    "sum(x^2) / 2": lambda x: F(sum(v * v for v in x), 2),
    "count(x = 1)": lambda x: x.count(1),
    "count(x < 4) - count(x = 4)": lambda x: len(x) - 2 * x.count(4),
    "max(x)": max,
}


@pytest.mark.parametrize("times", [2, 4])
@pytest.mark.parametrize("replace", [False, True])
def test_a_covariance_is_that_of_brute_force(times, replace):
    model, items = (
        ep.Draw(items={"x": {"1": 2, "2": 1, "4": 2}}, times=times, replace=replace),
        (1, 1, 2, 4, 4),
    )
    outcomes = list(product(items, repeat=times) if replace else permutations(items, times))
    for (one, f), (other, g) in product(TERMS.items(), repeat=2):
        means = [F(sum(map(h, outcomes)), len(outcomes)) for h in (f, g, lambda x, f=f, g=g: f(x) * g(x))]
        solution = model.solve(f"covariance({one}, {other})")
        assert solution.value == means[2] - means[0] * means[1], (one, other)
        assert verify(solution._worked.query, solution._worked.derivation) == ()


def test_a_roll_and_the_sum_are_taken_apart_and_each_variance_is_worked_once():
    questions = (
        'a = "covariance(pips[1], sum(pips))"\nb = "correlation(pips[1], sum(pips))"\nc = "sd(sum(pips))"'
    )
    page = " ".join(printed(f'[draw]\nitems = "d6"\ntimes = 2\n[questions]\n{questions}').split())
    assert "Cov(X₁, S) = Cov(X₁, X₁) + Cov(X₁, X₂) bilinearity = Var(X₁)" in page
    assert page.count("shortcut formula") == 1
    assert "E[X₁]" not in page[page.index("c) Find") :]
