"""Moodle XML. A variant is one cloze question, so that a student's parts all share the same data."""

from __future__ import annotations

import html
import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from exactprob.course.quizzes.items import Choice, Number, Part, Pool, Task
from exactprob.course.quizzes.xml import document, element
from exactprob.course.spreadsheet import decimal_text

# Any other percentage can abort the import.
_GRADES = (
    "0 5 10 11.11111 12.5 14.28571 16.66667 20 25 30 33.33333 40 50 60 66.66667 70 75 80 83.33333 90 100"
)


def quiz(pools: Sequence[Pool]) -> tuple[bytes, list[str]]:
    """The file, and what the teacher needs to know about it."""
    questions = []
    notes: list[str] = []
    for pool in pools:
        # In a category's path, a doubled slash is a plain one.
        path = f"$course$/top/{_name(pool.title).strip('/').replace('/', '//')}"
        questions.append(element("question", element("category", element("text", path)), type="category"))
        if pool.has_variants:
            questions += (_cloze(task, pool.closed, f"{pool.title} {task.variant}") for task in pool.tasks)
            notes += _advice(pool)
        else:
            questions += (
                _single(pool.tasks[0], part, f"{pool.title} {part.id})") for part in pool.tasks[0].parts
            )
    return document(element("quiz", *questions)), notes


def _advice(pool: Pool) -> Iterator[str]:
    parts = pool.tasks[0].parts
    asked = [part for part in parts if part.id in pool.closed]
    points = decimal_text(sum((part.points for part in asked), Fraction(0)))
    yield f'Add one random question from the category "{pool.title}" to the quiz, with a maximum mark of {points}.'
    if len(asked) < len(parts):
        left_out = ", ".join(part.id for part in parts if part not in asked)
        yield f"Left out, because a cloze question cannot mark it: question {left_out}."


def _name(text: str) -> str:
    """A question's name as Moodle keeps it: without tags, and within 255 characters."""
    short = text if len(text) <= 100 else f"{text[:70]}…{text[-29:]}"
    return short.replace("<", "‹").replace(">", "›")


def _html(tag: str, source: str) -> Element:
    return element(tag, element("text", source), format="html")


def _question(kind: str, name: str, text: str, solution: str, *rest: Element) -> Element:
    named = element("name", element("text", _name(name)))
    return element(
        "question", named, _html("questiontext", text), _html("generalfeedback", solution), *rest, type=kind
    )


def _single(task: Task, part: Part, name: str) -> Element:
    match response := part.response:
        case Number(_, bands):
            kind = "numerical"
            rest = [
                element(
                    "answer",
                    element("text", response.text(band.value)),
                    element("tolerance", response.text(band.tolerance)),
                    _html("feedback", band.feedback),
                    fraction=min(_GRADES.split(), key=lambda grade: abs(Fraction(grade) - 100 * band.credit)),
                )
                for band in bands
            ]
        case Choice(options, right):
            kind = "multichoice"
            rest = [
                element("single", "true"),
                element("shuffleanswers", "false"),
                element("answernumbering", "none"),
            ]
            rest += (
                element(
                    "answer",
                    element("text", _literal(option)),
                    fraction="100" if index == right else "0",
                    format="html",
                )
                for index, option in enumerate(options)
            )
        case _:
            kind = "essay"
            rest = [element("responseformat", "plain"), element("responsefieldlines", "5")]
    grade = element("defaultgrade", decimal_text(part.points, 7))
    return _question(
        kind, name, "\n".join((task.given, part.question, part.rule)), part.solution, grade, *rest
    )


def _literal(text: str) -> str:
    return re.sub(r"[\\$]", r"<span>\g<0></span>", html.escape(text, quote=False))


def _cloze(task: Task, asked: Sequence[str], name: str) -> Element:
    parts = [part for part in task.parts if part.id in asked]
    scale = math.lcm(*(part.points.denominator for part in parts))  # weights are whole numbers
    text = [_without_gaps(task.given)]
    for part in parts:
        text += [_without_gaps(part.question + part.rule), f"<p>{{{part.points * scale}:{_gap(part)}}}</p>"]
    return _question("cloze", name, "\n".join(text), task.solution)


def _without_gaps(source: str) -> str:
    """Escape text that looks like a gap, or like Moodle's own {#1} for one."""
    return re.sub(r"\{(?=[0-9]*:|#)", "&#123;", source)


def _gap(part: Part) -> str:
    if isinstance(response := part.response, Number):
        return "NUMERICAL:" + "~".join(
            f"{_share(band.credit)}{response.text(band.value)}:{response.text(band.tolerance)}"
            + (band.feedback and f"#{_inside_gap(band.feedback)}")
            for band in response.bands
        )
    assert isinstance(response, Choice)
    return "MULTICHOICE_V:" + "~".join(
        _share(Fraction(index == response.right)) + _inside_gap(_literal(option))
        for index, option in enumerate(response.options)
    )


def _share(credit: Fraction) -> str:
    return "=" if credit == 1 else f"%{decimal_text(100 * credit, 0)}%"


def _inside_gap(source: str) -> str:
    r"""Escape text for the inside of a gap.

    Moodle decodes a gap's entities once, then turns \} into } and \# into #.
    """
    source = source.replace("\\}", "\\rbrace ").replace("&", "&amp;")
    return source.replace("}", "\\}").replace("#", "\\#").replace("~", "&#126;")
