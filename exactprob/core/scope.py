"""The names that a query may use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import field
from functools import cached_property
from typing import Literal

from exactprob.core.events import Alias, Is, Var, Variable
from exactprob.core.numbers import as_number
from exactprob.core.record import record

# How a query's arguments are read:
#   events  score(Yes | Comedy, Long)      term    mean(Rating | Yes)      labels  precision(spam), accuracy
#   parts   independent(A, X | C)          law     chain_rule(A, B), with names of its own
Arguments = Literal["events", "term", "parts", "labels", "law"]

LAWS: Mapping[str, Arguments] = dict.fromkeys(
    ("definition", "chain_rule", "bayes", "total_probability", "naive_bayes", "margin_width"), "law"
)
PROBABILITY_QUERIES: Mapping[str, Arguments] = {
    "independent": "parts",
    "distribution": "term",
    "expectation": "term",
    "variance": "term",
}


@record
class Scope:
    variables: Mapping[str, Variable] = field(default_factory=dict)
    queries: Mapping[str, Arguments] = field(default_factory=dict)
    symbols: tuple[str, ...] = ()
    events: Mapping[str, Alias] = field(default_factory=dict)
    labels: tuple[str, ...] = ()  # further names that need no quotes
    draws: int | None = None  # how many there are, in a model that draws
    has_words: bool = False
    is_open: bool = False  # an unknown name is a new event

    @staticmethod
    def by_name(variables: Iterable[Variable]) -> dict[str, Variable]:
        return {variable.name: variable for variable in variables}

    @cached_property
    def owners(self) -> dict[str, list[Variable]]:
        """For each spelling of a value, the variables that have it."""
        found: dict[str, list[Variable]] = {}
        for variable in self.variables.values():
            for spelling in () if variable.is_event else variable.spellings:
                found.setdefault(spelling, []).append(variable)
        return found

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset((*self.variables, *self.owners, *self.symbols, *self.events, *self.labels))

    def var(self, name: str, index: int | None = None) -> Var:
        return Var.of(self.variables[name], index)

    def equals(self, var: Var, value: str) -> Is:
        """var = value, marked as printable by its value alone when that could mean nothing else."""
        alone = (
            len(self.owners.get(value, ())) == 1 and value not in self.variables and value not in self.events
        )
        return Is(var, value, bare=alone and var.index is None and as_number(value) is None)
