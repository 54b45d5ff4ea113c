"""Marking every submission, and choosing among a student's attempts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from exactprob.core.derivation.worked import Worked
from exactprob.course.grading.keys import Keys
from exactprob.course.grading.submissions import Download, Submission
from exactprob.course.variants.folder import Issued
from exactprob.files.progress import with_progress
from exactprob.marking.mark import Mark
from exactprob.marking.marker import Marker
from exactprob.problem import read_problem

ATTEMPT_RULES = ("last", "first", "best", "each")


@dataclass(frozen=True, slots=True)
class Result:
    """The marks of one submission.

    Without `has_key`, the student's variant is unknown and `questions` are those of another.
    """

    submission: Submission
    variant: str
    questions: Mapping[str, Worked]
    marks: dict[str, Mark]
    has_key: bool
    roster_name: str

    @property
    def student(self) -> str:
        return self.submission.person.id

    @property
    def name(self) -> str:
        return self.submission.person.name or self.roster_name

    @property
    def pending(self) -> list[str]:
        return [id for id, mark in self.marks.items() if mark.verdict == "review"]

    @property
    def total(self) -> Fraction:
        return sum((mark.points for mark in self.marks.values() if mark.verdict != "review"), Fraction(0))

    @property
    def possible(self) -> Fraction:
        return sum((self.questions[id].question.points for id in self.marks), Fraction(0))


def marked(keys: Keys, download: Download, reveal: bool) -> Iterator[Result]:
    @cache
    def key(path: Path | None) -> tuple[dict[str, Worked], Marker]:
        questions = (read_problem(path) if path else keys.problem).worked().questions
        return {worked.question.id: worked for worked in questions}, Marker(questions, reveal=reveal)

    submissions = download.submissions
    variants: Sequence[Issued | str | None] = (
        keys.variants_of(download) if keys.variants else [None] * len(submissions)
    )
    for submission, variant in with_progress(
        zip(submissions, variants, strict=True), "Marking", len(submissions)
    ):
        issued = variant if isinstance(variant, Issued) else None
        questions, marker = key(issued and issued.path)
        doubt = submission.doubt or (variant if isinstance(variant, str) else None)
        if doubt:
            marks = dict.fromkeys(
                submission.answers, Mark(verdict="review", points=Fraction(0), feedback=doubt)
            )
        else:
            marks = marker.mark(submission.answers)
        name = issued.record.get("name", "") if issued and not submission.variant else ""
        yield Result(
            submission, issued.name if issued else "", questions, marks, not isinstance(variant, str), name
        )


def counted(results: Sequence[Result], rule: str) -> list[Result]:
    """One result per student, unless the rule is "each". A finished attempt goes before any unfinished one."""
    if rule == "each":
        return list(results)
    attempts: dict[str, list[Result]] = {}
    for result in results:
        attempts.setdefault(result.student, []).append(result)
    return [_chosen([r for r in own if r.submission.finished] or own, rule) for own in attempts.values()]


def _chosen(attempts: Sequence[Result], rule: str) -> Result:
    ordered = sorted(attempts, key=lambda result: result.submission.order, reverse=rule != "first")
    return max(ordered, key=_at_best) if rule == "best" else ordered[0]


def _at_best(result: Result) -> tuple[Fraction, Fraction]:
    """The most points that an attempt could reach once its reviews are decided."""
    return result.total + sum(result.questions[id].question.points for id in result.pending), result.total
