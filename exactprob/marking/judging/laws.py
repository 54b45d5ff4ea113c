"""An answer that is a law in symbols."""

from __future__ import annotations

from collections import Counter

from exactprob.core.derivation.answers import Answer, Law
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.expr.evaluate import equal, value_or_vector
from exactprob.core.expr.events import Prob, conjuncts, variables_in
from exactprob.core.expr.nodes import Add, Expr, Known
from exactprob.core.expr.walking import rewrite, walk
from exactprob.marking.judging.argument import Argument, Role
from exactprob.marking.judging.response import Response
from exactprob.marking.judging.same_quantity import in_symbols
from exactprob.marking.judging.steps import Steps
from exactprob.marking.key import Key
from exactprob.marking.limits import Unreadable
from exactprob.marking.reading.terms import Term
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
        self._key, self._world, argument = key, key.worked.derivation.world, Argument(text, key)
        self.arguments = (argument,)
        if any(each.run.joint == "or" for each in argument.statements):
            raise Unreadable("several")
        valued = [each for each in argument.statements if any(term.value is not None for term in each.terms)]
        # "P(B) > 0" is a proviso, and what follows "where" explains a term.
        lines = [each for each in valued if all(term.piece.sign in "=≈∝" for term in each.terms)]
        if not lines:
            raise Unreadable
        terms = ([each for each in lines if each.role is Role.CLAIM] or lines)[-1].terms
        self._last = terms[-1]
        self._ends = [term for term in (terms[-1], terms[0]) if term.value is not None]
        named = set(variables_in(*(in_symbols(term.shown) for term in terms)))
        sides = [self._world.value(side) for side in (law.left, law.right)]
        is_true = any(
            term.value is not None and equal(term.value, side) for term in self._ends for side in sides
        )
        self._doubt = None
        if self._last.value is None or not named <= set(variables_in(law.left, law.right)):
            self._doubt = "ambiguous"
        elif (is_true or len(terms) > 1) and not any(Steps(argument).false()):
            self._doubt = "other_form"

    def fit(self, answer: Answer) -> Fit:
        if not isinstance(answer, Law):
            return Fit.NONE
        value, shape = self._world.value(answer.right), _shape(answer.right)
        ends = (term for term in self._ends if term.value is not None and equal(term.value, value))
        found = (form for term in ends for form in self._forms(term, answer))
        return Fit.EXACT if any(_shape(expr) == shape and expr != answer.left for expr in found) else Fit.NONE

    def _forms(self, term: Term, law: Law) -> tuple[Expr, Expr]:
        """The term as written, and with each sum that spells out one of the law's probabilities put back."""
        own: dict[Value | Values, Expr] = {
            self._world.value(node): node for node in walk(law.right, stop=(Prob,)) if isinstance(node, Prob)
        }

        def put_back(node: Expr) -> Expr | None:
            if isinstance(node, Add) and node is not term.shown:
                return own.get(value_or_vector(node))
            return node if isinstance(node, Known) else None

        return in_symbols(term.shown), in_symbols(rewrite(term.shown, put_back))

    def reading(self) -> str:
        return self._key.text(in_symbols(self._last.shown))

    def doubt(self) -> str | None:
        return self._key.sentence(self._doubt) if self._doubt else None
