"""Follow-through is earned: by honest work from a wrong value, and by nothing else."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import quick

import exactprob
from exactprob.marking.marker import Marker
from exactprob.problem import read_problem

PROBLEMS = Path(__file__).parent / "problems"
EXAMS = ("clinic", "coins", "filter", "mail", "picnic", "plane", "travel", "urn")


@cache
def questions(problem):
    if "[" in problem:
        return [solution._worked for solution in exactprob.loads(problem).solve().values()]
    return read_problem(PROBLEMS / f"{problem}.toml").worked().questions


@cache
def marker(problem):
    return Marker(questions(problem))


def verdicts(problem, **answers):
    marks = marker(problem).mark({id: str(answer) for id, answer in answers.items()})
    return [marks[id].verdict for id in answers]


DIE = """
[draw]
items = "d6"
times = 2
[questions]
seven = "P(sum(pips) = 7)"
six = "P(pips[1] > 5)"
sixes = "P(pips[1] = 6, pips[2] = 6)"
table = "distribution(count(pips = 6))"
some = "P(count(pips = 6) >= 1)"
mean = "expectation(count(pips = 6))"
variance = "variance(count(pips = 6))"
"""
# w = (-2, 2), so the margin's own 2 equals a weight.
STEEP = """
[svm]
target = "y"
data = "x1 x2 y\\n0 1 1\\n0.5 0.5 -1"
[questions]
weights = "weights"
margin = "margin"
"""
CHANGED = """
[given]
facts = ["P(S) = 0.2", "P(F | S) = 0.9", "P(F | not S) = 0.05"]
[questions]
flagged = "P(F)"
other = { ask = "P(not F)", with = { facts = ["P(S) = 0.5", "P(F | S) = 0.4", "P(F | not S) = 0.04"] } }
"""


@pytest.mark.parametrize(
    ("problem", "answers", "verdict"),
    [
        ("filter", {"precision": 7, "recall": 7, "f1": 7}, "wrong"),
        ("filter", {"precision": 2, "f1": "28/27"}, "wrong"),
        ("filter", {"precision": 0, "f1": 0}, "wrong"),
        ("filter", {"precision": 1, "f1": "14/17"}, "review"),
        ("filter", {"precision": 0.6, "recall": 0.6, "f1": 0.6}, "review"),
        ("filter", {"precision": 0.6, "recall": 0.6, "f1": "2*0.6*0.6/1.2 = 0.6"}, "follow-through"),
        ("filter", {"matrix": "20 10 5 65", "precision": 0.8}, "follow-through"),
        ("filter", {"matrix": "20 10 5 65", "precision": 0.75}, "wrong"),
        (STEEP, {"weights": "(-1, 1)", "margin": 0.5}, "wrong"),
        (STEEP, {"weights": "(-1, 1)", "margin": "sqrt(2)"}, "follow-through"),
        ("plane", {"weights": "(2, 0)", "bias": -5}, "follow-through"),
        ("plane", {"weights": "(2, 0)", "bias": -4}, "wrong"),
        ("clinic", {"joint": "35%", "positive": ".35+.096=44.6%"}, "follow-through"),
        ("clinic", {"joint": "35%", "positive": "0.446"}, "follow-through"),
        ("clinic", {"positive": "0.2", "ill": "P(D|T) = 0.034/0.2 = 0.17"}, "follow-through"),
        ("clinic", {"positive": "0.2", "ill": "0.034/0.2 = 0.19"}, "wrong"),
        ("clinic", {"positive": "0.02", "ill": "1.7"}, "wrong"),
        (DIE, {"seven": "1/5", "sixes": "1/25"}, "wrong"),
        (DIE, {"seven": "1/5", "sixes": "1/5 * 1/5"}, "review"),
        (DIE, {"six": "1/5", "sixes": "1/25"}, "follow-through"),
        (DIE, {"table": "0: 1/2, 1: 1/3, 2: 1/6", "some": "1/2"}, "follow-through"),
        (DIE, {"table": "0: 1/2, 1: 1/3, 2: 1/6", "mean": "2/3"}, "follow-through"),
        (DIE, {"table": "0: 1/2, 1: 1/3, 2: 1/6", "variance": "5/9"}, "follow-through"),
        (DIE, {"table": "0: 1/2, 1: 1/2, 2: 1/2", "mean": "3/2"}, "wrong"),
        (DIE, {"mean": "1/2", "variance": "7/18 - 1/4 = 5/36"}, "follow-through"),
        (CHANGED, {"flagged": 0.35, "other": 0.65}, "wrong"),
    ],
)
def test_an_earlier_answer_replaces_its_own_quantity_and_no_other(problem, answers, verdict):
    assert verdicts(problem, **answers)[-1] == verdict


@quick
@given(st.sampled_from(EXAMS), st.sampled_from(["0", "1", "7", "0.5", "1/2", "50%", "0.25", "(1, 1)"]))
def test_a_paper_of_one_constant_earns_no_follow_through(problem, constant):
    answers = {worked.question.id: constant for worked in questions(problem)}
    assert "follow-through" not in verdicts(problem, **answers)


@quick
@given(st.sampled_from(EXAMS), st.data())
def test_a_paper_of_zeros_and_ones_earns_no_follow_through(problem, data):
    bits = st.sampled_from(["0", "1", "(1, 0)", "(1, 1)", "yes", "no", "Ham"])
    answers = {worked.question.id: data.draw(bits) for worked in questions(problem)}
    assert "follow-through" not in verdicts(problem, **answers)


def from_the_joint(joint):
    positive = joint + Fraction("0.096")
    ill = joint / positive
    return "clinic", {
        "joint": joint,
        "positive": positive,
        "ill": ill,
        "well": 1 - ill,
        "expected": 14500 * positive,
    }


def from_a_score(spam):
    ham = Fraction(1, 30)
    return "mail", {"spam": spam / 20, "posterior": spam / (spam + 20 * ham), "class": "Ham"}


def from_the_precision(precision):
    recall = Fraction(7, 10)
    return "filter", {"precision": precision, "f1": 2 * precision * recall / (precision + recall)}


def from_the_weights(share):
    return "plane", {"weights": f"({share}, 0)", "bias": 1 - 3 * share, "margin": 2 / share}


def from_a_table(none):
    one, two = (1 - none) * Fraction(3, 4), (1 - none) / 4
    mean = one + 2 * two
    table = f"0: {none}, 1: {one}, 2: {two}"
    return DIE, {"table": table, "some": 1 - none, "mean": mean, "variance": one + 4 * two - mean**2}


@quick
@given(
    st.sampled_from([from_the_joint, from_a_score, from_the_precision, from_the_weights, from_a_table]),
    st.integers(5, 60),
)
def test_a_paper_worked_honestly_from_one_wrong_value_earns_all_of_it(worked_from, hundredths):
    problem, answers = worked_from(Fraction(hundredths, 101))
    first, *later = verdicts(problem, **answers)
    assume(first == "wrong")
    assert set(later) == {"follow-through"}
