import json
import os
import subprocess
import sys

import pytest
from support import ROOT, needs, run

import exactprob
from exactprob.cli import COMMANDS, main
from exactprob.core.derivation import laws as rules
from exactprob.core.expr.nodes import number
from exactprob.files.output import write_atomically

FILMS = ROOT / "exactprob" / "examples" / "films.toml"


def test_json_holds_the_exact_answer_and_its_digits():
    solved = json.loads(run("solve", FILMS, "--to", "json").stdout)
    assert solved["format"] == 1
    assert [question["answer"] for question in solved["questions"]] == [
        {"exact": "1/8", "decimal": "0.125"},
        {"exact": "75/187", "decimal": "0.40106951871657754011"},
        {"labels": ["No"]},
    ]


def test_help_names_every_command_and_version_the_release():
    assert all(command in run("--help").stdout for command in COMMANDS)
    assert run("--version").stdout == f"exactprob {exactprob.__version__}\n"


def test_examples_are_listed_and_printed():
    assert "films" in run("example").stdout
    assert run("example", "films").stdout == FILMS.read_text("utf-8")


@pytest.mark.parametrize("path", sorted(FILMS.parent.glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_solves(path):
    assert all(solution.verify() for solution in exactprob.load(path).solve().values())


def test_a_law_needs_no_file():
    assert "P(A | B) × P(B) / P(A)" in run("solve", "--ask", "bayes(B | A)").stdout


def test_bad_input_is_one_message_and_exit_2():
    done = run("solve", "films.toml", "--ask", "P(Length = Lnog)", cwd=FILMS.parent)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(
        'films.toml, question 1: Length has no value "Lnog". Did you mean "Long"? It has Short,'
    )
    assert done.stderr.count("\n") == 1


def test_a_step_that_fails_is_never_printed(monkeypatch, capsys, tmp_path):
    (tmp_path / "p.toml").write_text('[table]\ndata = "X Y\\n1 1\\n0 1"\n[questions]\na = "P(X | Y)"')
    wrong = rules.definition
    monkeypatch.setattr(
        rules, "definition", lambda q: rules.Rewrite(wrong(q).expr * number(2), wrong(q).reason)
    )
    monkeypatch.setattr(sys, "argv", ["exactprob", "solve", str(tmp_path / "p.toml")])
    with pytest.raises(SystemExit, match="3"):
        main()
    assert capsys.readouterr().out == ""


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "rows.txt").write_text("X\n1\n")
    (tmp_path / "p.toml").write_text('[table]\nfile = "rows.txt"\n[questions]\na = "P(X = 1)"')
    assert run("solve", "p.toml", "-o", "rows.txt", cwd=tmp_path).returncode == 2
    assert (tmp_path / "rows.txt").read_text() == "X\n1\n"


@pytest.mark.parametrize("accident", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_write_leaves_the_earlier_output(tmp_path, monkeypatch, accident):
    def half_written(path, payload):
        path.write_text("half")
        raise accident

    (tmp_path / "out.txt").write_text("earlier")
    monkeypatch.setattr(type(tmp_path), "write_bytes", half_written)
    with pytest.raises((KeyboardInterrupt, exactprob.InputError)):
        write_atomically(tmp_path / "out.txt", "later")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.txt": "earlier"}


def test_a_closed_pipe_shows_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "exactprob", "solve", FILMS]
    assert subprocess.run(command, cwd=ROOT, stdout=writing, stderr=subprocess.PIPE).stderr == b""
    os.close(writing)


def test_a_console_that_is_not_utf8_still_gets_the_answer():
    done = run("solve", FILMS, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "75/187" in done.stdout


def test_without_tex_the_source_is_kept(tmp_path):
    done = run("solve", FILMS, "-o", "films.pdf", cwd=tmp_path, env={"PATH": ""})
    assert done.returncode == 2
    assert "Install TeX" in done.stderr
    assert r"\frac{75}{187}" in (tmp_path / "films.tex").read_text("utf-8")


@needs("pdflatex")
def test_the_extension_chooses_pdf(tmp_path):
    assert run("solve", FILMS, "-o", tmp_path / "films.pdf").returncode == 0
    assert (tmp_path / "films.pdf").read_bytes().startswith(b"%PDF")


def test_the_film_problem_loads_no_heavy_library():
    imported = run("solve", FILMS, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert not {"sympy", "numpy", "mpmath", "rich"} & set(imported)
