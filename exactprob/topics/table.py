"""[table]: probabilities by counting rows or cells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from exactprob.core import settings
from exactprob.core.blocks import Block, Chain, Grid, Note
from exactprob.core.derivation import Derivation
from exactprob.core.errors import InputError
from exactprob.core.events import Is, Not, Or, Prob, Var, Variable, both, conjuncts, unnamed, variables_in
from exactprob.core.expr import Expr, Sym, decimal, label, total
from exactprob.core.numbers import Value, fraction_text, terminating
from exactprob.core.outcomes import holds, term_value
from exactprob.core.phrase import Words, say
from exactprob.core.scope import PROBABILITY_QUERIES, Scope
from exactprob.core.world import World
from exactprob.files.cells import FilePath
from exactprob.files.crosstab import read_crosstab
from exactprob.files.tables import read_data
from exactprob.topics import rules
from exactprob.topics.model import Events, Model, Symbols
from exactprob.topics.topic import COLUMNS_SHOWN, ROWS_SHOWN, Topic, rows_block

Counts = dict[Any, Fraction]  # by tuples of labels, with None where one is missing
_SIGMA = Sym("Sigma")
_CELLS_ADDED = 8


class Table(Model):
    """Rows of data, optionally weighted, or a cross table."""

    def __init__(
        self,
        *,
        data: object = None,
        file: FilePath | None = None,
        crosstab: str | None = None,
        weight: str | None = None,
        ignore: Sequence[str] = (),
        symbols: Symbols = (),
        events: Events = None,
    ) -> None:
        if crosstab is None:
            topic = _from_rows(data, file, weight, ignore)
        elif (data, file, weight) != (None, None, None) or ignore:
            raise InputError(
                "a crosstab stands alone. Remove data, file, weight and ignore, or the crosstab."
            )
        else:
            topic = _from_crosstab(crosstab)
        super().__init__(topic, symbols, events)


def _from_rows(data: object, file: FilePath | None, weight: str | None, ignore: Sequence[str]) -> _Rows:
    rows = read_data(data, file).without(settings.texts("ignore", ignore))
    shown = rows_block(rows)
    counts: Counts = {}
    if weight is None:
        counts = {row: Fraction(count) for row, count in Counter(rows.rows()).items()}
    else:
        weights = rows.weights(settings.text("weight", weight))
        rows = rows.without([settings.text("weight", weight)])
        for row, amount in zip(rows.rows(), weights, strict=False):
            counts[row] = counts.get(row, 0) + amount
    if not rows.columns:
        raise InputError("no column is left to ask about. Add one, or ignore fewer.")
    return _Rows(
        [Variable(column.name, column.labels, column.synonyms) for column in rows.columns.values()],
        counts,
        shown,
    )


def _from_crosstab(pasted: str) -> _Rows:
    table = read_crosstab(pasted, "crosstab")
    variables = [Variable(table.row_name, table.rows), Variable(table.column_name, table.columns)]
    return _Rows(variables, table.counts, None)


class _Rows(Topic):
    """The whole table. A query is answered by the `_Cells` of the variables that it names."""

    def __init__(self, variables: list[Variable], counts: Counts, shown: Block | None) -> None:
        self.scope = Scope(Scope.by_name(variables), PROBABILITY_QUERIES)
        self.counts, self.shown = counts, shown
        whole = sum(counts.values(), Fraction(0))
        self.are_probabilities = all(count <= 1 for count in counts.values()) and any(
            count.denominator > 1 for count in counts.values()
        )
        if not whole:
            raise InputError("all counts are 0. Give at least one row or cell a count.")
        if self.are_probabilities and whole != 1:
            added = terminating(whole) or fraction_text(whole)
            raise InputError(f"the probabilities add up to {added}, not to 1. Correct them, or give counts.")

    def statement(self) -> tuple[Block, ...]:
        return (self.shown,) if self.shown else _Cells(self, list(self.scope.variables)).background()

    def focused(self, query: Expr) -> Topic:
        named = {var.name for var in variables_in(query)}
        return _Cells(self, [name for name in self.scope.variables if name in named or not self.shown])


class _CellWorld(World):
    def __init__(self, cells: list[tuple[dict[str, str], Fraction]]) -> None:
        self.cells = cells
        self.total = sum((count for _, count in cells), Fraction(0))

    def counts(self, event: Expr | None) -> list[Fraction]:
        return [count for cell, count in self.cells if event is None or holds(event, (cell,))]

    def size(self, event: Expr | None) -> Fraction:
        return sum(self.counts(event), Fraction(0))

    def probability(self, event: Expr) -> Fraction:
        return self.size(event) / self.total

    def distribution(self, term: Expr, given: Expr | None) -> dict[Value, Value]:
        found: dict[Value, Value] = {}
        whole = self.size(given)
        for cell, count in self.cells:
            if count and (given is None or holds(given, (cell,))):
                value = cell[term.name] if isinstance(term, Var) else term_value(term, (cell,))
                found[value] = found.get(value, 0) + count / whole
        return found


class _Cells(Topic):
    methods = ("definition", "counting", "probabilities")
    world: _CellWorld

    def __init__(self, rows: _Rows, names: list[str]) -> None:
        self.scope, self.names = rows.scope, names
        positions = [list(rows.scope.variables).index(name) for name in names]
        self.cells: Counts = {}
        self.left_out = Fraction(0)
        self.lacking: set[str] = set()
        for row, count in rows.counts.items():
            cell = tuple(row[position] for position in positions)
            if None in cell:
                self.left_out += count
                self.lacking.update(name for name, value in zip(names, cell, strict=True) if value is None)
            else:
                self.cells[cell] = self.cells.get(cell, 0) + count
        self.values = [self._values(name) for name in names]
        self.world = _CellWorld(
            [(dict(zip(names, map(str, cell), strict=True)), n) for cell, n in self.cells.items()]
        )
        if not self.world.total:
            raise InputError(f"no row has a value for each of {', '.join(names)}. Ask about fewer variables.")
        self.is_normalised = rows.are_probabilities and self.world.total == 1
        self.is_shown = bool(names) and _fits(list(map(len, self.values)))

    def _values(self, name: str) -> list[str]:
        variable = self.scope.variables[name]
        return (
            sorted(variable.values or (), key=variable.number)
            if variable.is_numeric
            else [*(variable.values or ())]
        )

    def background(self) -> tuple[Block, ...]:
        lacking = tuple(name for name in self.names if name in self.lacking)
        count: Words = int(self.left_out) if self.left_out.denominator == 1 else decimal(self.left_out)
        notes = (
            [Note(say("common.rows_left_out", count=count, variables=lacking), once=True)] if lacking else []
        )
        return (*notes, *([self._grid(divided=False)] if self.is_shown else []))

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        whole = self.world.size(given)
        return [
            decimal(p) if whole == 1 and self.is_normalised else decimal(p * whole) / decimal(whole)
            for p in chances
        ]

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        if query.given is not None and not self.world.size(query.given):
            return self.impossible(query.given)
        blocks = list(self.background())
        if method == "probabilities" and self.is_shown and not self.is_normalised:
            blocks += [
                Note(say("table.divided", total=decimal(self.world.total)), once=True),
                self._grid(divided=True),
            ]
        chain = (
            self._by_counting(query)
            if method == "counting"
            else self._by_laws(query, method == "probabilities")
        )
        return Derivation((*blocks, chain.answer()), self.world)

    def _by_counting(self, query: Prob) -> Chain:
        joint = both(query.event, query.given)
        whole = decimal(self.world.total) if query.given is None else self._count(query.given)
        reason = say("table.frequency") if query.given is None else say("table.within", event=query.given)
        return Chain(query).then(self._count(joint) / whole, reason).then(self._counted(query))

    def _by_laws(self, query: Prob, divided: bool) -> Chain:
        chain = Chain(query)
        if rule := _rule(query):
            chain = chain.then(rule.expr, rule.reason)
        terms = rules.probabilities_in(chain.last)
        whole = decimal(self.world.total)
        # A sum inside a fraction inside a fraction is too small to read.
        nested = query.given is not None and not self.is_normalised
        numbers = {t: decimal(self.world.size(t.event)) if nested else self._count(t.event) for t in terms}
        if not self.is_normalised:
            numbers = {term: count / whole for term, count in numbers.items()}
        source = "counted" if not self.is_shown else "values" if self.is_normalised or divided else "counts"
        chain = chain.then(rules.substituted(chain.last, numbers), say(f"table.{source}"))
        return chain if self.is_normalised and query.given is None else chain.then(self._counted(query))

    def _counted(self, query: Prob) -> Expr:
        return decimal(self.world.size(both(query.event, query.given))) / decimal(
            self.world.size(query.given)
        )

    def _count(self, event: Expr) -> Expr:
        """One number where the table shows it, else the sum of the cells."""
        parts = conjuncts(event)
        fixed = (
            {part.var.name for part in parts if isinstance(part, Is)}
            if all(isinstance(p, Is) for p in parts)
            else None
        )
        counts = [count for count in self.world.counts(event) if count]
        if (
            not self.is_shown
            or fixed in ({*self.names}, {*self.names[:-1]}, {self.names[-1]})
            or len(counts) > _CELLS_ADDED
        ):
            return decimal(self.world.size(event))
        return total(map(decimal, counts))

    def _grid(self, divided: bool) -> Grid:
        def shown(count: Fraction) -> Expr:
            return decimal(count) / decimal(self.world.total) if divided else decimal(count)

        def line(counts: list[Fraction]) -> list[Expr]:
            return [*map(shown, counts), shown(sum(counts, Fraction(0)))]

        *leading, columns = self.values
        heads = list(product(*leading))
        body = [[self.cells.get((*head, column), Fraction(0)) for column in columns] for head in heads]
        *row_names, column_name = (self.scope.var(name) for name in self.names)
        labels = (*map(label, columns), _SIGMA)
        if not leading:
            kind = say("table.probability" if divided or self.is_normalised else "table.count")
            return Grid((column_name, *labels), ((kind, *line(body[0])),), once=True)
        return Grid(
            (*row_names[:-1], say("common.corner", rows=row_names[-1], columns=column_name), *labels),
            tuple((*map(label, head), *line(counts)) for head, counts in zip(heads, body, strict=True)),
            (
                _SIGMA,
                *[""] * (len(leading) - 1),
                *line([sum(column, Fraction(0)) for column in zip(*body, strict=True)]),
            ),
            labels=len(leading),
            once=True,
        )


def _fits(sizes: list[int]) -> bool:
    return prod(sizes[:-1]) <= ROWS_SHOWN and sizes[-1] + len(sizes) <= COLUMNS_SHOWN + 3


def _rule(query: Prob) -> rules.Rewrite | None:
    event = unnamed(query.event)
    if query.given is not None:
        return rules.definition(query)
    if isinstance(event, Not):
        return rules.complement(Prob(event))
    if isinstance(event, Or) and len(event.parts) == 2 and len(variables_in(event)) > 1:
        return rules.addition_rule(event.parts[0], event.parts[1])
    return None
