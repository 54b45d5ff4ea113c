"""Several problems as one exam, from the roster to the gradebook."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from classroom import (
    FILMS,
    SCREENING,
    command,
    contents,
    moodle_download,
    read_rows,
    refusal,
    shown_by_moodle,
    write_rows,
)
from lxml import etree
from support import needs

import exactprob

DIE = """title = "A die"
[draw]
items = "d6"
[questions]
a = "P(pips < 3)"
2 = { text = "Why?", answer = "Two faces of six.", points = 3 }
"""
FILES = ("films.toml", "screening.toml", "die.toml")
LABELS = ["1a", "1b", "1c", "2a", "3a", "3.2"]


@pytest.fixture(autouse=True)
def problems(in_a_folder):
    for name, text in zip(FILES, (FILMS, SCREENING, DIE), strict=True):
        Path(name).write_text(text, "utf-8")


def issue(*students, files=FILES, options=()):
    write_rows("roster.csv", [["student", "name"], *([id, f"Name {id}"] for id in students)])
    return command("variants", *files, "--roster", "roster.csv", "--seed", "s", "-o", "exam", *options)


def right(student, problem):
    values = (
        solution.value
        for solution in exactprob.load(f"exam/problem-{problem}/{student}.toml").solve().values()
    )
    return [value[0] if isinstance(value, tuple) else str(value) for value in values]


def test_each_student_has_one_sheet_one_solution_and_one_total():
    said = issue("s1", "s2")
    assert "nothing to vary: problem 3" in said and sorted(contents(Path("exam/sheets"))) == [
        "s1.tex",
        "s2.tex",
    ]
    sheet = Path("exam/sheets/s1.tex").read_text("utf-8")
    assert "Name s1 (s1)" in sheet and "$9$ points" in sheet and sheet.count("\\answerspace{") == 6
    assert "Two faces" not in sheet and "Two faces" in Path("exam/solutions/s1.tex").read_text("utf-8")
    assert list(read_rows("exam/key.csv")[0])[3:] == [*LABELS[:5], "'3.2"]
    rows = [["s1", *right("s1", 1), *right("s1", 2), "1/3", "Two of six"]]
    rows += [["s2", *right("s2", 1), *right("s1", 2), "1/3", "Two of six"]]
    write_rows("answers.csv", [["student", *LABELS], *rows])
    command("grade", "exam", "answers.csv", "-o", "m.csv")
    (case,) = read_rows("m-review.csv")
    assert (case["question"], case["same answer from"]) == ("'3.2", "s2")
    write_rows("m-review.csv", [case, (case | {"decision": "correct"}).values()])
    command("grade", "exam", "answers.csv", "-o", "m.csv", "--gradebook", "moodle")
    assert [row["exam"] for row in read_rows("m-moodle.csv")] == ["9", "8"]
    assert re.findall(r"(?m)^(\S+)\) \[", read_rows("m-feedback.csv")[0]["feedback"]) == LABELS


def test_problem_files_are_graded_as_one_exam():
    write_rows("answers.csv", [["student", *LABELS[:5]], ["s1", "1/8", "0.401", "No", "16/43", "1/2"]])
    said = command("grade", *FILES, "answers.csv", "--questions", ",".join(LABELS[:5]))
    assert said.splitlines()[1] == "s1,1,1,2,1,0,5,"


def test_a_late_student_changes_nothing_issued_and_other_problems_are_refused():
    issue("s1")
    before = contents(Path("exam"), "*/s1.*")
    issue("s0", "s1")
    assert contents(Path("exam"), "*/s1.*") == before and len(before) == 5
    for files, cause in (
        (FILES[::-1], "in the same order"),
        (FILES[:2], "exam of 3"),
        (FILES[:1], "exam of 3"),
    ):
        assert cause in refusal("variants", *files, "-n", 1, "--seed", "s", "-o", "exam")


def test_a_problem_with_too_few_variants_is_shared():
    Path("die.toml").write_text(DIE.replace("< 3", "< {{n}}") + "[variants.parameters]\nn = [2, 3]")
    said = issue("s1", "s2", "s3", "s4", files=FILES[1:])
    assert "Problem 2: Students share its 2 fair variants" in said and "hold for every variant: 2.2" in said
    assert sorted(right(f"s{n}", 2)[0] for n in range(1, 5)) == ["1/3", "1/3", "1/6", "1/6"]


def test_moodle_may_draw_another_students_variant_of_each_problem():
    issue("s1", "s2")
    command("export", "exam", "-o", "quiz.xml")
    kinds = etree.parse("quiz.xml").xpath("//question[@type != 'category']/@type")
    assert kinds == [*["cloze"] * 4, "numerical", "essay"]
    _, films, screening, _, die, why = shown_by_moodle("quiz.xml")

    def parts(answers):
        return "; ".join(f"part {number}: {answer}" for number, answer in enumerate(answers, 1))

    first = [(die, "0.33"), (screening, parts(right("s1", 2))), (why, "-"), (films, parts(right("s2", 1)))]
    moodle_download("answers.csv", [first, [(films, "-"), *first[:3]]])
    command("grade", "exam", "answers.csv", "-o", "m.csv")
    marks = [(row["total"], row["review"], row["variant"]) for row in read_rows("m.csv")]
    assert marks == [("6", "", "s2 + s1"), ("2", "", "s2 + s1")]


def test_a_questions_own_rows_travel_with_the_variants():
    Path("other.csv").write_text(
        "Id,Type,Length,Liked\n1,Drama,Long,Yes\n2,Comedy,Long,No\n3,Comedy,Short,No\n"
    )
    films = re.sub(r"(?m)^(?=Comedy|Drama)", "0 ", FILMS).replace("Type  ", "Id Type  ")
    films = films.replace("smoothing = 1", 'smoothing = 1\nignore = ["Id"]')
    Path("films.toml").write_text(
        films + 'd = { ask = "parameters", with = { file = "other.csv" } }', "utf-8"
    )
    said = issue(*"abcde", files=FILES[:2])
    Path("other.csv").unlink()
    assert right("a", 1)[3] == "5" and "same answer: 1d (all)" in said


@needs("pdflatex")
@needs("pdftotext")
def test_each_students_pdf_has_their_own_pages_and_no_others():
    issue("s1", "s2", "s3", options=["--pdf"])

    def text(path):
        return subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout

    for kind in ("sheets", "solutions"):
        shutil.copy(f"exam/{kind}/s2.tex", "alone.tex")
        subprocess.run(["pdflatex", "-interaction=batchmode", "alone.tex"], capture_output=True, check=True)
        assert text(f"exam/{kind}/s2.pdf") == text("alone.pdf") and text("alone.pdf").count(b"\f") > 1
    assert text("exam/sheets.pdf") == b"".join(text(f"exam/sheets/s{n}.pdf") for n in (1, 2, 3))
