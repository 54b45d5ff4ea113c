"""A final answer as words, for keys and feedback."""

from __future__ import annotations

from fractions import Fraction

from exactprob.core.derivation.answers import Answer, Items, Labels, Law, Matrix, Undefined
from exactprob.core.derivation.number_style import exact_within
from exactprob.core.derivation.piecewise import Piecewise
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.nodes import Div, Expr, Num, Pow, Rounded, SetOf, Vector, label, relation
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Prose, Words, say
from exactprob.core.settings import Notation
from exactprob.render.math.digits import is_unwieldy, prefers_decimal

_KEY_DIGITS = 4  # a closed form with longer numbers is given by its decimal alone


def cell_expr(cell: str | Value) -> Expr:
    return label(cell) if isinstance(cell, str) else as_expr(cell)


def _is_obscure_root(node: Expr) -> bool:
    """Whether it is like 2755^(3/4), which tells a reader nothing."""
    match node:
        case Pow(Num(base), Div()):
            return base >= 10
    return False


def answer_words(answer: Answer, notation: Notation) -> Words:
    """The answer in one line: 18/23 ≈ 0.783, No, {1, 3}."""
    match answer:
        case bool():
            return say("common.yes" if answer else "common.no")
        case Labels(winners):
            return say("common.tied", winners=winners) if len(winners) > 1 else winners[0]
        case Items(items, _, ties) if ties:
            return say(
                "common.tied", winners=tuple(Vector(tuple(map(cell_expr, each))) for each in (items, *ties))
            )
        case Items(items, ordered):
            return (Vector if ordered else SetOf)(tuple(map(cell_expr, items)))
        case Matrix(rows):
            return SetOf(tuple(Vector(tuple(map(cell_expr, row))) for row in rows[1:]))
        case Prose():
            return answer
        case Piecewise():
            return answer.stated()
        case Law(left, right, sign):
            return relation(left, sign, right)
        case Undefined(_, (low, high)):
            return say("common.between", low=as_expr(low), high=as_expr(high))
        case Undefined():
            return say("common.no_value")
    exact = as_expr(answer)
    if has_symbols(answer) or (isinstance(answer, Fraction) and answer.denominator == 1):
        return exact
    rounded = Rounded(answer)
    if isinstance(answer, Fraction):
        is_long = prefers_decimal(answer, notation) or is_unwieldy(exact)
    else:
        is_long = notation.numbers == "decimals" or exact_within(answer, _KEY_DIGITS) is None
        is_long = is_long or any(map(_is_obscure_root, walk(exact)))
    return rounded if is_long else relation(exact, "=", rounded)
