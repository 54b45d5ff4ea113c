"""Finding the one wrong factor in a student's product."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactprob.core.errors import InputError, NoValue
from exactprob.core.expr.evaluate import equal, value_or_vector
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Div, Expr, Known, Mul, Sym, walk
from exactprob.marking.judging.replay import Part
from exactprob.marking.judging.student_working import StudentWorking
from exactprob.marking.key import Key
from exactprob.marking.reading.typed_numbers import Fit, fit, lone_number, near

_MOST_FACTORS = 60


class WrongFactor(NamedTuple):
    place: int
    typed: Expr
    right: Expr
    name: Expr | None


def wrong_factor(working: StudentWorking, key: Key) -> WrongFactor | None:
    products = [
        part
        for chain in key.replay.chains
        for line in chain
        for part in line.all()
        if isinstance(part.expr, Mul)
    ]
    for factors in _typed_products(working):
        misses = [(own, _unmatched(factors, own.parts)) for own in products if len(own.parts) == len(factors)]
        if any(not typed for _, (typed, _) in misses):
            continue  # one of the solution's products, rightly written
        single = [(typed[0], right[0]) for _, (typed, right) in misses if len(typed) == 1]
        # Where two of the solution's products are each one factor away, naming either would be a guess.
        if len({(id(typed), right.size) for typed, right in single}) == 1:
            named = (right.expr for _, right in single if isinstance(right.expr, Prob | Ask | Known))
            counted = (right.expr for _, right in single if not isinstance(right.expr, Prob | Ask | Known))
            if right := next(counted, None):
                place = next(place for place, factor in enumerate(factors, 1) if factor is single[0][0])
                return WrongFactor(place, single[0][0], right, next(named, None))
    return None


def _typed_products(working: StudentWorking) -> Iterator[Sequence[Expr]]:
    for term in (term for line in working.lines for term in line.terms if term.is_worked_out):
        for node in walk(term.shown):
            if (
                isinstance(node, Mul)
                and not any(isinstance(inner, Sym) for inner in walk(node))
                and len(node.factors) <= _MOST_FACTORS
            ):
                *first, last = node.factors
                # In 0.95 × 0.2/0.0876 the whole product is divided, not its last factor.
                top = lone_number(last.top) if isinstance(last, Div) else None
                yield (*first, top) if top and not top.is_whole else node.factors


def _unmatched(factors: Sequence[Expr], parts: Sequence[Part]) -> tuple[list[Expr], list[Part]]:
    """What is left on each side when equal factors are paired: in place, or else exact ones first."""
    differing = [(f, part) for f, part in zip(factors, parts, strict=True) if _fit(f, part) < Fit.ROUNDED]
    typed, left = [factor for factor, _ in differing], [part for _, part in differing]
    if len(differing) > 1:
        typed, left = list(factors), list(parts)
    for least in (Fit.EXACT, Fit.ROUNDED, Fit.TRUNCATED):
        for factor in list(typed):
            if partner := next((part for part in left if _fit(factor, part) >= least), None):
                left.remove(partner)
                typed = [other for other in typed if other is not factor]
    return typed, left


def _fit(factor: Expr, part: Part) -> Fit:
    number, size = lone_number(factor), near(part.value)
    if number and not number.is_whole and size is not None:
        return fit(size, number)
    try:
        return Fit.EXACT if equal(value_or_vector(factor), part.value) else Fit.NONE
    except (InputError, NoValue):
        return Fit.NONE
