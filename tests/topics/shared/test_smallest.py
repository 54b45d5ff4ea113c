"""smallest(n, …) in several models, against trying each number in plain Python."""

from dataclasses import replace
from fractions import Fraction as F
from itertools import count, product
from math import comb, perm

import pytest
from support import lines

import exactprob as ep
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.nodes import number
from exactprob.core.verification.verify import verify


def draw(items, times="n", replace=True):
    return lambda: ep.Draw(items=items, times=times, replace=replace, symbols=["n"])


def given(*facts):
    return lambda: ep.Given(facts=list(facts), symbols=["n"])


def sixes(n, k):
    return F(comb(n, k) * 5 ** (n - k), 6**n) if k <= n else 0


def rolls(n, test):
    return F(sum(map(test, product(range(1, 5), repeat=n))), 4**n)


DICE, DAYS = draw("d6"), draw({"day": "1..365"})
SOCKS = draw({"sock": {"red": "n", "black": 6}}, 2, False)
TEST = given("P(D) = n/100", "P(T | D) = 0.9", "P(T | not D) = 0.05")
CASES = [
    (DAYS, "P(distinct(day) < n) > 1/2", lambda n: 2 * perm(365, n) < 365**n),
    (DAYS, "P(count(day = 1) >= 1) > 1/2", lambda n: F(364, 365) ** n < F(1, 2)),
    (DICE, "0.99 <= P(count(pips = 6) >= 1)", lambda n: sixes(n, 0) <= F(1, 100)),
    (DICE, "P(count(pips = 6) < 3) < 0.001", lambda n: sum(sixes(n, k) for k in range(3)) < F(1, 1000)),
    (DICE, "P(count(pips = 6) = 2) > 0.29", lambda n: sixes(n, 2) > F(29, 100)),
    (DICE, "P(count(pips = 6) >= 2) > P(count(pips = 6) = 0)", lambda n: 1 - sixes(n, 1) > 2 * sixes(n, 0)),
    (DICE, "P(pips[3] = 6, count(pips = 1) >= 1) > 0", lambda n: n >= 3),
    (DICE, "expectation(sum(pips)) > 20", lambda n: 7 * n > 40),
    (draw("coin"), "P(count(heads) = 0) <= 1/8", lambda n: n >= 3),
    (draw("coin"), "P(count(heads) = 0) < 1/8", lambda n: n > 3),
    (draw("d4"), "P(sum(pips) >= 10) > 0.8", lambda n: rolls(n, lambda r: sum(r) >= 10) > F(4, 5)),
    (draw("d4"), "P(sum(pips) = 9) > 0.15", lambda n: rolls(n, lambda r: sum(r) == 9) > F(15, 100)),
    (draw("d4"), "P(distinct(pips) < n) >= 1", lambda n: n > 4),
    (
        draw("deck52", replace=False),
        "P(count(value = A) >= 1) >= 1/2",
        lambda n: 2 * comb(48, n) <= comb(52, n),
    ),
    (draw("deck52", replace=False), "P(count(value = A) >= 1) >= 1", lambda n: n > 48),
    (
        draw("d6", 20),
        "P(count(pips = 6) >= n) < 0.05",
        lambda n: sum(sixes(20, k) for k in range(n, 21)) < F(1, 20),
    ),
    (SOCKS, "P(count(red) = 2) = 1/2", lambda n: 2 * comb(n, 2) == comb(n + 6, 2)),
    (SOCKS, "P(count(red) = 2) < 1/2", lambda n: True),
    (TEST, "P(D | T) > 1/2", lambda n: 90 * n > 5 * (100 - n)),
    (given("P(A) = n/10", "P(A, B) = 0.3"), "P(A) > 0.1", lambda n: n >= 3),
    (given("P(A) = 1/n"), "P(A) < 0.07", lambda n: n > 14),
    (given("P(A) = 0.9"), "1 - P(A)^n > 0.5", lambda n: F(9, 10) ** n < F(1, 2)),
    (lambda: ep.Table(data="X\n1\n2\n2\n5\n9", symbols=["n"]), "P(X <= n) >= 0.7", lambda n: n >= 5),
]


@pytest.mark.parametrize(("model", "condition", "test"), CASES, ids=[case[1] for case in CASES])
def test_it_is_the_first_number_that_does_it(model, condition, test):
    solution, least = model().solve(f"smallest(n, {condition})"), next(filter(test, count()))
    worked = solution._worked
    assert solution.value == least
    assert verify(worked.query, worked.derivation) == ()
    assert solution.check(f"n = {least}").verdict == solution.check(str(solution)).verdict == "correct"
    assert solution.check(str(least + 1)).verdict == "wrong"
    for other in (least + 1, least - 1):
        with pytest.raises(ep.VerificationError):
            verify(worked.query, replace(worked.derivation, blocks=(Chain(number(other)).boxed(),)))


def test_a_power_is_solved_by_logarithms():
    solution = DICE().solve("smallest(n, P(count(pips = 6) >= 1) >= 0.99)")
    assert "n ≥ ln(0.01) / ln(5/6) ≈ 25.3" in lines(solution)
    assert solution.check("25").mistakes == ("one-too-few",)
    assert solution.check("25.3").verdict != "correct"


def test_a_large_answer_is_not_right_when_rounded():
    solution = draw({"x": "1..1000"})().solve("smallest(n, P(count(x = 1) >= 1) >= 0.99)")
    assert solution.value == 4603
    assert [solution.check(typed).verdict for typed in ("4602", "4600", "4602.9")].count("correct") == 0


def test_the_values_either_side_have_digits_enough_to_differ_from_the_bound():
    shown = lines(DAYS().solve("smallest(n, P(distinct(day) < n) > 0.999)"))
    assert any(line.endswith("≈ 0.99896 for n = 69") for line in shown)
    assert any(line.endswith("≈ 0.9992 for n = 70") for line in shown)


@pytest.mark.parametrize(
    ("model", "query", "message"),
    [
        (DICE, "smallest(n, P(sum(pips) > 20) > 95)", "no probability meets"),
        (DICE, "smallest(n, P(sum(pips) > 3) < 0.1)", "no whole number n up to 10,000"),
        (DICE, "smallest(n, P(count(pips = 6) = 2) > 0.5)", "no whole number n up to 200"),
        (TEST, "smallest(n, P(T) > 0.95)", "no whole number"),  # n = 106 would make P(D) exceed 1
        (TEST, "smallest(n, P(T | D) > 0.5)", "does not depend on n"),
        (TEST, "smallest(m, P(T) > 0.5)", "m is not a symbol"),
        (TEST, "smallest(n, P(T))", "a symbol and one comparison"),
        (TEST, "1 + smallest(n, P(T) > 0.5)", "on its own"),
        (given("P(A) = n/10", "P(B) = 0.5"), "smallest(n, P(A, B) > 0.1)", "no single one"),
    ],
)
def test_a_search_without_an_answer_is_refused(model, query, message):
    with pytest.raises(ep.InputError, match=message):
        model().solve(query)
