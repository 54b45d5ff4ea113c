"""Whether a step between probabilities holds for every distribution that meets what it assumes."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from exactprob.core.derivation.assumptions import Assumption
from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import same
from exactprob.core.expr.evaluate import equal
from exactprob.core.expr.events import Is, Prob, Var, variables_in
from exactprob.core.expr.nodes import Big, Expr, Known
from exactprob.core.expr.walking import rewrite, walk
from exactprob.core.verification.generic import generic_world
from exactprob.core.verification.number_line import on_finite_lines

_CLASSES_TRIED = 4


def has_probabilities(expr: Expr) -> bool:
    return any(isinstance(node, Prob) for node in walk(expr, stop=(Known,)))


def is_law(left: Expr, right: Expr, assumes: Assumption | None = None, over: Var | None = None) -> bool:
    """Whether left = right for every distribution that meets the assumption, or left ∝ right `over` a variable."""
    # Variables compare by name, so their values join the key. Variants of one problem share their laws.
    domains = (var.domain for var in variables_in(left, right, over))
    key = tuple((domain.values, domain.line, *domain.ranks.items()) for domain in domains)
    return _is_law(left, right, assumes, over, key)


@lru_cache(maxsize=512)
def _is_law(left: Expr, right: Expr, assumes: Assumption | None, over: Var | None, _domains: object) -> bool:
    world = generic_world(assumes)
    left, right = on_finite_lines((left, right))
    if over is None:
        return equal(world.value_or_vector(left), world.value_or_vector(right))
    return is_proportional(left, right, over, world)


def is_proportional(left: Expr, right: Expr, over: Var, world: World) -> bool:
    """Whether left / right is the same for the value that they name and for the variable's other values."""
    top, bottom = world.value(left), world.value(right)
    others = (over.domain.values or ("another",))[:_CLASSES_TRIED]
    sides = ((_with_value(left, over, value), _with_value(right, over, value)) for value in others)
    return all(
        _same_ratio(top, bottom, world.value(other_left), world.value(other_right))
        for other_left, other_right in sides
        if (other_left, other_right) != (left, right)
    )


def _same_ratio(a: Value, b: Value, c: Value, d: Value) -> bool:
    """Whether a : b = c : d."""
    if (
        isinstance(a, Fraction)
        and isinstance(b, Fraction)
        and isinstance(c, Fraction)
        and isinstance(d, Fraction)
    ):
        # Integers spare the gcds, which dominate in long products.
        return (
            a.numerator * d.numerator * b.denominator * c.denominator
            == b.numerator * c.numerator * a.denominator * d.denominator
        )
    return same(a * d, b * c)


def _with_value(expr: Expr, var: Var, value: str) -> Expr:
    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Big) and node.operator == "sum":
            return node  # a sum binds its own variable
        return Is(var, value) if isinstance(node, Is) and node.var == var else None

    return rewrite(expr, replacement)
