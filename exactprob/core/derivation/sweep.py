"""A condition on a symbol, tried at one whole number after another. Each route brings its own World."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.world import World
from exactprob.core.errors import REFUSALS, NoValue
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, compare, has_symbols
from exactprob.core.expr.boxes import cases
from exactprob.core.expr.evaluate import evaluate, occurs
from exactprob.core.expr.events import Is, Prob, Var, both, unnamed
from exactprob.core.expr.nodes import Ask, At, Expr, Relation, Sym
from exactprob.core.expr.symbols import Least, with_numbers
from exactprob.core.expr.walking import holds_a, walk

_MOST_CELLS = 256


class Sweep:
    """`formulas` holds each term whose value is known as a formula in the symbol, which is quick to evaluate."""

    def __init__(self, world: World, query: Least) -> None:
        self.world, self.query, self.symbol = world, query, query.unknown
        self.formulas: dict[Expr, Expr] = {}

    def value(self, term: Expr, n: int) -> Value:
        if term not in self.formulas and not self.is_in_event(term) and self._is_one_model(n):
            self.formulas[term] = as_expr(self.world.value(term))
        if term in self.formulas:
            return evaluate(with_numbers(self.formulas[term], self.point(n)))
        return self.world.value(At(term, self.symbol.name, n))

    def point(self, n: int) -> dict[str, Fraction]:
        return {self.symbol.name: Fraction(n)}

    def holds(self, n: int) -> bool:
        """Whether the problem makes sense for this value, and meets the condition."""
        (left, right), (sign,) = self.query.condition.terms, self.query.condition.signs
        try:
            return occurs(self.value(left, n), sign, self.value(right, n)) and self.exists(n)
        except (NoValue, ZeroDivisionError):
            return False

    def exists(self, n: int) -> bool:
        """Whether the model has probabilities for this value, and each of the query's conditions can occur."""
        try:
            self.world.at(self.point(n))
            if not all(_is_probability(self.value(cell, n)) for cell in self._cells):
                return False
            if any(self.value(Prob(given), n) == 0 for given in self._conditions()):
                return False
            for side in self.query.condition.terms:
                self.value(side, n)
        except (NoValue, ZeroDivisionError):
            return False
        return True

    def is_in_event(self, term: Expr) -> bool:
        """Whether the symbol stands inside a P(…) or the like."""
        return any(isinstance(part, Prob | Ask) and self.symbol in walk(part) for part in walk(term))

    def is_monotone(self, *tried: int) -> bool:
        """Whether the condition sets a fixed bound to something that moves in one direction only."""
        (left, right), (sign,) = self.query.condition.terms, self.query.condition.signs
        if sign == "=" or holds_a(right, Prob, Ask, Sym):
            return False
        if self.world.is_monotone(left, self.symbol.name):
            return True
        # A tail such as P(X ≥ k) is monotone, unless k is also one of the model's own numbers.
        with suppress(*REFUSALS):
            return self._is_tail(left) and all(
                self._is_one_model(n) and not has_symbols(self.world.value(with_numbers(left, self.point(n))))
                for n in tried
            )
        return False

    def _is_tail(self, term: Expr) -> bool:
        if not isinstance(term, Prob) or list(walk(term)).count(self.symbol) != 1:
            return False
        event = unnamed(term.event)
        return isinstance(event, Relation) and self.symbol in event.terms and set(event.signs) <= set("<≤>≥")

    def _is_one_model(self, n: int) -> bool:
        return self.world.at(self.point(n)) is self.world

    def _conditions(self) -> Iterator[Expr]:
        return (part.given for part in walk(self.query) if isinstance(part, Prob) and part.given is not None)

    @cached_property
    def _cells(self) -> list[Expr]:
        """The probabilities that depend on the symbol alone: of the joint table, or if that is large its margins."""
        named = [Var.of(variable) for variable in self.query.variables if variable.values]
        is_small = math.prod(len(var.domain.values or ()) for var in named) <= _MOST_CELLS
        events: list[Expr] = [Is(var, value) for var in named for value in var.domain.values or ()]
        if named and is_small:
            events += (both(*(Is(var, value) for var, value in case.items())) for case in cases(tuple(named)))
        found: list[Expr] = []
        for cell in map(Prob, events[: 2 * _MOST_CELLS]):
            with suppress(*REFUSALS):  # the facts leave it open
                value = self.world.value(cell)
                if has_symbols(value) and set(map(str, value.free_symbols)) == {self.symbol.name}:
                    found.append(cell)
        return found


def _is_probability(value: Value) -> bool:
    return compare(value, Fraction(0)) >= 0 and compare(value, Fraction(1)) <= 0
