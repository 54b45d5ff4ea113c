"""Going through an expression tree, and rewriting it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from operator import is_not

from exactprob.core.expr.nodes import At, Big, Expr, Integral, Relation


def children(node: Expr) -> list[Expr]:
    found: list[Expr] = []
    for part in vars(node).values():
        if isinstance(part, Expr):
            found.append(part)
        elif isinstance(part, tuple) and part and isinstance(part[0], Expr):
            found += part
    return found


def walk(node: Expr, stop: tuple[type, ...] = ()) -> Iterator[Expr]:
    """Every node, parents first, without looking inside those of a `stop` type."""
    waiting = [node]
    while waiting:
        yield (current := waiting.pop())
        if not isinstance(current, stop):
            waiting += reversed(children(current))


def holds_a(node: Expr, *kinds: type) -> bool:
    """Whether a node of one of these kinds stands anywhere in the tree."""
    return any(isinstance(part, kinds) for part in walk(node))


def node_count(node: Expr) -> int:
    return sum(1 for _ in walk(node))


def rewrite(node: Expr, replacement: Callable[[Expr], Expr | None]) -> Expr:
    """Replace, from the top down, each node for which `replacement` gives another."""
    new = replacement(node)
    if new is not None:
        return new
    parts = dict(vars(node))
    is_changed = False
    for name, part in parts.items():
        if isinstance(part, Expr):
            parts[name] = rewrite(part, replacement)
            is_changed |= parts[name] is not part
        elif isinstance(part, tuple) and part and isinstance(part[0], Expr):
            parts[name] = tuple([rewrite(member, replacement) for member in part])
            is_changed |= any(map(is_not, parts[name], part))
    return type(node)(*parts.values()) if is_changed else node


def with_values(node: Expr, values: Mapping[Expr, Expr]) -> Expr:
    """The node with these in place of its symbols or variables. The letter of an integral or sum stays."""

    def replacement(part: Expr) -> Expr | None:
        if isinstance(part, At):
            return part
        if not isinstance(part, Integral | Big) or (letter := bound_letter(part)) not in values:
            return values.get(part) if not children(part) else None
        others = {name: value for name, value in values.items() if name != letter}
        if not isinstance(part, Integral):
            return with_values(part, others)
        low, high = with_values(part.low, values), with_values(part.high, values)
        meaning = part.meaning and with_values(part.meaning, values)
        return type(part)(with_values(part.body, others), part.letter, low, high, meaning)

    return rewrite(node, replacement) if values else node


def bound_letter(node: Integral | Big) -> Expr | None:
    """The x of ∫ … dx, or the k of a Σ from k = 0."""
    if isinstance(node, Integral):
        return node.letter
    return node.below.terms[0] if isinstance(node.below, Relation) else None
