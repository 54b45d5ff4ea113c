"""Every outcome, listed. An event is the set of the numbers of those in which it occurs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import TypeAlias, TypeVar

from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Alias, And, Not, Or, is_event, variables_in
from exactprob.core.expr.nodes import Expr, spelled_out
from exactprob.core.expr.outcomes import Outcome, Taken, holds, taken_by

Event: TypeAlias = frozenset[int]
Result = TypeVar("Result", bound=Hashable)


class Outcomes:
    def __init__(self, variables: Mapping[str, Variable]) -> None:
        self._names = list(variables)
        self.listed = list(product(*(variable.values or () for variable in variables.values())))
        self.all: Event = frozenset(range(len(self.listed)))
        self._atoms: dict[Expr, Event] = {}

    def where(self, event: Expr | None) -> Event:
        match event:
            case None:
                return self.all
            case Alias(_, inner):
                return self.where(inner)
            case Not(inner):
                return self.all - self.where(inner)
            case And(parts):
                return self.all.intersection(*map(self.where, spelled_out(parts)))
            case Or(parts):
                return frozenset[int]().union(*map(self.where, spelled_out(parts)))
        if event not in self._atoms:
            self._atoms[event] = self._grouped(event, holds).get(True, frozenset())
        return self._atoms[event]

    def levels(self, term: Expr) -> dict[Taken, Event]:
        """Where the term takes each of its values."""
        return self._grouped(term, taken_by)

    def blocks(self, part: Expr, within: Event) -> list[Event]:
        """The pieces into which an event and its opposite, or the values of a term, cut `within`."""
        whole = (self.where(part), self.where(Not(part))) if is_event(part) else self.levels(part).values()
        return [piece for block in whole if (piece := block & within)]

    def contexts(self, given: Sequence[Expr]) -> list[Event]:
        """Where an independence speaks: in the given events, and for each value of a given variable."""
        found = [self.all.intersection(*map(self.where, filter(is_event, given)))]
        for part in given:
            found = [piece for context in found for piece in self.blocks(part, context)]
        return found

    def _grouped(self, expr: Expr, read: Callable[[Expr, Outcome], Result]) -> dict[Result, Event]:
        names = [var.name for var in variables_in(expr)]
        places = list(map(self._names.index, names))

        @cache
        def of_values(*values: str) -> Result:
            return read(expr, (dict(zip(names, values, strict=True)),))

        groups: dict[Result, list[int]] = {}
        for number, outcome in enumerate(self.listed):
            groups.setdefault(of_values(*[outcome[place] for place in places]), []).append(number)
        return {result: frozenset(numbers) for result, numbers in groups.items()}


def cut(pieces: Sequence[Event], blocks: Sequence[Event]) -> list[Event]:
    """Each piece, cut by the blocks."""
    return [part for piece in pieces for block in blocks if (part := piece & block)]
