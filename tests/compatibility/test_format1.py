"""What users have stored and written with format 1. Add to these files and tests; never change them."""

import csv
import json
import shutil
from fractions import Fraction as F
from pathlib import Path

import pytest
from support import run

import exactprob as ep

STORED = Path(__file__).parent / "format1"
ANSWERS = {
    "table": [F(3, 10), False, (("Travel", "P"), ("bike", F(2, 5)), ("bus", F(3, 5))), None],
    "draw": [F(1, 3), F(2, 3), 3],
    "network": [F(4, 5), True],
    "naive_bayes": [F(16, 21), ("b",), F(3, 5)],
    "words": [F(1, 24)],
    "svm": [(F(1, 2),), -1, ("1", "2")],
    "evaluation": [F(3, 4), F(2, 5)],
    "parameters": [F(11, 250)],
}


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("name", ANSWERS)
def test_problem_files_give_their_answers(name):
    values = [solution.value for solution in ep.load(STORED / f"{name}.toml").solve().values()]
    assert values[: len(ANSWERS[name])] == ANSWERS[name]


def test_symbols_stay_symbols():
    solutions = ep.load(STORED / "given.toml").solve()
    assert F(str(solutions["a"].value.subs("s", 1))) == F(7, 10)
    assert solutions["b"].value == F(3, 10)


def test_issued_variants_and_decisions_are_marked_as_before(tmp_path):
    shutil.copytree(STORED / "class", tmp_path, dirs_exist_ok=True)
    before = rows(tmp_path / "marks.csv")
    assert run("grade", "week", "answers.csv", "-o", "marks.csv", cwd=tmp_path).returncode == 0
    after = rows(tmp_path / "marks.csv")
    assert [{column: row[column] for column in before[0]} for row in after] == before
    assert [(row["student"], row["total"]) for row in before] == [("007", "1"), ("s002", "0.5")]


def test_issued_variants_are_kept_when_the_class_grows(tmp_path):
    shutil.copytree(STORED / "class", tmp_path, dirs_exist_ok=True)
    (tmp_path / "roster.csv").write_text("student\ns003\ns002\n007\n")
    problem = STORED / "parameters.toml"
    assert (
        run(
            "variants", problem, "--roster", "roster.csv", "--seed", "1", "-o", "week", cwd=tmp_path
        ).returncode
        == 0
    )
    assert (tmp_path / "week/007.toml").read_bytes() == (STORED / "class/week/007.toml").read_bytes()
    assert (tmp_path / "week/s003.toml").exists()


def test_check_keeps_its_json():
    reply = json.loads(run("check", STORED / "table.toml", "a=18/22", "--to", "json").stdout)
    (result,) = reply["results"]
    assert (reply["format"], result["id"], result["verdict"], result["points"]) == (1, "a", "wrong", 0)
    assert "swapped-conditional" in result["mistakes"]
    assert {"first_false_step", "feedback"} <= set(result)


def test_public_names_stay():
    names = "Draw Evaluation Given InputError Mark NaiveBayes Network Problem SVM Solution Table VerificationError"
    assert all(callable(getattr(ep, name)) for name in [*names.split(), "load", "loads", "solve"])


def test_python_calls_keep_working():
    data = {"x": ["u", "u", "v", "v"], "y": ["a", "a", "a", "b"]}
    model = ep.NaiveBayes(data=data, target="y", smoothing=1)
    solution = model.solve("P(y = a | x = u)")
    assert (solution.value, solution.verify(), solution.check("0.844").verdict) == (
        F(27, 32),
        True,
        "correct",
    )
    assert "27/32" in str(solution)
    assert r"\frac{27}{32}" in solution.latex()
    assert model.predict([{"x": "u"}]) == ["a"]
    assert model.predict_proba([{"x": "u"}]) == [{"a": F(27, 32), "b": F(5, 32)}]
    assert ep.Evaluation(classifier=model, folds=2).solve("baseline").value == F(3, 4)
    assert ep.Table(data=data, events={"E": "x = v"}).solve("P(a | E)", method="counting").value == F(1, 2)
    assert ep.Draw(items="d6", times=2).solve("P(sum(pips) = 7)").value == F(1, 6)
    assert ep.Given(facts=["P(A) = 0.1"]).solve("P(not A)").value == F(9, 10)
    assert ep.Network(facts=["P(A) = 0.1"]).solve("P(A)").value == F(1, 10)
    assert ep.SVM(data={"x": [0, 4], "y": ["n", "p"]}, target="y", positive="p").predict([{"x": 3}]) == ["p"]
    assert ep.solve("chain_rule(A, B)").value == "P(A, B) = P(A | B) × P(B)"
    assert ep.loads('[draw]\nitems = "coin"\n[questions]\na = "P(heads)"').solve()["a"].value == F(1, 2)
    with pytest.raises(ep.InputError):
        model.solve("P(z)")
