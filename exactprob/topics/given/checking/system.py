"""The linear equations that follow from the facts, and the tables that solve them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from random import Random

from exactprob.core.errors import NotChecked, VerificationError
from exactprob.core.exact.linear import Row, Scalar, Span, combined
from exactprob.core.exact.numbers import Value
from exactprob.topics.given.checking.means import Mean
from exactprob.topics.given.checking.outcomes import Event, Outcomes, cut
from exactprob.topics.given.checking.table import Table
from exactprob.topics.given.coefficients import RATIONALS, Field, Sign
from exactprob.topics.given.solving.simplex import Simplex
from exactprob.topics.shared.facts import Independence

MOST_STEPS = 2_000_000
TOO_COSTLY = "the values, since solving the facts a second time takes too many steps"
_CORNERS_TRIED = 16
_NUDGE_BITS = 48


@dataclass(frozen=True)
class Demands:
    """What a table must do: make each of the `zero_means` 0, obey the independences, and let `also` occur."""

    outcomes: Outcomes
    zero_means: tuple[Mean, ...]
    independences: tuple[Independence, ...]
    also: tuple[Event, ...] = ()

    @property
    def conditions(self) -> set[Event]:
        return {self.outcomes.all, *self.also, *(mean.condition for mean in self.zero_means)}

    def with_zero(self, mean: Mean) -> Demands:
        return replace(self, zero_means=(*self.zero_means, mean))


@dataclass
class Unresolved:
    """Partitions that are independent within a context, as far as no equations say so yet."""

    context: Event
    parts: list[list[Event]]
    used: set[Event]


class System:
    """Every table that meets the demands solves its equations. The converse holds if none is `unresolved`.

    With symbols, that is true wherever none of the `divisors` is 0.
    """

    def __init__(
        self,
        demands: Demands,
        field: Field = RATIONALS,
        zeros: Iterable[int] = (),
        symbols: Mapping[str, Value] | None = None,
    ) -> None:
        self.demands, self.field, self.symbols = demands, field, symbols or {}
        self._outcomes, self._one = demands.outcomes, field.one
        self._steps_left, self._sign = MOST_STEPS, field.sign
        self._span, self._simplex, self._rows_handed_over = Span(spend=self._spend), Simplex(self._one), 0
        self._remainders: dict[Event, Row] = {}
        self._divisors: list[Scalar] = []
        self.unresolved = [
            Unresolved(context, [self._outcomes.blocks(part, context) for part in fact.parts], set())
            for fact in demands.independences
            for context in self._outcomes.contexts(fact.given)
        ]
        stated = dict(self._stated_shares())
        self._occurring = demands.conditions | {block for (block, _), share in stated.items() if share}
        self._add({outcome: self._one} for outcome in zeros)
        # Independences first: their short rows keep the long ones from filling the decomposition.
        self._resolve(lambda group, block: stated.get((block, group.context)))
        self._add(map(self.row, demands.zero_means))
        self._deduce()

    def use_signs(self, sign: Sign) -> None:
        """Go on with these signs for the formulas, and so with the fact that no entry is negative."""
        self._sign = sign
        self._deduce()

    @property
    def is_contradictory(self) -> bool:
        return not all(map(self._remainder, self.demands.conditions))

    @property
    def divisors(self) -> list[Scalar]:
        return [*filter(None, self._divisors), *self._span.divisors]

    @cached_property
    def generic(self) -> list[Table]:
        """The only solution, or two seeded ones. What is the same in both is almost surely the same in all."""
        free = self._free()
        if len(free) == 1:
            return [self.table(self._span.solution({free[0]: self._one}))]
        inner, random = self._proposer().inner_point(len(self._outcomes.all)), Random(1763)
        return [
            self._near({outcome: inner.get(outcome, self._one) for outcome in free}, random) for _ in "12"
        ]

    @property
    def zeros(self) -> Event:
        return self._outcomes.all - self.generic[0].entries.keys()

    def fitting(self) -> Iterator[Table]:
        """Some tables that meet all demands."""
        if not self.unresolved:
            yield from self.generic
        elif self.field is RATIONALS:
            yield from filter(self.fits, map(self.table, self._proposed_tables()))
        else:
            inner = self._proposer().inner_point(len(self._outcomes.all))
            yield from filter(self.fits, [self.table(inner)])

    def fits(self, table: Table) -> bool:
        """Whether the table meets each demand, as it was stated."""
        demands = self.demands
        return (
            self._has_no_negative(table.entries)
            and all(map(table.mass, demands.conditions))
            and not any(self._product(self.row(mean), table.entries) for mean in demands.zero_means)
            and all(table.are_independent(fact.parts, fact.given) for fact in demands.independences)
        )

    def highest(self, mean: Mean) -> tuple[Fraction, Table]:
        """The maximum of a mean over all solutions, and one that reaches it. Both are proposed, then proven.

        The dual certificate is a multiple of each equation. Taking these off Σ (maximum − value) × entry
        leaves no negative coefficient, so that sum is negative in no table.
        """
        top, bottom = self.row(mean), dict.fromkeys(mean.condition, self._one)
        maximum, corner, slack = self._proposer().highest(top, bottom)
        gap = combined((maximum, bottom), (-1, top))
        multiples = self._span.multipliers(combined((1, gap), (-1, slack))) or {}
        rest = combined((1, gap), *((-factor, self._span.rows[row]) for row, factor in multiples.items()))
        _require(self._has_no_negative(rest), "nothing shows that no table goes past a bound")
        is_solution = not any(self._product(row, corner) for row in (gap, *self._span.rows))
        is_table = self._has_no_negative(corner) and self._product(bottom, corner) > 0
        _require(is_solution and is_table, "no table reaches a bound")
        return maximum, self.table(corner)

    def must_occur(self, event: Event) -> bool:
        return any(known <= event for known in self._occurring) or bool(
            self._share(event, self._outcomes.all)
        )

    def table(self, entries: Row) -> Table:
        return Table(self._outcomes, entries, self.field, self.symbols)

    def row(self, mean: Mean) -> Row:
        lifted = ((self.field.lift(value), piece) for value, piece in mean.values)
        return {outcome: factor for factor, piece in lifted if factor for outcome in piece}

    def _deduce(self) -> None:
        """Use the signs and the independences in turn, until neither gives another equation."""
        while not self.is_contradictory:
            if self._sign:
                self._rule_out_outcomes(self._sign)
            if not self._resolve(self._known_share):
                break
        self.unresolved = [group for group in self.unresolved if self._remainder(group.context)]

    def _rule_out_outcomes(self, sign: Sign) -> None:
        """A sum of positive multiples of entries can be 0 only if each of them is."""
        free = self._free()
        if len(free) == 1:
            if not self._has_no_negative(self._span.solution({free[0]: self._one})):
                self._add([{free[0]: self._one}])
            return
        for reason in self._proposer().settle(sign):
            holds = self._has_no_negative(reason) and not self._span.remainder(reason)
            _require(holds, "an outcome is ruled out without a reason")
            self._add({outcome: self._one} for outcome, factor in reason.items() if factor)

    def _resolve(self, share_of: Callable[[Unresolved, Event], Scalar | None]) -> bool:
        """A block whose share of the context is known has that share of each piece of the other parts."""
        before = len(self._span.rows), sum(len(group.parts) for group in self.unresolved)
        for group in self.unresolved:
            for blocks in list(group.parts):
                others = [part for part in group.parts if part is not blocks]
                if others and self._resolve_part(group, blocks, others, share_of):
                    group.parts = others
        self.unresolved = [group for group in self.unresolved if len(group.parts) > 1]
        return before != (len(self._span.rows), sum(len(group.parts) for group in self.unresolved))

    def _resolve_part(
        self,
        group: Unresolved,
        blocks: list[Event],
        others: list[list[Event]],
        share_of: Callable[[Unresolved, Event], Scalar | None],
    ) -> bool:
        """Whether all blocks but one have their equations now. The last follows from the others."""
        left = [block for block in blocks if block not in group.used]
        for block in list(left):
            if len(left) > 1 and (share := share_of(group, block)) is not None:
                inside, outside = self._one - share, -share
                pieces = reduce(cut, others, [group.context])
                rows = ({outcome: inside if outcome in block else outside for outcome in p} for p in pieces)
                self._add({outcome: factor for outcome, factor in row.items() if factor} for row in rows)
                group.used.add(block)
                left.remove(block)
        return len(left) <= 1

    def _stated_shares(self) -> Iterator[tuple[tuple[Event, Event], Scalar]]:
        """A mean of two values is 0 for just one way to share the condition between their pieces."""
        for mean in self.demands.zero_means:
            if len(mean.values) == 2:
                (one, first), (other, second) = ((self.field.lift(v), piece) for v, piece in mean.values)
                if one != other:
                    self._divisors += (one, other, other - one)
                    yield (first, mean.condition), other / (other - one)
                    yield (second, mean.condition), one / (one - other)

    def _known_share(self, group: Unresolved, block: Event) -> Scalar | None:
        """P(block | context), which an independent event that does occur leaves as it is."""
        if (share := self._share(block, group.context)) is not None:
            return share
        for other in (other for part in group.parts if block not in part for other in part):
            if (share := self._share(block & other, other)) is not None and self.must_occur(other):
                return share
        return None

    def _share(self, part: Event, whole: Event) -> Scalar | None:
        """P(part) / P(whole), if the equations fix it."""
        top, bottom = self._remainder(part), self._remainder(whole)
        if not bottom:
            return None
        free, divisor = next(iter(bottom.items()))
        share = top.get(free, self._one - self._one) / divisor
        self._divisors += (divisor, share)
        return None if combined((self._one, top), (-share, bottom)) else share

    def _near(self, centre: Row, random: Random) -> Table:
        """A seeded solution that is close enough to the centre to have no negative entry."""
        nudge = {outcome: self.field.lift(Fraction(random.getrandbits(_NUDGE_BITS))) for outcome in centre}
        for bits in (2 * _NUDGE_BITS, 8 * _NUDGE_BITS, 64 * _NUDGE_BITS):
            scale = self.field.lift(Fraction(2**bits))
            entries = self._span.solution(combined((scale, centre), (self._one, nudge)))
            if self._has_no_negative(entries):
                return self.table(entries)
        raise VerificationError("no table fits the facts")

    def _proposed_tables(self) -> Iterator[Row]:
        proposer, everything = self._proposer(), dict.fromkeys(self._outcomes.all, self._one)
        yield (inner := proposer.inner_point(len(everything)))
        for outcome in sorted(everything)[-_CORNERS_TRIED:]:
            _, corner, _ = proposer.highest({outcome: self._one}, everything)
            yield from (combined((1, inner), (1, corner)), corner)

    def _proposer(self) -> Simplex:
        for row in self._span.rows[self._rows_handed_over :]:
            self._simplex.require(row)
        self._rows_handed_over = len(self._span.rows)
        return self._simplex

    def _add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._span.add(row)
        self._remainders.clear()

    def _free(self) -> Sequence[int]:
        return sorted(self._outcomes.all - self._span.pivots.keys())

    def _remainder(self, event: Event) -> Row:
        if event not in self._remainders:
            self._remainders[event] = self._span.remainder(dict.fromkeys(event, self._one))
        return self._remainders[event]

    def _has_no_negative(self, row: Row) -> bool:
        assert self._sign is not None
        return all(sign >= 0 for sign in map(self._sign, row.values()))

    def _product(self, row: Row, entries: Row) -> Scalar:
        return self.field.sum(
            factor * entries[outcome] for outcome, factor in row.items() if outcome in entries
        )

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise NotChecked(TOO_COSTLY)


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise VerificationError(complaint)
