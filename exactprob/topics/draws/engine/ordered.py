"""Counts through the draws that an event names, then over the rest.

Draws are exchangeable, so the named ones may go first. Of each, only what is still needed is remembered.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from exactprob.core.expr.events import Aggregate, Var, variables_in
from exactprob.core.expr.nodes import Expr, Relation
from exactprob.core.expr.walking import walk
from exactprob.topics.draws.engine.budget import MOST_STEPS, Budget
from exactprob.topics.draws.engine.compiled import Function, names_a_draw
from exactprob.topics.draws.engine.plan import Logic, Plan, is_label_comparison, settled
from exactprob.topics.draws.engine.tallies import Bounds, Summary, feature_of
from exactprob.topics.draws.engine.unordered import Unordered
from exactprob.topics.draws.urn import (
    Feature,
    Item,
    Reading,
    Urn,
    reading,
    rows_of,
)

_STEPS_PER_CHOICE = 6


class _State(NamedTuple):
    logic: Logic
    memory: tuple[tuple[int, Reading], ...]
    taken: tuple[int, ...]  # for each item drawn, the first that is like it in all that matters from here on
    opened: tuple[int, ...]  # for each family of interchangeable labels, how many have come up


class Count:
    """Counts an event: `found` has its ways for each value of the term, out of `whole`."""

    def __init__(
        self, urn: Urn, times: int, replace: bool, event: Expr, term: Expr | None, steps: int = MOST_STEPS
    ) -> None:
        self.urn, self.times, self.replace = urn, times, replace
        self.plan = plan = Plan(event, term)
        named, total = len(plan.draws), urn.total
        rest = times - named if plan.aggregates else 0
        self._rest = total**rest if replace else math.comb(total - named, rest)
        self.whole: int = self._rest * (total**named if replace else math.perm(total, named))
        self.budget = Budget(self.whole.bit_length(), steps)
        if replace and plan.logic is True and isinstance(term, Aggregate):
            self.budget.spend(0, then=self._fewest_values(term) * self.budget.per_fraction)
        self._bounds = {
            place: Bounds() if names_a_draw(node) else Bounds.of(node, event, term, times)
            for place, node in plan.aggregates.items()
        }
        self._of_aggregates = [feature for node in plan.aggregates.values() for feature in _features(node)]
        may_compare_labels = named > (0 if plan.aggregates else 1)
        self._nominal = self._nominal_attribute(event, term) if may_compare_labels else None
        self._families = self._interchangeable(self._nominal) if self._nominal else {}
        self.found = self._finished(self._after_named_draws())

    def _after_named_draws(self) -> dict[_State, int]:
        families = len({family for family, _, _ in self._families.values()})
        states = {_State(self.plan.logic, (), (), (0,) * families): 1}
        for draw in self.plan.draws:
            states = self._after(draw, states)
        return states

    def _fewest_values(self, term: Aggregate) -> int:
        """A sum or count of unlike items, put back, takes a value for each number of draws."""
        adds_up = term.name in ("sum", "count") and not names_a_draw(term)
        return self.times + 1 if adds_up and len(set(self.urn.column(feature_of(term)))) > 1 else 1

    def _read(self, draws: Iterable[int]) -> list[Feature]:
        wanted = set(draws)
        reads = (read for slot in self.plan.slots.values() for read in slot.reads)
        return list(dict.fromkeys(feature for draw, feature in reads if draw in wanted))

    def _nominal_attribute(self, event: Expr, term: Expr | None) -> str | None:
        """The attribute with the most labels, of those whose labels are only compared with each other."""
        names = {f for f in (*self._read(self.plan.draws), *self._of_aggregates) if isinstance(f, str)}
        names -= {var.name for var in variables_in(term) if var == term}
        for node in (part for root in (event, term) if root is not None for part in walk(root)):
            if is_label_comparison(node) and len(compared := {v.name for v in variables_in(node)}) > 1:
                names -= compared
        for node in filter(names_a_draw, self.plan.aggregates.values()):
            comparisons = [part for part in walk(node) if is_label_comparison(part)]
            inside = Counter(
                var.name for part in comparisons if isinstance(part, Relation) for var in _uses(part)
            )
            names -= set(Counter(var.name for var in _uses(node)) - inside)
        return max(sorted(names), key=lambda name: len(set(self.urn.column(name))), default=None)

    def _interchangeable(self, name: str) -> dict[str, tuple[int, int, int]]:
        """For each label: its family of labels that nothing tells apart, its place there, the family's size."""
        others = [f for f in (*self._read(self.plan.draws), *self._of_aggregates) if f != name]
        profiles: dict[str, set[tuple[Summary, int]]] = defaultdict(set)
        for (label, *rest), weight in self.urn.split(name, *others).items():
            profiles[str(label)].add((tuple(rest), weight))
        families: dict[frozenset[tuple[Summary, int]], list[str]] = defaultdict(list)
        for label, profile in profiles.items():
            families[frozenset(profile)].append(label)
        return {
            label: (family, place, len(labels))
            for family, labels in enumerate(families.values())
            for place, label in enumerate(labels)
        }

    def _firsts(self, features: Sequence[Feature]) -> list[int]:
        """For each item, the first with the same features."""
        self.budget.spend(len(self.urn.items) * (1 + len(features) // 4))
        keys = rows_of([self.urn.column(feature) for feature in features], len(self.urn.items))
        firsts: dict[Summary, int] = {}
        return [firsts.setdefault(key, item) for item, key in enumerate(keys)]

    def _weights_of_firsts(self, features: Sequence[Feature]) -> dict[int, int]:
        """For each item that is the first with its features, the weight of all that have them."""
        weights: dict[int, int] = defaultdict(int)
        for first, weight in zip(self._firsts(features), self.urn.weights, strict=True):
            weights[first] += weight
        return weights

    def _remembering(self, draw: int) -> Callable[[_State, int], dict[int, Reading]]:
        """A function that gives a state's memory once this draw has taken an item."""
        updates = [
            (place, slot.fold, self.urn.column(feature))
            for place, slot in self.plan.slots.items()
            for at, feature in slot.reads
            if at == draw
        ]

        def remembered(state: _State, item: int) -> dict[int, Reading]:
            memory = dict(state.memory)
            for place, fold, column in updates:
                memory[place] = fold(memory[place], column[item]) if place in memory else column[item]
            return memory

        return remembered

    def _after(self, draw: int, states: dict[_State, int]) -> dict[_State, int]:
        """The ways to reach each state with one more draw. A state in which the event has failed is dropped."""
        plan = self.plan
        later = self._of_aggregates + ([] if self.replace else self._read(d for d in plan.draws if d > draw))
        features = [*self._read((draw,)), *later]
        weights = self._weights_of_firsts(features)
        coarser = self._firsts(later) if later else None
        remembered = self._remembering(draw)
        due = [number for number, atom in enumerate(plan.atoms) if atom.due == draw]
        left_open = cache(lambda logic, known: settled(logic, dict(known)))
        choices = cache(lambda opened: list(self._choices(weights, opened, self._nominal in features)))
        self.budget.spend(
            sum(len(choices(state.opened)) for state in states) * (_STEPS_PER_CHOICE + len(due))
        )
        found: dict[_State, int] = defaultdict(int)
        for state, ways in states.items():
            testing = [(n, plan.atoms[n].value) for n in due if n in plan.open_atoms(state.logic)]
            for item, alike, opened in choices(state.opened):
                available = weights[item] - (0 if self.replace else state.taken.count(item))
                if available <= 0:
                    continue
                memory = remembered(state, item)
                logic = left_open(state.logic, tuple((n, bool(value(memory))) for n, value in testing))
                if logic is not False:
                    needs = plan.needs(logic)
                    kept = tuple(entry for entry in memory.items() if entry[0] in needs)
                    taken = tuple(sorted(coarser[each] for each in (*state.taken, item))) if coarser else ()
                    found[_State(logic, kept, taken, opened)] += ways * available * alike
        return found

    def _choices(
        self, items: Iterable[int], opened: tuple[int, ...], by_label: bool
    ) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """Each item to try, with how many it stands for: a family's unseen labels are tried once."""
        for item in items:
            if not by_label or self._nominal is None:
                yield item, 1, opened
                continue
            family, place, size = self._families[self.urn.items[item][self._nominal]]
            if place < opened[family]:
                yield item, 1, opened
            elif place == opened[family]:
                yield item, size - place, (*opened[:family], place + 1, *opened[family + 1 :])

    def _finished(self, states: dict[_State, int]) -> dict[Reading, int]:
        plan = self.plan
        alike: dict[tuple[tuple[int, ...], tuple[int, ...], Summary], list[tuple[_State, int]]] = defaultdict(
            list
        )
        for state, ways in states.items():
            places = tuple(place for place in plan.aggregates if place in plan.needs(state.logic))
            memory = dict(state.memory)
            labels = tuple(
                memory[at] for p in places for at in plan.labels_named(plan.aggregates[p]).values()
            )
            alike[places, state.taken if places else (), labels].append((state, ways))
        found: dict[Reading, int] = defaultdict(int)
        for (places, taken, _), members in alike.items():
            cases = [(plan.test(state.logic), dict(state.memory), ways) for state, ways in members]
            joint: Iterable[tuple[Summary, int]] = [((), self._rest)]
            if places:
                wanted = [
                    (plan.aggregates[p].name, self._column(p, cases[0][1]), self._bounds[p]) for p in places
                ]
                joint = Unordered(self.urn, self.times, self.replace, wanted, taken, self.budget)
            self._add_up(found, places, joint, cases)
        return found

    def _add_up(
        self,
        found: dict[Reading, int],
        places: Sequence[int],
        joint: Iterable[tuple[Summary, int]],
        cases: Sequence[tuple[Function, dict[int, Reading], int]],
    ) -> None:
        """Add each case of the named draws, with each combination of the aggregates that passes its test."""
        term = self.plan.term
        for values, rest in joint:
            self.budget.spend(len(cases) * (2 + len(places)))
            for test, memory, ways in cases:
                memory.update(zip(places, values, strict=True))
                if rest and test(memory):
                    value = term.value(memory) if term else 0
                    if value not in found:
                        self.budget.spend(self.budget.per_fraction)
                    found[value] += ways * rest

    def _column(self, place: int, memory: dict[int, Reading]) -> list[Reading]:
        aggregate = self.plan.aggregates[place]
        if not names_a_draw(aggregate):
            return self.urn.column(feature_of(aggregate))
        self.budget.spend(len(self.urn.items) * 10)
        outcome: dict[int, Item] = defaultdict(dict)
        for var, at in self.plan.labels_named(aggregate).items():
            outcome[(var.index or 1) - 1][var.name] = str(memory[at])
        known = [outcome[draw] for draw in range(max(outcome) + 1)]
        feature = aggregate.argument
        if isinstance(feature_of(aggregate), str):
            return [0] * len(self.urn.items)  # distinct(day[1]): the same in every draw
        return [reading(feature, [*known, item], len(known)) for item in self.urn.items]


def _features(aggregate: Aggregate) -> list[Feature]:
    if names_a_draw(aggregate):
        return [var.name for var in variables_in(aggregate)]
    return [feature_of(aggregate)]


def _uses(node: Expr) -> list[Var]:
    return [part for part in walk(node) if isinstance(part, Var)]
