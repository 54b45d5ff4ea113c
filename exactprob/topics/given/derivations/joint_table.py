"""The joint table: for answers that no chain of laws reaches, and for those that the facts leave open."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exactprob.core.derivation import laws
from exactprob.core.derivation.blocks import Block, Chain, Formula, Grid, Note
from exactprob.core.derivation.number_style import NumberStyle
from exactprob.core.exact.linear import Row, Span, combined
from exactprob.core.expr.events import Is, Prob, variables_in
from exactprob.core.expr.nodes import Expr, Neg, Num, Relation, Sym, label, ratio, relation, total
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.given.coefficients import Field
from exactprob.topics.given.derivations.law_board import LawBoard, multiple, shown_once
from exactprob.topics.given.search.fact_index import FactIndex
from exactprob.topics.given.search.quantities import Part, Parts, Quantity, names_in, written
from exactprob.topics.given.search.rule import applied
from exactprob.topics.given.solving.family import Bound, mass
from exactprob.topics.given.terms import InTable, Letter, Witness
from exactprob.topics.shared.facts import Independence

_MOST_ENTRIES = 16
_MOST_PARAMETERS = 3
_MOST_ACROSS = 5
_CONSTANT = 0  # the key of an entry's constant; its parameters count from 1


def fresh_symbols(known: FactIndex, letters: str) -> list[Sym]:
    """These letters and then numbered ones, without any that the problem uses."""
    taken = {name.casefold() for name in known.scope.names}
    names = (*letters, *(f"{letters[0]}{number}" for number in range(1, len(taken) + 5)))
    return [Sym(name) for name in names if name not in taken]


def connected(known: FactIndex, names: frozenset[str]) -> frozenset[str]:
    """These variables, and those that facts tie to them."""
    groups = [
        {v.name for v in variables_in(*((*f.parts, *f.given) if isinstance(f, Independence) else (f.shown,)))}
        for f in known.facts.every
    ]
    while (wider := names.union(*(group for group in groups if group & names))) != names:
        names = wider
    return names


def names_of(query: Expr) -> frozenset[str]:
    return frozenset(var.name for var in variables_in(query))


@dataclass(frozen=True)
class JointTable:
    """Each entry is a constant plus multiples of the parameters, which are some of the entries."""

    known: FactIndex
    numbers: NumberStyle
    field: Field
    entries: dict[Parts, Row]
    parameters: list[Letter]

    @staticmethod
    def of(board: LawBoard, names: frozenset[str]) -> JointTable | None:
        """The table of these variables, or None if it is too large to show."""
        known, (family, *others) = board.known, board.world.families
        cases = known.cases(names, _MOST_ENTRIES)
        if not cases or others:
            return None
        span, letters = Span([family.reduced(known.space.everything)]), fresh_symbols(known, "tuv")
        entries: dict[Parts, Row] = {}
        parameters: list[Letter] = []
        for case in cases:
            row = family.reduced(known.mask(case))
            if span.remainder(row):
                if len(parameters) == _MOST_PARAMETERS:
                    return None
                parameters.append(Letter.of(letters[len(parameters)], known.of(case).term))
                span.add(row)
            entries[case] = span.multipliers(row) or {}
        return JointTable(known, board.numbers, family.field, entries, parameters)

    @staticmethod
    def around(board: LawBoard, query: Expr) -> JointTable | None:
        """The table of the query's variables and of those that facts tie to them."""
        return JointTable.of(board, connected(board.known, names_of(query)))

    def terms(self, mask: int) -> Expr:
        """The event's entries, as a sum."""
        return total(map(self._shown, self._inside(mask)))

    def added(self, mask: int) -> Expr:
        return self._shown(combined(*((self.field.one, entry) for entry in self._inside(mask))))

    def value(self, quantity: Quantity) -> Expr:
        above = self.added(quantity.hit)
        return above / self.added(quantity.within) if quantity.given else above

    def blocks(self) -> list[Block]:
        named = tuple(relation(letter, "=", letter.definition.term) for letter in self.parameters)
        words = say("given.table_in_terms", parameters=named) if named else say("given.table_solved")
        return shown_once([Note(words), self._grid()])

    def range(self) -> Relation | None:
        """The values of a single parameter at which no entry is negative."""
        if len(self.parameters) != 1 or not self.known.world.is_numeric:
            return None
        ends = [(-e.get(_CONSTANT, Fraction(0)) / e[1], e[1]) for e in self.entries.values() if 1 in e]
        low, high = max(end for end, slope in ends if slope > 0), min(end for end, slope in ends if slope < 0)
        return Relation(
            (self.numbers.shortest(low), *self.parameters, self.numbers.shortest(high)), ("≤", "≤")
        )

    def _inside(self, mask: int) -> list[Row]:
        return [entry for case, entry in self.entries.items() if self.known.mask(case) & mask]

    @cached_property
    def _denominator(self) -> int | None:
        """A common denominator for a table of fractions, whose entries then add up at a glance."""
        values = [self.field.lower(factor) for entry in self.entries.values() for factor in entry.values()]
        fractions = [value for value in values if isinstance(value, Fraction)]
        if self.parameters or len(fractions) < len(values):
            return None
        if all(isinstance(self.numbers.shortest(value), Num) for value in fractions):
            return None
        return math.lcm(*(value.denominator for value in fractions))

    def _shown(self, entry: Row) -> Expr:
        values = {key: self.field.lower(entry[key]) for key in sorted(entry)}
        constant = values.pop(_CONSTANT, Fraction(0))
        if self._denominator and isinstance(constant, Fraction) and 0 < constant < 1:
            return ratio(int(constant * self._denominator), self._denominator)
        terms = [self.numbers.shortest(constant)] if constant != 0 else []
        terms += (
            multiple(factor, self.parameters[key - 1], 1, self.numbers) for key, factor in values.items()
        )
        return total(sorted(terms, key=lambda term: isinstance(term, Neg)))

    def _claim(self, *parts: Part) -> Claim:
        return Claim(Prob(written(parts)), self.added(self.known.mask(parts)))

    def _grid(self) -> Grid:
        """A cross table for two variables, else a row for each case."""
        first = next(iter(self.entries))
        if len(first) != 2 or len({case[1] for case in self.entries}) > _MOST_ACROSS:
            rows = tuple(_row(case, self._claim(*case)) for case in self.entries)
            return Grid((*_headings(first), Sym("P")), rows, labels=len(first))
        down, across = (list(dict.fromkeys(case[side] for case in self.entries)) for side in (0, 1))

        def line(*row: Part) -> list[Claim]:
            return [*(self._claim(*row, column) for column in across), self._claim(*row)]

        header: tuple[Words, ...] = ("", *(part.expr for part in across), Sym("Sigma"))
        return Grid(header, tuple((part.expr, *line(part)) for part in down), (Sym("Sigma"), *line()))


def _headings(case: Parts) -> list[Words]:
    variables = [variables_in(part.expr)[0] for part in case]
    return ["" if var.domain.is_event else var for var in variables]


def _row(case: Parts, *entries: Claim) -> tuple[Words, ...]:
    return (*map(_cell, case), *entries)


def _cell(part: Part) -> Expr:
    if isinstance(part.expr, Is) and not part.expr.var.domain.is_event:
        return label(part.expr.value)
    return part.expr


def not_shown(board: LawBoard) -> Note:
    return Note(say("given.table_not_shown", entries=board.known.space.size))


def read_off(board: LawBoard, goal: Quantity, term: Prob) -> Chain:
    """Write the joint table down, and return the chain that reads a determined probability off it."""
    known, chain = board.known, Chain(term)
    value = board.numbers.shortest(board.world.known_chance(*goal.meaning))
    table = JointTable.around(board, term) or JointTable.of(board, names_in((*goal.event, *goal.given)))
    if table is None:
        board.write(not_shown(board))
        return board.finished(chain.then(value, say("given.computed")))
    board.write(*table.blocks())
    line = table.terms(goal.hit)
    if goal.given:
        line = line / table.terms(goal.within)
        if known.is_determined(known.of(goal.given)):
            definition = applied(known, laws.definition(goal.term), cost=0)
            chain = chain.then(definition.expr, say(definition.reason))
    chain = chain.then(line, say("given.from_table"))
    return board.finished(chain.then(value) if holds_a(line, Letter) else chain)


def why_open(board: LawBoard, query: Expr, low: Bound, high: Bound) -> list[Block]:
    """The table in terms of one free entry where there is just one, else tables that reach the bounds."""
    if not isinstance(query, Prob):
        return _witnesses(board, query, low, high)
    goal, table = board.known.read(query), JointTable.around(board, query)
    limits = table.range() if table and not board.world.families[0].pending else None
    if table is None or limits is None:
        return _witnesses(board, goal.term, low, high)
    (letter,), line = table.parameters, table.value(goal)
    sentence = Note(say("given.no_negative_entry", limits=Claim(letter.definition.term, limits)))
    formula = Formula(relation(goal.term, "=", line), stated=True, term=goal.term)
    return [*table.blocks(), sentence, *([] if line == letter else [formula])]


def _witnesses(board: LawBoard, term: Expr, low: Bound, high: Bound) -> list[Block]:
    known, shown = board.known, board.numbers.shortest
    cases = known.cases(connected(known, names_of(term)), _MOST_ENTRIES)
    if not cases or low.table is None or high.table is None:
        return [Note(say("given.bounds_computed"))]

    def column(table: Row, value: Fraction) -> list[Claim]:
        witness = Witness({known.space.outcome(cell): entry for cell, entry in table.items()})
        entries = [(Prob(written(case)), mass(table, known.mask(case))) for case in cases]
        return [Claim(InTable(each, witness), shown(entry)) for each, entry in (*entries, (term, value))]

    *body, last = zip(column(low.table, low.value), column(high.table, high.value), strict=True)
    header = (*_headings(cases[0]), say("given.lowest"), say("given.highest"))
    rows = tuple(_row(case, *entries) for case, entries in zip(cases, body, strict=True))
    footer: tuple[Words, ...] = (*[""] * (len(cases[0]) - 1), term, *last)
    return [Note(say("given.two_tables", term=term)), Grid(header, rows, footer, labels=len(cases[0]))]


def with_free_entries(board: LawBoard, query: Expr) -> list[Block]:
    """The query's table, if it can be shown: its free entries are why the facts leave something open."""
    table = JointTable.around(board, query)
    return table.blocks() if table and not board.world.families[0].pending else []
