"""The joint distribution of aggregates over the draws that an event does not name.

Their order does not matter, so this goes through classes of interchangeable items and decides how many come
from each. Counts are of sequences when items go back, and of sets when they do not.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from operator import call

from exactprob.topics.draws.engine.budget import Budget
from exactprob.topics.draws.engine.families import Family
from exactprob.topics.draws.engine.polynomial import Power
from exactprob.topics.draws.engine.tallies import (
    GROUPINGS,
    AcrossGroups,
    Bounds,
    ByGroup,
    Sizes,
    Summary,
    Tally,
)
from exactprob.topics.draws.urn import Reading, Urn, rational, rows_of

Table = dict[Summary, int]
Layers = dict[int, Table]  # by the number of items drawn
Block = Callable[[Collection[int]], Layers]  # a part of the urn: what so many draws from it can give
Class = tuple[int, int]  # an item that stands for the class, and the weight of all that are left
Wanted = tuple[str, Sequence[Reading], Bounds]  # an aggregate's name, column and bounds


class Unordered:
    """`taken` are the items of the named draws, which count towards the aggregates too."""

    def __init__(
        self,
        urn: Urn,
        times: int,
        replace: bool,
        wanted: Sequence[Wanted],
        taken: Sequence[int],
        budget: Budget,
    ) -> None:
        self.replace, self.taken, self.budget, self.draws = replace, taken, budget, times - len(taken)
        budget.spend(len(urn.items) * (1 + len(wanted)))
        groupings = [column for name, column, _ in wanted if name in GROUPINGS]
        self.groups = max(groupings, key=lambda column: len(set(column)), default=None)
        self.tallies: list[Tally] = []
        for name, column, bounds in wanted:
            grouping = ByGroup if column is self.groups else AcrossGroups
            kind = grouping if name in GROUPINGS else Tally
            self.tallies.append(kind(name, column, bounds, times))
        self.merges = [tally.merge for tally in self.tallies]
        self.bounded = [(i, t) for i, t in enumerate(self.tallies) if t.bounds.is_binding]
        keys = rows_of([tally.column for tally in self.tallies], len(urn.items))
        classes: dict[Summary, Class] = {}
        gone = Counter(() if replace else taken)
        for item, (key, weight) in enumerate(zip(keys, urn.weights, strict=True)):
            first, so_far = classes.get(key, (item, 0))
            classes[key] = first, so_far + weight - gone[item]
        self.classes = [
            each for each in classes.values() if all(tally.admits(each[0]) for tally in self.tallies)
        ]
        self._last_orders = 0, 0, 1
        self.empty = self.start = tuple(tally.empty for tally in self.tallies)
        for item in taken:
            self.start = self._merged(self.start, self._copies(item, 1))

    def __iter__(self) -> Iterator[tuple[Summary, int]]:
        """The aggregates' values with their counts. What cannot meet the bounds may be left out."""
        for summary, ways in self._summaries():
            yield tuple(tally.value(part) for tally, part in zip(self.tallies, summary, strict=True)), ways

    def _summaries(self) -> Iterable[tuple[Summary, int]]:
        names, classes, draws = [tally.name for tally in self.tallies], len(self.classes), self.draws
        if not all(tally.admits(item) for tally in self.tallies for item in self.taken):
            return []
        if not self.classes:
            return [] if draws else [(self.start, 1)]
        if names in (["min"], ["max"]):
            return self._extreme().items()
        if self.groups is not None:
            return self._through(self._group_blocks(self.groups)).items()
        selections = math.comb(draws + classes - 1, draws) * self.budget.per_product
        if self.replace and names == ["sum"]:
            power = Power({self.tallies[0].numbers[item]: weight for item, weight in self.classes}, draws)
            cost = power.length * (2 + classes // 3) * self.budget.per_sum
            if cost <= selections:
                self.budget.spend(cost)
                return (((rational(self.start[0]) + value,), ways) for value, ways in power)
        if self.replace and self._cost_by_draws() < selections:
            return self._by_draws().items()
        return self._through(
            [(item, partial(self._alike, item, weight)) for item, weight in self.classes]
        ).items()

    def _copies(self, item: int, count: int) -> Summary:
        return tuple(tally.copies(item, count) for tally in self.tallies)

    def _merged(self, one: Summary, other: Summary) -> Summary:
        return tuple(map(call, self.merges, one, other))

    def _viable(self, table: Table, drawn: int) -> Table:
        for index, tally in self.bounded:
            table = {
                summary: ways for summary, ways in table.items() if tally.is_viable(summary[index], drawn)
            }
        return table

    def _extreme(self) -> Table:
        (tally,) = self.tallies
        self.budget.spend(len(self.classes) * self.budget.per_product * 5)
        table: Table = defaultdict(int)
        within = before = 0
        for item, weight in sorted(
            self.classes, key=lambda c: tally.numbers[c[0]], reverse=tally.name == "min"
        ):
            within += weight
            if self.replace:
                ways = within**self.draws
            elif before and weight < self.draws:  # far cheaper from its neighbour
                ways = before * math.perm(within, weight) // math.perm(within - self.draws, weight)
            else:
                ways = math.comb(within, self.draws)
            table[self._merged(self.start, self._copies(item, min(self.draws, 1)))] += ways - before
            before = ways
        return table

    def _cost_by_draws(self) -> int:
        states = 1
        for tally in self.tallies:
            if tally.name == "count":
                states *= min(self.draws, tally.most, tally.bounds.cap or self.draws) + 1
            elif tally.name == "sum":
                states *= int(max(tally.numbers) - min(tally.numbers)) * self.draws + 1
            else:
                states *= len(set(tally.column))
        return states * self.draws * len(self.classes) * self.budget.per_sum // 4

    def _by_draws(self) -> Table:
        table: Table = {self.start: 1}
        options = [(self._copies(item, 1), weight) for item, weight in self.classes]
        for drawn in range(1, self.draws + 1):
            cost = len(table) * len(options) * self.budget.per_sum
            self.budget.spend(cost, cost * (self.draws - drawn) // (2 if self.bounded else 1))
            extended: Table = defaultdict(int)
            for summary, ways in table.items():
                for option, weight in options:
                    extended[self._merged(summary, option)] += ways * weight
            table = self._viable(extended, drawn)
        return table

    def _through(self, blocks: Sequence[tuple[int | None, Block]]) -> Table:
        """Share the draws out. A block comes with an item if its items all add the same to each count."""
        layers: Layers = {0: {self.start: 1}}
        last_change = {
            index: max(
                (n for n, (item, _) in enumerate(blocks) if item is None or tally.column[item]), default=0
            )
            for index, tally in self.bounded
            if tally.name == "count"
        }
        for number, (_, block) in enumerate(blocks):
            after = len(blocks) - 1 - number
            counts = range(self.draws + 1) if after else {self.draws - drawn for drawn in layers}
            options = {count: self._viable(table, count) for count, table in block(counts).items()}
            layers = self._combined(layers, options, after)
            settled = [index for index, last in last_change.items() if last == number]
            layers = self._pruned(layers, settled)
        return layers.get(self.draws, {})

    def _pruned(self, layers: Layers, settled: Sequence[int]) -> Layers:
        kept = {}
        for drawn, table in layers.items():
            table = self._viable(table, drawn)
            for index in settled:
                allowed = self.tallies[index].bounds.allowed or ()
                table = {summary: ways for summary, ways in table.items() if summary[index] in allowed}
            if table:
                kept[drawn] = table
        return kept

    def _combined(self, layers: Layers, options: Layers, after: int | None = None) -> Layers:
        """Each layer with each option. With no block `after` this one, the draws must be used up."""
        options = {count: table for count, table in options.items() if table}
        self.budget.spend(len(layers) * (len(options) if after != 0 else 1) // 4)
        if after == 0:
            pairs = {drawn: [self.draws - drawn] for drawn in layers if self.draws - drawn in options}
        else:
            pairs = {drawn: [count for count in options if count <= self.draws - drawn] for drawn in layers}
        cost = sum(len(layers[drawn]) * len(options[count]) for drawn in pairs for count in pairs[drawn])
        cost *= self.budget.per_product
        self.budget.spend(cost, 0 if self.bounded else cost * max((after or 0) - 1, 0))
        found: Layers = defaultdict(lambda: defaultdict(int))
        for drawn, counts in pairs.items():
            for count in counts:
                target, orders = found[drawn + count], self._orders(drawn, count)
                for option, own in options[count].items():
                    factor = own * orders
                    for summary, ways in layers[drawn].items():
                        target[self._merged(summary, option)] += ways * factor
        return found

    def _orders(self, drawn: int, count: int) -> int:
        """In how many ways `count` further draws can be placed among `drawn` others."""
        if not self.replace:
            return 1
        # Calls come in runs of neighbours, and a large binomial coefficient is far cheaper from its neighbour.
        last_drawn, last_count, last = self._last_orders
        if (drawn, count) == (last_drawn, last_count + 1):
            orders = last * (drawn + count) // count
        elif (drawn, count) == (last_drawn + 1, last_count - 1):
            orders = last * last_count // drawn
        else:
            orders = math.comb(drawn + count, count)
        self._last_orders = drawn, count, orders
        return orders

    def _alike(self, item: int, weight: int, counts: Collection[int]) -> Layers:
        most = min(max(counts, default=0), self.draws if self.replace else weight)
        self.budget.spend(most * self.budget.per_sum * 3)
        layers, ways = {}, 1
        for count in range(most + 1):
            if count in counts:
                layers[count] = {self._copies(item, count): ways}
            ways = ways * weight if self.replace else ways * (weight - count) // (count + 1)
        return layers

    def _group_blocks(self, groups: Sequence[Reading]) -> list[tuple[int | None, Block]]:
        members: dict[Reading, list[Class]] = defaultdict(list)
        for item, weight in self.classes:
            members[groups[item]].append((item, weight))
        begun = Counter(groups[item] for item in self.taken)
        blocks: list[tuple[int | None, Block]] = []
        families: dict[tuple[Summary, int], list[int]] = defaultdict(list)
        for group, classes in members.items():
            if len(classes) > 1 or begun[group]:
                blocks.append((None, partial(self._group, classes, begun[group])))
            else:
                families[self._copies(classes[0][0], 1), classes[0][1]].append(classes[0][0])
        for (_, weight), items in sorted(families.items(), key=lambda family: len(family[1])):
            blocks.append((items[0], partial(self._family, items[0], weight, len(items))))
        return blocks

    def _closed(self, summary: Summary, sizes: Sizes, distinct: int) -> Summary:
        by_name: dict[str, Reading] = {"pattern": sizes, "distinct": distinct}
        return tuple(
            by_name[tally.name] if isinstance(tally, ByGroup) else part
            for tally, part in zip(self.tallies, summary, strict=True)
        )

    def _group(self, classes: Sequence[Class], begun: int, counts: Collection[int]) -> Layers:
        """One group, `begun` items of which are drawn already."""
        layers: Layers = {0: {self.empty: 1}}
        for item, weight in classes:
            layers = self._combined(layers, self._alike(item, weight, range(self.draws + 1)))
        closed: Layers = {}
        for count, table in layers.items():
            sizes = (count + begun,) if count + begun else ()
            closed[count] = {
                self._closed(summary, sizes, len(sizes)): ways for summary, ways in table.items()
            }
        return closed

    def _family(self, item: int, weight: int, groups: int, counts: Collection[int]) -> Layers:
        family = Family(groups, weight, self.replace, max(counts, default=0), self.budget)
        own = [tally for tally in self.tallies if isinstance(tally, ByGroup)]

        def is_viable(sizes: Sizes, drawn: int) -> bool:
            return all(t.is_viable(sizes if t.name == "pattern" else len(sizes), drawn) for t in own)

        steps: Iterable[Iterable[tuple[Sizes, int, int]]]
        if any(tally.name == "pattern" for tally in own):
            patterns = family.by_sizes(is_viable, bool(self.bounded))
            steps = (((sizes, len(sizes), ways) for sizes, ways in step.items()) for step in patterns)
        else:
            numbers = family.by_distinct(min(tally.most for tally in own))
            steps = ((((), distinct, ways) for distinct, ways in enumerate(step) if ways) for step in numbers)
        layers: Layers = {}
        for drawn, step in enumerate(steps):
            if drawn in counts:
                rest = self._copies(item, drawn)
                layers[drawn] = {self._closed(rest, sizes, distinct): ways for sizes, distinct, ways in step}
                self.budget.spend(len(layers[drawn]) * self.budget.per_sum * 4)
        return layers
