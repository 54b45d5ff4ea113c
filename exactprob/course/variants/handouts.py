"""The documents of a folder of variants. They follow from the problem files, and each run brings them up to date."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from exactprob.core.phrase import Words, say
from exactprob.core.worked import WorkedProblem
from exactprob.course.spreadsheet import csv_bytes, echoed, guarded
from exactprob.course.variants.folder import Issued
from exactprob.render.answers import answer_words, plain
from exactprob.render.article import article
from exactprob.render.sheet import Sheet

Variants = Sequence[tuple[Issued, WorkedProblem]]


def documents(variants: Variants, course: str | None) -> Iterator[tuple[Path, str]]:
    """Each student's sheet and solution, then all sheets to print, and the key. Paths have no extension."""
    sheets = []
    for file, problem in variants:
        sheets.append(Sheet([problem], "questions", course, line=_whose(file)))
        yield Path("sheets", file.name), article(sheets[-1])
        yield Path("solutions", file.name), article(replace(sheets[-1], part="solutions"))
    yield Path("sheets"), article(*sheets)
    untitled = (replace(sheet, problems=[replace(sheet.problems[0], title=None)]) for sheet in sheets)
    yield Path("key"), article(*(replace(sheet, part="key", course=None) for sheet in untitled))


def _whose(file: Issued) -> Words:
    return file.heading if "student" in file.record else say("course.variant", name=file.name)


def key_table(variants: Variants) -> bytes:
    questions = variants[0][0].questions
    rows = [["variant", "student", "name", *map(guarded, questions)]]
    for file, problem in variants:
        whose = file.name, file.record.get("student", ""), file.record.get("name", "")
        answers = (answer_words(worked.derivation.answer, worked.notation) for worked in problem.questions)
        rows.append([*map(guarded, whose), *(echoed(plain(words, problem.notation)) for words in answers)])
    return csv_bytes(rows)
