"""Averages about the order of independent variables: over one of them, with the chance of the others at each node."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from exactprob.core.errors import NotChecked
from exactprob.core.expr.events import Var, both
from exactprob.core.expr.nodes import Expr, Sym, relation
from exactprob.core.expr.walking import with_values
from exactprob.core.verification.quadrature import Point
from exactprob.core.verification.rules import Rule
from exactprob.topics.shared.named_laws import ONE
from exactprob.topics.variables.checking.integration import Integration
from exactprob.topics.variables.setting import Setting, variable

WHOLE = variable("_")  # stands for a term in many variables
_BOUND = Sym("_x")


def of_extreme(
    setting: Setting, members: Sequence[tuple[Var, int]], is_least: bool, term: Expr, event: Expr, rule: Rule
) -> Any:
    """E[term · 1(event)], where WHOLE is the least or greatest of the members, each with its number of copies."""
    is_discrete, counts = setting.is_discrete(members[0][0]), [count for _, count in members]
    weak, strict = (
        [
            Integration(rule, setting, ONE, relation(var, sign, _BOUND), {}, is_inner=True)
            for var, _ in members
        ]
        for sign in ("≥>" if is_least else "≤<")
    )

    def is_first(place: int, letter: Sym, point: Point) -> Any:
        """The chance that no earlier copy or member reaches this value, and that no later one passes it."""
        at: Point = {_BOUND: point[letter]}
        later = [each(at) for each in weak]
        earlier = [each(at) for each in strict] if is_discrete else later
        own = sum(earlier[place] ** k * later[place] ** (counts[place] - 1 - k) for k in range(counts[place]))
        others = zip((*earlier[:place], 1, *later[place + 1 :]), counts, strict=True)
        return own * math.prod(chance**count for chance, count in others)

    total = 0
    for place, (var, _) in enumerate(members):
        own_term, own_event = (with_values(node, {WHOLE: var}) for node in (term, event))
        whole = Integration(rule, setting, own_term, own_event, {})
        whole.axes[-1].weights.append(partial(is_first, place, whole.axes[-1].letter))
        total += whole({})
    return total


def of_order(setting: Setting, pairs: Sequence[tuple[Var, Var]], rule: Rule) -> Any:
    """The chance that in each pair the first is less. One variable must be in all pairs."""
    hub = next((var for var in pairs[0] if all(var in pair for pair in pairs)), None)
    if hub is None:
        raise NotChecked("an order of several variables that are not all compared with the same one")
    whole = Integration(rule, setting, ONE, relation(hub, "=", hub), {})
    letter = whole.axes[0].letter
    for other in {var for pair in pairs for var in pair} - {hub}:
        event = both(*(relation(less, "<", more) for less, more in pairs if other in (less, more)))
        chance = Integration(rule, setting, ONE, with_values(event, {hub: _BOUND}), {}, is_inner=True)
        whole.axes[0].weights.append(partial(_at_bound, chance, letter))
    return whole({})


def _at_bound(chance: Integration, letter: Sym, point: Point) -> Any:
    return chance({_BOUND: point[letter]})
