"""sd, covariance, correlation, cdf, quantile and median in any model, from its own moments and distributions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate

from exactprob.core.derivation.answers import Undefined, is_number
from exactprob.core.derivation.blackboard import Blackboard
from exactprob.core.derivation.blocks import Block, Chain, Grid, Note
from exactprob.core.derivation.derivation import Derivation, ending_in
from exactprob.core.derivation.mistakes import Alternative, computing, other_quantity
from exactprob.core.derivation.piecewise import Piece, Piecewise
from exactprob.core.derivation.world import World
from exactprob.core.errors import InputError, NoValue
from exactprob.core.exact.values import compare, normal
from exactprob.core.expr.evaluate import evaluate
from exactprob.core.expr.events import Prob, both, prob, takes, variables_in
from exactprob.core.expr.nodes import (
    Ask,
    Call,
    Expr,
    FunctionOf,
    Mul,
    Rounded,
    Sym,
    decimal,
    number,
    relation,
)
from exactprob.core.expr.numeric import require_numbers
from exactprob.core.expr.outcomes import as_quantity
from exactprob.core.expr.walking import holds_a
from exactprob.core.phrase import Claim, Words, say
from exactprob.topics.shared.random_variables import Spread, value_letter
from exactprob.topics.shared.topic import Topic

_MOST_STEPS = 24  # of a printed cdf
_ROWS_AROUND = 3  # of a long cumulative table, on either side of a quantile


def _with_parts(topic: Topic, parts: tuple[Ask, ...], method: str | None) -> Blackboard | Derivation:
    """A board on which each part is worked out; or, if one has no value, the derivation that says why."""
    from exactprob.topics.shared.solver import derive

    board = topic.blackboard()
    for part in dict.fromkeys(parts):
        inner = derive(topic, part, method)
        if isinstance(answer := inner.answer, Undefined):
            if topic.checker.has_open_terms:
                raise InputError(
                    f"the facts leave the {part.name} open. Ask for that, to see what they allow."
                )
            return Derivation((*board.blocks, *inner.blocks), inner.world, Undefined(answer.reason))
        board.include(part, inner)
        if part not in board.results and is_number(answer):
            board.results[part] = topic.numbers.carried(answer)
    return board


def sd(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    variance = Ask("variance", query.args, query.given)
    board = _with_parts(topic, (variance,), method)
    if isinstance(board, Derivation):
        return board
    derivation = board.answered(board.put_in(Chain(query).then(Call("sqrt", (variance,))), reason=None))
    return replace(derivation, mistakes=partial(sd_mistakes, board.world, query))


def sd_mistakes(world: World, query: Ask) -> Iterator[Alternative]:
    yield from other_quantity(world, "variance-for-sd", Ask("variance", query.args, query.given), query)
    root = Call("sqrt", (Ask("expectation", (query.args[0] ** 2,), query.given),))
    yield from other_quantity(world, "mean-not-subtracted", root, query)


def pair_of(query: Ask) -> tuple[Expr, Expr]:
    if len(query.args) != 2:
        raise InputError(f"{query.name} takes two variables. Write {query.name}(X, Y).")
    return query.args[0], query.args[1]


def covariance(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    one, other = pair_of(query)
    first, second, joint = (
        Ask("expectation", (t,), query.given) for t in (one, other, Mul((one, other), True))
    )
    board = _with_parts(topic, (first, second, joint), method)
    if isinstance(board, Derivation):
        return board
    formula = Chain(query).then(joint - first * second, say("common.variance_formula"))
    derivation = board.answered(board.put_in(formula, reason=None))
    return replace(derivation, mistakes=partial(covariance_mistakes, board.world, query))


def covariance_mistakes(world: World, query: Ask) -> Iterator[Alternative]:
    joint = Ask("expectation", (Mul(query.args, tight=True),), query.given)
    yield from other_quantity(world, "mean-not-subtracted", joint, query)
    yield from other_quantity(world, "correlation-for-covariance", replace(query, name="correlation"), query)


def correlation(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    spreads = tuple(Ask("variance", (term,), query.given) for term in pair_of(query))
    joint = Ask("covariance", query.args, query.given)
    board = _with_parts(topic, (joint, *spreads), method)
    if isinstance(board, Derivation):
        return board
    if any(evaluate(board.results[spread]) == 0 for spread in spreads):
        return board.undefined(say("shared.no_spread"))
    formula = Chain(query).then(joint / Call("sqrt", (Mul(spreads),)), say("laws.definition"))
    derivation = board.answered(board.put_in(formula, reason=None))
    return replace(derivation, mistakes=partial(correlation_mistakes, board.world, query))


def correlation_mistakes(world: World, query: Ask) -> Iterator[Alternative]:
    joint = Ask("covariance", query.args, query.given)
    yield from other_quantity(world, "covariance-for-correlation", joint, query)
    spreads = Mul(tuple(Ask("variance", (term,), query.given) for term in query.args))
    yield from other_quantity(world, "variance-for-sd", joint / spreads, query)


def level_of(query: Ask) -> Expr:
    """The q of a quantile, as it is printed."""
    if query.name == "median":
        return decimal(Fraction(1, 2))
    level = query.args[-1]
    is_number = len(query.args) == 2 and not variables_in(level) and not holds_a(level, Sym)
    if not is_number or not isinstance(value := evaluate(level), Fraction) or not 0 < value < 1:
        raise InputError("a quantile needs a variable and a level between 0 and 1. Write quantile(X, 0.8).")
    return level


class Cumulative:
    """The running sums of a finite distribution."""

    def __init__(self, topic: Topic, term: Expr, given: Expr | None, spread: Spread | None = None) -> None:
        require_numbers(term)
        try:
            self.spread = spread or Spread(topic, term, given)
        except NoValue:
            raise InputError(
                "the model leaves this distribution open. Ask for single probabilities."
            ) from None
        self.topic, self.term, self.given = topic, term, given
        self.values = [topic.numbers.exact(as_quantity(term, taken)) for taken in self.spread.values]
        self.sums = list(accumulate(self.spread.chances, lambda before, chance: normal(before + chance)))
        are_rounded = any(isinstance(chance, Rounded) for chance in self.spread.shown)
        self.shown = [Rounded(value) if are_rounded else topic.numbers.exact(value) for value in self.sums]
        self.letter = value_letter(topic, term)

    def up_to(self, value: Expr) -> Prob:
        return prob(relation(self.term, "≤", value), self.given)

    def function(self, head: Expr) -> Piecewise:
        if len(self.values) > _MOST_STEPS:
            raise InputError(f"this cdf has over {_MOST_STEPS} steps, the limit. Ask for P(X <= …) instead.")
        steps = map(Piece, (number(0), *self.shown), (None, *self.values), (*self.values, None))
        return Piecewise(head, self.letter, tuple(steps), "cumulative")

    def blocks(self, places: range) -> list[Block]:
        """Where the probabilities come from, and the table of those rows."""
        spread, table = self.spread, self.spread.table()
        header = (
            self.letter,
            prob(relation(self.term, "=", self.letter), self.given),
            self.up_to(self.letter),
        )
        rows = tuple(map(self._row, places))
        before = [block for block in self.topic.background() if block != table]
        if len(spread.values) > 6:
            return [*before, Note(say("shared.running_sums")), Grid(header, rows)]
        first, *others = zip(header, *rows, strict=True)
        return [*before, Note(say("shared.running_sums")), Grid(first, tuple(others))]

    def _row(self, place: int) -> tuple[Words, ...]:
        """The second row shows how its sum comes about."""
        value, own, so_far = self.values[place], self.spread.shown[place], self.shown[place]
        chance = Claim(prob(takes(self.term, self.spread.values[place]), self.given), own)
        added = relation(self.shown[0] + own, "=", so_far) if place == 1 else so_far
        return value, chance, Claim(self.up_to(value), added)


def cdf(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    topic.refuse_method(method)
    given = both(*query.given) if query.given else None
    if given is not None and topic.world.probability(given) == 0:
        return topic.impossible(given)
    table = Cumulative(topic, query.args[0], given)
    function = table.function(FunctionOf(Sym("F"), (table.letter,), query.given))
    return ending_in(function, topic.world, *table.blocks(range(len(table.values))))


def quantile(topic: Topic, query: Ask, method: str | None = None) -> Derivation:
    topic.refuse_method(method)
    level, given = level_of(query), both(*query.given) if query.given else None
    if given is not None and topic.world.probability(given) == 0:
        return topic.impossible(given)
    table = Cumulative(topic, query.args[0], given)
    count = len(table.values)
    place = next(index for index, so_far in enumerate(table.sums) if compare(so_far, evaluate(level)) >= 0)
    near = range(max(place - _ROWS_AROUND, 0), min(place + _ROWS_AROUND, count))
    reason = say("shared.least_reaching", letter=table.letter, chance=table.up_to(table.letter), level=level)
    closing = Chain(query, with_decimal=True).then(table.values[place], reason).boxed()
    derivation = Derivation(
        (*table.blocks(range(count) if count <= _MOST_STEPS else near), closing), topic.world
    )
    if place + 1 < count and table.sums[place] == evaluate(level):
        middle = (table.values[place] + table.values[place + 1]) / 2
        return replace(derivation, conventions=partial(_midpoint, middle))
    return derivation


def _midpoint(middle: Expr) -> Iterator[Alternative]:
    return computing(World(), "midpoint", middle, say("shared.midpoint"))
