"""What every topic must do. A new topic is held to it as soon as it has a folder in exactprob/topics.

Its folder here needs `samples/*.toml`, which between them ask each of its queries, and `broken_engines.py`,
whose functions named `break_…` each take a monkeypatch and spoil one part of the topic's arithmetic.
"""

import inspect
import json
import pickle
import runpy
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import planting
import pytest
from support import needs

import exactprob as ep
from exactprob import topics
from exactprob.core.derivation.answers import Undefined, same_answer
from exactprob.core.derivation.world import World
from exactprob.core.expr.nodes import Ask
from exactprob.core.expr.walking import walk
from exactprob.core.verification.checker import Checker
from exactprob.core.verification.verify import verify
from exactprob.documents import document_source
from exactprob.problem import read_problem
from exactprob.render.formats import pdf
from exactprob.render.formats.solution import answer_words, plain
from exactprob.render.layout.sheet import Sheet
from exactprob.render.phrases import LANGUAGES
from exactprob.topics.shared.probability_queries import SUMMARY_QUERIES

HERE = Path(__file__).parent
TOPICS = sorted(path.parent.name for path in Path(topics.__file__).parent.glob("*/__init__.py"))
FAULTS_OF_A_KIND = 6  # per question

every_topic = pytest.mark.parametrize("topic", TOPICS)


def samples(topic):
    return sorted((HERE / topic / "samples").glob("*.toml"))


every_sample = pytest.mark.parametrize(
    "path", [pytest.param(path, id=f"{topic}/{path.stem}") for topic in TOPICS for path in samples(topic)]
)


@cache
def solved(path):
    return read_problem(path).worked()


def is_caught(query, derivation):
    try:
        verify(query, derivation)
    except ep.VerificationError:
        return True
    return False


@every_topic
def test_the_samples_ask_every_query(topic):
    questions = [worked for path in samples(topic) for worked in solved(path).questions]
    asked = {node.name for worked in questions for node in walk(worked.query) if isinstance(node, Ask)}
    # A section beside another inherits its queries, so the smallest scope holds the topic's own.
    declared = min((set(worked.scope.queries) for worked in questions), key=len) - set(topics.LAWS)
    laws = {name for name, place in topics.LAWS.items() if place.startswith(f"{topic}.")}
    assert (declared | laws) - {
        "smallest",
        "disjoint",
        *SUMMARY_QUERIES,
    } <= asked  # shared/ asks these of every model


@every_sample
def test_nothing_is_left_unchecked(path):
    problem = solved(path)
    assert problem.unchecked == ()
    assert {worked.question.id: worked.unchecked for worked in problem.questions if worked.unchecked} == {}


@every_sample
def test_planted_faults_are_caught(path):
    for worked in solved(path).questions:
        by_kind = defaultdict(list)
        for kind, faulty in planting.faults(worked.derivation):
            by_kind[kind].append(faulty)
        assert "answer" in by_kind
        for kind, faults in by_kind.items():
            for faulty in Random(0).sample(faults, min(len(faults), FAULTS_OF_A_KIND)):
                changed = [block for block in faulty.blocks if block not in worked.derivation.blocks]
                assert is_caught(worked.query, faulty), (worked.question.ask, kind, changed or faulty.result)


def broken_engines():
    for topic in TOPICS:
        found = runpy.run_path(str(HERE / topic / "broken_engines.py"))
        breakers = {name: function for name, function in found.items() if name.startswith("break_")}
        assert breakers, topic
        yield from (pytest.param(topic, breaker, id=f"{topic}/{name}") for name, breaker in breakers.items())


@pytest.mark.parametrize(("topic", "break_engine"), list(broken_engines()))
def test_a_broken_engine_is_caught(topic, break_engine, monkeypatch):
    right = {path: solved(path).questions for path in samples(topic)}
    break_engine(monkeypatch)
    caught = 0
    for path, questions in right.items():
        problem = read_problem(path)
        for key in questions:
            worked = problem.work(key.question, verified=False)
            if is_caught(worked.query, worked.derivation):
                caught += 1
            else:
                assert same_answer(worked.derivation.answer, key.derivation.answer), key.question.ask
    assert caught


@contextmanager
def out_of_reach(route):
    """Fail on any use of a topic's own World or Checker class."""

    def refuse(*_):
        pytest.fail(f"{type(route).__name__} is used on the other route")

    with pytest.MonkeyPatch.context() as patch:
        for name, _ in inspect.getmembers(World, inspect.isfunction):
            if not name.startswith("_") and type(route) not in (World, Checker):
                patch.setattr(type(route), name, refuse)
        yield


@every_sample
def test_the_two_routes_are_apart(path):
    for key in solved(path).questions:
        if isinstance(key.query, Ask) and key.query.name in topics.LAWS:
            continue  # a law has no numbers to produce
        with out_of_reach(key.derivation.checker):
            worked = read_problem(path).work(key.question, verified=False)
            assert same_answer(worked.derivation.answer, key.derivation.answer)
        with out_of_reach(worked.derivation.world):
            assert verify(worked.query, worked.derivation) == ()


@every_sample
@pytest.mark.parametrize("language", LANGUAGES)
def test_it_prints_in_every_format(path, language):
    problem = solved(path)
    sheet = Sheet([replace(problem, notation=replace(problem.notation, language=language))])
    for form in ("text", "markdown", "html", "latex", "beamer"):
        parts = [
            document_source(replace(sheet, part=part), form) for part in ("questions", "key", "solutions")
        ]
        assert len(set(parts)) == 3
    written = json.loads(document_source(sheet, "json"))["questions"]
    assert [entry["id"] for entry in written] == [worked.question.id for worked in problem.questions]


@needs("pdflatex")
@every_topic
def test_it_is_typeset(topic):
    sheet = Sheet([solved(path) for path in samples(topic)])
    assert pdf.typeset(document_source(sheet, "latex"))[0].startswith(b"%PDF")


@every_sample
def test_each_question_has_words_in_both_languages(path):
    for worked in solved(path).questions:
        english, german = (plain(worked.words, replace(worked.notation, language=each)) for each in LANGUAGES)
        assert worked.question.text or english != german


@every_sample
def test_our_own_answer_and_working_are_marked_correct(path):
    for worked in solved(path).questions:
        solution, answer = ep.Solution(worked), worked.derivation.answer
        typed = (
            "undefined"
            if isinstance(answer, Undefined)
            else plain(answer_words(answer, worked.notation), worked.notation)
        )
        assert solution.check(typed).verdict == "correct", (worked.question.ask, typed)
        assert solution.check(str(solution)).verdict == "correct", worked.question.ask


@every_sample
def test_a_solution_survives_pickling(path):
    for worked in solved(path).questions:
        solution = ep.Solution(worked)
        mark = solution.check("1/7")
        copy = pickle.loads(pickle.dumps(solution))
        assert (str(copy), copy.value, copy.check("1/7"), copy.verify()) == (
            str(solution),
            solution.value,
            mark,
            True,
        )
