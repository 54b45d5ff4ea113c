"""Whether one relation sign between two numbers is true, with each rounded number at its own digits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import IntEnum
from fractions import Fraction

from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.expr.evaluate import equal, related, value_or_vector
from exactprob.core.expr.nodes import Div, Expr, Known, Mul, Num, Vector
from exactprob.core.expr.walking import rewrite, walk
from exactprob.marking import limits
from exactprob.marking.reading.splitting import EQUALITIES
from exactprob.marking.reading.terms import Term, typed_numbers
from exactprob.marking.reading.typed_numbers import Fit, Typed, fit, near

Range = tuple[Fraction, Fraction]
_ALMOST_ONE = 1 - Fraction(1, 10**9)  # 0.5 may be cut off from 0.5999, but not from 0.6
_SLACK = Fraction(1, 10**50)  # closed forms are compared by their first 60 digits
_ROUGHLY = Fraction(1, 10)  # how far apart ≈ may join two exact values, as in 49/100 ≈ 1/2


class Link(IntEnum):
    """How true a relation sign is, from best to worst."""

    TRUE = 0
    UNKNOWN = 1
    ROUNDED_EARLY = 2
    TRUNCATED = 3
    NEEDS_INDEPENDENCE = 4
    NO_PERCENT_SIGN = 5
    FALSE = 6


def judge_numbers(left: Term, sign: str, right: Term, known: Sequence[Fraction] = ()) -> Link:
    """Judge the sign between two numbers.

    `known` holds the exact values that a decimal in either side may have been rounded from.
    """
    if isinstance(left.value, tuple) or isinstance(right.value, tuple):
        return _vectors(left, sign, right, known)
    if left.value is None or right.value is None:
        return Link.UNKNOWN
    one, other = near(left.value), near(right.value)
    if sign in EQUALITIES and equal(left.value, right.value):
        return Link.TRUE
    if one is None or other is None:
        # A formula equal to a number is an equation or a choice of value, not an identity.
        are_formulas = one is None and other is None and not has_decimals(left, right)
        return Link.FALSE if are_formulas and sign in EQUALITIES else Link.UNKNOWN
    if sign not in EQUALITIES:
        return Link.TRUE if related(one, sign, other) else _false_order(left, right)
    return _unequal(left, sign, right, (one, other), known)


def is_evident(left: Term, sign: str, right: Term) -> bool:
    """Whether the sign holds with no rounding inside either side. Most do, and this is quick to tell."""
    one, other = near(left.value), near(right.value)
    if one is None or other is None or sign not in EQUALITIES:
        return False
    return one == other or max(_fit(one, right.number, sign), _fit(other, left.number, sign)) >= Fit.ROUNDED


def _unequal(left: Term, sign: str, right: Term, values: Range, known: Sequence[Fraction]) -> Link:
    """Judge = or ≈ between two different `values`, by the rounding that could explain it."""
    one, other = values
    best = max(_fit(one, right.number, sign), _fit(other, left.number, sign))
    if best >= Fit.ROUNDED or _is_made_percent(left, right, one):
        return Link.TRUE
    if best is Fit.TRUNCATED and (sign == "=" or (left.number and right.number)):
        return Link.TRUNCATED
    if (link := _rounded_inside(left, sign, right, known)) is not None:
        return link
    if sign == "≈" and not has_decimals(right) and abs(one - other) <= _ROUGHLY * abs(one):
        return Link.ROUNDED_EARLY
    return Link.NO_PERCENT_SIGN if right.number and _is_off_by_percent(one, right.number) else Link.FALSE


def _rounded_inside(left: Term, sign: str, right: Term, known: Sequence[Fraction]) -> Link | None:
    """The verdict if rounded or truncated numbers inside the two sides can account for their difference."""
    if sign == "=" and not has_decimals(left, right) and not (left.number or right.number):
        return None
    known = (
        [*known, *inner_values(left), *inner_values(right)]
        if has_decimals(left, right) or sign != "="
        else ()
    )
    for cut, link in ((False, Link.ROUNDED_EARLY), (True, Link.TRUNCATED)):
        first, second = (reach(term, sign, known, cut) for term in (left, right))
        if first is None or second is None:
            return Link.UNKNOWN
        overlap = first[0] <= second[1] and second[0] <= first[1]
        if overlap and not (left.number and right.number):
            return link
    return None


def _is_off_by_percent(value: Fraction, number: Typed) -> bool:
    """Whether the number would be the value with a per cent sign added, or taken away."""
    if number.is_percentage:
        return value > 1 and bool(fit(value / 100, number))
    return 0 < value <= 1 < number.value and bool(fit(100 * value, number))


def has_decimals(*terms: Term) -> bool:
    return any(not number.is_whole for term in terms for number in term.typed)


def _fit(value: Fraction, number: Typed | None, sign: str) -> Fit:
    if number is None or (
        number.is_whole and sign == "=" and (number.significant < 2 or value.denominator == 1)
    ):
        return Fit.NONE
    if (
        number.is_whole
        and number.mantissa
        and sign == "≈"
        and fit(value, number.without_zeros()) >= Fit.ROUNDED
    ):
        return Fit.ROUNDED
    return fit(value, number)


def _is_made_percent(left: Term, right: Term, one: Fraction) -> bool:
    """Whether the step makes a percentage as schools teach it: 18/23 = 0.783 × 100 = 78.3%."""
    if right.number and right.number.is_percentage and isinstance(left.expr, Mul | Div):
        return _multiplies_by_hundred(left.expr) and fit(one / 100, right.number) >= Fit.ROUNDED
    match right.expr:
        case Mul((Typed() as share, Num(100))) if 0 < one < 1:
            return fit(one, share) >= Fit.ROUNDED
    return False


def _multiplies_by_hundred(expr: Expr) -> bool:
    match expr:
        case Mul(factors):
            return any(map(_multiplies_by_hundred, factors))
        case Div(top):
            return _multiplies_by_hundred(top)
    return isinstance(expr, Num) and expr.value == 100


def _false_order(left: Term, right: Term) -> Link:
    may_be_rounded = has_decimals(left, right) and judge_numbers(left, "=", right) is not Link.FALSE
    return Link.UNKNOWN if may_be_rounded else Link.FALSE


def components(term: Term) -> list[Term]:
    items = term.expr.items if isinstance(term.expr, Vector) else ()
    values = term.value if isinstance(term.value, tuple) else ()
    if len(items) != len(values):
        items = tuple(Known(term.shown, value) for value in values)
    return [Term(term.piece, item, item, value) for item, value in zip(items, values, strict=True)]


def _vectors(left: Term, sign: str, right: Term, known: Sequence[Fraction]) -> Link:
    first, second = components(left), components(right)
    if sign not in EQUALITIES or len(first) != len(second):
        return Link.UNKNOWN
    worst = max(judge_numbers(one, sign, other, known) for one, other in zip(first, second, strict=True))
    hides_rounding = any(not isinstance(term.expr, Vector) and has_decimals(term) for term in (left, right))
    return Link.UNKNOWN if worst is Link.FALSE and hides_rounding else worst


def inner_values(term: Term) -> Iterable[Fraction]:
    """The values of the parts that were computed or named rather than typed."""
    nodes = list(walk(term.expr, stop=(Known,))) if term.expr and term.value is not None else []
    for node in nodes if len(nodes) <= 5 * limits.ROUNDED_NUMBERS else nodes[:1]:
        if not isinstance(node, Typed) and not any(not n.is_whole for n in typed_numbers(node)):
            try:
                value = near(value_or_vector(node))
            except NoValue:
                continue
            if value is not None:
                yield value


def _origins(number: Typed, sign: str, known: Sequence[Fraction], cut: bool) -> Range:
    """The values that a number inside a calculation may stand for."""
    value = number.value
    if number.is_whole and (sign == "=" or number.significant < 3):
        return value, value
    least = Fit.TRUNCATED if cut else Fit.ROUNDED
    if sources := [source for source in known if fit(source, number) >= least]:
        return min(value, *sources), max(value, *sources)
    if sign == "=" and number.significant < 2 and (number.exponent > -2 or number.is_percentage):
        return value, value
    return _around(number, cut)


def _around(number: Typed, cut: bool) -> Range:
    below = above = number.unit / 2
    if cut or number.goes_on:
        almost = number.unit * _ALMOST_ONE
        below, above = (almost, above) if number.mantissa < 0 else (below, almost)
    return number.value - below, number.value + above


def reach(term: Term, sign: str, known: Sequence[Fraction], cut: bool) -> Range | None:
    """The least and greatest value of the term, as its decimals range over what they stand for."""
    expr, centre = term.expr, near(term.value)
    if expr is None or centre is None:
        return None
    if number := term.number:
        is_exact = number.is_whole and sign == "=" and number.significant < 2
        return (centre, centre) if is_exact else _around(number, cut)
    ranges = {id(number): _origins(number, sign, known, cut) for number in term.typed}
    loose = {place: ends for place, ends in ranges.items() if ends[0] != ends[1]}
    if len(loose) > limits.ROUNDED_NUMBERS:
        return None
    if not loose:
        return centre - abs(centre) * _SLACK, centre + abs(centre) * _SLACK

    def at(choice: dict[int, Fraction]) -> Fraction:
        def replacement(node: Expr) -> Expr | None:
            if id(node) in choice:
                return Num(choice[id(node)])
            return node if isinstance(node, Known) else None

        return near(value_or_vector(rewrite(expr, replacement))) or Fraction(0)

    try:
        rising = {place: at({place: high}) >= at({place: low}) for place, (low, high) in loose.items()}
        corners = [
            at({place: ends[rising[place] == up] for place, ends in loose.items()}) for up in (False, True)
        ]
    except REFUSALS:
        return None
    slack = abs(centre) * _SLACK
    return min(centre, *corners) - slack, max(centre, *corners) + slack
