"""What has to be remembered of a part of the draws to know its aggregates, and how two parts combine."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import cast

from exactprob.core.errors import InputError
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.events import Aggregate, And, Var
from exactprob.core.expr.nodes import Expr, Num, Relation, Vector
from exactprob.topics.draws.engine.compiled import Function, aggregates_in, compiled, conditions_on
from exactprob.topics.draws.urn import Feature, Rational, Reading

GROUPINGS = ("distinct", "pattern")
Summary = tuple[Reading, ...]
Sizes = tuple[int, ...]
Merge = Callable[[Reading, Reading], Reading]


def feature_of(aggregate: Aggregate) -> Feature:
    """What an aggregate reads of each item. Groups are told apart by label, so 1 is not 01."""
    argument = aggregate.argument
    return argument.name if aggregate.name in GROUPINGS and isinstance(argument, Var) else argument


@dataclass(frozen=True)
class Bounds:
    """What the event demands of one aggregate: a value that is `allowed`, or the pattern `shape`.

    Counts from `cap` on are all the same to it. An extreme must pass the `test`.
    """

    allowed: frozenset[int] | None = None
    shape: Sizes | None = None
    cap: int | None = None
    test: Function | None = None

    @property
    def is_binding(self) -> bool:
        return self.allowed is not None or self.shape is not None

    @staticmethod
    def of(aggregate: Aggregate, event: Expr, term: Expr | None, times: int) -> Bounds:
        own = conditions_on(aggregate, event)
        if aggregate.name == "pattern":
            return Bounds(shape=next(filter(None, map(shape_of, own)), None))
        test = compiled(And(own), {aggregate: 0})
        if aggregate.name not in ("count", "distinct"):
            return Bounds(test=test if own and aggregate.name != "sum" else None)
        allowed = frozenset(k for k in range(times + 1) if test((k,))) if own else None
        can_cap = aggregate.name == "count" and aggregate not in aggregates_in(term)
        return Bounds(allowed, cap=_cap(aggregate, event) if can_cap else None)


def shape_of(event: Expr) -> Sizes | None:
    """The sizes, if the event is pattern(…) = sizes."""
    match event:
        case Relation((Aggregate("pattern"), Vector(sizes)), ("=",)):
            return tuple(int(size.value) for size in sizes if isinstance(size, Num))
    return None


def _cap(aggregate: Aggregate, event: Expr) -> int | None:
    cap = 0
    for atom in atoms(event):
        if aggregate in aggregates_in(atom):
            others = (
                [term for term in atom.terms if term != aggregate] if isinstance(atom, Relation) else [atom]
            )
            if not all(isinstance(term, Num) for term in others):
                return None
            cap = max([cap, *(math.floor(term.value) + 1 for term in others if isinstance(term, Num))])
    return cap


def fits(sizes: Sizes, shape: Sizes) -> bool:
    return len(sizes) <= len(shape) and all(map(operator.le, sizes, shape))


def _side_by_side(one: Sizes, other: Sizes) -> Sizes:
    return tuple(sorted(one + other, reverse=True))


class Tally:
    """One aggregate. `column` holds its argument for each item."""

    def __init__(self, name: str, column: Sequence[Reading], bounds: Bounds, times: int) -> None:
        self.name, self.column, self.bounds, self.times = name, column, bounds, times
        allowed = bounds.allowed
        self.least, self.most = (0, times) if allowed is None else (min(allowed or [0]), max(allowed or [-1]))
        self.empty: Reading = 0
        self.merge: Merge = operator.add
        self.numbers = cast(Sequence[Rational], column)  # for all but distinct and pattern
        if name in ("sum", "min", "max") and not all(isinstance(v, int | Fraction) for v in set(column)):
            raise InputError(f"{name}(…) needs a fraction for each item. Move roots and symbols outside it.")
        if name in ("min", "max"):
            self.empty = max(self.numbers) if name == "min" else min(self.numbers)
            self.merge = cast(Merge, min if name == "min" else max)
        elif (cap := bounds.cap) is not None:
            self.merge = cast(Merge, lambda one, other: min(one + other, cap))
        self._furthest: Reading | None = None
        if bounds.test:
            passing = [value for value in set(column) if bounds.test((value,))]
            self._furthest = reduce(self.merge, [self.empty, *passing])

    def admits(self, item: int) -> bool:
        """False for an item that would push the extreme past all that the event allows."""
        return self._furthest is None or self.merge(self.column[item], self._furthest) == self._furthest

    def copies(self, item: int, count: int) -> Reading:
        """The summary of `count` items like this one."""
        if self.name in ("min", "max"):
            return self.column[item] if count else self.empty
        return self.merge(0, self.numbers[item] * count)

    def is_viable(self, summary: Reading, drawn: int) -> bool:
        """Whether the event can still occur, when this sums up at least `drawn` of the draws."""
        if self.bounds.allowed is None:
            return True
        count = cast(int, summary)
        can_catch_up = count >= self.least or drawn - count <= self.times - self.least
        return count <= self.most and can_catch_up

    def value(self, summary: Reading) -> Reading:
        return summary


class ByGroup(Tally):
    """distinct or pattern, when the items are gone through one whole group at a time."""

    def __init__(self, name: str, column: Sequence[Reading], bounds: Bounds, times: int) -> None:
        super().__init__(name, column, bounds, times)
        if name == "pattern":
            self.empty, self.merge = (), cast(Merge, _side_by_side)

    def copies(self, item: int, count: int) -> Reading:
        return self.empty

    def is_viable(self, summary: Reading, drawn: int) -> bool:
        shape = self.bounds.shape
        return super().is_viable(summary, drawn) if shape is None else fits(cast(Sizes, summary), shape)


class AcrossGroups(Tally):
    """distinct or pattern of a second attribute. One integer holds a field of bits for each of its values."""

    def __init__(self, name: str, column: Sequence[Reading], bounds: Bounds, times: int) -> None:
        super().__init__(name, column, bounds, times)
        self._width = 1 if name == "distinct" else times.bit_length()
        self._fields = {value: self._width * index for index, value in enumerate(dict.fromkeys(column))}
        self.merge = operator.or_ if name == "distinct" else operator.add

    def copies(self, item: int, count: int) -> Reading:
        return (min(count, 1) if self.name == "distinct" else count) << self._fields[self.column[item]]

    def is_viable(self, summary: Reading, drawn: int) -> bool:
        if self.bounds.shape is not None:
            return fits(self._sizes(cast(int, summary)), self.bounds.shape)
        return self.bounds.allowed is None or super().is_viable(cast(int, summary).bit_count(), drawn)

    def value(self, summary: Reading) -> Reading:
        fields = cast(int, summary)
        return fields.bit_count() if self.name == "distinct" else self._sizes(fields)

    def _sizes(self, fields: int) -> Sizes:
        sizes = ((fields >> field) % (1 << self._width) for field in self._fields.values())
        return tuple(sorted(filter(None, sizes), reverse=True))
