"""A folder of variants over several runs: nothing in it is lost, and nothing goes stale unmentioned."""

import tomllib
from pathlib import Path

import pytest
from classroom import SCREENING, command, contents, read_rows, refusal, write_rows

import exactprob
from exactprob.cli import variants
from exactprob.render.formats import pdf

ISSUE = ("variants", "problem.toml", "--roster", "roster.csv", "--seed", "s", "-o", "out")


@pytest.fixture(autouse=True)
def problem(in_a_folder):
    Path("problem.toml").write_text(SCREENING, "utf-8")


def issue(*rows):
    write_rows("roster.csv", [["student", "name"], *rows])
    return command(*ISSUE)


@pytest.mark.parametrize("first, later", [("ann@uni.edu", "Ann@uni.edu"), ("007", "7")])
def test_a_respelled_id_keeps_its_variant(first, later):
    issue([first, "A"])
    assert f"Ids taken as issued: {later} as {first}" in issue([later, "A"])
    (path,) = Path("out").glob("*.toml")
    write_rows("answers.csv", [["student", "a"], [later, exactprob.load(path).solve()["a"].value]])
    command("grade", "out", "answers.csv", "-o", "m.csv")
    assert read_rows("m.csv")[0]["total"] == "1"
    write_rows("roster.csv", [["student", "name"], [later, "B"]])
    assert "the same student as" in refusal(*ISSUE)


def test_a_corrected_name_reaches_the_sheet_and_changes_no_number():
    issue(["s1", "Studnet"])
    before = tomllib.loads(Path("out/s1.toml").read_text("utf-8"))
    Path("out/sheets/s1.pdf").write_text("as typeset")
    assert "Out of date: sheets/s1.pdf. Add --pdf" in issue(["s1", "Student"])
    before["variants"]["issued"]["name"] = "Student"
    assert tomllib.loads(Path("out/s1.toml").read_text("utf-8")) == before
    assert not any(b"Studnet" in content for content in contents(Path("out")).values())


def test_a_student_who_has_left_is_named_and_so_are_their_files():
    issue(["s1", ""], ["s2", ""])
    assert "but kept: s2" in issue(["s1", ""])
    Path("out/s2.toml").unlink()
    assert "Left over, with no variant: sheets/s2.tex, solutions/s2.tex" in issue(["s1", ""])


def test_variants_from_an_earlier_data_file_are_named():
    Path("problem.toml").write_text('[table]\nfile = "rows.csv"\n[questions]\na = "P(x)"')
    Path("rows.csv").write_text("X,Y\nx,p\ny,p\nx,q\ny,q\ny,q\n")
    assert "another version" not in issue(["s1", ""]) + issue(["s1", ""])
    Path("rows.csv").write_text("X,Y\nx,p\ny,p\nx,q\ny,q\nx,q\n")
    assert "another version of its data: s1" in issue(["s1", ""])


@pytest.mark.parametrize("was_issued", [False, True])
def test_the_teachers_own_key_is_never_replaced(tmp_path, was_issued):
    Path("out").mkdir()
    if was_issued:
        issue(["s1", ""])
    Path("out/key.tex").write_text("mine")
    write_rows("roster.csv", [["student"], ["s1"], ["s2"]])
    before = contents(tmp_path)
    assert "key.tex: this is your own" in refusal(*ISSUE) and contents(tmp_path) == before


def test_of_two_runs_at_once_the_second_stops(monkeypatch):
    write_rows("roster.csv", [["student"], ["s1"]])
    drawing, first = variants.issue, {}

    def overtaken(*arguments):
        batch = drawing(*arguments)
        monkeypatch.setattr(variants, "issue", drawing)
        command(*ISSUE, "--seed", "another")
        first.update(contents(Path("out")))
        return batch

    monkeypatch.setattr(variants, "issue", overtaken)
    assert "another run has written it" in refusal(*ISSUE) and contents(Path("out")) == first


def test_a_name_that_tex_cannot_set_gives_way_to_the_id(monkeypatch):
    def without_fonts(source):
        if "学" in source:
            raise exactprob.InputError("no font")
        return b"%PDF", ""

    monkeypatch.setattr(pdf, "has_tex", lambda source="": True)
    monkeypatch.setattr(pdf, "typeset", without_fonts)
    said = issue(["s1", "طالب"], ["s2", "学生"], ["s3", "Студент"], ["طالب", ""])
    sheets = Path("out/sheets.tex").read_text("utf-8")
    assert "cannot set the names of s1, s2, طالب" in said and "Студент" in sheets and "s1" in sheets
    assert "学" not in sheets and "学生" in [row["name"] for row in read_rows("out/key.csv")]


def test_a_roster_in_another_encoding():
    Path("roster.csv").write_text("student,name\ns1,Słuchacz\n", "cp1250")
    command(*ISSUE, "--encoding", "cp1250")
    assert read_rows("out/key.csv")[0]["name"] == "Słuchacz"
