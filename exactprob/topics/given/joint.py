"""The joint table: for answers that no chain of laws reaches, and for those that the facts leave open."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.exact.values import normal
from exactprob.core.expr.events import Is, variables_in
from exactprob.core.expr.nodes import Expr, Mul, Neg, Num, Relation, Sym, label, ratio, relation, total, walk
from exactprob.core.phrase import Words, say
from exactprob.topics.given.cone import Row, combined
from exactprob.topics.given.knowledge import Bound, mass
from exactprob.topics.given.premises import Premises
from exactprob.topics.given.quantities import Part, Parts, Quantity, names_in
from exactprob.topics.given.writing import Numerals, finished, shown_once
from exactprob.topics.shared.facts import Independence

_MOST_ENTRIES = 16
_MOST_PARAMETERS = 3
_CONSTANT = 0  # the key of an entry's constant; its parameters count from 1


def fresh_symbols(known: Premises, letters: str) -> list[Sym]:
    taken = {name.casefold() for name in known.scope.names}
    names = (*letters, *(f"{letters[0]}{number}" for number in range(1, len(taken) + 5)))
    return [Sym(name) for name in names if name not in taken]


def connected(known: Premises, names: frozenset[str]) -> frozenset[str]:
    """These variables, and those that facts tie to them."""
    groups = [
        {v.name for v in variables_in(*((*f.parts, *f.given) if isinstance(f, Independence) else (f.shown,)))}
        for f in known.facts.every
    ]
    while (wider := names.union(*(group for group in groups if group & names))) != names:
        names = wider
    return names


@dataclass(frozen=True)
class Table:
    """Each entry is a constant plus multiples of the parameters, which are some of the entries."""

    known: Premises
    numerals: Numerals
    entries: dict[Parts, Row]
    parameters: list[Parts]

    @staticmethod
    def of(known: Premises, numerals: Numerals, names: frozenset[str]) -> Table | None:
        """None if it is too large to show."""
        cases = known.cases(names, _MOST_ENTRIES)
        if not cases or len(known.world.families) > 1:
            return None
        family = known.world.families[0]
        one = family.cone.one
        basis = [(family.reduced(known.space.everything), {_CONSTANT: one})]
        entries: dict[Parts, Row] = {}
        parameters: list[Parts] = []
        for case in cases:
            rest = family.reduced(known.mask(case))
            entry: Row = {}
            for row, meaning in basis:
                pivot = next(iter(row))
                if share := rest.get(pivot):
                    rest = combined((one, rest), (-share / row[pivot], row))
                    entry = combined((one, entry), (share / row[pivot], meaning))
            if rest:
                parameters.append(case)
                basis.append((rest, combined((one, {len(parameters): one}), (-one, entry))))
                entry = {len(parameters): one}
            entries[case] = {key: family.numbers.lower(factor) for key, factor in entry.items()}
        if len(parameters) > _MOST_PARAMETERS:
            return None
        return Table(known, numerals, entries, parameters)

    @property
    def symbols(self) -> list[Sym]:
        return fresh_symbols(self.known, "tuv")[: len(self.parameters)]

    @cached_property
    def _denominator(self) -> int | None:
        """One for all entries, which then add up at a glance."""
        values = [factor for entry in self.entries.values() for factor in entry.values()]
        if self.parameters or not all(isinstance(value, Fraction) for value in values):
            return None
        if all(isinstance(self.numerals(value), Num) for value in values):
            return None
        return math.lcm(*(value.denominator for value in values))

    def shown(self, entry: Row) -> Expr:
        if self._denominator and 0 < (value := entry.get(_CONSTANT, 0)) < 1:
            return ratio(int(value * self._denominator), self._denominator)
        terms: list[Expr] = []
        for key, factor in sorted(entry.items()):
            negative = isinstance(factor, Fraction) and factor < 0
            term = self.numerals(-factor if negative else factor)
            if key != _CONSTANT:
                symbol = self.symbols[key - 1]
                term = symbol if factor in (1, -1) else Mul((term, symbol), tight=True)
            terms.append(Neg(term) if negative else term)
        return total(sorted(terms, key=lambda term: isinstance(term, Neg)))

    def inside(self, mask: int) -> list[Row]:
        return [entry for case, entry in self.entries.items() if self.known.mask(case) & mask]

    def added(self, mask: int) -> Expr:
        return self.shown({k: normal(v) for k, v in combined(*((1, e) for e in self.inside(mask))).items()})

    def blocks(self) -> list[Block]:
        named = tuple(
            relation(symbol, "=", self.known.of(case).term)
            for symbol, case in zip(self.symbols, self.parameters, strict=True)
        )
        words = say("given.table_in_terms", parameters=named) if named else say("given.table_solved")
        return shown_once([Note(words), self._grid()])

    def _grid(self) -> Grid:
        if len(next(iter(self.entries))) != 2 or len({case[1] for case in self.entries}) > 5:
            rows = tuple((*map(_cell, case), self.shown(entry)) for case, entry in self.entries.items())
            return Grid(
                (*_headings(self.known, next(iter(self.entries))), Sym("P")), rows, labels=len(rows[0]) - 1
            )
        down, across = (list(dict.fromkeys(case[side] for case in self.entries)) for side in (0, 1))
        everything = self.known.space.everything
        columns = [*(part.mask for part in across), everything]
        crossed = tuple((part.expr, *(self.added(part.mask & column) for column in columns)) for part in down)
        header: tuple[Words, ...] = ("", *(part.expr for part in across), Sym("Sigma"))
        return Grid(header, crossed, (Sym("Sigma"), *map(self.added, columns)))

    def range(self) -> tuple[Fraction, Fraction] | None:
        """The values of a single parameter at which no entry is negative."""
        if len(self.parameters) != 1 or not self.known.world.families[0].is_numeric:
            return None
        ends = [(-e.get(_CONSTANT, Fraction(0)) / e[1], e[1]) for e in self.entries.values() if 1 in e]
        return max(end for end, slope in ends if slope > 0), min(end for end, slope in ends if slope < 0)


def _headings(known: Premises, case: Parts) -> list[Words]:
    variables = [variables_in(part.expr)[0] for part in case]
    return ["" if var.domain.is_event else var for var in variables]


def _cell(part: Part) -> Expr:
    return (
        label(part.expr.value)
        if isinstance(part.expr, Is) and not part.expr.var.domain.is_event
        else part.expr
    )


def read_off(known: Premises, numerals: Numerals, goal: Quantity, start: Chain) -> list[Block]:
    """A determined probability from the joint table. The last block is its chain."""
    value = known.world.chance(*goal.meaning)
    named = names_in((*goal.event, *goal.given))
    table = Table.of(known, numerals, connected(known, named)) or Table.of(known, numerals, named)
    if table is None:
        chain = start.then(numerals(value), say("given.computed"))
        return [Note(say("given.table_not_shown", entries=known.space.size)), finished(chain, numerals)]
    line = total(table.shown(entry) for entry in table.inside(goal.hit))
    if goal.given:
        below = known.of(goal.given)
        if known.is_determined(below):
            above = known.of((*goal.event, *goal.given))
            start = start.then(above.term / below.term, say("laws.definition"))
        line = line / total(table.shown(entry) for entry in table.inside(goal.within))
    chain = start.then(line, say("given.from_table"))
    if any(node in table.symbols for node in walk(line)):
        chain = chain.then(numerals(value))
    return [*table.blocks(), finished(chain, numerals)]


def between(term: Expr, low: Bound, high: Bound, numerals: Numerals) -> Relation:
    signs = tuple("<" if end.table is None else "≤" for end in (low, high))
    return Relation((numerals(low.value), term, numerals(high.value)), signs)


def why_open(known: Premises, numerals: Numerals, goal: Quantity, low: Bound, high: Bound) -> list[Block]:
    """The table in terms of one free entry where there is just one, else tables that reach the bounds."""
    family = known.world.families[0]
    named = names_in((*goal.event, *goal.given))
    table = Table.of(known, numerals, connected(known, named))
    if table and (ends := table.range()) and not family.pending:
        (symbol,) = table.symbols
        limits = Relation((numerals(ends[0]), symbol, numerals(ends[1])), ("≤", "≤"))
        line = table.added(goal.hit) / table.added(goal.within) if goal.given else table.added(goal.hit)
        formula = [] if line == symbol else [Formula(relation(goal.term, "=", line), stated=True)]
        return [*table.blocks(), Note(say("given.no_negative_entry", limits=limits)), *formula]
    return witnesses(known, numerals, named, goal.term, low, high)


def witnesses(
    known: Premises, numerals: Numerals, names: frozenset[str], term: Expr, low: Bound, high: Bound
) -> list[Block]:
    cases: Sequence[Parts] = known.cases(connected(known, names), _MOST_ENTRIES)
    tables = [end.table for end in (low, high) if end.table is not None]
    if not cases or len(tables) < 2:
        return [Note(say("given.bounds_computed"))]
    rows = tuple(
        (*map(_cell, case), *(numerals(mass(t, known.mask(case))) for t in tables)) for case in cases
    )
    header = (*_headings(known, cases[0]), say("given.lowest"), say("given.highest"))
    footer: tuple[Words, ...] = (*[""] * (len(cases[0]) - 1), term, numerals(low.value), numerals(high.value))
    return [Note(say("given.two_tables", term=term)), Grid(header, rows, footer, labels=len(cases[0]))]


def in_symbols(known: Premises, numerals: Numerals, query: Expr) -> list[Block]:
    """Why facts in symbols leave a query open: its table has free entries."""
    table = Table.of(known, numerals, connected(known, frozenset(var.name for var in variables_in(query))))
    return table.blocks() if table and not known.world.families[0].pending else []
