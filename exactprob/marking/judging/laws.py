"""An answer that is a law in symbols."""

from __future__ import annotations

from collections import Counter

from exactprob.core.derivation.answers import Answer, Law
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Prob, conjuncts, variables_in
from exactprob.core.expr.nodes import Expr, walk
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.student_working import StudentWorking, in_symbols
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.typed_numbers import Fit


def _shape(expr: Expr) -> Counter[tuple[int, int]]:
    """How many events each probability has on either side of its bar. Any order of the chain rule has one shape."""
    terms = (node for node in walk(expr, stop=(Prob,)) if isinstance(node, Prob))
    return Counter((len(conjuncts(term.event)), len(conjuncts(term.given))) for term in terms)


class StatedLaw(Response):
    """A law that a student has written down.

    Right when it ends in the law's form. A true line in another form is for a person to judge.
    """

    def __init__(self, text: str, key: Key, law: Law) -> None:
        self.working, self._world = StudentWorking(text, key), key.worked.derivation.world
        stated = [
            line.terms for line in self.working.lines if any(term.value is not None for term in line.terms)
        ]
        if not stated or any(line.run.is_alternative for line in self.working.lines):
            raise Unreadable("several" if stated else "unreadable")
        first, last = stated[-1][0], stated[-1][-1]
        self._ends = [(term, term.value) for term in (last, first) if term.value is not None]
        named = set(variables_in(*(in_symbols(term) for term in stated[-1])))
        sides = [self._world.value(side) for side in (law.left, law.right)]
        is_true = any(equal(value, side) for _, value in self._ends for side in sides)
        if last.value is None or not named <= set(variables_in(law.left, law.right)):
            self.doubt = "ambiguous"
        elif (is_true or len(stated[-1]) > 1) and not self.working.false_links:
            self.doubt = "other_form"

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Law):
            return Fit.NONE
        value, shape = self._world.value(answer.right), _shape(answer.right)
        found = (in_symbols(term) for term, stated in self._ends if equal(stated, value))
        return Fit.EXACT if any(_shape(expr) == shape and expr != answer.left for expr in found) else Fit.NONE
