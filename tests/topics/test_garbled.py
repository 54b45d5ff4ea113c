"""Seeded garbling of every sample's queries and answers: each gets a result or a message, and never a crash."""

import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import exactprob as ep
from exactprob.core.derivation.worked import Question
from exactprob.marking.marker import Marker
from exactprob.problem import read_problem
from exactprob.render.formats.solution import solution_text

HERE = Path(__file__).parent
SAMPLES = sorted(HERE.glob("*/samples/*.toml"))
NOISE = [*"()[]|,=-/^0 \x1c", "not ", "1e3", "∞", '"', "log "]
VERDICTS = {"correct", "other-convention", "imprecise", "wrong", "review", "blank"}


def garbled(text, others, random):
    """The text with one token dropped, or replaced by noise or by a token of another text."""
    tokens = re.findall(r"\w+|\W", text) or [""]
    foreign = random.choice(re.findall(r"\w+", random.choice(others)) or NOISE)
    tokens[random.randrange(len(tokens))] = random.choice(["", random.choice(NOISE), foreign, foreign])
    return "".join(tokens)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.parent.name}/{path.stem}")
def test_garbled_queries_and_answers(path):
    problem, random = read_problem(path), Random(path.stem)
    queries = [question.ask for question in problem.questions]
    solved = []
    for _ in range(12):
        with suppress(ep.InputError):
            solved.append(problem.work(Question("z", garbled(random.choice(queries), queries, random))))
    for worked in (*solved[:2], problem.work(problem.questions[0], verified=False)):
        id, working, marker = worked.question.id, solution_text(worked)[-200:], Marker([worked])
        typed = (garbled(garbled(working, queries, random), queries, random) for _ in range(3))
        assert {marker.mark({id: text})[id].verdict for text in typed} <= VERDICTS


@pytest.mark.parametrize(
    ("sample", "id", "typed"),
    [
        ("markov/samples/ruin", "a", "The\x1achain has period 2"),
        ("naive_bayes/samples/rows", "p", "P(Changes = 0) = 0.1\nP(Changes > 0) = 0.9"),
        ("draws/samples/how_often", "e", "X = 2\nP(X = 2) = 0.6"),
        ("draws/samples/how_often", "f", "P(X > Y) = 0.6"),
    ],
)
def test_answers_that_name_what_has_no_value_here(sample, id, typed):
    assert ep.load(HERE / f"{sample}.toml").solve()[id].check(typed).verdict in ("wrong", "review")


def test_arithmetic_on_an_undefined_part_is_undefined():
    solution = ep.Markov(transitions="from/to a b\na 1 0\nb 0 1").solve("1 / stationary(a)")
    assert solution.value is None and solution.verify()


def test_any_space_may_stand_in_an_index():
    assert ep.Draw(items="coin", times=2).solve("P(side[\x1c1\u2003] = heads)").value * 2 == 1


def test_working_may_name_a_column_that_the_question_does_not():
    solution = ep.Table(data="A B\na x\nb y\na y").solve("P(a)")
    assert solution.check("P(x) = 1/3\nH(B) = 0.918\nP(a) = 2/3").verdict == "correct"


def test_a_bound_that_divides_by_zero_is_refused():
    with pytest.raises(ep.InputError, match="divides by 0"):
        ep.Variables(H="Normal(mean = 1, sd = 2)").solve("P(H < 1/0)")


def test_a_range_with_a_side_missing_goes_to_review():
    assert ep.Variables(X="Uniform(0, 2)").solve("cdf(X)").check("0 for ≤ 2(<r x ≥ 2").verdict == "review"
