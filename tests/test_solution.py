"""A solution as its value, in other shapes, and saved."""

import json
from fractions import Fraction as F

import pytest

import exactprob as ep

HAIR = ep.Table(crosstab="W/H brown red\nearly 20 10\nlate 30 5")
DIE = ep.Draw(items="d4")
PROBLEM = 'title = "Die"\n[draw]\nitems = "d4"\n[questions]\na = "P(pips > 3)"'


def test_it_behaves_as_its_number():
    eighth, root = ep.solve("1/8"), ep.solve("sqrt(2)")
    assert (float(eighth), float(root)) == (0.125, 2**0.5)
    assert [f"{eighth:.2f}", f"{eighth:7.0%}", f"{eighth:.1e}", f"{root:.20f}"] == [
        "0.13", "    13%", "1.2e-01", "1.41421356237309504880",
    ]  # fmt: skip
    assert eighth < root <= 1.5 and max(eighth, root) is root
    assert ep.solve("1/10") == 0.1 and eighth == F(1, 8) != root and {eighth: 1}[F(1, 8)]
    assert (1 - eighth, eighth / eighth, root * root) == (F(7, 8), 1, 2)
    assert f"{eighth}" == str(eighth)


def test_only_a_no_is_false():
    assert not HAIR.solve("independent(W, H)") and DIE.solve("independent(pips < 3, pips in {1, 3})")
    assert ep.solve("0")
    with pytest.raises(ep.InputError, match="neither yes nor no"):
        bool(ep.Given(facts=["P(A) = 0.5", "P(B) = 0.5"]).solve("independent(A, B)"))


@pytest.mark.parametrize("use", [float, lambda s: s < 1, lambda s: f"{s:.2f}"])
def test_what_is_no_number_does_not_pass_for_one(use):
    for query in ("independent(W, H)", "distribution(W)", "P(late | early, late)"):
        with pytest.raises(ep.InputError, match="no number"):
            use(HAIR.solve(query))


def test_tables_come_as_dicts_and_frames():
    assert DIE.solve("distribution(pips / 2)").as_dict() == dict.fromkeys((F(1, 2), 1, F(3, 2), 2), F(1, 4))
    joint = HAIR.solve("distribution(W, H)")
    assert joint.as_dict()["late", "red"] == joint.as_frame().loc["late", "red"] == F(1, 13)
    assert (joint.as_frame().index.name, joint.as_frame().columns.name) == ("W", "H")
    assert HAIR.solve("distribution(W)").as_frame()["P"].sum() == 1


def test_a_solution_is_saved_in_its_notation(tmp_path):
    solution = ep.P(DIE["pips"] > 3).with_notation(probability="Pr")
    solution.save(tmp_path / "s.md")
    solution.save(tmp_path / "s.out", to="json")
    assert "Pr" in (tmp_path / "s.md").read_text("utf-8")
    assert json.loads((tmp_path / "s.out").read_text("utf-8"))["questions"][0]["answer"]["exact"] == "1/4"
    with pytest.raises(ep.InputError, match="unknown key"):
        solution.with_notation(colour="red")


def test_a_problem_is_saved_but_never_over_its_file(tmp_path):
    (tmp_path / "die.toml").write_text(PROBLEM, "utf-8")
    problem = ep.load(tmp_path / "die.toml")
    problem.with_notation(language="de").save(tmp_path / "q.tex", to="exam", show="questions")
    assert "Wahrscheinlichkeit" in (tmp_path / "q.tex").read_text("utf-8")
    with pytest.raises(ep.InputError):
        problem.save(tmp_path / "die.toml", to="text")
    assert (tmp_path / "die.toml").read_text("utf-8") == PROBLEM
    assert repr(problem) == '<Problem "Die" with the questions a>' and "<math" in problem._repr_html_()


@pytest.mark.parametrize(
    "call", [lambda: ep.load(None), lambda: ep.loads(None), lambda: ep.solve("1").save(3)]
)
def test_a_wrong_kind_of_argument_is_bad_input(call):
    with pytest.raises(ep.InputError):
        call()
