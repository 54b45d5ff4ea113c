"""The HTML of the site. Everything can be read without a script; those in `web/` only add to it."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from exactprob.core.derivation.answers import Items, Labels, Matrix
from exactprob.core.derivation.citing import Pages
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.phrase import Prose, Words, say
from exactprob.core.settings import Notation
from exactprob.course.on_screen import solution_alone, with_all_data
from exactprob.course.practice.hints import hints
from exactprob.render.formats.page import PageWriter
from exactprob.render.layout.runs import paragraphs
from exactprob.render.phrases import template

_PHONE_WIDTH = 190  # in points of 11 pt type: what a question's card leaves for a hint
_SIGNS = ("/", "×", "+", "−", "(", ")", "|", "=", "^")  # each takes several taps on a phone's own keyboard


def label(name: str, language: str, /, **arguments: object) -> str:
    return escape(template(f"practice.{name}", language).format(**arguments))


def version_html(problem: WorkedProblem) -> str:
    """The text, the data and the questions. It has no ids, so that any version can stand in any place."""
    writer, pages = PageWriter(problem.notation, unfolds=False), Pages()
    writer.phone = PageWriter(problem.notation, unfolds=False, width=_PHONE_WIDTH)
    statement = (
        *map(writer.paragraph, paragraphs(problem.text)),
        writer.blocks(with_all_data(pages.stated(problem.statement))),
    )
    questions = (_question(problem, worked, writer) for worked in problem.questions)
    return writer.stacked([f'<div class="statement">{writer.stacked(statement)}</div>', *questions])


def _question(problem: WorkedProblem, worked: Worked, writer: PageWriter) -> str:
    language, id = problem.notation.language, escape(worked.question.id)
    solution, is_prose = solution_alone(problem, worked), isinstance(worked.derivation.answer, Prose)
    steps = () if is_prose else hints(problem, worked)
    listed = "".join(f"<li hidden>{writer.blocks(hint)}</li>" for hint in steps)
    keys = "".join(f'<button type="button" tabindex="-1">{sign}</button>' for sign in _SIGNS)
    check = f"""<button class="check primary" aria-keyshortcuts="Control+Enter">{label("check", language)}</button>
<kbd class="keys" aria-hidden="true">{label("check_keys", language)}</kbd>"""
    hint = f'<button type="button" class="hint">{label("hint", language)}</button>' if listed else ""
    return f"""<section class="question" data-id="{id}">
<h3><span class="letter">{id})</span> {writer.words(worked.words).source}</h3>
{writer.blocks(with_all_data(worked.given))}
<form>
<label><span class="prompt">{label("answer_to", language, id=worked.question.id)}</span>
<textarea rows="2" autocapitalize="off" autocomplete="off" autocorrect="off" spellcheck="false"
 placeholder="{label(_how_to_answer(worked), language)}"></textarea></label>
<div class="signs" aria-hidden="true">{"" if is_prose else keys}</div>
<div class="reading"></div>
<div class="actions">{"" if is_prose else check}{hint}</div>
<div class="feedback" role="status"></div>
<ol class="hints" aria-live="polite">{listed}</ol>
</form>
<details class="solution"><summary>{label("solution", language)}</summary>
{writer.blocks(solution)}
</details>
</section>"""


def _how_to_answer(worked: Worked) -> str:
    match worked.derivation.answer:
        case Prose():
            return "in_words"
        case bool():
            return "yes_or_no"
        case Labels():
            return "a_name"
        case Items(ordered=is_ordered):
            return "a_list" if is_ordered else "a_set"
        case Matrix():
            return "a_table"
        case Piecewise():
            return "a_function"
    return "a_value"


def title_html(title: str | None, number: int, notation: Notation) -> str:
    words: Words = Prose(title) if title else say("documents.problem", number=number, title="")
    return PageWriter(notation, unfolds=False).words(words).source


def problem_html(number: int, title: str, language: str, first: str, *, varies: bool, is_last: bool) -> str:
    """One problem, showing its `first` version."""
    buttons = f"""<button type="button" class="new primary">{label("new_numbers", language)}</button>
<button type="button" class="back" hidden>{label("earlier_numbers", language)}</button>
<span class="which" role="status"></span>"""
    onward = f'<a class="onward" href="#problem-{number + 1}">{label("next_problem", language)}</a>'
    return f"""<article class="problem" id="problem-{number}" lang="{language}">
<h2 tabindex="-1">{title}</h2>
<div class="version">{first}</div>
<div class="again">{buttons if varies else ""}{"" if is_last else onward}</div>
</article>"""


def navigation(titles: Sequence[str], language: str) -> str:
    links = (
        f'<li><a href="#problem-{number}">{title} <span class="score"></span></a></li>'
        for number, title in enumerate(titles, 1)
    )
    return f'<nav aria-label="{label("problems", language)}"><ol>{"".join(links)}</ol></nav>'
