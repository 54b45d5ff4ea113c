"""Short names, true/false variables, and the arithmetic of an elimination."""

import pytest
from support import lines

import exactprob as ep

# Russell and Norvig's burglar alarm.
ALARM = [
    "P(Burglary) = 0.001",
    "P(Earthquake) = 0.002",
    "P(Alarm | Burglary, Earthquake) = 0.95",
    "P(Alarm | Burglary, not Earthquake) = 0.94",
    "P(Alarm | not Burglary, Earthquake) = 0.29",
    "P(Alarm | not Burglary, not Earthquake) = 0.001",
    "P(John | Alarm) = 0.9",
    "P(John | not Alarm) = 0.05",
    "P(Mary | Alarm) = 0.7",
    "P(Mary | not Alarm) = 0.01",
]


def test_an_elimination_shows_each_sum_in_short_names():
    solution = ep.Network(facts=ALARM).solve("P(Burglary | John, Mary)", method="elimination")
    assert solution.verify()
    shown = lines(solution)
    assert shown[0].startswith("Write B for Burglary, E for Earthquake")
    assert "g₁(B, A) = 0.002 × 0.95 + 0.998 × 0.94 = 0.94002" in shown
    assert "P(B, J, M) ≈ 0.001 × 0.592243 ≈ 0.000592243" in shown
    assert solution.check("P(B | J, M) = 0.284").verdict == "correct"


def test_a_letter_that_the_author_uses_is_not_taken():
    network = ep.Network(facts=ALARM, events={"B": "John and Mary"})
    assert "for Burglary" not in str(network.solve("P(Alarm)"))


def test_elimination_is_refused_where_nothing_is_summed_out():
    with pytest.raises(ep.InputError, match="no variable to eliminate"):
        ep.Network(facts=ALARM).solve("P(John | Alarm)", method="elimination")


def test_true_or_false_variables_are_written_as_events():
    facts = ["P(cavity = T) = 0.2", "P(ache = T | cavity = T) = 0.6", "P(ache = T | cavity = F) = 0.1"]
    network = ep.Network(facts=facts, values={"cavity": ["T", "F"], "ache": ["T", "F"]})
    solution = network.solve("P(cavity = F, ache = T)")
    assert "P(¬cavity, ache) = P(¬cavity) × P(ache | ¬cavity) factorisation" in lines(solution)
    assert solution.check("P(¬cavity, ache) = 0.08").verdict == "correct"


def test_a_conditional_distribution_shows_each_division():
    facts = ["P(sun) = 0.6", "P(rain) = 0.3", "P(L | sun) = 0.1", "P(L | rain) = 0.3", "P(L | snow) = 0.7"]
    solution = ep.Network(facts=facts, values={"W": ["sun", "rain", "snow"]}).solve("distribution(W | L)")
    assert solution.verify()
    assert "P(W = rain | L) = 0.09/0.22 = 9/22" in " ".join(lines(solution))
