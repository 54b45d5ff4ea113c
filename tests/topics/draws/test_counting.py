"""selections, arrangements and multiples, against going through every outcome."""

from fractions import Fraction as F
from itertools import combinations, combinations_with_replacement, permutations, product

import pytest
from support import lines

import exactprob as ep
from exactprob.core.verification.verify import verify

# Each event for exactprob, and for the list of the numbers drawn.
UNORDERED = {
    "Ω": lambda x: True,
    "count(x = 1) = 2": lambda x: x.count(1) == 2,
    "count(x = 1) >= 1": lambda x: 1 in x,
    "count(x > 2) >= 2": lambda x: sum(v > 2 for v in x) >= 2,
    "count(x = 1) >= 1, count(x = 3) >= 1": lambda x: 1 in x and 3 in x,
    "count(x = 1) = 0 or count(x mod 2 = 0) = 1": lambda x: 1 not in x or sum(v % 2 == 0 for v in x) == 1,
    "count(x = 1) > 9": lambda x: False,
    "distinct(x) = 2": lambda x: len(set(x)) == 2,
    "distinct(x) > 2": lambda x: len(set(x)) > 2,
    "max(x) = 3": lambda x: max(x) == 3,
    "min(x) < 2": lambda x: min(x) < 2,
    "sum(x) = 7": lambda x: sum(x) == 7,
    "sum(x) > 7": lambda x: sum(x) > 7,
    "sum(x) mod 3 = 0": lambda x: sum(x) % 3 == 0,
}
ORDERED = {
    "x[1] = 1": lambda x: x[0] == 1,
    "x[2] > 2, x[1] = 3": lambda x: x[1] > 2 and x[0] == 3,
    "x[1] > 1, x[2] < 3": lambda x: x[0] > 1 and x[1] < 3,
    "x[1] = 1 or x[2] = 2": lambda x: x[0] == 1 or x[1] == 2,
    "not (x[1] = 1, x[2] = 2)": lambda x: x[:2] != [1, 2],
    "x[1] < x[2]": lambda x: x[0] < x[1],
    "x[1] = x[2]": lambda x: x[0] == x[1],
    "x[1] = 1, count(x = 3) = 1": lambda x: x[0] == 1 and x.count(3) == 1,
}


@pytest.mark.parametrize("weights", [(1, 1, 1, 1, 1), (2, 2, 2), (3, 1, 2, 1)])
@pytest.mark.parametrize("times", [2, 3, 5])
@pytest.mark.parametrize("replace", [False, True])
def test_the_number_of_ways_is_that_of_brute_force(weights, times, replace):
    model = ep.Draw(items={"x": {str(v): w for v, w in enumerate(weights, 1)}}, times=times, replace=replace)
    items = [value for value, weight in enumerate(weights, 1) for _ in range(weight)]
    chosen = list((combinations_with_replacement if replace else combinations)(items, times))
    ordered = list(product(items, repeat=times) if replace else permutations(items, times))
    for name, events, outcomes in (
        ("selections", UNORDERED, chosen),
        ("arrangements", UNORDERED | ORDERED, ordered),
    ):
        for event, test in events.items():
            solution = model.solve(f"{name}({event})")
            assert solution.value == sum(test(list(outcome)) for outcome in outcomes), (name, event)
            assert verify(solution._worked.query, solution._worked.derivation) == (), (name, event)
            assert not any(word in str(solution) for word in ("count(", "selections(", "arrangements("))


def committee(query, **keys):
    return ep.Draw(
        **{"items": {"person": {"woman": 5, "man": 7}}, "times": 4, "replace": False} | keys
    ).solve(query)


def test_a_committee_is_counted_as_a_textbook_does():
    assert lines(committee("selections(count(woman) = 2)")) == [
        "Choose 2 of the 5 women and 2 of the 7 men.",
        "C(5, 2) × C(7, 2) = 10 × 21 = 210",
    ]
    assert "C(12, 4) − C(7, 4) = 495 − 35 = 460" in str(committee("selections(count(woman) >= 1)"))
    assert "5 × 11 × 10 × 9 = 4950" in str(committee("arrangements(person[1] = woman)"))


@pytest.mark.parametrize(
    ("query", "typed", "mistake"),
    [
        ("selections(count(woman) = 2)", "5040", "order-counted"),
        ("selections(count(woman) = 2)", "31", "choices-added"),
        ("selections(count(woman) = 2)", "210/495", "probability-for-count"),
        ("selections(count(woman) = 1)", "320", "complement"),
        ("selections(count(woman) >= 1)", "C(5,1) * C(11,3)", "overlap-counted-twice"),
        ("selections(count(woman) >= 3)", "70", "exactly-for-bound"),
        ("arrangements(Ω)", "495", "order-ignored"),
        ("arrangements(Ω)", "12^4", "replacement-confused"),
    ],
)
def test_mistakes_in_counting_are_named(query, typed, mistake):
    mark = committee(query).check(typed)
    assert (mark.verdict, list(mark.mistakes)) == ("wrong", [mistake])


@pytest.mark.parametrize(
    ("query", "keys", "message"),
    [
        ("selections(person[1] = woman)", {}, "no first or second draw"),
        ("selections(count(woman) = 1 | count(man) > 1)", {}, "no condition"),
        ("arrangements(Ω)", {"items": {"shot": {"hit": 0.7, "miss": 0.3}}, "replace": True}, "Give counts"),
        ("selections(sum(x) = 99)", {"items": {"x": "1..60"}, "replace": True}, "20,000 cases"),
    ],
)
def test_what_cannot_be_counted_is_refused(query, keys, message):
    with pytest.raises(ep.InputError, match=message):
        committee(query, **keys)


@pytest.mark.parametrize(("first", "last"), [(1, 2023), (0, 99), (100, 999), (-40, 41), (1, 12)])
@pytest.mark.parametrize(
    ("event", "test"),
    [
        ("N mod 5 = 0", lambda n: n % 5 == 0),
        ("N mod 4 = 0 or N mod 6 = 0", lambda n: n % 4 == 0 or n % 6 == 0),
        ("N mod 2 = 0, N mod 3 != 0, N mod 5 != 0", lambda n: n % 2 == 0 and n % 3 != 0 and n % 5 != 0),
        ("N mod 3 = 2 or N > 50", lambda n: n % 3 == 2 or n > 50),
    ],
)
def test_multiples_are_those_of_brute_force(first, last, event, test):
    model, numbers = ep.Draw(items={"N": f"{first}..{last}"}), range(first, last + 1)
    for query, among in (
        (f"P({event})", numbers),
        (f"P({event} | N mod 7 != 0)", [n for n in numbers if n % 7]),
    ):
        solution = model.solve(query)
        assert solution.verify()
        assert solution.value == F(sum(map(test, among)), len(among))


def test_multiples_are_counted_by_division_and_never_listed():
    shown = lines(ep.Draw(items={"N": "1..2023"}).solve("P(N mod 5 = 0 or N mod 7 = 0)"))
    assert "|A ∩ B| = ⌊2023/35⌋ = 57 the multiples of 35" in shown
    assert shown[-1] == "= (404 + 289 − 57) / 2023 = 636/2023 ≈ 0.314"
