"""Checking a derivation twice: laws on a generic distribution, and numbers in the problem's own model.

Either check alone is too weak. A table may happen to have P(S | L) = P(L | S), which hides a swapped
conditional; and a step that holds in general may still have the wrong counts put into it.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from exactprob.core.blocks import Chain, Formula, Grid, Step
from exactprob.core.derivation import Derivation, Law
from exactprob.core.errors import NoValue, VerificationError
from exactprob.core.evaluate import equal, is_true
from exactprob.core.events import Is, Prob, Var, variables_in
from exactprob.core.expr import Big, Expr, Known, Relation, rewrite, walk
from exactprob.core.generic import Assumption, generic_world
from exactprob.core.numbers import Value
from exactprob.core.values import same
from exactprob.core.world import World

_CLASSES_TRIED = 4


class _Remembering(World):
    """Each probability stands in two steps; this asks the model once."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._known: dict[Expr, Value] = {}

    def leaf(self, node: Expr) -> Value:
        if node not in self._known:
            self._known[node] = self._world.leaf(node)
        return self._known[node]


def verify(derivation: Derivation) -> int:
    """The number of steps checked. Raises VerificationError at the first that does not hold."""
    checked, world = 0, _Remembering(derivation.world)
    for position, block in enumerate(derivation.blocks, 1):
        try:
            if isinstance(block, Chain):
                _check_chain(block, world, in_symbols=isinstance(derivation.result, Law))
                checked += len(block.steps)
            for claim in _claims(block):
                _check_claim(claim, world)
                checked += 1
        except (NoValue, ZeroDivisionError) as error:
            raise VerificationError(f"block {position} cannot be evaluated: {error!r:.200}") from error
        except VerificationError as error:
            raise VerificationError(f"block {position}: {error}") from None
    return checked


def has_probabilities(expr: Expr) -> bool:
    return any(isinstance(node, Prob) for node in walk(expr, stop=(Known,)))


def is_law(left: Expr, right: Expr, assumes: Assumption | None = None, over: Var | None = None) -> bool:
    """Whether left = right for every distribution that meets the assumption, or left ∝ right `over` a variable."""
    # Variables compare by name, so their values join the key. Variants of one problem share their laws.
    domains = tuple((var.domain.values, *var.domain.ranks.items()) for var in variables_in(left, right, over))
    return _is_law(left, right, assumes, over, domains)


@lru_cache(maxsize=512)
def _is_law(left: Expr, right: Expr, assumes: Assumption | None, over: Var | None, _domains: object) -> bool:
    world = generic_world(assumes)
    if over is None:
        return equal(world.value(left), world.value(right))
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
    """a : b = c : d. Integers spare the gcds, which dominate for long documents."""
    if not all(isinstance(value, Fraction) for value in (a, b, c, d)):
        return same(a * d, b * c)
    return bool(
        a.numerator * d.numerator * b.denominator * c.denominator
        == b.numerator * c.numerator * a.denominator * d.denominator
    )


def _with_value(expr: Expr, var: Var, value: str) -> Expr:
    def replacement(node: Expr) -> Expr | None:
        if isinstance(node, Big) and node.operator == "sum":
            return node  # a sum binds its own variable
        return Is(var, value) if isinstance(node, Is) and node.var == var else None

    return rewrite(expr, replacement)


def _check_chain(chain: Chain, world: World, in_symbols: bool) -> None:
    before = chain.start
    for number, step in enumerate(chain.steps, 1):
        claims_law = not step.by_model and has_probabilities(before) and has_probabilities(step.expr)
        if claims_law and not is_law(before, step.expr, step.assumes, step.over):
            raise VerificationError(f"step {number} is not a law of probability under what it assumes")
        if not (claims_law and in_symbols) and not _holds_in(world, before, step):
            raise VerificationError(f"step {number} does not hold for this problem's numbers")
        before = step.expr


def _holds_in(world: World, before: Expr, step: Step) -> bool:
    if step.over is not None:
        return is_proportional(before, step.expr, step.over, world)
    return equal(world.value(before), world.value(step.expr))


def _claims(block: object) -> Iterator[Relation]:
    if isinstance(block, Formula) and not block.stated and isinstance(block.expr, Relation):
        yield block.expr
    if isinstance(block, Grid) and block.checked:
        yield from (cell for row in block.rows for cell in row if isinstance(cell, Relation))


def _check_claim(claim: Relation, world: World) -> None:
    if not is_true(claim, world.leaf):
        raise VerificationError("a displayed relation does not hold")
