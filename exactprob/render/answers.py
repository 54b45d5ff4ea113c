"""A final answer on its own: as JSON, and as words for keys and feedback."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from exactprob.core.derivation import Answer, Items, Labels, Law, Matrix, Undefined
from exactprob.core.expr import Expr, Relation, Rounded, SetOf, Vector, label, relation, walk
from exactprob.core.numbers import Value
from exactprob.core.phrase import Words, say
from exactprob.core.settings import Notation
from exactprob.core.values import as_expr, digits, exact_text, has_symbols
from exactprob.core.worked import Worked, WorkedProblem
from exactprob.render.latex import LatexWriter, fragment
from exactprob.render.math import shown_digits
from exactprob.render.text import TextWriter

FORMAT = 1
_JSON_DIGITS = 20


def plain(words: Words, notation: Notation) -> str:
    """Words as one line of text."""
    return TextWriter(notation).words(words).source


def cell_text(cell: str | Value) -> str:
    return cell if isinstance(cell, str) else exact_text(cell)


def _cell(cell: str | Value) -> Expr:
    return label(cell) if isinstance(cell, str) else as_expr(cell)


def answer_words(answer: Answer, notation: Notation) -> Words:
    """The answer in one line: 18/23 ≈ 0.783, No, {1, 3}."""
    match answer:
        case bool():
            return say("common.yes" if answer else "common.no")
        case Labels(winners):
            return say("common.tied", winners=winners) if len(winners) > 1 else winners[0]
        case Items(items, ordered):
            return (Vector if ordered else SetOf)(tuple(map(_cell, items)))
        case Matrix(rows):
            return SetOf(tuple(Vector(tuple(map(_cell, row))) for row in rows[1:]))
        case Law(left, right, sign):
            return relation(left, sign, right)
        case Undefined(_, (low, high)):
            return say("common.between", low=as_expr(low), high=as_expr(high))
        case Undefined():
            return say("common.no_value")
    exact = as_expr(answer)
    if has_symbols(answer) or (isinstance(answer, Fraction) and answer.denominator == 1):
        return exact
    is_long = (
        answer.denominator > 10**12 if isinstance(answer, Fraction) else sum(1 for _ in walk(exact)) > 12
    )
    if is_long:
        return Rounded(answer)
    return Relation(
        (exact, Rounded(answer)), ("=" if shown_digits(Rounded(answer), notation).exact else "≈",)
    )


def answer_json(answer: Answer, notation: Notation) -> dict[str, Any]:
    match answer:
        case bool():
            return {"truth": answer}
        case Labels(winners):
            return {"labels": list(winners)}
        case Items(items):
            return {"items": list(map(cell_text, items))}
        case Matrix(rows):
            return {"table": [list(map(cell_text, row)) for row in rows]}
        case Law():
            return {"law": plain(answer_words(answer, notation), notation)}
        case Undefined(reason, bounds):
            limits = {"bounds": list(map(exact_text, bounds))} if bounds else {}
            return {"undefined": plain(reason, notation), **limits}
    if has_symbols(answer):
        return {"exact": exact_text(answer)}
    return {"exact": exact_text(answer), "decimal": digits(answer, _JSON_DIGITS).trimmed().plain()}


def solution_text(worked: Worked) -> str:
    return TextWriter(worked.notation).blocks(worked.derivation.blocks)


def solution_latex(worked: Worked) -> str:
    return fragment(LatexWriter(worked.notation).blocks(worked.derivation.blocks))


def problem_json(problem: WorkedProblem) -> dict[str, Any]:
    questions = [
        {
            "id": worked.question.id,
            "ask": worked.question.ask,
            "answer": answer_json(worked.derivation.answer, worked.notation),
            "latex": solution_latex(worked),
            "text": solution_text(worked),
        }
        for worked in problem.questions
    ]
    return {"format": FORMAT, "title": problem.title, "questions": questions}
