"""What a student reads, which figures go with it, and what is refused."""

import re

import pytest

import exactprob as ep
from exactprob.core.derivation.blocks import Figure
from exactprob.topics.draws import phrases as draws
from exactprob.topics.draws.outcome_grid import OutcomeGrid
from exactprob.topics.shared.tree import Tree

KEPT = {"items": "deck32", "times": 2, "replace": False}
POKER = {"items": "deck52", "times": 5, "replace": False}
NAMED = {**KEPT, "events": {"E1": "suit[1] = ♥", "E3": "suit[2] = ♥"}}
BIRTHDAYS = {"items": {"day": "1..365"}, "times": 23, "replace": True}


def dice(times):
    return {"items": "d6", "times": times}


@pytest.mark.parametrize(
    ("keys", "query", "pieces"),
    [
        ({"items": "deck32"}, "P(value = 9)", ["{9♣, 9♠, 9♦, 9♥}", "|B| / |Ω|", "4/32", "1/8"]),
        ({"items": "deck32"}, "P(value = Q or ♥)", ["addition rule", "4/32 + 8/32 − 1/32"]),
        (NAMED, "P(E1, E3)", ["P(E1) × P(E3 | E1)", "chain rule", "8/32 × 7/31", "7 of the remaining 31"]),
        (POKER, "P(distinct(suit) = 4)", ["1 of the 4 suits", "the others"]),
        ({**POKER, "times": 2}, "P(count(value = A) = 1, count(value = K) = 1)", ["C(4, 1) × C(4, 1)"]),
        (dice(2), "P(count(pips = 6) > 0 | pips[1] != pips[2])", ["(1, 6)", "10/30"]),
        (NAMED, "P(E3)", ["total probability", "7/31 × 8/32 + 8/31 × 24/32"]),
        (NAMED, "P(E1 | E3)", ["7/31", "by symmetry"]),
        ({**NAMED, "replace": True}, "P(E1, E3)", ["P(E1) × P(E3)", "independence", "8/32 × 8/32"]),
        (dice(4), "P(count(pips = 6) >= 1)", ["complement", "1 − (5/6)⁴", "671/1296"]),
        (dice(10), "P(count(pips = 6) = 2)", ["C(10, 2) × (1/6)² × (5/6)⁸"]),
        (dice(3), "P(sum(pips) = 10)", ["1, 3, 6", "3, 3, 4", "27/216"]),
        (dice(100), "variance(sum(pips))", ["100 × Var(X₁)", "100 × 35/12"]),
        (
            POKER,
            "P(pattern(value) = (3, 2))",
            ["C(13, 1) × C(4, 3) × C(12, 1) × C(4, 2) / C(52, 5)", "3744/"],
        ),
        (POKER, "P(count(A) = 2, count(K) = 1)", ["C(4, 2) × C(4, 1) × C(44, 2) / C(52, 5)"]),
        (POKER, "P(value[1] = A | count(A) = 2)", ["2/5", "symmetry"]),
        (BIRTHDAYS, "P(distinct(day) < 23)", ["complement", "1 − 365/365 × 364/365 × 363/365 × … × 343/365"]),
    ],
)
def test_the_steps_come_in_the_textbook_order(keys, query, pieces):
    text = " ".join(str(ep.Draw(**keys).solve(query)).split())
    assert re.search(".*".join(map(re.escape, pieces)), text), text


def pictures(keys, query):
    blocks = ep.Draw(**keys).solve(query)._worked.derivation.blocks
    return [block.picture for block in blocks if isinstance(block, Figure)]


def test_a_tree_marks_the_paths_that_are_added():
    (tree,) = pictures(NAMED, "P(E3)")
    assert isinstance(tree, Tree)
    assert [[leaf.used for leaf in branch.branches] for branch in tree.branches] == [[True, False]] * 2
    assert pictures(NAMED, "P(E1, E3)") == pictures(NAMED, "P(E1 or E3)") == []


def test_a_grid_marks_the_event_within_the_condition():
    (grid,) = pictures(dice(2), "P(pips[1] = 6 | sum(pips) >= 11)")
    assert isinstance(grid, OutcomeGrid)
    assert grid.marked == {("6", "5"), ("6", "6")}
    assert grid.given == {*grid.marked, ("5", "6")}


@pytest.mark.parametrize(
    ("keys", "query", "answer", "mistake"),
    [
        (NAMED, "P(E1, E3)", "1/16", "replacement-confused"),
        (dice(4), "P(count(pips = 6) >= 1)", "4/6", "overlap-counted-twice"),
        (dice(4), "P(count(pips = 6) >= 1)", "500/1296", "exactly-for-bound"),
        (dice(4), "P(count(pips = 6) = 1)", "671/1296", "bound-for-exactly"),
        (dice(4), "P(count(pips = 6) = 2)", "25/1296", "order-ignored"),
        (dice(2), "P(sum(pips) > 10)", "6/36", "bound-off-by-one"),
        (dice(2), "P(sum(pips) = 7)", "1/11", "outcomes-not-equally-likely"),
        (dice(10), "variance(sum(pips))", "3500/12", "variance-scaled"),
        (POKER, "P(pattern(value) = (2, 2, 1))", "247104/2598960", "groups-counted-in-order"),
        (BIRTHDAYS, "P(distinct(day) < 23)", "1 - (364/365)^22", "one-match-for-any"),
    ],
)
def test_typical_mistakes_are_named(keys, query, answer, mistake):
    mark = ep.Draw(**keys).solve(query).check(answer)
    assert mark.verdict == "wrong"
    assert mistake in mark.mistakes


@pytest.mark.parametrize(
    ("keys", "query", "message"),
    [
        (dice(1000), "P(sum(pips) > 3500, count(pips = 6) > 160)", "2,500,000 steps, which is the limit"),
        (dice(200), "distribution(pattern(pips))", "2,500,000 steps, which is the limit"),
        (POKER, "outcomes(distinct(suit) = 1)", "at most 50,000 outcomes"),
        ({"items": "deck32", "times": 33, "replace": False}, "", "33 draws need more than the 32 items"),
        ({"items": "deck32", "times": 2}, "", "Set replace"),
        ({"items": {"c": {"a": 0.5, "b": 0.4}}}, "", "add up to 9/10"),
        ({"items": {"c": {"a": 0.5, "b": 0.5}}, "times": 2, "replace": False}, "", "need counts"),
        ({"items": {"n": "1..1000000"}}, "", "100,000 different items"),
        (dice(3), "P(sum(pips) / count(pips = 6) > 1)", "can be 0"),
    ],
)
def test_refusals_name_their_cause(keys, query, message):
    with pytest.raises(ep.InputError, match=message):
        ep.Draw(**keys).solve(query)


def test_both_languages_use_the_same_arguments():
    for name, (english, german) in draws.PHRASES.items():
        assert set(re.findall(r"\{(\w+)", german)) <= {"feminine", *re.findall(r"\{(\w+)", english)}, name


@pytest.mark.parametrize(
    ("chances", "line"),
    [
        ({"a": "1/2", "b": "1/3", "c": "1/6"}, "3 × 1/2 = 3/2"),
        ({"a": 0.5, "b": 0.3, "c": 0.2}, "3 × 0.5 = 1.5"),
    ],
)
def test_the_probabilities_of_an_urn_are_all_decimals_or_all_fractions(chances, line):
    assert line in str(ep.Draw(items={"x": chances}, times=3, replace=True).solve("expectation(count(a))"))
