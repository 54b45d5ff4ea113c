"""Probabilities as the search sees them: one object for each way to write one, whatever the order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from exactprob.core.expr.events import (
    Alias,
    And,
    In,
    Is,
    Not,
    Or,
    Prob,
    Var,
    both,
    either,
    negated,
    prob,
    variables_in,
)
from exactprob.core.expr.nodes import Expr, Relation, relation
from exactprob.core.expr.scope import Scope
from exactprob.core.expr.walking import walk
from exactprob.topics.given.solving.space import Space

_OPPOSITE_SIGN = {"<": "≥", "≥": "<", ">": "≤", "≤": ">", "=": "≠", "≠": "="}


@dataclass(frozen=True, eq=False)
class Part:
    """One member of a conjunction. `names` are the variables that it speaks of."""

    expr: Expr
    mask: int
    names: frozenset[str]


Parts = tuple[Part, ...]


@dataclass(eq=False)
class Quantity:
    """P(event | given). `within` is the mask of the condition, and `hit` that of both."""

    event: Parts
    given: Parts
    hit: int
    within: int

    @cached_property
    def term(self) -> Prob:
        return prob(written(self.event), written(self.given))

    @property
    def meaning(self) -> tuple[int, int]:
        return self.hit, self.within


def written(parts: Parts) -> Expr:
    return both(*(part.expr for part in parts))


def without(parts: Parts, left_out: Iterable[Part]) -> Parts:
    gone = set(left_out)
    return tuple(part for part in parts if part not in gone)


def names_in(parts: Iterable[Part]) -> frozenset[str]:
    return frozenset(name for part in parts for name in part.names)


def repeated_names(parts: Parts) -> set[str]:
    counts = Counter(node.name for node in walk(written(parts)) if isinstance(node, Var))
    return {name for name, count in counts.items() if count > 1}


def is_negative(event: Expr) -> bool:
    return isinstance(event, Not)


class Quantities:
    """Makes each Part and Quantity once, so that they can be compared by identity."""

    def __init__(self, scope: Scope, space: Space) -> None:
        self.scope, self.space = scope, space
        self._ranks = {name: rank for rank, name in enumerate(scope.variables)}
        self._parts: dict[Hashable, Part] = {}
        self._opposites: dict[Part, Parts] = {}
        self._quantities: dict[tuple[frozenset[Part], frozenset[Part]], Quantity] = {}

    def parts(self, event: Expr | None) -> Parts:
        match event:
            case None:
                return ()
            case And(members):
                return tuple(dict.fromkeys(part for member in members for part in self.parts(member)))
            case Not(Not(inner)):
                return self.parts(inner)
        key = (frozenset(event.parts),) if isinstance(event, Or) else event
        if key not in self._parts:
            names = frozenset(var.name for var in variables_in(event))
            self._parts[key] = Part(event, self.space.mask(event), names)
        return (self._parts[key],)

    def mask(self, parts: Parts) -> int:
        found = self.space.everything
        for part in parts:
            found &= part.mask
        return found

    def of(self, event: Parts, given: Parts = ()) -> Quantity:
        key = (frozenset(event), frozenset(given))
        if key not in self._quantities:
            within = self.mask(given)
            event, given = self.ordered(event), self.ordered(given)
            self._quantities[key] = Quantity(event, given, self.mask(event) & within, within)
        return self._quantities[key]

    def ordered(self, parts: Parts) -> Parts:
        """The parts in the order in which the facts introduce their variables."""
        return tuple(
            sorted(dict.fromkeys(parts), key=lambda p: min(map(self._ranks.__getitem__, p.names), default=0))
        )

    def read(self, term: Prob) -> Quantity:
        return self.of(self.parts(term.event), self.parts(term.given))

    def values(self, name: str) -> list[Part]:
        """name = value for each value; an event and its opposite."""
        var = self.scope.var(name)
        events: list[Expr] = [self.scope.equals(var, value) for value in var.domain.values or ()]
        return [self.parts(e)[0] for e in ([events[0], Not(events[0])] if var.domain.is_event else events)]

    def opposite(self, parts: Parts) -> Parts:
        """The complement, by De Morgan's laws where they make it plainer."""
        if len(parts) > 1:
            whole = written(parts)
            if all(is_negative(part.expr) for part in parts):
                return self.parts(either(negated(part.expr) for part in parts))
            return self.parts(Not(whole))
        (part,) = parts
        if part not in self._opposites:
            self._opposites[part] = self.parts(self._opposite(part.expr))
        return self._opposites[part]

    def _opposite(self, event: Expr) -> Expr:
        match event:
            case Or(members):
                return both(*map(self._opposite, members))
            case Is(var, value) if not var.domain.is_event and len(var.domain.values or ()) == 2:
                return self.scope.equals(var, next(v for v in var.domain.values or () if v != value))
            case Relation((left, right), (sign,)) if sign in _OPPOSITE_SIGN:
                return relation(left, _OPPOSITE_SIGN[sign], right)
        return negated(event)

    def any_value(self, name: str) -> Parts:
        var = self.scope.var(name)
        return self.parts(In(var, var.domain.values or ()))

    def narrowed(self, event: Expr, within: int) -> Expr:
        """The event without the members that a condition has already decided."""
        match event:
            case Alias(_, inner):
                shorter = self.narrowed(inner, within)
                return event if shorter == inner else shorter
            case Not(inner):
                return negated(self.narrowed(inner, within))
            case And(members) | Or(members):
                idle = within if isinstance(event, And) else 0
                kept = [self.narrowed(m, within) for m in members if self.space.mask(m) & within != idle]
                return event if not kept else both(*kept) if isinstance(event, And) else either(kept)
        return event

    def is_variable(self, part: Expr) -> bool:
        """Whether knowing this part of an independence is knowing one whole variable."""
        named = variables_in(part)
        return isinstance(part, Var) or (len(named) == 1 and len(named[0].domain.values or ()) == 2)
