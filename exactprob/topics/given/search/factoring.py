"""An event under a condition, rewritten so that it names each of its events once: a bridge circuit becomes
a series of parallel parts as soon as the state of the bridge is known."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from exactprob.core.expr.events import Not, Or, both, either
from exactprob.core.expr.nodes import Expr
from exactprob.topics.given.search.quantities import Quantities, Quantity, names_in

_MOST_NAMES = 6


def factored(known: Quantities, quantity: Quantity) -> Expr | None:
    """The event with each name once, or None. The condition must fix single events."""
    space, fixed = known.space, names_in(quantity.given)
    names = [name for name in known.scope.variables if name in names_in(quantity.event) - fixed]
    is_plain = all(len(part.names) == 1 for part in quantity.given) and len(names) <= _MOST_NAMES
    if not is_plain or not all(known.scope.variables[name].is_event for name in (*names, *fixed)):
        return None
    return _once_each(known, space.ignoring(quantity.hit, fixed), names)


def _once_each(known: Quantities, mask: int, names: Sequence[str]) -> Expr | None:
    space = known.space
    names = [name for name in names if space.ignoring(mask, [name]) != mask]
    if len(names) == 1:
        event = known.values(names[0])[0]
        return event.expr if event.mask == mask else Not(event.expr)
    for others in (group for size in range(len(names) - 1) for group in combinations(names[1:], size)):
        left = [names[0], *others]
        right = [name for name in names if name not in left]
        for flip in (0, space.everything):  # an "or" is an "and" of the complements
            halves = [space.ignoring(mask ^ flip, side) for side in (right, left)]
            if halves[0] & halves[1] == mask ^ flip:
                one, other = (_once_each(known, half ^ flip, names) for half in halves)
                if one is None or other is None:
                    return None
                members = (
                    m for side in (one, other) for m in (side.parts if isinstance(side, Or) else (side,))
                )
                return either(members) if flip else both(one, other)
    return None
