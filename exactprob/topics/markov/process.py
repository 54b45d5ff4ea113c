"""A chain as it was read, and what an event asks of it at each time."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from exactprob.core.derivation.answers import as_answer, is_number
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import normal
from exactprob.core.expr.boxes import Box, boxes, intersection
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Is, Var, both, conjuncts, variables_in
from exactprob.core.expr.nodes import Expr, number

MOST_STATES, MOST_STATES_IN_SYMBOLS = 100, 12
MOST_STEPS, MOST_STEPS_IN_SYMBOLS = 2_000, 12
MOST_STATES_TIMES_SYMBOLS, MOST_TERMS = 24, 100
MOST_PRODUCTS = 1_000_000  # steps times possible moves, in one table
START = ""  # the one row of the start distribution

# A probability times its table's scale: a whole number, which needs no reducing, or else a formula.
Weight: TypeAlias = Any


def tidy(value: Weight) -> Weight:
    return value if isinstance(value, int | Fraction) else as_answer(normal(value))


def unscaled(weight: Weight, scale: int = 1) -> Value:
    value = Fraction(weight, scale) if isinstance(weight, int) else tidy(weight / scale)
    assert is_number(value)
    return value


class Entry(NamedTuple):
    """A probability, and how its author wrote it."""

    value: Value
    written: Expr


SURE = Entry(Fraction(1), number(1))


@dataclass(frozen=True, eq=False)
class Rows:
    """A table of probabilities. `entries` are those that are not 0, and `gaps` the cells typed as ?."""

    columns: tuple[str, ...]
    entries: dict[str, dict[str, Entry]]
    gaps: tuple[tuple[str, str], ...] = ()

    @cached_property
    def chances(self) -> dict[str, dict[str, Value]]:
        return {row: {key: cell.value for key, cell in line.items()} for row, line in self.entries.items()}

    @cached_property
    def written(self) -> dict[str, dict[str, Expr]]:
        return {row: {key: cell.written for key, cell in line.items()} for row, line in self.entries.items()}

    @cached_property
    def formulas(self) -> list[Any]:
        return [p for line in self.chances.values() for p in line.values() if not isinstance(p, Fraction)]

    @cached_property
    def scale(self) -> int:
        every = (p for line in self.chances.values() for p in line.values() if isinstance(p, Fraction))
        return 1 if self.formulas else math.lcm(*(chance.denominator for chance in every))

    @cached_property
    def weights(self) -> dict[str, dict[str, Weight]]:
        def weight(chance: Any) -> Weight:
            return chance if self.formulas else chance.numerator * (self.scale // chance.denominator)

        return {row: {key: weight(p) for key, p in line.items()} for row, line in self.chances.items()}

    def chance(self, row: str, column: str) -> Value:
        return self.chances[row].get(column, Fraction(0))

    def shown(self, row: str, column: str) -> Expr:
        return self.written[row].get(column, number(0))

    @cached_property
    def transposed(self) -> Rows:
        lines = self.entries.items()
        turned = {key: {row: line[key] for row, line in lines if key in line} for key in self.columns}
        return Rows(tuple(self.entries), turned)


class Output(Variable):
    """What is seen of a hidden chain."""


class Window(NamedTuple):
    """The states and the outputs that an event allows, at the times that it speaks of."""

    states: Mapping[int, Any]
    outputs: Mapping[int, Any]

    @property
    def last(self) -> int:
        return max((*self.states, *self.outputs), default=0)


@dataclass(frozen=True, eq=False)
class Process:
    """`point` gives the symbols values at which no entry is negative, if such were found."""

    name: str
    moves: Rows
    start: Rows | None
    emissions: Rows | None
    point: Mapping[str, Fraction] | None = field(default_factory=dict)

    @property
    def states(self) -> tuple[str, ...]:
        return self.moves.columns

    @property
    def tables(self) -> list[Rows]:
        return [table for table in (self.moves, self.start, self.emissions) if table]

    @cached_property
    def symbols(self) -> set[object]:
        return {
            symbol for table in self.tables for formula in table.formulas for symbol in formula.free_symbols
        }

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        """The state, and then the output if there is one."""
        state = Variable(self.name, self.states, first_index=0)
        if self.emissions is None:
            return (state,)
        taken = (self.name, *self.states, *self.emissions.columns)
        name = next((letter for letter in "YOZ" if letter not in taken), "output")
        return state, Output(name, self.emissions.columns, first_index=0)

    def at(self, time: int, state: str) -> Is:
        return Is(Var.of(self.variables[0], time), state)

    def is_state(self, event: Expr | None) -> bool:
        """Whether the event names the state at one time."""
        return isinstance(event, Is) and event.var.name == self.name

    def anchor(self, event: Expr, given: Expr | None) -> Is | None:
        """The condition that fixes the state at the earliest time named. The chain can be started there."""
        first = min((var.place for var in variables_in(event, given)), default=0)
        fixed = (part for part in conjuncts(given) if isinstance(part, Is) and self.is_state(part))
        return next((part for part in fixed if part.var.place == first), None)

    def restart(self, event: Expr, given: Expr | None) -> Is | None:
        """The anchor, if it stands in for the start: where there is none, or the condition is about time 0."""
        anchor = self.anchor(event, given)
        return anchor if anchor and (self.start is None or anchor.var.place == 0) else None

    def origin(self, anchor: Is | None) -> tuple[int, Rows]:
        """The time at which to start, and the distribution there."""
        if anchor:
            return anchor.var.place, Rows(self.states, {START: {anchor.value: SURE}})
        if self.start is None:
            raise InputError(
                f"this depends on where the chain starts. Add the key start, or a condition such as "
                f"{self.name}[0] = {self.states[0]}."
            )
        return 0, self.start

    def windows(self, event: Expr) -> list[Window]:
        """The event as windows that exclude each other."""
        plain: Box = {}
        others = []
        for part in conjuncts(event):  # merged here in one pass, since a sequence of outputs may be long
            if len(found := boxes(part)) == 1:
                plain.update({key: values & plain.get(key, values) for key, values in found[0].items()})
            else:
                others.append(part)
        return [self._window(box) for box in intersection([plain], boxes(both(*others)))]

    def _window(self, box: Box) -> Window:
        states, outputs = (
            {key.place: values for key, values in box.items() if isinstance(key, Var) and key.name == name}
            for name in (self.name, self.variables[-1].name if self.emissions else None)
        )
        return Window(states, outputs)

    def require_steps(self, steps: int) -> None:
        moves = sum(map(len, self.moves.written.values()))
        most = min(MOST_STEPS, MOST_PRODUCTS // moves)
        if count := len(self.symbols):
            # A polynomial of degree n in k symbols has up to C(n + k, k) terms.
            most = max(n for n in range(MOST_STEPS_IN_SYMBOLS + 1) if math.comb(n + count, n) <= MOST_TERMS)
        if steps > most:
            raise InputError(
                f"this takes {steps:,} steps, and the limit for this chain is {most:,}. "
                "Ask about fewer, or for the stationary distribution."
            )
