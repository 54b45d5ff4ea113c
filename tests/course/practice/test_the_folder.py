"""What `exactprob practice` writes, and what it refuses. None of this needs the real runtime."""

import json
import pickletools
import subprocess
import sys
from functools import cache
from urllib.request import urlopen

import pytest
from support import ROOT, run

from exactprob.course.practice import in_browser
from exactprob.course.practice.hints import hints
from exactprob.course.practice.packages import PACKAGES
from exactprob.course.practice.runtime import VERSION
from exactprob.course.practice.versions import exercises
from exactprob.problem import read_problem
from exactprob.render.formats.text import TextWriter

FILMS = ROOT / "exactprob/examples/films.toml"
SAMPLES = sorted((ROOT / "tests/topics").glob("*/samples/*.toml"))
CARDS = """
[draw]
items = "deck32"
times = 2
replace = false
[events]
A = "suit[1] = ♥"
B = "suit[2] = ♥"
[questions]
a = "P(A, B)"
"""


def mock_runtime(folder, version=f"{VERSION}99"):
    """By default a later patch, whose content is not known."""
    folder.mkdir()
    (folder / "package.json").write_text(json.dumps({"name": "pyodide", "version": version}))
    for name in (
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "pyodide-lock.json",
    ):
        (folder / name).write_text(name)
    return folder


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_a_second_run_keeps_what_is_the_teachers_and_removes_what_is_stale(tmp_path):
    site, options = tmp_path / "site", ("-o", tmp_path / "site", "--runtime", mock_runtime(tmp_path / "copy"))
    site.mkdir()
    (site / "index.html").write_text("my own page")
    assert "saved as index.saved-1.html" in run("practice", FILMS, "-n", "3", *options).stdout
    first = files_in(site)
    assert run("practice", FILMS, "-n", "2", *options).returncode == 0
    second = files_in(site)
    assert second["index.saved-1.html"] == b"my own page"
    assert sorted(name.split("-")[0] for name in first.keys() - second.keys()) == [
        "files/key",
        "files/problem",
    ]
    assert second.keys() <= first.keys()  # so a student downloads none of them again
    assert not any(str(ROOT).encode() in content for content in second.values())


@pytest.mark.parametrize(
    ("runtime", "message"),
    [
        (None, "Install Node.js"),
        ("nowhere", "no copy of Pyodide"),
        ("old", "this is Pyodide 0.27.7"),
        ("cut", "is damaged"),
        ("odd", "no copy of Pyodide"),
    ],
)
def test_without_the_runtime_nothing_is_written(tmp_path, runtime, message):
    mock_runtime(tmp_path / "old", "0.27.7")
    mock_runtime(tmp_path / "cut", VERSION)
    (mock_runtime(tmp_path / "odd") / "package.json").write_text("[]")
    named = ("--runtime", runtime) if runtime else ()
    result = run("practice", FILMS, "-o", "site", *named, cwd=tmp_path, env={"PATH": ""})
    assert (result.returncode, message in result.stderr, "npm install pyodide@" in result.stderr) == (
        2,
        True,
        True,
    )
    assert not (tmp_path / "site").exists()


def test_the_preview_is_on_this_computer_only(tmp_path):
    arguments = [
        "practice",
        FILMS,
        "-n",
        "1",
        "-o",
        "site",
        "--runtime",
        mock_runtime(tmp_path / "copy"),
        "--serve",
    ]
    command, environment = [sys.executable, "-m", "exactprob", *arguments], {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(line for line in process.stdout if line.startswith("Open ")).split()[1]
            assert address.startswith("http://127.0.0.1:")
            with urlopen(address) as response:
                assert b"Which class wins?" in response.read()
        finally:
            process.terminate()


def hints_of(problem, worked):
    return [TextWriter(worked.notation).blocks(hint).strip() for hint in hints(problem, worked)]


def test_a_problem_without_a_fair_variant_says_why(tmp_path):
    (tmp_path / "p.toml").write_text(
        '[given]\nfacts = ["P(A) = {{p}}"]\n[questions]\na = "P(not A)"\n'
        '[variants]\nrequire = ["P(A) < 0.15"]\n[variants.parameters]\np = { value = "0.1", range = "0.1..0.4" }'
    )
    runtime = mock_runtime(tmp_path / "runtime")
    result = run("practice", tmp_path / "p.toml", "-o", tmp_path / "site", "--runtime", runtime)
    assert "no fair variant was found, so it keeps its numbers" in result.stderr
    assert "3 failed because" in result.stderr
    assert "add [variants.parameters]" not in result.stdout


def test_hints_start_with_the_plan_and_keep_earlier_answers_back():
    problem = read_problem(ROOT / "worked_examples/screening_test.toml").worked()
    first, second, third, _ = hints_of(problem, problem.questions[1])
    assert (first, second) == ("Next for P(D | T): Bayes’ law.", "P(D | T) = P(T | D) × P(D) / P(T)")
    assert third.startswith("You need P(T), from part a).")


def test_hints_name_the_law_and_then_take_its_step(tmp_path):
    (tmp_path / "cards.toml").write_text(CARDS, "utf-8")
    problem = read_problem(tmp_path / "cards.toml").worked()
    assert hints_of(problem, problem.questions[0]) == [
        "Next for P(A, B): chain rule.",
        "P(A, B) = P(A) × P(B | A)",
        "Next for P(A, B): 8 of 32 cards, then 7 of the remaining 31.",
        "P(A, B) = 8/32 × 7/31",
    ]


@pytest.mark.parametrize(
    ("sample", "id", "helps", "tells"),
    [
        ("markov/samples/repairs", "e", "k₁ = 1.5 / (1 − 0.5)", "= 3"),
        ("markov/samples/ruin", "a", "can be reached from the other", "{2, 3}"),
        ("markov/samples/ruin", "b", "h₂ = 1 − a + a × b × h₂", "(1 − a × b)"),
        ("given/samples/open", "a", "joint table", "0.3 ≤"),
        ("given/samples/screening", "d", "0.01 × 0.5 / 0.019", "/19"),
        ("estimate/samples/coin", "d", "p⁵ × (1 − p)⁵", "= 6"),
        ("svm/samples/soft_margin", "alpha", "Σᵢ αᵢ × yᵢ = 0", "5/9"),
        ("svm/samples/soft_margin", "weight", "w = 5/9 × (1, 2)", "4/3"),
        ("svm/samples/soft_margin", "boundary", "f(x) = 0", "x2 − 1 = 0"),
        ("variables/samples/density", "c", "t²/4", "x²/4"),
        ("draws/samples/how_often", "b", "whole number is …", "13"),
    ],
)
def test_hints_stop_before_a_result_that_is_the_answer_or_part_of_it(sample, id, helps, tells):
    problem = read_problem(ROOT / f"tests/topics/{sample}.toml").worked()
    said = "\n".join(hints_of(problem, next(each for each in problem.questions if each.question.id == id)))
    assert helps in said and tells not in said


@cache
def version_of(path):
    return next(exercises([path], 1)).versions[0]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.parent.name}/{path.stem}")
def test_each_sample_can_be_practised(path, tmp_path):
    version = version_of(path)
    for question in version.html.split('<ol class="hints"')[1:]:
        assert "border:1px solid;padding" not in question.partition("</ol>")[0]  # the box around an answer
    texts = {text for _, text, _ in pickletools.genops(version.pickled) if isinstance(text, str)}
    assert not [text for text in texts if text.startswith(("numpy", "pathlib", str(ROOT)))]
    (key := tmp_path / "key").write_bytes(version.pickled)
    request = json.dumps({"id": None, "answers": {}})
    assert json.loads(in_browser.respond(str(key), request))["feedback"]


def test_feedback_is_typeset_and_withholds_the_answer(tmp_path):
    (tmp_path / "cards.toml").write_text(CARDS, "utf-8")
    (key := tmp_path / "key").write_bytes(version_of(tmp_path / "cards.toml").pickled)

    def respond(text):
        return json.loads(in_browser.respond(str(key), json.dumps({"id": "a", "answers": {"a": text}})))

    mark = respond("8/32 * 7/31 = 56/992 = 1/16")
    assert (mark["verdict"], mark["step"], "<mfrac>" in mark["feedback"]) == ("wrong", 2, True)
    assert [(term["sign"], term["step"]) for term in mark["reading"][0]] == [("", 0), ("=", 1), ("=", 2)]
    assert "124" not in json.dumps(mark)
    assert "by hand" not in respond("no idea")["feedback"]


def test_the_marker_imports_only_what_the_site_holds():
    code = "import sys, exactprob.course.practice.in_browser; print(*{m.split('.')[0] for m in sys.modules})"
    before = "import sys; print(*sys.modules)"
    loaded, anyway = (
        set(
            subprocess.run(
                [sys.executable, "-c", each], cwd=ROOT, capture_output=True, text=True
            ).stdout.split()
        )
        for each in (code, before)
    )
    assert loaded - anyway - set(sys.stdlib_module_names) == {PACKAGES[0]}
