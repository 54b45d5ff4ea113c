"""A family of joint tables: all that fit some linear equations and independences.

An independence is linear only once the probabilities of one side are known. Until then it stays `pending`,
and the equations allow more tables than the facts do.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from exactprob.core.exact.linear import Row, Scalar, combined
from exactprob.core.exact.numbers import Value, exact_sum
from exactprob.topics.given.coefficients import RATIONALS, Field, Sign
from exactprob.topics.given.solving.equations import Equation, Weights
from exactprob.topics.given.solving.simplex import Simplex
from exactprob.topics.given.solving.space import Space, cells_of, refined
from exactprob.topics.shared.facts import Independence

_CORNERS_TRIED = 16


@dataclass(frozen=True)
class Bound:
    """A lowest or highest value, and a table that reaches it. That is None where tables only come close."""

    value: Fraction
    table: Row | None


@dataclass
class Pending:
    """Partitions that are mutually independent within a context."""

    fact: Independence
    context: int
    parts: list[list[int]]
    used: set[int]  # the blocks that have been turned into equations


class Family:
    """The facts, solved. The unknowns are the cells, and after them their total.

    `symbols` are those that the facts fix. For the others, `valid_values` is one choice that fits.
    """

    def __init__(
        self,
        space: Space,
        equations: Sequence[Equation],
        independences: Sequence[Independence],
        field: Field = RATIONALS,
        zeros: Iterable[int] = (),
    ) -> None:
        self.space, self.field = space, field
        self.symbols: Mapping[str, Value] = {}
        self.valid_values: Mapping[str, Fraction] | None = {}
        self.simplex = simplex = Simplex(field.one)
        self.conditions = {space.everything, *(stated.given for stated in equations)}
        self.pending = [
            Pending(fact, context, [space.partition(part) for part in fact.parts], set())
            for fact in independences
            for context in space.contexts(fact.given)
        ]
        self._reduced: dict[int, Row] = {}
        self._counts: list[int] = []
        self._stated = self._stated_chances(equations)
        self._occurring = self.conditions | {hit for (hit, _), chance in self._stated.items() if chance}
        if not self.is_numeric:
            simplex.divisors.extend(filter(None, self._stated.values()))
        for cell in zeros:
            simplex.require({cell: simplex.one})
        # Independences first: their short rows leave few unknowns for the long rows of the other facts.
        self._use_independences(lambda group, block: self._stated.get((block & group.context, group.context)))
        for stated in equations:
            simplex.require(
                combined(*((field.lift(f), self._row(m & stated.given)) for f, m in stated.terms))
            )
        simplex.require({**dict.fromkeys(range(space.size), simplex.one), space.size: -simplex.one})
        self._settle()
        while self.is_consistent and self._use_independences(self._known_share):
            self._settle()
        self.pending = [group for group in self.pending if self.reduced(group.context)]
        if self.is_numeric and self.dimension == 0:
            self._count_cells()

    @property
    def is_numeric(self) -> bool:
        return self.field is RATIONALS

    @property
    def is_consistent(self) -> bool:
        return all(map(self.reduced, self.conditions))

    @property
    def dimension(self) -> int:
        return self.space.size - len(self.simplex.solved)

    def is_consistent_by(self, sign: Sign) -> bool:
        """Whether a table without negative entries fits, if formulas have these signs."""
        signed = self.simplex.copy()
        signed.settle(sign)
        return all(signed.reduce(self._row(condition)) for condition in self.conditions)

    def reduced(self, mask: int) -> Row:
        """The event's probability in terms of the free unknowns. It is empty if the event is impossible."""
        if mask not in self._reduced:
            self._reduced[mask] = (
                self._counted(mask) if self._counts else self.simplex.reduce(self._row(mask))
            )
        return self._reduced[mask]

    def _counted(self, mask: int) -> Row:
        count = sum(map(self._counts.__getitem__, cells_of(mask)))
        return {self._free: Fraction(count, self._counts[-1])} if count else {}

    def _count_cells(self) -> None:
        """A table that is fixed is kept as whole numbers, with their scale last: these add much faster."""
        self._free = next(u for u in range(self.space.size + 1) if u not in self.simplex.solved)
        point = self.simplex.inner_point(self.space.size)
        table = [point.get(cell, Fraction(0)) for cell in range(self.space.size)]
        scale = math.lcm(*(entry.denominator for entry in table))
        self._counts = [*(entry.numerator * (scale // entry.denominator) for entry in table), scale]

    def mean(self, weights: Weights, given: int) -> Value | None:
        """The mean, or None if it is open. Raises ZeroDivisionError when the condition is impossible."""
        lift = self.field.lift
        found = self._ratio(combined(*((lift(w), self.reduced(mask & given)) for w, mask in weights)), given)
        return None if found is None else self.field.lower(found)

    def must_occur(self, mask: int) -> bool:
        """Whether the probability is known to be positive."""
        if any(known & ~mask == 0 for known in self._occurring):
            return True
        chance = self._ratio(self.reduced(mask), self.space.everything)
        if chance and not self.is_numeric:
            self.simplex.divisors.append(chance)
        return bool(chance)

    def bound(self, weights: Weights, given: int, sign: int) -> Bound | None:
        """The highest (sign 1) or lowest (-1) mean; None if a pending independence might narrow it."""
        top = combined(*((sign * self.field.lift(w), self._row(mask & given)) for w, mask in weights))
        value, table, _ = self.simplex.highest(top, self._row(given))
        if not self._meets_conditions(table, given):
            face = self.simplex.copy()
            face.require(combined((1, top), (-value, self._row(given))))
            face.settle()
            table = face.inner_point(self.space.size + 1)
        if self._meets_conditions(table, given) and self._obeys_pending(table):
            total = table.pop(self.space.size)
            return Bound(sign * value, {cell: mass / total for cell, mass in table.items()})
        return None if self.pending else Bound(sign * value, None)

    def sample_tables(self) -> Iterator[Row]:
        """Some tables that fit the facts: one well inside, and some towards its corners."""
        size, simplex = self.space.size, self.simplex
        inner = simplex.inner_point(size + 1)
        found = [inner]
        for cell in [cell for cell in range(size) if cell not in simplex.solved][:_CORNERS_TRIED]:
            _, corner, _ = simplex.highest({cell: Fraction(1)}, {size: Fraction(1)})
            found += [combined((1, inner), (1, corner)), corner]
        return (table for table in found if self._meets_conditions(table) and self._obeys_pending(table))

    def _meets_conditions(self, table: Row, *more: int) -> bool:
        return all(mass(table, condition) for condition in (*self.conditions, *more))

    def _obeys_pending(self, table: Row) -> bool:
        return all(factorises(table, group) for group in self.pending)

    def _row(self, mask: int) -> Row:
        cells = (self.space.size,) if mask == self.space.everything else cells_of(mask)
        return dict.fromkeys(cells, self.simplex.one)

    def _ratio(self, top: Row, given: int) -> Scalar | None:
        """top / P(given), if that is the same for all values of the free unknowns."""
        bottom = self.reduced(given)
        if not bottom:
            raise ZeroDivisionError
        free, divisor = next(iter(bottom.items()))
        if not self.is_numeric:
            self.simplex.divisors.append(divisor)
        if not top:
            return self.simplex.one - self.simplex.one
        if top.keys() != bottom.keys():
            return None
        share = top[free] / divisor
        return share if all(top[unknown] == share * factor for unknown, factor in bottom.items()) else None

    def _settle(self) -> None:
        if self.is_numeric:
            self.simplex.settle()
        self._reduced.clear()

    def _stated_chances(self, equations: Sequence[Equation]) -> dict[tuple[int, int], Scalar]:
        found = {}
        for stated in equations:
            if stated.is_chance:
                event = stated.terms[0][1]
                found[event & stated.given, stated.given] = self.field.lift(stated.chance)
                found[~event & stated.given, stated.given] = self.field.lift(1 - stated.chance)
        return found

    def _known_share(self, group: Pending, block: int) -> Scalar | None:
        """P(block | context), which an independent event that does occur leaves as it is."""
        others = [mask for part in group.parts if block not in part for mask in part]
        for given in (group.context, *(mask & group.context for mask in others)):
            with suppress(ZeroDivisionError):
                share = self._ratio(self.reduced(block & given), given)
                if share is not None and (given == group.context or self.must_occur(given)):
                    return share
        return None

    def _use_independences(self, share_of: Callable[[Pending, int], Scalar | None]) -> bool:
        """Add the equations that independences give where probabilities are known. True if there were any."""
        progress = False
        for group in self.pending:
            for part in list(group.parts):
                if len(group.parts) > 1:
                    progress |= self._use_part(group, part, share_of)
        self.pending = [group for group in self.pending if len(group.parts) > 1]
        return progress

    def _use_part(
        self, group: Pending, part: list[int], share_of: Callable[[Pending, int], Scalar | None]
    ) -> bool:
        others = [other for other in group.parts if other is not part]
        before = len(group.used)
        for block in part:
            is_needed = len(set(part) - group.used) > 1 and block not in group.used
            if is_needed and (share := share_of(group, block)) is not None:
                for piece in refined(group.context, others):
                    inside = dict.fromkeys(cells_of(piece & block), self.simplex.one - share)
                    self.simplex.require({**dict.fromkeys(cells_of(piece), -share), **inside})
                group.used.add(block)
                self._reduced.clear()
        if len(set(part) - group.used) <= 1:  # the last block follows from the others
            group.parts = others
        return group.parts is others or len(group.used) > before


def mass(table: Row, mask: int) -> Fraction:
    """The sum of the event's entries."""
    return exact_sum(table[cell] for cell in cells_of(mask) if cell in table)


def factorises(table: Row, group: Pending) -> bool:
    """Whether the independence holds in this one table."""
    whole = mass(table, group.context)
    return all(
        mass(table, piece & block) * whole == mass(table, piece) * mass(table, block & group.context)
        for index, part in enumerate(group.parts)
        for piece in refined(group.context, group.parts[:index])
        for block in part
    )
