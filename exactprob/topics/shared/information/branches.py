"""A node of a decision tree: how the class is spread in it, and the branches that a split makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.information import bits, impurity, limit_cases
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.events import And, as_variable, both, is_event, negated
from exactprob.core.expr.nodes import Ask, Expr, Relation, relation
from exactprob.topics.shared.random_variables import in_order, value_event
from exactprob.topics.shared.topic import Topic


@dataclass(frozen=True)
class Node:
    """The `targets` where the events of the `path` hold. `measure` is "entropy" or "gini"."""

    topic: Topic
    measure: str
    targets: tuple[Expr, ...]
    path: tuple[Expr, ...]

    @property
    def given(self) -> Expr | None:
        return both(*self.path) if self.path else None

    def asked(self, *splits: Expr) -> Ask:
        """Its measure as a query; with `splits`, the mean over their branches."""
        return Ask(self.measure, self.targets, (*map(as_variable, splits), *self.path))

    @cached_property
    def classes(self) -> dict[Expr, Value]:
        return self.spread(self.targets)

    @cached_property
    def value(self) -> Value:
        return (bits if self.measure == "entropy" else impurity)(self.classes.values())

    def below(self, event: Expr) -> Node:
        parts = event.parts if isinstance(event, And) else (event,)
        return Node(self.topic, self.measure, self.targets, (*self.path, *parts))

    def split(self, *terms: Expr) -> Split:
        weights = self.spread(terms)
        split = Split(self, terms, weights, {event: self.below(event) for event in weights})
        limit_cases(sum(len(branch.classes) for branch in split.branches.values()))
        return split

    def spread(self, terms: Sequence[Expr]) -> dict[Expr, Value]:
        """Each combination of the terms' values that can occur here, in order, with its probability."""
        first, *others = terms
        found = self._values(first)
        limit_cases(len(found))
        if not others:
            return found
        joint: dict[Expr, Value] = {}
        for event, weight in found.items():
            for rest, chance in self.below(event).spread(others).items():
                joint[both(event, rest)] = normal(weight * chance)
            limit_cases(len(joint))
        return joint

    def _values(self, term: Expr) -> dict[Expr, Value]:
        world = self.topic.world
        if is_event(term):
            sides = ((side, world.conditional(side, self.given)) for side in (term, _opposite(term)))
            return {side: chance for side, chance in sides if chance != 0}
        chances = world.distribution(term, self.given)
        return {value_event(self.topic, term, taken): chances[taken] for taken in in_order(term, chances)}


@dataclass(frozen=True)
class Split:
    node: Node
    terms: tuple[Expr, ...]
    weights: dict[Expr, Value]
    branches: dict[Expr, Node]

    @cached_property
    def value(self) -> Value:
        """The mean of the branches' measures."""
        return added(normal(self.weights[event] * branch.value) for event, branch in self.branches.items())

    @property
    def gain(self) -> Value:
        return normal(self.node.value - self.value)

    @property
    def unweighted(self) -> Value:
        return normal(
            added(branch.value for branch in self.branches.values()) * Fraction(1, len(self.branches))
        )


def _opposite(event: Expr) -> Expr:
    """x > 5 rather than ¬(x ≤ 5)."""
    signs = {"≤": ">", "<": "≥", ">": "≤", "≥": "<"}
    if isinstance(event, Relation) and len(event.signs) == 1 and event.signs[0] in signs:
        return relation(event.terms[0], signs[event.signs[0]], event.terms[1])
    return negated(event)
