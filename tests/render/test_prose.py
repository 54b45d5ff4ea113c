"""Emphasis in the author's prose, and Markdown as its readers see it."""

import re
import subprocess
import zipfile

import pytest
from markdown_it import MarkdownIt
from support import needs, printed, solved

from exactprob.core.phrase import Prose
from exactprob.core.settings import Notation
from exactprob.render.formats.html import HtmlWriter
from exactprob.render.formats.markdown import MarkdownWriter
from exactprob.render.layout.prose import faults
from exactprob.render.layout.sheet import Sheet
from exactprob.render.layout.writer import written

AWKWARD = r"""
text = 'Let $\{x\}_{1}^* < \bar{y}_{2}\,|\,5\% \cdot z$, $\operatorname{sd}(\text{a_b 5\% c})$ and $[a](b)$.'
[given]
facts = ["P(has_flu) = 1%", "P(T | has_flu) = 90%", "P(T | not has_flu) = 5%"]
[questions]
a = "P(has_flu | T)"
"""


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("text", "one two three four"),
        ("markdown", "*one* **two** *three* **four**"),
        ("latex", r"\emph{one} \textbf{two} \emph{three} \textbf{four}"),
        ("beamer", r"\emph{one} \textbf{two} \emph{three} \textbf{four}"),
        ("exam", r"\emph{one} \textbf{two} \emph{three} \textbf{four}"),
        ("html", "<em>one</em> <strong>two</strong> <em>three</em> <strong>four</strong>"),
    ],
)
def test_emphasis_is_set_in_every_format(form, shown):
    problem = "text = '*one* **two** \\emph{three} \\textbf{four}'\n[questions]\na = 'bayes(A | B)'"
    assert shown in printed(problem, form=form)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2*3*4, a * b * c, P(A)*P(B)*2, x* and y*", "2*3*4, a * b * c, P(A)*P(B)*2, x* and y*"),
        (r"\*not\* this", "*not* this"),
        ("(*a **b** c*).", "(<em>a </em><strong><em>b</em></strong><em> c</em>)."),
        ("***both***", "<strong><em>both</em></strong>"),
        (r"\emph{<b> {x}}", "<em>&lt;b&gt; {x}</em>"),
        ("*all $*$ of it*", "<em>all </em>MATH<em> of it</em>"),
    ],
)
def test_which_stars_are_emphasis(typed, shown):
    assert re.sub("<math.*</math>", "MATH", HtmlWriter(Notation()).words(Prose(typed)).source) == shown
    assert list(faults(typed)) == []


@pytest.mark.parametrize("markup", [r"\underline{a}", r"\emph{open", "**open", r"\%", r"\(x\)"])
def test_other_markup_is_reported(markup):
    assert "is printed as it stands" in next(faults(f"Some {markup} here"))


@pytest.fixture(scope="module")
def markdown(examples, wide, worked):
    return written(Sheet([*examples, wide, worked(AWKWARD)]), MarkdownWriter)


def test_math_survives_a_reader_that_sees_markdown_first(markdown):
    """As on GitHub, the formulas are looked for in the text that CommonMark leaves."""
    formula = re.compile(r"\$\$.*?\$\$|\$.*?\$", re.DOTALL)
    source = markdown.replace(" \\\\\n", "\n")
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    texts = (
        "".join({"text": part.content, "softbreak": "\n"}.get(part.type, "?") for part in block.children)
        for block in blocks
        if block.type == "inline"
    )
    assert [found for text in texts for found in formula.findall(text)] == formula.findall(source)
    assert r"$P(\text{has}\underline{\ }\text{flu}) = 1$%" in markdown
    assert "operatorname" not in markdown


@needs("pandoc")
def test_pandoc_turns_every_formula_into_one_of_word(markdown, tmp_path):
    command = ["pandoc", "--fail-if-warnings", "-o", tmp_path / "sheet.docx"]
    done = subprocess.run(command, input=markdown.encode(), capture_output=True)
    assert (done.returncode, done.stderr.decode()) == (0, "")
    word = zipfile.ZipFile(tmp_path / "sheet.docx").read("word/document.xml").decode()
    assert word.count("<m:oMathPara>") == markdown.count("$$") // 2
    assert "<w:tbl>" in word
    assert "$" not in word


def test_a_notebook_cannot_stripe_the_rows_of_an_equation():
    html = solved("[questions]\na = 'bayes(A | B)'")["a"]._repr_html_()
    assert set(re.findall("<tr[^>]*>", html)) == {'<tr style="background:none;border:0">'}
