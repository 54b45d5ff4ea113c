"""What each student is marked against: the one problem, or their own variant."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from exactprob.core.errors import InputError, listed, quoted, unknown
from exactprob.course.grading.submissions import Download, Submission
from exactprob.course.variants.folder import Issued, variants_in
from exactprob.problem import ProblemFile, read_problem

OWN_COLUMNS = ("student", "total", "review", "name", "variant")


class Keys:
    """The answer keys of a class. `problem` stands for all the variants: they share their questions."""

    def __init__(self, path: Path, only: Sequence[str]) -> None:
        self.path = path
        self.variants = variants_in(path) if path.is_dir() else []
        self.problem: ProblemFile = read_problem(self.variants[0].path if self.variants else path)
        self.inputs = [*self.problem.inputs, *(variant.path for variant in self.variants)]
        known = [question.id for question in self.problem.questions]
        if not known:
            raise InputError(
                "there is no question to mark. Add a [questions] section.", str(self.problem.name)
            )
        for id in only:
            if id not in known:
                raise unknown("question", id, known)
        self.questions = [id for id in known if id in only or not only]
        if clash := next((id for id in self.questions if id in OWN_COLUMNS), None):
            raise InputError(
                f"{clash} is a column of the marks file. Rename the question.", str(self.problem.name)
            )
        self._by_student = _Index([(variant.student, variant) for variant in self.variants])
        codes = [(variant.record["code"], variant) for variant in self.variants if "code" in variant.record]
        self._by_name = _Index([*((variant.name, variant) for variant in self.variants), *codes])

    def variants_of(self, download: Download) -> list[Issued | str]:
        """For each submission its variant, or why it has none."""
        found = [self._variant(submission, download) for submission in download.submissions]
        if not any(isinstance(variant, Issued) for variant in found):
            raise InputError(
                f"no row belongs to a variant in {self.path}, which are for "
                f"{listed((variant.student for variant in self.variants), 3)}. Add a column variant, choose the ids "
                "with --column student=HEADER, or download from Moodle with the question text.",
                download.source,
            )
        return found

    def _variant(self, submission: Submission, download: Download) -> Issued | str:
        if submission.variant:
            return (
                self._by_name.get(submission.variant) or f"There is no variant {quoted(submission.variant)}."
            )
        if download.may_be_drawn:
            return "The download does not show which variant Moodle drew."
        aliases = submission.person.aliases
        found = next(filter(None, map(self._by_student.get, aliases)), None)
        return found or f"No variant was issued to {quoted(submission.person.id)}. Check the id."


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
