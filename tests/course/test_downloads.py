"""Downloads in the form that Moodle 5 and Canvas write them, built from our own exports."""

from itertools import permutations
from pathlib import Path

import pytest
from classroom import FILMS, command, moodle_download, read_rows, refusal, shown_by_moodle, write_rows

RIGHT = ["0.125", "0.401", "No"]
ASSUMED = "their order is assumed"


@pytest.fixture(autouse=True)
def films(in_a_folder):
    Path("films.toml").write_text(FILMS, "utf-8")
    command("export", "films.toml", "-o", "quiz.xml")


def totals(*options):
    command("grade", "films.toml", "answers.csv", "-o", "marks.csv", *options)
    return [row["total"] + "?" * bool(row["review"]) for row in read_rows("marks.csv")]


def in_orders(orders, answers=RIGHT, texts=None):
    pairs = list(zip(texts or shown_by_moodle("quiz.xml"), answers, strict=True))
    return [[pairs[place] for place in order] for order in orders]


def test_each_students_questions_are_found_by_their_text():
    moodle_download("answers.csv", in_orders(permutations(range(3)), ["0.125", "0.9", "No"]))
    assert totals() == ["3"] * 6
    assert totals("--questions", "c") == ["2"] * 6


def test_a_list_in_the_authors_text_and_another_problems_questions_mislead_nothing():
    Path("films.toml").write_text('text = "c) comes last.\\n\\nb) is hard."\n' + FILMS, "utf-8")
    command("export", "films.toml", "-o", "quiz.xml")
    other = [("DICE\n\nA) How likely is a six?", "1/6")]
    rows = in_orders([(2, 0, 1)]) + in_orders([(1, 0, 2)], ["-", "0.401", "-"])
    moodle_download("answers.csv", [other + row for row in rows])
    assert totals() == ["4", "1"]


def test_a_column_that_the_text_contradicts_is_refused():
    moodle_download("answers.csv", in_orders([(2, 0, 1)]))
    said = refusal("grade", "films.toml", "answers.csv", "--column", "a=Response 1")
    assert 'by the question text, "Response 1" does not answer question a' in said
    assert totals("--column", "a=Response 2") == ["4"]


def test_shuffled_questions_of_the_teachers_own_wording_follow_the_first_row():
    moodle_download("answers.csv", in_orders(permutations(range(3)), texts=["One?", "Two?", "Three?"]))
    with pytest.warns(UserWarning, match=ASSUMED):
        assert totals() == ["4"] * 6


def test_without_the_text_another_order_stops_the_run(tmp_path):
    moodle_download("answers.csv", in_orders([(2, 0, 1)] * 2), with_text=False)
    assert "in 2 of 2 rows the answers fit the questions in another order" in refusal(
        "grade", "films.toml", "answers.csv", "-o", "marks.csv"
    )
    assert not list(tmp_path.glob("marks*"))
    assert (
        totals("--column", "a=Response 2", "--column", "b=Response 3", "--column", "c=Response 1")
        == ["4"] * 2
    )


def test_without_the_text_one_row_in_another_order_goes_to_review():
    moodle_download("answers.csv", in_orders([(0, 1, 2)] * 5 + [(1, 0, 2)]), with_text=False)
    with pytest.warns(UserWarning, match=ASSUMED):
        assert totals() == ["4"] * 5 + ["0?"]


def test_open_attempts_and_absentees_are_named_and_get_no_mark():
    rows = in_orders([(0, 1, 2)]) + in_orders([(0, 1, 2)] * 2, ["-"] * 3)
    moodle_download("answers.csv", rows, states=["Finished", "In progress", "-"])
    said = command("grade", "films.toml", "answers.csv", "-o", "marks.csv", "--gradebook", "moodle")
    assert "no finished attempt: s2@example.org, s3@example.org" in said
    for name in ("marks.csv", "marks-moodle.csv", "marks-feedback.csv"):
        assert [row["student"] for row in read_rows(name)] == ["s1@example.org"]


@pytest.mark.parametrize("system, column", [("moodle", "student"), ("canvas", "SIS User ID")])
def test_ids_are_uploaded_exactly_and_a_formula_is_refused(system, column):
    write_rows("answers.csv", [["student", *"abc"], ["21-123-456", *RIGHT], ["1e5", *RIGHT]])
    totals("--gradebook", system)
    assert [row[column] for row in read_rows(f"marks-{system}.csv")][-2:] == ["21-123-456", "1e5"]
    write_rows("answers.csv", [["student", *"abc"], ["=1+1", *RIGHT]])
    assert '"=1+1" as a formula' in refusal(
        "grade", "films.toml", "answers.csv", "-o", "m.csv", "--gradebook", system
    )


@pytest.mark.parametrize(
    "own", ["Name ID SIS-ID Abschnitt Abschnitts-ID abgegeben", "nom id sis_id groupe g_id envoyé"]
)
def test_canvas_is_known_by_its_shape_and_its_questions_by_their_text(own):
    asked = ["13: Films\nc) Which?", "2,0", "11: Films\na) Find it.", "1,0", "12: Films\nb) And this.", "1,0"]
    row = ["N", "41", "x9", "Lab 1", "9", "2026-03-02 10:00:00 UTC", "No", "0", "1/8", "0", "0.401", "0", "3"]
    write_rows("answers.csv", [[*own.split(), *asked, "n richtig"], row])
    assert totals("--gradebook", "canvas") == ["4"]
    assert list(read_rows("marks-canvas.csv")[1].values()) == ["N", "41", "", "", "Lab 1", "4"]


def test_answers_in_another_encoding():
    Path("answers.csv").write_text("student,name,a,b,c\ns1,Имя,1/8,0.401,No\n", "cp1251")
    assert totals("--encoding", "cp1251") == ["4"] and read_rows("marks.csv")[0]["name"] == "Имя"
