"""The counts of a table, for the variables that one query names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from exactprob.core.events import Var
from exactprob.core.expr import Expr
from exactprob.core.numbers import Value
from exactprob.core.outcomes import holds, term_value
from exactprob.core.world import World
from exactprob.files.data import Data

Count = int | Fraction


class Cells(World):
    """A row that lacks one of the variables is in no cell. Without `weights`, each row counts 1."""

    def __init__(self, rows: Data, weights: Sequence[Fraction] | None, names: Sequence[str]) -> None:
        columns = [rows.columns[name].cells for name in names]
        keys = zip(*columns, strict=True) if names else [()] * len(rows)
        found: dict[tuple[str | None, ...], Count] = {}
        if weights is None:
            found.update(Counter(keys))
        else:
            for key, weight in zip(keys, weights, strict=True):
                found[key] = found.get(key, 0) + weight
        self.names = names
        self.cells = {key: count for key, count in found.items() if None not in key}
        self.lacking = tuple(name for name, column in zip(names, columns, strict=True) if None in column)
        self.total = Fraction(sum(self.cells.values()))
        self.left_out = sum(found.values()) - self.total
        self._matching: dict[Expr | None, list[tuple[str | None, ...]]] = {None: list(self.cells)}
        self._distributions: dict[tuple[Expr, Expr | None], dict[Value, Value]] = {}

    def counts(self, event: Expr | None) -> list[Count]:
        return [self.cells[key] for key in self._keys(event)]

    def size(self, event: Expr | None) -> Fraction:
        return Fraction(sum(self.counts(event)))

    def probability(self, event: Expr) -> Fraction:
        return self.size(event) / self.total

    def distribution(self, term: Expr, given: Expr | None) -> dict[Value, Value]:
        if (term, given) not in self._distributions:
            counts: dict[Value, Count] = {}
            for key in self._keys(given):
                row = self._row(key)
                value = row[term.name] if isinstance(term, Var) else term_value(term, (row,))
                counts[value] = counts.get(value, 0) + self.cells[key]
            whole = self.size(given)
            self._distributions[term, given] = {
                value: count / whole for value, count in counts.items() if count
            }
        return self._distributions[term, given]

    def _keys(self, event: Expr | None) -> list[tuple[str | None, ...]]:
        if event is not None and event not in self._matching:
            self._matching[event] = [key for key in self.cells if holds(event, (self._row(key),))]
        return self._matching[event]

    def _row(self, key: tuple[str | None, ...]) -> dict[str, str]:
        return dict(zip(self.names, map(str, key), strict=True))
