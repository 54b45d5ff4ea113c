"""More keys, flags and Python names of format 1. Add to these files and tests; never change them."""

import csv
import json
import re
import shutil
from fractions import Fraction as F
from pathlib import Path

import pytest
from support import run

import exactprob as ep
from exactprob import distributions

STORED = Path(__file__).parent / "format1/wider"
ANSWERS = {
    "own_words": [F(2, 5), F(6, 7), False, "The prior is larger."],
    "dice": [F(5, 4), F(1, 2), F(5, 4), 5, 6, F(1, 4), 4, 2, 2],
    "first_six": [4],
    "splits": [1, 2, 1, F(1, 2), ("A",), ("A",)],
    "variables": [4, 1, 3, F(1, 2), F(1, 2), F(1, 2), F(2, 3), 7, F(5, 4), F(1, 2), F(1, 2)],
    "markov": [F(5, 8), F(2, 3), 4, 1, 1, F(9, 20), F(8, 9), ("dry", "wet")],
    "ngram": [F(1, 2), F(1, 2), 2, F(1, 6), F(1, 3)],
    "estimate": [F(2, 3), F(1, 2), F(1, 2), F(1, 8)],
    "rates": [F(4, 5), F(8, 9), F(1, 5), F(1, 5), 3648],
}
FLAGS = {
    "solve": "--ask --question --to --show --course --title --fragment --space --output --watch exam derivation",
    "check": "--to --withhold",
    "grade": "--output --column --questions --attempt --decisions --gradebook --withhold --encoding",
    "variants": "-n --roster --column --encoding --seed --course --title --pdf --output",
    "export": "--to --typed --output",
    "audit": "--to --passed-over",
    "practice": "--output -n --title --runtime --serve",
}


@pytest.mark.parametrize("name", ANSWERS)
def test_problem_files_give_their_answers(name):
    values = [solution.value for solution in ep.load(STORED / f"{name}.toml").solve().values()]
    assert values[: len(ANSWERS[name])] == ANSWERS[name]


@pytest.mark.parametrize(
    ("name", "id", "expected"),
    [
        ("own_words", "d", {"text": "The prior is larger."}),
        ("dice", "j", {"argument": "x"}),
        ("markov", "h", {"items": ["dry", "wet"]}),
        ("variables", "l", {"exact": "exp(-2)"}),
    ],
)
def test_json_keeps_its_keys(name, id, expected):
    reply = json.loads(run("solve", STORED / f"{name}.toml", "--question", id, "--to", "json").stdout)
    assert expected.items() <= reply["questions"][0]["answer"].items()


@pytest.mark.parametrize("command", FLAGS)
def test_flags_stay(command):
    assert set(FLAGS[command].split()) <= set(re.findall(r"[\w-]+", run(command, "--help").stdout))


def test_an_issued_exam_is_marked_as_before(tmp_path):
    shutil.copytree(STORED / "exam", tmp_path, dirs_exist_ok=True)
    assert run("grade", "issued", "answers.csv", "-o", "marks.csv", cwd=tmp_path).returncode == 0
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row["student"], row["1a"], row["2a"], row["total"]) for row in rows] == [
        ("s1", "1", "1", "2"),
        ("s2", "0", "1", "1"),
    ]


def test_python_objects_keep_working(tmp_path):
    cards = ep.Draw(items="deck32", times=2, replace=False)
    A, B = (cards["suit"][1] == "♥").named("A"), cards.event("suit[2] = ♥")
    assert isinstance(A, ep.Event) and isinstance(cards["suit"], ep.RandomVariable)
    assert [ep.P(A & B).value, ep.P(A | ~A).value, ep.P(B, given=A).value] == [F(7, 124), 1, F(7, 31)]
    pips = ep.Draw(items="d4", times=2)["pips"]
    assert [ep.E(pips.sum()).value, ep.Var(pips[1]).value, len(pips.max() == 4)] == [5, F(5, 4), 7]
    assert ep.P(pips[1].isin([1, 2]) & (pips.distinct() == 1) & (pips.min() >= 1)).value == F(1, 8)
    X = distributions.Binomial(2, "0.5", name="X")
    assert X.distribution().as_dict() == {0: F(1, 4), 1: F(1, 2), 2: F(1, 4)}
    assert (float(ep.P(X >= 1)), f"{ep.P(X == 1):.1%}") == (0.75, "50.0%")
    ep.P(X >= 1).with_notation(language="de").save(tmp_path / "one.tex")
    ep.load(STORED / "rates.toml").save(tmp_path / "all.html", show="questions")
    assert len(list(tmp_path.iterdir())) == 2


def test_the_new_models_and_laws_keep_their_keywords():
    laws = "Bernoulli Beta Binomial Exponential Gamma Geometric Hypergeometric NegativeBinomial Normal Poisson Uniform"
    assert all(callable(getattr(distributions, name)) for name in laws.split())
    assert ep.E(distributions.Gamma(shape=2, scale=3) + distributions.Normal(mean=1, sd=2)).value == 7
    assert ep.Variables(X="Poisson(3)").solve("variance(X)").value == 3
    assert ep.Markov(transitions="from/to a b\na 0 1\nb 1 0", start="a").solve("P(X[3] = b)").value == 1
    assert ep.NGram(sentences=["a b"], smoothing=1).solve('P("b" | "a")').value == F(1, 2)
    assert ep.Estimate(model="Poisson(m)", sample=[1, 2], symbols=["m"]).solve("mle(m)").value == F(3, 2)
