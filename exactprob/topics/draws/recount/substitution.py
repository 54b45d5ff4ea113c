"""What is left of an event or a term once the item of one draw is put into it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import pairwise

from exactprob.core.expr.events import CERTAIN, Aggregate, Alias, And, In, Is, Not, Or, Var
from exactprob.core.expr.nodes import Add, Call, Expr, Mul, Num, Relation, Rounded, relation, spelled_out
from exactprob.core.expr.outcomes import holds, term_value
from exactprob.core.expr.walking import rewrite
from exactprob.topics.draws.recount.experiment import is_constant
from exactprob.topics.draws.urn import Item

NEVER = Or(())


def event_after(event: Expr, draw: int, item: Item) -> Expr:
    """For x[1] < x[2] after a 3, this is 3 < x[2]. A decided event is CERTAIN or NEVER."""
    match event:
        case Alias(_, inner):
            return event_after(inner, draw, item)
        case Not(inner):
            return _opposite(event_after(inner, draw, item))
        case And(parts) | Or(parts):
            return _joined(type(event), (event_after(part, draw, item) for part in spelled_out(parts)))
        case Is(var) | In(var) if var.index == draw:
            return _decided(holds(event, [item] * draw))
        case Relation(terms, signs) if len(signs) > 1:
            links = (relation(a, sign, b) for sign, (a, b) in zip(signs, pairwise(terms), strict=True))
            return event_after(And(tuple(links)), draw, item)
        case Relation((Var() as one, Var() as other), ("=" | "≠" as sign,)):
            if draw not in (one.index, other.index):
                return event
            known, rest = (one, other) if one.index == draw else (other, one)
            same_label = event_after(Is(rest, item[known.name]), draw, item)
            return same_label if sign == "=" else _opposite(same_label)
        case Relation(terms, signs):
            left = Relation(tuple(term_after(term, draw, item) for term in terms), signs)
            return _decided(holds(left, ())) if is_constant(left) else left
    return event


def term_after(term: Expr, draw: int, item: Item) -> Expr:
    """For x[1] + x[2] + 1 after a 3, this is 4 + x[2]."""

    def gathered(build: Callable[[tuple[Expr, ...]], Expr], members: tuple[Expr, ...]) -> Expr:
        # With its constants as one, what is left is the same for all draws that have the same total.
        left = [rewrite(member, replacement) for member in members]
        constants = tuple(filter(is_constant, left))
        value = term_value(build(constants), ()) if len(constants) > 1 else None
        if value is None or isinstance(value, tuple):
            return build(tuple(left))
        return build((Rounded(value), *(member for member in left if not is_constant(member))))

    def replacement(node: Expr) -> Expr | None:
        match node:
            case Var(name, index) if index == draw:
                return Num(node.domain.number(item[name]))
            case Aggregate("count", counted):
                return Aggregate("count", event_after(counted, draw, item))
            case Aggregate("distinct" | "pattern" as name, Var(_, index)) if index == draw:
                return Aggregate(name, Num(Fraction(0)))  # any constant will do for a label
            case Add(members) | Mul(members):
                return gathered(type(node), members)
            case Call("min" | "max" as name, members):
                return gathered(partial(Call, name), members)
        return None

    return rewrite(term, replacement)


def _decided(truth: bool) -> Expr:
    return CERTAIN if truth else NEVER


def _opposite(event: Expr) -> Expr:
    return _decided(event is NEVER) if event is CERTAIN or event is NEVER else Not(event)


def _joined(connective: type[And | Or], parts: Iterable[Expr]) -> Expr:
    neutral, decisive = (CERTAIN, NEVER) if connective is And else (NEVER, CERTAIN)
    undecided = []
    for part in parts:
        if part is decisive:
            return decisive
        if part is not neutral:
            undecided.append(part)
    if len(undecided) > 1:
        return connective(tuple(undecided))
    return undecided[0] if undecided else neutral
