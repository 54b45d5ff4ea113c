"""The joint distribution of aggregates, read off a generating function.

Each part of the urn is a series in the number of items drawn from it. Its terms carry one mark for each
aggregate, and the whole urn is the product of its parts.
"""

from __future__ import annotations

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeAlias, cast

from exactprob.topics.draws.recount.experiment import Experiment, Steps

Number: TypeAlias = int | Fraction
# A number, the sizes of groups, or the values that have come up: as a set, or with their repeats.
Mark: TypeAlias = Number | tuple[Number, ...] | frozenset[Number]
Marks: TypeAlias = tuple[Mark, ...]
Series: TypeAlias = dict[int, dict[Marks, int]]  # by the number of items drawn
Joint: TypeAlias = Mapping[Marks, int]


class Portion(NamedTuple):
    """Items that give each aggregate the same value. The named draws took `forced` of them already."""

    values: tuple[Number, ...]
    weight: int
    forced: int


Group: TypeAlias = frozenset[Portion]  # the items with one value of the attribute that the urn is parted by


@dataclass(frozen=True)
class Measure:
    """An aggregate. It `counts_groups` if it is distinct or pattern of what the urn is parted by.

    The event needs a count or distinct from `least` to `most`, and a pattern with these `sizes`.
    """

    name: str
    counts_groups: bool
    least: int = 0
    most: int | None = None
    sizes: tuple[int, ...] | None = None

    def of_copies(self, value: Number, copies: int) -> Mark:
        """The mark of one or more like items."""
        if self.name == "pattern":
            return () if self.counts_groups else (value,) * copies
        if self.name == "distinct":
            return 0 if self.counts_groups else frozenset((value,))
        return value if self.name in ("min", "max") else value * copies

    def of_nothing(self, values: Iterable[Number]) -> Mark:
        if self.name in ("min", "max"):
            return max(values) if self.name == "min" else min(values)
        return frozenset() if self.name == "distinct" and not self.counts_groups else self.of_copies(0, 0)

    def of_group(self, size: int) -> Mark:
        return (size,) if self.name == "pattern" else 1

    def combiner(self) -> Callable[[Mark, Mark], Mark]:
        distinct = operator.add if self.counts_groups else operator.or_
        by_name = {"min": min, "max": max, "pattern": _in_one_list, "distinct": distinct}
        return cast(Callable[[Mark, Mark], Mark], by_name.get(self.name, operator.add))

    def value(self, mark: Mark) -> Mark:
        """What the aggregate is, when all draws together have this mark."""
        if isinstance(mark, tuple) and not self.counts_groups:
            return tuple(sorted(Counter(mark).values(), reverse=True))
        return len(mark) if isinstance(mark, frozenset) else mark

    def allows(self, mark: Mark, draws_left: int) -> bool:
        if isinstance(mark, tuple):
            sizes = self.sizes or ()
            return all(mark.count(size) <= sizes.count(size) for size in set(mark))
        so_far = len(mark) if isinstance(mark, frozenset) else mark
        return self.least - draws_left <= so_far <= (self.most or 0)


def _in_one_list(one: tuple[Number, ...], other: tuple[Number, ...]) -> tuple[Number, ...]:
    return tuple(sorted(one + other, reverse=True))


class GeneratingFunction:
    """Counts selections of `draws` items. Those that a measure does not allow are left out."""

    def __init__(
        self,
        experiment: Experiment,
        draws: int,
        measures: Sequence[Measure],
        groups: Mapping[Group, int],
        steps: Steps,
    ) -> None:
        self._experiment, self._draws, self._steps = experiment, draws, steps
        self._measures, self._groups = measures, groups
        self._portions = [portion for group in groups for portion in group]
        self._combiners = [measure.combiner() for measure in measures]
        self._limited = [(at, m) for at, m in enumerate(measures) if m.most is not None or m.sizes]
        self._nothing = tuple(
            measure.of_nothing(portion.values[at] for portion in self._portions)
            for at, measure in enumerate(measures)
        )
        bits = experiment.selections(sum(experiment.urn.weights), draws).bit_length()
        self._cost = 1 + len(measures) // 3 + bits * bits // 1_000_000

    def joint(self) -> Joint:
        """The number of selections for each combination of the aggregates' values."""
        has_groups = any(measure.counts_groups for measure in self._measures)
        only_counts = all(measure.name == "count" for measure in self._measures)
        is_power = self._experiment.replace and not has_groups and not only_counts
        found: Counter[Marks] = Counter()
        for marks, ways in (self._power_of_one_draw() if is_power else self._product_of_parts()).items():
            found[tuple(map(Measure.value, self._measures, marks))] += ways
        return found

    def _power_of_one_draw(self) -> dict[Marks, int]:
        one_draw: Counter[Marks] = Counter()
        start = self._nothing
        for portion in self._portions:
            one_draw[self._marks(portion, 1)] += portion.weight
            start = tuple(map(operator.call, self._combiners, start, self._marks(portion, portion.forced)))
        terms = {start: 1}
        for drawn in range(1, self._draws + 1):
            product: dict[Marks, int] = defaultdict(int)
            self._add_product(product, terms, one_draw, 1)
            terms = self._allowed({drawn: product}).get(drawn, {})
        return terms

    def _product_of_parts(self) -> dict[Marks, int]:
        *first, last = (self._of_groups(group, alike) for group, alike in self._groups.items())
        series: Series = {0: {self._nothing: 1}}
        groups = list(self._groups)
        for done, part in enumerate(first, 1):
            series = self._allowed(self._times(series, part), self._settled_before(groups[done:]))
        return self._times(series, last, fewest=self._draws).get(self._draws, {})

    def _settled_before(self, later: Sequence[Group]) -> set[int]:
        """The places of the counts to which none of these groups adds."""
        return {
            at
            for at, measure in self._limited
            if measure.name == "count" and not any(portion.values[at] for group in later for portion in group)
        }

    def _of_groups(self, group: Group, alike: int) -> Series:
        """The series of so many like groups: (1 + g)ᵐ = Σ C(m, j) gʲ, where g draws at least one."""
        single = self._allowed(self._of_group(group))
        if alike == 1 or any(portion.forced for portion in group):
            return reduce(self._times, [single] * alike)
        some = {drawn: terms for drawn, terms in single.items() if drawn}
        power: Series = {0: {self._nothing: 1}}
        series: Series = defaultdict(lambda: defaultdict(int))
        for used in range(min(alike, self._draws) + 1):
            if used:
                power = self._allowed(self._times(power, some))
            for drawn, terms in power.items():
                self._add_product(series[drawn], terms, {self._nothing: 1}, math.comb(alike, used))
        return series

    def _of_group(self, group: Group) -> Series:
        forced = sum(portion.forced for portion in group)
        return {
            drawn: {self._with_group(marks, drawn + forced): ways for marks, ways in terms.items()}
            for drawn, terms in reduce(self._times, map(self._of_portion, group)).items()
        }

    def _with_group(self, marks: Marks, size: int) -> Marks:
        pairs = zip(self._measures, marks, strict=True)
        return tuple(m.of_group(size) if m.counts_groups and size else mark for m, mark in pairs)

    def _of_portion(self, portion: Portion) -> Series:
        most = self._draws if self._experiment.replace else min(self._draws, portion.weight)
        self._steps.spend(3 * (most + 1) * self._cost)
        ways = self._experiment.selections
        return {
            k: {self._marks(portion, k + portion.forced): ways(portion.weight, k)} for k in range(most + 1)
        }

    def _marks(self, portion: Portion, copies: int) -> Marks:
        if not copies:
            return self._nothing
        return tuple(
            m.of_copies(value, copies) for m, value in zip(self._measures, portion.values, strict=True)
        )

    def _times(self, one: Series, other: Series, fewest: int = 0) -> Series:
        """The product, from `fewest` draws up to all of them."""
        product: Series = defaultdict(lambda: defaultdict(int))
        for first, terms in one.items():
            for second in range(max(fewest - first, 0), min(self._draws - first, max(other, default=0)) + 1):
                if second in other:
                    orders = math.comb(first + second, first) if self._experiment.replace else 1
                    self._add_product(product[first + second], terms, other[second], orders)
        return product

    def _add_product(self, target: dict[Marks, int], one: Joint, other: Joint, factor: int) -> None:
        self._steps.spend((1 + len(one) * len(other)) * self._cost)
        combiners = self._combiners
        for own, own_ways in other.items():
            scaled = own_ways * factor
            for marks, ways in one.items():
                target[tuple(map(operator.call, combiners, marks, own))] += ways * scaled

    def _allowed(self, series: Series, settled: Container[int] = ()) -> Series:
        """The terms that can still meet the event. The measures at the `settled` places grow no further."""
        kept: Series = {}
        for drawn, terms in series.items():
            for at, measure in self._limited:
                draws_left = 0 if at in settled else self._draws - drawn
                terms = {
                    marks: ways for marks, ways in terms.items() if measure.allows(marks[at], draws_left)
                }
            if terms:
                kept[drawn] = terms
        return kept
