"""Events that only say which of some independent continuous variables is less than which."""

from __future__ import annotations

from itertools import pairwise

from exactprob.core.expr.events import Var, conjuncts
from exactprob.core.expr.nodes import Call, Expr, Relation
from exactprob.topics.variables.setting import Setting

MOST_ORDERED = 7


def ordered_pairs(setting: Setting, event: Expr) -> list[tuple[Var, Var]] | None:
    """Each lesser variable with a greater one, such as (A, B) and (A, C) for A < min(B, C). None for other events."""
    pairs: list[tuple[Expr, Expr]] = []
    for part in conjuncts(setting.written_out(event, MOST_ORDERED)):
        if not isinstance(part, Relation) or "≠" in part.signs:
            return None
        for sign, (left, right) in zip(part.signs, pairwise(part.terms), strict=True):
            if sign == "=":  # A = min(A, B, C) says that A ≤ min(A, B, C)
                one, extreme = (left, right) if isinstance(right, Call) else (right, left)
                if not isinstance(extreme, Call) or one not in extreme.args:
                    return None
                less, more = (one, extreme) if extreme.name == "min" else (extreme, one)
            else:
                less, more = (left, right) if sign in "<≤" else (right, left)
            found = [(low, high) for low in _members(less, "max") for high in _members(more, "min")]
            pairs += (pair for pair in found if pair[0] != pair[1] or sign in "<>")
    plain = [
        (low, high) for low, high in pairs if isinstance(low, Var) and isinstance(high, Var) and low != high
    ]
    named = list(dict.fromkeys(var for pair in plain for var in pair))
    if len(plain) < len(pairs) or not 2 <= len(named) <= MOST_ORDERED or any(map(setting.is_discrete, named)):
        return None
    are_apart = len(setting.independent_groups(named)) == len(named) == len(setting.needed_for(*named))
    return list(dict.fromkeys(plain)) if are_apart else None


def _members(term: Expr, name: str) -> tuple[Expr, ...]:
    return term.args if isinstance(term, Call) and term.name == name else (term,)
