"""exactprob check"""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Collection, Sequence
from fractions import Fraction
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError, located, quoted, unknown
from exactprob.core.exact.rounding import round_significant
from exactprob.marking.mark import Mark
from exactprob.marking.marker import Marker
from exactprob.problem import read_problem
from exactprob.render.formats.solution import FORMAT, as_json
from exactprob.render.formats.text import WIDTH

_RIGHT = ("correct", "other-convention")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("answers", metavar="ID=ANSWER…", nargs=-1)
@click.option("--to", "form", type=click.Choice(["text", "json"]), default="text", help="Default: text.")
@click.option("--withhold", is_flag=True, help="Keep the right answer out of the feedback.")
def check(file: Path, answers: Sequence[str], form: str, withhold: bool) -> None:
    """Mark one student's answers, as in: exactprob check FILE a=0.6 "b=30/50 = 3/5"."""
    problem = read_problem(file)
    with located(str(file)):
        typed = _by_question(answers, [question.id for question in problem.questions])
    questions = [problem.work(question) for question in problem.questions if question.id in typed]
    marks = Marker(questions, reveal=not withhold).mark(typed)
    if form == "json":
        console.emit(as_json({"format": FORMAT, "results": [_as_json(id, marks[id]) for id in typed]}))
    else:
        most = {worked.question.id: worked.question.points for worked in questions}
        console.show(_as_text({id: marks[id] for id in typed}, most))
    sys.exit(0 if all(mark.verdict in _RIGHT for mark in marks.values()) else 1)


def _by_question(answers: Sequence[str], ids: Collection[str]) -> dict[str, str]:
    if not ids:
        raise InputError('there is no question. Add a [questions] section with a = "P(…)".')
    example = f'Write it like "{next(iter(ids))}=3/5", in quotes if it has spaces.'
    if not answers:
        raise InputError(f"there is no answer to check. {example}")
    typed: dict[str, str] = {}
    for answer in answers:
        id, sign, text = answer.partition("=")
        if not sign or not id.strip():
            raise InputError(f"{quoted(answer)} names no question. {example}")
        if id.strip() not in ids:
            raise unknown("question", id.strip(), ids)
        if id.strip() in typed:
            raise InputError(f"question {id.strip()} is answered twice. Give one answer to each.")
        typed[id.strip()] = text
    return typed


def _decimal(points: Fraction, digits: int) -> str:
    return round_significant(points, digits).trimmed().positional()


def _as_json(id: str, mark: Mark) -> dict[str, object]:
    return {
        "id": id,
        "verdict": mark.verdict,
        "points": int(mark.points) if mark.points.denominator == 1 else float(mark.points),
        "mistakes": list(mark.mistakes),
        "first_false_step": mark.first_false_step,
        "feedback": mark.feedback,
    }


def _feedback(mark: Mark) -> str:
    """The feedback, unless it is the one word for a right answer. Under review, with what was read."""
    if mark.verdict == "review" and mark._reading and mark._suggested:
        return f"{mark.feedback} Read as {mark._reading}; suggested verdict: {mark._suggested}."
    return mark.feedback if mark.verdict != "correct" or " " in mark.feedback else ""


def _as_text(marks: dict[str, Mark], most: dict[str, Fraction]) -> str:
    lines = []
    for id, mark in marks.items():
        points = "?" if mark.verdict == "review" else _decimal(mark.points, 4)
        lines.append(f"{id}: {mark.verdict}, {points} of {_decimal(most[id], 4)}")
        if feedback := _feedback(mark):
            lines.append(textwrap.fill(feedback, WIDTH, initial_indent="  ", subsequent_indent="  "))
    if len(marks) > 1:
        total, waiting = (
            sum(m.points for m in marks.values()),
            sum(m.verdict == "review" for m in marks.values()),
        )
        possible = _decimal(sum(most.values(), Fraction(0)), 4)
        lines.append(
            f"Total: {_decimal(Fraction(total), 4)} of {possible}"
            + (f", {waiting} to review" if waiting else "")
        )
    return "\n".join(lines) + "\n"
