"""The tables that grading writes. Their columns are a stored format: add at the end, and rename none."""

from __future__ import annotations

import html
from collections import Counter
from collections.abc import Iterator, Sequence

from exactprob.core.errors import InputError, quoted
from exactprob.core.phrase import say
from exactprob.course.grading.cases import case_of
from exactprob.course.grading.results import Result
from exactprob.course.spreadsheet import decimal_text, echoed, guarded
from exactprob.marking.mark import Mark
from exactprob.render.formats.solution import plain

Table = Iterator[Sequence[str]]


def _points(mark: Mark) -> str:
    return "" if mark.verdict == "review" else decimal_text(mark.points)


def _commented(feedback: str, result: Result, id: str) -> str:
    return f"{feedback} {result.comments.get(id, '')}".strip()


def marks_table(results: Sequence[Result]) -> Table:
    has_names = any(result.name for result in results)
    has_variants = any(result.variant for result in results)
    yield [
        "student",
        *map(guarded, results[0].marks),
        "total",
        "review",
        *["name"] * has_names,
        *["variant"] * has_variants,
    ]
    for result in results:
        yield [
            guarded(result.student),
            *map(_points, result.marks.values()),
            decimal_text(result.total),
            guarded(" ".join(result.pending)),
            *[guarded(result.name)] * has_names,
            *[guarded(result.variant)] * has_variants,
        ]


def details_table(results: Sequence[Result]) -> Table:
    yield [
        "student",
        "question",
        "answer",
        "verdict",
        "points",
        "mistakes",
        "first_false_step",
        "feedback",
        "case",
    ]
    for result in results:
        student = guarded(result.student)
        for id, mark in result.marks.items():
            yield [
                student,
                guarded(id),
                echoed(result.submission.answers[id]),
                mark.verdict,
                _points(mark),
                " ".join(mark.mistakes),
                str(mark.first_false_step or ""),
                guarded(_commented(mark.feedback, result, id)),
                case_of(result, id),
            ]


def _feedback(result: Result) -> list[str]:
    """A student's feedback, one line per question. Why an answer is under review may give the key away, and
    is left out.
    """
    lines = []
    for id, mark in result.marks.items():
        worked = result.questions[id]
        if mark.verdict == "review":
            line = plain(say("course.pending"), worked.notation)
        else:
            line = f"[{_points(mark)}/{decimal_text(worked.question.points)}] {mark.feedback}"
        lines.append(_commented(f"{id}) {line}", result, id))
    return lines


def feedback_table(results: Sequence[Result]) -> Table:
    yield ["student", "name", "total", "out of", "feedback"]
    for result in results:
        points = map(decimal_text, (result.total, result.possible))
        texts = result.student, result.name, "\n".join(_feedback(result))
        student, name, feedback = map(guarded, texts)
        yield [student, name, *points, feedback]


def is_final(result: Result) -> bool:
    """Whether a result may go into a gradebook: it has an id, and nothing can still raise its total."""
    return result.submission.has_id and result.submission.finished and not result.pending


def _exact(id: str) -> str:
    """An id as it is, since a platform would not know it behind an apostrophe."""
    if id.startswith(tuple("=+-@＝＋－＠")):
        raise InputError(
            f"a spreadsheet would run the id {quoted(id)} as a formula, and a gradebook needs it unchanged. "
            "Choose other ids with --column student=HEADER."
        )
    return id


def _ready(results: Sequence[Result]) -> Iterator[Result]:
    repeated = [
        student for student, rows in Counter(result.student for result in results).items() if rows > 1
    ]
    if repeated:
        raise InputError(
            f"{quoted(repeated[0])} has several rows, and a gradebook takes one. Choose with --attempt last."
        )
    return filter(is_final, results)


def moodle_gradebook(results: Sequence[Result], item: str) -> Table:
    yield ["student", guarded(item), "feedback"]
    for result in _ready(results):
        # Moodle shows feedback as HTML.
        feedback = "<br>".join(html.escape(line, quote=False) for line in _feedback(result))
        yield [_exact(result.student), decimal_text(result.total), guarded(feedback)]


def canvas_gradebook(results: Sequence[Result], item: str) -> Table:
    """The file that Canvas imports as grades.

    Ids from outside Canvas are given as SIS ids, or as logins where they are addresses.
    """
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", guarded(item)]
    yield ["Points Possible", "", "", "", "", decimal_text(results[0].possible, 2)]
    for result in _ready(results):
        user, section = result.submission.canvas
        other = "" if user else result.student
        ids = ("", other) if "@" in other else (other, "")
        name = result.name or result.student
        yield [guarded(name), *map(_exact, (user, *ids)), guarded(section), decimal_text(result.total, 2)]


GRADEBOOKS = {"moodle": moodle_gradebook, "canvas": canvas_gradebook}
