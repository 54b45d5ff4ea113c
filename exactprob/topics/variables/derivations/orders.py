"""The least and the greatest of independent variables, and the order that they come in."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from exactprob.core.derivation.blocks import Chain
from exactprob.core.expr.events import (
    Aggregate,
    Var,
    at_index,
)
from exactprob.core.expr.nodes import (
    Call,
    Expr,
    number,
    product,
    relation,
    total,
)
from exactprob.topics.variables.derivations.one_term import LETTER, Ranges
from exactprob.topics.variables.derivations.solver import Solver, step, why
from exactprob.topics.variables.engine.orders import ordered_pairs
from exactprob.topics.variables.engine.terms import (
    about_one_term,
    has_remainder,
    is_extreme,
)
from exactprob.topics.variables.setting import Moments

_ORDERS_LISTED = 3


def by_extremes(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """The least exceeds x if all do, and the greatest is at most x if all are."""
    about = None if has_remainder(event) else about_one_term(event, LETTER)
    if about is None or not is_extreme(term := about[0]) or not isinstance(term, Call | Aggregate):
        return None
    parts, is_least = term.args if isinstance(term, Call) else (term,), term.name == "min"
    if len(s.setting.independent_groups(parts)) < len(parts):
        return None
    ranges = Ranges(s, term, event, about[1])
    is_continuous = not any(s.setting.is_discrete(var) for var in s.setting.needed_for(term))
    if not (ranges.is_whole or (is_continuous and all(isinstance(part, Var | Aggregate) for part in parts))):
        return None

    def of_all(x: Expr) -> Expr:
        sign = ">" if is_least else "≤"
        if isinstance(term, Aggregate):
            return s.chance_of(relation(at_index(term.argument, 1), sign, x)) ** s.setting.count_of(term)
        return product(s.chance_of(relation(part, sign, x)) for part in parts)

    line = ranges.by_tails(ranges.spans, of_all, is_least)
    return s.finished(step(chain, line, why("all_above" if is_least else "all_below")))


def by_order(s: Solver, chain: Chain, event: Expr) -> Chain | None:
    """Exponential waits end first in proportion to their rates, and copies come in each order equally often."""
    if not (pairs := ordered_pairs(s.setting, event)):
        return None
    named = s.setting.needed_for(*(var for pair in pairs for var in pair))
    laws = [s.setting.laws[var.name] for var in named]
    orders = [
        order
        for order in permutations(named)
        if all(order.index(less) < order.index(more) for less, more in pairs)
    ]
    if not orders or any(isinstance(law, Moments) for law in laws):
        return None
    if len(named) > 2 and len(set(laws)) == 1:
        return s.closed(
            step(chain, number(len(orders)) / Call("factorial", (number(len(named)),)), why("orders"))
        )
    rates = {
        var: law.parameters[0]
        for var in named
        if (law := s.setting.own_law(var)) and law.name == "exponential"
    }
    if len(rates) < len(named):
        return None

    def is_first(waiting: Sequence[Var]) -> Expr:
        return rates[waiting[0]] / total(rates[var] for var in waiting)

    if len({less for less, _ in pairs}) == 1:
        return s.closed(step(chain, is_first(orders[0]), why("race")))
    if len(orders) > _ORDERS_LISTED:
        return None
    line = total(product(is_first(order[place:]) for place in range(len(named) - 1)) for order in orders)
    return s.closed(step(chain, line, why("races")))
