"""The letters that a solution gives to terms and events, the author's own names, and her meanings."""

from fractions import Fraction as F

import pytest
from support import printed, solved

import exactprob as ep

DICE = '[draw]\nitems = "d6"\ntimes = {}\n'
CARDS = '[draw]\nitems = "deck52"\ntimes = 3\nreplace = false\n'
SPAM = """
[given]
facts = ["P(S) = 0.2", "P(F | S) = 0.9", "P(F | not S) = 0.05"]
[meanings]
S = "the mail is spam"
F = "the filter flags it"
"""


def test_a_count_is_named_once_and_keeps_its_name():
    text = printed(
        DICE.format(18) + '[questions]\na = "P(count(pips = 6) >= 3)"\nb = "P(count(pips = 6) = 1)"'
    )
    assert text.count("Let X be the number of") == 1
    assert "P(X ≥ 3)" in text and "P(X = 1)" in text and "count(" not in text


def test_two_terms_get_two_letters_whichever_question_is_worked():
    solutions = solved(
        DICE.format(5) + '[questions]\na = "P(count(pips = 6) = 3)"\nb = "P(count(pips = 1) = 2)"'
    )
    assert "P(X = 3)" in str(solutions["a"]) and "P(Y = 2)" in str(solutions["b"])


def test_a_student_may_work_in_the_names_of_the_solution():
    binomial = solved(DICE.format(3) + '[questions]\na = "P(count(pips = 6) >= 1)"')["a"]
    assert binomial.check("P(X >= 1) = 1 - P(X = 0) = 1 - 125/216 = 91/216").verdict == "correct"
    assert binomial.check("P(X >= 1) = 1 - P(X = 1) = 141/216").first_false_step == 1
    aces = solved(CARDS + '[questions]\na = "P(value[1] = A and value[2] = A)"')["a"]
    assert aces.check("P(A1 and A2) = P(A1) P(A2 | A1) = 4/52 * 3/51 = 1/221").verdict == "correct"
    assert aces.check("P(A1 and A2) = P(A1) P(A2) = 1/169").first_false_step == 1


def test_a_student_may_mean_something_else_by_a_letter_that_only_the_solution_gives():
    working = "P(A) = 120/216, so 1 - 120/216 = 4/9"
    ours = solved(DICE.format(3) + '[questions]\na = "P(distinct(pips) < 3)"')["a"]
    assert "Let A be the event that at least two" in str(ours)
    assert ours.check(working).verdict == "correct"
    assert ours.check("P(A) = 120/216").verdict == "wrong"
    authors = solved(DICE.format(3) + '[events]\nA = "distinct(pips) < 3"\n[questions]\na = "P(A)"')["a"]
    assert authors.check(working).verdict == "wrong"


def test_named_variables_may_use_each_other_in_any_order():
    problem = (
        DICE.format(2) + '[variables]\nZ = "X + Y"\nX = "pips[1]"\nY = "pips[2]"\n[events]\nE = "Z = 8"\n'
    )
    problem += (
        '[questions]\na = "P(X = 4 | E)"\nb = "expectation(2 * Z)"\nc = "P(X = Y)"\nd = "independent(X, Z)"'
    )
    assert [each.value for each in solved(problem).values()] == [F(1, 5), 14, F(1, 6), False]
    text = printed(problem, "questions")
    assert "Z = X + Y." in text and "Find P(X = Y)." in text and "pips" not in text


def test_an_event_about_any_draw_names_one_for_each():
    problem = (
        CARDS + '[events]\nH = "suit = ♥"\n[questions]\na = "P(H[1] and not H[3])"\nb = "P(count(H) = 0)"'
    )
    assert [each.value for each in solved(problem).values()] == [
        F(13 * 39, 52 * 51),
        F(39 * 38 * 37, 52 * 51 * 50),
    ]
    assert "P(H₁, ¬H₃)" in printed(problem)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ('[variables]\nX = "Y + 1"\nY = "2 * X"', "variable X: it is defined by itself: X uses Y uses X"),
        ('[variables]\nX = "X"', "X uses X"),
        ('[variables]\npips = "pips[1]"', "variable pips: the model has"),
        ('[variables]\nX = "3"', "variable X: it names none"),
        ('[variables]\nX = "pips[1] = 3"', "variable X: an event stands where"),
        (
            '[meanings]\npisp = "the face"',
            r'\[meanings\] pisp: nothing is called "pisp". Did you mean "pips"',
        ),
    ],
)
def test_a_faulty_definition_is_named(section, message):
    with pytest.raises(ep.InputError, match=message):
        ep.loads(DICE.format(2) + section)


def test_names_that_double_each_other_are_refused_at_once():
    doubling = "\n".join(f'X{n + 1} = "X{n} + X{n}"' for n in range(60))
    with pytest.raises(ep.InputError, match="over 20,000 parts"):
        ep.loads(DICE.format(2) + f'[variables]\nX0 = "pips[1]"\n{doubling}')


def test_meanings_word_the_question_and_else_it_is_a_formula():
    text = printed(SPAM + '[questions]\na = "P(S | F)"\nb = "P(not S)"', "questions")
    assert "What is the probability that the mail is spam, given that the filter flags it?" in text
    assert "Find P(¬S)." in text and "S: the mail is spam." in text


def test_german_quotes_a_meaning():
    text = printed(SPAM + '[notation]\nlanguage = "de"\n[questions]\na = "P(S)"', "questions")
    assert "für „the mail is spam“?" in text


@pytest.mark.parametrize("key", ["No", '"Liked = No"'])
def test_a_class_is_predicted_with_its_meaning(key):
    problem = f"""
    [naive_bayes]
    data = "Type Liked\\nComedy No\\nComedy No\\nDrama Yes"
    target = "Liked"
    [meanings]
    {key} = "the film will not be liked"
    [questions]
    a = "classify(Type = Comedy)"
    """
    assert "the prediction is No (the film will not be liked)." in printed(problem)
