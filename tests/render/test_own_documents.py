"""Exams, and fragments inside a lecturer's own documents, through real TeX."""

import re

import pytest
from support import needs, printed
from typeset import pages

from exactprob import InputError
from exactprob.render.formats import exam, latex, slides
from exactprob.render.formats.article import article
from exactprob.render.layout.sheet import Sheet
from exactprob.render.layout.writer import written

BOLTS = """
title = "Bolts"
text = 'Machine A makes *most* bolts, called "a" or „b“.'
setup = "solution"
[given]
facts = ["P(A) = 60%", "P(F | A) = 2%", "P(F | not A) = 5%"]
[questions]
a = { ask = "P(F)", points = 2.5 }
b = { ask = "P(A | F)", points = 3 }
why = { text = "Why so small?", answer = "The rest is worse.", points = 0.5 }
"""
HAIR = """
[table]
crosstab = "W/H brown red\\nearly 20 10\\nlate 30 5"
[questions]
a = { ask = "P(W = late | H = brown)", points = 4 }
"""
GERMAN = '[notation]\nlanguage = "de"\n'
PACKAGES = r"\usepackage[T1]{fontenc}\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx,xcolor,tikz}"


def own(document_class, body, language="english", preamble=""):
    opening = f"\\documentclass{document_class}{PACKAGES}\\usepackage[{language}]{{babel}}{preamble}"
    return "".join(pages(f"{opening}\\begin{{document}}\n{body}\n\\end{{document}}"))


def fragment(*problems, part="solutions"):
    return latex.fragment(written(Sheet(problems, part), latex.LatexWriter))


@needs("pdflatex")
def test_an_exam_adds_up_its_points_and_labels_its_parts_by_their_ids(worked):
    text = "".join(pages(exam.exam(Sheet([worked(BOLTS), worked(HAIR)], title="Final"))))
    assert re.search(r"Points +6 +4 +10\b", text)
    assert re.findall(r"(\w+)\) +\(.*points?\)", text) == ["a", "b", "why", "a"]
    assert text.count("Solution:") == 4
    assert text.index("Solution:") < text.index("It is given") < text.index("0.375")


@needs("pdflatex")
def test_a_german_exam_leaves_space_and_gives_nothing_away(worked):
    source = exam.exam(Sheet([worked(BOLTS + GERMAN), worked(HAIR + GERMAN)], "questions"))
    printed = pages(source)
    assert len(printed) > 1
    assert re.search(r"Name:.*Aufgabe +1 +2 +Summe\s+Punkte +6 +4 +10\b", printed[0], re.DOTALL)
    assert not re.search(r"0[.,{}]+375|worse|gegeben", source)


@needs("pdflatex")
def test_every_example_fits_an_exam(examples):
    text = "".join(pages(exam.exam(Sheet(examples)), 0.75))
    total = sum(worked.question.points for problem in examples for worked in problem.questions)
    assert re.findall(r"Points .* (\d+)", text)[-1] == str(total)


def test_an_exams_key_holds_the_answers_alone():
    source = printed(BOLTS, "key", "exam")
    assert "0.375" in source
    assert "Bayes" not in source


def test_points_that_the_class_cannot_add_are_refused():
    with pytest.raises(InputError, match="question a: the exam class adds up only whole and half points"):
        printed(BOLTS.replace("2.5", "2.25"), form="exam")


@needs("pdflatex")
def test_exam_questions_go_inside_or_outside_the_list(worked):
    questions = exam.fragment(Sheet([worked(BOLTS)]))
    for body, number, total in (
        (f"\\begin{{questions}}\\question[1] Mine.\n{questions}\\end{{questions}}", 2, 7),
        (questions, 1, 6),
    ):
        text = own("[addpoints]{exam}", body + r"\gradetable[h][questions]")
        assert f"{number}. Bolts" in text
        assert re.search(rf"Points:.* {total}\n", text)
        assert "0.375" not in text


@needs("pdflatex")
@pytest.mark.parametrize(("language", "notation"), [("english", ""), ("ngerman", GERMAN)])
def test_fragments_sit_in_an_article_an_exam_and_a_themed_deck(worked, language, notation):
    bolts, hair = worked(BOLTS + notation), worked(HAIR + notation)
    assert 'called "a" or „b“.' in own("{article}", fragment(bolts, hair), language)

    items = (
        f"\\question {fragment(bolts, part='questions')}\\question {fragment(hair, part='questions')}"
        f"\\question Mine.\\begin{{solution}}{fragment(hair, part='derivation')}\\end{{solution}}"
    )
    text = own("[answers]{exam}", f"\\begin{{questions}}{items}\\end{{questions}}", language)
    assert re.search(r"^ ?1\. +Bolts", text, re.MULTILINE)
    assert re.search(r"^ ?2\.", text, re.MULTILINE)
    solution = text[text.index("Solution:") :]
    assert "30" in solution
    assert "early" not in solution

    frames = slides.fragment(Sheet([bolts, hair]))
    frames += r"\begin{frame}{Mine}\input{working}\end{frame}"
    saved = f"\\begin{{filecontents*}}{{working.tex}}\n{fragment(hair, part='derivation')}\\end{{filecontents*}}\n"
    for theme in ("Madrid", "Warsaw"):
        text = own("[handout]{beamer}", frames, language, f"\\usetheme{{{theme}}}\n{saved}")
        assert 'called "a" or „b“.' in text
        assert "30" in text[text.index("Mine") :]


@needs("pdflatex")
def test_a_question_sheet_can_leave_space_to_answer(worked):
    problems = [worked(BOLTS), worked(HAIR)] * 2
    tight, spacious = (pages(article(Sheet(problems, "questions", has_space=on))) for on in (False, True))
    assert len(spacious) > len(tight) == 1


def test_a_longer_solution_gets_more_space(worked):
    problem = worked('[questions]\na = "definition(A | B)"\nb = "naive_bayes(c | f1, f2, f3)"')
    short, long = Sheet([problem], "questions", has_space=True).sections()[0].items
    assert 30 <= short.space < long.space
