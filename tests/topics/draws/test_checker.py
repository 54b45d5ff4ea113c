"""The second route on its own: published values without the engine, and what it does past its limit."""

from fractions import Fraction
from math import comb, factorial, perm

import pytest

import exactprob as ep
from exactprob.core.expr.reader import read_query
from exactprob.core.verification.verify import verify
from exactprob.topics.draws import checker
from exactprob.topics.draws.engine.permutations import Matches
from exactprob.topics.draws.urn import Urn
from exactprob.topics.shared.model import topic_of

POKER = {"items": "deck52", "times": 5, "replace": False}
BRIDGE = {"items": "deck52", "times": 13, "replace": False}
LOTTO = {"items": {"n": "1..49"}, "times": 6, "replace": False}
LETTERS = {"items": {"x": "1..52"}, "times": 52, "replace": False}
BIRTHDAYS = {"items": {"day": "1..365"}, "times": 23, "replace": True}


@pytest.mark.parametrize(
    ("keys", "query", "expected"),
    [
        (POKER, "P(pattern(value) = (2, 2, 1))", Fraction(123_552, comb(52, 5))),
        (POKER, "P(distinct(value) = 5, max(value) - min(value) = 4)", Fraction(9 * 4**5, comb(52, 5))),
        (POKER, "P(value[1] = value[2] | pattern(value) = (3, 2))", Fraction(3 + 1, comb(5, 2))),
        (BRIDGE, "P(pattern(suit) = (4, 4, 3, 2))", Fraction(136_852_887_600, comb(52, 13))),
        (BRIDGE, "P(distinct(suit) < 4)", Fraction(32_427_298_180, comb(52, 13))),
        (LOTTO, "P(n[1] < n[2] < n[3] < n[4] < n[5] < n[6])", Fraction(1, 720)),
        (LOTTO, "expectation(max(n))", Fraction(6 * 50, 7)),
        (BIRTHDAYS, "P(distinct(day) = 23)", Fraction(perm(365, 23), 365**23)),
        (BIRTHDAYS, "P(count(day = day[1]) = 1)", Fraction(364, 365) ** 22),
        (
            BIRTHDAYS,
            "P(day[1] = day[2] or day[2] = day[3] or day[1] = day[3])",
            1 - Fraction(364 * 363, 365**2),
        ),
        ({"items": "d6", "times": 100}, "P(sum(pips) = 103)", Fraction(comb(102, 3), 6**100)),
        ({"items": "coin", "times": 1000}, "P(count(heads) = 500)", Fraction(comb(1000, 500), 2**1000)),
        (
            {"items": "coin", "times": 10_000},
            "P(count(heads) = 4900)",
            Fraction(comb(10_000, 4900), 2**10_000),
        ),
        (BRIDGE, "P(count(A) = 2)", Fraction(comb(4, 2) * comb(48, 11), comb(52, 13))),
        (
            {"items": "d6", "times": 60},
            f"P({', '.join(f'count(pips = {face}) = 10' for face in range(1, 6))})",
            Fraction(factorial(60), factorial(10) ** 6 * 6**60),
        ),
        (
            LETTERS,
            f"P({', '.join(f'x[{i}] != {i}' for i in range(1, 53))})",
            sum(Fraction((-1) ** j, factorial(j)) for j in range(53)),
        ),
    ],
    ids=lambda part: part[:30] if isinstance(part, str) else "",
)
def test_it_counts_large_textbook_problems_by_itself(keys, query, expected):
    topic = topic_of(ep.Draw(**keys))
    assert topic.checker.value(read_query(query, topic.scope)) == expected


def unchecked(keys, query):
    worked = ep.Draw(**keys).solve(query)._worked
    return verify(worked.query, worked.derivation)


@pytest.fixture
def no_steps(monkeypatch):
    monkeypatch.setattr(checker, "MOST_STEPS", 0)
    monkeypatch.setattr(checker, "_FEW_STEPS", 0)


def test_a_computed_count_past_the_limit_is_reported(no_steps):
    assert unchecked(LOTTO, "P(sum(n) = 150)") == ("probabilities whose second count would take too long",)


def test_a_formula_past_the_limit_is_reported(no_steps):
    assert unchecked(BRIDGE, "P(distinct(suit) < 4)") == (
        "probabilities whose second count would take too long",
    )


def test_a_fault_that_the_formula_shares_with_the_engine_is_caught(monkeypatch):
    monkeypatch.setattr(Matches, "of", lambda urn, event: Matches(30, is_hit=False))
    with pytest.raises(ep.VerificationError):
        unchecked(LETTERS, f"P({' or '.join(f'x[{i}] = {i}' for i in range(1, 31))})")


def test_a_wrong_weight_in_a_long_binomial_sum_is_caught(monkeypatch):
    monkeypatch.setattr(Urn, "weight", lambda self, event: 2)
    with pytest.raises(ep.VerificationError):
        unchecked({"items": "d6", "times": 2000}, "P(count(pips = 6) >= 350)")
