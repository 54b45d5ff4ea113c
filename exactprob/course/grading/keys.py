"""What each student is marked against: for each problem, the one file or their own variant."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from exactprob.core.errors import InputError, listed, quoted, unknown
from exactprob.course.exam import numbers_for, problems_in, question_label
from exactprob.course.grading.headings import Asked
from exactprob.course.grading.submissions import Download, Submission
from exactprob.course.people import plain_id
from exactprob.course.variants.folder import Issued, variants_in
from exactprob.problem import ProblemFile, read_problem

OWN_COLUMNS = ("student", "total", "review", "name", "variant")
Variants = tuple[Issued | None, ...]  # one for each problem; None where the problem has one version


class ProblemKey:
    """One problem of the exam. `problem` stands for all of its variants: they share their questions."""

    def __init__(self, path: Path, number: int | None) -> None:
        self.variants = variants_in(path) if path.is_dir() else []
        self.problem: ProblemFile = read_problem(self.variants[0].path if self.variants else path)
        self.labels = {
            question.id: question_label(number, question.id) for question in self.problem.questions
        }
        if not self.labels:
            raise InputError(
                "there is no question to mark. Add a [questions] section.", str(self.problem.name)
            )
        self.is_common = number is not None and len({variant.content for variant in self.variants}) == 1
        self._by_student = _Index([(variant.student, variant) for variant in self.variants])
        by_code = {variant.record["code"]: variant for variant in self.variants if "code" in variant.record}
        self._by_name = _Index([*((variant.name, variant) for variant in self.variants), *by_code.items()])

    def variant(self, submission: Submission, may_be_drawn: bool) -> Issued | str | None:
        """The student's variant, or why it is unknown."""
        if not self.variants or self.is_common:
            return None
        shown = next(filter(None, map(submission.codes.get, self.labels.values())), "")
        if name := submission.variant or shown:
            return self._by_name.get(name) or f"There is no variant {quoted(name)}."
        if may_be_drawn:
            return "The download does not show which variant Moodle drew."
        found = next(filter(None, map(self._by_student.get, submission.person.aliases)), None)
        return found or f"No variant was issued to {quoted(submission.person.id)}. Check the id."


class Keys:
    """The answer keys of a class. `questions` are the labels of those to be marked."""

    def __init__(self, sources: Sequence[Path], only: Sequence[str]) -> None:
        self.sources, paths = sources, problems_in(sources)
        self.problems = list(map(ProblemKey, paths, numbers_for(len(paths))))
        self.variants = [variant for key in self.problems for variant in key.variants]
        self.inputs = [path for key in self.problems for path in key.problem.inputs]
        self.inputs += (variant.path for variant in self.variants)
        self.asked = [
            Asked(key.labels[question.id], question.id, key.problem.title or "", question.text or "")
            for key in self.problems
            for question in key.problem.questions
        ]
        known = [asked.label for asked in self.asked]
        for label in only:
            if label not in known:
                raise unknown("question", label, known)
        self.questions = [label for label in known if label in only or not only]
        if clash := next((label for label in self.questions if label in OWN_COLUMNS), None):
            raise InputError(f"{clash} is a column of the marks file. Rename the question.", str(sources[0]))

    @property
    def title(self) -> str:
        """What the gradebook calls the work."""
        own = self.problems[0].problem.keys.get("title") if len(self.problems) == 1 else None
        return str(own or (self.sources[0].resolve().stem if len(self.sources) == 1 else "Exam"))

    def with_issued_ids(self, download: Download) -> Download:
        """The download, with 007 for 7 where only 007 was issued a variant and has no row of its own."""
        typed = {submission.person.id for submission in download.submissions}
        issued: dict[str, set[str]] = {}
        for student in (v.student for v in self.variants if "student" in v.record and v.student.isdigit()):
            issued.setdefault(plain_id(student), set()).add(student)
        padded = {
            id: min(ids)
            for id in typed
            if len(ids := issued.get(plain_id(id), set())) == 1 and not ids & typed
        }
        rows = [_renamed(row, padded.get(row.person.id)) for row in download.submissions]
        pairs = listed((f"{id} as {padded[id]}" for id in sorted(padded)), 5)
        return replace(
            download,
            submissions=rows,
            notes=download.notes + [f"Ids taken as issued: {pairs}."] * bool(padded),
        )

    def variants_of(self, download: Download) -> list[Variants | str]:
        """For each submission its variants, or why one of them is unknown."""
        found = [self._variants(submission, download.may_be_drawn) for submission in download.submissions]
        if all(isinstance(variants, str) for variants in found):
            students = dict.fromkeys(variant.student for variant in self.variants)
            raise InputError(
                f"no row belongs to a variant in {listed(map(str, self.sources))}, which are for "
                f"{listed(students, 3)}. Add a column variant, choose the ids "
                "with --column student=HEADER, or download from Moodle with the question text.",
                download.source,
            )
        return found

    def _variants(self, submission: Submission, may_be_drawn: bool) -> Variants | str:
        found = []
        for key in self.problems:
            is_marked = any(label in submission.answers for label in key.labels.values())
            variant = key.variant(submission, may_be_drawn) if is_marked else None
            if isinstance(variant, str):
                return variant
            found.append(variant)
        return tuple(found)


def _renamed(row: Submission, id: str | None) -> Submission:
    return replace(row, person=replace(row.person, id=id, aliases=(id,))) if id else row


class _Index:
    """Finds a variant by its exact key, or in another letter case if only one fits."""

    def __init__(self, entries: Sequence[tuple[str, Issued]]) -> None:
        self._entries: dict[str, list[tuple[str, Issued]]] = {}
        for key, variant in entries:
            self._entries.setdefault(key.casefold(), []).append((key, variant))

    def get(self, wanted: str) -> Issued | None:
        near = self._entries.get(wanted.casefold(), [])
        found = [entry for entry in near if entry[0] == wanted] or near
        return found[0][1] if len(found) == 1 else None
