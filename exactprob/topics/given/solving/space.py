"""The cells of the joint table. An event is a bit mask over them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import and_, or_

from exactprob.core.errors import InputError, NoValue
from exactprob.core.expr.boxes import as_outcome, cases, holds_for
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Alias, And, In, Is, Not, Or, Var, is_event, variables_in
from exactprob.core.expr.nodes import Expr, Relation, spelled_out
from exactprob.core.expr.outcomes import Taken, taken_by

MOST_CELLS = 4_096


def cells_of(mask: int) -> list[int]:
    return [match.start() for match in re.finditer("1", f"{mask:b}"[::-1])]


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def refined(within: int, partitions: Iterable[Sequence[int]]) -> list[int]:
    """The pieces into which several partitions cut an event."""
    pieces = [within]
    for blocks in partitions:
        pieces = [piece & block for piece in pieces for block in blocks if piece & block]
    return pieces


class Space:
    """Numbers the cells. The last variable changes fastest."""

    def __init__(self, variables: Iterable[Variable]) -> None:
        domains = {variable.name: variable.values or () for variable in variables}
        self.size = math.prod(map(len, domains.values()))
        if self.size > MOST_CELLS:
            raise InputError(
                f"the joint table of these facts has over {MOST_CELLS:,} entries, which is the limit. "
                "Use fewer events, or a [network] or [draw] section."
            )
        self.everything = (1 << self.size) - 1
        self._where: dict[tuple[str, str], int] = {}
        self._runs: dict[str, tuple[int, tuple[str, ...]]] = {}
        run = self.size
        for name, values in domains.items():
            starts = self.everything // ((1 << run) - 1)
            run //= len(values)
            self._runs[name] = (run, values)
            for index, value in enumerate(values):
                self._where[name, value] = starts * ((1 << run) - 1) << index * run

    def mask(self, event: Expr | None) -> int:
        match event:
            case None:
                return self.everything
            case Is(var, value) if (var.name, value) in self._where:
                return self._where[var.name, value]
            case In(var, values):
                return union(self.mask(Is(var, value)) for value in values)
            case Not(inner):
                return self.everything ^ self.mask(inner)
            case Alias(_, inner):
                return self.mask(inner)
            case And(parts):
                return reduce(and_, map(self.mask, spelled_out(parts)), self.everything)
            case Or(parts):
                return union(map(self.mask, spelled_out(parts)))
            case Relation():
                return union(
                    self._case(case) for case in cases(variables_in(event)) if holds_for(event, case)
                )
        raise NoValue(event)

    def outcome(self, cell: int) -> tuple[str, ...]:
        """The value of each variable in a cell."""
        return tuple(values[cell // run % len(values)] for run, values in self._runs.values())

    def ignoring(self, mask: int, names: Iterable[str]) -> int:
        """The cells that differ from one of the event's in these variables only."""
        for name in names:
            run, values = self._runs[name]
            first = union((mask & self._where[name, v]) >> index * run for index, v in enumerate(values))
            mask = union(first << index * run for index in range(len(values)))
        return mask

    def levels(self, term: Expr) -> dict[Taken, int]:
        """Where a term takes each of its values: labels for a plain variable, else numbers."""
        found: dict[Taken, int] = {}
        for case in cases(variables_in(term)):
            value = taken_by(term, as_outcome(case))
            found[value] = found.get(value, 0) | self._case(case)
        return found

    def partition(self, part: Expr) -> list[int]:
        """An event and its opposite, or the values of a term."""
        if is_event(part):
            return [self.mask(part), self.mask(Not(part))]
        return list(self.levels(part).values())

    def contexts(self, given: Sequence[Expr]) -> list[int]:
        """Where an independence speaks: in each given event, and for each value of a given variable."""
        choices = ([self.mask(part)] if is_event(part) else self.partition(part) for part in given)
        return refined(self.everything, choices)

    def _case(self, case: dict[Var, str]) -> int:
        return self.mask(And(tuple(Is(var, value) for var, value in case.items())))
