"""Working that names a quantity of the problem which the question's own solution never needs."""

import pytest
from support import ROOT

import exactprob
from exactprob.marking.marker import Marker, MarkerFault
from exactprob.problem import read_problem

pytestmark = pytest.mark.filterwarnings("error::exactprob.marking.marker.MarkerFault")
DAYS = "day, rain\nwork, yes\nwork, no\nwork, no\nfree, yes\nfree, no"


def marks(path, answers):
    return Marker(read_problem(ROOT / f"{path}.toml").worked().questions).mark(answers)


@pytest.mark.parametrize(("share", "verdict"), [("1/3", "correct"), ("1/4", "wrong")])
def test_a_probability_is_reached_through_another_column(share, verdict):
    working = f"P(rain = yes | day = work) = {share}\nP(rain = yes) = {share} * 3/5 + 1/2 * 2/5 = 2/5"
    assert exactprob.Table(data=DAYS).solve("P(rain = yes)").check(working).verdict == verdict


@pytest.mark.parametrize(
    ("sample", "id", "text"),
    [
        ("draws/samples/biased_coin", "e", "P(Y = k) = 0.5\nVar(X) = 0.123"),  # Y is of another part's urn
        ("variables/samples/counts", "e", "Var(3X − 2N) = 30.25\nP(X = 1) = 0.123"),
        ("naive_bayes/samples/rows", "p", "1/2 = 0.5"),
    ],
)
def test_a_wrong_answer_with_such_working_is_wrong(sample, id, text):
    assert marks(f"tests/topics/{sample}", {id: text})[id].verdict == "wrong"


def test_a_wrong_interval_before_a_question_on_another_variable():
    assert marks("worked_examples/random_variables", {"a": "1/3", "c": "0.21"})["c"].verdict == "wrong"


def test_a_fault_in_following_through_sends_the_answer_to_review(monkeypatch):
    monkeypatch.setattr("exactprob.marking.judging.following.Following.may_use", lambda *_: [][0])
    with pytest.warns(MarkerFault):
        found = marks("tests/marking/problems/mail", {"spam": "1/10", "posterior": "0.75"})
    assert found["posterior"].verdict == "review"
