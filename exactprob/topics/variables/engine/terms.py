"""Terms as a₁X₁ + a₂X₂ + … + b, and events as statements about one such term."""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, Var, both
from exactprob.core.expr.nodes import Add, Call, Div, Expr, Mul, Neg, Relation, number, relation, total
from exactprob.core.expr.walking import holds_a, rewrite, walk


def is_random(node: Expr) -> bool:
    return holds_a(node, Var)


def has_remainder(event: Expr) -> bool:
    return any(isinstance(node, Call) and node.name == "mod" for node in walk(event))


def comparisons_in(event: Expr) -> list[Relation]:
    return [node for node in walk(event) if isinstance(node, Relation)]


class Form(NamedTuple):
    """A part is a variable, or any random term that is not linear."""

    parts: dict[Expr, Value]
    constant: Value

    def times(self, factor: Value) -> Form:
        parts = {part: normal(factor * own) for part, own in self.parts.items() if factor != 0}
        return Form(parts, normal(factor * self.constant))

    def tree(self) -> Expr:
        terms = [_multiple(factor, part) for part, factor in self.parts.items()]
        constant = [] if self.constant == 0 else [_multiple(self.constant, None)]
        return total(sorted((*terms, *constant), key=lambda term: isinstance(term, Neg)))


def _multiple(factor: Value, part: Expr | None) -> Expr:
    if isinstance(factor, Fraction) and factor < 0:
        return Neg(_multiple(-factor, part))
    shown = as_expr(factor)
    if part is None or factor == 1:
        return part or shown
    return (
        part / shown.bottom if isinstance(shown, Div) and shown.top == number(1) else Mul((shown, part), True)
    )


def linear(term: Expr) -> Form:
    if not is_random(term):
        return Form({}, evaluate(term))
    match term:
        case Add(terms):
            forms, parts = list(map(linear, terms)), dict[Expr, Value]()
            for form in forms:
                parts |= {part: normal(parts.get(part, 0) + factor) for part, factor in form.parts.items()}
            constant = normal(sum((form.constant for form in forms), Fraction(0)))
            return Form({part: factor for part, factor in parts.items() if factor != 0}, constant)
        case Neg(operand):
            return linear(operand).times(Fraction(-1))
        case Div(top, bottom) if not is_random(bottom):
            return linear(top).times(evaluate(1 / bottom))
        case Mul(factors) if not all(map(is_random, factors)):
            random = tuple(filter(is_random, factors))
            scale = evaluate(Mul(tuple(factor for factor in factors if not is_random(factor))))
            return linear(Mul(random, True) if random[1:] else random[0]).times(scale)
    return Form({term: Fraction(1)}, Fraction(0))


def is_extreme(node: Expr) -> bool:
    """Whether it is the least or the greatest of several random terms."""
    if isinstance(node, Call):
        return node.name in ("min", "max") and all(map(is_random, node.args))
    return isinstance(node, Aggregate) and node.name in ("min", "max")


def about_one_term(event: Expr, letter: Expr, keeps_scale: bool = True) -> tuple[Expr, Expr] | None:
    """The one term that the event speaks of, such as X − Y for |X − Y| < 1, and the event in a letter for it.

    With `keeps_scale` a sum keeps its factors, so that a sample mean stays one.
    """
    found: list[Form] = []
    is_about_one = True

    def lettered(node: Expr) -> Expr | None:
        nonlocal is_about_one
        if not is_random(node):
            return node
        if isinstance(node, Relation):
            return rewrite(moved, lettered) if (moved := _with_one_random_side(node)) is not node else None
        if not isinstance(node, Add | Neg | Mul | Div | Var | Aggregate | Call):
            return None
        form = linear(node)
        if not all(isinstance(part, Var | Aggregate) or is_extreme(part) for part in form.parts):
            return None
        if not form.parts:
            return as_expr(form.constant)
        (first, factor), *others = form.parts.items()
        if not found:
            is_mean = isinstance(first, Aggregate) and first.name == "sum" and not others
            own = Form(form.parts, Fraction(0))
            is_negative = isinstance(factor, Fraction) and factor < 0
            is_kept = keeps_scale and (others or (is_mean and not is_negative))
            found.append(own if is_kept else own.times(normal(1 / factor)))
        ratio = normal(factor / found[0].parts.get(first, Fraction(1)))
        is_about_one &= found[0].times(ratio).parts == form.parts
        return Form({letter: ratio}, form.constant).tree()

    restated = rewrite(event, lettered)
    return (found[0].tree(), restated) if found and is_about_one else None


def _with_one_random_side(comparison: Relation) -> Expr:
    if sum(map(is_random, comparison.terms)) < 2:
        return comparison
    links = zip(comparison.signs, pairwise(comparison.terms), strict=True)
    return both(
        *(
            relation(left - right, sign, number(0))
            if is_random(left) and is_random(right)
            else relation(left, sign, right)
            for sign, (left, right) in links
        )
    )
