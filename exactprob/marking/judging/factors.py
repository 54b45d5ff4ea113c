"""Finding the one wrong factor in a student's product."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from exactprob.core.errors import REFUSALS, InputError, NoValue
from exactprob.core.expr.evaluate import equal, value_or_vector
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Ask, Div, Expr, Known, Mul, Sym
from exactprob.core.expr.walking import rewrite, walk
from exactprob.marking.judging.argument import Argument, Statement
from exactprob.marking.judging.replay import Part
from exactprob.marking.reading.terms import Term
from exactprob.marking.reading.typed_numbers import Fit, Typed, fit, lone_number, near

_MOST_FACTORS = 60
_ROUNDING = Fraction(1, 100)  # how far the student's other decimals may move the result


class WrongFactor(NamedTuple):
    place: int
    typed: Expr
    right: Expr
    name: Expr | None


def wrong_factor(argument: Argument) -> WrongFactor | None:
    """The factor, if there is one, whose correction alone leads to the right value."""
    key = argument.key
    products = key.replay.products
    for statement, term, factors in _typed_products(argument):
        misses = [(own, _unmatched(factors, own.parts)) for own in products if _may_match(factors, own)]
        if any(not typed for _, (typed, _) in misses):
            continue  # one of the solution's products, rightly written
        single = [(typed[0], right[0]) for _, (typed, right) in misses if len(typed) == 1]
        # Where two of the solution's products are each one factor away, naming either would be a guess.
        if len({(id(typed), right.size) for typed, right in single}) == 1:
            named = (right.expr for _, right in single if isinstance(right.expr, Prob | Ask | Known))
            counted = (right.expr for _, right in single if not isinstance(right.expr, Prob | Ask | Known))
            right = next(counted, None)
            if right and _is_mended(statement, term, single[0][0], right, argument):
                place = next(place for place, factor in enumerate(factors, 1) if factor is single[0][0])
                return WrongFactor(place, single[0][0], right, next(named, None))
    return None


def _may_match(factors: Sequence[Expr], product: Part) -> bool:
    """Whether they are as many, and no more than one is a count that the product lacks."""
    sizes = {part.size for part in product.parts}
    counts = [factor.value for factor in factors if isinstance(factor, Typed) and factor.is_whole]
    return len(factors) == len(product.parts) and sum(count not in sizes for count in counts) <= 1


def _is_mended(statement: Statement, term: Term, typed: Expr, right: Expr, argument: Argument) -> bool:
    """Whether the term becomes the key, or the value of the name that it is given for."""
    try:
        size = near(value_or_vector(rewrite(term.shown, lambda node: right if node is typed else None)))
    except REFUSALS:
        return False
    head = statement.terms[0]
    targets = (
        argument.key.size,
        None if head.is_worked_out or statement is argument.conclusion else near(head.value),
    )
    return size is not None and any(goal and abs(size - goal) <= _ROUNDING * abs(goal) for goal in targets)


def _typed_products(argument: Argument) -> Iterator[tuple[Statement, Term, Sequence[Expr]]]:
    for statement, term in (
        (each, term)
        for each in argument.statements
        for term in each.terms
        if term.is_worked_out and not term.number
    ):
        for node in walk(term.shown):
            if (
                isinstance(node, Mul)
                and not any(isinstance(inner, Sym) for inner in walk(node))
                and len(node.factors) <= _MOST_FACTORS
            ):
                *first, last = node.factors
                # In 0.95 × 0.2/0.0876 the whole product is divided, not its last factor.
                top = lone_number(last.top) if isinstance(last, Div) else None
                yield statement, term, (*first, top) if top and not top.is_whole else node.factors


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
    if number and size is not None:
        return Fit.EXACT if number.value == size else Fit.NONE
    try:
        return Fit.EXACT if equal(value_or_vector(factor), part.value) else Fit.NONE
    except (InputError, NoValue):
        return Fit.NONE
