"""Remainders, and binomials and powers in symbols: read, printed and marked."""

from fractions import Fraction as F

import pytest

import exactprob as ep

ROWS = "X,Y\n" + "\n".join(f"{x},{x * x}" for x in range(-4, 9))


@pytest.mark.parametrize(
    ("event", "test"),
    [
        ("X mod 3 = 2", lambda x: x % 3 == 2),
        ("-X mod 3 = 2", lambda x: -x % 3 == 2),
        ("2 * X mod 4 = 0", lambda x: 2 * x % 4 == 0),
        ("X mod 3 + 1 = 2", lambda x: x % 3 + 1 == 2),
        ("(X + Y) mod 4 = 0", lambda x: (x + x * x) % 4 == 0),
        ("X + (Y mod 4) > 2", lambda x: x + x * x % 4 > 2),
    ],
)
def test_a_remainder_is_counted_and_printed_as_it_reads(event, test):
    solution = ep.Table(data=ROWS).solve(f"P({event})")
    assert solution.verify()
    assert solution.value == F(sum(map(test, range(-4, 9))), 13)
    assert event.replace("-X", "(−X)").replace("*", "×") in str(solution)


@pytest.mark.parametrize(
    ("event", "message"),
    [("X + Y mod 2 = 0", "two ways"), ("X mod 0 = 0", "divisor of 1"), ("X / 2 mod 2 = 0", "whole number")],
)
def test_a_doubtful_remainder_is_refused(event, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Table(data=ROWS).solve(f"P({event})")


@pytest.mark.parametrize(
    "typed", ["⌊2023/5⌋", "floor(2023/5)", r"\lfloor 2023/5 \rfloor", "(2023 - (2023 mod 5))/5"]
)
def test_a_student_may_round_down_and_take_remainders(typed):
    assert ep.solve("400 + 4").check(typed).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("C(20, k) * 0.3^k * 0.7^(20-k)", "correct"),
        ("20!/(k! (20-k)!) * 3^k * 7^(20-k) / 10^20", "correct"),
        ("C(20, 20-k) * (3/7)^k * 0.7^20", "correct"),
        ("C(20, k) * 0.7^k * 0.3^(20-k)", "wrong"),
        ("0.3^k * 0.7^(20-k)", "wrong"),
    ],
)
def test_formulas_with_a_symbol_in_a_binomial_are_compared(typed, verdict):
    solution = ep.Table(data=ROWS, symbols=["k"]).solve("C(20, k) * 0.3^k * 0.7^(20 - k)")
    assert solution.check(typed).verdict == verdict


def test_a_huge_power_cannot_hide_behind_a_symbol():
    solution = ep.Table(data=ROWS, symbols=["k"]).solve("2^k")
    assert solution.check("9^(999999999 + k) / 9^k").verdict != "correct"
