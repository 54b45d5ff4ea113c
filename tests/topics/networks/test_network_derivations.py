"""What a student reads. The networks are Russell and Norvig's alarm and Koller and Friedman's student."""

import re
from fractions import Fraction as F
from itertools import pairwise

from exactprob import Network
from exactprob.core.derivation.blocks import Grid
from exactprob.core.expr.evaluate import evaluate

ALARM = """
P(B) = 0.001
P(E) = 0.002
P(A | B, E) = 0.95
P(A | B, not E) = 0.94
P(A | not B, E) = 0.29
P(A | not B, not E) = 0.001
P(J | A) = 0.9
P(J | not A) = 0.05
P(M | A) = 0.7
P(M | not A) = 0.01
"""
GRADES = {
    "not I, not D": ("0.3", "0.4"),
    "not I, D": ("0.05", "0.25"),
    "I, not D": ("0.9", "0.08"),
    "I, D": ("0.5", "0.3"),
}
STUDENT = [
    "P(D) = 0.4",
    "P(I) = 0.3",
    *(f"P(G = {g} | {case}) = {p}" for case, row in GRADES.items() for g, p in enumerate(row, 1)),
    *(f"P(L | G = {g}) = {p}" for g, p in enumerate(("0.9", "0.6", "0.01"), 1)),
]


def solve(facts, query, **keys):
    solution = Network(facts=facts, **keys).solve(query)
    assert solution.verify()
    return solution


def test_a_dependence_is_a_probability_that_changes():
    solution = solve(ALARM, "independent(J, A)")
    assert solution.value is False
    assert "Since P(J | A) ≠ P(J), J and A are not independent" in str(solution)


def test_a_union_below_its_condition_needs_no_division():
    solution = solve(ALARM, "P(J or M | A)")
    assert solution.value == 1 - F(1, 10) * F(3, 10)
    assert "0.9 + 0.7 − 0.63" in str(solution)


def test_the_tables_of_an_elimination_hold_the_sums_that_its_lines_name():
    solution = solve(STUDENT, "P(L)", values={"G": [1, 2, 3]})
    (first,) = (block for block in solution._worked.derivation.blocks if isinstance(block, Grid))
    rows = {case: [*map(F, row), 1 - sum(map(F, row))] for case, row in GRADES.items()}
    by_skill = [
        [F("0.4") * rows[f"{i}, D"][g] + F("0.6") * rows[f"{i}, not D"][g] for g in range(3)]
        for i in ("I", "not I")
    ]
    assert [evaluate(row[-1].shown) for row in first.rows] == [*by_skill[0], *by_skill[1]]
    assert "g₂(G = 1) = 0.3 × 0.74 + 0.7 × 0.2 = 0.362" in " ".join(str(solution).split())
    assert solution.value == F("0.502336")
    assert "g₃" not in str(solution)


def test_a_long_elimination_is_one_sentence():
    names = [f"X{i}" for i in range(15)]
    links = [
        f"P({b} | {no}{a}) = {p}" for a, b in pairwise(names) for no, p in (("", "3/4"), ("not ", "1/4"))
    ]
    solution = solve(["P(X0) = 1", *links], "P(X14)")
    assert solution.value == F(1, 2) + F(1, 2) ** 15
    assert re.search(r"14\s+hidden\s+variables,\s+in\s+the\s+order", str(solution))
