"""The public result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from exactprob.core.derivation.answers import Items, Labels, Law, Matrix, Undefined
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.errors import InputError
from exactprob.core.exact.as_value import AsValue
from exactprob.core.exact.numbers import Value, as_number, as_text
from exactprob.core.expr.nodes import Ask
from exactprob.core.phrase import Prose
from exactprob.core.settings import Notation

if TYPE_CHECKING:
    from exactprob.files.text import FilePath
    from exactprob.marking.mark import Mark
    from exactprob.marking.marker import Marker

_YES_OR_NO = ("independent", "disjoint")


class Solution(AsValue):
    """One question, worked. Printing it shows the derivation, and it compares and calculates as its value."""

    def __init__(self, worked: Worked) -> None:
        self._worked = worked
        self._markers: dict[bool, Marker] = {}

    @property
    def value(self) -> Any:
        """A Fraction, or a sympy expression when irrational or symbolic. Otherwise: a bool for yes or no; a
        tuple of winning labels, of items, or of a table's rows; a law or prose as text; a sympy Piecewise for
        a function; None when undefined."""
        match answer := self._worked.derivation.answer:
            case Labels(members) | Items(members) | Matrix(members):
                return members
            case Law():
                from exactprob.render.formats.solution import answer_json

                return answer_json(answer, self._worked.notation)["law"]
            case Piecewise():
                return answer.as_sympy()
            case Prose(text):
                return text
            case Undefined():
                return None
        return answer

    def as_dict(self) -> dict[Any, Any]:
        """A distribution as {value: probability}, and any other table as {(row, column): entry}."""
        (_, *columns), *rows = self._table()
        names = _as_keys([row[0] for row in rows])
        if len(columns) == 1 and self._table()[0][1] == "P":
            return {name: row[1] for name, row in zip(names, rows, strict=True)}
        return {
            (name, column): entry
            for name, row in zip(names, rows, strict=True)
            for column, entry in zip(_as_keys(columns), row[1:], strict=True)
        }

    def as_frame(self) -> Any:
        """A distribution or table as a pandas data frame of exact values. This needs pandas."""
        from pandas import DataFrame, Index

        (corner, *columns), *rows = self._table()
        down, _, across = str(corner).partition("/") if len(columns) > 1 else (str(corner), "", "")
        index = Index(_as_keys([row[0] for row in rows]), name=down)
        return DataFrame([row[1:] for row in rows], index, Index(_as_keys(columns), name=across or None))

    def _table(self) -> tuple[tuple[str | Value, ...], ...]:
        if not isinstance(answer := self._worked.derivation.answer, Matrix):
            raise InputError("this answer is no distribution or table. Use its value.")
        return answer.rows

    def with_notation(self, **keys: object) -> Solution:
        """The same solution, with these keys of [notation], such as language="de"."""
        return Solution(replace(self._worked, notation=self._worked.notation.changed(keys)))

    def save(self, path: FilePath, to: str | None = None) -> None:
        """Verify the solution and write it, in the format of the extension or else in the format `to`."""
        from exactprob.core.verification.verify import verify
        from exactprob.documents import save
        from exactprob.files.text import as_path
        from exactprob.render.layout.sheet import Sheet

        worked = self._worked
        question = replace(worked.question, id=worked.question.id or "a", ask=self._asked)
        worked = replace(worked, question=question, unchecked=verify(worked.query, worked.derivation))
        save(
            Sheet([WorkedProblem(None, None, (), (worked,), worked.notation)], "derivation"),
            as_path(path),
            to,
        )

    def latex(self) -> str:
        """The derivation as a fragment to \\input. Its first line names the packages that it needs."""
        from exactprob.render.formats.solution import solution_latex

        return solution_latex(self._worked)

    def verify(self) -> bool:
        """Check every step, and the answer against the query. Returns True, or raises VerificationError."""
        from exactprob.core.verification.verify import verify

        verify(self._worked.query, self._worked.derivation)
        return True

    def check(self, answer: object, *, reveal: bool = True) -> Mark:
        """Mark a typed answer, with any working. Without `reveal`, the feedback withholds the right answer."""
        if reveal not in self._markers:
            from exactprob.marking.marker import Marker

            self._markers[reveal] = Marker([self._worked], reveal)
        id = self._worked.question.id
        text = "" if answer is None else as_text(answer)
        return self._markers[reveal].mark({id: text})[id]

    def __bool__(self) -> bool:
        """The answer to a question of yes or no. Any other solution is true, as objects are."""
        answer, query = self._worked.derivation.answer, self._worked.query
        if isinstance(answer, Undefined) and isinstance(query, Ask) and query.name in _YES_OR_NO:
            raise InputError(
                "this question has neither yes nor no as its answer. Test whether its value is None."
            )
        return answer if isinstance(answer, bool) else True

    def __reduce__(self) -> tuple[type[Solution], tuple[Worked]]:
        """Pickle it without the markers, which are only a cache."""
        return Solution, (self._worked,)

    def __str__(self) -> str:
        from exactprob.render.formats.solution import solution_text

        return solution_text(self._worked)

    @property
    def _asked(self) -> str:
        """The query as text. It is empty for a question in prose."""
        from exactprob.render.formats.solution import plain

        question = self._worked.question
        return question.ask if question.ask or question.answer else plain(self._worked.query, Notation())

    def __repr__(self) -> str:
        from exactprob.render.formats import solution as answers

        worked = self._worked
        answer = answers.plain(
            answers.answer_words(worked.derivation.answer, worked.notation), worked.notation
        )
        return f"<Solution of {self._asked or worked.question.id}: {answer}>"

    def _repr_markdown_(self) -> str:
        from exactprob.render.formats.markdown import MarkdownWriter

        return MarkdownWriter(self._worked.notation).blocks(self._worked.blocks)

    def _repr_html_(self) -> str:
        from exactprob.render.formats.html import HtmlWriter

        return HtmlWriter(self._worked.notation).blocks(self._worked.blocks)

    def _repr_latex_(self) -> str:
        return self.latex()


def _as_keys(names: Sequence[str | Value]) -> list[Any]:
    """A table's labels: as numbers if all of them are different numbers, and else as they are."""
    numbers = [as_number(name) if isinstance(name, str) else None for name in names]
    if None in numbers or len(set(numbers)) < len(names):
        return list(names)
    return [
        number.numerator if number.denominator == 1 else number for number in numbers if number is not None
    ]
