"""Nothing that the teacher writes is lost or applied to something else. The keys are a = 1/4 and b = 1/2."""

from pathlib import Path

import openpyxl
import pytest
from classroom import command, contents, read_rows, refusal, write_rows
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from exactprob.course.grading import summary
from exactprob.files import output

QUIZ = """title = "Week 1"
[draw]
items = "d4"
[questions]
a = "P(pips = 1)"
b = { ask = "P(pips > 2)", points = 2 }
"""
GRADE = ("grade", "quiz.toml", "answers.csv", "-o", "m.csv")
CHANGES = [
    ("points = 2", "points = 10", "the points have changed"),
    ("pips > 2", "pips >= 2", "key ha"),
    ("pips > 2", "pips < 3", "the question has changed"),
    ("Week 1", "Week 2", "the question has changed"),
]


@pytest.fixture(autouse=True)
def graded_once(in_a_folder):
    Path("quiz.toml").write_text(QUIZ)
    rows = [
        ["007", "1/4", "20-Mar"],
        ["s2", "1/4", "1/2"],
        ["s3", "1/4", "see photo"],
        ["s4", "1/4", "see photo"],
    ]
    write_rows("answers.csv", [["student", "a", "b"], *rows])
    command(*GRADE)


def marks(*options):
    said = command(*GRADE, *options)
    return [row["b"] for row in read_rows("m.csv")], said


def save(rows):
    write_rows("m-review.csv", [list(rows[0]), *(row.values() for row in rows)])


def edit(whose, **cells):
    save([row | cells if row["student"] == whose else row for row in read_rows("m-review.csv")])


def mine(*rows):
    write_rows("mine.csv", [["student", "question", "decision", "comment"], *rows])
    return "--decisions", "mine.csv"


@pytest.mark.parametrize("old, new, reason", CHANGES)
def test_a_decision_goes_back_to_review_when_its_question_changes(old, new, reason):
    edit("007", decision="1.5", comment="Nearly.")
    assert marks()[0][0] == "1.5"
    Path("quiz.toml").write_text(QUIZ.replace(old, new))
    for _ in range(2):
        points, said = marks()
        fresh, _, earlier = read_rows("m-review.csv")
        assert (
            points[0] == "" and reason in said and "Nearly" not in Path("m-feedback.csv").read_text("utf-8")
        )
        assert fresh["decision"] == "" and reason in fresh["why"] and earlier["comment"] == "Nearly."
    Path("quiz.toml").write_text(QUIZ)
    assert marks()[0][0] == "1.5"


def test_new_wording_costs_no_decision():
    edit("007", decision="1.5")
    Path("quiz.toml").write_text(QUIZ.replace("points = 2", 'text = "Over two?", points = 2'))
    assert marks()[0][0] == "1.5"


@pytest.mark.parametrize(
    "old, new, expected", [("", "", "1.5"), *((*change[:2], "") for change in CHANGES[:2])]
)
def test_a_list_without_a_basis_is_checked_by_its_key_and_points(old, new, expected):
    case = read_rows("m-details.csv")[1]["case"]
    Path("m-review.csv").write_text(
        f"student,question,answer,key,why,out of,decision,comment,case\n7,b,'20-Mar,'1/2 = 0.5,,2,1.5,,{case}\n"
    )
    Path("quiz.toml").write_text(QUIZ.replace(old, new))
    assert marks()[0][0] == expected == marks()[0][0]


def test_a_percentage_in_an_open_document_is_a_share_of_the_points():
    sheet, book = Table(name="mine"), OpenDocumentSpreadsheet()
    for texts in (["student", "question", "decision"], ["s3", "b", "25%"]):
        sheet.addElement(row := TableRow())
        for text in texts:
            kind = {"valuetype": "percentage", "value": 0.25} if "%" in text else {"valuetype": "string"}
            row.addElement(cell := TableCell(**kind))
            cell.addElement(P(text=text))
    book.spreadsheet.addElement(sheet)
    book.save("mine.ods")
    assert marks("--decisions", "mine.ods")[0][2] == "0.5"


def test_a_percentage_in_a_workbook_is_a_share_of_the_points():
    book = openpyxl.Workbook()
    for row in (["student", "question", "decision"], [7, "b", 1], ["s3", "b", 0.25], ["s4", "b", 1]):
        book.active.append(row)
    book.active["C2"].number_format = book.active["C3"].number_format = "0%"
    book.save("mine.xlsx")
    assert marks("--decisions", "mine.xlsx")[0] == ["2", "2", "0.5", "1"] == marks()[0]


@pytest.mark.parametrize("student, expected", [("s2", ["", "1", "", ""]), ("s4", ["", "2", "", "1"])])
def test_a_copied_row_is_for_the_student_that_it_names(student, expected):
    rows = read_rows("m-review.csv")
    save([*rows, rows[1] | {"student": student, "decision": "1"}])
    assert marks()[0] == expected == marks()[0]


def test_a_copied_row_for_nobody_is_refused():
    edit("s3", student="s33", decision="1")
    assert '"s33" has no answers' in refusal(*GRADE)


@pytest.mark.parametrize("cells", [{"decision": "2"}, {"decision": ""}, {"comment": "Other words."}])
def test_an_edit_that_contradicts_the_file_of_decisions_is_refused(tmp_path, cells):
    options = mine(["007", "b", "1", "Half."])
    marks(*options)
    edit("007", **cells)
    before = contents(tmp_path)
    assert "in m-review.csv line 2" in refusal(*GRADE, *options) and contents(tmp_path) == before


def test_the_file_of_decisions_may_change_and_withdraw_its_own():
    assert marks(*mine(["007", "b", "1", ""], ["s2", "b", "0", ""]))[0][:2] == ["1", "0"]
    points, said = marks(*mine(["007", "b", "0.5", ""]))
    assert points[:2] == ["0.5", "2"] and "Withdrawn, being no longer in the file of decisions: s2 b" in said
    edit("007", comment="Added by hand.")
    marks("--decisions", "mine.csv")
    assert "Added by hand." in read_rows("m-feedback.csv")[0]["feedback"]


def test_remarks_are_kept_and_a_comment_needs_no_decision():
    edit("s3", comment="Bring the photo.")
    listing = Path("m-review.csv")
    listing.write_bytes(listing.read_bytes() + b"\r\nAsk the tutor\r\ns2,a,,,,,,Neat.\r\n")
    marks()
    assert marks()[0] == ["", "2", "", ""] and read_rows("m-review.csv")[-1]["student"] == "Ask the tutor"
    feedback = [row["feedback"] for row in read_rows("m-feedback.csv")]
    assert "Neat.\nb)" in feedback[1] and all(text.endswith("Bring the photo.") for text in feedback[2:])


@pytest.mark.parametrize("name", ["m", "m-feedback", "m-review"])
def test_what_is_typed_into_an_output_is_saved(name):
    path = Path(f"{name}.csv")
    path.write_bytes(edited := b"Seen on Monday\r\n" + path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    assert f"saved as {name}.saved-1.csv" in marks()[1] and "saved as" not in marks()[1]
    assert Path(f"{name}.saved-1.csv").read_bytes() == edited


def test_a_gradebook_file_is_renewed_without_being_asked_for():
    marks("--gradebook", "moodle")
    edit("007", decision="1")
    marks()
    assert [row["Week 1"] for row in read_rows("m-moodle.csv")] == ["2", "3"]


@pytest.mark.parametrize("method, count", [("write_bytes", 3), ("replace", 2), ("replace", 5)])
def test_a_write_that_fails_midway_changes_nothing(tmp_path, monkeypatch, method, count):
    edit("007", decision="1")
    before, original, calls = contents(tmp_path), getattr(Path, method), []

    def failing(path, argument):
        calls.append(path)
        if len(calls) == count:
            raise OSError(28, "No space left on device")
        return original(path, argument)

    monkeypatch.setattr(Path, method, failing)
    assert "no space" in refusal(*GRADE, "--gradebook", "moodle") and contents(tmp_path) == before


def test_a_decision_that_is_saved_during_a_run_is_not_overwritten(monkeypatch):
    tallies = summary.tallies
    with monkeypatch.context() as patch:
        patch.setattr(summary, "tallies", lambda results: edit("007", decision="1") or tallies(results))
        assert "m-review.csv was saved during this run" in refusal(*GRADE)
    assert marks()[0][0] == "1"


def test_a_run_waits_for_another_that_is_writing(monkeypatch):
    monkeypatch.setattr(output, "_LOCK_SECONDS", 0)
    with output.locked(Path(".m-written.lock"), Path("m.csv")):
        assert "another run is writing" in refusal(*GRADE)
