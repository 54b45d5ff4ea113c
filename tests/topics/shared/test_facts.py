from fractions import Fraction

import pytest

from exactprob.core.errors import InputError
from exactprob.core.expr.events import Alias
from exactprob.core.expr.nodes import Num
from exactprob.topics.shared.facts import read_facts


def test_a_name_is_an_event_unless_its_values_are_listed():
    facts = read_facts(
        ["P(Opens | Car = 1) = 1/2", "P(red, 'is late') = 0.1"], {"Car": "1..3", "C": ["red", "b"]}
    )
    variables = facts.scope.variables
    assert [(name, v.is_event) for name, v in variables.items()] == [
        ("Car", False),
        ("C", False),
        ("Opens", True),
        ("is late", True),
    ]
    assert variables["Car"].values == ("1", "2", "3")


def test_numbers_stay_as_written():
    first, second = read_facts("P(A) = P(B) = 10%").chances
    assert first.written == second.written == Num(Fraction(1, 10), "10%")
    assert first.term != second.term


def test_facts_may_use_symbols_and_named_events():
    facts = read_facts(["P(U) = 1 - p", "independent(A, C | U)"], symbols=["p"], events={"U": "A or B"})
    assert list(facts.scope.variables) == ["A", "B", "C"]
    assert isinstance(facts.chances[0].term.event, Alias)
    assert str(facts.chances[0].value) == "1 - p"
    assert len(facts.independences[0].parts) == 2


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        ("P(A) = 15", "between 0 and 1"),
        ("P(A) = 0,5", "Write 0.5"),
        ("P(A) = q", 'symbols = ["q"]'),
        ("P(A) = 1/0", "divides by 0"),
        ("P(X = 1) = 0.5", "values of X are not listed"),
        ("P(A) < 0.5", "not a fact"),
        ("P(A)", "not a fact"),
        ("P(A) = 2 * P(B)", "each single probability"),
        ("independent(A)", "two or more"),
    ],
)
def test_a_bad_fact_is_named_with_its_remedy(fact, message):
    with pytest.raises(InputError) as error:
        read_facts([fact])
    assert f'fact "{fact}"' in str(error.value)
    assert message in str(error.value)
