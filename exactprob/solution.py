"""The public result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exactprob.core.derivation.answers import Items, Labels, Law, Matrix, Undefined
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.derivation.worked import Worked
from exactprob.core.exact.numbers import as_text
from exactprob.core.phrase import Prose

if TYPE_CHECKING:
    from exactprob.marking.mark import Mark
    from exactprob.marking.marker import Marker


class Solution:
    """One question, worked. Get one from `solve`; printing it shows the derivation."""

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

    def __reduce__(self) -> tuple[type[Solution], tuple[Worked]]:
        """Pickle it without the markers, which are only a cache."""
        return Solution, (self._worked,)

    def __str__(self) -> str:
        from exactprob.render.formats.solution import solution_text

        return solution_text(self._worked)

    def __repr__(self) -> str:
        from exactprob.render.formats import solution as answers

        worked = self._worked
        answer = answers.plain(
            answers.answer_words(worked.derivation.answer, worked.notation), worked.notation
        )
        return f"<Solution of {worked.question.ask or worked.question.id}: {answer}>"

    def _repr_markdown_(self) -> str:
        from exactprob.render.formats.markdown import MarkdownWriter

        return MarkdownWriter(self._worked.notation).blocks(self._worked.blocks)

    def _repr_html_(self) -> str:
        from exactprob.render.formats.html import HtmlWriter

        return HtmlWriter(self._worked.notation).blocks(self._worked.blocks)

    def _repr_latex_(self) -> str:
        return self.latex()
