import json
from fractions import Fraction
from pathlib import Path

import pytest
from support import run

import exactprob
from exactprob.marking.marker import Marker, MarkerFault
from exactprob.problem import read_problem

PROBLEMS = Path(__file__).parent / "problems"


def marked(problem, answers, reveal=True):
    return Marker(read_problem(PROBLEMS / f"{problem}.toml").worked().questions, reveal).mark(answers)


def check(problem, question, answer, reveal=True):
    return marked(problem, {question: answer}, reveal)[question]


@pytest.mark.parametrize(
    ("problem", "earlier", "question", "answer", "verdict"),
    [
        ("mail", {"spam": "1/10"}, "posterior", "3/4", "follow-through"),
        ("mail", {"spam": "1/10", "ham": "1/20"}, "posterior", "0.667", "follow-through"),
        ("mail", {"spam": "1/10", "ham": "1/20"}, "posterior", "0.1/(0.1 + 0.05) = 2/3", "follow-through"),
        ("mail", {"spam": "1/10"}, "posterior", "P(Spam | Link, unknown) = 0.75", "follow-through"),
        ("mail", {"spam": "1/10"}, "posterior", "9/11", "correct"),
        ("mail", {"spam": "1/10"}, "posterior", "2/3", "wrong"),
        ("mail", {"spam": "1/10"}, "posterior", "1/10 + 1/30 = 3/4", "wrong"),
        ("mail", {"spam": "3/20"}, "posterior", "3/4", "wrong"),
        ("mail", {"spam": "1/10 or 1/5"}, "posterior", "3/4", "wrong"),
        ("mail", {"spam": "1/100"}, "class", "Ham", "follow-through"),
        ("mail", {"spam": "1/10"}, "class", "Ham", "wrong"),
        ("travel", {"bus": "1/2"}, "late", "0.42", "follow-through"),
        ("travel", {"joint": "1/6 = 0.167"}, "late", "5/18", "follow-through"),
        ("travel", {"joint": "0.15"}, "independent", "yes", "follow-through"),
        ("travel", {"joint": "0.16"}, "independent", "yes", "wrong"),
        ("plane", {"weights": "(2, 0)"}, "margin", "1", "follow-through"),
        ("mail", {"spam": "1/10", "ham": "1/20"}, "posterior", "0.666", "review"),
        ("symbols", {"evidence": "b h + alpha"}, "posterior", "b h/(b h + alpha)", "follow-through"),
    ],
)
def test_a_wrong_answer_is_followed_into_later_questions(problem, earlier, question, answer, verdict):
    mark = marked(problem, {**earlier, question: answer})[question]
    assert mark.verdict == verdict, mark.feedback


def test_follow_through_names_the_answers_it_rests_on_and_earns_full_points():
    mark = marked("mail", {"posterior": "2/3", "ham": "1/20", "spam": "1/10"})["posterior"]
    assert mark.points == 1
    assert mark.feedback.startswith("This follows correctly from your answers to spam and ham.")


@pytest.mark.parametrize(
    ("answer", "suggested", "reading", "doubt"),
    [
        ("0.85 or 0.26", "wrong", "0.26", "both 0.26 and 0.85"),
        ("P(D) = 0.034/0.13 = 0.26", "correct", "P(D): 0.26", "may not be what the question asks for"),
        ("34 ill / 103 positive = 0.26", "correct", "0.26", "Step 1 was read as 34/103 = 0.26"),
        ("no idea", "", "", "No final value"),
    ],
)
def test_a_review_says_what_was_read_what_is_in_doubt_and_what_is_suggested(
    answer, suggested, reading, doubt
):
    mark = check("clinic", "ill", answer)
    assert (mark.verdict, mark._suggested, mark._reading) == ("review", suggested, reading)
    assert doubt in mark.feedback


def test_a_slip_of_notation_keeps_its_points_and_gets_a_remark():
    mark = check("clinic", "either", "40+130-34 = 136/1000")
    assert mark.points == 1 and mark.feedback.startswith("Correct. In step 1, the two sides are not equal")


def test_a_plainly_false_step_can_be_sent_to_a_person():
    problem = '[draw]\nitems = "d6"\n[marking]\nfalse_step = "review"\n[questions]\na = "P(pips > 4)"'
    solution = exactprob.loads(problem).solve()["a"]
    marks = [solution.check(answer) for answer in ("1/6 + 1/5 = 1/3", "1/6 + 1/5 = 1/2")]
    assert [(mark.verdict, mark.first_false_step) for mark in marks] == [("review", 1), ("wrong", 1)]


@pytest.mark.parametrize(
    ("problem", "question", "answer", "hint", "followed"),
    [
        ("clinic", "expected", "1890", "give it exactly", "1885"),
        ("clinic", "ill", "0.2", "at least 2 significant digits", "0.26"),
        ("clinic", "ill", "0.261", "round it instead", "0.262"),
        ("clinic", "ill", "26.1", "% sign, and rounding", "26.2%"),
        ("urn", "reds", "5/12 * 4/12", "should be 4/11", "5/12 * 4/11"),
    ],
)
def test_following_a_hint_leads_to_the_answer(problem, question, answer, hint, followed):
    assert hint in check(problem, question, answer).feedback
    assert check(problem, question, followed).verdict == "correct"


def test_no_factor_is_blamed_where_mending_it_would_not_give_the_answer():
    mark = check("shelf", "both", "71/100 * 30/99")
    assert mark.verdict == "wrong" and "Factor" not in mark.feedback and not mark.mistakes


def test_a_divisor_is_not_blamed_on_the_last_factor():
    test = exactprob.Given(facts=["P(D) = 0.02", "P(T | D) = 0.95", "P(T | not D) = 0.07"])
    assert "P(D) = 0.02, not 0.2." in test.solve("P(D | T)").check("0.95*0.2/0.0876 = 0.217").feedback


def test_feedback_does_not_pass_off_a_rounded_value_as_exact():
    solution = exactprob.Draw(items="d6").solve("1 - (35/36)^24")
    assert solution.check("0.9").feedback.endswith("The answer is about 0.491.")
    assert "is about 0.491, not 0.9" in solution.check("1 - (35/36)^24 = 0.9").feedback


def test_a_later_answer_is_not_followed_backwards():
    assert marked("cards", {"aces": "4/52 * 4/51", "second": "4/51"})["aces"].verdict == "wrong"


def test_one_student_leaves_no_trace_in_the_next():
    marker = Marker(read_problem(PROBLEMS / "mail.toml").worked().questions)
    students = [{"spam": spam, "posterior": "3/4"} for spam in ("1/10", "3/20", "1/10", "1/5")]
    verdicts = [marker.mark(answers)["posterior"].verdict for answers in students]
    assert verdicts == ["follow-through", "wrong", "follow-through", "wrong"]


def test_the_one_wrong_factor_is_named_with_what_it_should_be():
    feedback = check("mail", "spam", "3/4 * 3/4 * 4/10").feedback
    assert "Factor 2 should be P(Sender = unknown | Class = Spam) = 2/4, not 3/4." in feedback


@pytest.mark.parametrize(
    "answer", ["", "0.1", "0.9", "3/4 * 3/4 * 4/10", "3/4 * 2/4 * 4/10 = 1/2", "P(Spam) = 1"]
)
def test_withheld_feedback_gives_no_right_value(answer):
    feedback = check("mail", "spam", answer, reveal=False).feedback
    assert feedback
    assert not any(value in feedback for value in ("3/20", "0.15", "= 2/4", "2/5", "0.4"))


def test_a_date_says_whether_one_reading_is_right():
    assert "read as 3/20, it is right" in check("mail", "spam", "20-Mar").feedback
    assert "no reading" in check("mail", "spam", "21-Mar").feedback


def test_settings_give_the_credit_and_the_language():
    mark = check("strict", "third", "0,33")
    assert (mark.verdict, mark.points) == ("imprecise", Fraction(1, 2))
    assert mark.feedback.endswith("mindestens 4 gültige Ziffern an. Die Lösung ist 1/3 ≈ 0,3333.")


def test_six_sixths_are_full_marks():
    questions = "\n".join(f'q{n} = {{ ask = "P(pips = {n})", points = "1/6" }}' for n in range(1, 7))
    solutions = exactprob.loads(f'[draw]\nitems = "d6"\n[questions]\n{questions}').solve()
    assert sum(solution.check("1/6").points for solution in solutions.values()) == 1


def test_equal_values_inside_one_line_do_not_hide_a_follow_through():
    # w = (1/2, 1/2), whose squares add up to 1/2 again.
    problem = '[svm]\ndata = "x1 x2 y\\n3 3 p\\n4 3 p\\n1 1 n"\ntarget = "y"\npositive = "p"\n'
    solutions = exactprob.loads(problem + '[questions]\na = "weights"\nb = "margin"').solve()
    marks = Marker([solution._worked for solution in solutions.values()]).mark(
        {"a": "(1, 1)", "b": "sqrt(2)"}
    )
    assert marks["b"].verdict == "follow-through"


def test_a_variance_rounded_before_the_density_is_imprecise():
    # The mean is 2 and the variance 1.125; with 1.1 the density at 5 is 0.00636, not 0.00689.
    model = exactprob.NaiveBayes(data="x c\n1.25 a\n2.75 a\n7 b\n9 b", target="c", gaussian=["x"])
    solution = model.solve("density(x = 5 | a)")
    assert [solution.check(answer).verdict for answer in ("0.00689", "0.00636")] == ["correct", "imprecise"]


def test_python_numbers_are_read_as_written():
    solution = exactprob.load(PROBLEMS / "mail.toml").solve()["spam"]
    verdicts = [solution.check(answer).verdict for answer in (0.15, Fraction(3, 20), 1, None)]
    assert verdicts == ["correct", "correct", "wrong", "blank"]


def test_any_bias_in_the_valid_range_is_correct():
    # With both points at the bound C, w = 1/10 and every b from -1 to 9/10 has the same slack in total.
    model = exactprob.SVM(data="x y\n0 neg\n1 pos", target="y", positive="pos", C="1/10")
    verdicts = [model.solve("bias").check(answer).verdict for answer in ("1/2", "-0.7", "2")]
    assert verdicts == ["correct", "correct", "wrong"]


@pytest.mark.parametrize(
    "answer",
    [
        "(" * 5000 + "1" + ")" * 5000,
        "1+" * 20_000 + "1",
        "1=" * 1000 + "1",
        "\\frac" * 3000,
        "9" * 5000,
        "2^" * 50 + "2",
        "pbinom(300, 1000, 0.5) + " * 500 + "1",
    ],
    ids=lambda answer: answer[:8],
)
def test_an_answer_past_a_limit_goes_to_review(answer):
    mark = check("mail", "spam", answer)
    assert mark.verdict == "review"
    assert mark.feedback.startswith(("This is over", "This is nested over", "This is too large"))


def test_the_command_reports_each_answer_in_the_order_given():
    done = run("check", PROBLEMS / "travel.toml", "late=21/60 = 0.45", "bus=0.6", "joint=0.2", "--to", "json")
    results = json.loads(done.stdout)["results"]
    assert done.returncode == 1
    assert [(r["id"], r["verdict"], r["points"], r["first_false_step"]) for r in results] == [
        ("late", "wrong", 0, 1),
        ("bus", "correct", 1, None),
        ("joint", "imprecise", 0.5, None),
    ]


def test_the_command_exits_0_when_all_is_right():
    done = run("check", PROBLEMS / "travel.toml", "bus=3/5")
    assert (done.returncode, done.stdout) == (0, "bus: correct, 1 of 1\n")


@pytest.mark.parametrize(
    ("answers", "message"),
    [([], "no answer to check"), (["0.6"], "names no question"), (["bsu=1"], 'Did you mean "bus"?')],
)
def test_the_command_explains_bad_arguments(answers, message):
    done = run("check", PROBLEMS / "travel.toml", *answers)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_fault_in_the_marker_is_reported_and_the_answer_goes_to_review(monkeypatch):
    monkeypatch.setattr("exactprob.marking.marker.read", lambda *_: [][0])
    solution = exactprob.Draw(items="d6").solve("P(pips = 6)")
    with pytest.warns(MarkerFault, match='"1/6" met a fault in exactprob .IndexError'):
        mark = solution.check("1/6")
    assert mark.verdict == "review" and "fault in the program" in mark.feedback


def test_rounding_on_the_way_must_explain_the_value_with_most_digits():
    f1 = exactprob.Evaluation(confusion="actual/predicted a b\na 34 11\nb 19 336", positive="a").solve("f1")
    assert f1.check("(0.642 + 0.756)/2 = 0.699 ≈ 0.70").verdict == "wrong"


def test_a_quantity_rounded_to_one_digit_on_the_way_is_not_marked_wrong():
    margin = exactprob.SVM(data="x1 x2 y\n1 1 -1\n3 2 1", target="y").solve("margin")
    assert margin.check("2/0.9 = 2.22").verdict in ("imprecise", "review")
    assert margin.check("2/0.8 = 2.5").verdict == "wrong"
