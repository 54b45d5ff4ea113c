"""The second route on its own: published values without the engine, and what it does past its limit."""

from fractions import Fraction
from math import comb, perm

import pytest

import exactprob as ep
from exactprob.core.expr.reader import read_query
from exactprob.core.verification.verify import verify
from exactprob.topics.draws import checker
from exactprob.topics.draws.arguments.counts import Trials
from exactprob.topics.shared.model import topic_of

POKER = {"items": "deck52", "times": 5, "replace": False}
BRIDGE = {"items": "deck52", "times": 13, "replace": False}
LOTTO = {"items": {"n": "1..49"}, "times": 6, "replace": False}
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
    ],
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


def test_a_formula_past_the_limit_is_checked_against_the_engine(no_steps, monkeypatch):
    assert unchecked(BRIDGE, "P(count(A) = 2)") == ()
    exactly = Trials.exactly
    monkeypatch.setattr(Trials, "exactly", lambda self, k: exactly(self, k + 1))
    with pytest.raises(ep.VerificationError):
        unchecked(BRIDGE, "P(count(A) = 2)")
