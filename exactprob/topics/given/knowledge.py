"""Everything that a list of facts says about the joint table.

P(E | G) = v is the linear equation P(E, G) = v P(G), together with P(G) > 0. An independence is linear
only once the probabilities of one side are known; until then it stays `pending`, and the equations allow
more tables than the facts do.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from exactprob.core.errors import InputError, VerificationError, quoted
from exactprob.core.exact.numbers import Value
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob
from exactprob.core.expr.nodes import Add, Div, Expr, Mul, Neg, product
from exactprob.core.verification.law_check import has_probabilities
from exactprob.topics.given.cone import Cone, Row, combined
from exactprob.topics.given.space import Space, cells_of, refined
from exactprob.topics.shared.facts import Chance, Fact, Independence, Link

# A random variable, as values with the events on which it takes them. It is 0 elsewhere.
Weights = Sequence[tuple[Fraction, int]]


@dataclass(frozen=True)
class Equation:
    """Σ factor × P(event | given) = 0, with events as masks."""

    terms: tuple[tuple[Value, int], ...]
    given: int
    is_chance: bool = False

    @staticmethod
    def of_chance(event: int, given: int, value: Value) -> Equation:
        return Equation(((Fraction(1), event), (-value, given)), given, is_chance=True)

    @property
    def chance(self) -> Value:
        return -self.terms[1][0]

    def with_factors(self, change: Callable[[Value], Value]) -> Equation:
        return replace(self, terms=tuple((change(factor), mask) for factor, mask in self.terms))


@dataclass(frozen=True)
class Numbers:
    """How a value becomes a coefficient, and back."""

    lift: Callable[[Value], Any]
    lower: Callable[[Any], Value]


FRACTIONS = Numbers(Fraction, Fraction)


@dataclass(frozen=True)
class Bound:
    """`table` reaches the value. It is None when tables that fit the facts only come close."""

    value: Fraction
    table: Row | None


@dataclass
class Pending:
    """Partitions that are mutually independent within a context."""

    fact: Independence
    context: int
    parts: list[list[int]]
    used: set[int] = field(default_factory=set)


def equation(space: Space, fact: Chance | Link) -> Equation:
    if isinstance(fact, Chance):
        return Equation.of_chance(space.mask(fact.term.event), space.mask(fact.term.given), fact.value)
    try:
        linear = weighted(space, fact.left - fact.right)
    except ZeroDivisionError:
        raise InputError(f"fact {quoted(fact.text)} divides by 0. Correct the number.") from None
    if linear is None:
        raise InputError(
            f"fact {quoted(fact.text)} is beyond the method, which needs sums of multiples of probabilities "
            "with one condition. Multiply it out, or state an independence as independent(A, B)."
        )
    return Equation(*linear)


def weighted(space: Space, expr: Expr) -> tuple[tuple[tuple[Value, int], ...], int] | None:
    """A sum of multiples of probabilities with one condition, as weighted events and that condition."""
    linear = _linear(expr)
    conditions = {space.mask(term.given) for _, term in linear or () if term}
    if linear is None or len(conditions) > 1:
        return None
    return tuple((f, space.mask(term.event if term else None)) for f, term in linear), conditions.pop()


def _linear(expr: Expr, factor: Value = Fraction(1)) -> list[tuple[Value, Prob | None]] | None:
    if not has_probabilities(expr):
        return [(factor * evaluate(expr), None)]
    match expr:
        case Prob():
            return [(factor, expr)]
        case Neg(inner):
            return _linear(inner, -factor)
        case Div(top, bottom) if not has_probabilities(bottom):
            return _linear(top, factor / evaluate(bottom))
        case Mul(factors) if sum(map(has_probabilities, factors)) == 1:
            constant = evaluate(product(f for f in factors if not has_probabilities(f)))
            return _linear(next(filter(has_probabilities, factors)), factor * constant)
        case Add(terms):
            parts = [_linear(term, factor) for term in terms]
            return None if None in parts else [term for part in parts for term in part or ()]
    return None


def split(space: Space, facts: Iterable[Fact]) -> tuple[list[Equation], list[Independence]]:
    listed = list(facts)
    equations = [equation(space, fact) for fact in listed if not isinstance(fact, Independence)]
    return equations, [fact for fact in listed if isinstance(fact, Independence)]


class Knowledge:
    """The unknowns are the cells, and after them their total. `symbols` are those that the facts fix."""

    def __init__(
        self,
        space: Space,
        equations: Sequence[Equation],
        independences: Sequence[Independence],
        numbers: Numbers = FRACTIONS,
        zeros: Iterable[int] = (),
    ) -> None:
        self.space, self.numbers = space, numbers
        self.symbols: Mapping[str, Value] = {}
        self.cone = cone = Cone(numbers.lift(Fraction(1)))
        self.conditions = {space.everything, *(stated.given for stated in equations)}
        self.pending = [
            Pending(fact, context, [space.partition(part) for part in fact.parts])
            for fact in independences
            for context in space.contexts(fact.given)
        ]
        self._equations = equations
        self._independent = [replace(group, parts=list(group.parts)) for group in self.pending]
        self._reduced: dict[int, Row] = {}
        self._counts: list[int] = []
        self._stated = self._stated_chances(equations)
        self._occurring = self.conditions | {hit for (hit, _), chance in self._stated.items() if chance}
        if not self.is_numeric:
            cone.divisors.extend(filter(None, self._stated.values()))
        for cell in zeros:
            cone.require({cell: cone.one})
        # Independences first: their short rows leave few unknowns for the long rows of the other facts.
        self._use_independences(lambda group, block: self._stated.get((block & group.context, group.context)))
        for stated in equations:
            cone.require(combined(*((numbers.lift(f), self._row(m & stated.given)) for f, m in stated.terms)))
        cone.require({**dict.fromkeys(range(space.size), cone.one), space.size: -cone.one})
        self._settle()
        while self.is_consistent and self._use_independences(self._known_share):
            self._settle()
        self.pending = [group for group in self.pending if self.reduced(group.context)]
        if self.is_numeric and self.dimension == 0:
            self._count_cells()

    @property
    def is_numeric(self) -> bool:
        return self.numbers is FRACTIONS

    @property
    def is_consistent(self) -> bool:
        return all(map(self.reduced, self.conditions))

    @property
    def dimension(self) -> int:
        return self.space.size - len(self.cone.solved)

    def reduced(self, mask: int) -> Row:
        if mask not in self._reduced:
            self._reduced[mask] = self._counted(mask) if self._counts else self.cone.reduce(self._row(mask))
        return self._reduced[mask]

    def _counted(self, mask: int) -> Row:
        count = sum(map(self._counts.__getitem__, cells_of(mask)))
        return {self._free: Fraction(count, self._counts[-1])} if count else {}

    def _count_cells(self) -> None:
        """A table that is fixed is kept as whole numbers, with their scale last: these add much faster."""
        self._free = next(u for u in range(self.space.size + 1) if u not in self.cone.solved)
        table = self.cone.inner_point(self.space.size).values()
        scale = math.lcm(*(entry.denominator for entry in table))
        self._counts = [*(entry.numerator * (scale // entry.denominator) for entry in table), scale]

    def mean(self, weights: Weights, given: int) -> Value | None:
        """None if it is not determined. Raises ZeroDivisionError when the condition is impossible."""
        lift = self.numbers.lift
        found = self._ratio(combined(*((lift(w), self.reduced(mask & given)) for w, mask in weights)), given)
        return None if found is None else self.numbers.lower(found)

    def must_occur(self, mask: int) -> bool:
        """Whether the probability is known to be positive."""
        if any(known & ~mask == 0 for known in self._occurring):
            return True
        chance = self._ratio(self.reduced(mask), self.space.everything)
        if chance and not self.is_numeric:
            self.cone.divisors.append(chance)
        return bool(chance)

    def bound(self, weights: Weights, given: int, sign: int) -> Bound | None:
        """The highest (sign 1) or lowest (-1) mean; None if a pending independence might narrow it."""
        top = combined(*((sign * weight, self._row(mask & given)) for weight, mask in weights))
        value, table = self.cone.highest(top, self._row(given))
        if not self._meets_conditions(table, given):
            face = self.cone.copy()
            face.require(combined((1, top), (-value, self._row(given))))
            face.settle()
            table = face.inner_point(self.space.size + 1)
        reached = self._meets_conditions(table, given)
        if self.pending and not (reached and all(factorises(table, group) for group in self.pending)):
            return None
        if reached:
            self._check_witness(table, Equation((*weights, (-sign * value, given)), given))
        total = table[self.space.size]
        return Bound(sign * value, {cell: mass / total for cell, mass in table.items()} if reached else None)

    def _check_witness(self, table: Row, bound: Equation) -> None:
        """A table that is printed as reaching a bound must do so, and meet each fact as it was stated."""
        sums = (
            sum(factor * mass(table, event & each.given) for factor, event in each.terms)
            for each in (bound, *self._equations)
        )
        fits = not any(sums) and all(factorises(table, group) for group in self._independent)
        if not fits or min(table.values()) < 0:
            raise VerificationError("the table that reaches a bound does not fit the facts")

    def _meets_conditions(self, table: Row, given: int) -> bool:
        return all(mass(table, condition) for condition in (*self.conditions, given))

    def _row(self, mask: int) -> Row:
        cells = (self.space.size,) if mask == self.space.everything else cells_of(mask)
        return dict.fromkeys(cells, self.cone.one)

    def _ratio(self, top: Row, given: int) -> Any | None:
        bottom = self.reduced(given)
        if not bottom:
            raise ZeroDivisionError
        free, divisor = next(iter(bottom.items()))
        if not self.is_numeric:
            self.cone.divisors.append(divisor)
        if not top:
            return self.cone.one - self.cone.one
        if top.keys() != bottom.keys():
            return None
        share = top[free] / divisor
        return share if all(top[unknown] == share * factor for unknown, factor in bottom.items()) else None

    def _settle(self) -> None:
        if self.is_numeric:
            self.cone.settle()
        self._reduced.clear()

    def _stated_chances(self, equations: Sequence[Equation]) -> dict[tuple[int, int], Any]:
        found = {}
        for stated in equations:
            if stated.is_chance:
                event = stated.terms[0][1]
                found[event & stated.given, stated.given] = self.numbers.lift(stated.chance)
                found[~event & stated.given, stated.given] = self.numbers.lift(1 - stated.chance)
        return found

    def _known_share(self, group: Pending, block: int) -> Any | None:
        """P(block | context), which an independent event that does occur leaves as it is."""
        others = [mask for part in group.parts if block not in part for mask in part]
        for given in (group.context, *(mask & group.context for mask in others)):
            with suppress(ZeroDivisionError):
                share = self._ratio(self.reduced(block & given), given)
                if share is not None and (given == group.context or self.must_occur(given)):
                    return share
        return None

    def _use_independences(self, share_of: Callable[[Pending, int], Any | None]) -> bool:
        """Turn into equations what known probabilities make linear. True if there was any."""
        progress = False
        for group in self.pending:
            for part in list(group.parts):
                if len(group.parts) > 1:
                    progress |= self._use_part(group, part, share_of)
        self.pending = [group for group in self.pending if len(group.parts) > 1]
        return progress

    def _use_part(
        self, group: Pending, part: list[int], share_of: Callable[[Pending, int], Any | None]
    ) -> bool:
        others = [other for other in group.parts if other is not part]
        before = len(group.used)
        for block in part:
            is_needed = len(set(part) - group.used) > 1 and block not in group.used
            if is_needed and (share := share_of(group, block)) is not None:
                for piece in refined(group.context, others):
                    inside = dict.fromkeys(cells_of(piece & block), self.cone.one - share)
                    self.cone.require({**dict.fromkeys(cells_of(piece), -share), **inside})
                group.used.add(block)
                self._reduced.clear()
        if len(set(part) - group.used) <= 1:  # the last block follows from the others
            group.parts = others
        return group.parts is others or len(group.used) > before


def mass(table: Row, mask: int) -> Fraction:
    return sum((table.get(cell, 0) for cell in cells_of(mask)), Fraction(0))


def factorises(table: Row, group: Pending) -> bool:
    """Whether the independence holds in this one table."""
    whole = mass(table, group.context)
    return all(
        mass(table, piece & block) * whole == mass(table, piece) * mass(table, block & group.context)
        for index, part in enumerate(group.parts)
        for piece in refined(group.context, group.parts[:index])
        for block in part
    )
