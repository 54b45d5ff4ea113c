import pytest
from support import lines

import exactprob as ep


def test_the_chain_rule_takes_one_factor_a_line():
    assert lines(ep.solve("chain_rule(A, B, C, D)")) == [
        "P(A, B, C, D) = P(A | B, C, D) × P(B, C, D) chain rule",
        "= P(A | B, C, D) × P(B | C, D) × P(C, D)",
        "= P(A | B, C, D) × P(B | C, D) × P(C | D) × P(D)",
    ]


@pytest.mark.parametrize("method", ["definition", "chain-rules"])
def test_both_ways_reach_bayes_law(method):
    solution = ep.solve("bayes(B | A)", method=method)
    assert solution.value == "P(B | A) = P(A | B) × P(B) / P(A)"
    assert solution.verify()


@pytest.mark.parametrize(
    ("query", "law"),
    [
        ("definition(W = late | H = red)", "P(W = late | H = red) = P(W = late, H = red) / P(H = red)"),
        ("total_probability(A, B)", "P(A) = P(A | B) × P(B) + P(A | ¬B) × P(¬B)"),
        ("chain_rule(A, B | C)", "P(A, B | C) = P(A | B, C) × P(B | C)"),
        ("naive_bayes(c | f1, f2)", "P(c | f1, f2) ∝ P(f1 | c) × P(f2 | c) × P(c)"),
        ("naive_bayes(c | f1)", "P(c | f1) ∝ P(f1 | c) × P(c)"),
        (
            "naive_bayes(y = 1 | u = a, v = b)",
            "P(y = 1 | u = a, v = b) ∝ P(u = a | y = 1) × P(v = b | y = 1) × P(y = 1)",
        ),
        ("naive_bayes()", "P(c | f1, f2, …, f_n) ∝ P(f1 | c) × P(f2 | c) × … × P(f_n | c) × P(c)"),
    ],
)
def test_a_law_ends_in_its_textbook_form(query, law):
    solution = ep.solve(query)
    assert solution.value == law
    assert solution.verify()


@pytest.mark.parametrize(
    "query", ["chain_rule(A)", "bayes(A)", "bayes(A | A)", "bayes(A | not A)", "naive_bayes(c)", "P(A | B)"]
)
def test_a_law_without_its_events_is_explained(query):
    with pytest.raises(ep.InputError):
        ep.solve(query)
