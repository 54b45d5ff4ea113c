"""A final answer and its derivation as JSON, text and LaTeX."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import Any

from exactprob.core.derivation.answers import Answer, Items, Labels, Law, Matrix, Undefined, cell_text
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.derivation.worked import Worked, WorkedProblem
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import digits, exact_text, has_symbols
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.phrase import Prose, Words
from exactprob.core.settings import Notation
from exactprob.render.formats.text import TextWriter
from exactprob.render.layout.short_answers import answer_words as answer_words

FORMAT = 1
_JSON_DIGITS = 20
_COMPARISONS = {"<": "{} < {}", "≤": "{} <= {}", ">": "{} > {}", "≥": "{} >= {}", "=": "Eq({}, {})"}


def plain(words: Words, notation: Notation) -> str:
    """Words as one line of text."""
    return TextWriter(notation).words(words).source


def answer_json(answer: Answer, notation: Notation) -> dict[str, Any]:
    match answer:
        case bool():
            return {"truth": answer}
        case Labels(winners):
            return {"labels": list(winners)}
        case Items(items, _, ties):
            return {"items": list(map(cell_text, items)), **({"ties": list(map(list, ties))} if ties else {})}
        case Matrix(rows):
            return {"table": [list(map(cell_text, row)) for row in rows]}
        case Prose(text):
            return {"text": text}
        case Piecewise():
            return {"exact": exact_text(answer.as_sympy()), "argument": answer.letter.name}
        case Law():
            return {"law": plain(answer_words(answer, notation), notation)}
        case Undefined(reason, bounds):
            limits = {"bounds": list(map(exact_text, bounds))} if bounds else {}
            return {"undefined": plain(reason, notation), **limits}
    if has_symbols(answer):
        return {"exact": exact_text(answer)}
    exact = {"exact": exact_text(answer)} if _has_closed_form(answer) else {}
    return {**exact, "decimal": digits(answer, _JSON_DIGITS).trimmed().plain()}


def _has_closed_form(value: Value) -> bool:
    if isinstance(value, Fraction):
        return True
    from exactprob.core.exact import symbolic

    return symbolic.has_closed_form(value)


def _conditions_json(worked: Worked) -> dict[str, Any]:
    """The range on which a formula holds, as comparisons that sympy reads."""
    comparisons = [
        _COMPARISONS[sign].format(*(exact_text(evaluate(side)) for side in sides))
        for condition in worked.derivation.conditions
        for sign, sides in zip(condition.signs, pairwise(condition.terms), strict=True)
    ]
    return {"conditions": comparisons} if comparisons else {}


def solution_text(worked: Worked) -> str:
    return TextWriter(worked.notation).blocks(worked.blocks)


def solution_latex(worked: Worked) -> str:
    from exactprob.render.formats.latex import LatexWriter, fragment

    return fragment(LatexWriter(worked.notation).blocks(worked.blocks))


def problem_json(problem: WorkedProblem) -> dict[str, Any]:
    questions = [
        {
            "id": worked.question.id,
            "ask": worked.question.ask or None,
            "answer": answer_json(worked.derivation.answer, worked.notation) | _conditions_json(worked),
            "latex": solution_latex(worked),
            "text": solution_text(worked),
            "unchecked": list(dict.fromkeys((*problem.unchecked, *worked.unchecked))),
        }
        for worked in problem.questions
    ]
    return {"format": FORMAT, "title": problem.title, "questions": questions}


def as_json(value: object) -> str:
    import json

    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"
