"""Typed answers to the samples, with their verdicts and the mistakes that they fit."""

from functools import cache
from pathlib import Path

import pytest

import exactprob as ep

ANSWERS = {
    ("tiers", "a"): [
        ("π = (8/15, 4/15, 2/15, 1/15)", "correct"),
        ("pi = [0.533, 0.267, 0.133, 0.0667]", "correct"),
        ("π₄ = 1/15, π₃ = 2/15, π₂ = 4/15, π₁ = 8/15", "correct"),
        ("π2 = 0.5 π1, π3 = 0.25 π1, π4 = 0.125 π1\nso π = (8, 4, 2, 1)/15", "correct"),
        (r"\pi = \begin{pmatrix} 8/15 & 4/15 & 2/15 & 1/15 \end{pmatrix}", "correct"),
        ("π_2 = 0.5 π_1, so π_1 = 8/15, π_2 = 4/15, π_3 = 2/15, π_4 = 1/15", "correct"),
        ("π_2 = 0.5 π_1, so π_1 = 0.4, π_2 = 0.3, π_3 = 0.2, π_4 = 0.1", "review"),
        ("pi_4 = 8/15; pi_2 = 4/15; pi_3 = 2/15; pi_1 = 1/15", "review"),
        ("π = (1/15, 2/15, 4/15, 8/15)", "review"),
        ("π = (8, 4, 2, 1)", "not-normalised"),
        ("(1/4, 1/4, 1/4, 1/4)", "transposed-matrix"),
        ("π = (0.4, 0.3, 0.2, 0.1)", "wrong"),
    ],
    ("repairs", "b"): [
        (r"P^2 = \begin{pmatrix}0.22&0.24&0.54\\0.16&0.22&0.62\\0&0&1\end{pmatrix}", "correct"),
        ("[0.22 0.24 0.54; 0.16 0.22 0.62; 0 0 1]", "correct"),
        ("[[0.16, 0.09, 0.09], [0.04, 0.16, 0.16], [0, 0, 1]]", "entries-raised"),
        ("[[0.22, 0.16, 0], [0.24, 0.22, 0], [0.54, 0.62, 1]]", "review"),
    ],
    ("repairs", "c"): [
        ("p_13^(2) = 0.54, p_13^(3) = 0.702", "correct"),
        ("p13(2) = 0.54, p13(3) = 0.702", "correct"),
        ("0.54", "one-step-too-few"),
        ("0.8076", "one-step-too-many"),
        ("0.027", "entries-raised"),
    ],
    ("repairs", "e"): [
        ("k1 = 1 + 0.4k1 + 0.3k2, k2 = 1 + 0.2k1 + 0.4k2, so k1 = 3", "correct"),
        ("k1 = 8/3, k2 = 3", "wrong"),
        ("2", "step-not-counted"),
    ],
    ("repairs", "h"): [("0.3", "first-step-only")],
    ("repairs", "i"): [(r"\infty", "correct"), ("5/3", "wrong")],
    ("ruin", "a"): [
        ("{4}, {3, 2}, {1}", "correct"),
        ("1; 2,3; 4", "correct"),
        ("The classes are {1} (closed), {2, 3} (not closed) and {4} (closed).", "correct"),
        ("irreducible", "one-way-is-enough"),
        ("{1}, {4}", "closed-classes-only"),
        ("{1, 4}, {2, 3}", "wrong"),
        ("1, 2, 3, 4", "review"),
    ],
    ("ruin", "b"): [("h2 = (1-a)/(1-ab)", "correct")],
    ("two_closed_classes", "b"): [
        ("(1/3, 2/3, 0, 0, 0)", "one-of-many"),
        ("(t/3, 2t/3, 0, 2(1-t)/5, 3(1-t)/5)", "review"),
    ],
    ("two_closed_classes", "c"): [("not unique", "correct"), ("2/5", "one-of-many")],
    ("hidden", "a"): [
        ("α1(calm) = 0.6*0.5 = 0.3, α2(calm) = 0.0904\nP = 0.007696 + 0.028584 = 0.03628", "correct"),
        ("P(Y1 = early, Y2 = punctual, Y3 = late) = 0.03628", "correct"),
        ("0.01512", "max-for-sum"),
    ],
    ("hidden", "b"): [
        ("CCS", "correct"),
        ("X2 = stormy, X1 = calm, X0 = calm", "correct"),
        ("δ0(calm) = 0.3, δ0(stormy) = 0.04\npath: Calm -> Calm -> Stormy, with 0.01512", "correct"),
        ("stormy, calm, calm", "path-reversed"),
        ("calm calm", "wrong"),
        ("calm calm stormy or calm stormy stormy", "review"),
        ("not calm calm stormy", "review"),
    ],
    ("hidden", "c"): [("0.274", "later-outputs-ignored")],
    ("hidden", "g"): [
        ("π_calm = 3/7, π_stormy = 4/7", "wrong"),
        ("Set π_calm = 1, so the answer is 1/1.75 = 4/7", "correct"),
    ],
    ("tied_paths", "a"): [
        ("ACAC", "correct"),
        ("ABAB, ABAC, ACAB, ACAC", "correct"),
        ("ABAB, ABAA", "review"),
    ],
}


@cache
def solutions(sample):
    return ep.load(Path(__file__).parent / "samples" / f"{sample}.toml").solve()


@pytest.mark.parametrize(
    ("sample", "question", "typed", "expected"),
    [(*key, *row) for key, rows in ANSWERS.items() for row in rows],
)
def test_the_verdict_or_the_mistake(sample, question, typed, expected):
    mark = solutions(sample)[question].check(typed)
    assert mark.verdict == expected or (mark.verdict == "wrong" and expected in mark.mistakes)


def test_paths_that_are_chosen_too_early():
    # The best path is A A A. One step at a time, the first output speaks for B, and B is never left.
    model = ep.Markov(
        transitions="from/to A B\nA 1 0\nB 0 1",
        emissions="state/output u v\nA 0.4 0.6\nB 0.9 0.1",
        start={"A": 0.5, "B": 0.5},
    )
    solution = model.solve('viterbi("u v v")')
    assert solution.value == ("A", "A", "A")
    assert solution.check("BBB").mistakes == ("greedy-path",)
    assert {"not-traced-back", "sum-for-max"} <= set(solution.check("BAA").mistakes)


WALK = ep.Markov(transitions="from/to A B C\nA 0 1/2 1/2\nB 1 0 0\nC 1/2 1/2 0", start="A")
FAIR = ep.Markov(transitions="from/to A B C\nA 1/2 1/4 1/4\nB 1/2 1/2 0\nC 1/2 0 1/2")


@pytest.mark.parametrize(
    ("model", "query", "typed", "verdict"),
    [
        (WALK, "period(A)", "aperiodic", "correct"),
        (WALK, "period(A)", "State A is aperiodic, since it can return in 2 or 3 steps", "correct"),
        (WALK, "period(A)", "not aperiodic", "review"),
        (WALK, "P(X[1] = A)", "This is impossible.", "correct"),
        (WALK, "P(X[2] = A)", "impossible", "review"),
        (WALK, "P(X[2] = A)", "p_{AA}^{(2)} = 1/2 + 1/4", "correct"),
        (FAIR, "stationary", "π_A = 1/2, π_B = π_C = 1/4", "correct"),
        (FAIR, "stationary", "π_B = π_C = 1/3, π_A = 1/3", "wrong"),
        (FAIR, "stationary", "pi = [0.5 0.25 0.25]", "correct"),
    ],
)
def test_words_and_notations_of_the_trade(model, query, typed, verdict):
    assert model.solve(query).check(typed).verdict == verdict


def test_impossible_outputs_have_no_path_and_no_mistakes():
    model = ep.Markov(
        transitions="from/to A B\nA 1 0\nB 0 1", emissions="state/output u v\nA 1 0\nB 0 1", start="A"
    )
    solution = model.solve('viterbi("u v")')
    assert solution.check("There is no such path").verdict == "correct"
    assert not list(solution._worked.derivation.mistakes())
