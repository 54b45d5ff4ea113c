"""A formula in the form in which a book on chains prints it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

import sympy

from exactprob.core.exact import symbolic
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.nodes import Add, Expr, Mul, Neg, number, total
from exactprob.core.expr.walking import node_count


def in_positive_factors(formula: Value, point: Mapping[str, Fraction]) -> Expr:
    """(1 − a)/(1 − ab), and not (a − 1)/(ab − 1): each factor is positive at the point."""
    top, bottom = (_factored(half, point) for half in sympy.fraction(sympy.cancel(formula)))
    if isinstance(top, Neg) and isinstance(bottom, Neg):
        top, bottom = top.operand, bottom.operand
    return top if bottom == number(1) else top / bottom


def _factored(polynomial: sympy.Expr, point: Mapping[str, Fraction]) -> Expr:
    size, factors = sympy.factor_list(polynomial)
    shown = []
    for factor, power in factors:
        value = symbolic.substituted(factor, point)
        if isinstance(value, Fraction) and value < 0:
            factor, size = -factor, size * (-1) ** power
        shown.append(_sum(factor) if power == 1 else _sum(factor) ** int(power))
    shown = [symbolic.as_tree(abs(size))] * (abs(size) != 1 or not shown) + sorted(shown, key=node_count)
    product = shown[0] if len(shown) == 1 else Mul(tuple(shown), tight=True)
    return product if size > 0 else Neg(product)


def _sum(polynomial: sympy.Expr) -> Expr:
    """By rising degree, and beginning with a positive term."""
    tree = symbolic.as_tree(polynomial)
    terms = sorted(tree.terms if isinstance(tree, Add) else (tree,), key=_degree)
    first = next((term for term in terms if not isinstance(term, Neg)), terms[0])
    return total((first, *(term for term in terms if term is not first)))


def _degree(term: Expr) -> int:
    formula = symbolic.to_sympy(evaluate(term))
    return int(sympy.total_degree(formula))
