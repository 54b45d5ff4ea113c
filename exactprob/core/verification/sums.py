"""Writes out a Σ or Π term by term, from the body and the limits that are printed."""

from __future__ import annotations

from collections.abc import Sequence

from exactprob.core import limits
from exactprob.core.errors import NotChecked
from exactprob.core.expr.evaluate import as_fraction
from exactprob.core.expr.nodes import (
    Add,
    Big,
    Expr,
    Known,
    Mul,
    Relation,
    Running,
    SetOf,
    Sym,
    number,
    spelled_out,
)
from exactprob.core.expr.walking import holds_a, rewrite

_TOO_LONG = f"the body of a sum or product of over {limits.TERMS_CHECKED:,} terms"


def written_out(expr: Expr) -> Expr:
    """The expression with each Σ and Π replaced by its terms. Raises NotChecked where that cannot be done."""
    terms_left = limits.TERMS_CHECKED

    def expanded(node: Expr) -> Expr | None:
        nonlocal terms_left
        if not isinstance(node, Big):
            return node if isinstance(node, Known) else None
        running = node.running or (_from_limits(node),)
        terms_left -= len(running[0].values)
        if terms_left < 0:
            raise NotChecked(_TOO_LONG)
        terms = tuple(_terms(node.body, running))
        if holds_a(node.body, Big) or any(holds_a(value, Big) for each in running for value in each.values):
            terms = tuple(rewrite(term, expanded) for term in terms)
        return Add(terms) if node.operator == "sum" else Mul(terms)

    return rewrite(expr, expanded)


def _terms(body: Expr, running: Sequence[Running]) -> list[Expr]:
    names = [each.name for each in running]
    turns = zip(*(each.values for each in running), strict=True)
    return [rewrite(body, dict(zip(names, values, strict=True)).get) for values in turns]


def _from_limits(big: Big) -> Running:
    """What k = 2 … 5 or k ∈ {1, 4} runs through."""
    match big.below:
        case Relation((Sym() as name, first), ("=",)) if big.above is not None:
            whole_numbers = range(int(as_fraction(first)), int(as_fraction(big.above)) + 1)
            if len(whole_numbers) > limits.TERMS_CHECKED:
                raise NotChecked(_TOO_LONG)
            return Running(name, tuple(map(number, whole_numbers)))
        case Relation((Sym() as name, SetOf(members)), ("∈",)):
            return Running(name, tuple(spelled_out(members)))
    raise NotChecked("the body of a sum or product whose terms are not listed")
