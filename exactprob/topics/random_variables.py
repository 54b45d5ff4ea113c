"""distribution, expectation and variance in any model."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from exactprob.core.blocks import Block, Chain, Figure, Grid, Note
from exactprob.core.derivation import Alternative, Derivation, Matrix
from exactprob.core.events import Aggregate, Prob, Var, both, variables_in
from exactprob.core.expr import (
    Ask,
    Call,
    Div,
    Expr,
    Label,
    Num,
    Sym,
    Vector,
    label,
    number,
    relation,
    rewrite,
    shortened,
    total,
    walk,
)
from exactprob.core.figures import Bars
from exactprob.core.numbers import Value, as_number
from exactprob.core.phrase import Words, say
from exactprob.core.query import require_numbers
from exactprob.core.settings import Notation
from exactprob.core.values import as_expr, exact_text, has_symbols
from exactprob.render.math import MathPrinter
from exactprob.render.style import Style
from exactprob.topics.topic import Topic

_ROWS_SHOWN = 24
_MOST_BARS = 60


def derive(topic: Topic, query: Ask) -> Derivation:
    (term,), given = query.args, both(*query.given) if query.given else None
    if given is not None and topic.world.probability(given) == 0:
        return topic.impossible(given)
    if query.name == "distribution":
        return _distribution(topic, term, given)
    require_numbers(term)
    # Sum over the variable itself where there is just one: 1² × 1/6 + …, not a table of squares.
    named = variables_in(term)
    base = named[0] if len(named) == 1 and not any(isinstance(n, Aggregate) for n in walk(term)) else term
    spread = _Spread(topic, base, given)
    mean = spread.expectation(Ask("expectation", (term,), query.given))
    if query.name == "expectation":
        return Derivation((*spread.blocks(), mean.answer()), topic.world)
    square = spread.expectation(Ask("expectation", (term**2,), query.given))
    closing = (
        Chain(query)
        .then(square.start - mean.start**2, say("common.variance_formula"))
        .then(square.last - mean.last**2)
    )
    return Derivation(
        (*spread.blocks(), mean, square, topic.closed(closing).answer()),
        topic.world,
        mistakes=lambda: spread_mistakes(topic, query),
    )


def spread_mistakes(topic: Topic, query: Ask) -> list[Alternative]:
    """What is given in place of a variance."""
    root, square = Call("sqrt", (query,)), Ask("expectation", (query.args[0] ** 2,), query.given)
    return [
        Alternative(
            id, topic.world.value(computed), say("mistakes.other_quantity", computed=computed, asked=query)
        )
        for id, computed in (("sd-for-variance", root), ("mean-not-subtracted", square))
    ]


def value_expr(term: Expr, value: Value) -> Expr:
    """One of a term's values as it is printed."""
    if isinstance(value, str):
        return label(value)
    if isinstance(value, tuple):
        return Vector(tuple(map(as_expr, value)))
    if isinstance(term, Aggregate) and term.name in ("min", "max") and isinstance(term.argument, Var):
        for text, rank in term.argument.domain.ranks.items():
            if rank == value and as_number(text) is None:
                return Label(text, rank)
    return as_expr(value)


def value_events(topic: Topic, term: Expr) -> list[Expr]:
    """term = value, for each value that can occur."""
    values = _in_order(term, topic.world.distribution(term, None))
    if isinstance(term, Var):
        return [topic.scope.equals(term, value) for value in values]
    return [relation(term, "=", value_expr(term, value)) for value in values]


def _in_order(term: Expr, chances: dict[Value, Value]) -> list[Value]:
    if not isinstance(term, Var):
        return (
            list(chances)
            if any(not isinstance(v, tuple) and has_symbols(v) for v in chances)
            else sorted(chances)
        )
    values = [value for value in term.domain.values or () if value in chances]
    return sorted(values, key=term.domain.number) if term.domain.is_numeric else values


class _Spread:
    """The values of a term, in order, with their probabilities."""

    def __init__(self, topic: Topic, term: Expr, given: Expr | None) -> None:
        self.topic, self.term, self.given = topic, term, given
        found = topic.world.distribution(term, given)
        self.values = _in_order(term, found)
        self.chances = [found[value] for value in self.values]
        self.shown = topic.shown_chances(self.chances, given)

    def blocks(self, once: bool = True) -> list[Block]:
        taken = self.topic.scope.names
        letter = Sym(next((name for name in "kxvj" if name not in taken), "value"))
        heading = Prob(relation(self.term, "=", letter), self.given)
        pairs = zip(self.values, self.shown, strict=True)
        rows: list[tuple[Words, ...]] = [(value_expr(self.term, value), chance) for value, chance in pairs]
        notes = []
        if len(rows) > _ROWS_SHOWN:
            notes = [Note(say("common.values_not_shown", count=len(rows)), once)]
            rows = [*rows[:5], ("…", "…"), *rows[-3:]]
        if len(rows) <= 6:
            grid = Grid(
                (letter, *(row[0] for row in rows)), ((heading, *(row[1] for row in rows)),), once=once
            )
        else:
            grid = Grid((letter, heading), tuple(rows), once=once)
        return [*self.topic.background(), *notes, grid]

    def expectation(self, query: Ask) -> Chain:
        def weighted(value: Value, chance: Expr) -> Expr:
            shown = value_expr(self.term, value)
            if isinstance(shown, Label) and isinstance(self.term, Var):
                shown = number(self.term.domain.number(value))
            return rewrite(query.args[0], lambda node: shown if node == self.term else None) * chance

        terms = shortened(map(weighted, self.values, self.shown))
        chain = self.topic.closed(Chain(query).then(total(terms), say("common.values_times_chances")))
        return replace(chain, once=(query, chain.last), recalled=True)


def _has_parts(quotient: Div) -> bool:
    return not all(
        isinstance(side, Num) and side.value.denominator == 1 for side in (quotient.top, quotient.bottom)
    )


def _distribution(topic: Topic, term: Expr, given: Expr | None) -> Derivation:
    spread = _Spread(topic, term, given)
    printer = MathPrinter(Style(), Notation())
    values = [value_expr(term, value) for value in spread.values]
    names = [
        value
        if isinstance(value, str)
        else printer.show(shown).source
        if isinstance(shown, Label | Vector)
        else exact_text(value)
        for value, shown in zip(spread.values, values, strict=True)
    ]
    table = Matrix(((printer.show(term).source, "P"), *zip(names, spread.chances, strict=True)))
    # An answer of 0.15/0.6 is not finished, though one of 3/36 may stay as counted.
    spread.shown = [
        relation(shown, "=", topic.numeral(chance)) if isinstance(shown, Div) and _has_parts(shown) else shown
        for shown, chance in zip(spread.shown, spread.chances, strict=True)
    ]
    blocks = spread.blocks(once=False)
    if 2 < len(values) <= _MOST_BARS and all(isinstance(chance, Fraction) for chance in spread.chances):
        blocks.append(Figure(Bars(term, tuple(zip(values, spread.chances, strict=True)))))
    return Derivation(tuple(blocks), topic.world, table)
