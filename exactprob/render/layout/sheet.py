"""What stands on a sheet and in which order, whatever the format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from exactprob.core.derivation.answers import Matrix, Undefined, is_number
from exactprob.core.derivation.blocks import Block, Chain, Grid
from exactprob.core.derivation.citing import Pages
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.exact.values import has_symbols
from exactprob.core.expr.nodes import Ask, Rounded, decimal
from exactprob.core.phrase import Prose, Words, say
from exactprob.core.settings import Notation
from exactprob.render.layout.answer_space import space_to_answer
from exactprob.render.layout.runs import paragraphs
from exactprob.render.layout.short_answers import answer_words, cell_expr
from exactprob.render.math.digits import shown_digits

Part = Literal["questions", "solutions", "key", "derivation"]


@dataclass(frozen=True)
class Item:
    """A question with its solution, or an entry of the key. Working that stands alone has no `id`.

    `given` is part of the question, below its words. `space` is left for a written answer, in millimetres.
    """

    id: str
    words: Words
    points: Words | None
    blocks: tuple[Block, ...]
    given: tuple[Block, ...] = ()
    title: Words | None = None
    space: int = 0


@dataclass(frozen=True)
class Section:
    """One problem. `number` is None where the title holds it, or the problem stands alone."""

    number: int | None
    title: Words | None
    points: Words | None
    text: tuple[Prose, ...]
    statement: tuple[Block, ...]
    items: tuple[Item, ...]
    notation: Notation
    setup: tuple[Block, ...] = ()  # belongs to the solutions, and stands before the first


@dataclass(frozen=True)
class Header:
    course: Words | None
    title: Words | None
    details: tuple[Words, ...]


@dataclass(frozen=True)
class Sheet:
    """`course` and `title` are the author's prose. `line` says whose sheet it is, or which variant.

    With `has_space`, a printed question sheet leaves space for each answer.
    """

    problems: Sequence[WorkedProblem]
    part: Part = "solutions"
    course: str | None = None
    title: str | None = None
    line: Words | None = None
    has_space: bool = False

    @property
    def has_working(self) -> bool:
        return self.part in ("solutions", "derivation")

    @property
    def notation(self) -> Notation:
        return self.problems[0].notation

    def header(self) -> Header | None:
        if not (self.course or self.title or self.line):
            return None
        part = () if self.part == "questions" else (say(f"documents.{self.part}"),)
        total = _points(worked for problem in self.problems for worked in problem.questions)
        course, title = (Prose(text) if text else None for text in (self.course, self.title))
        return Header(course, title, (*([self.line] if self.line else []), *part, total))

    def sections(self) -> list[Section]:
        is_numbered = len(self.problems) > 1
        if self.part == "derivation":
            return [
                _working_alone(problem, str(number) if is_numbered else "")
                for number, problem in enumerate(self.problems, 1)
            ]
        has_points = (
            is_numbered
            or bool(self.course or self.title or self.line)
            or (self.part != "solutions" and any(w.question.points != 1 for w in self.problems[0].questions))
        )
        return [
            self._section(problem, number if is_numbered else None, has_points)
            for number, problem in enumerate(self.problems, 1)
        ]

    def _section(self, problem: WorkedProblem, number: int | None, has_points: bool) -> Section:
        is_key, pages = self.part == "key", Pages()
        statement = () if is_key else pages.stated(problem.statement)
        setup = pages.stated(problem.setup) if self.part == "solutions" else ()
        items = [self._item(worked, pages, has_points) for worked in problem.questions]
        if self.has_space and not is_key:
            items = [replace(item, space=space) for item, space in zip(items, _spaces(problem), strict=True)]
        title: Words | None = Prose(problem.title) if problem.title else None
        # Beside "Problem 2", a bare "1" would look like another kind of heading.
        is_spelled_out = number is not None and not all(other.title for other in self.problems)
        if number and is_spelled_out:
            title = say(f"documents.{'titled' if title else 'problem'}", number=number, title=title or "")
        return Section(
            None if is_spelled_out else number,
            title,
            _points(problem.questions) if number else None,
            () if is_key else tuple(paragraphs(problem.text)),
            statement,
            tuple(items),
            problem.notation,
            setup,
        )

    def _item(self, worked: Worked, pages: Pages, has_points: bool) -> Item:
        question = worked.question
        worth = _worth(question.points) if has_points or question.points != 1 else None
        if self.part == "key":
            words, blocks = _key(worked)
            return Item(question.id, words, worth, blocks)
        given = pages.stated(worked.given)
        solution = pages.solution(worked) if self.part == "solutions" else ()
        title = Prose(question.title) if question.title else None
        return Item(question.id, worked.words, worth, solution, given, title)


def _spaces(problem: WorkedProblem) -> list[int]:
    """The space for each answer. What an earlier question has worked out takes little."""
    pages = Pages()
    pages.stated((*problem.statement, *problem.setup))
    return [space_to_answer(worked, pages.solution(worked)) for worked in problem.questions]


def _working_alone(problem: WorkedProblem, number: str) -> Section:
    """The derivations for a reader who has the data and the questions from elsewhere, but not our names."""
    pages, names = Pages(), problem.notation.names
    stated = (*problem.statement, *problem.setup, *(b for worked in problem.questions for b in worked.given))
    ours = {name.introduction for name in names.by_meaning.values() if name.meaning} if names else set()
    pages.stated(block for block in stated if block not in ours)
    is_alone = not number and len(problem.questions) == 1
    items = (
        Item("" if is_alone else number + worked.question.id, "", None, pages.solution(worked))
        for worked in problem.questions
    )
    return Section(None, None, None, (), (), tuple(items), problem.notation)


def _points(questions: Iterable[Worked]) -> Words:
    return _worth(sum((worked.question.points for worked in questions), Fraction(0)))


@lru_cache(maxsize=256)
def _worth(total: Fraction) -> Words:
    return say("documents.point" if total == 1 else "documents.points", points=decimal(total))


def _key(worked: Worked) -> tuple[Words, tuple[Block, ...]]:
    match answer := worked.derivation.answer:
        case Matrix(rows):
            header, *body = (tuple(map(cell_expr, row)) for row in rows)
            return worked.words, (Grid(header, tuple(body)),)
        case bool() if isinstance(worked.query, Ask) and worked.query.name == "independent":
            # "Yes" would be wrong where the author asks whether one tells us anything about the other.
            return say("common.is_independent" if answer else "common.is_dependent"), ()
        case Undefined(reason, None):
            return say("documents.undefined", reason=reason), ()
    # A formula or a long closed form reads best as the derivation leaves it.
    ends = [block.last for block in worked.derivation.blocks if isinstance(block, Chain) and block.is_answer]
    is_as_derived = ends and is_number(answer) and (isinstance(ends[-1], Rounded) or has_symbols(answer))
    words = ends[-1] if is_as_derived else answer_words(answer, worked.notation)
    if isinstance(words, Rounded) and not shown_digits(words, worked.notation).exact:
        return say("documents.about", value=words), ()
    return words, ()
