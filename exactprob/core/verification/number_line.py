"""Prepares events on numeric variables for the check of laws, which knows finite variables only.

A step names finitely many thresholds. They cut the line into pieces on which each of its events is constant,
so one point of each piece can stand for it: for X > 2 and X ≤ 2, the points 1, 2 and 3.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from exactprob.core.exact.numbers import fraction_text, read_number
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Aggregate, And, In, Is, Not, Var, variables_in
from exactprob.core.expr.nodes import Expr, Relation, Sym, number, relation
from exactprob.core.expr.walking import holds_a, rewrite, walk


def on_finite_lines(sides: Sequence[Expr]) -> list[Expr]:
    """The sides of a step, with each integer or real variable replaced by a finite one where that is exact."""
    if not any(var.domain.line for var in variables_in(*sides)):
        return list(sides)
    sides = [rewrite(side, _in_standard_form) for side in sides]
    comparisons = [node for side in sides for node in walk(side) if isinstance(node, Relation)]
    finite: dict[Expr, Expr] = {}
    for var in variables_in(*sides):
        own = [comparison for comparison in comparisons if var in variables_in(comparison)]
        thresholds = [_threshold(var, comparison) for comparison in own]
        if var.domain.line and own and None not in thresholds:
            points = _points(var.domain, (each for each in thresholds if each is not None))
            finite[var] = replace(var, domain=Variable(var.name, tuple(map(fraction_text, points))))
    return [rewrite(side, finite.get) for side in sides]


def _in_standard_form(node: Expr) -> Expr | None:
    """An event on such variables in terms of = and > alone, so that its opposite is seen to be one."""
    if not isinstance(node, Is | In | Relation) or not any(var.domain.line for var in variables_in(node)):
        return None
    if isinstance(node, Relation):
        links = zip(node.signs, pairwise(node.terms), strict=True)
        return And(tuple(_standard_link(left, sign, right) for sign, (left, right) in links))
    values = (node.value,) if isinstance(node, Is) else node.values
    return Not(And(tuple(Not(relation(node.var, "=", number(read_number(value)))) for value in values)))


def _standard_link(left: Expr, sign: str, right: Expr) -> Expr:
    match sign:
        case "<":
            return relation(right, ">", left)
        case "≤":
            return Not(relation(left, ">", right))
        case "≥":
            return Not(relation(right, ">", left))
        case "≠":
            return Not(relation(left, "=", right))
    return relation(left, sign, right)


def _threshold(var: Var, comparison: Relation) -> Fraction | None:
    """The fraction that the variable itself is compared with, if that is what the comparison does."""
    others = [term for term in comparison.terms if term != var]
    if len(others) != 1 or holds_a(others[0], Var, Aggregate, Sym):
        return None
    value = evaluate(others[0])
    return value if isinstance(value, Fraction) else None


def _points(variable: Variable, thresholds: Iterable[Fraction]) -> list[Fraction]:
    """At least one point of each piece, and none that the variable cannot take."""
    cuts = sorted(set(thresholds))
    if variable.line == "integers":
        return sorted({Fraction(math.floor(cut) + step) for cut in cuts for step in (-1, 0, 1)})
    between = ((low + high) / 2 for low, high in pairwise(cuts))
    return sorted({cuts[0] - 1, *cuts, *between, cuts[-1] + 1})
