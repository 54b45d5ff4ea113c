"""The documents of a folder of variants. They follow from the problem files, and each run brings them up to date."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exactprob.core.derivation.worked import WorkedProblem
from exactprob.core.phrase import Words, say
from exactprob.course.spreadsheet import csv_bytes, echoed, guarded
from exactprob.course.variants.folder import Issued
from exactprob.course.variants.judge import Answers, answers_of
from exactprob.render.formats.article import bound, pages
from exactprob.render.formats.solution import answer_words, plain
from exactprob.render.layout.sheet import Sheet

_BLANK = "_" * 36


@dataclass(frozen=True)
class Cover:
    """What stands at the head of the sheets. The names and ids that are `unprintable` are left out."""

    course: str | None = None
    title: str | None = None
    unprintable: frozenset[str] = frozenset()

    def whose(self, file: Issued) -> Words:
        name, id = (file.record.get(key, "") for key in ("name", "student"))
        if not id or id in self.unprintable:
            return say("course.variant", name=file.name)
        return f"{name} ({id})" if name and name not in self.unprintable else id


@dataclass(frozen=True)
class Handout:
    """One student's pages in LaTeX, and their answers as text and for comparison."""

    file: Issued
    questions: str
    solutions: str
    key: str
    cells: tuple[str, ...]
    answers: Answers


def handout(file: Issued, problems: Sequence[WorkedProblem], cover: Cover) -> Handout:
    whose = cover.whose(file)
    to_sign = whose if "student" in file.record else say("course.unnamed", name=file.name, blank=_BLANK)
    questions = [worked for problem in problems for worked in problem.questions]
    return Handout(
        file,
        pages(Sheet(problems, "questions", cover.course, cover.title, to_sign, has_space=True)),
        pages(Sheet(problems, "solutions", cover.course, cover.title, whose)),
        pages(Sheet([replace(problem, title=None) for problem in problems], "key", line=whose)),
        tuple(
            plain(answer_words(each.derivation.answer, each.notation), each.notation) for each in questions
        ),
        answers_of(questions),
    )


def documents(handouts: Sequence[Handout]) -> Iterator[tuple[Path, str]]:
    """Each student's sheet and solution, then all sheets to print, and the key. Paths have no extension."""
    for each in handouts:
        yield Path("sheets", each.file.name), bound([each.questions], "questions")
        yield Path("solutions", each.file.name), bound([each.solutions], "solutions")
    yield Path("sheets"), bound([each.questions for each in handouts], "questions")
    yield Path("key"), bound([each.key for each in handouts], "key")


def key_table(handouts: Sequence[Handout], labels: Sequence[str]) -> bytes:
    rows = [["variant", "student", "name", *map(guarded, labels)]]
    for each in handouts:
        whose = each.file.name, each.file.record.get("student", ""), each.file.record.get("name", "")
        rows.append([*map(guarded, whose), *map(echoed, each.cells)])
    return csv_bytes(rows)
