"""setup, with, prose questions, [notation], and citing earlier questions."""

import json
from fractions import Fraction as F

import pytest
from support import printed, solved

import exactprob as ep

FACTS = '"P(F | S) = 0.9", "P(F | not S) = 0.05"'
SPAM = f'[given]\nfacts = ["P(S) = 0.2", {FACTS}]\n'
TABLE = '[table]\ncrosstab = "W/H brown red\\nearly 20 10\\nlate 30 5"\n'


@pytest.mark.parametrize(("setup", "counts"), [("question", (1, 1)), ("solution", (0, 1)), ("none", (0, 0))])
def test_setup_says_where_the_model_is_stated(setup, counts):
    problem = f'setup = "{setup}"\n{SPAM}[questions]\na = "P(S | F)"\nb = "P(F)"'
    assert tuple(printed(problem, part).count("It is given") for part in ("questions", "solutions")) == counts


def test_a_name_in_a_question_is_explained_whatever_the_setup():
    problem = f'setup = "none"\n{SPAM}[meanings]\nS = "it is spam"\nF = "it is flagged"\n[questions]\na = "P(not S)"'
    text = printed(problem, "questions")
    assert "S: it is spam." in text and "flagged" not in text
    assert "F: it is flagged." in printed(problem.replace("P(not S)", "P(S | F)"))


@pytest.mark.parametrize(
    ("facts", "words", "value"),
    [
        (f'"P(S) = 0.5", {FACTS}', "suppose that P(S) = 0.5.", F(19, 40)),
        (f'"P(S) = 0.2", {FACTS}, "P(G) = 0.1"', "suppose also that P(G) = 0.1.", F(11, 50)),
        ('"P(not F) = 0.4"', "suppose only that P(¬F) = 0.4.", F(3, 5)),
    ],
)
def test_with_replaces_facts_for_one_question_and_says_so(facts, words, value):
    problem = f'{SPAM}[questions]\na = {{ ask = "P(F)", with = {{ facts = [{facts}] }} }}\nb = "P(F)"'
    assert [each.value for each in solved(problem).values()] == [value, F(11, 50)]
    text = printed(problem)
    assert words in text and "from a)" not in text and text.count("It is given") == 1


def test_with_a_new_table_shows_it_in_the_question():
    problem = TABLE + '[questions]\na = { ask = "P(late)", with = { data = "W\\nlate\\nlate\\nnever" } }'
    assert solved(problem)["a"].value == F(2, 3)
    assert "never" in printed(problem, "questions")


def test_with_passes_over_names_that_its_model_lacks():
    problem = '[draw]\nitems = "d6"\ntimes = 3\n[variables]\nZ = "pips[3]"\nS = "sum(pips)"\n[questions]\n'
    assert solved(problem + 'a = { ask = "P(S = 7)", with = { times = 2 } }')["a"].value == F(1, 6)


def test_a_prose_question_prints_its_answer_and_is_marked_by_a_person():
    problem = SPAM + '[questions]\nc = { text = "Why?", answer = "The prior is larger.", points = 2 }'
    assert "The prior is larger." in printed(problem) and "prior" not in printed(problem, "questions")
    assert "The prior is larger." in printed(problem, "key")
    solution = solved(problem)["c"]
    assert [solution.check(text).verdict for text in ("The prior is larger.", "")] == ["review", "blank"]
    (entry,) = json.loads(printed(problem, form="json"))["questions"]
    assert (entry["ask"], entry["answer"]) == (None, {"text": "The prior is larger."})


def test_every_faulty_question_is_reported_in_one_run():
    questions = (
        'a = "P(lat)"\nb = "P(late)"\nc = { ask = "P(late)", with = { colour = 1 } }\nd = { text = "Why?" }'
    )
    with pytest.raises(ep.InputError) as caught:
        ep.loads(f"{TABLE}[questions]\n{questions}")
    lines = sorted(str(caught.value).splitlines())
    assert [line[:10] for line in lines] == ["question a", "question c", "question d"]
    assert 'with: unknown key "colour"' in lines[1]
    with pytest.raises(ep.InputError, match="(?s)question a.*question b"):
        ep.loads(f'{TABLE}[questions]\na = "P(x)"\nb = "P(y)"').solve()


def test_earlier_answers_are_cited_and_not_derived_again():
    text = printed(TABLE + '[questions]\na = "P(late)"\nb = "P(red | late)"\nc = "P(late) * P(red | late)"')
    last = text.split("c)")[1].strip().splitlines()
    assert len(last) == 3 and last[2].endswith("from a) and b)") and "1/13" in last[2]


def test_the_same_answer_by_another_method_is_derived():
    problem = TABLE + '[questions]\na = "P(red | late)"\nb = { ask = "P(red | late)", method = "counting" }'
    assert "from a)" not in printed(problem)


@pytest.mark.parametrize(
    ("notation", "text", "latex"),
    [
        ('complement = "bar"', "P(S\u0304, F)", r"P(\overline{S}, F)"),
        ('complement = "c"\njoint = "∩"', "P(Sᶜ ∩ F)", r"P(S^{c} \cap F)"),
        ('complement = "prime"\nprobability = "Pr"', "Pr(S′, F)", r"\text{Pr}(S^{\prime}, F)"),
        ('probability = "ℙ"', "ℙ(¬S, F)", r"{\mathbb{P}}(\neg S, F)"),
    ],
)
def test_the_authors_signs_are_printed_and_read_back(notation, text, latex):
    solution = solved(f'{SPAM}[notation]\n{notation}\n[questions]\na = "P(not S and F)"')["a"]
    assert text in str(solution) and latex in solution.latex()
    assert solution.check(f"{text} = 0.8 × 0.05 = 0.04").verdict == "correct"


@pytest.mark.parametrize(
    ("numbers", "model", "query", "ending"),
    [
        ("auto", TABLE, "P(red | late)", "= 1/7 ≈ 0.143"),
        ("decimals", TABLE, "P(red | late)", "= 5/35 ≈ 0.143"),
        ("fractions", SPAM, "P(F)", "= 11/50 = 0.22"),
        ("auto", '[draw]\nitems = "d6"\ntimes = 10\n', "P(count(pips = 6) = 0)", "¹⁰ ≈ 0.162"),
        (
            "fractions",
            '[draw]\nitems = "d6"\ntimes = 10\n',
            "P(count(pips = 6) = 0)",
            "= 9765625/60466176 ≈ 0.162",
        ),
    ],
)
def test_results_come_in_the_chosen_form(numbers, model, query, ending):
    assert ending in str(solved(f'{model}[notation]\nnumbers = "{numbers}"\n[questions]\na = "{query}"')["a"])


def with_macros(macros, text):
    return f"text = '{text}'\n[notation]\nmacros = {{ {macros} }}\n[questions]\na = \"1 + 1\""


def test_macros_are_expanded_in_math_alone():
    problem = with_macros(
        r"R = '\mathbb{R}', E = '\mathbb{E}[#1]', Rn = '\R^n'", r"\R $x\in\Rn$, $\E{\frac{1}{2}}$"
    )
    source = printed(problem, form="latex")
    assert r"$x\in\mathbb{R}^n$" in source and r"\mathbb{E}[ \frac{1}{2} ]" in source
    assert r"\textbackslash{}R" in source


@pytest.mark.parametrize(
    ("macros", "text", "message"),
    [
        (r"a = '\b', b = 'x\a'", "x", "macro a: it expands without end: a uses b uses a"),
        (r"a = '\input{secret}'", "x", r"macro a: \\input is not a known math command"),
        (r"a = 'x$ y $'", "x", r"macro a: it holds a \$"),
        (r"a = '#1#1'", r"$\a\a$", "text: .* expands without end"),
        (r"a = '#1 + #2'", r"$\a{x}$", "text: .*lacks an argument"),
    ],
)
def test_a_faulty_macro_is_refused(macros, text, message):
    with pytest.raises(ep.InputError, match=message):
        ep.loads(with_macros(macros, text))


def test_a_macro_cannot_spell_out_a_command_that_is_not_allowed():
    source = printed(with_macros(r"a = '\in', b = '#1'", r"$\a put{x} \b{\input}{x}$"), form="latex")
    assert r"\input" not in source


def test_a_score_is_not_cited_as_the_posterior_that_it_is_proportional_to():
    model = '[naive_bayes]\ndata = "T L\\nc no\\nc no\\nd yes\\nc yes\\nd no"\ntarget = "L"\n'
    text = printed(model + '[questions]\na = "P(L = yes | T = c)"\nb = "classify(T = c)"')
    assert text.split("\nb)")[1].count("∝") == 2


def test_a_long_decimal_is_rounded_and_a_sum_is_in_one_form():
    long = solved('[given]\nfacts = ["P(A) = 0.125", "P(B | A) = 0.765625"]\n[questions]\na = "P(A, B)"')["a"]
    assert "≈ 0.0957" in str(long) and "0.095703125" not in str(long)
    facts = '"P(A) = 1/2", "P(B | A) = 1/3", "P(B | not A) = 5 * 7 / 11^6"'
    text = str(solved(f'[given]\nfacts = [{facts}]\n[questions]\na = "P(B)"')["a"])
    assert "≈ 0.167 + 9.88 × 10⁻⁶" in text
    assert r"\frac{5 \times 7}{11^{6}}" in ep.solve("5 * 7 / 11^6").latex()
