"""An event as one condition for each draw, and what each draw leaves for the next."""

from __future__ import annotations

from exactprob.core.expr.events import CERTAIN, Alias, And, both, unnamed
from exactprob.core.expr.nodes import Expr, number, product, shortened
from exactprob.core.expr.walking import rewrite
from exactprob.topics.draws.engine.plan import at_draw, only_draw
from exactprob.topics.draws.world import DrawWorld


def taken_before(world: DrawWorld, event: Expr, earlier: dict[int, Expr]) -> int | None:
    """How many of the earlier draws took an item that meets the event; None if that is open."""
    overlaps = [(world.overlap(event, each), world.weight(each)) for each in earlier.values()]
    if any(0 < shared < own for shared, own in overlaps):
        return None
    return sum(shared > 0 for shared, _ in overlaps)


def ways_in_turn(world: DrawWorld, event: Expr) -> Expr | None:
    """The number of an event's outcomes as the choices for each draw, multiplied."""
    split = {} if unnamed(event) == CERTAIN else by_draw(event)
    if split is None:
        return None
    in_turn = list(split.items())
    choices = _choices(world, in_turn) or _choices(world, in_turn[::-1])
    if choices is None:
        return None
    free = world.times - len(split)
    if world.replace:
        rest = number(world.urn.total)
        return product((*shortened(map(number, choices)), *([rest**free] if free > 1 else [rest] * free)))
    choices += range(world.urn.total - len(split), world.urn.total - world.times, -1)
    return product(shortened(map(number, choices)))


def _choices(world: DrawWorld, in_turn: list[tuple[int, Expr]]) -> list[int] | None:
    choices = []
    for at, (_, event) in enumerate(in_turn):
        removed = 0 if world.replace else taken_before(world, event, dict(in_turn[:at]))
        if removed is None:
            return None
        choices.append(max(0, world.weight(event) - removed))
    return choices


def by_draw(event: Expr) -> dict[int, Expr] | None:
    """The event as one condition per draw, if it is that."""
    if draw := only_draw(event):
        return {draw: event}
    inner = unnamed(event)
    if not isinstance(inner, And):
        return None
    found: dict[int, Expr] = {}
    for part in inner.parts:
        if (split := by_draw(part)) is None:
            return None
        found.update({draw: both(found.get(draw), each) for draw, each in split.items()})
    return dict(sorted(found.items()))


def moved(event: Expr, draw: int) -> Expr:
    """The event for another draw. Its name does not move with it."""

    def without_names(node: Expr) -> Expr | None:
        return rewrite(node.event, without_names) if isinstance(node, Alias) else None

    return at_draw(rewrite(event, without_names), draw)
