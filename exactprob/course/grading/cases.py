"""The names under which a review list keeps an answer. They are stored, so they never change."""

from __future__ import annotations

from exactprob.course.digest import digest
from exactprob.course.grading.results import Result
from exactprob.marking.mark import Mark


def case_of(result: Result, question: str) -> str:
    """Names one answer of one student, in letters and digits that no spreadsheet changes."""
    return "c" + digest(
        "\0".join((result.student, result.variant, question, result.submission.answers[question]))
    )


def shared_case(result: Result, question: str, mark: Mark) -> str | None:
    """Names all equal answers to one question of one variant. None where the mark rests on more than the answer."""
    if result.doubt or "follow-through" in (mark.verdict, mark._suggested):
        return None
    lines = (" ".join(line.split()) for line in result.submission.answers[question].strip().splitlines())
    return "s" + digest("\0".join((result.paper.version_of[question].code, question, *lines)))
