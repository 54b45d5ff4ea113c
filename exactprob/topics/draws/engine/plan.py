"""An event taken apart for counting draw by draw: its logic, its atoms, and what they read of each draw."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias, cast

from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import compare, normal
from exactprob.core.expr.events import EACH_INDEX, Aggregate, Alias, And, Not, Or, Var, variables_in
from exactprob.core.expr.nodes import Add, Call, Expr, Mul, Relation, spelled_out
from exactprob.core.expr.walking import rewrite, walk
from exactprob.topics.draws.engine.compiled import Function, aggregates_in, compiled, links
from exactprob.topics.draws.urn import Feature, Reading

# What is still open of an event: settled, (atom, wanted truth), or (is an "and", parts).
Logic: TypeAlias = "bool | tuple[int, bool] | tuple[bool, frozenset[Logic]]"
Fold = Callable[[Reading, Reading], Reading]


def _is_less(one: Reading, other: Reading) -> bool:
    return compare(normal(cast(Value, one)), normal(cast(Value, other))) < 0


_EXTREMES: dict[str, Fold] = {
    "min": lambda one, other: other if _is_less(other, one) else one,
    "max": lambda one, other: other if _is_less(one, other) else one,
}


def at_draw(node: Expr, draw: int | None) -> Expr:
    """The same event or term, said of another draw."""
    return rewrite(node, lambda part: Var.of(part.domain, draw) if isinstance(part, Var) else None)


def at_each_draw(node: Expr) -> Expr:
    """The argument of a sum or count as it is printed, with i for the draw that it does not name."""
    return rewrite(node, lambda at: at_draw(at, EACH_INDEX) if isinstance(at, Var) and not at.index else None)


def only_draw(node: Expr) -> int | None:
    """The one draw that the node speaks of."""
    draws = {var.index or 1 for var in variables_in(node)}
    return draws.pop() if len(draws) == 1 and not aggregates_in(node) else None


def is_label_comparison(node: Expr) -> bool:
    return (
        isinstance(node, Relation)
        and set(node.signs) <= {"=", "≠"}
        and all(isinstance(term, Var) for term in node.terms)
    )


@dataclass(frozen=True)
class Slot(Expr):
    """A feature of one draw, or the running total, product or extreme of features of several."""

    reads: tuple[tuple[int, Feature], ...]
    fold: Fold = operator.add


@dataclass(frozen=True)
class Atom:
    """`needs` are the places that `value` reads. It is known after draw `due`, unless it has aggregates."""

    value: Function
    needs: frozenset[int]
    due: int | None


class Plan:
    """An event and a term, taken apart into what to remember of each draw and when to test it."""

    def __init__(self, event: Expr, term: Expr | None) -> None:
        self.places: dict[Expr, int] = {}
        self.atoms: list[Atom] = []
        self._numbers: dict[Expr, int] = {}
        self.logic = self._logic(event, True)
        if isinstance(term, Var):
            self.term: Atom | None = self._atom(_label(term))
        else:
            self.term = None if term is None else self._atom(rewrite(term, self._lifted))
        self.slots = {place: node for node, place in self.places.items() if isinstance(node, Slot)}
        self.aggregates = {place: node for node, place in self.places.items() if isinstance(node, Aggregate)}
        self.draws = sorted({draw for slot in self.slots.values() for draw, _ in slot.reads})
        self.open_atoms = cache(_open_atoms)
        self.needs = cache(self._needs)

    def labels_named(self, aggregate: Aggregate) -> dict[Var, int]:
        """Where the labels are kept that an aggregate such as count(day = day[1]) refers to."""
        return {var: self.places[_label(var)] for var in variables_in(aggregate) if var.index}

    def test(self, logic: Logic) -> Function:
        if isinstance(logic, bool):
            return lambda _: logic
        head, rest = logic
        if isinstance(rest, bool):
            value = self.atoms[head].value
            return value if rest else lambda values: not value(values)
        tests, gather = [self.test(part) for part in rest], all if head else any
        return lambda values: gather(test(values) for test in tests)

    def _needs(self, logic: Logic) -> frozenset[int]:
        atoms = [self.atoms[number] for number in self.open_atoms(logic)]
        return frozenset(place for atom in (*atoms, self.term) if atom for place in atom.needs)

    def _logic(self, event: Expr, truth: bool) -> Logic:
        if isinstance(event, Alias | Not):
            return self._logic(event.event, truth != isinstance(event, Not))
        if draw := only_draw(event):
            lifted: Expr = Slot(((draw, at_draw(event, None)),))
        elif isinstance(event, And | Or):
            parts = [self._logic(part, truth) for part in spelled_out(event.parts)]
            return _joined(isinstance(event, And) == truth, parts)
        elif isinstance(event, Relation) and len(event.signs) > 1:
            return self._logic(And(links(event)), truth)
        elif isinstance(event, Relation) and is_label_comparison(event):
            lifted = Relation(tuple(_label(var) for var in event.terms if isinstance(var, Var)), event.signs)
        else:
            lifted = rewrite(event, self._lifted)
        if lifted not in self._numbers:
            self._numbers[lifted] = len(self.atoms)
            self.atoms.append(self._atom(lifted))
        return self._numbers[lifted], truth

    def _lifted(self, node: Expr) -> Expr | None:
        if isinstance(node, Aggregate):
            return node
        if draw := only_draw(node):
            return Slot(((draw, at_draw(node, None)),))
        if isinstance(node, Add):
            return Add(self._folded(node.terms, operator.add))
        if isinstance(node, Mul):
            return Mul(self._folded(node.factors, operator.mul))
        if isinstance(node, Call) and node.name in _EXTREMES:
            return replace(node, args=self._folded(node.args, _EXTREMES[node.name]))
        return None

    def _folded(self, members: tuple[Expr, ...], fold: Fold) -> tuple[Expr, ...]:
        reads = tuple((draw, at_draw(member, None)) for member in members if (draw := only_draw(member)))
        others = tuple(rewrite(member, self._lifted) for member in members if not only_draw(member))
        return (Slot(reads, fold), *others) if reads else others

    def _atom(self, lifted: Expr) -> Atom:
        parts = [part for part in walk(lifted, stop=(Slot, Aggregate)) if isinstance(part, Slot | Aggregate)]
        aggregates = [part for part in parts if isinstance(part, Aggregate)]
        parts += [_label(var) for var in variables_in(*aggregates) if var.index]
        needs = frozenset(self.places.setdefault(part, len(self.places)) for part in parts)
        draws = [draw for part in parts if isinstance(part, Slot) for draw, _ in part.reads]
        return Atom(compiled(lifted, self.places), needs, None if aggregates else max(draws, default=None))


def _label(var: Var) -> Slot:
    return Slot(((var.index or 1, var.name),))


def _joined(is_and: bool, parts: list[Logic]) -> Logic:
    if any(part is (not is_and) for part in parts):
        return not is_and
    rest = frozenset(part for part in parts if not isinstance(part, bool))
    return (is_and, rest) if len(rest) > 1 else next(iter(rest), is_and)


def _open_atoms(logic: Logic) -> frozenset[int]:
    if isinstance(logic, bool):
        return frozenset()
    head, rest = logic
    return frozenset((head,)) if isinstance(rest, bool) else frozenset().union(*map(_open_atoms, rest))


def settled(logic: Logic, known: Mapping[int, bool]) -> Logic:
    """What is left open once these atoms are known."""
    if isinstance(logic, bool):
        return logic
    head, rest = logic
    if isinstance(rest, bool):
        return known[head] == rest if head in known else logic
    return _joined(bool(head), [settled(part, known) for part in rest])
