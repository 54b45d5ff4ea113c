"""What TeX makes of our output. Each run holds many problems, since starting TeX is what takes time."""

import subprocess

import pytest
from support import needs
from typeset import pages

from exactprob.render.formats import latex, slides
from exactprob.render.formats.article import article
from exactprob.render.layout.sheet import Sheet
from exactprob.render.layout.writer import written

pytestmark = needs("pdflatex")

PACKAGES = r"\usepackage[T1]{fontenc}\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx,xcolor}"
HAIR = '''
title = "Hair"
[table]
crosstab = """
W/H    brown  red
early  20     10
late   30     5
"""
[questions]
a = "P(W = late | H = brown)"
'''


def test_every_example_fits_a_sheet_of_each_kind(examples, wide):
    parts = ("questions", "solutions", "key")
    printed = pages(article(*(Sheet([*examples, wide], part, "Course", "Sheet") for part in parts)))
    assert sum("Seven features" in page for page in printed) == len(parts)


def test_every_example_fits_its_frames(examples, wide):
    # A handout has the frames of the deck, each with all its lines uncovered.
    deck = slides.deck(Sheet([*examples, wide], title="Deck")).replace(
        "[aspectratio", "[handout,aspectratio", 1
    )
    assert len(pages(deck)) == deck.count("\\begin{frame}")


def test_fragments_fit_a_default_article_and_a_default_deck(wide, worked):
    bars = worked('[draw]\nitems = "d6"\n[questions]\na = "distribution(pips)"')  # TikZ is not loaded
    sheet = Sheet([worked(HAIR), wide, bars])
    for kind, body in (
        ("{article}", latex.fragment(written(sheet, latex.LatexWriter))),
        ("[handout]{beamer}", slides.fragment(sheet)),
    ):
        printed = pages(f"\\documentclass{kind}{PACKAGES}\\begin{{document}}\n{body}\\end{{document}}", 0.75)
        assert "Seven features" in "".join(printed)


def test_slides_reveal_one_line_at_a_time(worked):
    printed = pages(slides.deck(Sheet([worked(HAIR)])))
    reached = [[sign in page for sign in ("Find", "definition", "counts from", "0.6")] for page in printed]
    assert [sum(row) for row in reached] == [1, 2, 3, 4]


def test_long_evidence_is_stacked_on_slides(wide):
    assert r"\begin{array}{l}{}\text{lottery} = 1 \\ {}\text{inheritance} = 0 \\" in slides.deck(
        Sheet([wide])
    )


def test_a_question_stays_on_the_page_of_its_table(worked):
    problem = worked("[table]\ndata = 'A B\\nx u\\ny v'\n[questions]\na = 'P(A = x)'".replace("'", '"'))
    body = latex.LatexWriter(problem.notation).item(Sheet([problem]).sections()[0].items[0])
    tries = "".join(f"\\clearpage\\null\\vspace{{{height}pt}}\n\n{body}" for height in range(440, 550, 10))
    printed = pages(
        f"\\documentclass{{article}}{PACKAGES}\\begin{{document}}{latex.fragment(tries)}\\end{{document}}"
    )
    assert len(printed) > 11
    assert all(("Find" in page) == ("count " in page) for page in printed)


def test_what_cannot_be_broken_is_shrunk_and_long_tables_are_cut(worked):
    rows = "\\n".join(f"{'long' * 30}{row % 2} {row}" for row in range(30))
    problem = worked(
        f'title = "{"x" * 200}"\n[table]\ndata = "A B\\n{rows}"\n'
        f'[questions]\na = "P(A = {"long" * 30}1 | B > 3)"\nb = "distribution(B)"\nc = "expectation(B)"'
    )
    assert "29" in "".join(pages(article(Sheet([problem])), 0))
    assert "29" in "".join(pages(slides.deck(Sheet([problem])).replace("[aspect", "[handout,aspect", 1), 0))


def test_text_stays_text(worked):
    odd = r"\input{x} 50% a_b & #1 ~^ <b> -- [z]"
    problem = worked(
        f"title = '{odd}'\ntext = 'In math $\\input{{y}}$, $^^5cinput z$ and $}}\\bye$. It costs $5 or $6.'\n"
        f"[table]\ndata = '''A|B\n{odd}|u\nplain|v'''\n[questions]\n'{odd}' = 'distribution(A)'"
    )
    printed = " ".join("".join(pages(article(Sheet([problem], line=odd)))).split())
    assert printed.count(odd) >= 5
    assert r"In math $\input{y}$, $^^5cinput z$ and $}\bye$. It costs $5 or $6." in printed


def test_every_command_that_authors_may_use_is_known_to_tex(worked):
    from exactprob.render.math.author_math import _COMMANDS

    names = sorted(name for name in _COMMANDS if name.isalpha())
    checks = "".join(f"\\ifdefined\\{name}\\else missing {name}\\fi " for name in names)
    source = f"\\documentclass{{article}}{PACKAGES}\\begin{{document}}all {checks}known\\end{{document}}"
    assert pages(source)[0].split()[:2] == ["all", "known"]


@needs("lualatex")
def test_cyrillic_and_greek_go_through_lualatex(worked):
    if subprocess.run(["kpsewhich", "luaotfload.sty"], capture_output=True).returncode:
        pytest.skip("lualatex has no font loader")
    source = article(Sheet([worked(HAIR.replace("late", "поздно").replace("Hair", "Μαλλιά"))]))
    printed = "".join(pages(source))
    assert "поздно" in printed
    assert "Μαλλιά" in printed
