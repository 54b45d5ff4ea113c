"""Planted faults. The Slept/Liked table has P(S | L) = P(L | S), so its numbers alone would hide some."""

from dataclasses import replace
from fractions import Fraction

import pytest

import exactprob as ep
from exactprob.core.derivation.assumptions import Factorised, Independent
from exactprob.core.derivation.blocks import Chain, Formula, Grid
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Big, Sym, number, ratio, relation
from exactprob.core.expr.reader import read_event, read_query
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Claim
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.law_check import is_law
from exactprob.core.verification.verify import verify, verify_blocks
from exactprob.topics.shared.model import topic_of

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
    return query, read_query("P(L | S)", topic.scope), topic.focused(query).checker


def test_a_swap_that_the_numbers_hide_is_caught(slept):
    query, swapped, checker = slept
    assert checker.value(query) == checker.value(swapped)
    with pytest.raises(ep.VerificationError, match="step 1 is not a law"):
        verify_blocks([Chain(query).then(swapped).then(ratio(1, 4))], checker)


def test_a_wrong_count_is_caught(slept):
    query, _, checker = slept
    with pytest.raises(ep.VerificationError, match="step 1 does not hold"):
        verify_blocks([Chain(query).then(ratio(3, 4))], checker)


def test_false_arithmetic_is_caught():
    with pytest.raises(ep.VerificationError, match="step 1"):
        verify_blocks([Chain(ratio(1, 32) * ratio(1, 32)).then(ratio(1, 64))], Checker())
    with pytest.raises(ep.VerificationError, match="relation"):
        verify_blocks([Formula(relation(number(1), ">", number(2)))], Checker())


@pytest.mark.parametrize("dropped", ["over", "assumes"])
def test_naive_bayes_needs_both_its_proportion_and_its_assumption(dropped):
    worked = ep.solve("naive_bayes()")._worked
    derivation = worked.derivation
    chain = derivation.blocks[0]
    stripped = replace(chain, steps=tuple(replace(step, **{dropped: None}) for step in chain.steps))
    with pytest.raises(ep.VerificationError, match="not a law"):
        verify(worked.query, replace(derivation, blocks=(stripped,)))


@pytest.mark.parametrize("line", ["integers", "reals"])
def test_laws_hold_on_the_number_line(line):
    scope = Scope({"X": Variable("X", None, line=line)})

    def holds(left, right):
        return is_law(read_query(left, scope), read_query(right, scope), None, None)

    assert holds("P(X > 2)", "1 - P(X <= 2)")
    assert holds("P(1 < X <= 4)", "P(X <= 4) - P(X <= 1)")
    assert not holds("P(X > 2)", "1 - P(X < 2)")
    assert holds("P(X > 2)", "P(X >= 3)") == (line == "integers")


def test_a_probability_of_seven_is_caught():
    class Generous(Checker):
        def probability(self, event):
            return Fraction(7)

    with pytest.raises(ep.VerificationError, match="outside"):
        verify_blocks([Chain(Prob(A)).then(number(7))], Generous())


def test_the_printed_body_of_a_sum_is_checked():
    k = Sym("k")
    squares = Big("sum", relation(k, "=", number(1)), k**2, number(14), number(3))
    assert verify_blocks([Chain(squares).then(number(14))], Checker()) == ()
    with pytest.raises(ep.VerificationError, match="printed terms"):
        verify_blocks([Chain(replace(squares, body=number(42))).then(number(14))], Checker())


def test_a_table_of_numbers_without_meaning_is_reported_as_unchecked():
    assert verify_blocks([Grid(("a", "b"), (("x", number(3)),))], Checker()) == ("the numbers of a table",)


@pytest.mark.parametrize(
    ("shown", "sign", "bound", "is_right"),
    [(3, "≥", 1, True), (3, "≤", 3, True), (3, "<", 3, False), (3, "≤", 1, False), (4, "≥", 1, False)],
)
def test_a_result_with_a_bound_must_be_the_value_and_keep_the_bound(shown, sign, bound, is_right):
    term, line = number(1) + 2, relation(number(shown), sign, number(bound))
    for block in (Formula(line, term=term), Grid(("a", "b"), (("x", Claim(term, line)),))):
        if is_right:
            assert verify_blocks([block], Checker()) == ()
        else:
            with pytest.raises(ep.VerificationError):
                verify_blocks([block], Checker())
