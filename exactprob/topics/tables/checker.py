"""The second route for a table: marks the rows in which an event occurs, and never groups them into cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import compress, repeat
from operator import and_, or_
from typing import TypeVar

from exactprob.core.exact.numbers import Value, exact_sum
from exactprob.core.exact.values import added, normal
from exactprob.core.expr.events import CERTAIN, Alias, And, In, Is, Not, Or, both, variables_in
from exactprob.core.expr.nodes import Expr
from exactprob.core.expr.outcomes import Outcome, Taken, as_quantity, holds, taken_by
from exactprob.core.verification.checker import Checker
from exactprob.files.tables.data import Data

Result = TypeVar("Result")


class RowChecker(Checker):
    """A set of rows is an integer with one byte per row, so that & and | work on all rows at once."""

    def __init__(self, rows: Data, weights: Sequence[Fraction] | None, names: Sequence[str]) -> None:
        self._rows, self._weights, self._names = rows, weights, names
        self._marked: dict[Expr, int] = {}

    def size(self, event: Expr) -> Fraction:
        marks = self._marks(event) & self._complete
        if self._weights is None:
            return Fraction(marks.bit_count())
        return exact_sum(compress(self._weights, self._as_bytes(marks)))

    def probability(self, event: Expr) -> Fraction:
        return self.size(event) / self.size(CERTAIN)

    def distribution(self, term: Expr, given: Expr | None) -> dict[Taken, Value]:
        whole, sizes = self.size(both(given)), dict[Taken, Fraction | int]()
        if not whole:
            raise ZeroDivisionError
        for taken, weight in self._values(term, given):
            sizes[taken] = sizes.get(taken, 0) + weight
        return {taken: size / whole for taken, size in sizes.items()}

    def moment(self, term: Expr, given: Expr | None, order: int) -> Value:
        terms = (as_quantity(term, taken) ** order * weight for taken, weight in self._values(term, given))
        return normal(added(terms) * (1 / self.size(both(given))))

    def symbol_values(self) -> dict[str, Fraction]:
        return {}

    def _values(self, term: Expr, given: Expr | None) -> Iterator[tuple[Taken, Fraction | int]]:
        """What the term takes in each row that meets the condition, and how much that row counts."""
        taken = self._by_row(term, taken_by)
        for row in compress(
            range(len(self._rows)), self._as_bytes(self._marks(both(given)) & self._complete)
        ):
            if weight := 1 if self._weights is None else self._weights[row]:
                yield taken(row), weight

    @cached_property
    def _complete(self) -> int:
        """The rows that have a value for each variable."""
        marks = self._marking(repeat(True, len(self._rows)))
        for name in self._names:
            marks &= self._marking(cell is not None for cell in self._rows.columns[name].cells)
        return marks

    def _marks(self, event: Expr) -> int:
        match event:
            case Alias(_, inner):
                return self._marks(inner)
            case Not(inner):
                return self._complete & ~self._marks(inner)
            case And(parts):
                return reduce(and_, map(self._marks, parts), self._complete)
            case Or(parts):
                return reduce(or_, map(self._marks, parts), 0)
        if event not in self._marked:
            self._marked[event] = self._marking(self._row_by_row(event))
        return self._marked[event]

    def _row_by_row(self, event: Expr) -> Iterable[bool]:
        if isinstance(event, Is | In):
            values = {event.value} if isinstance(event, Is) else set(event.values)
            return map(values.__contains__, self._rows.columns[event.var.name].cells)
        occurs = self._by_row(event, holds)
        return (bool(is_whole) and occurs(row) for row, is_whole in enumerate(self._as_bytes(self._complete)))

    def _by_row(self, expr: Expr, read: Callable[[Expr, Outcome], Result]) -> Callable[[int], Result]:
        names = [var.name for var in variables_in(expr)]
        columns = [self._rows.columns[name].cells for name in names]

        @lru_cache(maxsize=4096)
        def of_cells(*cells: str) -> Result:
            return read(expr, (dict(zip(names, cells, strict=True)),))

        return lambda row: of_cells(*[column[row] for column in columns])

    def _marking(self, truths: Iterable[bool]) -> int:
        return int.from_bytes(bytes(truths))

    def _as_bytes(self, marks: int) -> bytes:
        return marks.to_bytes(len(self._rows))
