"""Marking every submission, and choosing among a student's attempts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.worked import Worked
from exactprob.course.grading import order
from exactprob.course.grading.basis import Basis, basis_of
from exactprob.course.grading.keys import Keys, ProblemKey, Variants
from exactprob.course.grading.submissions import Download, Submission
from exactprob.course.variants.folder import Issued
from exactprob.files.progress import with_progress
from exactprob.marking.mark import Mark
from exactprob.marking.marker import Marker
from exactprob.problem import read_problem

ATTEMPT_RULES = ("last", "first", "best", "each")


class Version:
    """One version of one problem, worked. Its questions go by their labels in the exam."""

    def __init__(self, key: ProblemKey, variant: Issued | None) -> None:
        self.problem = read_problem(variant.path) if variant else key.problem
        self.code = variant.record.get("code", variant.name) if variant else ""
        self.questions = {
            key.labels[worked.question.id]: worked for worked in self.problem.worked().questions
        }
        self._markers = {reveal: Marker(list(self.questions.values()), reveal) for reveal in (False, True)}

    @cached_property
    def bases(self) -> dict[str, Basis]:
        return {label: basis_of(self.problem, worked) for label, worked in self.questions.items()}

    def mark(self, answers: Mapping[str, str], reveal: bool = False) -> dict[str, Mark]:
        labels = {worked.question.id: label for label, worked in self.questions.items() if label in answers}
        marks = self._markers[reveal].mark({id: answers[label] for id, label in labels.items()})
        return {labels[id]: mark for id, mark in marks.items()}


class Paper:
    """The version of each problem that one student had."""

    def __init__(self, versions: Sequence[Version]) -> None:
        self.versions = versions
        self.version_of = {label: version for version in versions for label in version.questions}
        self.questions = {label: version.questions[label] for label, version in self.version_of.items()}

    def mark(self, answers: Mapping[str, str], reveal: bool) -> dict[str, Mark]:
        return {label: mark for each in self.versions for label, mark in each.mark(answers, reveal).items()}

    def verdict(self, label: str, answer: str) -> str:
        return self.version_of[label].mark({label: answer})[label].verdict

    def is_right(self, label: str, answer: str) -> bool:
        return self.verdict(label, answer) == "correct"


@dataclass(frozen=True, slots=True)
class Result:
    """The marks of one submission, and the teacher's `comments` on answers that she has not decided.

    Without `has_key`, the student's variant is unknown and the `paper` is another's. A `doubt` about the whole
    row has sent all of its answers to review.
    """

    submission: Submission
    variant: str
    paper: Paper
    marks: dict[str, Mark]
    has_key: bool
    doubt: str | None
    roster_name: str
    comments: dict[str, str] = field(default_factory=dict)

    @property
    def questions(self) -> Mapping[str, Worked]:
        return self.paper.questions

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


def marked(keys: Keys, download: Download, reveal: bool) -> list[Result]:
    submissions, variants = download.submissions, keys.variants_of(download)
    rows = zip(submissions, variants, _papers(keys, variants), strict=True)
    results, counts = [], []
    for submission, own, paper in with_progress(rows, "Marking", len(submissions)):
        doubt = submission.doubt or (own if isinstance(own, str) else None)
        if download.is_by_position and not doubt:
            counts.append(order.right_counts(submission.answers, paper.is_right))
            doubt = order.DOUBT if counts[-1][0] < counts[-1][1] else None
        if doubt:
            marks = dict.fromkeys(
                submission.answers, Mark(verdict="review", points=Fraction(0), feedback=doubt)
            )
        else:
            marks = paper.mark(submission.answers, reveal and submission.finished)
        issued = [] if isinstance(own, str) else list(filter(None, own))
        is_own = issued and not submission.variant and not any(submission.codes.values())
        name = issued[0].record.get("name", "") if is_own else ""
        variant = " + ".join(dict.fromkeys(each.name for each in issued))
        results.append(Result(submission, variant, paper, marks, not isinstance(own, str), doubt, name))
    if download.is_by_position:
        order.check_class(counts, keys.questions[0], download.source)
    return results


def _papers(keys: Keys, variants: Sequence[Variants | str]) -> Iterator[Paper]:
    """Each student's paper. A version that several students share is worked once."""
    versions: dict[tuple[int, str], Version] = {}
    papers: dict[tuple[Version, ...], Paper] = {}

    def version(number: int, variant: Issued | None) -> Version:
        name = number, f"{variant.content} {variant.record.get('code', variant.name)}" if variant else ""
        if name not in versions:
            versions[name] = Version(keys.problems[number], variant)
        return versions[name]

    for own in variants:
        each = [None] * len(keys.problems) if isinstance(own, str) else own
        chosen = tuple(version(number, variant) for number, variant in enumerate(each))
        if chosen not in papers:
            papers[chosen] = Paper(chosen)
        yield papers[chosen]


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
