"""Calculations whose parts the facts leave open."""

from fractions import Fraction as F

import pytest

from exactprob import Given, InputError

UNION = ["P(A or B) = 0.6", "P(A, B) = 0.2"]
TWO_ROOTS = ["P(A, B) = 1/6", "P(not A, not B) = 1/3", "independent(A, B)"]
MANY = [*UNION, *(f"P({name} | A) = 1/2" for name in "CDE")]


def solve(facts, query):
    solution = Given(facts=facts).solve(query)
    solution.verify()
    return solution


@pytest.mark.parametrize(
    ("facts", "query", "value"),
    [
        (UNION, "P(not A) + P(not B)", 2 - F(6, 10) - F(2, 10)),
        (MANY, "P(A) + P(B)", F(8, 10)),
        (TWO_ROOTS, "P(A) + P(B)", F(1, 2) + F(1, 3)),
        (["P(A) = 0.7", "P(B) = 0.6"], "P(A | B) / P(B | A)", F(7, 6)),
        (["P(A | B) = 1/2", "P(B | A) = 1/4"], "P(A) / P(B)", 2),
    ],
)
def test_open_parts_may_cancel(facts, query, value):
    assert solve(facts, query).value == value


def test_an_open_sum_has_bounds():
    assert "between −2/5 and 2/5" in repr(solve(UNION, "P(A) - P(B)"))


@pytest.mark.parametrize(
    ("facts", "query"), [(UNION, "P(A) * P(B)"), (MANY, "P(A) * P(C)"), (TWO_ROOTS, "P(A) - P(B)")]
)
def test_a_calculation_that_varies_is_open(facts, query):
    solution = solve(facts, query)
    assert solution.value is None
    assert "do not determine P(A) " in " ".join(str(solution).split())


def test_what_cannot_be_settled_is_not_called_open():
    with pytest.raises(InputError, match="beyond the method"):
        solve(MANY, "P(C, A) / P(D, A)")


def test_neither_of_two_is_the_complement_of_their_union():
    text = str(solve(["P(A) = 0.5", "P(B) = 0.4", "P(A, B) = 0.3"], "P(not A, not B)"))
    assert "1 − P(A ∪ B)" in text
    assert "¬A ∪ ¬B" not in text


def test_a_probability_minus_itself_is_not_open():
    assert solve(UNION, "P(A) - P(A)").value == 0


def test_means_that_cancel_are_not_called_open():
    model = Given(facts=["P(X + Y = 1) = 1"], values={"X": [0, 1], "Y": [0, 1]})
    assert model.solve("expectation(X) - expectation(Y)").value is None
    with pytest.raises(InputError, match="beyond the method"):
        model.solve("expectation(X) + expectation(Y)")
