"""Kinds of textbook exercise. Each expected value is worked out beside it, by the textbook's own formula."""

from fractions import Fraction as F

import pytest
import sympy
from support import lines, solved

from exactprob import Given, InputError
from exactprob.core.derivation.blocks import Figure
from exactprob.topics.given.phrases import PHRASES

SCREENING = ["P(D) = 10%", "P(T | D) = 0.8", "P(T | not D) = 0.15"]
MACHINES = ["P(M = 1) = 0.5", "P(M = 2) = 0.3", "P(F | M = 1) = 1%", "P(F | M = 2) = 2%", "P(F | M = 3) = 3%"]
THREE = ["P(A) = 0.5", "P(B) = 0.4", "P(C) = 0.3", "P(A, B) = 0.2", "P(A, C) = 0.15", "P(B, C) = 0.1"]
TWO_TESTS = ["P(D) = 0.01", "P(T1 | D) = P(T2 | D) = 0.9", "P(T1 | not D) = P(T2 | not D) = 0.05"]
APART = ["independent(T1, T2 | D)", "independent(T1, T2 | not D)"]
MARGINALS = ["P(A) = 0.7", "P(B) = 0.6"]
VALUES = {"M": [1, 2, 3]}
R = F(9, 10)


def components(names, chance="0.9"):
    return [*(f"P({name}) = {chance}" for name in names), f"independent({', '.join(names)})"]


def solve(facts, query, method=None, **keys):
    solution = Given(facts=facts, **keys).solve(query, method=method)
    assert solution.verify()
    return solution


def text(solution):
    return " ".join(lines(solution))


def bounds(solution):
    assert solution.value is None
    return solution._worked.derivation.answer.bounds


@pytest.mark.parametrize(
    ("facts", "query", "expected", "law"),
    [
        (SCREENING, "P(D | T)", F(80, 80 + 135), "Bayes’ law"),
        (MACHINES, "P(M = 3 | F)", F(6, 5 + 6 + 6), "total probability"),
        ([*THREE, "P(A, B, C) = 0.05"], "P(A or B or C)", F(120 - 45 + 5, 100), "inclusion and exclusion"),
        ([*THREE, "P(A or B or C) = 0.8"], "P(A, B, C)", F(80 - 120 + 45, 100), "rearranged"),
        ([*MARGINALS, "P(A or B) = 0.9"], "P(not A or not B)", F(6, 10), "De Morgan"),
        (["P(A) = 0.3", "P(A or B) = 0.58", "independent(A, B)"], "P(B)", F(28, 70), "Let x = P(B)"),
        (["P(T) = 0.135", *SCREENING[1:2], "P(T | not D) = 0.05"], "P(D)", F(85, 750), "Let x = P(D)"),
        (["P(A) = 0.3", "P(B) = 0.5", "P(B | A) = 0.8"], "P(B | not A)", F(50 - 24, 70), "rearranged"),
        (TWO_TESTS + APART, "P(D | T1, T2)", F(8100, 8100 + 2475), "independence"),
        (components("ABC"), "P(A or B or C)", 1 - (1 - R) ** 3, "complement"),
        (components("ABC"), "P((A, B) or (A, C) or (B, C))", 3 * R**2 - 2 * R**3, "independence"),
        (
            components("ABCDE"),
            "P((A, D) or (B, E) or (A, C, E) or (B, C, D))",
            2 * R**2 + 2 * R**3 - 5 * R**4 + 2 * R**5,
            "use the condition",
        ),
        (["P(A) = 2 * P(B)", "P(A or B) = 0.6", "P(A, B) = 0"], "P(A)", F(4, 10), "3x"),
        (["P(A) = P(B)", "P(A or B) = 0.64", "independent(A, B)"], "P(A)", F(4, 10), "0.4 and 1.6"),
        (["P(M <= 1) = 0.2", "P(M <= 2) = 0.5"], "P(M = 2)", F(3, 10), "P(M ≤ 2) − P(M ≤ 1)"),
        (["P(M = 1) = 0.2", "P(M = 2) = 0.3"], "variance(M)", F(59, 10) - F(23, 10) ** 2, "complement"),
        (
            ["P(A) = 0.5", "P(B) = 0.6", "P((A, not B) or (not A, B)) = 0.5"],
            "P(A, B)",
            F(3, 10),
            "joint table",
        ),
    ],
)
def test_textbook_exercises(facts, query, expected, law):
    solution = solve(facts, query, values=VALUES if "M" in query else None)
    assert solution.value == expected
    assert law in text(solution)


def test_bayes_takes_four_lines():
    assert lines(solve(SCREENING, "P(D | T)"))[1:] == [
        "P(T) = P(T | D) × P(D) + P(T | ¬D) × P(¬D) total probability",
        "= 0.8 × 0.1 + 0.15 × (1 − 0.1) = 0.08 + 0.135 = 0.215",
        "P(D | T) = P(T | D) × P(D) / P(T) Bayes’ law",
        "= 0.8 × 0.1 / 0.215 = 0.08/0.215 = 16/43 ≈ 0.372",
    ]


def test_a_complement_of_what_was_derived_is_not_derived_again():
    chain = ["P(A) = 0.5", "P(B | A) = P(C | B) = 0.7", "P(B | not A) = P(C | not B) = 0.2"]
    assert text(solve(chain, "P(C)")).count("total probability") == 2


def test_the_tree_marks_the_paths_to_the_evidence():
    blocks = solve(SCREENING, "P(D | T)")._worked.derivation.blocks
    (tree,) = (block.picture for block in blocks if isinstance(block, Figure))
    leaves = [(leaf.chance.value, leaf.used) for branch in tree.branches for leaf in branch.branches]
    assert leaves == [(F(8, 10), True), (F(2, 10), False), (F(15, 100), True), (F(85, 100), False)]


def test_natural_frequencies_are_whole_numbers():
    solution = solve(MACHINES, "P(M = 3 | F)", "frequencies", values=VALUES)
    assert solution.value == F(6, 17)
    assert "M = 3 0.2 × 1000 = 200 0.03 × 200 = 6 194" in lines(solution)


def test_the_bayes_table_has_a_row_for_each_hypothesis():
    solution = solve(SCREENING, "P(D | T)", "bayes-table")
    assert solution.value == F(16, 43)
    assert {"D 0.1 0.8 0.08 16/43", "¬D 0.9 0.15 0.135 27/43"} <= set(lines(solution))


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ("16/19", "base-rate-neglected"),
        ("0.8", "swapped-conditional"),
        ("16/169", "specificity-for-false-alarm"),
    ],
)
def test_the_mistakes_of_bayes_are_recognised(answer, mistake):
    assert mistake in solve(SCREENING, "P(D | T)").check(answer).mistakes


def test_a_mistake_that_needs_an_open_probability_is_not_offered():
    derivation = solve(["P(A, B) = 0.2", "P(B) = 0.5"], "P(A | B)")._worked.derivation
    offered = {mistake.id for mistake in derivation.mistakes()}
    assert "joint-for-conditional" in offered
    assert not offered & {"swapped-conditional", "condition-ignored", "base-rate-neglected"}


@pytest.mark.parametrize(
    ("facts", "query", "low", "high"),
    [
        (MARGINALS, "P(A, B)", F(3, 10), F(6, 10)),
        (MARGINALS, "P(A | B)", F(1, 2), 1),
        (TWO_TESTS, "P(T1, T2 | D)", F(8, 10), F(9, 10)),
        (TWO_TESTS + APART[:1], "P(D | T1, T2)", F(81, 81 + 495), 1),
        (["P(A) = 0.5", "independent(A, B)"], "P(A or B)", F(1, 2), 1),
        (["P(M = 1) = 0.2"], "expectation(M)", F(18, 10), F(26, 10)),
        (["P(A, B) = 1/6", "P(not A, not B) = 1/3", "independent(A, B)"], "P(A)", F(1, 3), F(1, 2)),
    ],
)
def test_nothing_is_assumed(facts, query, low, high):
    assert bounds(solve(facts, query, values=VALUES if "M" in query else None)) == (low, high)


def test_a_bound_that_no_table_reaches_is_strict():
    assert "0 < P(A) ≤ 1" in text(solve(["P(B | A) = 0.5"], "P(A)"))


def test_an_impossible_condition_has_no_answer():
    assert "has probability 0" in text(solve(["P(A | B) = 1"], "P(A | B, not A)"))


def test_expectation_is_linear_without_a_joint_distribution():
    facts, values = ["P(X = 0) = 0.3", "P(Y = 0) = 0.6"], {"X": [0, 1], "Y": [0, 1]}
    assert solve(facts, "expectation(2 * X + Y)", values=values).value == F(18, 10)
    assert solve(facts, "variance(X + Y)", values=values).value is None
    assert solve(facts, "distribution(X + Y)", values=values).value is None


@pytest.mark.parametrize(
    ("facts", "query", "expected"),
    [
        (SCREENING, "independent(D, T)", False),
        ([*MARGINALS, "P(A or B) = 0.88"], "independent(A, B)", True),
        (MARGINALS, "independent(A, B)", None),
        (["P(B | A) = P(B | not A) = 0.2"], "independent(A, B)", True),
        (TWO_TESTS + APART, "independent(T1, T2)", False),
        (components("ABC"), "independent(A, B or C)", True),
        (
            ["P(A) = P(B) = P(C) = 1/2", "independent(A, B)", "independent(A, C)", "independent(B, C)"],
            "independent(A, B, C)",
            None,
        ),
        (["P(A, B) = 0", "P(A | A or B) = 1/2"], "independent(A, B)", False),
    ],
)
def test_independence_is_yes_no_or_open(facts, query, expected):
    assert solve(facts, query).value is expected


def test_symbols_give_a_formula():
    b, h, f = sympy.symbols("b h f")
    facts = ["P(D) = b", "P(T | D) = h", "P(T | not D) = f"]
    found = solve(facts, "P(D | T)", symbols=["b", "h", "f"]).value
    assert sympy.cancel(found - b * h / (b * h + (1 - b) * f)) == 0
    assert solve(facts, "independent(D, T)", symbols=["b", "h", "f"]).value is None
    assert solve(["P(A) = b", "P(B) = h"], "P(A, B)", symbols=["b", "h"]).value is None


def test_a_symbol_that_the_facts_fix_is_solved_for():
    facts = ["P(M = 1) = k", "P(M = 2) = 2k", "P(M = 3) = 3k"]
    assert solve(facts, "k", values=VALUES, symbols=["k"]).value == F(1, 6)
    assert solve(facts, "expectation(M)", values=VALUES, symbols=["k"]).value == F(1 + 4 + 9, 6)


def test_an_irrational_root_stays_exact():
    found = solve([*components("ABC", "p"), "P(A or B or C) = 0.99"], "p", symbols=["p"]).value
    assert sympy.expand((1 - found) ** 3) == sympy.Rational(1, 100)


def test_an_unknown_can_be_used_in_arithmetic():
    facts = ["P(T) = 0.135", "P(T | D) = 0.9", "P(T | not D) = 0.05"]
    assert solve(facts, "P(D) / P(not D)").value == F(1, 9)


def test_the_smallest_conflict_is_named():
    facts = ["P(A) = 0.5", "P(B) = 0.4", "P(A or B) = 0.3", "P(C | A) = 0.1", "P(A, B) = 0.2"]
    with pytest.raises(InputError, match='smallest set that conflicts is "P.A. = 0.5" and "P.A or B. = 0.3"'):
        Given(facts=facts)


@pytest.mark.parametrize(
    "facts",
    [
        ["P(A) = 0", "P(B | A) = 0.5"],
        ["P(A) = 0.5", "P(B) = 0.4", "P(A, B) = 0", "independent(A, B)"],
        ["P(A, not B) = 0.4", "P(not A, B) = 0.4", "independent(A, B)"],
    ],
)
def test_contradictions_are_refused(facts):
    with pytest.raises(InputError, match="contradict each other") as error:
        Given(facts=facts)
    assert all(fact in str(error.value) for fact in facts)


@pytest.mark.parametrize(
    ("facts", "query", "method", "message"),
    [
        (["independent(A, B)", "P(A or B) = 0.8"], "P(A, B)", None, "beyond the method"),
        (["P(A, B) = P(A) * P(B)"], "P(A)", None, r"independent\(A, B\)"),
        ([f"P(A{i}) = 0.5" for i in range(13)], "P(A1)", None, "4,096 entries"),
        (SCREENING, "P(D, T)", "bayes-table", "causes and their evidence"),
        (SCREENING, "P(D | Test)", None, "nothing is called"),
    ],
)
def test_refusals_say_why(facts, query, method, message):
    with pytest.raises(InputError, match=message):
        solve(facts, query, method)


def test_german_has_every_argument_that_english_has():
    from string import Formatter

    for name, pair in PHRASES.items():
        english, german = ({field for _, field, _, _ in Formatter().parse(words) if field} for words in pair)
        assert english == german, name


def test_a_file_in_german():
    problem = '[notation]\nlanguage = "de"\ndecimal = ","\n[given]\nfacts = ["P(A) = 0.7", "P(B) = 0.6"]\n'
    assert "Es folgt nur 0,3 ≤" in text(solved(problem + '[questions]\na = "P(A, B)"')["a"])


def test_a_conditional_mean_needs_no_probability_of_its_condition():
    facts = ["P(M = 1 | A) = 0.2", "P(M = 2 | A) = 0.3"]
    assert solve(facts, "expectation(M | A)", values=VALUES).value == F(2 + 6 + 15, 10)


def test_frequencies_can_split_by_a_comparison():
    facts = ["P(M > 1) = 0.4", "P(F | M > 1) = 0.5", "P(F | M <= 1) = 0.1"]
    assert solve(facts, "P(M > 1 | F)", "frequencies", values=VALUES).value == F(20, 20 + 6)


@pytest.mark.parametrize("chance", ["0.9^n", "(5/6)^(n + 1)", "1 - 0.5^n", "1 / 2^n", "p^n"])
def test_a_symbol_may_stand_in_an_exponent(chance):
    model = Given(facts=[f"P(A) = {chance}", "P(B | A) = 1/2"], symbols=["n", "p"])
    solution = model.solve("P(A, B)")
    assert solution.verify() and solution == model.solve(f"({chance}) / 2")
