"""Moodle XML. A variant is one cloze question, so that a student's parts all share the same data."""

from __future__ import annotations

import html
import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from exactprob.course.digest import digest
from exactprob.course.quizzes.items import Choice, Number, Part, Pool, Task
from exactprob.course.quizzes.xml import document, element
from exactprob.course.spreadsheet import decimal_text

# Any other percentage can abort the import.
_GRADES = (
    "0 5 10 11.11111 12.5 14.28571 16.66667 20 25 30 33.33333 40 50 60 66.66667 70 75 80 83.33333 90 100"
)
# What Moodle's emoticon filter replaces by default, in formulas too.
_EMOTICON = re.compile(
    r"\((?:[hny ]|heart|grr|martin)\)|:[()]|:o\)|:-[()/DIPXp]|[;B8^]-\)|[V8|]-\.|8-[o\[]|P-\||xx-P|\}-\]"
)


def quiz(pools: Sequence[Pool]) -> tuple[bytes, list[str]]:
    """The file, and what the teacher needs to know about it."""
    questions = []
    notes: list[str] = []
    for pool in pools:
        # In a category's path, a doubled slash is a plain one.
        path = f"$course$/top/{_category(pool).strip('/').replace('/', '//')}"
        questions.append(element("question", element("category", element("text", path)), type="category"))
        if pool.has_variants:
            questions += (_cloze(task, pool.closed, f"{pool.title} {task.variant}") for task in pool.tasks)
            notes += _advice(pool)
        else:
            questions += (
                _single(pool.tasks[0], part, f"{pool.title} {part.id})") for part in pool.tasks[0].parts
            )
    return document(element("quiz", *questions)), [*notes, *_moved_credits(pools), *_whole_keys(pools)]


def _category(pool: Pool) -> str:
    """A random question draws from a whole category, so each pool has one of its own."""
    if not pool.has_variants:
        return _name(pool.title)
    return f"{_name(pool.title)} (variants {digest(' '.join(task.code or task.given for task in pool.tasks))[:6]})"


def _numbers(pools: Sequence[Pool]) -> Iterator[tuple[Pool, str, Number]]:
    parts = ((pool, part) for pool in pools for task in pool.tasks for part in task.parts)
    return ((pool, part.id, part.response) for pool, part in parts if isinstance(part.response, Number))


def _percent(credit: Fraction, in_gap: bool) -> str:
    """The nearest percentage that Moodle takes."""
    if in_gap:
        return decimal_text(100 * credit, 0)
    return min(_GRADES.split(), key=lambda grade: abs(Fraction(grade) - 100 * credit))


def _moved_credits(pools: Sequence[Pool]) -> Iterator[str]:
    credits = (
        (band.credit, pool.has_variants) for pool, _, number in _numbers(pools) for band in number.bands
    )
    for credit, in_gap in dict.fromkeys(credits):
        if (wanted := decimal_text(100 * credit)) != (given := _percent(credit, in_gap)):
            yield f"Moodle has no credit of {wanted}%, so it gives {given}%."


def _whole_keys(pools: Sequence[Pool]) -> Iterator[str]:
    keys = ((id, number.bands[0]) for _, id, number in _numbers(pools))
    if whole := dict.fromkeys(id for id, key in keys if key.value and not key.tolerance):
        yield (
            f"Question {', '.join(whole)}: the key is a whole number, and Moodle reads 1/7 as 1, so a fraction may "
            "get full marks. Check the download with exactprob grade."
        )


def _advice(pool: Pool) -> Iterator[str]:
    parts = pool.tasks[0].parts
    asked = [part for part in parts if part.id in pool.closed]
    points = decimal_text(sum((part.points for part in asked), Fraction(0)))
    yield f'Add one random question from the category "{_category(pool)}", with a maximum mark of {points}.'
    if len(asked) < len(parts):
        left_out = ", ".join(part.id for part in parts if part not in asked)
        yield f"Left out, because a cloze question cannot mark it: question {left_out}."


def _name(text: str) -> str:
    """A question's name as Moodle keeps it: without tags, and within 255 characters."""
    short = text if len(text) <= 100 else f"{text[:70]}…{text[-29:]}"
    return short.replace("<", "‹").replace(">", "›")


def _html(tag: str, source: str) -> Element:
    return element(tag, element("text", source), format="html")


def _without_emoticons(source: str) -> str:
    """Write the last sign of each as an entity, which looks the same and which the filter passes over."""
    return _EMOTICON.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", source)


def _question(kind: str, name: str, text: str, solution: str, *rest: Element) -> Element:
    named = element("name", element("text", _name(name)))
    return element(
        "question",
        named,
        _html("questiontext", text),
        _html("generalfeedback", _without_emoticons(solution)),
        *rest,
        type=kind,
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
                    _html("feedback", _without_emoticons(band.feedback)),
                    fraction=_percent(band.credit, in_gap=False),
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
                    element("text", _without_emoticons(_literal(option))),
                    fraction="100" if index == right else "0",
                    format="html",
                )
                for index, option in enumerate(options)
            )
        case _:
            kind = "essay"
            rest = [element("responseformat", "plain"), element("responsefieldlines", "5")]
    grade = element("defaultgrade", decimal_text(part.points, 7))
    text = _without_emoticons("\n".join((task.given, part.question, part.rule)))
    return _question(kind, name, text, part.solution, grade, *rest)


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
    return re.sub(r"\{(?=[0-9]*:|#)", "&#123;", _without_emoticons(source))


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
    return "=" if credit == 1 else f"%{_percent(credit, in_gap=True)}%"


def _inside_gap(source: str) -> str:
    r"""Escape text for the inside of a gap.

    Moodle decodes a gap's entities once, then turns \} into } and \# into #.
    """
    source = _without_emoticons(source).replace("\\}", "\\rbrace ").replace("&", "&amp;")
    return source.replace("}", "\\}").replace("#", "\\#").replace("~", "&#126;")
