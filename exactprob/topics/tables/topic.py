"""The worked solutions of a table."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import prod

from exactprob.core.derivation import laws as rules
from exactprob.core.derivation.blocks import Block, Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.errors import InputError
from exactprob.core.exact.numbers import Value, as_number
from exactprob.core.exact.rounding import readable_text
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Is, Not, Or, Prob, Size, Var, both, conjuncts, unnamed, variables_in
from exactprob.core.expr.nodes import Ask, Expr, Sym, common_step, label, total
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.expr.scope import Scope
from exactprob.core.phrase import Claim, Words, say
from exactprob.files.tables.data import Data
from exactprob.topics.shared import random_variables
from exactprob.topics.shared.probability_queries import (
    DISTRIBUTION,
    EXPECTATION,
    INDEPENDENT,
    VARIANCE,
)
from exactprob.topics.shared.query import by_name
from exactprob.topics.shared.topic import COLUMNS_SHOWN, ROWS_SHOWN, Topic
from exactprob.topics.tables import functions
from exactprob.topics.tables.checker import RowChecker
from exactprob.topics.tables.world import Cells, Count

_SIGMA = Sym("Sigma")
_CELLS_ADDED = 8
_FEWEST_NAMED = 5  # fewer rows may all differ by chance
_VALUES_SUMMED = 1_000  # past this, a mean is the sum over the rows divided by their number


class Rows(Topic):
    """The whole table. `shown` is None for a cross table, which is always shown whole."""

    counted: str | None = None  # the author's name for the counts

    def __init__(
        self, data: Data, weights: list[Fraction] | None, shown: Block | None, in_fractions: bool
    ) -> None:
        variables = (
            Variable(
                column.name, column.labels, column.synonyms, names_rows=_names_rows(column.labels, len(data))
            )
            for column in data.columns.values()
        )
        self.scope = Scope(Scope.by_name(variables), _QUERIES)
        self.data, self.weights, self.shown, self.in_fractions = data, weights, shown, in_fractions
        self.are_probabilities = bool(
            weights and max(weights) <= 1 and any(w.denominator > 1 for w in weights)
        )
        if weights and not any(weights):
            raise InputError("all counts are 0. Give at least one row or cell a count.")
        if self.are_probabilities and (whole := sum(weights or (), Fraction(0))) != 1:
            added = readable_text(whole)
            raise InputError(f"the probabilities add up to {added}, not to 1. Correct them, or give counts.")

    @property
    def checker(self) -> RowChecker:
        return RowChecker(self.data, self.weights, [] if self.shown else list(self.scope.variables))

    def statement(self) -> tuple[Block, ...]:
        if self.counted and self._is_cross_table():
            return _Counted(self, list(self.scope.variables), True).background()
        return (self.shown,) if self.shown else _Counted(self, list(self.scope.variables), True).background()

    def _is_cross_table(self) -> bool:
        """Whether the rows are just the cells of a small table, which then need not be printed as well."""
        sizes = [len(variable.values or ()) for variable in self.scope.variables.values()]
        if len(sizes) > 2 or not _fits(sizes) or len(self.data) > prod(sizes):
            return False
        return len(Cells(self.data, self.weights, list(self.scope.variables)).cells) == len(self.data)

    def focused(self, query: Expr) -> Topic:
        named = {var.name for var in variables_in(query)}
        names = [name for name in self.scope.variables if name in named or not self.shown]
        # One variable's moments bring their own table of its values.
        return _Counted(self, names, len(names) > 1 or not _is_about_one_variable(query))


class _Counted(Topic):
    """The table of the variables that one query names."""

    methods = ("definition", "counting", "probabilities")
    is_read_off = True
    world: Cells

    def __init__(self, rows: Rows, names: list[str], wants_grid: bool) -> None:
        self.scope, self.names, self._rows = rows.scope, names, rows
        self.world = Cells(rows.data, rows.weights, names)
        if not self.world.total:
            raise InputError(f"no row has a value for each of {', '.join(names)}. Ask about fewer variables.")
        self.rests_on = self.world.lacking or None
        self.is_normalised = rows.are_probabilities and self.world.total == 1
        self.numbers = NumberStyle(decimals=self.is_normalised and not rows.in_fractions)
        sizes = [len(self.scope.variables[name].values or ()) for name in names]
        self.is_shown = wants_grid and bool(names) and _fits(sizes)

    @property
    def checker(self) -> RowChecker:
        return RowChecker(self._rows.data, self._rows.weights, self.names)

    def background(self) -> tuple[Block, ...]:
        blocks: list[Block] = []
        if left_out := self.world.left_out:
            count: Words = int(left_out) if left_out.denominator == 1 else self._written(left_out)
            blocks.append(
                Note(say("common.rows_left_out", count=count, variables=self.world.lacking), once=True)
            )
        if not self.is_shown:
            return tuple(blocks)
        if self.is_normalised and len(self.names) == 1 and all(self.world.cells.values()):
            return (*blocks, random_variables.Spread(self, self.scope.var(self.names[0]), None).table())
        return (*blocks, self._grid(divided=False))

    def shown_chances(self, chances: Sequence[Value], given: Expr | None) -> list[Expr]:
        if self.is_normalised and given is None:
            return list(map(self._written, chances))
        whole = self.world.size(given)
        below = self._written(whole)
        return [self._written(chance * whole) / below for chance in chances]

    def probability(self, query: Prob, method: str | None = None) -> Derivation:
        if query.given is not None and not self.world.size(query.given):
            return self.impossible(query.given)
        board, divided = self.blackboard(), method == "probabilities"
        board.write(*self.background())
        if divided and self.is_shown and not self.is_normalised:
            note = Note(say("tables.divided", total=self._written(self.world.total)), once=True)
            board.write(note, self._grid(divided=True))
        chain = self._by_counting(query) if method == "counting" else self._by_laws(query, divided)
        return board.answered(chain)

    def distribution(self, query: Ask, method: str | None = None) -> Derivation:
        self.refuse_method(None if method == "counting" else method)  # its table holds the counts
        return functions.distribution(self, query) or random_variables.derive(self, query)

    def moment(self, query: Ask, method: str | None = None) -> Derivation:
        """A mean or variance: from the distribution, or from a sum over the rows if it has many values."""
        is_definition = method == "definition" and query.name == "expectation"
        self.refuse_method(None if method == "counting" or is_definition else method)
        given = both(*query.given) if query.given else None
        if not self.world.size(given):
            return self.impossible(both(given))
        if method != "counting" and len(self.world.counts(given)) <= _VALUES_SUMMED:
            return functions.moment(self, query) or random_variables.derive(self, query)
        require_numbers(query.args[0])
        board = self.blackboard()
        board.write(*self.background())
        return random_variables.from_means(board, query, self._mean_over_rows)

    def _mean_over_rows(self, mean: Ask) -> Chain:
        given = both(*mean.given) if mean.given else None
        added = NumberStyle(decimals=True).exact(self.world.weighted_sum(mean.args[0], given))
        return Chain(mean).then(added / self._size(given), say("tables.sum_over_rows", term=mean.args[0]))

    def _written(self, count: Value | int) -> Expr:
        style = NumberStyle(decimals=not self._rows.in_fractions)
        return style.exact(Fraction(count) if isinstance(count, int) else count)

    def _size(self, event: Expr | None) -> Expr:
        return self._written(self.world.size(event))

    def _by_counting(self, query: Prob) -> Chain:
        whole = self._size(None) if query.given is None else self._added(query.given)
        reason = say("tables.frequency") if query.given is None else say("tables.within", event=query.given)
        return (
            Chain(query)
            .then(self._added(both(query.event, query.given)) / whole, reason)
            .then(self._share(query))
        )

    def _by_laws(self, query: Prob, divided: bool) -> Chain:
        chain = Chain(query)
        if rule := _rule(query):
            chain = chain.then(rule.expr, rule.reason)
        # A sum inside a fraction inside a fraction is too small to read.
        counted = self._size if query.given is not None and not self.is_normalised else self._added
        numbers = {term: counted(term.event) for term in rules.probabilities_in(chain.last)}
        if not self.is_normalised:
            numbers = {term: count / self._size(None) for term, count in numbers.items()}
        in_table = "values" if self.is_normalised or divided else "counts"
        source = in_table if self.is_shown else "counted"
        chain = chain.then(rules.substituted(chain.last, numbers), say(f"tables.{source}"))
        return chain if self.is_normalised and query.given is None else chain.then(self._share(query))

    def _share(self, query: Prob) -> Expr:
        return self._size(both(query.event, query.given)) / self._size(query.given)

    def _added(self, event: Expr) -> Expr:
        """One number where the grid shows it, else the sum of the cells."""
        parts, names = conjuncts(event), self.names
        fixed = [part.var.name for part in parts if isinstance(part, Is)]
        is_printed = len(fixed) == len(parts) and set(fixed) in ({*names}, {*names[:-1]}, {*names[-1:]})
        counts = [count for count in self.world.counts(event) if count]
        if not self.is_shown or is_printed or len(counts) > _CELLS_ADDED:
            return self._size(event)
        return total(map(self._written, counts))

    def _values(self, name: str) -> list[str]:
        variable = self.scope.variables[name]
        return sorted(variable.values or (), key=variable.number if variable.is_numeric else lambda _: 0)

    def _grid(self, divided: bool) -> Grid:
        """The counts with their margins. The last variable runs across, and the others run down."""
        *leading, columns = map(self._values, self.names)
        *row_names, column_name = map(self.scope.var, self.names)
        labels = (*map(label, columns), _SIGMA)

        def line(head: Sequence[str], counts: Sequence[Count]) -> list[Claim]:
            row = [Is(var, value) for var, value in zip(row_names, head, strict=False)]
            events = [*(both(*row, Is(column_name, value)) for value in columns), both(*row)]
            cells = zip(events, map(self._written, (*counts, sum(counts))), strict=True)
            return [
                Claim(Prob(event), count / self._size(None)) if divided else Claim(Size(event), count)
                for event, count in cells
            ]

        body = {
            head: [self.world.cells.get((*head, value), 0) for value in columns] for head in product(*leading)
        }
        if not leading:
            counted = self._rows.counted or say("common.count")
            kind = say("common.probability") if divided or self.is_normalised else counted
            return Grid((column_name, *labels), ((kind, *line((), body[()])),), once=True)
        sums = [sum(column) for column in zip(*body.values(), strict=True)]
        return Grid(
            (*row_names[:-1], say("common.corner", rows=row_names[-1], columns=column_name), *labels),
            tuple((*map(label, head), *line(head, counts)) for head, counts in body.items()),
            (_SIGMA, *[""] * (len(leading) - 1), *line((), sums)),
            labels=len(leading),
            once=True,
        )


_QUERIES = by_name(
    INDEPENDENT,
    DISTRIBUTION.derived_by(_Counted.distribution),
    EXPECTATION.derived_by(_Counted.moment),
    VARIANCE.derived_by(_Counted.moment),
)


def _is_about_one_variable(query: Expr) -> bool:
    if isinstance(query, Ask) and query.name == "distribution":
        return isinstance(query.args[0], Var)
    return not rules.probabilities_in(query) and getattr(query, "name", "") not in ("independent", "disjoint")


def _names_rows(labels: Sequence[str], rows: int) -> bool:
    """Whether a column has another word in each row, or counts the rows."""
    if len(labels) < max(rows, _FEWEST_NAMED):
        return False
    return as_number(labels[0]) is None or common_step([label(text) for text in labels]) == 1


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
