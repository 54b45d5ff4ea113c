"""The keys are those of the film table with add-one smoothing: a = 1/8, b = 75/187, and c = No for two points."""

import datetime
from pathlib import Path

import openpyxl
import pytest
from classroom import FILMS, command, contents, read_rows, refusal, write_rows
from hypothesis import given
from hypothesis import strategies as st
from support import quick

import exactprob
from exactprob.course.spreadsheet import echoed, guarded, unguarded

HEADER = ["student", "a", "b", "c"]
RIGHT = ["1/8", "0.401", "No"]
MOODLE = ["Last name", "First name", "ID number", "Email address", "State", "Started on", "Grade/10.00"]
pytestmark = pytest.mark.filterwarnings("ignore:.*their order is assumed")


@pytest.fixture(autouse=True)
def films(in_a_folder):
    Path("films.toml").write_text(FILMS, "utf-8")


def graded(rows, *options, key="films.toml"):
    write_rows("answers.csv", rows)
    said = command("grade", key, "answers.csv", "-o", "marks.csv", *options)
    return [list(row.values()) for row in read_rows("marks.csv")], said


def totals(rows, *options, key="films.toml"):
    graded(rows, *options, key=key)
    return [(row["student"], row["total"]) for row in read_rows("marks.csv")]


def decide(decisions, **dialect):
    rows = read_rows("marks-review.csv")
    for row, decision in zip(rows, decisions, strict=True):
        row.update(decision)
    write_rows("marks-review.csv", [list(rows[0]), *(row.values() for row in rows)], **dialect)


def test_a_plain_file_gives_marks_feedback_review_and_summary():
    rows = [HEADER, ["007", *RIGHT], ["7", "0.1", "15/448", "yes"], ["s003", "20-Mar", "", "no"]]
    marks, said = graded(rows)
    assert list(read_rows("marks.csv")[0]) == [*HEADER, "total", "review"]
    assert marks == [
        ["007", "1", "1", "2", "4", ""],
        ["7", "0.5", "0", "0", "0.5", ""],
        ["s003", "", "0", "2", "2", "a"],
    ]
    assert "not-normalised" in said and "To review: 1." in said
    assert "b) [0/1]" in read_rows("marks-feedback.csv")[1]["feedback"]
    (case,) = read_rows("marks-review.csv")
    assert (case["student"], case["question"], case["answer"], case["out of"]) == (
        "s003",
        "a",
        "'20-Mar",
        "1",
    )
    summary = read_rows("marks-summary.csv")
    assert [row["share right"] for row in summary] == ["0.333", "0.333", "0.667"]
    assert "not-normalised (1)" in summary[1]["mistakes"]


def test_without_an_output_the_marks_are_printed_and_no_file_is_written(tmp_path):
    write_rows("answers.csv", [HEADER, ["s001", *RIGHT]])
    assert command("grade", "films.toml", "answers.csv").startswith(
        "student,a,b,c,total,review\ns001,1,1,2,4,\n"
    )
    assert sorted(contents(tmp_path)) == ["answers.csv", "films.toml"]


def test_withheld_feedback_has_no_key():
    graded([HEADER, ["s001", "0.9", "3/20/2026", "No"]], "--withhold")
    feedback = read_rows("marks-feedback.csv")[0]["feedback"]
    assert "1/8" not in feedback and "75/187" not in feedback and "teacher" in feedback


def test_six_sixths_add_up_to_full_marks():
    questions = "".join(f'q{n} = {{ ask = "P(pips = {n})", points = "1/6" }}\n' for n in range(1, 7))
    Path("die.toml").write_text(f'[draw]\nitems = "d6"\n[questions]\n{questions}')
    marks, _ = graded([["student", *(f"q{n}" for n in range(1, 7))], ["s001", *["1/6"] * 6]], key="die.toml")
    assert marks == [["s001", *["0.16667"] * 6, "1", ""]]


def test_no_student_is_dropped_or_merged_and_no_answer_stops_the_run():
    rows = [HEADER, ["s1", *RIGHT], ["s1", "-", "-", "-"], ["S1", "9^9^9", "(" * 500_000, "No"], ["", *RIGHT]]
    marks, said = graded([*rows, ["s5", "0", "125", "0.401", "No"], ["s6", "1/8"]])
    assert [(row[0], *row[-2:]) for row in marks] == [
        ("s1", "4", ""),
        ("s1", "0", ""),
        ("S1", "2", "a b"),
        ("(line 5)", "4", ""),
        ("s5", "0", "a b c"),
        ("s6", "1", ""),
    ]
    assert "Several rows for s1" in said and Path("marks-review.csv").stat().st_size < 20_000


@pytest.mark.parametrize("rule, total", [("first", "1"), ("best", "4"), ("last", "2")])
def test_the_rule_for_attempts_can_be_chosen(rule, total):
    rows = [HEADER, ["s1", "1/8", "", ""], ["s1", *RIGHT], ["s1", "", "", "No"]]
    assert totals(rows, "--attempt", rule) == [("s1", total)]


def test_names_and_answers_become_neither_formulas_nor_dates(tmp_path):
    names = ["=1+1", "@SUM(A1)", "-2", "+49", "3/20", "1-Mar", "1e5"]
    graded(
        [HEADER, *([name, "=cmd|x", "3/20", "0.150"] for name in names)],
        "--gradebook",
        "moodle",
        "--gradebook",
        "canvas",
    )
    assert [row["student"] for row in read_rows("marks.csv")] == [f"'{name}" for name in names]
    assert [row["answer"] for row in read_rows("marks-details.csv")[:3]] == ["'=cmd|x", "'3/20", "'0.150"]
    for name in contents(tmp_path, "marks*"):
        assert not [
            cell for row in read_rows(name) for cell in row.values() if cell.startswith(tuple("=+-@"))
        ]


@quick
@given(st.text(max_size=20))
def test_guarded_text_is_no_formula_and_reads_back(text):
    assert not guarded(text).lstrip().startswith(tuple("=+-@"))
    assert unguarded(guarded(text)) == text == unguarded(echoed(text))


def test_decisions_are_applied_and_survive_spreadsheets_and_later_runs():
    rows = [HEADER, ["007", "20-Mar", "0.4 or 0.6", "No"], ["s002", "1/8", "0.401", "no idea"]]
    graded(rows)
    # As a German spreadsheet saves it: semicolons, a decimal comma, and 007 without its zeros.
    decisions = [
        {"student": "7", "decision": "0,5", "comment": "A date?"},
        {"decision": "Correct"},
        {"comment": "ask"},
    ]
    decide([{"seen by": "me", **decision} for decision in decisions], delimiter=";")
    for _ in range(2):
        marks, _ = graded(rows)
        assert marks == [["007", "0.5", "1", "2", "3.5", ""], ["s002", "1", "1", "", "2", "c"]]
        kept = [(row["student"], row["comment"], row["seen by"]) for row in read_rows("marks-review.csv")]
        assert kept == [("007", "A date?", "me"), ("007", "", "me"), ("s002", "ask", "me")]
    assert "a) [0.5/1] A date?" in read_rows("marks-feedback.csv")[0]["feedback"]


def test_a_decision_is_kept_but_not_applied_to_another_answer():
    first = [HEADER, ["s001", "20-Mar", "0.401", "No"]]
    graded(first)
    decide([{"decision": "1"}])
    marks, said = graded([HEADER, ["s001", "0.9", "0.401", "No"]])
    assert marks[0][1] == "0" and "kept but not applied" in said
    assert graded(first)[0][0][1] == "1"


def test_equal_answers_are_decided_once_and_one_student_can_be_excepted():
    typed = {"s1": "20-Mar", "s2": " 20-Mar", "s3": "21-Mar", "s4": "20-Mar"}
    rows = [HEADER, *([student, answer, "0.401", "No"] for student, answer in typed.items())]
    graded(rows)
    cases = [(row["student"], row["same answer from"]) for row in read_rows("marks-review.csv")]
    assert cases == [("s1", "s2, s4"), ("s3", "")]
    decide([{"decision": "0.5"}, {}])
    write_rows("mine.csv", [["student", "question", "decision"], ["s4", "a", "1"]])
    late = [*rows, ["s5", "20-Mar", "0.401", "No"]]
    for options in (("--decisions", "mine.csv"), ()):
        marks, said = graded(late, *options)
        assert [row[1] for row in marks] == ["0.5", "0.5", "", "1", "0.5"] and "not applied" not in said


def test_the_chart_shows_follow_through_apart_from_right_answers():
    Path("die.toml").write_text('[draw]\nitems = "d6"\n[questions]\na = "P(pips < 3)"\nb = "P(not pips < 3)"')
    _, said = graded([["student", "a", "b"], ["s1", "1/3", "2/3"], ["s2", "1/5", "4/5"]], key="die.toml")
    chart = [line.split() for line in said.split("\nb ")[1].splitlines()[:2]]
    assert [(row[0], row[-2]) for row in chart] == [("right", "50%"), ("follow-through", "50%")]


def test_any_mark_can_be_overruled_from_another_file():
    rows = [HEADER, ["s001", "0.9", "0.401", "No"]]
    write_rows("mine.csv", [["student", "question", "decision"], ["s001", "a", "50%"]])
    assert totals(rows, "--decisions", "mine.csv") == [("s001", "3.5")] == totals(rows)


@pytest.mark.parametrize("decision", ["2", "-1", "02-Jan", "review"])
def test_a_bad_decision_is_refused_and_nothing_is_lost(tmp_path, decision):
    graded([HEADER, ["s001", "20-Mar", "0.401", "No"]])
    decide([{"decision": decision}])
    before = contents(tmp_path)
    said = refusal("grade", "films.toml", "answers.csv", "-o", "marks.csv")
    assert said.startswith("marks-review.csv line 2: the decision is") and contents(tmp_path) == before


def test_moodle_responses_count_the_last_finished_attempt():
    def attempt(student, state, started, *answers):
        return ["X", student, "", f"{student}@example.org", state, started, "0.00", *answers]

    rows = [
        [*MOODLE, "Response 1", "Response 2", "Response 3"],
        attempt("s001", "Finished", "2 March 2026 1:05 PM", *RIGHT),
        attempt("s001", "Finished", "2 March 2026 11:40 AM", "-", "-", "-"),
        attempt("s001", "In progress", "3 March 2026 9:00 AM", "0.9", "-", "-"),
        attempt("s002", "Never submitted", "1 March 2026 9:00 AM", "'=1/8", "'-", "-"),
    ]
    assert totals(rows, "--gradebook", "moodle") == [("s001@example.org", "4"), ("s002@example.org", "1")]
    upload = read_rows("marks-moodle.csv")
    assert [list(row.values())[:2] for row in upload] == [["s001@example.org", "4"]]
    assert upload[0]["feedback"].count("<br>") == 2


def test_a_german_moodle_download_with_cloze_parts():
    rows = [
        ["Nachname", "Vorname", "E-Mail-Adresse", "Status", "Antwort 1"],
        ["X", "s1", "s1@example.org", "Beendet", "Teil 1: 0,125; Teil 2: ; Teil 3: No"],
        ["X", "s2", "s2@example.org", "Beendet", "-"],
    ]
    assert totals(rows) == [("s1@example.org", "3"), ("s2@example.org", "0")]


def test_canvas_student_analysis_is_read_by_position_and_namesakes_stay_apart():
    asked = ["11: Find\nP(Long | Yes)", "1.0", "12: Find P(Yes | Comedy, Long)", "1.0", "13: Which?", "2.0"]
    header = [
        "name",
        "id",
        "sis_id",
        "section",
        "section_id",
        "submitted",
        *asked,
        "n correct",
        "n incorrect",
        "score",
    ]

    def row(id, a, b, c):
        return [
            "s001",
            id,
            "",
            "Lab 1",
            "9",
            "2026-03-02 10:00:00 UTC",
            a,
            "0",
            b,
            "0",
            c,
            "0",
            "0",
            "3",
            "0",
        ]

    rows = [
        header,
        row("41", *RIGHT),
        row("41", "", "", ""),
        row("42", "1/8", "", ""),
        row("43", "20-Mar", "", ""),
    ]
    assert totals(rows, "--gradebook", "canvas") == [("41", "4"), ("42", "1"), ("43", "0")]
    upload = read_rows("marks-canvas.csv")
    assert list(upload[0])[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert [list(row.values()) for row in upload] == [
        ["Points Possible", "", "", "", "", "4"],
        ["s001", "41", "", "", "Lab 1", "4"],
        ["s001", "42", "", "", "Lab 1", "1"],
    ]


@pytest.mark.parametrize("titles", [("First", "Second", "Third"), ("a) First", "b) Second", "c) Third")])
def test_google_forms(titles):
    header = [
        "Timestamp",
        "Username",
        "Total score",
        *(t + end for t in titles for end in ("", " [Score]", " [Feedback]")),
    ]
    rows = [
        [
            "2026/03/02 10:00",
            "s001@example.org",
            "0 / 4",
            *(cell for a in answers for cell in (a, "-- / 1", "")),
        ]
        for answers in (("", "", ""), RIGHT)
    ]
    assert totals([header, *rows]) == [("s001@example.org", "4")]


def test_other_layouts_are_mapped_by_header_or_position():
    rows = [["Nr", "x", "x", "Klasse"], ["007", "0.401", "1/8", "No"]]
    mapping = ["--column", "student=Nr", "--column", "a=3", "--column", "b=2"]
    assert totals(rows, *mapping, "--column", "c=klasse") == [("007", "4")]
    assert totals(rows, *mapping, "--questions", "a,b") == [("007", "2")]
    assert "--column c=HEADER" in refusal("grade", "films.toml", "answers.csv", *mapping)
    assert "columns 2, 3 are all called" in refusal(
        "grade", "films.toml", "answers.csv", *mapping[:2], "--column", "a=x"
    )


def test_a_workbook_is_read_and_its_dates_go_to_review():
    book = openpyxl.Workbook()
    for row in (HEADER, ["007", 0.125, "75/187", "No"], ["s002", datetime.date(2026, 1, 8), 0.4011, "No"]):
        book.active.append(row)
    book.save("answers.xlsx")
    command("grade", "films.toml", "answers.xlsx", "-o", "marks.csv")
    assert [(row["student"], row["total"], row["review"]) for row in read_rows("marks.csv")] == [
        ("007", "4", ""),
        ("s002", "3", "a"),
    ]


@pytest.mark.parametrize(
    "answers, output", [("marks.csv", "marks.csv"), ("m-details.csv", "m.csv"), ("m-review.csv", "m.csv")]
)
def test_no_output_replaces_the_answers(tmp_path, answers, output):
    write_rows(answers, [HEADER, ["s001", *RIGHT]])
    before = contents(tmp_path)
    assert "one of the input files" in refusal("grade", "films.toml", answers, "-o", output)
    assert contents(tmp_path) == before


def own_answers(name):
    solutions = exactprob.load(f"out/{name}.toml").solve()
    return [str(solutions["a"].value), str(solutions["b"].value), solutions["c"].value[0]]


def test_each_student_is_marked_against_their_own_variant():
    write_rows("roster.csv", [["student"], ["007"], ["s002"], ["s003"]])
    command("variants", "films.toml", "--roster", "roster.csv", "--seed", "s", "-o", "out")
    first, second = own_answers("007"), own_answers("s002")
    marks, said = graded(
        [HEADER, ["S002", *second], ["007", first[0], second[1], first[2]], ["7", *first]], key="out"
    )
    assert marks == [
        ["S002", "1", "1", "2", "4", "", "s002"],
        ["007", "1", "0", "2", "3", "", "007"],
        ["7", "", "", "", "0", "a b c", ""],
    ]
    assert "No variant found for 7" in said and "on the roster: s003" in said


def test_numbered_variants_are_found_by_column_or_by_the_code_that_moodle_showed():
    command("variants", "films.toml", "-n", 2, "--seed", "s", "-o", "out")
    answers = own_answers("v002")
    assert totals([[*HEADER, "variant"], ["s001", *answers, "v002"]], key="out") == [("s001", "4")]
    code = Path("out/v002.toml").read_text("utf-8").split('code = "')[1][:12]
    cloze = "; ".join(f"part {number}: {answer}" for number, answer in enumerate(answers, 1))
    rows = [["Username", "Question 1", "Response 1"], ["v001", f"Will … Variant {code} a) …", cloze]]
    assert totals(rows, key="out") == [("v001", "4")]
    write_rows("answers.csv", [row[::2] for row in rows])
    assert "with the question text" in refusal("grade", "out", "answers.csv")


def test_a_folder_and_a_review_list_of_format_1_still_open():
    """Never change these files: they stand for what users have stored."""
    Path("out").mkdir()
    Path("out/x-1.toml").write_text(
        'format = 1\n[draw]\nitems = "d6"\n[questions]\na = "P(pips < 3)"\n[variants]\n'
        'issued = { student = "007", name = "N", code = "88a28142dce9", seed = "x", source = "47c96aca8702" }\n'
    )
    Path("marks-review.csv").write_text(
        "student,question,answer,key,why,out of,decision,comment,case\n7,a,'20-Mar,,,1,0.75,,c5f210e864e83\n"
    )
    marks, _ = graded([["student", "a"], ["007", "20-Mar"]], key="out")
    assert marks == [["007", "0.75", "0.75", "", "N", "x-1"]]


def test_a_sorted_form_counts_the_latest_answer_of_an_address_in_any_case():
    rows = [
        ["Timestamp", "Username", "Your name", "First?", "Second?", "Third?"],
        ["2026/03/20 2:05:11 PM GMT+1", "s1@example.org", "S 1", *RIGHT],
        ["2026/03/20 9:05:11 AM GMT+1", "S1@example.org", "S 1", "0", "0", "Yes"],
    ]
    assert totals(rows) == [("s1@example.org", "4")]


@pytest.mark.parametrize("second", ["s2,1/8,0.401,No", 's2,1/8,0.401,No"'])
def test_a_stray_quote_costs_nobody_else_their_row(second):
    Path("answers.csv").write_text(f'student,a,b,c\ns1,"0,125,No\n{second}\ns3,1/8,0.401,No\n', "utf-8")
    command("grade", "films.toml", "answers.csv", "-o", "marks.csv")
    marks = [(row["student"], row["a"], row["b"]) for row in read_rows("marks.csv")]
    assert marks == [("s1", "", ""), ("s2", "1", "1"), ("s3", "1", "1")]
