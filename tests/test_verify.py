"""Planted faults. The Slept/Liked table has P(S | L) = P(L | S), so its numbers alone would hide some."""

from dataclasses import replace

import pytest

import exactprob as ep
from exactprob.core.blocks import Chain, Formula
from exactprob.core.derivation import Derivation
from exactprob.core.expr import number, ratio, relation
from exactprob.core.generic import Factorised, Independent
from exactprob.core.query import read_event, read_query
from exactprob.core.scope import Scope
from exactprob.core.verify import is_law, verify
from exactprob.topics.model import topic_of

OPEN = Scope(is_open=True)
A, B, C, D = (read_event(name, OPEN) for name in "ABCD")


def law(left, right, assumes=None, over=None):
    return is_law(read_query(left, OPEN), read_query(right, OPEN), assumes, over)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("P(A | B)", "P(B | A) * P(A) / P(B)"),
        ("P(A or B)", "P(A) + P(B) - P(A, B)"),
        ("P(not (A and B))", "P(not A or not B)"),
        ("P(A | C)", "P(A | B, C) * P(B | C) + P(A | not B, C) * P(not B | C)"),
    ],
)
def test_laws_hold(left, right):
    assert law(left, right)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("P(A | B)", "P(B | A)"),
        ("P(A, B, C)", "P(A | B, C) * P(B | C)"),
        ("P(A | B)", "P(B | A) * P(A)"),
        ("P(A, B)", "P(A) * P(B)"),
        ("P(A, B | C)", "P(A | C) * P(B | C)"),
        ("P(A or B)", "P(A) + P(B)"),
    ],
    ids=["swapped", "dropped factor", "= for ∝", "independence", "conditional independence", "overlap"],
)
def test_planted_faults_are_no_laws(left, right):
    assert not law(left, right)


def test_proportion_ranges_over_the_named_variable():
    assert law("P(A | B)", "P(B | A) * P(A)", over=A.var)
    assert not law("P(A | B)", "P(B | A)", over=A.var)
    assert not law("P(A | B)", "P(B | A) * P(A)", over=B.var)


def test_an_assumption_grants_what_it_says_and_no_more():
    given_c = Independent((A, B), (C,))
    assert law("P(A, B | C)", "P(A | C) * P(B | C)", given_c)
    assert not law("P(A, B | not C)", "P(A | not C) * P(B | not C)", given_c)
    assert law("P(A, B | not C)", "P(A | not C) * P(B | not C)", Independent((A, B), (C.var,)))
    assert not law("P(A, B)", "P(A) * P(B)", given_c)
    assert not law("P(A, B | C)", "P(A | C) * P(B | C)", Independent((A, B)))
    assert not law("P(A, D)", "P(A) * P(D)", Independent((A, B)))


def test_a_network_grants_its_factorisation():
    collider = Factorised(((A.var, ()), (B.var, ()), (C.var, (A.var, B.var))))
    assert law("P(A, B, C)", "P(A) * P(B) * P(C | A, B)", collider)
    assert not law("P(A, B | C)", "P(A | C) * P(B | C)", collider)


def test_thirty_events_are_checked():
    assert ep.solve(f"chain_rule({', '.join(f'A{i}' for i in range(30))})").verify()


@pytest.fixture
def slept():
    topic = topic_of(ep.Table(crosstab="S/L 0 1\n0 1 3\n1 3 1"))
    query = read_query("P(S | L)", topic.scope)
    return query, read_query("P(L | S)", topic.scope), topic.focused(query).world


def test_a_swap_that_the_numbers_hide_is_caught(slept):
    query, swapped, world = slept
    assert world.value(query) == world.value(swapped)
    with pytest.raises(ep.VerificationError, match="step 1 is not a law"):
        verify(Derivation((Chain(query).then(swapped).then(ratio(1, 4)).answer(),), world))


def test_a_wrong_count_is_caught(slept):
    query, _, world = slept
    with pytest.raises(ep.VerificationError, match="step 1 does not hold"):
        verify(Derivation((Chain(query).then(ratio(3, 4)).answer(),), world))


def test_false_arithmetic_is_caught():
    with pytest.raises(ep.VerificationError, match="step 1"):
        verify(Derivation((Chain(ratio(1, 32) * ratio(1, 32)).then(ratio(1, 64)),)))
    with pytest.raises(ep.VerificationError, match="relation"):
        verify(Derivation((Formula(relation(number(1), ">", number(2))),)))


@pytest.mark.parametrize("dropped", ["over", "assumes"])
def test_naive_bayes_needs_both_its_proportion_and_its_assumption(dropped):
    derivation = ep.solve("naive_bayes()")._worked.derivation
    chain = derivation.blocks[0]
    stripped = replace(chain, steps=tuple(replace(step, **{dropped: None}) for step in chain.steps))
    with pytest.raises(ep.VerificationError, match="not a law"):
        verify(replace(derivation, blocks=(stripped,)))
