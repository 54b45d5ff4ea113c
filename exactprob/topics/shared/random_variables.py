"""distribution, expectation and variance in any model."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, cast

from exactprob.core.derivation.answers import Matrix, rank_name, value_name
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.derivation.number_style import exact_within
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.evaluate import as_fraction, evaluate
from exactprob.core.expr.events import Aggregate, Prob, Var, both, takes, variables_in
from exactprob.core.expr.nodes import (
    Add,
    Ask,
    Call,
    Div,
    Elided,
    Expr,
    Label,
    Num,
    Sym,
    Vector,
    label,
    number,
    relation,
    shortened,
    total,
)
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.expr.outcomes import Taken
from exactprob.core.expr.walking import holds_a, rewrite
from exactprob.core.phrase import Claim, Words, say
from exactprob.core.settings import Notation
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Style
from exactprob.topics.shared.mistakes import variance_mistakes
from exactprob.topics.shared.topic import Topic

_ROWS_SHOWN = 24
_MOST_ACROSS, _MOST_SHORT_ACROSS = 6, 11
_MOST_BARS = 60


def derive(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    topic.refuse_method(method)
    term, given = query.args[0], both(*query.given) if query.given else None
    if given is not None and topic.world.probability(given) == 0:
        return topic.impossible(given)
    if query.name == "distribution":
        return _distribution(topic, term, given)
    require_numbers(term)
    # Sum over the variable itself where there is just one: 1² × 1/6 + …, not a table of squares.
    named = variables_in(term)
    spread = Spread(topic, named[0] if len(named) == 1 and not holds_a(term, Aggregate) else term, given)
    board = topic.blackboard()
    board.write(*spread.blocks())
    return from_means(board, query, spread.expectation)


def from_means(board: Blackboard, query: Ask, mean_of: Callable[[Ask], Chain]) -> Derivation:
    """An expectation, or a variance as E[X²] − E[X]². `mean_of` gives the arithmetic of an expectation."""

    def closed(term: Expr) -> Chain:
        asked = Ask("expectation", (term,), query.given)
        chain = _added_up(board, mean_of(asked))
        return replace(chain, once=(asked, chain.last), recalled=True)

    mean = closed(query.args[0])
    if query.name == "expectation":
        return board.answered(mean)
    square = closed(query.args[0] ** 2)
    board.keep(mean)
    board.keep(square)
    formula = Chain(query).then(square.start - mean.start**2, say("common.variance_formula"))
    derivation = board.answered(board.put_in(formula, reason=None))
    return replace(derivation, mistakes=partial(variance_mistakes, board.world, query))


def _added_up(board: Blackboard, chain: Chain) -> Chain:
    """A sum of products, by way of a line with each product's value where there are few."""
    line = chain.last
    terms = line.terms if isinstance(line, Add) and not holds_a(line, Elided, Sym, Call) else ()
    if 2 < len(terms) <= _MOST_ACROSS and all(isinstance(evaluate(term), Fraction) for term in terms):
        values = list(map(as_fraction, terms))
        sizes = zip(values, board.numbers.alike(list(map(abs, values))), strict=True)
        chain = chain.then(total(-size if value < 0 else size for value, size in sizes if value))
    return board.numbers.closed(chain)


def value_expr(term: Expr, taken: Taken) -> Expr:
    """One of a term's values as it is printed."""
    if isinstance(taken, str):
        return label(taken)
    if isinstance(taken, tuple):
        return Vector(tuple(map(as_expr, taken)))
    if isinstance(taken, Fraction) and (word := rank_name(term, taken)):
        return Label(word, int(taken))
    return as_expr(taken)


def value_event(topic: Topic, term: Expr, taken: Taken) -> Expr:
    """term = value, as it is printed."""
    if isinstance(term, Var) and not term.domain.line:
        return topic.scope.equals(term, str(taken))
    return relation(term, "=", value_expr(term, taken))


def value_events(topic: Topic, term: Expr) -> list[Expr]:
    """term = value, for each value that can occur."""
    return [value_event(topic, term, taken) for taken in in_order(term, topic.world.distribution(term, None))]


def in_order(term: Expr, chances: Mapping[Taken, Value]) -> list[Taken]:
    if isinstance(term, Var) and not term.domain.line:
        labels = [value for value in term.domain.values or () if value in chances]
        return [*(sorted(labels, key=term.domain.number) if term.domain.is_numeric else labels)]
    if any(not isinstance(taken, str | tuple) and has_symbols(taken) for taken in chances):
        return list(chances)
    return sorted(cast(Iterable[Any], chances))


def value_letter(topic: Topic, term: Expr) -> Sym:
    """The letter for a value of the term: x for X, and else k."""
    name = next((name for name, named in topic.scope.terms.items() if named == term), None)
    name = name or (term.name if isinstance(term, Var) and term.index is None else "")
    wishes = (name.lower() if len(name) == 1 else "") + "kxvj"
    return Sym(next((letter for letter in wishes if letter not in topic.scope.names), "value"))


class Spread:
    """The values of a term, in order, with their probabilities."""

    def __init__(
        self, topic: Topic, term: Expr, given: Expr | None, found: Mapping[Any, Value] | None = None
    ) -> None:
        self.topic, self.term, self.given = topic, term, given
        found = found or topic.world.distribution(term, given)
        self.values = in_order(term, found)
        self.chances = [found[value] for value in self.values]
        self._counted = topic.shown_chances(self.chances, given)
        self.shown = [
            topic.numbers.exact(chance) if _is_unfinished(counted) else counted
            for counted, chance in zip(self._counted, self.chances, strict=True)
        ]

    @property
    def answer(self) -> Matrix:
        names = (value_name(self.term, taken) for taken in self.values)
        return Matrix(((typed_name(self.term), "P"), *zip(names, self.chances, strict=True)))

    def blocks(self, once: bool = True) -> list[Block]:
        """What the numbers are read from, and then the table."""
        count, blocks = len(self.values), list(self.topic.background())
        if count > _ROWS_SHOWN:
            blocks.append(Note(say("common.values_not_shown", count=count), once))
        table = self.table(once)
        return [*(block for block in blocks if block != replace(table, once=True)), table]

    def table(self, once: bool = True) -> Grid:
        """The distribution: across the page when it is short, and cut when it is long."""
        count = len(self.values)
        if count > _ROWS_SHOWN:
            rows = (*map(self._row, range(5)), ("…", "…"), *map(self._row, range(count - 3, count)))
        else:
            rows = tuple(map(self._row, range(count)))
        corner, heading = self.headings()
        are_short = self.shown == self._counted and all(exact_within(chance, 2) for chance in self.chances)
        if count > (_MOST_SHORT_ACROSS if are_short else _MOST_ACROSS):
            return Grid((corner, heading), rows, once=once)
        values, chances = zip(*rows, strict=True)
        return Grid((corner, *values), ((heading, *chances),), once=once)

    def headings(self) -> tuple[Expr, Expr]:
        """x and P(X = x); or, for words, Colour and P(Colour)."""
        is_word = isinstance(self.term, Var) and len(self.term.name) > 1 and self.term.index is None
        if is_word and not self.topic.proposes_names and self.term not in self.topic.scope.terms.values():
            return self.term, Prob(self.term, self.given)
        letter = value_letter(self.topic, self.term)
        return letter, Prob(relation(self.term, "=", letter), self.given)

    def bars(self) -> list[Block]:
        heights = [chance for chance in self.chances if isinstance(chance, Fraction)]
        if not 2 < len(heights) == len(self.values) <= _MOST_BARS:
            return []
        from exactprob.topics.shared.bars import Bars

        values = (value_expr(self.term, taken) for taken in self.values)
        return [Figure(Bars(self.term, tuple(zip(values, heights, strict=True))))]

    def _row(self, position: int) -> tuple[Words, Words]:
        taken, counted, shown = self.values[position], self._counted[position], self.shown[position]
        cell = shown if shown == counted else relation(counted, "=", shown)
        return value_expr(self.term, taken), Claim(Prob(takes(self.term, taken), self.given), cell)

    def expectation(self, query: Ask) -> Chain:
        def weighted(taken: Taken, chance: Expr) -> Expr:
            shown = value_expr(self.term, taken)
            if isinstance(shown, Label) and isinstance(self.term, Var):
                shown = number(self.term.domain.number(shown.text))
            return rewrite(query.args[0], lambda node: shown if node == self.term else None) * chance

        terms = shortened(map(weighted, self.values, self.shown))
        return Chain(query).then(total(terms), say("common.values_times_chances"))


def _is_unfinished(shown: Expr) -> bool:
    """An answer of 0.15/0.6 is not finished, though one of 3/36 may stay as counted."""
    sides = (shown.top, shown.bottom) if isinstance(shown, Div) else ()
    return not all(isinstance(side, Num) and side.value.denominator == 1 for side in sides)


def typed_name(term: Expr) -> str:
    """A term as an answer's header names it, with pips[1] for pips₁."""
    printed = MathPrinter(Style(), Notation()).show(term).source
    return re.sub("[₀-₉]+", lambda index: f"[{unicodedata.normalize('NFKC', index[0])}]", printed)


def _distribution(topic: Topic, term: Expr, given: Expr | None) -> Derivation:
    spread = Spread(topic, term, given)
    return Derivation((*spread.blocks(once=False), *spread.bars()), topic.world, spread.answer)
