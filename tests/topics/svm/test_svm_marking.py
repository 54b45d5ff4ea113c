"""Typical mistakes are named, and every optimal answer is right."""

import csv
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog
from support import run

import exactprob as ep

THREE_POINTS = "x1 x2 y\n3 3 1\n4 3 1\n1 1 -1"
RECTANGLE = "x1 x2 y\n0 0 -1\n0 1 -1\n2 0 1\n2 1 1"


@pytest.mark.parametrize(
    ("query", "answer", "mistake"),
    [
        ("margin", "1.41", "half-margin"),
        ("margin", "4", "root-omitted"),
        ("weights", "(-1/2, -1/2)", "sign-flipped"),
        ("weights", "(1, 1)", "wrong-scale"),
        ("weights", "(0.707, 0.707)", "wrong-scale"),
        ("bias", "-4", "wrong-scale"),
        ("alpha(3)", "-1/4", "signed-alpha"),
        ("slack(2)", "-1/2", "negative-slack"),
        ("objective", "1/2", "half-omitted"),
        ("decision(x1 = 2, x2 = 4)", "3", "bias-omitted"),
    ],
)
def test_mistakes_are_named(query, answer, mistake):
    mark = ep.SVM(data=THREE_POINTS, target="y").solve(query).check(answer)
    assert mark.verdict == "wrong" and mistake in mark.mistakes


# With C = 1/10 the rectangle has w = (2/5, 0) and any b from -1 to 1/5.
@pytest.mark.parametrize(
    ("C", "query", "right", "wrong"),
    [
        (None, "alpha(1)", ["0", "1/4", "0.5"], ["0.6", "-0.1"]),
        (None, "support_vectors", ["1, 3", "2, 4", "1, 2, 3, 4"], ["1, 4", "1, 2, 3", "1, 3, 9"]),
        (0.1, "bias", ["-1", "0", "1/5"], ["1/4", "-1.1"]),
        (0.1, "slack(1)", ["0", "6/5"], ["1.3"]),
        (0.1, "slack(3)", ["0", "6/5"], ["-0.1"]),
        (0.1, "decision(x1 = 5, x2 = 0)", ["1", "11/5"], ["2.3", "0.9"]),
        (0.1, "classify(x1 = 1.2, x2 = 0)", ["1", "-1"], []),
        (0.1, "classify(x1 = 5, x2 = 0)", ["1"], ["-1"]),
    ],
)
def test_any_optimum_earns_full_marks(C, query, right, wrong):
    solution = ep.SVM(data=RECTANGLE, target="y", C=C).solve(query)
    assert {solution.check(answer).verdict for answer in right} <= {"correct", "other-convention"}
    assert [answer for answer in wrong if solution.check(answer).verdict != "wrong"] == []


def test_valid_support_sets_are_those_that_a_linear_program_finds():
    points, signs = [(0, 0), (0, 1), (0, 3), (2, 1), (2, 2), (2, 3)], [-1, -1, -1, 1, 1, 1]
    rows = [{"x1": a, "x2": b, "y": y} for (a, b), y in zip(points, signs, strict=True)]
    solution = ep.SVM(data=rows, target="y").solve("support_vectors")
    columns = np.array([(*point, 1) for point in points]).T * signs
    for chosen in (rows for size in range(1, 7) for rows in combinations(range(6), size)):
        bounds = [(1e-3, None) if row in chosen else (0, 0) for row in range(6)]
        is_optimal = linprog(np.zeros(6), A_eq=columns, b_eq=[1, 0, 0], bounds=bounds).status == 0
        mark = solution.check(", ".join(str(row + 1) for row in chosen))
        assert (mark.verdict == "correct") == is_optimal, chosen


def test_later_answers_follow_through_from_wrong_weights(tmp_path):
    problem, answers, marks = (tmp_path / name for name in ("svm.toml", "answers.csv", "marks.csv"))
    problem.write_text(
        '[svm]\ntarget = "y"\ndata = """\nx1 x2 y\n4 4 1\n1 1 -1"""\n[questions]\na = "weights"\nb = "margin"\n'
        'c = "decision(x1 = 4, x2 = 0)"\nd = "classify(x1 = 4, x2 = 0)"\n'
    )
    answers.write_text('student,a,b,c,d\ns1,"(1, 1)",sqrt(2),7/3,1\n')
    run("grade", problem, answers, "-o", marks)
    (row,) = csv.DictReader(marks.read_text("utf-8-sig").splitlines())
    assert [row[question] for question in "abcd"] == ["0", "1", "1", "1"]
