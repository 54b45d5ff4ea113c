"""Cards, sets of outcomes and Ω, as a query may write them."""

from fractions import Fraction as F

import pytest

import exactprob as ep

ONE = ep.Draw(items="deck32", events={"E": "Ω"})
HAND = ep.Draw(items="deck52", times=13, replace=False)


@pytest.mark.parametrize(
    ("model", "query", "value"),
    [
        (ONE, "P(8♥)", F(1, 32)),
        (ONE, "P({8♡, 10♦})", F(2, 32)),
        (ONE, "P(Q♥ | ♥)", F(1, 8)),
        (ONE, "P(Ω)", 1),
        (ONE, "P(not Omega)", 0),
        (ONE, "P(8♥ | E)", F(1, 32)),
        (HAND, "P(count(A♠) = 1)", F(1, 4)),
        (HAND, "P(A♠[1], K♠[2])", F(1, 52 * 51)),
        (HAND, "P(Ω)", 1),
        (ep.Draw(items="d6"), "P({2, 4, 6})", F(1, 2)),
    ],
)
def test_cards_sets_and_omega_are_events(model, query, value):
    solution = model.solve(query)
    assert solution.value == value and solution.verify()


def test_an_event_is_listed_as_a_set():
    assert "= {8♥}" in str(ONE.solve("8♥"))
    assert "Ω = {7♣, 7♠," in str(ONE.solve("Ω")) and "32 outcomes" in str(ONE.solve("Ω"))
    assert "E = Ω" in str(ONE.solve("outcomes(E)")) and ONE.solve("outcomes(E)").verify()


def test_a_card_among_several_draws_needs_its_place():
    with pytest.raises(ep.InputError, match=r"A♠\[1\] for the first, or count\(A♠\) >= 1"):
        HAND.solve("P(A♠)")


def test_an_authors_own_omega_keeps_its_meaning():
    assert ep.Draw(items="d6", events={"Omega": "pips > 2"}).solve("P(Omega)").value == F(2, 3)
