"""The documents of a folder of variants. They follow from the problem files, and each run brings them up to date."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from exactprob.core.derivation.worked import WorkedProblem
from exactprob.core.phrase import say
from exactprob.course.spreadsheet import csv_bytes, echoed, guarded
from exactprob.course.variants.folder import Issued
from exactprob.course.variants.judge import answers_of
from exactprob.render.formats.article import bound, pages
from exactprob.render.formats.solution import answer_words, plain
from exactprob.render.layout.sheet import Sheet


@dataclass(frozen=True)
class Handout:
    """One variant's pages in LaTeX, and its answers as text and for comparison."""

    file: Issued
    questions: str
    solutions: str
    key: str
    cells: tuple[str, ...]
    answers: Hashable


def handout(file: Issued, problem: WorkedProblem, course: str | None) -> Handout:
    whose = file.heading if "student" in file.record else say("course.variant", name=file.name)
    answers = (answer_words(worked.derivation.answer, worked.notation) for worked in problem.questions)
    return Handout(
        file,
        pages(Sheet([problem], "questions", course, line=whose)),
        pages(Sheet([problem], "solutions", course, line=whose)),
        pages(Sheet([replace(problem, title=None)], "key", line=whose)),
        tuple(plain(words, problem.notation) for words in answers),
        answers_of(problem.questions),
    )


def documents(handouts: Sequence[Handout]) -> Iterator[tuple[Path, str]]:
    """Each student's sheet and solution, then all sheets to print, and the key. Paths have no extension."""
    for each in handouts:
        yield Path("sheets", each.file.name), bound([each.questions], "questions")
        yield Path("solutions", each.file.name), bound([each.solutions], "solutions")
    yield Path("sheets"), bound([each.questions for each in handouts], "questions")
    yield Path("key"), bound([each.key for each in handouts], "key")


def key_table(handouts: Sequence[Handout]) -> bytes:
    rows = [["variant", "student", "name", *map(guarded, handouts[0].file.questions)]]
    for each in handouts:
        whose = each.file.name, each.file.record.get("student", ""), each.file.record.get("name", "")
        rows.append([*map(guarded, whose), *map(echoed, each.cells)])
    return csv_bytes(rows)
