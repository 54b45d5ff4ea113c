"""The width 2/‖w‖ from the two margin planes, and the optimisation problem that follows from it."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from random import Random

from exactprob.core.derivation.answers import Answer, Law
from exactprob.core.derivation.blocks import Chain, Formula, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.mistakes import Alternative
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import same
from exactprob.core.expr.nodes import Ask, Big, Call, Expr, Label, SetOf, Sub, Sym, Vector, number, relation
from exactprob.core.phrase import say
from exactprob.core.verification.checker import Checker
from exactprob.topics.shared.laws_in_symbols import law_query
from exactprob.topics.shared.query import phrased
from exactprob.topics.svm.derivations import notation as n
from exactprob.topics.svm.terms import CAP, B

_POSITIVE, _NEGATIVE = (Sub(n.X, (Label(name),)) for name in ("pos", "neg"))
_MARGIN = Ask("margin")


class _Planes(Checker):
    """A seeded plane in space, with a point on each margin. The margin is measured along the perpendicular."""

    def __init__(self) -> None:
        random = Random(0)

        def drawn(count: int) -> tuple[Fraction, ...]:
            return tuple(Fraction(random.randrange(1, 10**6), 1009) for _ in range(count))

        w, (b,) = drawn(3), drawn(1)

        def foot(point: tuple[Fraction, ...], level: int) -> tuple[Fraction, ...]:
            """The nearest point with w·x + b = level."""
            step = (level - b - sum(a * x for a, x in zip(w, point, strict=True))) / sum(a * a for a in w)
            return tuple(x + step * a for a, x in zip(w, point, strict=True))

        positive = foot(drawn(3), 1)
        across = Vector(tuple(number(a - z) for a, z in zip(positive, foot(positive, -1), strict=True)))
        self.values: dict[Expr, Value | Values] = {
            n.W: w,
            B: b,
            _POSITIVE: positive,
            _NEGATIVE: foot(drawn(3), -1),
        }
        self.values[_MARGIN] = self.value(Call("norm", (across,)))

    def defines(self, name: Expr) -> bool:
        return name in self.values

    def confirms(self, query: Expr, answer: Answer) -> bool:
        return (
            isinstance(answer, Law)
            and answer.left == _MARGIN
            and same(self.value(answer.right), self.value(_MARGIN))
        )

    def leaf(self, node: Expr) -> Value | Values:
        return self.values[node] if node in self.values else super().leaf(node)


def _derive(query: Ask) -> Derivation:
    if query.args or query.given:
        raise InputError("margin_width takes no arguments. Write margin_width().")
    across, width = n.dot(n.W, _POSITIVE - _NEGATIVE), 2 / n.NORM
    chain = (
        Chain(_MARGIN)
        .then(across / n.NORM, say("svm.along_normal", w=n.W))
        .then(width, say("common.from_above"))
    )
    slack = n.indexed("xi", n.ROW)
    blocks = (
        Note(say("svm.planes", w=n.W, b=B, positive=_POSITIVE, negative=_NEGATIVE)),
        Formula(relation(n.dot(n.W, _POSITIVE) + B, "=", number(1))),
        Formula(relation(n.dot(n.W, _NEGATIVE) + B, "=", number(-1))),
        Formula(relation(across, "=", number(2)), say("svm.subtract")),
        Note(say("svm.distance", difference=_POSITIVE - _NEGATIVE, w=n.W)),
        chain,
        Note(
            say(
                "svm.widest",
                norm=n.NORM,
                y=relation(n.indexed("y", n.ROW), "∈", SetOf((number(1), number(-1)))),
            )
        ),
        Formula(Big("min", None, n.objective(False)), say("svm.over", over=(n.W, B)), stated=True),
        Formula(n.constraint(False), say("svm.subject_to", i=n.ROW), stated=True),
        Note(say("svm.softened", slack=relation(slack, "≥", n.ZERO), C=CAP, other=Sym("lambda"))),
        Formula(Big("min", None, n.objective(True)), say("svm.over", over=(n.W, B, Sym("xi"))), stated=True),
        Formula(n.constraint(True), say("svm.subject_to", i=n.ROW), stated=True),
    )
    half = Alternative(
        "half-margin", Law(_MARGIN, 1 / n.NORM), say("svm.half_margin", half=1 / n.NORM, full=width)
    )
    return Derivation(
        blocks, _Planes(), Law(_MARGIN, width), mistakes=partial(list, [half]), checker=_Planes()
    )


MARGIN_WIDTH = law_query(
    "margin_width", {"planes": _derive}, phrased("svm.question_phrases.margin_width_alone")
)
