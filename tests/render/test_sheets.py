"""Sheets from the command line, and the text of each format."""

from fractions import Fraction

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from exactprob import InputError
from exactprob.cli.solve import solve
from exactprob.core.derivation.blocks import Decision
from exactprob.core.expr.nodes import Num, as_written
from exactprob.core.phrase import Prose
from exactprob.core.settings import Notation
from exactprob.render.formats.article import article
from exactprob.render.formats.console_signs import for_encoding
from exactprob.render.formats.markdown import MarkdownWriter
from exactprob.render.formats.solution import plain
from exactprob.render.formats.text import TextWriter
from exactprob.render.layout.sheet import Sheet
from exactprob.render.layout.writer import written

DICE = """
title = "Dice"
[draw]
items = "d6"
times = 2
[questions]
a = { ask = "P(sum(pips) = 8)", points = 2.5 }
b = { ask = "P(pips[1] = 6 | pips[1] = 1, pips[1] = 2)", text = "And this?" }
"""
COIN = '[draw]\nitems = "coin"\n[questions]\na = "P(heads)"'
FORMS = ("text", "markdown", "latex", "beamer", "html", "exam")


@pytest.fixture
def printed(tmp_path):
    def run(*options, texts=(DICE, COIN)):
        paths = [tmp_path / f"{number}.toml" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return CliRunner().invoke(solve, [*map(str, paths), *options], catch_exceptions=False).output

    return run


def test_the_key_holds_the_header_the_points_and_the_answers_alone(printed):
    key = printed("--show", "key", "--course", "Statistics", "--title", "Week 2")
    lines = [line for line in key.splitlines() if line.strip("═")]
    assert lines[:5] == [
        "Statistics",
        "Week 2",
        "Answer key · 4.5 points",
        "Problem 1: Dice (3.5 points)",
        "a) 5/36 ≈ 0.139 (2.5 points)",
    ]
    assert lines[5].startswith("b) undefined: the condition")
    assert lines[-2:] == ["Problem 2 (1 point)", "a) 1/2 = 0.5 (1 point)"]


@pytest.mark.parametrize("form", FORMS)
def test_a_question_sheet_gives_nothing_away(printed, form):
    questions, solutions = (printed("--to", form, "--show", part) for part in ("questions", "solutions"))
    assert "And this?" in questions
    for secret in ("0.139", "undefined"):
        assert secret in solutions
        assert secret not in questions


def test_one_plain_problem_has_no_number_and_no_points(printed):
    assert "point" not in printed(texts=[COIN])


def test_headings_follow_the_language(printed):
    german = printed("--title", "Blatt", texts=[f'{COIN}\n[notation]\nlanguage = "de"'] * 2)
    assert "Lösungen · 2 Punkte" in german
    assert "Aufgabe 2 (1 Punkt)" in german


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--fragment", "--to", "html"), "--fragment is for LaTeX"),
        (("--to", "json", "--show", "questions"), "JSON always holds the solutions"),
        (("--question", "a"), "--question picks from one problem file"),
        (("--space", "--to", "latex"), "--space is for a question sheet"),
        (("--to", "latex", "--title", "שלום"), "Hebrew script.*--to html"),
    ],
)
def test_what_cannot_be_printed_is_refused(printed, options, message):
    with pytest.raises(InputError, match=message):
        printed(*options)


def test_a_script_that_pdflatex_lacks_names_its_engine(printed):
    assert printed("--to", "latex", "--title", "Лист").startswith("% !TEX program = lualatex")
    assert printed("--to", "latex", "--title", "Übung α ≤ ½ – “é”").startswith("\\documentclass")


def test_an_unknown_command_in_math_is_reported_wherever_it_stands(printed):
    problem = (
        f"title = '$\\A$'\ntext = '$\\B$'\n{COIN}\n"
        "b = { title = '$\\C$', text = '$\\D$', answer = '$\\E$' }\n[meanings]\nheads = '$\\F$'"
    )
    output = printed("--title", r"$\G$", texts=[problem])
    assert all(f"warning: \\{name} is not a known math command" in output for name in "ABCDEFG")


@pytest.mark.parametrize("form", FORMS)
def test_the_working_alone_has_no_title_data_or_question(printed, form):
    working = printed("--question", "a", "--show", "derivation", "--to", form, texts=[DICE])
    assert "0.139" in working
    assert "be the sum" in working  # our own name for it
    assert not any(words in working for words in ("Dice", "rolled", "What is", "{a)}", "2.5 points", "this?"))


def test_a_chosen_question_cites_none_that_is_left_out(printed):
    problem = '[given]\nfacts = ["P(A) = 0.6", "P(F | A) = 0.2", "P(F | not A) = 0.5"]\n[questions]\n'
    problem += 'a = "P(F)"\nb = "P(A | F)"'
    assert "from a)" in printed("--show", "derivation", texts=[problem])
    alone = printed("--question", "b", texts=[problem])
    assert "total probability" in alone
    assert "a)" not in alone
    with pytest.raises(InputError, match='0.toml: unknown question "c". Choose from a, b'):
        printed("--question", "c", texts=[problem])


def test_a_missing_tex_leaves_an_existing_source_alone(printed, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "sheet.tex").write_text("mine")
    with pytest.raises(InputError, match="pdflatex is not on PATH"):
        printed("-o", str(tmp_path / "sheet.pdf"))
    assert (tmp_path / "sheet.tex").read_text() == "mine"


def test_markdown_keeps_text_as_text(worked):
    odd = "1. <script>x</script> \\*a\\* [b](c) $<img src=x>$"
    problem = worked(
        f"text = '{odd}'\n[table]\ndata = '''A,B\n<i>,[x](y)\nz,w'''\n[questions]\na = 'distribution(A)'"
    )
    page = MarkdownIt("commonmark").render(written(Sheet([problem]), MarkdownWriter))
    assert "<p>1. &lt;script&gt;x&lt;/script&gt; *a* [b](c)" in page
    assert not any(tag in page for tag in ("<script", "<img", "<i>", "<a ", "<ol"))


def test_an_authors_math_is_readable_as_text():
    assert plain(Prose(r"Is $P(A \mid B) \le \frac{\alpha}{2}$?"), Notation()) == "Is P(A | B) ≤ α/2?"


@pytest.mark.parametrize("width", [60, 80, 100])
def test_text_fits_its_width(wide, width):
    text = written(Sheet([wide]), lambda notation: TextWriter(notation, width))
    assert max(len(line) for line in text[text.index("a) ") :].splitlines()) <= width


def test_a_long_product_breaks_evenly_between_its_factors(wide):
    text = TextWriter(wide.notation).blocks(wide.questions[0].derivation.blocks)
    factors = [line.count("P(") for line in text.splitlines() if line.lstrip().startswith(("∝ P", "× P"))]
    assert sorted(factors[:3]) == [2, 3, 3]


def test_reasons_start_in_one_column(worked):
    law = worked("[questions]\na = 'naive_bayes(c | f1, f2, f3)'").questions[0]
    lines = TextWriter(law.notation).blocks(law.derivation.blocks).splitlines()
    assert any(
        line.endswith("P(c)   chain rule") for line in lines
    )  # past the column, but not below its line
    reasons = ("definition", "the order", "the denominator")
    assert len({line.index(reason) for line in lines for reason in reasons if reason in line}) == 1


def test_a_paragraph_does_not_break_inside_math():
    for lead in range(30):
        wrapped = TextWriter(Notation(), 30).paragraph(Prose(f"{'x' * lead} and $a + b = c$ holds"))
        assert "a + b = c" in wrapped


def test_named_events_stand_one_to_a_line(printed):
    lines = printed(texts=[f'{COIN}\n[events]\nH = "heads"\nT = "tails"']).splitlines()
    assert [line[:4] for line in lines if ": the toss" in line] == ["  H:", "  T:"]


@pytest.mark.parametrize(
    ("text", "encoding", "shown"),
    [
        (
            "P(suit ≠ ♥) = 3/4 × (1/2)² ≈ 1.9 × 10⁻¹",
            "ascii",
            "P(suit != hearts) = 3/4 * (1/2)^2 ~ 1.9 * 10^(-1)",
        ),
        ("α₁ ≤ 2 × 3² für café", "cp1252", "alpha1 <= 2 × 3² für café"),
        ("für café 晴", "ascii", "fuer cafe \\u6674"),
        ("a ≤ b      why\na = b      why", "ascii", "a <= b     why\na = b      why"),
    ],
)
def test_a_console_gets_signs_that_it_has(text, encoding, shown):
    assert for_encoding(text, encoding) == shown


def test_every_example_is_readable_in_ascii(examples):
    assert "\\u" not in for_encoding(written(Sheet(examples), TextWriter), "ascii")


def test_a_product_that_starts_with_a_minus_is_bracketed_in_a_sum():
    term = Num(Fraction(-1)) * 3
    assert plain(term + term, Notation()) == "−1 × 3 + (−1 × 3)"


def test_the_key_says_independent_where_yes_could_mislead(worked):
    problem = worked(
        '[draw]\nitems = "deck32"\n[questions]\n'
        'a = { ask = "independent(suit, value)", text = "Does the suit tell us the value?" }'
    )
    assert written(Sheet([problem], "key"), TextWriter) == "a) independent\n"


def test_an_answer_too_long_to_print_is_boxed_as_a_decimal(worked):
    birthday = worked(
        '[draw]\nitems = { day = "1..365" }\ntimes = 23\nreplace = true\n[questions]\na = "P(distinct(day) < 23)"'
    )
    assert r"\approx \boxed{0.507}" in article(Sheet([birthday]))
    assert written(Sheet([birthday], "key"), TextWriter) == "a) ≈ 0.507\n"


def test_a_value_with_a_comma_is_not_taken_for_two_events(worked):
    problem = worked(
        '[notation]\nevents = "short"\n[table]\ndata = "Mood|Day\\nyes, gladly|1\\nno|2"\n'
        "[questions]\na = \"P(Mood = 'yes, gladly')\""
    )
    assert "P(“yes, gladly”)" in written(Sheet([problem]), TextWriter)


def test_a_value_that_starts_with_a_sign_is_quoted(worked):
    problem = worked('[table]\ndata = "age,n\\n<=30,1\\n>40,2"\n[questions]\na = "P(age = \'<=30\')"')
    assert "P(age = “<=30”)" in written(Sheet([problem]), TextWriter)


def test_scores_in_decimals_are_compared_as_decimals():
    decision = Decision((("a", as_written("0.0009135")), ("b", as_written("0.000288"))))
    assert TextWriter(Notation()).blocks([decision]).startswith("Since 0.0009135 > 0.000288,")


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\frac{1}{2x} \le \frac{1}{2}", "1/(2x) ≤ 1/2"),
        (r"2\frac{1}{2}", "2(1/2)"),
        (r"\frac{P(A \cap B)}{P(B)}", "P(A ∩ B)/P(B)"),
        (r"\sqrt{x_1^2 + 10^{12}}", "√(x₁² + 10¹²)"),
    ],
)
def test_the_authors_math_keeps_its_meaning_in_text(latex, text):
    assert plain(Prose(f"${latex}$"), Notation()) == text


def test_one_files_solutions_name_only_unusual_points(worked):
    problem = worked('[questions]\na = "bayes(A | B)"\nb = { ask = "bayes(B | A)", points = 2 }')
    solutions, questions = (
        written(Sheet([problem], part), TextWriter) for part in ("solutions", "questions")
    )
    assert "(2 points)" in solutions
    assert "(1 point)" not in solutions
    assert "(1 point)" in questions
