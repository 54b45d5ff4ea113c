"""distribution, expectation and variance in any model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, cast

from exactprob.core.derivation.answers import Matrix, rank_name, value_name
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.derivation.derivation import Derivation
from exactprob.core.exact.numbers import Value
from exactprob.core.exact.values import as_expr, has_symbols
from exactprob.core.expr.events import Aggregate, Prob, Var, both, takes, variables_in
from exactprob.core.expr.nodes import (
    Ask,
    Div,
    Expr,
    Label,
    Num,
    Sym,
    Vector,
    holds_a,
    label,
    number,
    relation,
    rewrite,
    shortened,
    total,
)
from exactprob.core.expr.outcomes import Taken
from exactprob.core.expr.reader import require_numbers
from exactprob.core.phrase import Claim, Words, say
from exactprob.core.settings import Notation
from exactprob.render.math.printer import MathPrinter
from exactprob.render.math.style import Style
from exactprob.topics.shared.mistakes import variance_mistakes
from exactprob.topics.shared.topic import Topic

_ROWS_SHOWN = 24
_MOST_ACROSS = 6
_MOST_BARS = 60


def derive(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    (term,), given = query.args, both(*query.given) if query.given else None
    if given is not None and topic.world.probability(given) == 0:
        return topic.impossible(given)
    if query.name == "distribution":
        return _distribution(topic, term, given)
    require_numbers(term)
    # Sum over the variable itself where there is just one: 1² × 1/6 + …, not a table of squares.
    named = variables_in(term)
    spread = _Spread(topic, named[0] if len(named) == 1 and not holds_a(term, Aggregate) else term, given)
    board = topic.blackboard()
    board.write(*spread.blocks())
    return from_means(board, query, spread.expectation)


def from_means(board: Blackboard, query: Ask, mean_of: Callable[[Ask], Chain]) -> Derivation:
    """An expectation, or a variance as E[X²] − E[X]². `mean_of` gives the arithmetic of an expectation."""

    def closed(term: Expr) -> Chain:
        asked = Ask("expectation", (term,), query.given)
        chain = board.numbers.closed(mean_of(asked))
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


def value_expr(term: Expr, taken: Taken) -> Expr:
    """One of a term's values as it is printed."""
    if isinstance(taken, str):
        return label(taken)
    if isinstance(taken, tuple):
        return Vector(tuple(map(as_expr, taken)))
    if isinstance(taken, Fraction) and (word := rank_name(term, taken)):
        return Label(word, int(taken))
    return as_expr(taken)


def value_events(topic: Topic, term: Expr) -> list[Expr]:
    """term = value, for each value that can occur."""
    values = _in_order(term, topic.world.distribution(term, None))
    if isinstance(term, Var):
        return [topic.scope.equals(term, str(value)) for value in values]
    return [relation(term, "=", value_expr(term, value)) for value in values]


def _in_order(term: Expr, chances: Mapping[Taken, Value]) -> list[Taken]:
    if isinstance(term, Var):
        labels = [value for value in term.domain.values or () if value in chances]
        return [*(sorted(labels, key=term.domain.number) if term.domain.is_numeric else labels)]
    if any(not isinstance(taken, str | tuple) and has_symbols(taken) for taken in chances):
        return list(chances)
    return sorted(cast(Iterable[Any], chances))


class _Spread:
    """The values of a term, in order, with their probabilities."""

    def __init__(self, topic: Topic, term: Expr, given: Expr | None) -> None:
        self.topic, self.term, self.given = topic, term, given
        found = topic.world.distribution(term, given)
        self.values = _in_order(term, found)
        self.chances = [found[value] for value in self.values]
        self.shown = topic.shown_chances(self.chances, given)

    def blocks(self, once: bool = True) -> list[Block]:
        """The table of the distribution: across the page when it is short, and cut when it is long."""
        letter = Sym(next((name for name in "kxvj" if name not in self.topic.scope.names), "value"))
        heading = Prob(relation(self.term, "=", letter), self.given)
        count, blocks = len(self.values), list(self.topic.background())
        if count > _ROWS_SHOWN:
            blocks.append(Note(say("common.values_not_shown", count=count), once))
            rows = (*map(self._row, range(5)), ("…", "…"), *map(self._row, range(count - 3, count)))
        else:
            rows = tuple(map(self._row, range(count)))
        if count > _MOST_ACROSS:
            return [*blocks, Grid((letter, heading), rows, once=once)]
        values, chances = zip(*rows, strict=True)
        return [*blocks, Grid((letter, *values), ((heading, *chances),), once=once)]

    def _row(self, position: int) -> tuple[Words, Words]:
        taken = self.values[position]
        return value_expr(self.term, taken), Claim(
            Prob(takes(self.term, taken), self.given), self.shown[position]
        )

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


def _distribution(topic: Topic, term: Expr, given: Expr | None) -> Derivation:
    spread = _Spread(topic, term, given)
    heading = MathPrinter(Style(), Notation()).show(term).source
    names = (value_name(term, taken) for taken in spread.values)
    table = Matrix(((heading, "P"), *zip(names, spread.chances, strict=True)))
    spread.shown = [
        relation(shown, "=", topic.numbers.exact(chance)) if _is_unfinished(shown) else shown
        for shown, chance in zip(spread.shown, spread.chances, strict=True)
    ]
    blocks = spread.blocks(once=False)
    heights = [chance for chance in spread.chances if isinstance(chance, Fraction)]
    if 2 < len(heights) == len(spread.values) <= _MOST_BARS:
        from exactprob.topics.shared.bars import Bars

        values = (value_expr(term, taken) for taken in spread.values)
        blocks.append(Figure(Bars(term, tuple(zip(values, heights, strict=True)))))
    return Derivation(tuple(blocks), topic.world, table)
