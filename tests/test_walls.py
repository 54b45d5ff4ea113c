"""Outside topics/ no code knows a topic by name, and inside it no topic knows another."""

import ast
from pathlib import Path

import pytest

import exactprob
from exactprob import topics
from exactprob.problem import read_problem
from exactprob.topics.shared.probability_queries import PROBABILITY_QUERIES

PACKAGE = Path(exactprob.__file__).parent
FOLDERS = {place.partition(".")[0] for place in topics.SECTIONS.values()}
# Everyday words that code about files, rows and events needs too.
EVERYDAY = {"table", "given", "draw", "outcomes", "weight", "mean", "score", "decision", "parameters"}
EVERYDAY |= {"sd"}  # pasted code names it too, as in dnorm(x, sd = 2)
EVERYDAY |= {"counts"}  # a key of the geometric law, and a class of tables in HTML
EVERYDAY |= {"likelihood", "posterior"}  # words for a classifier's scores too
EVERYDAY |= {"classify"}  # every classifier has this query, and they share its wording
EVERYDAY |= {"density", "variables"}  # a kind of function, and a section that may stand beside any model


def names_of_topics():
    problems = map(read_problem, Path(__file__).parent.glob("topics/*/samples/*.toml"))
    queries = {name for problem in problems for name in problem.topic.scope.queries}
    shared = {
        *PROBABILITY_QUERIES,
        "smallest",
        *(law for law, place in topics.LAWS.items() if place.startswith("shared.")),
    }
    return ({*topics.SECTIONS, *queries} - shared) - EVERYDAY


def modules():
    """Each module, with the topic that it belongs to, if any."""
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).parts
        # These are the lists of what there is.
        if parts not in (("__init__.py",), ("distributions.py",), ("topics", "__init__.py")):
            yield path, parts[1] if parts[0] == "topics" and parts[1] in FOLDERS else None


def mentions(source, names, own=None):
    """The imports of other topics, their phrase ids, and, outside any topic, the names of topics and queries."""
    others = FOLDERS - {own}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom | ast.Import):
            imported = (f"{getattr(node, 'module', '')}.{alias.name}.".lstrip(".") for alias in node.names)
            yield from (name for name in imported for other in others if f"exactprob.topics.{other}." in name)
        elif isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            is_phrase = " " not in text and "." in text and text.partition(".")[0] in others
            if is_phrase or (own is None and text.strip("[]") in names):
                yield text


def test_no_code_knows_a_topic_but_its_own():
    names = names_of_topics()
    found = {
        str(path.relative_to(PACKAGE)): set(mentions(path.read_text("utf-8"), names, own))
        for path, own in modules()
    }
    assert {path: leaks for path, leaks in found.items() if leaks} == {}


@pytest.mark.parametrize(
    "leak",
    [
        "from exactprob.topics import svm",
        "import exactprob.topics.draws.urn",
        "say('evaluation.ties')",
        "'svm' in keys",
    ],
)
def test_a_leak_is_seen(leak):
    assert list(mentions(leak, names_of_topics()))
