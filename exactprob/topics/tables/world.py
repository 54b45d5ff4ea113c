"""The counts of a table, for the variables that one query names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from exactprob.core.derivation.world import World
from exactprob.core.exact.numbers import Value, Values
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.events import variables_in
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.outcomes import Taken, as_quantity, holds, taken_by
from exactprob.files.tables.data import Data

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
        self._whole = (replace(rows, source=""), weights) if len(names) < len(rows.columns) else None
        self.cells = {key: count for key, count in found.items() if None not in key}
        self.lacking = tuple(name for name, column in zip(names, columns, strict=True) if None in column)
        self.total = Fraction(sum(self.cells.values()))
        self.left_out = sum(found.values()) - self.total
        self._matching: dict[Expr | None, list[tuple[str | None, ...]]] = {None: list(self.cells)}
        self._distributions: dict[tuple[Expr, Expr | None], dict[Taken, Value]] = {}

    def counts(self, event: Expr | None) -> list[Count]:
        return [self.cells[key] for key in self._keys(event)]

    def size(self, event: Expr | None) -> Fraction:
        return Fraction(sum(self.counts(event)))

    def probability(self, event: Expr) -> Fraction:
        return self.size(event) / self.total

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        if (term, given) not in self._distributions:
            counts: dict[Taken, Count] = {}
            for key in self._keys(given):
                value = taken_by(term, (self._row(key),))
                counts[value] = counts.get(value, 0) + self.cells[key]
            whole = self.size(given)
            self._distributions[term, given] = {
                value: count / whole for value, count in counts.items() if count
            }
        return self._distributions[term, given]

    def weighted_sum(self, term: Expr, given: Expr | None) -> Value:
        """The sum of the term over the rows that meet the condition."""
        keys = (key for key in self._keys(given) if self.cells[key])
        return added(as_quantity(term, taken_by(term, (self._row(key),))) * self.cells[key] for key in keys)

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        return normal(self.weighted_sum(term if order == 1 else term**order, given) * (1 / self.size(given)))

    def leaf(self, node: Expr) -> Value | Values:
        """A student's working may name other variables than the query does. Those are counted afresh."""
        named = dict.fromkeys(var.name for var in variables_in(node))
        if self._whole is None or named.keys() <= set(self.names):
            return super().leaf(node)
        return Cells(*self._whole, list(named)).leaf(node)

    def _keys(self, event: Expr | None) -> list[tuple[str | None, ...]]:
        if event is not None and event not in self._matching:
            self._matching[event] = [key for key in self.cells if holds(event, (self._row(key),))]
        return self._matching[event]

    def _row(self, key: tuple[str | None, ...]) -> dict[str, str]:
        return dict(zip(self.names, map(str, key), strict=True))
