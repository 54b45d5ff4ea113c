"""What the teacher is told about a run of grading, beside the marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from exactprob.core.errors import listed
from exactprob.course.grading.entries import Row
from exactprob.course.grading.keys import Keys
from exactprob.course.grading.reports import is_final
from exactprob.course.grading.results import Result
from exactprob.course.grading.review import Review
from exactprob.course.grading.submissions import Download
from exactprob.course.people import plain_id


def on_students(
    keys: Keys, download: Download, attempts: Sequence[Result], results: Sequence[Result], rule: str
) -> Iterator[str]:
    yield from download.notes
    if repeated := [student for student, rows in Counter(r.student for r in attempts).items() if rows > 1]:
        kept = (
            "Each row is marked; choose one with --attempt"
            if rule == "each"
            else f"The {rule} attempt counts"
        )
        yield f"Several rows for {listed(repeated, 5)}. {kept}."
    if unfinished := [result.student for result in results if not result.submission.finished]:
        yield f"Marked although unfinished: {listed(unfinished, 5)}."
    if strangers := [result.student for result in results if not result.has_key]:
        yield f"No variant found for {listed(strangers, 5)}."
    if not any(result.submission.variant or any(result.submission.codes.values()) for result in attempts):
        known = (id for result in attempts if result.has_key for id in result.submission.person.aliases)
        seen = set(map(plain_id, (*known, *download.absent)))
        roster = dict.fromkeys(variant.student for variant in keys.variants if "student" in variant.record)
        if absent := [student for student in roster if plain_id(student) not in seen]:
            yield f"No answers from {len(absent)} on the roster: {listed(absent, 5)}."


def on_decisions(review: Review) -> Iterator[str]:
    for reason, rows in review.unapplied().items():
        yield f"Decisions and comments kept but not applied, because {reason}: {_answers(rows)}."
    if review.carried_over:
        yield f"Applied again, though the question has changed since: {_answers(review.carried_over)}."
    if review.withdrawn:
        yield f"Withdrawn, being no longer in the file of decisions: {_answers(review.withdrawn)}."


def _answers(rows: Iterable[Row]) -> str:
    return listed((f"{row['student']} {row['question']}".strip() or row["case"] for row in rows), 5)


def next_steps(results: Sequence[Result], listing: str, has_gradebook: bool) -> Iterator[str]:
    if pending := sum(len(result.pending) for result in results):
        yield f"To review: {pending}. Fill in the column decision of {listing}, and run this again."
    if has_gradebook and (waiting := [result.student for result in results if not is_final(result)]):
        yield f"Left out of the gradebook, being under review, unfinished or without an id: {listed(waiting, 5)}."
