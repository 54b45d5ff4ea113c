"""What runs in the student's browser: the marker, and the typesetting of what it says."""

from __future__ import annotations

import json
import pickle
from collections.abc import Iterator
from functools import lru_cache

from exactprob.core.derivation.worked import Worked
from exactprob.core.errors import REFUSALS
from exactprob.core.expr.nodes import Expr
from exactprob.core.phrase import Words
from exactprob.marking.judging.argument import Statement
from exactprob.marking.judging.same_quantity import in_symbols
from exactprob.marking.mark import Mark
from exactprob.marking.marker import Marker
from exactprob.marking.reading.terms import Term
from exactprob.render.formats.html import HtmlWriter

_MOST_TERMS_SHOWN = 60


@lru_cache(maxsize=8)
def _opened(path: str) -> tuple[Marker, dict[str, Worked]]:
    with open(path, "rb") as file:
        questions: tuple[Worked, ...] = pickle.load(file)
    return Marker(questions, reveal=False, for_practice=True), {each.question.id: each for each in questions}


def respond(path: str, request: str) -> str:
    """The mark of one question, as JSON. The request has its `id`, and all `answers`, for follow-through."""
    asked = json.loads(request)
    marker, questions = _opened(path)
    id, answers = asked["id"] or next(iter(questions)), asked["answers"]
    mark = marker.mark({id: "0", **answers})[id]  # without an answer, the call only warms up
    writer = HtmlWriter(questions[id].notation)
    return json.dumps(
        {
            "verdict": mark.verdict,
            "mistakes": mark.mistakes,
            "step": mark.first_false_step,
            "feedback": writer.words(mark.feedback).source,
            "text": mark.feedback,
            "reading": list(_reading(marker, id, answers.get(id, ""), mark, writer)),
        }
    )


def _reading(
    marker: Marker, id: str, text: str, mark: Mark, writer: HtmlWriter
) -> Iterator[list[dict[str, object]]]:
    """Each line of the answer as it was read: its terms in HTML, each with the sign and the step before it."""
    try:
        response = marker.reading(id, text)
    except REFUSALS:
        return
    statements: list[Statement] = (
        [line for each in response.arguments for line in each.statements] if response else []
    )
    calculations = [line for line in statements if any(term.expr for term in line.terms)]
    if calculations and sum(len(line.terms) for line in calculations) <= _MOST_TERMS_SHOWN:
        for line in calculations:
            yield [
                {
                    "sign": term.piece.sign,
                    "step": term.piece.step,
                    "html": writer.words(_as_read(term)).source,
                }
                for term in line.terms
            ]
    elif mark._reading:
        yield [{"sign": "", "step": 0, "html": writer.words(mark._reading).source}]


def _as_read(term: Term) -> Words:
    shown: Expr | None = term.expr
    return in_symbols(shown) if shown else term.piece.text
