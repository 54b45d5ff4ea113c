"""Faults that only a second route can see, and what it says when it cannot decide."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from exactprob import Given, VerificationError
from exactprob.core.derivation.answers import Undefined
from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.nodes import number
from exactprob.core.phrase import say
from exactprob.core.verification.verify import verify
from exactprob.topics.given.checking import system
from exactprob.topics.given.solving.family import Bound, Family
from exactprob.topics.given.solving.simplex import Simplex

MARGINALS = ["P(A) = 0.7", "P(B) = 0.6"]
TWO_ROOTS = ["P(A, B) = 1/6", "P(not A, not B) = 1/3", "independent(A, B)"]


def verified(facts, query, **changes):
    worked = Given(facts=facts).solve(query)._worked
    return verify(worked.query, replace(worked.derivation, **changes))


def test_a_bound_that_a_table_reaches_and_another_passes_is_caught(monkeypatch):
    highest = Simplex.highest

    def lowest(self, top, bottom):
        value, corner, _ = highest(self, {cell: -factor for cell, factor in top.items()}, bottom)
        return -value, corner, {}

    monkeypatch.setattr(Simplex, "highest", lowest)
    with pytest.raises(VerificationError, match="no table goes past a bound"):
        verified(MARGINALS, "P(A, B)")


def test_a_bound_that_no_table_reaches_is_caught(monkeypatch):
    highest = Simplex.highest

    def too_high(self, top, bottom):
        value, corner, slack = highest(self, top, bottom)
        return value + F(1, 100), corner, slack

    monkeypatch.setattr(Simplex, "highest", too_high)
    with pytest.raises(VerificationError):
        verified(MARGINALS, "P(A, B)")


def test_a_bound_that_is_reached_may_not_be_called_strict(monkeypatch):
    bound = Family.bound
    monkeypatch.setattr(Family, "bound", lambda *arguments: Bound(bound(*arguments).value, None))
    with pytest.raises(VerificationError):
        verified(MARGINALS, "P(A, B)")


def test_a_table_that_is_shown_must_fit_the_facts(monkeypatch):
    bound = Family.bound

    def reversed_table(*arguments):
        found = bound(*arguments)
        return replace(found, table={7 - cell: entry for cell, entry in found.table.items()})

    monkeypatch.setattr(Family, "bound", reversed_table)
    with pytest.raises(VerificationError, match="does not fit the facts"):
        verified(["P(A, B) = 0.7", "P(B, C) = 0.6"], "P(A, B, C)")


@pytest.mark.parametrize("root", [F(1, 3), F(1, 2)])
def test_one_of_two_roots_is_not_the_answer(root):
    with pytest.raises(VerificationError):
        verified(TWO_ROOTS, "P(A)", blocks=(Chain(number(root)).boxed(),), result=None)


@pytest.mark.parametrize("verdict", [True, False])
def test_an_open_independence_has_no_verdict(verdict):
    with pytest.raises(VerificationError):
        verified(MARGINALS, "independent(A, B)", result=verdict)


def test_an_open_probability_is_not_one_with_an_impossible_condition():
    with pytest.raises(VerificationError):
        verified(MARGINALS, "P(A | B)", result=Undefined(say("common.division_by_zero")))


def test_a_value_that_only_the_signs_determine_is_checked():
    assert verified(["P(A) = 0.4", "P(A, B, C) = 0.4"], "P(B | A)") == ()


def test_bounds_under_an_independence_of_open_events_are_checked():
    assert verified(["independent(A, B)", "P(A or B) = 0.8"], "P(A)") == ()


def test_past_its_limit_the_checker_says_so(monkeypatch):
    monkeypatch.setattr(system, "MOST_STEPS", 3)
    assert verified(MARGINALS, "P(A, B)") == (system.TOO_COSTLY,)
