"""Events and random variables as Python objects."""

import pickle
from fractions import Fraction as F

import numpy as np
import pytest

import exactprob as ep

CARDS = ep.Draw(items="deck32", times=2, replace=False)
DICE = ep.Draw(items="d6", times=3)
HAIR = ep.Table(crosstab="W/H brown red\nearly 20 10\nlate 30 5")
SPAM = ep.Given(facts=["P(S) = 0.2", "P(F | S) = 0.9", "P(F | not S) = 0.05"])
FILMS = ep.NaiveBayes(data="Type Liked\nComedy No\nDrama Yes\nDrama No", target="Liked", smoothing=1)
pips, heart = DICE["pips"], CARDS["suit"][1] == "♥"


@pytest.mark.parametrize(
    ("model", "text", "asked"),
    [
        (CARDS, "P(suit[1] = ♥ and suit[2] = ♥)", lambda: ep.P(heart & CARDS.event("suit[2] = ♥"))),
        (CARDS, "P(value[2] >= J | not suit[1] = ♥)", lambda: ep.P(CARDS["value"][2] >= "J", given=~heart)),
        (DICE, "P(count(pips = 6) >= 1)", lambda: ep.P((pips == 6).count() >= 1)),
        (
            DICE,
            "P(pips[1] in {2, 4} or max(pips) < 3)",
            lambda: ep.P(pips[1].isin([2, 4]) | (pips.max() < 3)),
        ),
        (DICE, "P(abs(pips[1] - pips[2]) = 1)", lambda: ep.P(abs(pips[1] - pips[2]) == np.int64(1))),
        (DICE, "P(sum(pips) mod 2 = 0)", lambda: ep.P(pips.sum() % 2 == 0)),
        (DICE, "expectation(2 * pips[1] - 0.5)", lambda: ep.E(2 * pips[1] - 0.5)),
        (DICE, "variance(pips[1] + pips[2])", lambda: ep.Var(sum(pips[i] for i in (1, 2)))),
        (HAIR, "distribution(W | H != red)", lambda: HAIR["W"].distribution(given=HAIR["H"] != "red")),
        (SPAM, "P(S | F)", lambda: ep.P(SPAM.event("S"), given=SPAM.event("F"))),
        (FILMS, "P(Liked = No | Drama)", lambda: ep.P(FILMS["Liked"] == False, given=FILMS.event("Drama"))),  # noqa: E712
    ],
)
def test_an_object_query_is_its_text(model, text, asked):
    solution, expected = asked(), model.solve(text)
    assert (solution.value, str(solution), solution.latex()) == (
        expected.value,
        str(expected),
        expected.latex(),
    )
    assert solution.verify() and pickle.loads(pickle.dumps(solution)) == expected


def test_names_are_explained_printed_and_known_to_the_marker():
    first, second = heart.named("A"), (CARDS["suit"][2] == "♥").named("B")
    solution = ep.P(first | second)
    assert solution.value == F(1, 2) - F(7, 124)
    assert "A: the first card is a heart." in str(solution) and "P(A ∪ B)" in str(solution)
    assert solution.check("P(A or B) = P(A) + P(B) = 1/2").first_false_step == 1
    total = pips.sum().named("T")
    assert "P(T = 3)" in str(ep.P(total == 3)) and repr(total > 4) == "<Event T > 4>"


def test_a_finite_event_is_listed_and_counted():
    card = ep.Draw(items="deck32")
    eights = card["value"] == 8
    assert sorted(eights) == ["8♠", "8♣", "8♥", "8♦"] and (len(eights), len(~eights)) == (4, 28)
    assert len(HAIR["W"] == "late") == 35


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda: heart and heart, "A & B for"),
        (lambda: 1 < pips[1] < 3, r"\(1 < X\) & \(X < 3\)"),
        (lambda: pips[1] in [1, 2], "isin"),
        (lambda: pips[1] == 1 & pips[2] == 2, r"\(X == 1\) & \(Y > 2\)"),
        (lambda: ep.P(True), "True is no event"),
        (lambda: heart & True, "True is no event"),
        (lambda: ep.P("suit[1] = ♥"), "model.event"),
        (lambda: ep.P(pips[1]), "Compare it"),
        (lambda: ep.E(pips[1] | (pips[2] == 1)), "given=A"),
        (lambda: ep.E(heart), "A.count()"),
        (lambda: heart & (pips[1] == 1), "two different models"),
        (lambda: pips[1] + ep.Draw(items="d6")["pips"], "two different models"),
        (lambda: ep.P(pips == 6), r"pips\[1\]"),
        (lambda: pips[0], "numbered from 1"),
        (lambda: HAIR["W"] == "lat", 'Did you mean "late"'),
        (lambda: HAIR["w"], 'Did you mean "W"'),
        (lambda: HAIR["W"] == None, "no value of a variable"),  # noqa: E711
        (lambda: heart == heart, "not compared"),
        (lambda: heart.named("A") & (~heart).named("A"), "two different things"),
        (lambda: heart.named("suit"), "already"),
        (lambda: len(SPAM.event("S")), "Ask for P"),
    ],
)
def test_misuse_shows_the_right_spelling(misuse, advice):
    with pytest.raises(ep.InputError, match=advice):
        misuse()


def test_objects_are_immutable_and_show_themselves():
    with pytest.raises(AttributeError):
        heart.name = "A"
    assert (repr(HAIR), repr(HAIR["W"] == "late")) == ("<Table of W, H>", "<Event W = late>")
    assert (HAIR["W"] != "late")._repr_latex_() == r"$W \neq \text{late}$"
    assert "<table" in HAIR._repr_html_()


def test_a_models_notation_reaches_its_solutions_and_leaves_the_model_alone():
    german = HAIR.with_notation(language="de", probability="p", decimal=",")
    assert "p(W = late) = 35/65 = 7/13 ≈ 0,538" in str(ep.P(german["W"] == "late"))
    assert "0.538" in str(HAIR.solve("P(late)"))
