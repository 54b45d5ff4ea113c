"""Classic problems with their published answers, and random pools and hands beside icepool."""

from fractions import Fraction
from math import comb, factorial
from random import Random

import icepool
import pytest

import exactprob as ep
from exactprob.core.verification.verify import verify

POKER = {"items": "deck52", "times": 5, "replace": False}
BRIDGE = {"items": "deck52", "times": 13, "replace": False}
LOTTO = {"items": {"n": "1..49"}, "times": 6, "replace": False}
HANDS, DEALS = comb(52, 5), comb(52, 13)


def birthdays(people):
    return {"items": {"day": "1..365"}, "times": people, "replace": True}


def dice(times):
    return {"items": "d6", "times": times}


def run_of_heads(tosses, length):
    starts = range(1, tosses - length + 2)
    return " or ".join(" and ".join(f"side[{i + j}] = heads" for j in range(length)) for i in starts)


def verified(keys, query):
    solution = ep.Draw(**keys).solve(query)
    assert verify(solution._worked.query, solution._worked.derivation) == ()
    return solution


STRAIGHT = "distinct(value) = 5, max(value) - min(value) = 4"
BY_FORMULA = [
    (POKER, "pattern(value) = (2, 1, 1, 1)", Fraction(1_098_240, HANDS)),
    (POKER, "pattern(value) = (2, 2, 1)", Fraction(123_552, HANDS)),
    (POKER, "pattern(value) = (3, 1, 1)", Fraction(54_912, HANDS)),
    (POKER, "pattern(value) = (3, 2)", Fraction(3_744, HANDS)),
    (POKER, "pattern(value) = (4, 1)", Fraction(624, HANDS)),
    (POKER, "distinct(suit) = 1", Fraction(5_148, HANDS)),
    (POKER, "min(value) = 10, distinct(suit) = 1", Fraction(4, HANDS)),
    (POKER, f"{STRAIGHT}, distinct(suit) > 1", Fraction(9_180, HANDS)),
    (BRIDGE, "pattern(suit) = (4, 4, 3, 2)", Fraction(136_852_887_600, DEALS)),
    (BRIDGE, "pattern(suit) = (4, 3, 3, 3)", Fraction(66_905_856_160, DEALS)),
    (BRIDGE, "max(value) <= 9", Fraction(347_373_600, DEALS)),
    (BRIDGE, "distinct(suit) < 4", Fraction(32_427_298_180, DEALS)),
    (BRIDGE, "count(A) >= 2 | count(A) >= 1", Fraction(5_359, 14_498)),
    (BRIDGE, "count(A) >= 2 | count(value = A, suit = ♠) = 1", Fraction(11_686, 20_825)),
    (LOTTO, "count(n <= 6) = 6", Fraction(1, 13_983_816)),
    (LOTTO, "count(n <= 6) = 3", Fraction(246_820, 13_983_816)),
    (LOTTO, "n[1] < n[2] < n[3] < n[4] < n[5] < n[6]", Fraction(1, 720)),
    (dice(3), "sum(pips) = 9", Fraction(25, 216)),
    (dice(3), "pips[1] + pips[2] + pips[3] = 10", Fraction(27, 216)),
    (dice(5), "pattern(pips) = (3, 2)", Fraction(300, 7_776)),
    (dice(6), "count(pips = 6) >= 1", Fraction(31_031, 46_656)),
    (dice(12), "count(pips = 6) >= 2", Fraction(1_346_704_211, 2_176_782_336)),
    (dice(18), "count(pips = 6) >= 3", Fraction(15_166_600_495_229, 25_389_989_167_104)),
    (dice(6), "distinct(pips) = 6", Fraction(5, 324)),
    (
        {"items": {"a": "1..6", "b": "1..6"}, "times": 24, "replace": True},
        "count(a = 6, b = 6) >= 1",
        1 - Fraction(35, 36) ** 24,
    ),
    (birthdays(23), "distinct(day) < 23", 1 - Fraction(factorial(365) // factorial(342), 365**23)),
    (birthdays(23), "count(day = day[1]) >= 2", 1 - Fraction(364, 365) ** 22),
    (birthdays(366), "distinct(day) < 366", 1),
    (
        {"items": {"x": "1..52"}, "times": 52, "replace": False},
        ", ".join(f"x[{i}] != {i}" for i in range(1, 53)),
        sum(Fraction((-1) ** j, factorial(j)) for j in range(53)),
    ),
]


@pytest.mark.parametrize(("keys", "event", "expected"), BY_FORMULA, ids=lambda part: str(part)[:30])
def test_a_classic_gets_a_textbook_argument(keys, event, expected):
    solution = verified(keys, f"P({event})")
    assert solution.value == expected
    assert "comput" not in str(solution)


@pytest.mark.parametrize(
    ("keys", "event", "expected"),
    [
        ({"items": "coin", "times": 10}, run_of_heads(10, 3), Fraction(520, 1024)),
        ({"items": "coin", "times": 20}, run_of_heads(20, 4), Fraction(2**20 - 547_337, 2**20)),
        (BRIDGE, "4*count(A) + 3*count(K) + 2*count(Q) + count(J) = 10", Fraction(59_723_754_816, DEALS)),
        (LOTTO, "sum(n) = 150", Fraction(165_772, 13_983_816)),
    ],
    ids=["10 tosses", "20 tosses", "points", "lotto"],
)
def test_anything_else_is_said_to_be_computed(keys, event, expected):
    solution = verified(keys, f"P({event})")
    assert solution.value == expected
    assert "comput" in str(solution)
    assert len(str(solution).splitlines()) < 30


@pytest.mark.parametrize(
    ("keys", "query", "expected"),
    [
        (dice(10_000), "expectation(sum(pips))", 35_000),
        (dice(10_000), "variance(sum(pips))", Fraction(350_000, 12)),
        (dice(2), "expectation(max(pips))", Fraction(161, 36)),
        (LOTTO, "variance(sum(n))", 1_075),
        (BRIDGE, "expectation(4*count(A) + 3*count(K) + 2*count(Q) + count(J))", 10),
        (birthdays(100), "expectation(distinct(day))", 365 * (1 - Fraction(364, 365) ** 100)),
    ],
)
def test_moments(keys, query, expected):
    assert verified(keys, query).value == expected


@pytest.mark.parametrize("seed", range(8))
def test_pools_of_dice_agree_with_icepool(seed):
    random = Random(seed)
    faces, times = random.choice([4, 6, 8]), random.randint(7, 14)
    die, keys = icepool.Die(range(1, faces + 1)), {"items": f"d{faces}", "times": times}
    for term, peer in {
        "sum(pips)": times @ die,
        "max(pips)": die.highest(times),
        "count(pips >= 3)": times @ die.map(lambda pips: int(pips >= 3)),
        "distinct(pips)": die.pool(times).unique().size(),
        "sum(pips) - min(pips)": die.highest(times, times - 1),
    }.items():
        bound = random.choice(peer.outcomes())
        assert verified(keys, f"P({term} >= {bound})").value == peer.probability(">=", bound)
        assert verified(keys, f"P({term} = {bound})").value == peer.probability(bound)
        assert verified(keys, f"variance({term})").value == peer.variance()


@pytest.mark.parametrize("times", [4, 7, 10])
def test_patterns_of_a_hand_agree_with_icepool(times):
    keys = {"items": "deck52", "times": times, "replace": False}
    peer = icepool.Deck(range(13), times=4).deal(times).all_counts()
    table = dict(verified(keys, "distribution(pattern(value))").value[1:])
    assert table == {str(sizes).replace(",)", ")"): peer.probability(sizes) for sizes in peer}
    for sizes in peer:
        assert verified(
            keys, f"P(pattern(value) = {str(sizes).replace(',)', ')')})"
        ).value == peer.probability(sizes)
