"""The queries that are derived once for all models."""

import pickle
from dataclasses import replace
from fractions import Fraction as F

import planting
import pytest
from support import lines, printed

import exactprob as ep
from exactprob.core.derivation.answers import Undefined
from exactprob.core.verification.verify import verify

ROWS = "X Y\n0 0\n0 1\n1 1\n1 1"
# In each, X and Y are 0 and 0 with probability 1/4, 0 and 1 with 1/4, and 1 and 1 with 1/2.
MODELS = {
    "table": ep.Table(data=ROWS),
    "given": ep.Given(
        values={"X": [0, 1], "Y": [0, 1]},
        facts=["P(X = 0) = 1/2", "P(Y = 1 | X = 0) = 1/2", "P(Y = 1 | X = 1) = 1"],
    ),
    "naive_bayes": ep.NaiveBayes(data=ROWS, target="X"),
}
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def assert_faults_are_caught(solution):
    assert solution.verify() and pickle.loads(pickle.dumps(solution)).value == solution.value
    worked = solution._worked
    for _, faulty in planting.faults(worked.derivation):
        with pytest.raises(ep.VerificationError):
            verify(worked.query, faulty)


@every_model
def test_the_joint_distribution_is_a_table(model):
    solution = model.solve("distribution(X, Y)")
    assert solution.value == (("X/Y", "0", "1"), ("0", F(1, 4), F(1, 4)), ("1", 0, F(1, 2)))
    assert_faults_are_caught(solution)
    assert solution.check("1/4 1/4 0 1/2").verdict == "correct"


@every_model
@pytest.mark.parametrize(("events", "truth"), [("X = 1, Y = 0", True), ("X = 0, Y = 1", False)])
def test_events_are_disjoint_if_they_never_occur_together(model, events, truth):
    solution = model.solve(f"disjoint({events})")
    assert solution.value is truth
    assert_faults_are_caught(solution)


@pytest.mark.parametrize(("first", "truth"), [("0.3", None), ("0.4", False)])
def test_open_facts_may_still_rule_out_that_events_are_disjoint(first, truth):
    solution = ep.Given(facts=[f"P(A) = {first}", "P(B) = 0.7"]).solve("disjoint(A, B)")
    assert solution.value is truth and solution.verify()
    worked = solution._worked
    for other in {True, False, Undefined(None)} - {truth, Undefined(None) if truth is None else truth}:
        with pytest.raises(ep.VerificationError):
            verify(worked.query, replace(worked.derivation, result=other))


def test_dice_have_the_shared_queries_too():
    dice = ep.Draw(items="d4", times=2)
    assert dice.solve("disjoint(sum(pips) = 2, max(pips) = 4)").value is True
    solution = dice.solve("distribution(min(pips), max(pips))")
    assert solution.value[1] == ("1", F(1, 16), F(1, 8), F(1, 8), F(1, 8))
    assert_faults_are_caught(solution)


def test_a_joint_table_can_be_in_decimals():
    problem = (
        '[table]\ncrosstab = "W/H brown red\\nearly 20 10\\nlate 30 5"\n[notation]\nnumbers = "decimals"\n'
    )
    text = printed(problem + '[questions]\na = "distribution(W, H)"')
    assert "= 20/65 ≈ 0.308" in text and "0.0769" in text


@pytest.mark.parametrize(
    ("query", "working"),
    [
        ("C(10, 4)", "10! / (4! × 6!) = 10 × 9 × 8 × 7 / (4 × 3 × 2 × 1) = 210"),
        ("factorial(4)", "4 × 3 × 2 × 1 = 24"),
        ("C(4, 2) / C(52, 2)", "6/1326 = 1/221"),
        ("1 - 0.9^3", "1 − 0.729"),
        ("log2(3) + log2(8)", "log₂(3) + 3"),
    ],
)
def test_a_calculation_shows_its_arithmetic(query, working):
    solution = ep.solve(query)
    assert working in str(solution) and solution.verify()


@pytest.mark.parametrize("query", ["expectation(X)", "distribution(X + Y)", "1 + 1"])
def test_a_method_that_does_not_fit_is_refused(query):
    for model, method in ((MODELS["table"], "probabilities"), (MODELS["given"], "frequencies")):
        with pytest.raises(ep.InputError, match="one way only"):
            model.solve(query, method)


def test_a_test_of_independence_follows_the_method():
    assert "relative frequency" in str(MODELS["table"].solve("independent(X = 0, Y = 1)", "counting"))


def test_a_function_of_a_tables_variables_is_worked_cell_by_cell():
    table = ep.Table(data="X p\n0 0.1\n1 0.4\n2 0.3\n3 0.2", weight="p")
    solution = table.solve("distribution((X - 2)^2)")
    assert "1 1 and 3 0.4 + 0.2 = 0.6" in lines(solution)
    assert_faults_are_caught(solution)
    assert "1 × 1 × 2/4" in str(MODELS["table"].solve("expectation(X * Y)"))


def test_a_table_of_probabilities_is_printed_once():
    problem = '[table]\ndata = "X p\\n0 0.25\\n4 0.75"\nweight = "p"\n[questions]\na = "expectation(X)"\nb = "P(X > 1)"'
    assert printed(problem).count("0.25  0.75") == 1


@every_model
@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("covariance(X, Y)", F(1, 2) - F(1, 2) * F(3, 4)),
        ("correlation(X, Y)^2", F(1, 8) ** 2 / (F(1, 4) * F(3, 16))),
        ("quantile(X + Y, 0.3)", 1),
        ("median(X + Y)", 1),
        ("quantile(X + Y, 0.51)", 2),
        ("covariance(X, Y | Y = 1)", 0),
        ("correlation(X, Y | Y = 1)", None),
        ("median(X | X = 1, Y = 0)", None),
        ("cdf(X | X = 1, Y = 0)", None),
    ],
)
def test_summaries_of_a_finite_model(model, query, value):
    if model is MODELS["naive_bayes"] and query.startswith("correlation"):
        with pytest.raises(ep.InputError, match="variance is for one Gaussian feature"):
            model.solve(query)
        return
    solution = model.solve(query)
    assert solution.value == value
    assert_faults_are_caught(solution)


def test_the_sd_is_the_root_of_the_variance():
    solution = ep.Draw(items="d6", times=2).solve("sd(sum(pips))")
    assert solution.value**2 == F(35, 6)
    assert_faults_are_caught(solution)
    assert solution.check("5.83").mistakes == ("variance-for-sd",)


def test_a_median_between_two_values_is_another_convention():
    assert ep.Draw(items="d6").solve("median(pips)").check("3.5").verdict == "other-convention"


@every_model
def test_the_cdf_is_a_step_function(model):
    solution = model.solve("cdf(X + Y)")
    (letter,) = solution.value.free_symbols
    steps = [solution.value.subs(letter, x) for x in (-1, 0, F(1, 2), 1, 2, 9)]
    assert steps == [0, F(1, 4), F(1, 4), F(1, 2), 1, 1]
    assert_faults_are_caught(solution)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("F(y) = {0 for y < 0; 1/4 for 0 ≤ y < 1; 1 for y ≥ 1}", "correct"),
        ("0 if y<0\n0.25 if 0<=y<1\n1 otherwise", "correct"),
        (r"F(y)=\begin{cases}0 & y<0\\ \frac14 & 0\le y<1\\ 1 & \text{otherwise}\end{cases}", "correct"),
        ("1/4 on [0, 1)", "correct"),
        ("0 for y <= 0; 1/4 for 0 < y <= 1; 1 for y > 1", "review"),
        ("1/4", "review"),
        ("a staircase", "review"),
        ("0 for y < 0; 3/4 for 0 <= y < 1; 1 for y >= 1", "wrong"),
        ("0 for y < 0; 1/4 for 0 <= y < 1; 3/4 for y >= 1", "wrong"),
    ],
)
def test_a_function_is_marked_piece_by_piece(typed, verdict):
    assert MODELS["table"].solve("cdf(Y)").check(typed).verdict == verdict
