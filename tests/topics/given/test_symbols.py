"""Facts in symbols must hold for a range of their values."""

from fractions import Fraction as F

import pytest

from exactprob import Given, InputError

SYMBOLS = ["n", "p", "q"]
TWO_ROOTS = ["P(X = 1) = p^2", "P(X = 2) = 2/9", "P(X = 3) = 1 - p"]  # p is 1/3 or 2/3


def solve(facts, query):
    values = {"X": "1..3"} if "X" in facts[0] else None
    solution = Given(facts=facts, values=values, symbols=SYMBOLS).solve(query)
    assert solution.verify()
    return solution


@pytest.mark.parametrize(
    "facts",
    [
        ["P(A) = p", "P(A, B) = p + 0.1"],
        ["P(A) = p", "P(A, B) = 2p"],
        ["P(A) = p", "P(B) = q", "P(A or B) = p + q + 0.1"],
        ["P(A) = p", "P(B) = p + 1.5"],
        ["P(A) = 1.5 + p^2"],
        ["P(A) = exp(-1)", "P(A, B) = 0.5"],
    ],
)
def test_facts_that_need_a_probability_outside_0_and_1_are_refused(facts):
    with pytest.raises(InputError, match=r"contradict each other|cannot hold") as error:
        Given(facts=["P(C) = 0.5", *facts], symbols=SYMBOLS)
    assert all(fact in str(error.value) for fact in facts)
    assert "P(C)" not in str(error.value)


@pytest.mark.parametrize(
    ("facts", "at", "expected"),
    [
        (["P(A) = n/1000", "P(A, B) = 0.3", "P(A or B) = 0.31"], {"n": 305}, F(5, 1000)),
        (["P(A) = p", "P(B) = q", "P(A or B) = p + q - 0.8"], {"p": F(17, 20)}, F(1, 20)),
        (["P(A) = n/(n + q)", "P(B | A) = (n - 1)/(n + q - 1)"], {"n": 3, "q": 2}, F(3, 5) * F(2, 4)),
        (["P(A) = p^n", "P(B | A) = 1/2"], {"p": F(1, 2), "n": 3}, F(1, 16)),
    ],
)
def test_a_narrow_or_distant_range_is_enough(facts, at, expected):
    assert solve(facts, "P(A, not B)").value.subs(at) == expected


def test_a_symbol_with_two_values_is_not_its_own_answer():
    assert "It is 1/3 or 2/3" in " ".join(str(solve(TWO_ROOTS, "p")).split())
    assert solve(TWO_ROOTS, "2 * p").value is None
    assert solve(TWO_ROOTS, "p * (1 - p)").value == F(2, 9)


def test_what_both_roots_agree_on_is_a_number():
    assert solve(["P(A) = p^2", "P(not A) = 3/4"], "P(A)").value == F(1, 4)


@pytest.mark.parametrize(
    "query", ["P(X = n)", "P(X != n)", "P(X > n)", "P(X + 1 = n)", "P(X in {n, 2})", "expectation(X | X = n)"]
)
def test_a_variable_is_not_compared_with_a_symbol(query):
    with pytest.raises(InputError, match=r"\bn\b"):
        solve(["P(X = 1) = 0.2", "P(X = 2) = 0.3"], query)


def test_nor_is_it_in_a_fact():
    with pytest.raises(InputError, match="depends on n"):
        Given(facts=["P(X = n) = 0"], values={"X": "1..3"}, symbols=SYMBOLS)
